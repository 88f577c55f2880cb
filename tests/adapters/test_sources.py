"""Hubs, tested at EvalScope's boundary and against a loopback stand-in."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import datasets
import pytest
from evalscope import TaskConfig
from evalscope.api.dataset.hub import DatasetHub
from evalscope.api.registry import get_benchmark
from support import python, sums

from evalscope_math.adapters.bridge import _sources
from evalscope_math.data import DataError


@pytest.fixture
def hub(monkeypatch, tmp_path):
    class Hub:
        def __init__(self):
            self.calls, self.faults = [], []

        def load(self, name, hub_name="modelscope", **arguments):
            config = TaskConfig(
                datasets=[name], dataset_hub=hub_name, dataset_dir=str(tmp_path), dataset_args={name: arguments}
            )
            return get_benchmark(name, config).load_dataset()

    stand_in = Hub()

    def load(self, split, **_):
        stand_in.calls.append((self.data_source, self.data_id_or_path, self.revision and self.revision[:8], split))
        if stand_in.faults:
            raise stand_in.faults.pop()
        return datasets.Dataset.from_list(sums(3, level=1))

    monkeypatch.setattr(DatasetHub, "load", load)
    monkeypatch.setattr(_sources, "_FIRST_PAUSE_SECONDS", 0)
    return stand_in


@pytest.mark.parametrize(
    ("name", "chosen", "expected"),
    [
        ("math_500", "modelscope", ("modelscope", "AI-ModelScope/MATH-500", None, "test")),
        ("math_500", "huggingface", ("huggingface", "HuggingFaceH4/MATH-500", "6e4ed1a2", "test")),
        ("aime24", "modelscope", ("modelscope", "HuggingFaceH4/aime_2024", None, "train")),
        ("aime24", "huggingface", ("huggingface", "Maxwell-Jia/AIME_2024", "8d88b287", "train")),
        ("aime25", "modelscope", ("modelscope", "evalscope/aime25", None, "test")),
        ("aime26", "huggingface", ("huggingface", "math-ai/aime26", "79037aeb", "test")),
        ("beyondaime", "modelscope", ("huggingface", "ByteDance-Seed/BeyondAIME", "c705198a", "test")),
    ],
)
def test_each_source_is_asked_once_and_then_cached(hub, name, chosen, expected):
    for _ in range(2):
        assert [len(subset) for subset in hub.load(name, chosen).values()] == [3]
    assert hub.calls == [expected]


def test_another_data_set_on_the_hub(hub):
    hub.load("aime24", "huggingface", dataset_id="someone/aime", eval_split="dev")
    assert hub.calls == [("huggingface", "someone/aime", None, "dev")]


def test_a_passing_fault_is_retried(hub):
    hub.faults += [ConnectionError("reset"), TimeoutError("slow")]
    assert len(hub.load("aime24")["default"]) == 3
    assert len(hub.calls) == 3


def test_a_lasting_fault_shows_the_local_way(hub):
    hub.faults += [ConnectionError("unreachable\n" * 500)] * 9
    with pytest.raises(DataError, match=r"cannot load aime24 from modelscope.*local_path") as error:
        hub.load("aime24")
    assert len(str(error.value)) < 400


@pytest.mark.parametrize("arguments", [{"local_path": "org/name"}, {"dataset_id": "./gone"}])
def test_a_missing_path_is_no_hub_request(hub, arguments):
    with pytest.raises(DataError, match="no such file"):
        hub.load("aime24", **arguments)
    assert not hub.calls


def test_beyondaime_asks_the_mirror_in_hf_endpoint(tmp_path):
    asked = []

    class Mirror(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_error(404)

        do_HEAD = do_GET

    with ThreadingHTTPServer(("127.0.0.1", 0), Mirror) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        done = python(
            "import evalscope; evalscope.run_task({'datasets': ['beyondaime'], 'dataset_dir': 'cache'})",
            cwd=tmp_path,
            check=False,
            HF_ENDPOINT=f"http://127.0.0.1:{server.server_port}",
            HF_HOME=str(tmp_path / "home"),
            HF_HUB_OFFLINE="0",
        )
        server.shutdown()
    assert any("ByteDance-Seed/BeyondAIME" in path and "c705198a" in path for path in asked)
    assert "local_path" in done.stderr.splitlines()[-1]
