"""Wall time of a whole evaluation against an instant replay: our adapter, the built-in, and no grading at all."""

import json
import shutil
import sys
import tempfile
from pathlib import Path
from statistics import median
from typing import Any

from common import PROGRAMS, data_parser, recordings, replay, serve, timed
from tabulate import tabulate

# EvalScope's own adapter with its grader taken out: the floor that any adapter adds to.
NO_GRADING = """
import logging, os
os.environ["EVALSCOPE_MATH_DISABLE"] = "1"
logging.getLogger("httpx2").setLevel(logging.WARNING)  # as in our runs
from evalscope.api.metric import Score
from evalscope.benchmarks.math_500.math_500_adapter import Math500Adapter as Adapter
from evalscope.cli.cli import run_cmd
Adapter.extract_answer = lambda self, prediction, task_state: ""
Adapter.match_score = lambda self, original_prediction, **_: Score(value={"acc": 0.0}, prediction=original_prediction)
run_cmd()
"""
RUN_TASK = """
import argparse, sys
from evalscope import run_task
from evalscope.arguments import add_argument
add_argument(parser := argparse.ArgumentParser())
run_task(parser.parse_args(sys.argv[2:]))
"""


def scenario(name: str, data: Path, rows: list[dict[str, Any]], options: list[str], *, with_builtin: bool) -> list[str]:
    with tempfile.TemporaryDirectory() as scratch, serve(replay(rows)) as url:
        folder = Path(scratch, "data")  # the built-in takes only a folder
        folder.mkdir()
        shutil.copy(data / "datasets" / "math_500.jsonl", folder / "test.jsonl")

        def seconds(program: list[str | Path], dataset: str = "math_500") -> float:
            arguments = ["eval", "--model", "replay", "--api-url", url, "--datasets", dataset, "--work-dir", scratch]
            arguments += ["--dataset-args", json.dumps({dataset: {"local_path": str(folder)}}), *options]
            return timed([*program, *arguments]).seconds

        # Taking turns spreads any drift in the machine's speed over all three.
        programs = [[sys.executable, "-c", NO_GRADING], [PROGRAMS / "evalscope"], [sys.executable, "-c", RUN_TASK]]
        rounds = [[seconds(program) for program in programs] for _ in range(5)]
        floor, ours, from_python = map(median, zip(*rounds, strict=True))
        builtin = seconds([PROGRAMS / "evalscope"], "math_500_builtin") if with_builtin else None
    against_builtin = [f"{builtin:.1f}", f"{builtin / ours:.1f}x"] if builtin else ["-", "-"]
    return [name, f"{ours:.1f}", f"{from_python:.1f}", f"{floor:.1f}", f"{ours / floor - 1:+.0%}", *against_builtin]


def main() -> None:
    data = data_parser(__doc__).parse_args().data
    rows = recordings(data, "math-500-qwen2.5-14b-instruct")
    thought = "".join(row["response"] for row in recordings(data, "aime25-*")).replace("think>", "")
    traces = [
        {**row, "response": f"<think>{thought[1000 * number :][:100_000]}</think>{row['response']}"}
        for number, row in enumerate(rows)
    ]
    table = [
        scenario("10 problems", data, rows, ["--limit", "2"], with_builtin=True),
        scenario("500 problems", data, rows, [], with_builtin=True),
        scenario("500 problems, 256 at once", data, rows, ["--eval-batch-size", "256"], with_builtin=False),
        scenario(
            "30 problems, 32 repeats of 100 KB", data, traces, ["--limit", "6", "--repeats", "32"], with_builtin=False
        ),
    ]
    header = [
        "seconds, median of 5",
        "evalscope eval",
        "run_task",
        "no grading",
        "we add",
        "built-in",
        "built-in / ours",
    ]
    print(tabulate(table, header, disable_numparse=True))


if __name__ == "__main__":
    main()
