"""Equality of two numbers or expressions: by text, then exactly, and only then through the parser."""

from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

from ._literals import literal, significant_digits
from ._notation import compact
from ._verdict import UnreadableError
from .limits import Budget

if TYPE_CHECKING:
    from ._sampling import Sampler


class Scalars:
    """Compares the leaves of one answer with those of one gold. `unreadable` says if an answer's leaf was."""

    def __init__(self, digits: int) -> None:
        self.budget = Budget()
        self.unreadable = False
        self._digits = digits
        self._sampler: Sampler | None = None

    def equal(self, answer: str, gold: str, *, quietly: bool = False) -> bool:
        first, second = literal(answer), literal(gold)
        rounded = significant_digits(answer) >= self._digits
        if first is not None and second is not None:
            self.budget.spend(2 + (len(answer) + len(gold)) // 8)
            return first == second or (rounded and _rounds_to(first, second, self._digits))
        if compact(answer).removeprefix("+") == compact(gold).removeprefix("+"):
            return bool(answer)
        if "∞" in answer or "∞" in gold:
            return False
        try:
            if "§" in answer:
                raise UnreadableError(answer)
            if self.sampler.equal(answer, gold):
                return True
            if first is None or not rounded or (value := self.sampler.real_value(gold)) is None:
                return False
            return _rounds_to(first, value, self._digits)
        except UnreadableError as error:
            self.unreadable |= not quietly and error.args != (gold,)
            return False

    def proportional(self, answer: Sequence[str], gold: Sequence[str], *, positively: bool) -> bool:
        """Whether left minus right of one relation is a constant multiple of the other's."""
        try:
            return self.sampler.proportional(
                *(f"({left})-({right})" for left, right in (answer, gold)), positively=positively
            )
        except UnreadableError:
            return False

    def order(self, first: str, second: str) -> int:
        """-1, 0 or 1. Raises UnreadableError unless both are real numbers."""
        self.budget.spend(2)
        values = [literal(first), literal(second)]
        if None in values:
            if self.sampler.equal(first, second):
                return 0
            values = [self.sampler.real_value(first), self.sampler.real_value(second)]
        low, high = values
        if low is None or high is None:
            raise UnreadableError
        return (low > high) - (low < high)

    def rough_value(self, text: str) -> Fraction | None:
        """A number that equal expressions share: the value, or that at one fixed point."""
        value = literal(text)
        return self.sampler.rough_value(text) if value is None else value

    @property
    def sampler(self) -> "Sampler":
        if self._sampler is None:
            from ._sampling import Sampler  # imports SymPy

            self._sampler = Sampler(self.budget)
        return self._sampler


def _rounds_to(answer: Fraction, gold: Fraction, digits: int) -> bool:
    """Whether the gold has no finite decimal form, and the answer has its first digits, rounded or cut."""
    if pow(10, gold.denominator.bit_length(), gold.denominator) == 0 or (answer < 0) != (gold < 0):
        return False
    answer, gold = abs(answer), abs(gold)
    scale = Fraction(10) ** (
        digits - (gold.numerator.bit_length() - gold.denominator.bit_length()) * 30103 // 100_000 + 1
    )
    while gold * scale >= 10**digits:
        scale /= 10
    half = Fraction(1, 2)
    return int(answer * scale) == int(gold * scale) or int(answer * scale + half) == int(gold * scale + half)
