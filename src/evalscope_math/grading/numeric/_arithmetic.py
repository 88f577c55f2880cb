"""Equality of two formulas: by their spelling, then as fractions, and only then through the parser."""

from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING

from ..limits import Budget
from ._formula import Term, outline
from ._literals import rational

if TYPE_CHECKING:
    from ._sampling import Sampler


class Arithmetic:
    """The numerical work of one comparison, within one budget."""

    def __init__(self) -> None:
        self.budget = Budget()

    def equal(self, answer: Term, gold: Term) -> bool:
        if answer == gold:
            return True
        first, second = rational(answer), rational(gold)
        if first is not None and second is not None:
            return first == second
        return outline(answer) == outline(gold) or self._sampler.equal(answer, gold)

    def rounds_to(self, answer: Term, gold: Term, digits: int) -> bool:
        """Whether the gold has no finite decimal form, and the answer has its first digits, rounded or cut."""
        given, exact = self.real_value(answer), self.real_value(gold)
        if given is None or exact is None or (given < 0) != (exact < 0):
            return False
        if pow(10, exact.denominator.bit_length(), exact.denominator) == 0:
            return False
        given, exact = abs(given), abs(exact)
        magnitude = (exact.numerator.bit_length() - exact.denominator.bit_length()) * 30103 // 100_000
        scale = Fraction(10) ** (digits - magnitude + 1)
        while exact * scale >= 10**digits:
            scale /= 10
        return any(int(given * scale + half) == int(exact * scale + half) for half in (0, Fraction(1, 2)))

    def proportional(self, first: Term, second: Term, *, positively: bool) -> bool:
        """Whether one formula is a constant multiple of the other."""
        return first == second or self._sampler.proportional(first, second, positively=positively)

    def real_value(self, term: Term) -> Fraction | None:
        """The value of a real constant, to 70 digits at least."""
        value = rational(term)
        return self._sampler.real_value(term) if value is None else value

    def rough_value(self, term: Term, point: int = 0) -> Fraction | None:
        """A number that equal formulas share: the value, or that at one of a row of fixed points."""
        value = rational(term)
        return self._sampler.rough_value(term, point) if value is None else value

    @cached_property
    def _sampler(self) -> "Sampler":
        from ._sampling import Sampler  # imports SymPy

        return Sampler(self.budget)
