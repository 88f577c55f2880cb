"""Bytes -> rows, and rows -> fields."""

from ._aliases import fields_among
from ._columns import Columns, Fields, plain_fields
from ._files import by_table, check_parts, data_files, files_below, has_data_ending
from ._nested import ABSENT, dig
from ._rows import Row, read_every_row, read_rows

__all__ = [
    "ABSENT",
    "Columns",
    "Fields",
    "Row",
    "by_table",
    "check_parts",
    "data_files",
    "dig",
    "fields_among",
    "files_below",
    "has_data_ending",
    "plain_fields",
    "read_every_row",
    "read_rows",
]
