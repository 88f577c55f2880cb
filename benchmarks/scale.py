"""The command line, the statistics and `grade`, on small and large inputs.

Each is also given as a ratio to the least that any tool would have to do in the same run.
"""

import json
import random
import sys
import tempfile
import time
from collections.abc import Callable
from itertools import cycle, islice
from pathlib import Path
from typing import Any

from common import PROGRAMS, data_parser, recordings, timed
from tabulate import tabulate

from evalscope_math.data import RunProtocol
from evalscope_math.data.problems import Problem
from evalscope_math.data.responses import Response
from evalscope_math.grading import grade
from evalscope_math.scoring import Grading
from evalscope_math.stats import Run, summarise

COMMAND = PROGRAMS / "evalscope-math"
PARSE_ONLY = "import json, sys\nfor line in open(sys.argv[1]): json.loads(line)"
Line = tuple[str, str, str, str]


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def write_responses(path: Path, data: Path, count: int, size: int) -> Path:
    """Real MATH-500 responses, each padded in front with a different stretch of real reasoning."""
    filler = "".join(row["response"] for row in recordings(data, "aime25-*")).replace("think>", "").replace("boxed", "")
    generator = random.Random(0)
    with path.open("w", encoding="utf-8") as file:
        for row in islice(cycle(recordings(data, "math-500-*")), count):
            start = generator.randrange(len(filler) - size)
            padding = filler[start : start + max(0, size - len(row["response"]))]
            file.write(json.dumps({**row, "response": f"{padding}\n\n{row['response']}"}) + "\n")
    return path


