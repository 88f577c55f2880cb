"""Literal numbers, read exactly."""

import re
from decimal import Decimal
from fractions import Fraction

from .limits import MAX_BITS, PastLimitError

_DECIMAL = r"(?:\d+\.?\d*|\.\d+)"
_MIXED = r"(?P<whole>\d+)(?: ?\\frac\{(?P<top>\d+)\}\{(?P<bottom>\d+)\}| (?P<plain_top>\d+)/(?P<plain_bottom>\d+))"
_REPEATING = (
    r"(?P<head>\d*\.\d*) ?(?:\\overline\{(?P<bar>\d+)\}|\((?P<round>\d+)\)$|(?P<dots>\\dot\{\d\}(?:\d*\\dot\{\d\})?))"
)
NUMBER = rf"{_REPEATING}|{_MIXED}|(?P<decimal>{_DECIMAL})(?:[eE](?P<exponent>[-+]?\d+))?(?P<ellipsis>…)?"
"""An unsigned number, as one token of an expression."""

_NUMBER = re.compile(NUMBER, re.ASCII)
_SIGNED = rf"[-+]? ?{_DECIMAL}"
_QUOTIENT = re.compile(rf"\\frac\{{({_SIGNED})\}}\{{({_SIGNED})\}}|({_DECIMAL}) ?/ ?({_SIGNED})", re.ASCII)
_SCIENTIFIC = re.compile(rf"({_DECIMAL}) ?\* ?10\^\{{([-+]?\d+)\}}", re.ASCII)
_ROUNDED = re.compile(r"[-+]? ?(\d*\.\d+)(?:…|[eE][-+]?\d+| ?\* ?10\^\{[-+]?\d+\})?", re.ASCII)
_PERIOD = re.compile(r"(\d)\1\1+$|(\d{2,12}?)\2+$")


def literal(text: str) -> Fraction | None:
    """The value of a signed integer, decimal, fraction or mixed number; None for anything else."""
    sign = -1 if text[:1] == "-" else 1
    text = text[1:].lstrip() if text[:1] in ("-", "+") else text
    if number := _NUMBER.fullmatch(text):
        value = number_value(number)
    elif quotient := _QUOTIENT.fullmatch(text):
        top, bottom = (_exact(part.replace(" ", "")) for part in quotient.groups() if part)
        value = top / bottom if bottom else None
    elif scientific := _SCIENTIFIC.fullmatch(text):
        value = _scaled(scientific[1], scientific[2])
    else:
        return None
    return value if value is None or sign > 0 else -value


def number_value(number: re.Match[str]) -> Fraction | None:
    """The value of a match of NUMBER. None for the likes of 2\\frac{3}{2}, which is no mixed number."""
    if decimal := number["decimal"]:
        if number["ellipsis"] and "." in decimal and (period := _PERIOD.search(decimal[-60:].rpartition(".")[2])):
            return _repeating(decimal, period[1] or period[2])
        return _scaled(decimal, number["exponent"]) if number["exponent"] else _exact(decimal)
    if number["whole"]:
        top, bottom = _exact(number["top"] or number["plain_top"]), _exact(number["bottom"] or number["plain_bottom"])
        return _exact(number["whole"]) + top / bottom if top < bottom else None
    return _repeating(number["head"], number["bar"] or number["round"] or re.sub(r"\D", "", number["dots"]))


def significant_digits(text: str) -> int:
    """How many significant digits a decimal shows; 0 for any other text."""
    decimal = _ROUNDED.fullmatch(text)
    return len(decimal[1].replace(".", "").lstrip("0")) if decimal else 0


def _exact(decimal: str) -> Fraction:
    # Decimal has no limit on digits, where int() stops at 4,300.
    return Fraction(int(decimal)) if len(decimal) < 100 and decimal.isdigit() else Fraction(Decimal(decimal))


def _scaled(mantissa: str, exponent: str) -> Fraction:
    if len(exponent) > 9 or abs(int(exponent)) * 10 > MAX_BITS * 3:
        raise PastLimitError
    return _exact(mantissa) * Fraction(10) ** int(exponent)


def _repeating(head: str, period: str) -> Fraction:
    places = len(head.partition(".")[2])
    return _exact(f"0{head}0") + _exact(period) / Fraction((10 ** len(period) - 1) * 10**places)
