"""How busy `evalscope-math run` keeps a simulated inference server, against EvalScope's 8 requests at once.

The server has a fixed number of slots and a queue. A response holds a slot for as long as its tokens take, and
lengths are log-normal, cut at the token limit. "Busy" is the share of slot time in use from the first request to
the last response, so it counts the wait for each benchmark's last long responses and the pause before the next.
"""

import json
import math
import random
import tempfile
import threading
import time
from pathlib import Path
from typing import Any

from common import PROGRAMS, data_parser, serve, timed
from tabulate import tabulate

FILES = {"math_500": "math_500.jsonl", "aime24": "aime24_h4.jsonl", "beyondaime": "beyondaime.jsonl"}
MEDIAN_TOKENS = {"math_500": 2_500, "aime24": 10_000, "beyondaime": 14_000}
SPREAD = 0.8


class SimulatedServer:
    def __init__(self, data: Path, slots: int, tokens_a_second: float) -> None:
        self._slots, self._free, self._speed = slots, threading.Semaphore(slots), tokens_a_second
        self._random = random.Random(0)
        self._spans: list[tuple[float, float]] = []
        self._medians = {
            _opening(json.loads(line)["problem"]): MEDIAN_TOKENS[name]
            for name, file in FILES.items()
            for line in (data / "datasets" / file).read_text(encoding="utf-8").split("\n")
            if line
        }

    def __call__(self, request: dict[str, Any]) -> dict[str, Any]:
        median = self._medians.get(_opening(request["messages"][-1]["content"]), MEDIAN_TOKENS["math_500"])
        tokens = min(request["max_tokens"], round(self._random.lognormvariate(math.log(median), SPREAD)))
        with self._free:
            start = time.perf_counter()
            time.sleep(tokens / self._speed)
            self._spans.append((start, start + tokens / self._speed))
        return {"content": "so " * tokens + r"</think>\boxed{1}", "tokens": tokens}

    def figures(self) -> list[str]:
        seconds = max(end for _, end in self._spans) - min(start for start, _ in self._spans)
        busy = sum(end - start for start, end in self._spans) / seconds / self._slots
        return [f"{len(self._spans):,}", f"{seconds:.0f}", f"{busy:.1%}"]


def _opening(problem: str) -> str:
    return "".join(problem.split())[:40]


def measure(data: Path, slots: int, speed: float, names: list[str], *options: str) -> list[str]:
    server = SimulatedServer(data, slots, speed)
    paths = {name: {"local_path": str(data / "datasets" / FILES[name])} for name in names}
    with serve(server) as url, tempfile.TemporaryDirectory() as folder:
        recipe = ["run", "--recipe", "deepseek-r1", "--model", "simulated", "--api-url", url, "--work-dir", folder]
        timed(
            [PROGRAMS / "evalscope-math", *recipe, "--datasets", *names, "--dataset-args", json.dumps(paths), *options]
        )
    return server.figures()


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("--slots", type=int, default=128)
    parser.add_argument(
        "--speed", type=float, default=3000, help="tokens a second in one slot; real ones make about 30"
    )
    options = parser.parse_args()
    runs = {
        "8 at once, AIME 2024 x4": (["aime24"], "--eval-batch-size", "8", "--repeats", "4"),
        "run, AIME 2024": (["aime24"],),
        "run, the recipe's own two benchmarks": (["math_500", "aime24"],),
        "run, with BeyondAIME too": (list(FILES),),
    }
    rows = [[name, *measure(options.data, options.slots, options.speed, *run)] for name, run in runs.items()]
    print(tabulate(rows, headers=["", "Requests", "Seconds", "Busy"], disable_numparse=True))


if __name__ == "__main__":
    main()
