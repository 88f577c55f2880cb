"""Put our benchmarks in EvalScope's registry in place of its own.

This is the only code that patches EvalScope; tests/adapters/test_contract.py pins the parts that it relies on.
The swap happens on the registry's first read, under its lock: during `import evalscope` it would make
import cycles, and before a built-in has loaded, the built-in's module would find its name taken.
"""

import dataclasses
import functools
import os
import sys
import threading
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from ... import __version__

if TYPE_CHECKING:
    from ...data.problems import Benchmark

_COLLECTION = "data_collection"
_PRIVATE_PARTS = ("_lock", "_materialize", "_materialize_all")
_attached = threading.Lock()  # taken once and never released
_our_names: set[str] = set()
_failure: Exception | None = None


def take_over() -> None:
    global _failure
    if not _attached.acquire(blocking=False):
        return
    module = sys.modules.get("evalscope.api.registry")
    if module is None or not hasattr(module, "get_benchmark"):
        # With nothing to guard, and other benchmarks to keep working, all that is left is to say so.
        print(
            _unsupported("evalscope.api.registry.get_benchmark is gone, so its own adapters will run"), file=sys.stderr
        )
        return
    _guard(module.get_benchmark)
    registry = getattr(module, "BENCHMARK_REGISTRY", None)
    if all(hasattr(registry, part) for part in _PRIVATE_PARTS):
        try:
            _wrap_tasks()
        except (AttributeError, ImportError) as error:  # the guard reports it, and other benchmarks keep working
            _failure = error
        else:
            _swap_on_first_read(registry)


def add_to_evalscope(benchmark: "Benchmark") -> None:
    from evalscope.api.registry import register_benchmark

    from ._adapter import benchmark_meta

    meta = benchmark_meta(benchmark)
    register_benchmark(meta)(meta.data_adapter)
    _use_our_evaluator(benchmark.name)
    _wrap_tasks()


def _swap_on_first_read(registry: Any) -> None:
    materialize = registry._materialize
    swapped = False

    def after_swap(read: Callable[..., None]) -> Callable[..., None]:
        def wrapper(*args: Any) -> None:
            nonlocal swapped
            global _failure
            with registry._lock:
                if not swapped:
                    swapped = True
                    try:
                        _swap(registry, materialize)
                    except Exception as error:  # the guard reports it, and other benchmarks keep working
                        _failure = error
                read(*args)

        return wrapper

    registry._materialize, registry._materialize_all = after_swap(materialize), after_swap(registry._materialize_all)


def _swap(registry: Any, materialize: Callable[[str], None]) -> None:
    from .._catalogue import BENCHMARKS
    from ._adapter import benchmark_meta

    # Asking for a name that EvalScope does not have would load all its benchmarks.
    for name in filter(registry.is_registered, BENCHMARKS):
        materialize(name)
    for name, benchmark in BENCHMARKS.items():
        if builtin := dict.get(registry, name):
            alias = f"{name}_builtin"
            registry[alias] = dataclasses.replace(builtin, name=alias, pretty_name=f"{builtin.pretty_name} (built-in)")
        _use_our_evaluator(name)
        registry[name] = benchmark_meta(benchmark)


def _use_our_evaluator(name: str) -> None:
    from evalscope.api.registry import EVALUATOR_REGISTRY

    from ._collections import collection_evaluator
    from ._evaluator import MathEvaluator

    EVALUATOR_REGISTRY[name], EVALUATOR_REGISTRY[_COLLECTION] = MathEvaluator, collection_evaluator
    _our_names.add(name)


@functools.cache
def _wrap_tasks() -> None:
    """Step in where a task gets its folder and where it runs. A task with none of our benchmarks passes through."""
    from evalscope import run
    from evalscope.api.registry import BENCHMARK_REGISTRY
    from evalscope.cli.start_eval import EvalCMD

    set_up, evaluate_model, execute = run.setup_work_directory, run.evaluate_model, EvalCMD.execute

    def ours_in(task: Any) -> list[str] | None:
        """None for a task that is no concern of ours. What a collection holds is not known yet."""
        ours = [name for name in task.datasets if BENCHMARK_REGISTRY.get(name) and name in _our_names]
        return ours if ours or (_our_names and _COLLECTION in task.datasets) else None

    @functools.wraps(set_up)
    def set_up_ours(task: Any) -> Any:
        if (ours := ours_in(task)) is None:
            outputs = set_up(task)
            if task.use_cache or task.no_timestamp or not os.path.isdir(os.path.join(task.work_dir, "evalscope_math")):
                return outputs
            from ._task import claim_a_folder

            return claim_a_folder(task, outputs)  # a run of ours began in the same second
        from ._task import check_task, keep_the_models_letters, own_folder

        if ours:
            keep_the_models_letters(task)
        check_task(task, ours)
        return own_folder(set_up, task)

    @functools.wraps(evaluate_model)
    def evaluate_ours(task: Any, outputs: Any) -> Any:
        if (ours := ours_in(task)) is None:
            return evaluate_model(task, outputs)
        from ._task import evaluate

        return evaluate(evaluate_model, task, outputs, ours)

    @functools.wraps(execute)
    def execute_without_our_tracebacks(command: Any) -> None:
        from ...data import DataError

        try:
            execute(command)
        except DataError as error:
            sys.exit(f"evalscope-math: {error}")

    run.setup_work_directory, run.evaluate_model = set_up_ours, evaluate_ours
    EvalCMD.execute = execute_without_our_tracebacks


def _guard(get_benchmark: Callable[..., Any]) -> None:
    """However EvalScope changes, asking for one of our benchmarks never quietly gives its own."""

    @functools.wraps(get_benchmark)
    def guarded(name: str, *args: Any, **kwargs: Any) -> Any:
        from .._catalogue import BENCHMARKS

        if name in BENCHMARKS:
            registry = getattr(sys.modules["evalscope.api.registry"], "BENCHMARK_REGISTRY", {})
            adapter = getattr(registry.get(name), "data_adapter", None)
            if adapter is None or adapter.__module__.startswith("evalscope."):
                cause = repr(_failure) if _failure else "its benchmark registry has changed"
                raise RuntimeError(_unsupported(f"cannot register {name!r}: {cause}")) from _failure
        return get_benchmark(name, *args, **kwargs)

    for name, module in list(sys.modules.items()):
        if name.partition(".")[0] == "evalscope" and vars(module).get("get_benchmark") is get_benchmark:
            vars(module)["get_benchmark"] = guarded


def _unsupported(cause: str) -> str:
    version = getattr(sys.modules["evalscope"], "__version__", "of unknown version")
    return (
        f"evalscope-math {__version__} does not work with EvalScope {version} ({cause}). Upgrade evalscope-math, "
        "install evalscope 1.16, or set EVALSCOPE_MATH_DISABLE=1 to use EvalScope's own adapters."
    )
