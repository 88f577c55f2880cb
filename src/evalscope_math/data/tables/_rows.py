"""The one reader: JSON Lines, a JSON array or document, Parquet, Arrow, CSV and TSV, gzipped or not.

The format is told from the content, so a file may have any name. Numbers in text formats stay text,
so that no gold is ever retyped through a float.
"""

import csv
import gzip
import io
import json
import re
import zlib
from collections.abc import Iterable, Iterator
from itertools import chain
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from .._errors import DataError
from ._archives import archived_samples
from ._documents import tables_in
from ._files import data_files
from ._nested import DECODER, dig

MAX_ROW_LENGTH = 200_000_000
"""Characters in one line or cell, and in one element of a JSON array."""

MAX_DOCUMENT_LENGTH = 1_000_000_000
"""Characters in a JSON document of several lines, which is read whole."""

_CHUNK = 1 << 20
_BETWEEN_VALUES = re.compile(r"[\s,\ufeff]*")
_FRAME = {"columns", "data"}
_NOT_TABLES = {
    b"\xd0\xcf\x11\xe0": "an Excel workbook; save the sheet as CSV UTF-8",
    b"version https://git-lfs": "a Git LFS pointer, not the data; run `git lfs pull`",
}


class InDocument(NamedTuple):
    """Where in a JSON document a row stands: the dotted path of its table, and those of all the document's tables."""

    path: str
    document: dict[str, Any]
    all_paths: tuple[str, ...]

    def ambiguity(self, file: object) -> DataError:
        paths = ", ".join(self.all_paths[:6])
        return DataError(f"{file}: several lists could be the rows ({paths}); for responses, name one with --rows")


class Row(NamedTuple):
    """`where` names the file and the row, for messages. `from_cells` says that even lists are stored as text."""

    where: str
    values: dict[str, Any]
    from_cells: bool = False
    table: InDocument | None = None


def read_rows(path: str | PathLike[str]) -> Iterator[Row]:
    """Stream the rows of a file, or of the one table in a folder. Blank rows are skipped."""
    for row in read_every_row(data_files(path)):
        if row.table and len(row.table.all_paths) > 1:
            raise row.table.ambiguity(path)
        yield row


def read_every_row(files: Iterable[Path], rows_at: str = "") -> Iterator[Row]:
    """Like `read_rows`, but of a JSON document it reads every table, or the one at the dotted path `rows_at`."""
    for file in files:
        try:
            yield from (row for row in _file_rows(file, rows_at) if any(map(_is_filled, row.values.values())))
        except UnicodeError as error:
            raise DataError(f"{file}: the text is not UTF-8 ({error}); save it as UTF-8") from None
        except (OSError, EOFError, zlib.error, RecursionError) as error:
            raise DataError(f"{file}: cannot be read: {getattr(error, 'strerror', None) or error}") from None


def _is_filled(value: object) -> bool:
    return value is not None and value != "" and not (isinstance(value, str) and value.isspace())


def _file_rows(file: Path, rows_at: str) -> Iterator[Row]:
    with file.open("rb") as raw:
        stream: Any = gzip.GzipFile(fileobj=raw) if raw.peek(2).startswith(b"\x1f\x8b") else raw
        head = stream.peek(32)[:32]
        for magic, what in _NOT_TABLES.items():
            if head.startswith(magic):
                raise DataError(f"{file}: this is {what}")
        if head.startswith((b"PAR1", b"ARROW1", b"\xff\xff\xff\xff")):
            yield from _arrow_rows(file, stream, head)
            return
        if head.startswith(b"PK\x03\x04"):
            for name, sample, header in archived_samples(file, stream, MAX_ROW_LENGTH):
                yield _object_row(f"{file}, sample {name}", sample, InDocument("samples", header, ("samples",)))
            return
        with io.TextIOWrapper(stream, encoding=json.detect_encoding(head)) as text:
            blank, first = 0, text.read(1)
            while first.isspace():
                blank, first = blank + (first == "\n"), text.read(1)
            if first == "[":
                yield from _json_array_rows(file, text)
            elif first == "{":
                yield from _json_object_rows(file, text, blank, rows_at)
            elif first:
                yield from _delimited_rows(file, _lines(file, text, first), blank)


def _lines(file: Path, text: io.TextIOBase, start: str) -> Iterator[str]:
    while line := start + text.readline(MAX_ROW_LENGTH + 1):
        if len(line) > MAX_ROW_LENGTH:
            raise DataError(f"{file}: a line is longer than the limit of {MAX_ROW_LENGTH:,} characters")
        start = ""
        yield line


def _json_object_rows(file: Path, text: io.TextIOBase, skipped: int, rows_at: str) -> Iterator[Row]:
    """JSON Lines, unless the first object runs over several lines or is the only one: then it is a document."""
    stripped = (line.strip("\ufeff \t\n\x1a") for line in _lines(file, text, "{"))
    lines = ((f"{file}, line {number}", line) for number, line in enumerate(stripped, start=skipped + 1) if line)
    where, line = next(lines)
    try:
        try:
            first = DECODER.decode(line)
        except json.JSONDecodeError as error:
            if error.pos < len(line):
                raise
            first = _rest_of_document(file, line, text, skipped)
        if (second := next(lines, None)) is None:
            yield from _document_rows(file, _object_row(where, first), rows_at)
            return
        yield _object_row(where, first)
        for where, line in chain([second], lines):
            yield _object_row(where, DECODER.decode(line))
    except json.JSONDecodeError as error:
        raise DataError(f"{where}: not valid JSON ({error.msg}, column {error.colno})") from None


