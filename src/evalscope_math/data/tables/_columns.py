"""Find fields among a row's columns, whatever their case, spacing or alias."""

import json
import math
import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from .._errors import DataError, excerpt
from ._aliases import ALIASES, canonical
from ._nested import ABSENT, dig
from ._rows import Row

# Not [1, 2], which is an interval.
_LIST_IN_A_CELL = re.compile(r"""\[\s*(?:["']|\{["']|null|None|nan|[Tt]rue|[Ff]alse).*\]""", re.DOTALL)
_SURELY_GOLD = ALIASES["gold"][0] - {"answer", "finalanswer", "label", "reference", "target"}
_NO_GOLD = {"", "none", "true", "false", "correct", "incorrect", "wrong"}


class Columns:
    """Maps fields to columns. `overrides` names the column of a field outright, or gives a dotted path into one."""

    def __init__(self, overrides: Mapping[str, str] | None = None) -> None:
        self._overrides = dict(overrides or {})
        if unknown := self._overrides.keys() - ALIASES.keys():
            raise DataError(f"cannot name a column for {min(unknown)!r}; the fields are {', '.join(ALIASES)}")
        self._paths = [column for column in self._overrides.values() if "." in column]
        self._label_was_gold = False
        self._first_mark: Fields | None = None
        self._find = lru_cache(maxsize=64)(self._find_columns)

    def of(self, row: Row) -> "Fields":
        row, found = self._located(row)
        if found["label"] and self._label_is_verdict(row, found):
            found = self._find(tuple(row.values), True)
        if found["gold"] and "gold" not in self._overrides and (nested := _nested_golds(row)):
            row, found = row._replace(values=row.values | nested), found | {"gold": [*found["gold"], *nested]}
        return Fields(row, found, self._overrides)

    def without_gold(self, row: Row) -> "Fields":
        """For a reader that has the gold from elsewhere, so that its rivals are not weighed."""
        return Fields(*self._located(row), self._overrides)

    def _located(self, row: Row) -> tuple[Row, dict[str, list[str]]]:
        if self._paths:
            nested = {path: dig(row.values, path, ABSENT) for path in self._paths}
            row = row._replace(values=row.values | {path: cell for path, cell in nested.items() if cell is not ABSENT})
        found = self._find(tuple(row.values), False)
        for field, column in self._overrides.items():
            if not found[field]:
                raise DataError(f"{row.where}: no column {column!r} for the {field}; the columns are {_listed(row)}")
        return row, found

    def _label_is_verdict(self, row: Row, found: Mapping[str, list[str]]) -> bool:
        """Beside another gold, a label of 0 or 1 is a verdict only as long as every label in the table is."""
        label = row.values[found["label"][0]]
        if _is_verdict(label):
            return True
        others = [row.values[name] for name in found["gold"] if name not in found["label"]]
        if not _is_mark(label):
            self._label_was_gold = True
            if self._first_mark:
                self._first_mark.value("gold")  # raises, since that row's two golds differ
        elif not (self._label_was_gold or self._first_mark or all(map(_is_mark, filter(None, others)))):
            self._first_mark = Fields(row, found, self._overrides)
        return self._first_mark is not None

    def _find_columns(self, names: tuple[str, ...], label_is_verdict: bool) -> dict[str, list[str]]:
        taken = {canonical(name) for column in self._overrides.values() for name in (column, column.partition(".")[0])}
        if "custom_id" in names:  # a batch's `id` names the request, not the problem
            taken.add("id")
        found = {}
        for field, tiers in ALIASES.items():
            wanted = [tier - taken for tier in tiers]
            if field in self._overrides:
                wanted = [{canonical(self._overrides[field])}]
            by_tier = ([name for name in names if canonical(name) in tier] for tier in wanted)
            found[field] = next(filter(None, by_tier), [])
        if "solution" in self._overrides and "gold" not in self._overrides:
            found["gold"] = []
        found["label"] = [name for name in names if canonical(name) == "label" and "label" not in taken]
        if label_is_verdict:
            found["gold"] = [name for name in found["gold"] if name not in found["label"]]
            found["verdict"] = found["verdict"] or found["label"]
        return found


def plain_fields(row: Row) -> "Fields":
    """For a row whose keys are the fields' own names."""
    return Fields(row, _own_columns(tuple(row.values)), row.values)


@lru_cache(maxsize=64)
def _own_columns(names: tuple[str, ...]) -> dict[str, list[str]]:
    return {field: [field] if field in names else [] for field in ALIASES}


def _is_verdict(label: object) -> bool:
    """A `label` is the gold in some data sets, and in others says whether the response is right."""
    if isinstance(label, list):
        return all(map(_is_verdict, label))
    return str(label).strip().lower() in _NO_GOLD


def _nested_golds(row: Row) -> dict[str, Any]:
    """Such as `reward_model.ground_truth`, beside which an `answer` may well be the model's."""
    return {
        f"{outer}.{inner}": gold
        for outer, cell in row.values.items()
        if isinstance(cell, dict)
        for inner, gold in cell.items()
        if isinstance(gold, str | int | float) and canonical(str(inner)) in _SURELY_GOLD
    }


def _is_mark(cell: object) -> bool:
    return all(map(_is_mark, cell)) if isinstance(cell, list) else str(cell).strip() in ("0", "1", "0.0", "1.0")


class Fields:
    """One row, seen by field."""

    def __init__(self, row: Row, columns: Mapping[str, list[str]], named: Mapping[str, str]) -> None:
        self.row = row
        self._columns, self._named = columns, named

    def has(self, field: str) -> bool:
        return bool(self._columns[field])

    def column(self, field: str) -> str:
        return self._columns[field][0]

    def named(self, field: str) -> bool:
        """Whether the field's column was named outright."""
        return field in self._named

    def value(self, field: str, agree: Callable[[str, str], bool] = str.__eq__) -> Any:
        """The field's raw value, or None. Two columns for it must agree."""
        value = self._cell(field, agree)
        if self.row.from_cells and field != "gold" and isinstance(value, str) and _LIST_IN_A_CELL.fullmatch(value):
            try:
                return json.loads(value, parse_int=str, parse_float=str)
            except json.JSONDecodeError:
                cause = f"the {field} looks like a printed Python list; save it as JSON"
                raise DataError(f"{self.row.where}: {cause}") from None
        return value

    def _cell(self, field: str, agree: Callable[[str, str], bool]) -> Any:
        columns = self._columns[field]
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
