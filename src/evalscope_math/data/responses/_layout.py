"""How another harness lays out its responses, declared as data. Each file in `layouts/` holds a declaration."""

import json
import pkgutil
import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from fnmatch import fnmatch
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from ...grading import boxed_gold
from .._errors import DataError, excerpt
from ..tables import ABSENT, Columns, Fields, Row, dig, plain_fields

Column = str | Callable[[Row], Any]
"""A dotted path, several with `|` between them of which the first that is filled counts, or a function of the row."""

_OF_A_PROBLEM = ("problem", "id", "url", "level", "subject")
_OF_A_RESPONSE = ("truncated", "tokens", "reasoning")


@dataclass(frozen=True, kw_only=True)
class About:
    """What a file's name, header and neighbours say about it.

    Attributes:
        run: The same for the files that make one run, such as its shards. By default a file is a run.
        merged: The file that holds this one's responses too, once the harness has merged its shards.
        scorer: Which of the harness's scores its verdicts are.
        verdicts: The harness's verdict on each row, where it keeps them in another file.
        planned_ids: The problems that the run set out to ask, each `planned_repeats` times.
        refusal: Why this file holds nothing to grade.
    """

    model: str = ""
    benchmark: str = ""
    sampling: Mapping[str, Any] = field(default_factory=dict)
    run: Path | None = None
    merged: Path | None = None
    scorer: str = ""
    verdicts: Sequence[Any] = ()
    planned_ids: Sequence[str] = ()
    planned_repeats: int = 1
    incomplete: bool = False
    refusal: str = ""


@dataclass(frozen=True, kw_only=True)
class Layout:
    """Finds the fields in a harness's rows.

    Attributes:
        signature: The columns that tell this harness's rows from all others.
        within: Where in a JSON document its rows stand, if that is needed to tell them; `*` is any name.
        columns: Where each field is. An extracted answer is never read. A `model` goes after the one in `about`.
        record: Where the data set's own row is. What `columns` leaves open about the problem is found there.
        about: Reads the rest from the file's path and first row.
        identity: What the rows share where one response is saved several times. The first of them counts.
        counts_only: The verdicts say how many of a row's responses are right, and not which.
    """

    harness: str
    signature: tuple[str, ...]
    within: str = "*"
    columns: Mapping[str, Column] = field(default_factory=dict)
    record: str | None = None
    about: Callable[[Path, Row], About] = lambda _file, _row: About()
    identity: Callable[[Row], Hashable] | None = None
    counts_only: bool = False

    @property
    def is_flat(self) -> bool:
        """A plain file may have the same columns, so the usual names count beside the declared ones."""
        return self.record == ""

    def recognises(self, row: Row) -> bool:
        return fnmatch(row.table.path if row.table else "", self.within) and all(
            any(dig(row.values, path, ABSENT) is not ABSENT for path in paths.split("|")) for paths in self.signature
        )

    def fields_of(self, rows: Iterable[Row], about: About, named: Mapping[str, str]) -> Iterator[Fields]:
        """`named` holds the columns that the user chose, which win."""
        chosen, usual_names, seen = Columns(named), Columns(), set()
        columns = [(name, _reader(column)) for name, column in self.columns.items() if name not in named]
        if "solution" in named:
            columns = [(name, read) for name, read in columns if name != "gold"]
        for number, row in enumerate(rows):
            with self._expecting(row):
                if self.identity:
                    if (identity := self.identity(row)) in seen:
                        continue
                    seen.add(identity)
                values = self._from_record(row, usual_names)
                for name, read in columns:
                    if (value := read(row)) is not None or name not in values:
                        values[name] = value
            if "gold" in values and values["gold"] is None:  # someone may have added one under a usual name
                usual = usual_names.of(row)
                values["gold"] = usual.value("gold")
                if not usual.has("gold"):
                    del values["gold"]
            if number < len(about.verdicts):
                values["verdict"] = about.verdicts[number]
            if named:
                fields = chosen.of(row)
                values |= {name: fields.value(name) for name in named}
            yield plain_fields(Row(row.where, values))

    def about_file(self, file: Path, first: Row) -> About:
        with self._expecting(first):
            return self.about(file, first)

    @contextmanager
    def _expecting(self, row: Row) -> Iterator[None]:
        try:
            yield
        except DataError:
            raise
        except (LookupError, TypeError, AttributeError, ValueError) as error:
            raise DataError(f"{row.where}: not a row that {self.harness} saved ({error!r})") from None

    def _from_record(self, row: Row, usual_names: Columns) -> dict[str, Any]:
        record = None if self.record is None else dig(row.values, self.record)
        if not isinstance(record, dict):
            return {}
        fields = usual_names.without_gold(Row(row.where, record))
        names = _OF_A_PROBLEM + _OF_A_RESPONSE if self.is_flat else _OF_A_PROBLEM
        values = {name: fields.value(name) for name in names if fields.has(name)}
        if self.is_flat and "finish_reason" in record:  # by this name only: a `stop_reason` may be a token
            values["finish_reason"] = record["finish_reason"]
        return values

    def value(self, row: Row, name: str) -> Any:
        return _reader(self.columns[name])(row) if name in self.columns else None


def layout_of(row: Row) -> Layout | None:
    return None if row.from_cells else next((layout for layout in _layouts() if layout.recognises(row)), None)


@cache
def _layouts() -> list[Layout]:
    package = import_module(f"{__package__}.layouts")
    modules = (import_module(f"{package.__name__}.{module.name}") for module in pkgutil.iter_modules(package.__path__))
    return [module.LAYOUT for module in modules]


def _reader(column: Column) -> Callable[[Row], Any]:
    if callable(column):
        return column
    paths = column.split("|")

    def first_filled(row: Row) -> Any:
        for path in paths:
            if (value := dig(row.values, path)) is not None:
                return value
        return None

    return first_filled


def saved_json(path: Path) -> Any:
    """A file beside the responses. They can be graded without it, so one that cannot be read says nothing."""
    try:
        return json.loads(path.read_bytes())
    except (OSError, ValueError):
        return None


def folder_name(file: Path, up: int = 1) -> str:
    folders = file.absolute().parents
    return folders[up - 1].name if up <= len(folders) else ""


def boxed_or(solution: object, gold: Any) -> Any:
    """The solution's box, where a harness has normalised its gold with loss: `\\left(` becomes `\\le(`."""
    if not isinstance(solution, str) or f"boxed{{{gold}}}" in solution:
        return gold
    try:
        return boxed_gold(solution) or gold
    except ValueError:
        return gold


def only_gold(row: Row, golds: Any) -> Any:
    """In a harness's list of golds any one is right, and that is not the same as a list of roots."""
    if not isinstance(golds, list):
        return golds
    if len(set(golds)) > 1:
        raise DataError(f"{row.where}: several golds would each be right ({excerpt(golds)}); name one with --column")
    return golds[0] if golds else None


def number_in(pattern: str, text: str) -> int | None:
    found = re.search(pattern, text)
    return int(found[1]) if found else None
