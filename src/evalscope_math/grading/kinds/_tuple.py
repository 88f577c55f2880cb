"""Entries in order: a tuple, a vector, a matrix, or values for several letters."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import permutations
from typing import Self

from ..limits import MAX_ITEMS, PastLimitError
from ..notation import Tokens, Type, closing, find, inside, sign, split, texts, tokenise
from ..numeric import read_formula
from ._answer import Answer, Comparison, Kind
from ._lists import SEPARATORS, entry_lists
from ._named import is_variable

_MATRIX = (r"\begin{matrix}", r"\end")
_ROUND, _SQUARE = ("(", ")"), ("[", "]")
_TRANSPOSED = (("^", "T"), ("^", "{", "T", "}"))


@dataclass(frozen=True)
class Tuple(Kind):
    signs = SEPARATORS | {"=", "<", ">"}
    entries: list[Answer]
    width: int = 1
    """Of a matrix. A row or a column is just its entries."""
    names: tuple[str, ...] = ()
    is_bare: bool = False
    """Without brackets or names. Two such lists are a collection."""

    @classmethod
    def read(cls, answer: Answer) -> Iterator[Self]:
        tokens = answer.tokens
        sides = split(tokens, ("=",))
        if len(sides) == 2 and (names := inside(sides[0], _ROUND)):
            spelled = tuple("".join(texts(name)) for name in split(names, ","))
            yield from (
                replace(inner, names=spelled)
                for inner in answer.part(sides[1]).read_as(cls)
                if len(inner.entries) == len(spelled)
            )
        yield from cls._bracketed(tokens, answer)
        if "<" in answer.texts or ">" in answer.texts:
            yield from cls._ordered_chain(answer)
        tokens = inside(tokens, (r"\begin{cases}", r"\end")) or tokens
        for entries in entry_lists(tokens) if not find(tokens, ("or",)) else ():
            if assigned := _assignments(entries):
                order = _usual_order(list(assigned), answer.comparison)
                yield cls([answer.part(assigned[name]) for name in order], names=order)
            elif len(entries) > 1:
                yield cls([answer.part(entry) for entry in entries], is_bare=True)

    @classmethod
    def _bracketed(cls, tokens: Tokens, answer: Answer) -> Iterator[Self]:
        mark = next((mark for mark in _TRANSPOSED if texts(tokens[-len(mark) :]) == mark), ())
        tokens = tokens[: len(tokens) - len(mark)]
        last_brackets = find(tokens, ("(", _MATRIX[0]))[-1:]
        start = next((place for place in last_brackets if closing(tokens, place) == len(tokens) - 1), 0)
        scalar, tokens = tokens[:start], tokens[start:]
        scalar = scalar[:-1] if texts(scalar[-1:]) == ("*",) else scalar
        for rows in _rows(tokens):
            if len({len(row) for row in rows}) != 1 or (scalar and not _is_scalar(scalar)):
                continue
            rows = [list(column) for column in zip(*rows, strict=True)] if mark else rows
            entries = [entry for row in rows for entry in row]
            if len(entries) > MAX_ITEMS:
                raise PastLimitError
            if len(entries) > 1:
                factor = scalar if texts(scalar) == ("-",) else (*scalar, sign("*"))
                scaled = [(*factor, sign("("), *entry, sign(")")) for entry in entries]
                yield cls(list(map(answer.part, scaled if scalar else entries)), len(rows[0]) if len(rows) > 1 else 1)

    @classmethod
    def _ordered_chain(cls, answer: Answer) -> Iterator[Self]:
        """`2 < 3 < 5` is a list where the problem asks for an order."""
        question = answer.comparison.question
        entries = split(answer.tokens, ">" if question.asks_for_falling_order else "<")
        if len(entries) > 1 and all(entries) and question.asks_for_order:
            yield cls([answer.part(entry) for entry in entries])

    def equals(self, gold: Self, comparison: Comparison) -> bool:
        if (self.is_bare and gold.is_bare) or (len(self.entries), self.width) != (len(gold.entries), gold.width):
            return False
        entries = self.entries
        if set(self.names) & set(gold.names):
            if set(self.names) != set(gold.names):
                return False
            entries = [entries[self.names.index(name)] for name in gold.names]
        return all(entry.equals(other) for entry, other in zip(entries, gold.entries, strict=True))

    def keys(self, comparison: Comparison) -> Iterator[Hashable]:
        yield tuple(entry.keys[0] for entry in self.entries)

    def parts(self) -> Iterable[Answer]:
        return self.entries


def _is_scalar(tokens: Tokens) -> bool:
    is_name = tokens[-1].type is Type.LETTER  # of a function or a point
    return texts(tokens) == ("-",) or (not is_name and tokens[-1].text != ")" and read_formula(tokens) is not None)


def _rows(tokens: Tokens) -> Iterator[list[list[Tokens]]]:
    held = inside(tokens, _ROUND, _SQUARE, ("⟨", "⟩"))
    if held is None and (tokens[0].text, tokens[-1].text) == ("<", ">") if tokens else False:
        held = tokens[1:-1]
    if (body := inside(held or tokens, _MATRIX)) is not None:
        yield [split(row, "&") for row in split(body, ("\\\\",))]
    for entries in entry_lists(held) if held and not find(held, ("or", "and")) else ():
        rows = [inside(entry, _SQUARE) for entry in entries]
        if all(rows):
            yield [split(row, ",") for row in rows if row]
        elif len(entries) > 2 or tokens[0].text != "[":  # [1, 2] is an interval
            yield [entries]


def _assignments(entries: list[Tokens]) -> dict[str, Tokens]:
    """The values in `a = b = 2, c = 3`; none unless the entries give values to different letters."""
    values: dict[str, Tokens] = {}
    for entry in entries:
        *names, value = split(entry, ("=",))
        names = names[:1] + [name for name in names[1:] if is_variable(name)]
        spelled = ["".join(text for text in texts(name) if text not in "{}") for name in names]
        if not names or not all(map(is_variable, names)) or any(name in values for name in spelled):
            return {}
        values |= dict.fromkeys(spelled, value)
    return values if len(values) > 1 else {}


def assigned_names(entries: list[Tokens]) -> list[str]:
    """The different letters that the entries give values to. `x_1` and `x_2` are two roots, not two letters."""
    names = list(_assignments(entries))
    return names if len({name.lstrip("∠")[0] for name in names}) > 1 else []


def _usual_order(names: list[str], comparison: Comparison) -> tuple[str, ...]:
    """As the problem's own tuple has them; else as in the alphabet, where they are neighbours in it; else as given."""
    for order in permutations(names) if len(names) <= 4 and comparison.question else ():
        if comparison.question.shows(tokenise(f"({','.join(order)})")):
            return order
    initials = [ord(name[0]) for name in names]
    return tuple(sorted(names) if max(initials) - min(initials) < len(names) else names)
