"""Bytes -> rows, and rows -> fields."""

from ._columns import Columns, Fields
from ._rows import Row, read_rows

__all__ = ["Columns", "Fields", "Row", "read_rows"]
