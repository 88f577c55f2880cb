"""Find the rows inside a JSON document."""

from collections.abc import Iterator
from typing import Any

from ._aliases import fields_among

_DEEPEST = 4
_OF_A_ROW = {"problem", "gold", "solution", "response", "id"}
_PARTS_OF_A_REPLY = {"role", "content", "text", "message", "type"}

_Rows = list[Any] | dict[str, Any]
"""Rows in a list, or in an object under their numbers or ids."""


def tables_in(document: dict[str, Any]) -> dict[str, _Rows]:
    """Each table by its dotted path. There is none where the document is itself a row."""
    candidates = dict(_collections(document, "", _DEEPEST))
    if known := {path: table for path, table in candidates.items() if _is_about_a_problem(_first(table))}:
        return known
    if len(fields_among(document) & _OF_A_ROW) > 1:
        return {}
    return {
        path: table
        for path, table in candidates.items()
        if isinstance(table, list) and len(table[0]) > 1 and not table[0].keys() & _PARTS_OF_A_REPLY
    }


def _collections(value: Any, path: str, depth: int) -> Iterator[tuple[str, _Rows]]:
    if isinstance(value, list):
        if value and isinstance(value[0], dict):
            yield path, value
    elif isinstance(value, dict) and value and depth:
        if all(isinstance(row, dict) for row in value.values()) and _is_about_a_problem(_first(value)):
            yield path, value
            return
        for key, inner in value.items():
            yield from _collections(inner, f"{path}.{key}" if path else key, depth - 1)


def _first(table: _Rows) -> Any:
    return table[0] if isinstance(table, list) else next(iter(table.values()))


def _is_about_a_problem(row: dict[str, Any]) -> bool:
    fields = fields_among(row)
    return bool(fields & {"problem", "gold"}) and len(fields & _OF_A_ROW) > 1