def _rest_of_document(file: Path, first_line: str, text: io.TextIOBase, skipped: int) -> Any:
    chunks = [first_line, "\n"]
    while chunk := text.read(_CHUNK):
        chunks.append(chunk)
        if len(chunks) * _CHUNK > MAX_DOCUMENT_LENGTH:
            raise DataError(f"{file}: the JSON document is longer than the limit of {MAX_DOCUMENT_LENGTH:,} characters")
    chunks[-1] = chunks[-1].rstrip("\x1a \t\n")
    whole = "".join(chunks)
    chunks.clear()
    try:
        return DECODER.decode(whole)
    except json.JSONDecodeError as error:
        cause = "JSON Lines needs each object on one line" if error.msg == "Extra data" else error.msg
        raise DataError(f"{file}, line {skipped + error.lineno}: not valid JSON ({cause})") from None


def _document_rows(file: Path, whole: Row, rows_at: str) -> Iterator[Row]:
    tables = {rows_at: dig(whole.values, rows_at)} if rows_at else tables_in(whole.values)
    if not tables:
        yield whole
    for path, rows in tables.items():
        if not isinstance(rows, list | dict):
            raise DataError(
                f"{file}: no rows at {path!r}; the document's keys are {', '.join(list(whole.values)[:12])}"
            )
        table, place = InDocument(path, whole.values, tuple(tables)), f"{file}, {path} row" if path else f"{file}, row"
        for key, values in rows.items() if isinstance(rows, dict) else enumerate(rows, start=1):
            yield _object_row(f"{place} {key}", values, table)


def _json_array_rows(file: Path, text: io.TextIOBase) -> Iterator[Row]:
    buffer, position, number = "", 0, 1
    while True:
        position = _BETWEEN_VALUES.match(buffer, position).end()  # type: ignore[union-attr]
        if buffer[position : position + 1] == "]":
            if (buffer[position + 1 :] + text.read(_CHUNK)).strip("\x1a \t\n"):
                raise DataError(f"{file}: more text follows the JSON array")
            return
        try:
            value, position = DECODER.raw_decode(buffer, position)
        except json.JSONDecodeError as error:
            rest = buffer[position:]
            more = text.read(max(_CHUNK, len(rest))) if len(rest) <= MAX_ROW_LENGTH else ""
            if not more:
                raise DataError(f"{file}, row {number}: not valid JSON ({error.msg})") from None
            buffer, position = rest + more, 0
        else:
            yield _object_row(f"{file}, row {number}", value)
            number += 1


def _object_row(where: str, value: object, table: InDocument | None = None) -> Row:
    if not isinstance(value, dict):
        raise DataError(f"{where}: each row must be a JSON object")
    by_column = all(isinstance(cell, dict) and "0" in cell for cell in value.values())
    if value and (by_column or value.keys() >= _FRAME):
        raise DataError(f'{where}: this is a whole data frame; save it with orient="records"')
    return Row(where, value, False, table)


def _delimited_rows(file: Path, lines: Iterator[str], skipped: int) -> Iterator[Row]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_ROW_LENGTH))  # the default is less than one long trace
    first = next(lines)
    if re.fullmatch(r"sep=.\s*", first):  # Excel's hint
        first, skipped = next(lines, ""), skipped + 1
    delimiter = max(",;\t|", key=lambda candidate: len(next(csv.reader([first], delimiter=candidate), ())))
    reader = csv.reader(chain([first], lines), delimiter=delimiter, strict=True, skipinitialspace=True)
    header: list[str] = []
    line = skipped + 1
    try:
        for cells in reader:
            where, line = f"{file}, line {line}", skipped + reader.line_num + 1
            if not any(map(_is_filled, cells)):
                continue
            if not header:
                header = _header(where, cells)
            elif any(map(_is_filled, cells[len(header) :])):
                raise DataError(
                    f"{where}: {len(cells)} cells under {len(header)} columns; quote cells that hold {delimiter!r}"
                )
            elif any(header[len(cells) :]):
                raise DataError(f"{where}: {len(cells)} cells under {len(header)} columns; the row is cut short")
            else:
                yield Row(where, {name: cell for name, cell in zip(header, cells, strict=False) if name}, True)
    except csv.Error as error:
        raise DataError(f"{file}, line {line}: not valid CSV ({error})") from None


def _header(where: str, cells: list[str]) -> list[str]:
    header = [cell.strip() for cell in cells]
    names = [name for name in header if name]
    if len(names) < 2:
        raise DataError(
            f"{where}: expected a header of column names, or JSON; if this is a title above the header, remove it"
        )
    if repeated := next((name for name in names if names.count(name) > 1), None):
        raise DataError(f"{where}: two columns are named {repeated!r}")
    return header


def _arrow_rows(file: Path, stream: Any, head: bytes) -> Iterator[Row]:
    import pyarrow  # slow to import, and most files are JSON
    import pyarrow.parquet

    try:
        if head.startswith(b"PAR1"):
            batches = pyarrow.parquet.ParquetFile(stream).iter_batches(batch_size=256)
        elif head.startswith(b"ARROW1"):
            reader = pyarrow.ipc.open_file(stream)
            batches = map(reader.get_batch, range(reader.num_record_batches))
        else:
            batches = pyarrow.ipc.open_stream(stream)
        for number, values in enumerate(chain.from_iterable(map(_batch_rows, batches)), start=1):
            yield Row(f"{file}, row {number}", values)
    except pyarrow.ArrowException as error:
        raise DataError(f"{file}: not valid Parquet or Arrow ({error})") from None


def _batch_rows(batch: Any) -> Iterator[dict[str, Any]]:
    """A few at a time, since a row of token ids grows fivefold as Python objects."""
    step = max(1, batch.num_rows * _CHUNK // max(batch.nbytes, 1))
    for start in range(0, batch.num_rows, step):
        yield from batch.slice(start, step).to_pylist()
