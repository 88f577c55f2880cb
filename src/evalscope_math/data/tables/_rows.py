"""The one reader: JSON Lines, a JSON array, Parquet, Arrow, CSV and TSV, gzipped or not.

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
from ._files import data_files

MAX_ROW_LENGTH = 200_000_000
"""Characters in one line or cell, and in one element of a JSON array."""

_CHUNK = 1 << 20
_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=lambda _: None, strict=False)
_BETWEEN_VALUES = re.compile(r"[\s,\ufeff]*")
_FRAME = {"columns", "index", "data", "schema"}
_NOT_TABLES = {
    b"PK\x03\x04": "a zip archive or an Excel workbook; unpack it, or save the sheet as CSV UTF-8",
    b"\xd0\xcf\x11\xe0": "an Excel workbook; save the sheet as CSV UTF-8",
    b"version https://git-lfs": "a Git LFS pointer, not the data; run `git lfs pull`",
}


class Row(NamedTuple):
    """`where` names the file and the row, for messages. `from_cells` says that even lists are stored as text."""

    where: str
    values: dict[str, Any]
    from_cells: bool = False


def read_rows(path: str | PathLike[str]) -> Iterator[Row]:
    """Stream the rows of a file, or of the one table in a folder. Blank rows are skipped."""
    for file in data_files(path):
        try:
            yield from (row for row in _file_rows(file) if any(map(_is_filled, row.values.values())))
        except UnicodeError as error:
            raise DataError(f"{file}: the text is not UTF-8 ({error}); save it as UTF-8") from None
        except (OSError, EOFError, zlib.error, RecursionError) as error:
            raise DataError(f"{file}: cannot be read: {getattr(error, 'strerror', None) or error}") from None


def _is_filled(value: object) -> bool:
    return value is not None and value != "" and not (isinstance(value, str) and value.isspace())


def _file_rows(file: Path) -> Iterator[Row]:
    with file.open("rb") as raw:
        stream: Any = gzip.GzipFile(fileobj=raw) if raw.peek(2).startswith(b"\x1f\x8b") else raw
        head = stream.peek(32)[:32]
        for magic, what in _NOT_TABLES.items():
            if head.startswith(magic):
                raise DataError(f"{file}: this is {what}")
        if head.startswith((b"PAR1", b"ARROW1", b"\xff\xff\xff\xff")):
            yield from _arrow_rows(file, stream, head)
            return
        with io.TextIOWrapper(stream, encoding=json.detect_encoding(head)) as text:
            blank, first = 0, text.read(1)
            while first.isspace():
                blank, first = blank + (first == "\n"), text.read(1)
            if first == "[":
                yield from _json_array_rows(file, text)
            elif first:
                lines = _lines(file, text, first)
                yield from (_json_lines_rows if first == "{" else _delimited_rows)(file, lines, blank)


def _lines(file: Path, text: io.TextIOBase, start: str) -> Iterator[str]:
    while line := start + text.readline(MAX_ROW_LENGTH + 1):
        if len(line) > MAX_ROW_LENGTH:
            raise DataError(f"{file}: a line is longer than the limit of {MAX_ROW_LENGTH:,} characters")
        start = ""
        yield line


def _json_lines_rows(file: Path, lines: Iterable[str], skipped: int) -> Iterator[Row]:
    for number, line in enumerate(lines, start=skipped + 1):
        line = line.strip("\ufeff \t\n\x1a")
        if not line:
            continue
        where = f"{file}, line {number}"
        try:
            yield _object_row(where, _DECODER.decode(line))
        except json.JSONDecodeError as error:
            cause = "JSON Lines needs each object on one line" if line == "{" else f"{error.msg}, column {error.colno}"
            raise DataError(f"{where}: not valid JSON ({cause})") from None


def _json_array_rows(file: Path, text: io.TextIOBase) -> Iterator[Row]:
    buffer, position, number = "", 0, 1
    while True:
        position = _BETWEEN_VALUES.match(buffer, position).end()  # type: ignore[union-attr]
        if buffer[position : position + 1] == "]":
            if (buffer[position + 1 :] + text.read(_CHUNK)).strip("\x1a \t\n"):
                raise DataError(f"{file}: more text follows the JSON array")
            return
        try:
            value, position = _DECODER.raw_decode(buffer, position)
        except json.JSONDecodeError as error:
            rest = buffer[position:]
            more = text.read(max(_CHUNK, len(rest))) if len(rest) <= MAX_ROW_LENGTH else ""
            if not more:
                raise DataError(f"{file}, row {number}: not valid JSON ({error.msg})") from None
            buffer, position = rest + more, 0
        else:
            yield _object_row(f"{file}, row {number}", value)
            number += 1


def _object_row(where: str, value: object) -> Row:
    if not isinstance(value, dict):
        raise DataError(f"{where}: each row must be a JSON object")
    by_column = all(isinstance(cell, dict) and "0" in cell for cell in value.values())
    if value and (by_column or value.keys() <= _FRAME):
        raise DataError(f'{where}: this is a whole data frame; save it with orient="records"')
    return Row(where, value)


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
        for number, values in enumerate(chain.from_iterable(batch.to_pylist() for batch in batches), start=1):
            yield Row(f"{file}, row {number}", values)
    except pyarrow.ArrowException as error:
        raise DataError(f"{file}: not valid Parquet or Arrow ({error})") from None
