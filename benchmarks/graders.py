"""Accuracy and CPU time of this grader and its peers. The peers need `pip install -e '.[bench]'`.

Each grader gets a fresh process for each set of responses and grades each response once. Imports are not
timed, children's CPU is, and a grader is stopped after 5 s on one response.
"""

import json
import logging
import multiprocessing
import resource
import signal
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from typing import Any, NamedTuple

from common import data_parser, recordings
from tabulate import tabulate

Row = dict[str, Any]
STOP_SECONDS, SLOW_SECONDS = 5, 4.5


def ours() -> Callable[[Row], bool]:
    import evalscope_math.grading.numeric._sampling  # noqa: F401  (SymPy, which the peers also import up front)
    from evalscope_math.grading import grade

    return lambda row: grade(response=row["response"], gold=row["gold"], problem=row.get("problem")).correct


def mathruler() -> Callable[[Row], bool]:
    from mathruler.grader import extract_boxed_content, grade_answer

    return lambda row: grade_answer(extract_boxed_content(row["response"]), row["gold"])


def math_verify() -> Callable[[Row], bool]:
    from math_verify import parse, verify

    # Its own timers are off, because they would cancel ours.
    return lambda row: verify(
        parse(f"${row['gold']}$", parsing_timeout=None),
        parse(row["response"], parsing_timeout=None),
        timeout_seconds=None,
    )


def builtin() -> Callable[[Row], bool]:
    from evalscope.metrics.math.parser import compare_answers, extract_answer

    extract_answer("1")  # it imports its parser on the first call
    return lambda row: compare_answers(extract_answer(row["response"]), row["gold"]).matched


GRADERS = {"evalscope-math": ours, "mathruler": mathruler, "Math-Verify": math_verify, "built-in": builtin}


class Result(NamedTuple):
    false_accepts: int
    false_rejects: int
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
    is_correct = GRADERS[name]()
    logging.disable()
    signal.signal(signal.SIGALRM, _stop)
    false_accepts = false_rejects = slow = 0
    cpu_before = _cpu_seconds()
    for row in rows:
        start = time.perf_counter()
        try:
            signal.alarm(STOP_SECONDS)
            accepted = bool(is_correct(row))
        except (Exception, Stopped):
            accepted = False
        signal.alarm(0)
        slow += time.perf_counter() - start >= SLOW_SECONDS
        false_accepts += accepted and row["label"] is False
        false_rejects += not accepted and row["label"] is True
    return Result(false_accepts, false_rejects, slow, _cpu_seconds() - cpu_before)


def in_fresh_process(name: str, rows: list[Row]) -> Result:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(measure, name, rows).result()


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("--graders", nargs="+", choices=GRADERS, default=list(GRADERS))
    options = parser.parse_args()
    math_500, others = recordings(options.data, "math-500-*"), recordings(options.data, "*")
    others = [row for row in others if row not in math_500]
    hard = [json.loads(line) for line in (options.data / "cases" / "hard.jsonl").read_text("utf-8").splitlines()]
    table, baseline = [], None
    for name in options.graders:
        timed, rest, cases = (in_fresh_process(name, rows) for rows in (math_500, others, hard))
        baseline = baseline or timed.cpu_seconds
        table.append(
            [
                name,
                f"{timed.false_accepts + rest.false_accepts} + {timed.false_rejects + rest.false_rejects}",
                f"{cases.false_accepts} + {cases.false_rejects}",
                timed.slow + rest.slow,
                f"{timed.cpu_seconds / len(math_500) * 1000:.3f}",
                f"{timed.cpu_seconds / baseline:.1f}",
                f"{rest.cpu_seconds / len(others) * 1000:.3f}",
            ]
        )
    labelled = sum(row["label"] is not None for row in math_500 + others)
    print("Errors are false accepts + false rejects.")
    header = [
        "",
        f"{labelled} responses",
        f"{len(hard)} hard cases",
        "4.5 s or more",
        "ms, MATH-500",
        "ratio",
        "ms, others",
    ]
    print(tabulate(table, header, disable_numparse=True))


if __name__ == "__main__":
    main()
