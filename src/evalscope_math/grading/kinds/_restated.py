"""A value, and the same value again: `√2 ≈ 1.41`, "1/2 (50%)", "12 (i.e. 3 + 9)". The first counts."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Self

from ..notation import Tokens, find, inside, texts, words
from ._answer import Answer, Wrapper
from ._named import without_name
from ._quantity import constant_of

_APPROXIMATELY = frozenset(("≈", "approximately", "about", "roughly"))
_OPENINGS = words.RESTATING | {"(", "≈"}
_LEADS = words.RESTATING | {"or", "≈", "=", ","}
_TOLERANCE = Fraction(1, 20)


@dataclass(frozen=True)
class Restated(Wrapper):
    signs = _OPENINGS
    decisive = True

    @classmethod
    def read(cls, answer: Answer) -> Iterator[Self]:
        tokens = answer.tokens
        for place in reversed(find(tokens, _OPENINGS)[-2:]):
            first, second = tokens[:place], tokens[place:]
            if tokens[place].text == "(":
                is_apart = tokens[place].gap or tokens[place].upright
                second = (is_apart and inside(second, ("(", ")"))) or ()
            first = first[:-1] if texts(first[-1:]) == ("or",) else first
            if first and second and _restates(second, value := answer.part(first)):
                yield cls(value)
                return


def _restates(tokens: Tokens, value: Answer) -> bool:
    start = next((place for place, token in enumerate(tokens) if token.text not in _LEADS), len(tokens))
    again = value.part(tokens[start:])
    if _APPROXIMATELY.isdisjoint(texts(tokens[:start])):
        # `(x-1) (x-1)` and `2 (2)` are products.
        is_factor = again.texts == value.texts or (len(again.tokens) > 1 and value.texts[-1:] == (")",))
        return (start > 0 or not is_factor) and again.equals(value)
    exact, rough = constant_of(without_name(value)), constant_of(again)
    return exact is not None and rough is not None and abs(exact - rough) <= abs(exact) * _TOLERANCE
