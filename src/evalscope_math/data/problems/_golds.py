"""A row's gold answer."""

import re

from ...grading import boxed_gold, equivalent, gold_text, integer_gold
from .._errors import DataError, excerpt
from ..tables import Fields

_SPREADSHEET_DATE = re.compile(
    r"\d\d?-(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)|[A-Z][a-z]{2}-\d\d|\d+/\d+/\d{4}|#[A-Z/0]+[!?]"
)
_SPREADSHEET_FLOAT = re.compile(r"-?\d[.,]\d+E\+\d\d")


def read_gold(fields: Fields) -> str:
    if fields.has("gold"):
        gold = fields.text("gold", agree=equivalent)
    else:
        solution = fields.text("solution")
        gold = boxed_gold(solution) or integer_gold(solution) or ""
    if _SPREADSHEET_DATE.fullmatch(gold) or _SPREADSHEET_FLOAT.fullmatch(gold):
        raise DataError(
            f"{fields.row.where}: a spreadsheet has retyped the gold as {excerpt(gold)}; format the column as text"
        )
    try:
        return "" if gold.lower() in ("nan", "n/a", "null", "<na>") else gold_text(gold)
    except ValueError:
        return ""


def missing_gold(fields: Fields) -> DataError:
    if fields.has("gold"):
        return DataError(f"{fields.row.where}: the gold answer is empty")
    if fields.has("solution"):
        return DataError(f"{fields.row.where}: no answer column, and the solution holds no \\boxed{{}} answer")
    return fields.absent("gold")
