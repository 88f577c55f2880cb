"""What the benchmarks share."""

import argparse
import os
import subprocess
import sys
import sysconfig
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

sys.path.append(str(Path(__file__).parents[1] / "examples"))

from replay_server import read_recordings, replay, serve

__all__ = ["PROGRAMS", "Cost", "data_parser", "recordings", "replay", "serve", "timed"]

PROGRAMS = Path(sysconfig.get_path("scripts"))


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def data_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="a folder with datasets/ and responses/ (see docs/measurements.md)")
    return parser


def recordings(data: Path, pattern: str) -> list[dict[str, Any]]:
    paths = sorted((data / "responses").glob(f"{pattern}.jsonl*"))
    if not paths:
        raise SystemExit(f"{data / 'responses'}: no files match {pattern}.jsonl*")
    return read_recordings(paths)


def timed(command: Sequence[str | Path], *, runs: int = 1) -> Cost:
    """The median wall time and peak memory of a command."""
    costs = []
    for _ in range(runs):
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = status
        if status:
            raise SystemExit(f"failed: {' '.join(map(str, command))}")
        costs.append(Cost(time.perf_counter() - start, usage.ru_maxrss / 1024))
    return sorted(costs)[runs // 2]
