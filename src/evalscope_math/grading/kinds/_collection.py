"""A list or a set, in any order, with nothing missing and nothing extra."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Self

from ..limits import MAX_ITEMS, PastLimitError
from ..notation import INEQUALITIES, Token, Tokens, Type, find, inside, sign, texts
from ._answer import Answer, Comparison, Kind
from ._lists import SEPARATORS, entry_lists
from ._tuple import assigned_names

_EMPTY = {("∅",), (r"\{", r"\}"), ("no", "solution"), ("no", "solutions"), ("empty", "set")}
_SIGNS = {"±": "+-", "∓": "-+"}


@dataclass(frozen=True)
class Collection(Kind):
    signs = SEPARATORS | {"±", "∓", "(", r"\{", "∅", "no", "empty"}
    items: list[Answer]
    is_set: bool = False
    """In braces, or joined by "or". Such items have no order, and one given twice counts once."""
    assigns: bool = False
    """Whether the items give values to different letters, so that `x = 2, y = 3` is not `3, 2`."""

    @classmethod
    def read(cls, answer: Answer) -> Iterator[Self]:
        if answer.texts in _EMPTY:
            yield cls([], is_set=True)
            return
        members = inside(answer.tokens, (r"\{", r"\}"))
        tokens = members or answer.tokens
        is_set = bool(members or find(tokens, ("or",)))
        for entries in entry_lists(_with_commas_between_tuples(tokens)):
            entries = [signed for entry in _solutions(_filled_in(entries)) for signed in _with_each_sign(entry)]
            if len(entries) > MAX_ITEMS:
                raise PastLimitError
            if len(entries) > 1 or members:
                items = [answer.part(entry) for entry in entries]
                yield cls(_distinct(items) if is_set else items, is_set, bool(assigned_names(entries)))

    @classmethod
    def implied(cls, answer: Answer) -> Iterator[Self]:
        yield cls([answer])

    def equals(self, gold: Self, comparison: Comparison) -> bool:
        both = [*self.items, *gold.items]
        if len(self.items) != len(gold.items):
            return False
        if len(self.items) > 1 and _inner_sets(self.items) != _inner_sets(gold.items):
            return False  # {5} may stand for 5, but {{1}, {2}} is not {1, 2}
        if self.assigns != gold.assigns and not all("=" in item.texts for item in both):
            return False
        are_conditions = (self.assigns and gold.assigns) or any(find(item.tokens, INEQUALITIES) for item in both)
        if are_conditions and self.is_set != gold.is_set:
            return False  # between conditions, "or" is not "and"
        if all(item.equals(other) for item, other in zip(self.items, gold.items, strict=True)):
            return True
        is_ordered = not gold.is_set and not self.assigns and comparison.question.asks_for_order
        return not is_ordered and pair_off(self.items, gold.items)

    def keys(self, comparison: Comparison) -> Iterable[Hashable]:
        return self.items[0].keys if len(self.items) == 1 else [frozenset(item.keys[0] for item in self.items)]

    def parts(self) -> Iterable[Answer]:
        return self.items


def pair_off(given: Sequence[Answer], expected: Sequence[Answer]) -> bool:
    """Whether each answer has an equal of its own among the expected ones, and none of those is left."""
    left = list(expected)
    for item in given:
        match = next((other for other in left if item.equals(other)), None)
        if match is None:
            return False
        left.remove(match)
    return not left


def _inner_sets(items: list[Answer]) -> int:
    return sum(item.texts[:1] == (r"\{",) for item in items)


def _distinct(items: list[Answer]) -> list[Answer]:
    kept: list[Answer] = []
    for item in items:
        if not any(item.equals(other) for other in kept):
            kept.append(item)
    return kept


def _with_commas_between_tuples(tokens: Tokens) -> Tokens:
    """`(1, 2) (3, 4)` is a list."""
    for place in reversed(find(tokens, ("(",))):
        if texts(tokens[place - 1 : place]) == (")",) and "," in texts(tokens[place : place + 4]):
            tokens = (*tokens[:place], sign(","), *tokens[place:])
    return tokens


def _filled_in(entries: list[Tokens]) -> list[Tokens]:
    """`1, 2, …, 6` in full."""
    spelled = ["".join(texts(entry)) for entry in entries]
    integers = [int(text) for text in spelled if text.removeprefix("-").isdecimal() and len(text) < 19]
    if "…" not in spelled or len(integers) != len(entries) - 1:
        return entries
    before, after = integers[: spelled.index("…")], integers[spelled.index("…") :]
    if len(before) < 2 or not after or before[1] <= before[0]:
        return entries
    numbers = range(before[0], after[-1] + 1, before[1] - before[0])
    if len(numbers) > MAX_ITEMS or list(numbers[: len(before)]) != before or list(numbers[-len(after) :]) != after:
        return entries
    return [(sign("-"),) * (number < 0) + (Token(Type.NUMBER, str(abs(number))),) for number in numbers]


def _solutions(entries: list[Tokens]) -> list[Tokens]:
    """`m = 2, n = 9 and m = 6, n = 5` is two solutions, each with a value for every letter."""
    for size in range(2, len(entries) // 2 + 1):
        groups = [entries[start : start + size] for start in range(0, len(entries), size)]
        names = [sorted(assigned_names(group)) for group in groups]
        if names[0] and all(others == names[0] for others in names):
            return [tuple(token for entry in group for token in (sign(","), *entry))[1:] for group in groups]
    return entries


def _with_each_sign(entry: Tokens) -> list[Tokens]:
    """Each ± is chosen freely, unless a ∓ ties the signs together."""
    places = [place for place, token in enumerate(entry) if token.text in _SIGNS]
    if not places or entry[0].text == r"\{" or find(entry, ("∈", "mod")):  # those signs are for an inner list
        return [entry]
    if 2 ** len(places) > MAX_ITEMS:
        raise PastLimitError
    choices = [(side,) * len(places) for side in (0, 1)] if "∓" in texts(entry) else product((0, 1), repeat=len(places))
    chosen = [dict(zip(places, choice, strict=True)) for choice in choices]
    return [
        tuple(sign(_SIGNS[token.text][sides[at]]) if at in sides else token for at, token in enumerate(entry))
        for sides in chosen
    ]
