"""Accuracy and CPU time of this grader and its peers. The peers need `pip install -e '.[bench]'`.

Each grader gets a fresh process for each set of responses and grades each response once. Imports are not
timed, children's CPU is, and a grader is stopped after 5 s on one response. To measure another release of this
package on the same rows, run this file with that release's Python.
"""

import hashlib
import json
import logging
import multiprocessing
import pkgutil
import resource
import signal
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from common import data_parser, recordings
from tabulate import tabulate

Row = dict[str, Any]
Grader = Callable[[Row], Any]
STOP_SECONDS, SLOW_SECONDS = 5, 4.5


def ours() -> Grader:
    from evalscope_math import grading

    # The peers import SymPy up front, and this grader only when an answer needs it.
    for module in pkgutil.walk_packages(grading.__path__, f"{grading.__name__}."):
        import_module(module.name)
    return lambda row: grading.grade(response=row["response"], gold=row["gold"], problem=row.get("problem"))


def mathruler() -> Grader:
    from mathruler.grader import extract_boxed_content, grade_answer

    return lambda row: grade_answer(extract_boxed_content(row["response"]), row["gold"])


def math_verify() -> Grader:
    from math_verify import parse, verify

    # Its own timers are off, because they would cancel ours.
    return lambda row: verify(
        parse(f"${row['gold']}$", parsing_timeout=None),
        parse(row["response"], parsing_timeout=None),
        timeout_seconds=None,
    )


def builtin() -> Grader:
    from evalscope.metrics.math.parser import compare_answers, extract_answer

    extract_answer("1")  # it imports its parser on the first call
    return lambda row: compare_answers(extract_answer(row["response"]), row["gold"]).matched


GRADERS = {"evalscope-math": ours, "mathruler": mathruler, "Math-Verify": math_verify, "built-in": builtin}


def is_set_aside(row: Row) -> bool:
    """A third of the problems, by a hash of their text (of the gold, without one), so that none is on both sides."""
    text = "".join((row.get("problem") or row["gold"]).split())
    return int(hashlib.sha256(text.encode(errors="replace")).hexdigest(), 16) % 3 == 0


def cases(data: Path) -> list[Row]:
    paths = sorted((data / "cases").glob("*.jsonl"))
    return [json.loads(line) for path in paths for line in path.read_text("utf-8").splitlines()]


SETS: dict[str, Callable[[Path], list[Row]]] = {
    "older": lambda data: recordings(data, "*"),
    "recent": lambda data: recordings(data, "recent/*"),
    "recent-set-aside": lambda data: [row for row in recordings(data, "recent/*") if is_set_aside(row)],
    "recent-development": lambda data: [row for row in recordings(data, "recent/*") if not is_set_aside(row)],
    "math-500": lambda data: recordings(data, "math-500-*"),
    "math-500-recent": lambda data: recordings(data, "recent/math-500-*"),
    "cases": cases,
}


class Result(NamedTuple):
    false_accepts: int
    false_rejects: int
    doubtful: int
    doubtful_errors: int
    slow: int
    cpu_seconds: float


class Stopped(BaseException):
    """Not an Exception, which the peers would swallow."""


def _stop(*_: object) -> None:
    raise Stopped


def _cpu_seconds() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def measure(name: str, rows: list[Row]) -> Result:
    verdict_of = GRADERS[name]()
    logging.disable()
    signal.signal(signal.SIGALRM, _stop)
    verdicts, slow = [], 0
    cpu_before = _cpu_seconds()
    for row in rows:
        start = time.perf_counter()
        try:
            signal.alarm(STOP_SECONDS)
            verdicts.append(verdict_of(row))
        except (Exception, Stopped):
            verdicts.append(False)
        signal.alarm(0)
        slow += time.perf_counter() - start >= SLOW_SECONDS
    cpu_seconds = _cpu_seconds() - cpu_before
    errors = [verdict for verdict, row in zip(verdicts, rows, strict=True) if row["label"] is (not verdict)]
    accepted = sum(map(bool, errors))
    doubtful = (sum(getattr(verdict, "doubtful", False) for verdict in some) for some in (verdicts, errors))
    return Result(accepted, len(errors) - accepted, *doubtful, slow, cpu_seconds)


def in_fresh_process(name: str, rows: list[Row]) -> Result:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(measure, name, rows).result()


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("--graders", nargs="+", choices=GRADERS, default=list(GRADERS))
    parser.add_argument("--sets", nargs="+", choices=SETS, default=["older", "recent", "cases", "math-500"])
    options = parser.parse_args()
    header = ["", "false accepts + rejects", "errors in doubt", "in doubt", "4.5 s or more", "CPU ms", "ratio"]
    for title in options.sets:
        rows = SETS[title](options.data)
        results = {name: in_fresh_process(name, rows) for name in options.graders}
        baseline = results[options.graders[0]].cpu_seconds
        table = [
            [
                name,
                f"{result.false_accepts} + {result.false_rejects}",
                result.doubtful_errors if result.doubtful else "",
                f"{result.doubtful / len(rows):.1%}" if result.doubtful else "",
                result.slow,
                f"{result.cpu_seconds / len(rows) * 1000:.3f}",
                f"{result.cpu_seconds / baseline:.1f}",
            ]
            for name, result in results.items()
        ]
        print(f"\n{title}: {len(rows)} responses, {sum(row['label'] is not None for row in rows)} labelled")
        print(tabulate(table, header, disable_numparse=True), flush=True)


if __name__ == "__main__":
    main()
