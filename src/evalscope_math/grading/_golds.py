"""Gold answers, as people store them."""

import re
from decimal import Decimal
from fractions import Fraction
from numbers import Integral, Real

from .extraction import solution_answer
from .limits import PastLimitError

Gold = str | int | float | Fraction | Decimal

_EMPTY = re.compile(r"(?:[\s${}]|\\[()\[\]]|\\boxed|\\text|\[\])*+")
_QUOTED = re.compile("'([^']*)'|\"([^\"]*)\"")
_INTEGER = re.compile(
    r"[\s$]*([-+]?)(\d+|\d{1,3}(?:(?:,|\{,\}|,\\!|\\,)\d{3})+)(?:\.0*)?(?:\^\{?\\circ\}?)?[\s$]*", re.ASCII
)


def gold_text(gold: Gold) -> str:
    """The gold as text. Raises ValueError for an empty one, which is an error in the data and never a pass."""
    if isinstance(gold, str):
        text = _final_value(gold.strip())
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


def _final_value(gold: str) -> str:
    """The answer in a gold that is a worked solution or a printed list; any other gold as it is."""
    if gold.startswith(("['", '["')) and gold.endswith("]"):
        if len(items := {item[1] or item[2] or "" for item in _QUOTED.finditer(gold)}) > 1:
            raise ValueError(
                f"the gold answer is a list of several texts, which may be parts or alternatives: {gold[:80]}"
            )
        return _final_value(items.pop().replace("\\\\", "\\").strip()) if items else gold
    if "box" in gold and (boxed := boxed_gold(gold)):
        return boxed
    if "####" in gold:
        return gold.rpartition("####")[2].strip()
    return gold.removeprefix("ANSWER:").strip()


def boxed_gold(solution: str) -> str | None:
    """What a worked solution boxes: one value, or the list of those that it gives together.

    Raises ValueError where it boxes different values in separate sentences, which may be steps or several roots.
    """
    try:
        return solution_answer(solution)
    except PastLimitError:
        return None


def integer_gold(text: str) -> str | None:
    """`25` for `25`, `025` or `25.0`; None for any other number. The digits never pass through a float."""
    integer = _INTEGER.fullmatch(re.sub(r"\\(?:text|math)bf\{\(?(\d+)\)?\s*\}", r"\1", text))
    if integer is None:
        return None
    digits = re.sub(r"\D", "", integer[2]).lstrip("0")
    return f"{integer[1].strip('+')}{digits}" if digits else "0"
