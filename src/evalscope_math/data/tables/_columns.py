"""Find fields among a row's columns, whatever their case, spacing or alias."""

import json
import math
import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from .._errors import DataError, excerpt
from ._rows import Row

# For each field, tiers of aliases. A later tier counts only where no earlier one is present, because a
# `prompt` beside a `problem` is the same problem with an instruction added.
_ALIASES = {
    "problem": ("problem question origin_prompt", "prompt", "input"),
    "gold": ("answer gold gold_answer", "ground_truth expected_answer correct_answer", "final_answer target reference"),
    "solution": ("solution",),
    "level": ("level",),
    "subject": ("subject", "type"),
    "id": ("problem_id", "unique_id", "question_id", "id", "custom_id"),
    "url": ("url",),
    "response": (
        "response responses completion completions",
        "model_output model_response generation generations generated_text output outputs",
        "prediction predictions",
        "choices",
        "messages",
    ),
    "finish_reason": ("finish_reason", "finish_reasons", "stop_reason"),
    "truncated": ("truncated",),
    "model": ("model", "model_name"),
}
# Not [1, 2], which is an interval.
_LIST_IN_A_CELL = re.compile(r"""\[\s*(?:["']|\{["']|null|None|nan|[Tt]rue|[Ff]alse).*\]""", re.DOTALL)


def _canonical(name: str) -> str:
    return re.sub(r"[\W_]+", "", name).casefold()


class Columns:
    """Maps fields to columns. `overrides` names the column of a field outright."""

    def __init__(self, overrides: Mapping[str, str] | None = None) -> None:
        self._overrides = dict(overrides or {})
        if unknown := self._overrides.keys() - _ALIASES.keys():
            raise DataError(f"cannot name a column for {min(unknown)!r}; the fields are {', '.join(_ALIASES)}")
        self._layout = lru_cache(maxsize=64)(self._find_columns)

    def of(self, row: Row) -> "Fields":
        layout = self._layout(tuple(row.values))
        for field, column in self._overrides.items():
            if not layout[field]:
                raise DataError(f"{row.where}: no column {column!r} for the {field}; the columns are {_listed(row)}")
        return Fields(row, layout, self._overrides)

    def _find_columns(self, names: tuple[str, ...]) -> dict[str, list[str]]:
        taken = {_canonical(column) for column in self._overrides.values()}
        layout = {}
        for field, tiers in _ALIASES.items():
            wanted = [set(map(_canonical, tier.split())) - taken for tier in tiers]
            if field in self._overrides:
                wanted = [{_canonical(self._overrides[field])}]
            found = ([name for name in names if _canonical(name) in tier] for tier in wanted)
            layout[field] = next(filter(None, found), [])
        if "solution" in self._overrides and "gold" not in self._overrides:
            layout["gold"] = []
        return layout


class Fields:
    """One row, seen by field."""

    def __init__(self, row: Row, layout: Mapping[str, list[str]], named: Mapping[str, str]) -> None:
        self.row = row
        self._layout, self._named = layout, named

    def has(self, field: str) -> bool:
        return bool(self._layout[field])

    def column(self, field: str) -> str:
        return self._layout[field][0]

    def named(self, field: str) -> bool:
        """Whether the field's column was named outright, by the user or by a layout."""
        return field in self._named

    def value(self, field: str, agree: Callable[[str, str], bool] = str.__eq__) -> Any:
        """The field's raw value, or None. Two columns for it must agree."""
        value = self._cell(field, agree)
        if self.row.from_cells and field != "gold" and value and _LIST_IN_A_CELL.fullmatch(value):
            try:
                return json.loads(value, parse_int=str, parse_float=str)
            except json.JSONDecodeError:
                cause = f"the {field} looks like a printed Python list; save it as JSON"
                raise DataError(f"{self.row.where}: {cause}") from None
        return value

    def _cell(self, field: str, agree: Callable[[str, str], bool]) -> Any:
        columns = self._layout[field]
        if not columns:
            return None
        values = self.row.values
        if len(columns) == 1:
            return values[columns[0]]
        filled = [column for column in columns if values[column] not in (None, "")] or columns
        for other in filled[1:]:
            first, second = values[filled[0]], values[other]
            if first != second and not agree(str(first).strip(), str(second).strip()):
                raise DataError(
                    f"{self.row.where}: columns {filled[0]!r} and {other!r} disagree "
                    f"({excerpt(first)}, {excerpt(second)}); {_how_to_name(field)}"
                )
        return values[filled[0]]

    def text(self, field: str, agree: Callable[[str, str], bool] = str.__eq__) -> str:
        value = self.value(field, agree)
        if value is None or isinstance(value, str):
            return (value or "").strip()
        if isinstance(value, list) and len(value) == 1:
            value = value[0]
        if isinstance(value, float):
            if abs(value) >= 2**53:
                raise DataError(
                    f"{self.row.where}: the {field} {value} is a float, which has lost digits; store it as text"
                )
            return "" if math.isnan(value) else repr(value).removesuffix(".0")
        if isinstance(value, list | dict | bool):
            raise DataError(f"{self.row.where}: the {field} must be text or a number, not {excerpt(value)}")
        return "" if value is None else str(value).strip()

    def absent(self, field: str) -> DataError:
        return DataError(
            f"{self.row.where}: no {field} column among {_listed(self.row)}; "
            f"if a title stands above the header remove it, or else {_how_to_name(field)}"
        )


def _listed(row: Row) -> str:
    return ", ".join(map(excerpt, list(row.values)[:12]))


def _how_to_name(field: str) -> str:
    return f'name the column with --column {field}=NAME or extra_params {{"columns": {{"{field}": "NAME"}}}}'
