"""Words, compared as text without case or dress."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from typing import Self

from ..notation import Type
from ._answer import Answer, Comparison, Kind


@dataclass(frozen=True)
class Wording(Kind):
    text: str

    @classmethod
    def read(cls, answer: Answer) -> Iterator[Self]:
        if any(token.type is Type.WORD for token in answer.tokens):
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
