"""Gold answers, as people store them."""

import re
from decimal import Decimal
from fractions import Fraction
from numbers import Integral, Real

from ._boxes import last_box
from .limits import PastLimitError

Gold = str | int | float | Fraction | Decimal

_EMPTY = re.compile(r"(?:[\s${}]|\\[()\[\]]|\\boxed|\\text)*+")
_INTEGER = re.compile(
    r"[\s$]*([-+]?)(\d+|\d{1,3}(?:(?:,|\{,\}|,\\!|\\,)\d{3})+)(?:\.0*)?(?:\^\{?\\circ\}?)?[\s$]*", re.ASCII
)


def gold_text(gold: Gold) -> str:
    """The gold as text. Raises ValueError for an empty one, which is an error in the data and never a pass."""
    if isinstance(gold, str):
        text = (boxed_gold(gold) if "box" in gold else None) or gold.strip()
        if _EMPTY.fullmatch(text):
            raise ValueError("the gold answer is empty")
        return text
    if isinstance(gold, bool) or not isinstance(gold, Real | Decimal):
        raise TypeError(f"a gold answer is text or a number, not {type(gold).__name__}")
    if isinstance(gold, Integral):
        return str(Decimal(int(gold)))  # str(int) stops at 4,300 digits
    if isinstance(gold, Fraction):
        return f"{Decimal(gold.numerator)}/{Decimal(gold.denominator)}"
    number = Decimal(str(gold))
    if number.is_nan():
        raise ValueError("the gold answer is empty (NaN)")
    return str(number).replace("Infinity", r"\infty")


def boxed_gold(solution: str) -> str | None:
    """The last box of a worked solution."""
    try:
        box = last_box(solution)
    except PastLimitError:
        return None
    return box.answer if box else None


def integer_gold(text: str) -> str | None:
    """`25` for `25`, `025` or `25.0`; None for any other number. The digits never pass through a float."""
    integer = _INTEGER.fullmatch(re.sub(r"\\(?:text|math)bf\{\(?(\d+)\)?\s*\}", r"\1", text))
    if integer is None:
        return None
    digits = re.sub(r"\D", "", integer[2]).lstrip("0")
    return f"{integer[1].strip('+')}{digits}" if digits else "0"
