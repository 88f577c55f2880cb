"""An equation or inequality with variables, the same after moving terms or scaling."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

from ..notation import RELATIONS, find, split
from ..numeric import Term, difference, letters, read_formula
from ._answer import Answer, Comparison, Kind
from ._quantity import value_key

_TURNED = {">": "<", "≥": "≤"}


@dataclass(frozen=True)
class Relation(Kind):
    signs = RELATIONS
    links: list[tuple[str, Term]]
    """For each sign of a chain, what stands in that relation to zero."""

    @classmethod
    def read(cls, answer: Answer) -> Iterator[Self]:
        signs = [answer.texts[place] for place in find(answer.tokens, RELATIONS)]
        if not signs or find(answer.tokens, ("mod",)):
            return
        sides = [side for tokens in split(answer.tokens, RELATIONS) if (side := read_formula(tokens)) is not None]
        if len(sides) <= len(signs) or not (letters(*sides) or "=" not in signs):
            return
        if all(sign in _TURNED for sign in signs):
            signs, sides = [_TURNED[sign] for sign in reversed(signs)], sides[::-1]
        yield cls([(sign, difference(*pair)) for sign, pair in zip(signs, pairwise(sides), strict=True)])

    def equals(self, gold: Self, comparison: Comparison) -> bool:
        return [sign for sign, _ in self.links] == [sign for sign, _ in gold.links] and all(
            letters(given) == letters(expected)
            and comparison.arithmetic.proportional(given, expected, positively=sign not in "=≠")
            for (sign, given), (_, expected) in zip(self.links, gold.links, strict=True)
        )

    def keys(self, comparison: Comparison) -> Iterator[Hashable]:
        # Scaling leaves the quotient of the values at two points as it is.
        first, *others = (comparison.arithmetic.rough_value(self.links[0][1], point) for point in range(3))
        yield "relation", *(first and other and value_key(other / first, comparison) for other in others)
