"""The files of one table -> its responses, kept apart by model and benchmark."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path

from .._errors import DataError
from .._protocol import RunProtocol, request_settings
from .._spool import Spool
from ..responses import (
    About,
    Entry,
    Layout,
    ResponseSet,
    benchmark_named,
    benchmark_of_task,
    entries_from_rows,
    is_maths,
    layout_of,
    model_of,
    with_unanswered,
)
from ..stored import read_verdicts
from ..tables import Columns, Row, fields_among, read_every_row
from ._builtin_runs import BUILTIN_MATHS
from ._records import Found, Reading, Source
from ._sniffing import Content, content_of_row

_Names = tuple[str, str]
"""A row's model and task."""

_SETTINGS = {"max_gen_toks": "max_tokens", "max_new_tokens": "max_tokens", "until": "stop", "stop_tokens": "stop"}
_PART = re.compile(r"[\W_]+(?:part[\W_]*)?(?:II?|[12])$", re.IGNORECASE)
_NUMBER = re.compile(r"-?\d+(\.\d+)?")


def read_table(place: Path, files: Sequence[Path], reading: Reading, *, read_later: bool = False) -> Found:
    """With `read_later` nothing stays open or in memory until it is graded, since a folder may hold hundreds."""

    def read_again() -> Iterator[Row]:
        return read_every_row(files, reading.rows_at)

    rest = read_again()
    first = next(rest, None)
    if first is None:
        raise DataError(f"{place}: no responses in the file")
    content, rows = content_of_row(first, reading.columns), chain([first], rest)
    if content is Content.RESULT:
        raise DataError(
            f"{place}: this is a summary that evalscope-math wrote, with no responses or verdicts in it; "
            "give the run folder, the responses or a verdict file"
        )
    if content is Content.VERDICTS:
        return Found([Source(place, _verdict_set(place, rows), loosely_named=True)])
    layout = layout_of(first)
    if not layout and first.table and len(first.table.all_paths) > 1:
        raise first.table.ambiguity(place)
    table = _TableReader(place, first, layout, layout.about_file(files[0], first) if layout else About(), reading)
    if table.about.refusal:
        return Found(left_out=[f"{place}: {table.about.refusal}"])
    can_read_again = all(file.is_file() for file in files)
    if not table.may_mix:
        groups = {table.names(first): read_again() if read_later else rows}
    elif can_read_again and (only := _only_names(map(table.names, rows))):
        groups = {only: read_again()}
    else:
        groups = _split(read_again() if can_read_again else rows, table.names)
    sources = [table.source(names, group) for names, group in groups.items()]
    runs = Counter((source.model, source.benchmark) for source in sources)
    for source in sources:
        if runs[source.model, source.benchmark] > 1:  # two ways to ask one benchmark, such as with and without tools
            source.part.benchmark = source.task
    return Found(sources)


