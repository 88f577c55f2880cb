"""What a file holds, told from its first row."""

from collections.abc import Mapping
from enum import Enum, auto
from pathlib import Path

from .._errors import DataError
from ..responses import layout_of
from ..stored import is_verdict_row
from ..tables import Row, fields_among, read_every_row


class Content(Enum):
    HARNESS = auto()
    RESPONSES = auto()
    VERDICTS = auto()
    PROBLEMS = auto()
    RESULT = auto()
    """A summary, report or comparison that this package wrote."""
    OTHER = auto()


def content_of(file: Path) -> Content:
    try:
        return content_of_row(next(read_every_row([file]), None), {})
    except DataError:
        return Content.OTHER


def content_of_row(row: Row | None, named: Mapping[str, str]) -> Content:
    """`named` holds the user's columns."""
    if row is None:
        return Content.OTHER
    if is_verdict_row(row):
        return Content.VERDICTS
    whole = row.table.document if row.table else row.values
    if ("format_version" in whole and whole.keys() & {"accuracy", "runs", "difference"}) or (
        row.from_cells and "stderr" in whole and not fields_among(whole) & {"problem", "gold"}
    ):
        return Content.RESULT
    if layout_of(row):
        return Content.HARNESS
    fields = fields_among(row.values)
    response = named.get("response", "")
    if "response" in fields or response in row.values or response.partition(".")[0] in row.values:
        return Content.RESPONSES
    return Content.PROBLEMS if "problem" in fields else Content.OTHER
