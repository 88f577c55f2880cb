"""An answer has a reading for each kind that can take all its tokens. Two answers are equal if two readings are.

So `(1, 2)` is both a pair and an interval, `1,234` both a number and a list, and no kind needs to know another.
"""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import ClassVar, Self, TypeVar, cast

from .._question import Question
from ..notation import Tokens, Type, inside, texts, trimmed, words
from ..numeric import Arithmetic


class Kind(ABC):
    """A kind of answer. An instance is one reading of an answer."""

    signs: ClassVar[frozenset[str]] = frozenset()
    """An answer of this kind has one of these tokens, where any are listed."""
    decisive: ClassVar[bool] = False
    """Whether no other kind is tried once this one reads either side."""

    @classmethod
    @abstractmethod
    def read(cls, answer: "Answer") -> Iterator[Self]:
        """Each way to read *all* the tokens as this kind: usually none or one."""

    @classmethod
    def implied(cls, answer: "Answer") -> Iterator[Self]:
        """How an answer of another kind stands beside this one: `5` beside `x = 5` has no name."""
        return iter(())

    @abstractmethod
    def equals(self, gold: Self, comparison: "Comparison") -> bool: ...

    @abstractmethod
    def keys(self, comparison: "Comparison") -> Iterable[Hashable]:
        """For voting: equal answers share a key, and few others do. The likeliest comes first."""

    def parts(self) -> Iterable["Answer"]:
        """The answers that this one is made of."""
        return ()


@dataclass(frozen=True)
class Wrapper(Kind):
    """A kind that says something beside a value, which may be of any kind. An answer without it just says less."""

    value: "Answer"

    @classmethod
    def implied(cls, answer: "Answer") -> Iterator[Self]:
        yield cls(answer)

    def equals(self, gold: Self, comparison: "Comparison") -> bool:
        return self.value.equals(gold.value)

    def keys(self, comparison: "Comparison") -> Iterable[Hashable]:
        return self.value.keys

    def parts(self) -> Iterable["Answer"]:
        return (self.value,)


K = TypeVar("K", bound=Kind)


@dataclass(frozen=True)
class Comparison:
    """What an answer and a gold are read against."""

    kinds: Sequence[type[Kind]]
    question: Question
    digits: int
    gold_words: frozenset[str]
    arithmetic: Arithmetic = field(default_factory=Arithmetic)


class Answer:
    """An answer, a gold, or a part of either. Each kind reads it at most once, and only when asked."""

    def __init__(self, tokens: Tokens, comparison: Comparison) -> None:
        comparison.arithmetic.budget.spend(5 + len(tokens))
        self.tokens = _without_lead(_without_braces(trimmed(tokens)), comparison.question)
        self.texts = texts(self.tokens)
        self.signs = {*self.texts, ","} if "," in "".join(self.texts) else set(self.texts)  # `1,234` has a comma too
        self.comparison = comparison
        self._readings: dict[type[Kind], list[Kind]] = {}

    def part(self, tokens: Tokens) -> "Answer":
        return Answer(tokens, self.comparison)

    def _may_be(self, kind: type[Kind]) -> bool:
        return not kind.signs.isdisjoint(self.signs) if kind.signs else bool(self.tokens)

    def read_as(self, kind: type[K]) -> list[K]:
        if kind not in self._readings:
            self._readings[kind] = list(kind.read(self)) if self._may_be(kind) else []
        return cast(list[K], self._readings[kind])

    def equals(self, gold: "Answer") -> bool:
        if self.texts == gold.texts:
            return bool(self.texts)
        self.comparison.arithmetic.budget.spend(10)
        signs = self.signs | gold.signs
        for kind in self.comparison.kinds:
            if kind.signs and kind.signs.isdisjoint(signs):
                continue
            given, expected = self.read_as(kind), gold.read_as(kind)
            if not given and not expected:
                continue
            given, expected = given or list(kind.implied(self)), expected or list(kind.implied(gold))
            if any(one.equals(other, self.comparison) for one in given for other in expected):
                return True
            if kind.decisive:
                break
        return False

    def _all_readings(self) -> Iterator[Kind]:
        for kind in filter(self._may_be, self.comparison.kinds):
            yield from self.read_as(kind)
            if kind.decisive and self.read_as(kind):
                return

    @cached_property
    def is_readable(self) -> bool:
        return any(all(part.is_readable for part in reading.parts()) for reading in self._all_readings())

    @cached_property
    def keys(self) -> list[Hashable]:
        return [key for reading in self._all_readings() for key in reading.keys(self.comparison)] or [self.texts]


def _without_braces(tokens: Tokens) -> Tokens:
    while held := inside(tokens, ("{", "}")):
        tokens = trimmed(held)
    return tokens


def _without_lead(tokens: Tokens, question: Question) -> Tokens:
    """Without an article, or the words that name a value: "an ellipse", "the interval (1, 2)", "bin D"."""
    is_lettered = len(tokens) == 2 and tokens[0].type is Type.WORD and tokens[1].text.isupper()
    if is_lettered and tokens[0].text not in words.MEANINGFUL and question.uses(tokens[0].text):
        return tokens[1:]
    start = 0
    while start < len(tokens) - 1 and tokens[start].type is Type.WORD and tokens[start].text in words.NAMING:
        start += 1
    if start and (tokens[start].type is Type.WORD or tokens[start].text in ("=", "≈")):
        return tokens[1:] if tokens[0].text in words.ARTICLES and tokens[1].type is Type.WORD else tokens
    return trimmed(tokens[start:])
