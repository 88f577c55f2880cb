"""Terms joined by colons: a ratio, or a time of day."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Self

from ..notation import split
from ..numeric import Formula, Term, read_formula
from ._answer import Answer, Comparison, Kind
from ._quantity import Quantity, value_key


@dataclass(frozen=True)
class Ratio(Kind):
    signs = frozenset({":", "to", "am", "pm"})
    terms: list[Term]
    half_of_day: str = ""
    is_fraction: bool = False

    @classmethod
    def read(cls, answer: Answer) -> Iterator[Self]:
        half_of_day = answer.texts[-1] if answer.texts[-1] in ("am", "pm") else ""
        colons = (":", "to") if answer.comparison.question.asks_for_ratio else (":",)
        parts = split(answer.tokens[:-1] if half_of_day else answer.tokens, colons)
        terms = [term for part in parts if (term := read_formula(part)) is not None]
        if len(terms) == len(parts) > 1 - bool(half_of_day):
            yield cls(terms if len(terms) > 1 else [*terms, Fraction(0)], half_of_day)

    @classmethod
    def implied(cls, answer: Answer) -> Iterator[Self]:
        for quantity in answer.read_as(Quantity):
            yield cls([quantity.value, Fraction(1)], is_fraction=True)

    def equals(self, gold: Self, comparison: Comparison) -> bool:
        if len(self.terms) != len(gold.terms) or {self.half_of_day, gold.half_of_day} == {"am", "pm"}:
            return False
        equal = comparison.arithmetic.equal
        if not self.is_fraction and not gold.is_fraction and all(map(equal, self.terms, gold.terms)):
            return True
        return comparison.question.asks_for_ratio and all(map(equal, self._quotients(), gold._quotients()))

    def _quotients(self) -> list[Term]:
        return [Formula("#/#", (term, self.terms[-1])) for term in self.terms[:-1]]

    def keys(self, comparison: Comparison) -> Iterator[Hashable]:
        yield "ratio", *(value_key(term, comparison) for term in self.terms)
