"""What a run set out to do, saved in its folder before the first request.

EvalScope keeps only the responses that arrived. The plan is what lets a broken run keep its denominator.
"""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path

from .._errors import DataError
from .._output import atomic_writer
from .._protocol import RunProtocol
from ..problems import Problem

FORMAT_VERSION = 2
"""Of the plan, the verdict file and the JSON summary."""

PLAN_FOLDER = "evalscope_math"


@dataclass(frozen=True)
class Plan:
    """`subsets` holds each subset's problems in the order of EvalScope's sample ids."""

    model: str
    benchmark: str
    protocol: RunProtocol
    subsets: Mapping[str, list[Problem]]

    @staticmethod
    def path(run: Path, model: str, benchmark: str) -> Path:
        return run / PLAN_FOLDER / model / f"{benchmark}.json"

    def save(self, run: Path) -> None:
        path = self.path(run, self.model, self.benchmark)
        path.parent.mkdir(parents=True, exist_ok=True)
        with atomic_writer(path) as file:
            file.write(json.dumps({"format_version": FORMAT_VERSION, **asdict(self)}))

    @classmethod
    def load(cls, path: Path) -> "Plan":
        try:
            saved = json.loads(path.read_bytes())
            check_format_version(saved["format_version"], str(path))
            subsets = {
                name: [Problem(**problem) for problem in problems] for name, problems in saved["subsets"].items()
            }
            return cls(saved["model"], saved["benchmark"], RunProtocol(**saved["protocol"]), subsets)
        except (json.JSONDecodeError, UnicodeError, KeyError, TypeError) as error:
            raise DataError(f"{path}: the run's plan is damaged ({error!r})") from None

    def file(self, run: Path, kind: str, subset: str) -> Path:
        """Where EvalScope keeps a subset's "predictions" or "reviews"."""
        return run / kind / self.model / f"{self.benchmark}_{subset}.jsonl"

    def problem_at(self, subset: str, index: int) -> Problem | None:
        problems, position = self.subsets.get(subset, []), index // (self.protocol.repeats or 1)
        return problems[position] if position < len(problems) else None


def check_format_version(version: object, where: str) -> None:
    if str(version) not in map(str, range(1, FORMAT_VERSION + 1)):
        raise DataError(f"{where}: format version {version} is not known to this evalscope-math; upgrade it")
