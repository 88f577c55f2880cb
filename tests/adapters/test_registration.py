import json
import socket
import subprocess
import time
import urllib.request

import pytest
from evalscope import TaskConfig, run_task
from evalscope.api.registry import get_benchmark
from evalscope.collections import CollectionSchema, DatasetInfo, UniformSampler
from replay_server import serve
from support import PROGRAMS, SAMPLES, evaluate, metric, perfect, python, run, sample_replay, subsets, sums, write_rows

from evalscope_math import __version__
from evalscope_math.adapters import BENCHMARKS, Benchmark, register_benchmark

ADAPTER_MODULE = "from evalscope.api.registry import get_benchmark; print(type(get_benchmark('aime25')).__module__)"


@pytest.mark.parametrize("name", BENCHMARKS)
def test_ours_take_the_names_and_the_builtins_move(name):
    assert type(get_benchmark(name)).__module__.startswith("evalscope_math.")
    if name != "beyondaime":
        assert type(get_benchmark(f"{name}_builtin")).__module__.startswith("evalscope.benchmarks.")


def test_a_builtin_still_runs(tmp_path, command):
    folder = write_rows(tmp_path / "data" / "test.jsonl", sums(2, answer="2")).parent
    assert evaluate(perfect, tmp_path, "aime24_builtin", folder).score == 0.5
    assert command.json("grade", tmp_path)["accuracy"] == 0.5
    evaluate(perfect, tmp_path, "aime24", folder, model="later", repeats=2)
    evaluate(perfect, tmp_path, "aime24", folder, limit=1)
    runs = command.json("report", tmp_path)["runs"]
    assert {run["model"]: run["responses"] for run in runs} == {"later": 4, "replay": 1, "replay (built-in)": 2}


def test_one_line_names_the_adapter_template_data_and_builtin(tmp_path):
    evaluate(sample_replay(), tmp_path, "aime24", SAMPLES / "aime24.jsonl")
    (line,) = (
        line for line in (tmp_path / "logs/eval_log.log").read_text("utf-8").splitlines() if " adapter, " in line
    )
    assert all(
        part in line for part in (f"evalscope-math {__version__}", "answer_line", "aime24.jsonl", "aime24_builtin")
    )


def test_disable(tmp_path):
    assert python(ADAPTER_MODULE, cwd=tmp_path, EVALSCOPE_MATH_DISABLE="1").stdout.startswith("evalscope.benchmarks.")


def test_register_without_the_startup_hook(tmp_path):
    unhook = "import sys; sys.meta_path[:] = [f for f in sys.meta_path if 'evalscope_math' not in type(f).__module__]"
    register = "import evalscope_math; evalscope_math.register()"
    code = "\n".join([unhook, ADAPTER_MODULE, register, register, ADAPTER_MODULE])
    assert [line.split(".")[0] for line in python(code, cwd=tmp_path).stdout.split()] == ["evalscope", "evalscope_math"]


def test_other_programs_load_only_the_hook(tmp_path):
    loaded = python("import sys; print(*sorted(name for name in sys.modules if 'evalscope' in name))", cwd=tmp_path)
    assert loaded.stdout.split() == ["_evalscope_math_hook"]


def test_threads_that_race_to_the_first_read_all_get_ours(tmp_path):
    code = """
from concurrent.futures import ThreadPoolExecutor
from evalscope.api.registry import get_benchmark
with ThreadPoolExecutor(8) as pool:
    adapters = pool.map(get_benchmark, ["aime24", "aime26", "math_500", "beyondaime"] * 4)
print(*{type(found).__module__.split(".")[0] for found in adapters})
"""
    assert python(code, cwd=tmp_path).stdout.split() == ["evalscope_math"]


def test_the_list_of_benchmarks(tmp_path):
    listed = run([PROGRAMS / "evalscope", "benchmark-info", "--list"], cwd=tmp_path)
    assert all(name in listed.stdout + listed.stderr for name in ("gsm8k", "beyondaime", "math_500_builtin"))


def test_a_collection(tmp_path):
    members = [
        DatasetInfo(name=name, args={"local_path": str(SAMPLES / f"{name}.jsonl")}) for name in ("math_500", "aime24")
    ]
    mixed = write_rows(
        tmp_path / "mixed.jsonl", UniformSampler(CollectionSchema(name="maths", datasets=members)).sample(20)
    )
    with serve(sample_replay()) as url:
        arguments = {"data_collection": {"local_path": str(mixed)}}
        config = TaskConfig(
            model="replay", api_url=url, datasets=["data_collection"], dataset_args=arguments, work_dir=str(tmp_path)
        )
        report = run_task(config)["data_collection"]
    found = subsets(report.metrics[0]).values()
    assert (sum(subset.num for subset in found), round(sum(subset.num * subset.score for subset in found))) == (13, 9)


def test_the_service(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    start = [PROGRAMS / "evalscope", "service", "--host", "127.0.0.1", "--port", str(port), "--outputs", tmp_path]
    with (
        serve(sample_replay()) as url,
        subprocess.Popen(start, cwd=tmp_path, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as service,
    ):
        try:
            body = {"model": "replay", "api_url": url, "datasets": ["beyondaime"]}
            body["dataset_args"] = {"beyondaime": {"local_path": str(SAMPLES / "beyondaime.jsonl")}}
            headers = {"Content-Type": "application/json", "EvalScope-Task-Id": "ours"}
            request = urllib.request.Request(
                f"http://127.0.0.1:{port}/api/v1/eval/invoke", json.dumps(body).encode(), headers
            )
            for _ in range(240):
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.25)
            urllib.request.urlopen(request, timeout=120).close()
        finally:
            service.terminate()
    (report,) = tmp_path.rglob("reports/replay/beyondaime.json")
    assert [found["score"] for found in json.loads(report.read_text("utf-8"))["metrics"][:2]] == [1, 0]


def test_a_users_own_benchmark(tmp_path, command):
    rows = [
        {"task": row["problem"], "answer": row["answer"], "level": "EASY" if row["answer"] < 5 else "hard"}
        for row in sums(4)
    ]
    path = write_rows(tmp_path / "own.jsonl", rows)
    register_benchmark(Benchmark(name="own_sums", path=path, levels=("Easy", "Hard"), columns={"problem": "task"}))
    report = evaluate(lambda _: "2", tmp_path, "own_sums", None)
    assert {name: subset.score for name, subset in subsets(report.primary_metric).items()} == {"Easy": 0.5, "Hard": 0}
    assert metric(report, "stderr").score == command.json("report", tmp_path)["runs"][0]["stderr"] == 0.25
    with pytest.raises(ValueError, match="already registered"):
        register_benchmark(Benchmark(name="gsm8k", path=path))
