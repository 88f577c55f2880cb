"""A sentence that opens with "yes" or "no" is that word."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

from ..notation import words
from ._answer import Answer, Comparison, Kind

_OPPOSITES = {"yes": "no", "no": "yes"}
_UNSURE = (
    words.HEDGES
    | words.GIVING_UP
    | {"wait", "than", "doubt", "idea", "knows", "conclusion", "wrong", "if", "except", "but"}
)


@dataclass(frozen=True)
class YesOrNo(Kind):
    signs = frozenset(_OPPOSITES)
    word: str
    is_alone: bool

    @classmethod
    def read(cls, answer: Answer) -> Iterator[Self]:
        word, *rest = answer.texts
        if word in _OPPOSITES and _UNSURE.isdisjoint(rest) and rest[:1] not in (["or"], ["and"], ["/"], ["?"]):
            # In "Yes, there is no such n" the other word is no second answer.
            others = [after for text, after in pairwise([*rest, "."]) if text == _OPPOSITES[word]]
            is_determiner = all(after.isalpha() and after not in words.CONDITIONS for after in others)
            if not others or (word == "yes" and is_determiner):
                yield cls(word, not rest)

    def equals(self, gold: Self, comparison: Comparison) -> bool:
        return self.word == gold.word and (self.is_alone or gold.is_alone)

    def keys(self, comparison: Comparison) -> Iterator[Hashable]:
        yield self.word