class _TableReader:
    def __init__(self, place: Path, first: Row, layout: Layout | None, about: About, reading: Reading) -> None:
        self._place, self._layout, self.about, self._reading = place, layout, about, reading
        self._columns = Columns(reading.columns)
        self._spellings: dict[str, str] = {}
        self._named = reading.columns.keys() & {"model", "benchmark"}
        if layout:
            in_one_table = first.table and len(first.table.all_paths) == 1
            if layout.is_flat:  # not `dataset` and the like, which here say where the data set found the problem
                self._named |= fields_among(first.values) & {"model"} | first.values.keys() & {"benchmark"}
            self.may_mix = bool(self._named or "model" in layout.columns)
            self.may_mix |= bool(layout.value(first, "benchmark") and not in_one_table)
            self._loosely_named, self._harness = True, layout.harness + (f" ({about.scorer})" if about.scorer else "")
            return
        fields = self._columns.of(first)
        self.may_mix = fields.has("benchmark") or fields.has("model") or "custom_id" in first.values
        self.may_mix |= bool(model_of(fields))
        self._loosely_named = not fields.has("benchmark") or fields.column("benchmark").lower() != "benchmark"
        self._harness = f"the file's {fields.column('verdict')!r} column" if fields.has("verdict") else ""

    def names(self, row: Row) -> _Names:
        if not self._layout:
            fields = self._columns.of(row)
            return model_of(fields), self._one_spelling(fields.text("benchmark"))
        model = "/".join(filter(None, (self.about.model, self._layout.value(row, "model"))))
        names = {"model": model, "benchmark": self._layout.value(row, "benchmark") or self.about.benchmark}
        names |= {name: self._columns.without_gold(row).text(name) or names[name] for name in self._named}
        return str(names["model"]), self._one_spelling(str(names["benchmark"]))

    def _one_spelling(self, task: str) -> str:
        """`AIME2025-I`, `AIME2025-II` and `aime_25` in one table are one task."""
        if task not in self._spellings:
            whole = benchmark_named(_PART.sub("", task), self._reading.known)
            self._spellings[task] = whole if whole in self._reading.known else task
        return self._spellings[task]

    def source(self, names: _Names, rows: Iterable[Row]) -> Source:
        (model, task), layout, about, reading = names, self._layout, self.about, self._reading
        settings = {_SETTINGS.get(name, name): _as_number(value) for name, value in about.sampling.items()}
        part = ResponseSet(
            str(self._place),
            model=model,
            benchmark=benchmark_of_task(task, {*reading.known, *BUILTIN_MATHS}),
            harness=self._harness,
            counts_only=bool(layout and layout.counts_only),
            protocol=RunProtocol(sampling=request_settings(settings)),
            incomplete=about.incomplete,
        )
        fields = layout.fields_of(rows, about, reading.columns) if layout else map(self._columns.of, rows)
        part.responses = entries_from_rows(
            fields, needs_gold=reading.needs_gold, prompts=reading.prompts, locate=reading.locate
        )
        if about.planned_ids:
            part.responses = with_unanswered(part.responses, part.source, about.planned_ids, about.planned_repeats)
            part.planned = True
        other_subject = bool(layout and task and part.benchmark not in reading.known and not is_maths(task))
        return Source(about.run or self._place, part, task, self._loosely_named, not other_subject, about.merged)


def _as_number(value: object) -> object:
    """The table reader keeps numbers as text."""
    number = _NUMBER.fullmatch(value) if isinstance(value, str) else None
    return value if not number else float(number[0]) if number[1] else int(number[0])


def _only_names(names: Iterable[_Names]) -> _Names | None:
    """The one model and task of all rows that state any. A failed request states no model."""
    models, tasks = ({*stated} - {""} for stated in zip(*set(names), strict=True))
    return None if len(models) > 1 or len(tasks) > 1 else (min(models, default=""), min(tasks, default=""))


def _split(rows: Iterable[Row], names_of: Callable[[Row], _Names]) -> dict[_Names, Iterator[Row]]:
    spools: dict[_Names, Spool[Row]] = defaultdict(Spool)
    for row in rows:
        spools[names_of(row)].append(row._replace(table=row.table and row.table._replace(document={})))
    if only := _only_names(spools):
        return {only: chain.from_iterable(spools.values())}
    return {names: iter(spool) for names, spool in spools.items()}


def _verdict_set(place: Path, rows: Iterable[Row]) -> ResponseSet:
    """The reader checks each row against a set of its own, so that the one returned can be renamed."""
    as_saved = ResponseSet(str(place), keeps_verdicts=True)
    entries = read_verdicts(rows, as_saved)
    first = next(entries, None)  # settles the model, the benchmark and usually the protocol

    def responses() -> Iterator[Entry]:
        yield from chain([first] if first else [], entries)
        part.protocol, part.incomplete, part.unmatched = as_saved.protocol, as_saved.incomplete, as_saved.unmatched

    part = replace(as_saved, responses=responses())
    return part
