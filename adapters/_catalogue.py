"""The benchmarks that this package ships: every `Benchmark` that a public module of this folder declares."""

from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

from ..data.problems import Benchmark


def _declared() -> list[Benchmark]:
    found = iter_modules([str(Path(__file__).parent)])
    names = [module.name for module in found if not module.ispkg and not module.name.startswith("_")]
    values = (value for name in names for value in vars(import_module(f".{name}", __package__)).values())
    return [value for value in values if isinstance(value, Benchmark)]


BENCHMARKS = {benchmark.name: benchmark for benchmark in _declared()}
