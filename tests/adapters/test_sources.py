"""Which source is asked, tested at EvalScope's boundary. test_hubs.py goes through the hubs' own clients."""

from importlib import import_module
from types import SimpleNamespace

import datasets
import pytest
from evalscope.api.dataset.hub import DatasetHub
from hub_standin import serve_hubs
from support import sums

from evalscope_math.adapters import BENCHMARKS
from evalscope_math.adapters.bridge import _hubs
from evalscope_math.adapters.bridge._sources import load_benchmark
from evalscope_math.data import DataError


@pytest.fixture
def hub(monkeypatch, tmp_path):
    class Hub:
        def __init__(self, server):
            self.calls, self.faults, self.server = [], [], server

        def load(self, name, hub_name="modelscope", refresh=False, **arguments):
            return load_benchmark(
                BENCHMARKS[name], hub_name, arguments, {}, cache=str(tmp_path), force_redownload=refresh
            )

    def load(self, split, **_):
        stand_in.calls.append((self.data_source, self.data_id_or_path, self.revision and self.revision[:8], split))
        if stand_in.faults:
            raise stand_in.faults.pop()
        return datasets.Dataset.from_list(sums(3, level=1))

    with serve_hubs() as server:
        stand_in = Hub(server)
        monkeypatch.setattr(DatasetHub, "load", load)
        monkeypatch.setattr(_hubs, "_PAUSES", (0, 0))
        monkeypatch.setattr(datasets.config, "HF_ENDPOINT", server.url)
        monkeypatch.setattr(datasets.config, "HF_HUB_OFFLINE", False)
        monkeypatch.setattr(import_module("modelscope.hub.api"), "HubApi", lambda: SimpleNamespace(endpoint=server.url))
        monkeypatch.setenv("MODELSCOPE_HOME", str(tmp_path / "settings"))
        monkeypatch.setenv("MODELSCOPE_CACHE", str(tmp_path / "modelscope"))
        yield stand_in


@pytest.mark.parametrize(
    ("name", "chosen", "expected"),
    [
        ("math_500", "modelscope", ("modelscope", "AI-ModelScope/MATH-500", None, "test")),
        ("aime24", "modelscope", ("modelscope", "HuggingFaceH4/aime_2024", None, "train")),
        ("aime25", "modelscope", ("modelscope", "evalscope/aime25", None, "test")),
        ("aime25", "huggingface", ("huggingface", "math-ai/aime25", "563bb840", "test")),
        ("aime26", "huggingface", ("huggingface", "math-ai/aime26", "79037aeb", "test")),
        ("beyondaime", "modelscope", ("huggingface", "ByteDance-Seed/BeyondAIME", "c705198a", "test")),
        ("hmmt25", "huggingface", ("huggingface", "MathArena/hmmt_feb_2025", None, "train")),
        ("hmmt_nov25", "modelscope", ("modelscope", "evalscope/hmmt_nov_2025", None, "train")),
        ("hmmt26", "modelscope", ("modelscope", "evalscope/hmmt_feb_2026", None, "train")),
    ],
)
def test_each_source_is_asked_once_and_then_cached(hub, name, chosen, expected):
    for _ in range(2):
        assert len(hub.load(name, chosen).problems) == 3
    assert hub.calls == [expected]
    assert len(hub.server.requests) == 1


def test_force_redownload_asks_again(hub):
    hub.load("aime25")
    hub.load("aime25", refresh=True)
    assert len(hub.calls) == 2


def test_another_data_set_on_the_hub(hub):
    hub.load("aime24", "huggingface", dataset_id="someone/aime", eval_split="dev")
    assert hub.calls == [("huggingface", "someone/aime", None, "dev")]


def test_a_revision_of_the_users_choice_runs_but_is_not_the_reference_copy(hub):
    loaded = hub.load("aime24", "huggingface", dataset_revision="b" * 40)
    assert (str(loaded.source), loaded.reference) == (f"huggingface:Maxwell-Jia/AIME_2024@{'b' * 40} (train)", False)


def test_naming_the_pinned_revision_keeps_its_check(hub):
    with pytest.raises(DataError, match="are not that revision's"):
        hub.load("aime24", "huggingface", dataset_revision=BENCHMARKS["aime24"].huggingface.revision)


def test_a_passing_fault_is_retried(hub):
    hub.faults += [ConnectionError("reset"), TimeoutError("slow")]
    assert len(hub.load("aime24").problems) == 3
    assert len(hub.calls) == 3


def test_a_lasting_fault_shows_the_local_way_and_changes_no_source(hub):
    hub.faults += [ConnectionError("unreachable\n" * 500)] * 9
    with pytest.raises(DataError, match=r"cannot load aime24 from modelscope:HuggingFaceH4.*local_path") as error:
        hub.load("aime24")
    assert len(str(error.value)) < 500


def test_a_hub_that_is_down_is_not_left_to_its_client(hub):
    hub.server.broken = True
    with pytest.raises(DataError, match="answers with a server error"):
        hub.load("aime25")
    assert not hub.calls


@pytest.mark.parametrize("arguments", [{"local_path": "org/name"}, {"dataset_id": "./gone"}])
def test_a_missing_path_is_no_hub_request(hub, arguments):
    with pytest.raises(DataError, match="no such file"):
        hub.load("aime24", **arguments)
    assert not hub.calls
    assert not hub.server.requests
