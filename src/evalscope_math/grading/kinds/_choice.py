"""The letter of an option, alone or before the option's text: `C`, `(C) Plane`."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

from ..notation import words
from ._answer import Answer, Comparison, Kind

_LETTERS = frozenset("ABCDE")


@dataclass(frozen=True)
class Choice(Kind):
    signs = _LETTERS | {"("}
    letter: str
    text: Answer | None

    @classmethod
    def read(cls, answer: Answer) -> Iterator[Self]:
        start = int(answer.texts[0] == "(")
        letter, closer = (*answer.texts, "", "")[start : start + 2]
        letter = letter.upper() if start else letter
        if letter not in _LETTERS or closer not in ((")",) if start else ("", ")", ".", ":")):
            return
        text = answer.tokens[start + 2 :]
        said = (",", *answer.texts[start + 2 :])
        names_another = any(mark in ("(", ",", "and", "&", "/") and other in _LETTERS for mark, other in pairwise(said))
        is_formula = text and (text[0].text in "+*/^" or (not text[0].gap and not answer.tokens[0].upright))
        if not names_another and not is_formula and (words.HEDGES | words.REJECTING | {"or"}).isdisjoint(said):
            yield cls(letter, answer.part(text) if text else None)

    @classmethod
    def implied(cls, answer: Answer) -> Iterator[Self]:
        yield cls("", answer)

    def equals(self, gold: Self, comparison: Comparison) -> bool:
        if self.letter and gold.letter and self.letter != gold.letter:
            return False
        return self.text.equals(gold.text) if self.text and gold.text else bool(self.letter and gold.letter)

    def keys(self, comparison: Comparison) -> Iterator[Hashable]:
        yield "choice", self.letter
