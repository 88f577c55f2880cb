"""A row's gold answer."""

import json
import re
from functools import lru_cache

from ...grading import boxed_gold, equivalent, gold_text, integer_gold
from .._errors import DataError, excerpt
from ..tables import Fields
from ._spreadsheets import retyped_as

_NO_VALUE = ("", "nan", "n/a", "null", "<na>")
_CLOSING_MARK = re.compile(r"^#### *\S.*\Z", re.MULTILINE)  # GSM8K's


def read_gold(fields: Fields) -> str:
    """The gold, or "" if the row has none. It is never one choice out of two that disagree."""
    try:
        if not fields.has("gold"):
            return _gold_of_solution(fields.text("solution")) if fields.has("solution") else ""
        gold = _gold_of_cell(_cell(fields), fields.row.from_cells)
    except DataError:
        raise
    except ValueError as error:
        raise DataError(f"{fields.row.where}: {error}") from None
    if gold and fields.has("solution") and not fields.named("gold"):
        _check_against_solution(gold, fields)
    return gold


def missing_gold(fields: Fields) -> DataError:
    if fields.has("gold"):
        return DataError(f"{fields.row.where}: the gold answer is empty")
    if fields.has("solution"):
        return DataError(f"{fields.row.where}: no answer column, and the solution holds no \\boxed{{}} answer")
    return fields.absent("gold")


def _cell(fields: Fields) -> str:
    value = fields.value("gold", agree=_agree)
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, list) and len(value) > 1 and all(type(part) in (str, int) for part in value):
        return json.dumps(list(map(str, value)), ensure_ascii=False)  # the grader reads printed lists
    return fields.text("gold", agree=_agree)


@lru_cache(maxsize=4096)
def _gold_of_cell(cell: str, from_cells: bool) -> str:
    if kind := retyped_as(cell, from_cells=from_cells):
        raise ValueError(
            f"a spreadsheet has retyped the gold as {kind}, {excerpt(cell)}; format the column as text and enter "
            "it again (or, if this is the answer, put it between dollar signs)"
        )
    return _answer_in(cell)


def _answer_in(text: str) -> str:
    try:
        return "" if text.lower() in _NO_VALUE else gold_text(text)
    except ValueError as error:
        if "is empty" in str(error):
            return ""
        raise


@lru_cache(maxsize=4096)
def _agree(first: str, second: str) -> bool:
    """Either may be a whole solution."""
    first, second = (integer_gold(answer) or answer for answer in map(_answer_in, (first, second)))
    return first == second or bool(first and second and equivalent(first, second))


@lru_cache(maxsize=4096)
def _gold_of_solution(solution: str) -> str:
    marked = boxed_gold(solution) or (gold_text(solution) if _CLOSING_MARK.search(solution) else None)
    return _answer_in(marked or integer_gold(solution) or "")


def _check_against_solution(gold: str, fields: Fields) -> None:
    """The column may hold a model's own answer, which would then be graded against itself."""
    solution = fields.value("solution")
    if isinstance(solution, str) and (boxed := _other_answer(solution, gold)):
        answers, solutions = fields.column("gold"), fields.column("solution")
        raise DataError(
            f"{fields.row.where}: columns {answers!r} and {solutions!r} disagree ({excerpt(gold)}, {excerpt(boxed)}); "
            f"name the gold with --column gold={answers} or --column solution={solutions}, "
            'or with "columns" in extra_params'
        )


@lru_cache(maxsize=4096)
def _other_answer(solution: str, gold: str) -> str:
    if f"boxed{{{gold}}}" in solution:
        return ""
    try:
        boxed = _gold_of_solution(solution)
    except ValueError:  # a solution with no one answer could not be the gold
        return ""
    return "" if not boxed or _agree(gold, boxed) else boxed
