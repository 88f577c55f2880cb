"""What a run set out to do, saved in its folder before the first request.

EvalScope keeps only the responses that arrived. The plan is what lets a broken run keep its denominator.
"""

import json
from collections.abc import Container, Mapping
from dataclasses import asdict, dataclass
from pathlib import Path

from .._errors import DataError
from .._output import atomic_writer
from .._protocol import NEVER_SENT, RunProtocol
from ..problems import Problem

FORMAT_VERSION = 2
"""Of the plan, the verdict file and the JSON summary."""

PLAN_FOLDER = "evalscope_math"


@dataclass(frozen=True)
class Plan:
    """`subsets` holds each subset's problems in the order of EvalScope's sample ids.

    `reviewed` is false from the start of a run to its end: until then, its reviews may be stale or still be revised.
    `begun_in_format` is the format version of the run's first plan.
    """

    model: str
    benchmark: str
    protocol: RunProtocol
    subsets: Mapping[str, list[Problem]]
    reviewed: bool = True
    begun_in_format: int = FORMAT_VERSION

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
            protocol, begun = saved["protocol"], saved.get("begun_in_format", int(saved["format_version"]))
            if int(saved["format_version"]) == 1:
                protocol["sampling"] = {k: v for k, v in protocol["sampling"].items() if k not in NEVER_SENT}
            reviewed = saved.get("reviewed", True)
            return cls(saved["model"], saved["benchmark"], RunProtocol(**protocol), subsets, reviewed, begun)
        except (json.JSONDecodeError, UnicodeError, KeyError, TypeError, AttributeError) as error:
            raise DataError(f"{path}: the run's plan is damaged ({error!r})") from None

    def file(self, run: Path, kind: str, subset: str) -> Path:
        """Where EvalScope keeps a subset's "predictions" or "reviews"."""
        return run / kind / self.model / f"{self.benchmark}_{subset}.jsonl"

    @property
    def requests(self) -> int:
        return sum(map(len, self.subsets.values())) * (self.protocol.repeats or 1)

    def missing(self, subset: str, answered: Container[int]) -> list[int]:
        """The planned sample ids that have no response. They stay in the denominator."""
        planned = range(len(self.subsets[subset]) * (self.protocol.repeats or 1))
        return [index for index in planned if index not in answered]

    def problem_at(self, subset: str, index: int) -> Problem | None:
        problems, position = self.subsets.get(subset, []), index // (self.protocol.repeats or 1)
        return problems[position] if position < len(problems) else None


def check_format_version(version: object, where: str) -> None:
    if str(version) not in map(str, range(1, FORMAT_VERSION + 1)):
        raise DataError(f"{where}: format version {version} is not known to this evalscope-math; upgrade it")
