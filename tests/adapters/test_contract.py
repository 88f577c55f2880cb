"""The private parts of EvalScope that we rely on, and what happens when they change."""

import inspect

import pytest
from evalscope import run
from evalscope.api.benchmark import DefaultDataAdapter
from evalscope.api.registry import LazyRegistry
from evalscope.api.tool import parse_tool_call
from support import python


@pytest.mark.parametrize(
    ("read", "hook"),
    [("get", "one"), ("__getitem__", "one"), ("__contains__", "one"), ("keys", "all"), ("items", "all")],
)
def test_each_read_of_the_registry_goes_through_a_method_that_we_wrap(read, hook):
    registry, calls = LazyRegistry("Benchmark"), []
    registry["name"] = 1
    registry._materialize, registry._materialize_all = lambda _: calls.append("one"), lambda: calls.append("all")
    with registry._lock, registry._lock:  # re-entrant
        getattr(registry, read)(*["name"] * (hook == "one"))
    assert calls == [hook]


def test_evaluators_are_built_before_the_identity_is_taken_and_the_config_rewritten():
    source = inspect.getsource(run.evaluate_model)
    steps = [source.index(step) for step in ("create_evaluator(", "from_adapter(", "dump_yaml(", "evaluator.eval()")]
    assert steps == sorted(steps)


def test_the_report_hook_is_called():
    assert "self._on_generate_report_end(report" in inspect.getsource(DefaultDataAdapter.generate_report)


def test_arguments_that_are_not_json_survive_in_the_parse_error():
    assert r'{"answer": "\sqrt2"}' in parse_tool_call("1", "submit_answer", r'{"answer": "\sqrt2"}').parse_error


@pytest.mark.parametrize(
    "change",
    [
        "del registry.LazyRegistry._materialize_all",
        "registry.LazyRegistry.get = lambda self, name: (self._resolve_one(name), dict.get(self, name))[1]",
        "del evalscope.evaluator.DefaultEvaluator",
        "del evalscope.run.setup_work_directory",
    ],
    ids=["a private part is gone", "it is no longer called", "our adapter cannot load", "a step is gone"],
)
def test_a_changed_evalscope_fails_clearly_for_our_benchmarks_only(tmp_path, change):
    code = f"""
import os
import evalscope, evalscope_math
from evalscope.api import registry
{change}
del os.environ["EVALSCOPE_MATH_DISABLE"]
evalscope_math.register()
print(registry.get_benchmark("gsm8k").name)
registry.get_benchmark("math_500")
"""
    done = python(code, cwd=tmp_path, check=False, EVALSCOPE_MATH_DISABLE="1")
    assert done.stdout.strip() == "gsm8k"
    assert "does not work with EvalScope" in done.stderr.splitlines()[-1]


def test_a_task_looks_up_the_steps_that_we_wrap_when_it_runs():
    assert {"setup_work_directory", "evaluate_model"} <= set(run.run_single_task.__code__.co_names)
