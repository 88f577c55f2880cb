"""A benchmark, declared as data."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from os import PathLike
from typing import NamedTuple


class Hub(NamedTuple):
    """Where a hub keeps a data set."""

    dataset: str
    split: str = "test"
    revision: str | None = None


class PublishedScore(NamedTuple):
    model: str
    accuracy: float
    stderr: float | None
    source: str


@dataclass(frozen=True, kw_only=True)
class Benchmark:
    """Everything that tells one benchmark from another.

    Attributes:
        name: What `--datasets` takes.
        title: What tables show.
        path: A local file or folder to load, where there is no hub.
        levels: The difficulty levels, which become EvalScope's subsets. A row's `3` is `Level 3`.
        template: The default prompt: `boxed`, `answer_line` or `submit_answer`.
        columns: Column names that are not among the usual ones, by field: `{"problem": "task"}`.
        size: How many problems the full set has, so that another count can be pointed out.
        integer_golds: Refuse a gold that is not an integer.
        aime_year: Read the contest and the problem number from a row's id or URL.
        mixed_order: Serve the problems in a fixed mixed order, for data that is sorted by answer.
        version: Raise it with any change of the data or the prompt; it guards EvalScope's cache.
    """

    name: str
    title: str = ""
    description: str = ""
    path: str | PathLike[str] | None = None
    huggingface: Hub | None = None
    modelscope: Hub | None = None
    levels: tuple[str, ...] = ()
    template: str = "boxed"
    columns: Mapping[str, str] = field(default_factory=dict)
    size: int | None = None
    integer_golds: bool = False
    aime_year: int | None = None
    mixed_order: bool = False
    version: int = 1
    published: tuple[PublishedScore, ...] = ()

    @property
    def subsets(self) -> tuple[str, ...]:
        return self.levels or ("default",)
