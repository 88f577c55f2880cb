"""`evalscope-math compare`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from .. import reports
from ..data import DataError
from ..stats import compare
from ._inputs import Inputs, named_runs
from ._options import add_shared_options
from ._results import write_result


def add_options(parser: ArgumentParser) -> None:
    add_shared_options(parser, ("terminal", "markdown", "json"))
    parser.add_argument("a", type=Path, metavar="A", help="a run folder, a verdict file or responses")
    parser.add_argument("b", type=Path, metavar="B", help="the same, for the other model")


def execute(options: Namespace) -> None:
    write_result(options, _compare)


def _compare(options: Namespace) -> str:
    if len(options.model) == 2:  # one for A and one for B, which may be the same folder
        sides = zip((options.a, options.b), options.model, strict=True)
        first, second = (Inputs(Namespace(**vars(options) | {"model": [model]})).runs(path) for path, model in sides)
    else:
        first, second = named_runs(Inputs(options), [options.a, options.b])
    pairs = [(a, b) for a in first for b in second if a.benchmark == b.benchmark or len(first) == len(second) == 1]
    if not pairs:
        raise DataError(f"{options.a} and {options.b} have no benchmark in common")
    if options.format == "json":
        if len(pairs) > 1:
            raise DataError(f"{options.a}: holds several benchmarks; choose one with --benchmark")
        return reports.as_json(reports.comparison_as_json(compare(*pairs[0])))
    return "\n".join(reports.render_comparison(compare(a, b), options.format) for a, b in pairs)
