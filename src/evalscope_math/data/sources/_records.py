"""What is asked of a path, and what is found there."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from ..problems import Locator
from ..responses import ResponseSet


@dataclass(frozen=True, kw_only=True)
class Reading:
    """How to read.

    Attributes:
        known: The names of the benchmarks that this package declares.
        columns: The user's column for a field. `rows_at` is the user's path to the rows in a JSON document.
        prompts: The prompt of each `custom_id`, for batch output.
        regrade: Grade a run folder's responses again, even where our adapters saved verdicts.
    """

    known: Collection[str]
    locate: Locator | None = None
    columns: Mapping[str, str] = field(default_factory=dict)
    rows_at: str = ""
    needs_gold: bool = True
    prompts: Mapping[str, str] = field(default_factory=dict)
    regrade: bool = False


@dataclass(eq=False)
class Source:
    """One model's run of one benchmark.

    `task` is the benchmark's name as the file has it. `loosely_named` says that it is only a task's or a data set's
    name, for which the user may give a better one. `is_maths` is false where that name suggests another subject.
    """

    place: Path
    part: ResponseSet
    task: str = ""
    loosely_named: bool = False
    is_maths: bool = True
    merged: Path | None = None
    """The file that would hold these responses too, if they are a shard of it."""

    @property
    def model(self) -> str:
        return self.part.model

    @property
    def benchmark(self) -> str:
        return self.part.benchmark


@dataclass
class Found:
    """`left_out` names everything else that holds responses, each with the reason."""

    sources: list[Source] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)

    def add(self, other: "Found") -> None:
        self.sources += other.sources
        self.left_out += other.left_out
