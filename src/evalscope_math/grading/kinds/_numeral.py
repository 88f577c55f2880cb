"""Digits in a base: `52_8`, `(1A3)_{16}`, "52 in base 8". They are compared as digits, and never converted."""

import re
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import Self

from ..notation import words
from ._answer import Answer, Comparison, Kind

_DRESS = frozenset(("(", ")", "{", "}", r"\overline", "in"))
_NUMERAL = re.compile(r"(-?(?=[A-F]*\d)[\dA-F.]+)(?:(?:_|_?base)(\d\d?))?")


@dataclass(frozen=True)
class Numeral(Kind):
    signs = frozenset({"_", "base"})
    digits: str
    base: str | None

    @classmethod
    def read(cls, answer: Answer) -> Iterator[Self]:
        return cls.implied(answer)

    @classmethod
    def implied(cls, answer: Answer) -> Iterator[Self]:
        spelled = "".join(str(words.NUMBERS.get(text, text)) for text in answer.texts if text not in _DRESS)
        if numeral := _NUMERAL.fullmatch(spelled):
            yield cls(numeral[1].lstrip("0"), numeral[2])

    def equals(self, gold: Self, comparison: Comparison) -> bool:
        return self.digits == gold.digits and (self.base == gold.base or not self.base or not gold.base)

    def keys(self, comparison: Comparison) -> Iterator[Hashable]:
        yield Decimal(self.digits) if self.digits.isdecimal() else self.digits
