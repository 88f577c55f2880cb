"""The letter of an option, alone or before the option's text: `C`, `(C) Plane`."""

import re
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from typing import Self

from ..notation import words
from ._answer import Answer, Comparison, Kind

_OPTION = re.compile(r"(?:\( ([A-Ea-e]) \)|([A-E])(?: [).:]|$))(?: |$)")
_ANOTHER_OPTION = re.compile(r"\( [A-E] \)|(?:^|, |and |& |/ )[A-E]\b")


@dataclass(frozen=True)
class Choice(Kind):
    letter: str
    has_text: bool

    @classmethod
    def read(cls, answer: Answer) -> Iterator[Self]:
        if len(answer.texts[0]) == 1 and (option := _OPTION.match(spelled := " ".join(answer.texts))):
            text = spelled[option.end() :]
            is_unsure = not (words.HEDGES | words.REJECTING | {"or"}).isdisjoint(answer.texts)
            if not is_unsure and not _ANOTHER_OPTION.search(text) and not text.startswith(("+", "*", "/", "^", "(")):
                yield cls((option[1] or option[2]).upper(), bool(text))

    def equals(self, gold: Self, comparison: Comparison) -> bool:
        # With text on both sides, "(a) 5" and "(a) 7" are parts of a problem rather than options.
        return self.letter == gold.letter and not (self.has_text and gold.has_text)

    def keys(self, comparison: Comparison) -> Iterator[Hashable]:
        yield "choice", self.letter
