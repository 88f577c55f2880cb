"""Words, compared as text without case or dress."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from typing import Self

from ..notation import Type, words
from ._answer import Answer, Comparison, Kind

_CONTINUING = words.CONCLUDING | words.SCALING | {"which", "more", "less", "fewer", "but"}


@dataclass(frozen=True)
class Wording(Kind):
    text: str

    @classmethod
    def read(cls, answer: Answer) -> Iterator[Self]:
        # In "5 or so" and "5, which fails", what follows the value is no answer of its own.
        if answer.texts[0] not in _CONTINUING and any(token.type is Type.WORD for token in answer.tokens):
            yield from cls.implied(answer)

    @classmethod
    def implied(cls, answer: Answer) -> Iterator[Self]:
        # A short name such as "Bo" looks like a product of letters.
        if all(token.type in (Type.WORD, Type.LETTER) or token.text in ",'" for token in answer.tokens):
            yield cls("".join(answer.texts).lower().replace("-", "").replace(",", ""))

    def equals(self, gold: Self, comparison: Comparison) -> bool:
        return self.text == gold.text

    def keys(self, comparison: Comparison) -> Iterator[Hashable]:
        yield self.text
