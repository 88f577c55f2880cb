"""Literal numbers, read exactly."""

import re
from decimal import Decimal
from fractions import Fraction

from ..limits import MAX_BITS, PastLimitError
from ..notation import Tokens, Type, texts
from ._formula import NEGATIVE, Formula, Term

_PERIOD = re.compile(r"(\d)\1\1+$|(\d{2,12}?)\2+$")


def number_value(text: str, *, goes_on: bool = False) -> Fraction:
    """The value of a number token. Where dots follow it, digits that it repeats go on for ever."""
    if len(text) < 100 and text.isdigit():
        return Fraction(int(text))
    head, _, period = text.replace(",", "").removesuffix(")").partition("(")
    mantissa, _, exponent = head.lower().partition("e")
    if len(exponent) > 9 or abs(int(exponent or 0)) * 10 > MAX_BITS * 3:
        raise PastLimitError
    decimals = mantissa.partition(".")[2]
    if goes_on and (repeated := _PERIOD.search(decimals[-60:])):
        period = repeated[1] or repeated[2]
    value = Fraction(Decimal("0" + head))  # Decimal has no limit on digits, where int() stops at 4,300
    return value + Fraction(Decimal(period)) / ((10 ** len(period) - 1) * 10 ** len(decimals)) if period else value


def rational(term: Term) -> Fraction | None:
    """The value of a signed number or of a quotient of two; None for anything else."""
    if not isinstance(term, Formula):
        return None if isinstance(term, str) else term
    if term.shape == NEGATIVE:
        value = rational(term.slots[0])
        return value and -value
    if term.shape == "#/#":
        top, bottom = map(rational, term.slots)
        return top / bottom if top is not None and bottom else None
    return None


def significant_digits(tokens: Tokens) -> int:
    """How many significant digits a decimal shows; 0 for anything else."""
    tokens = tokens[1:] if tokens[0].text in ("-", "+") else tokens
    if not tokens or tokens[0].type is not Type.NUMBER or "." not in tokens[0].text or "(" in tokens[0].text:
        return 0
    if texts(tokens[1:4]) not in ((), ("…",), ("*", "10", "^")):
        return 0
    return len(tokens[0].text.lower().partition("e")[0].replace(".", "").replace(",", "").lstrip("0"))
