"""A benchmark, declared as data."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from os import PathLike
from typing import NamedTuple

from ..tables import Fields


class Hub(NamedTuple):
    """Where a hub keeps a data set.

    `fingerprint` is that of the revision's problems and golds, where it has been verified: these are then the
    benchmark's reference copy, and other rows stop the run. `fallback` serves if the hub no longer has the data set.
    """

    dataset: str
    split: str = "test"
    revision: str | None = None
    fingerprint: str | None = None
    fallback: "Hub | None" = None


class PublishedScore(NamedTuple):
    """A model's accuracy, from 0 to 1, under its source's own protocol.

    `model` is the name on the hub, without the organisation, where the model has one. `thinking` is the mode that
    was measured and `samples` the number of responses to each problem; each is None where the source does not say.
    """

    model: str
    accuracy: float
    stderr: float | None
    source: str
    thinking: bool | None = None
    by_maker: bool = False
    samples: int | None = None

    @property
    def label(self) -> str:
        return f"{self.model}, non-thinking" if self.thinking is False else self.model


class Place(NamedTuple):
    """Where a problem was set, and the id that every wording of it shares."""

    id: str
    contest: str
    number: int


Locator = Callable[[Fields], Place | None]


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
        locate: Reads the contest and the problem's number from a row.
        aime_year: For `register_benchmark`: the year of AIME ids that lack one, such as `II-7`.
        mixed_order: Serve the problems in a fixed mixed order, for data that is sorted by answer.
        version: Raise it with any change of the data or the prompt; it guards EvalScope's cache.
        published: Scores to set a run beside.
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
    locate: Locator | None = None
    aime_year: int | None = None
    mixed_order: bool = False
    version: int = 1
    published: tuple[PublishedScore, ...] = ()

    @property
    def subsets(self) -> tuple[str, ...]:
        return self.levels or ("default",)