def command_line(data: Path, scratch: Path, largest: int) -> list[Line]:
    def line(name: str, arguments: list[str | Path], floor: list[str | Path], runs: int = 1) -> Line:
        cost, least = timed([COMMAND, *arguments], runs=runs), timed([sys.executable, "-c", *floor], runs=runs)
        against = "starting Python" if len(floor) == 1 else "parsing the JSON"
        return name, f"{cost.seconds:.2f}", f"{cost.megabytes:.0f}", f"{cost.seconds / least.seconds:.1f}x {against}"

    aime, other = (data / "responses" / f"aime24-qwen2.5-{name}.jsonl.gz" for name in ("14b-instruct", "math-7b"))
    lines = [
        line("--help", ["--help"], ["pass"], runs=9),
        line("grade, one AIME run", ["grade", aime], ["pass"], runs=9),
        line("report as HTML, one AIME run", ["report", aime, "--format", "html"], ["pass"], runs=3),
        line("compare, two AIME runs", ["compare", aime, other], ["pass"], runs=3),
    ]
    path, verdicts = scratch / "responses.jsonl", scratch / "verdicts.jsonl"
    for count, size in ((960, 100_000), (largest // 10, 10_000), (largest, 10_000)):
        write_responses(path, data, count, size)
        lines.append(line(f"grade, {count:,} responses of {size // 1000} KB", ["grade", path], [PARSE_ONLY, path]))
        if count == largest // 10:
            lines.append(line("  with --jobs 2", ["grade", path, "--jobs", "2"], [PARSE_ONLY, path]))
    write_responses(path, data, 32_000, 2_000)
    lines.append(
        line("grade --verdicts, 32,000 responses", ["grade", path, "--verdicts", verdicts], [PARSE_ONLY, path])
    )
    lines.append(
        line("report as HTML, those verdicts", ["report", verdicts, "--format", "html"], [PARSE_ONLY, verdicts])
    )
    lines.append(line("compare, those verdicts twice", ["compare", verdicts, verdicts], [PARSE_ONLY, verdicts]))
    return lines


def layouts(data: Path, scratch: Path, count: int) -> list[Line]:
    """The same responses as a plain file, joined to the data, and nested as other harnesses nest them."""
    plain, other = write_responses(scratch / "plain.jsonl", data, count, 2_000), scratch / "other.json"
    problems = ["--benchmark", "math_500", "--data", data / "datasets" / "math_500.jsonl"]

    def rewritten(shape: Callable[[int, dict[str, Any]], dict[str, Any]], *, as_document: bool = False) -> Path:
        with plain.open(encoding="utf-8") as rows, other.open("w", encoding="utf-8") as file:
            shaped = (json.dumps(shape(number, json.loads(row))) for number, row in enumerate(rows))
            if as_document:
                file.writelines(f'{"," if number else "{"}\n"{number}": {row}' for number, row in enumerate(shaped))
                file.write("\n}")
            else:
                file.writelines(f"{row}\n" for row in shaped)
        return other

    def reworded(_: int, row: dict[str, Any]) -> dict[str, Any]:
        return {**row, "problem": row["problem"].replace("$", "").replace("Find", "Determine")}

    def nested(_: int, row: dict[str, Any]) -> dict[str, Any]:
        return {"problem": row["problem"], "reward": {"truth": row["gold"]}, "reply": {"text": row["response"]}}

    def lm_eval(number: int, row: dict[str, Any]) -> dict[str, Any]:
        replies = {"resps": [[row["response"]]], "filtered_resps": [row["response"]], "exact_match": 0}
        return {"doc_id": number, "doc": {"problem": row["problem"]}, "target": row["gold"], **replies}

    def opencompass(_: int, row: dict[str, Any]) -> dict[str, Any]:
        prompt = [{"role": "HUMAN", "prompt": row["problem"]}]
        return {"origin_prompt": prompt, "prediction": row["response"], "gold": row["gold"]}

    paths = ["--column", "gold=reward.truth", "--column", "response=reply.text"]
    costs = {
        f"grade, {count:,} responses of 2 KB": timed([COMMAND, "grade", plain]),
        "  joined to --data": timed([COMMAND, "grade", plain, *problems]),
        "  joined, in other words": timed([COMMAND, "grade", rewritten(reworded), *problems]),
        "  in nested columns": timed([COMMAND, "grade", rewritten(nested), *paths]),
        "  as lm-evaluation-harness saves them": timed([COMMAND, "grade", rewritten(lm_eval)]),
        "  as OpenCompass's JSON document": timed([COMMAND, "grade", rewritten(opencompass, as_document=True)]),
    }
    least = next(iter(costs.values())).seconds
    return [
        (name, f"{cost.seconds:.2f}", f"{cost.megabytes:.0f}", f"{cost.seconds / least:.1f}x the plain file")
        for name, cost in costs.items()
    ]


def statistics(data: Path) -> Line:
    """Half of the attempts are right, and the rest are other problems' golds: many distinct rivals of every kind."""
    rows, generator, run = (
        recordings(data, "math-500-qwen2.5-14b-instruct"),
        random.Random(0),
        Run("", "", RunProtocol()),
    )
    for number, row in enumerate(rows):
        problem = Problem(str(number), row["problem"], row["gold"])
        for _ in range(64):
            answer = row["gold"] if generator.random() < 0.5 else generator.choice(rows)["gold"]
            run.add(problem, Grading().grade(Response(f"\\boxed{{{answer}}}"), "", row["gold"]))
    return "statistics, 500 problems by 64 repeats", f"{seconds(lambda: summarise(run)):.2f}", "", ""


def extraction(data: Path) -> list[Line]:
    prose = "".join(row["response"] for row in recordings(data, "aime25-*")).replace("think>", "").replace("boxed", "")
    lines = []
    for name, unit in (
        ("reasoning with no box", prose.replace("nswer", "")),
        ("<think> repeated", "</think><think>"),
        ("a box repeated", "\\boxed{1} "),
    ):
        texts = [(unit * (size // len(unit) + 1))[:size] for size in (1_000_000, 10_000_000)]
        small, large = (
            min(seconds(lambda text=text: grade(response=text, gold="2")) for _ in range(3)) for text in texts
        )
        lines.append((f"grade(), 10 MB of {name}", f"{large:.3f}", "", f"{large / small:.1f}x its time at 1 MB"))
    return lines


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("--largest", type=int, default=1_000_000, help="responses in the largest file, at 10 KB each")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        lines = command_line(options.data, Path(scratch), options.largest)
        lines += layouts(options.data, Path(scratch), options.largest // 10)
    lines += [statistics(options.data), *extraction(options.data)]
    print(tabulate(lines, ["", "seconds", "MB", "ratio"], disable_numparse=True))


if __name__ == "__main__":
    main()
