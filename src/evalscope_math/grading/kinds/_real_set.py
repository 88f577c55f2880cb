"""A set of real numbers: intervals, their unions, inequalities in one letter, or a set-builder.

It is read into a test of membership. Two sets are equal if their tests agree at, between and beyond all their ends.
"""

from collections.abc import Hashable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import Self

from .._verdict import UnreadableError
from ..notation import RELATIONS, Tokens, find, inside, split, texts, trimmed
from ..numeric import NEGATIVE, SUM, Formula, Term, holds, letters, substituted, within
from ._answer import Answer, Comparison, Kind
from ._lists import entry_lists
from ._quantity import Quantity, value_key

_X = ""  # stands for the member in a test
_ZERO = Fraction(0)
_ALL = Formula("and", ())
_INFINITY, _MINUS_INFINITY = "∞", Formula(NEGATIVE, ("∞",))
_REVERSED = {"<": ">", "≤": "≥", ">": "<", "≥": "≤", "=": "=", "≠": "≠"}
_NAMED_SETS = {
    "ℝ": "",
    "R": "",
    "real": "",
    "ℝ^+": ">",
    "ℝ_+": ">",
    "ℝ_>0": ">",
    "ℝ_≥0": "≥",
    "positivereal": ">",
    "nonnegativereal": "≥",
    "negativereal": "<",
    "nonzeroreal": "≠",
}
_ECCENTRICITY = "e"  # where nothing else can vary, it is not Euler's number
_IDLE = frozenset("all any every the set of number numbers { }".split())


@dataclass(frozen=True)
class RealSet(Kind):
    signs = frozenset("<≤>≥≠∈∉∪∩∖ℝ,;|:") | {"real", "reals", "or"}
    test: Formula
    letter: str

    @classmethod
    def read(cls, answer: Answer) -> Iterator[Self]:
        # Between inequalities a comma may mean either word. The wrong one gives nothing, or everything.
        for comma in ("and", "or") if find(answer.tokens, ",") else ("and",):
            with suppress(UnreadableError):
                reader = _Reader(answer, comma)
                reading = cls(reader.statement(answer.tokens), reader.letter)
                ends = _in_order(reading._ends(), answer.comparison)
                if not ends or len(set(reading._members(ends, answer.comparison))) > 1:
                    yield reading

    def _ends(self) -> list[Term]:
        tests = [part for part in within(self.test) if isinstance(part, Formula) and part.slots[:1] == (_X,)]
        return [test.slots[1] for test in reversed(tests)]

    def _members(self, ends: list[Term], comparison: Comparison) -> list[bool]:
        """Whether it holds what lies before the first end, the first end, what lies after it, and so on."""
        equal = comparison.arithmetic.equal
        comparison.arithmetic.budget.spend(len(ends) ** 2)
        places = {own: next(2 * n + 1 for n, end in enumerate(ends) if equal(own, end)) for own in self._ends()}

        def is_member(place: int) -> bool:
            return holds(self.test, lambda _, end: (place > places[end]) - (place < places[end]))

        return list(map(is_member, range(2 * len(ends) + 1)))

    def equals(self, gold: Self, comparison: Comparison) -> bool:
        if self.letter and gold.letter and self.letter != gold.letter:
            return False
        ends = _in_order(gold._ends() + self._ends(), comparison)
        return self._members(ends, comparison) == gold._members(ends, comparison)

    def keys(self, comparison: Comparison) -> Iterator[Hashable]:
        ends = _in_order(self._ends(), comparison)
        members = self._members(ends, comparison)
        edges = [end for n, end in enumerate(ends) if len(set(members[2 * n : 2 * n + 3])) > 1]
        yield "real set", *(value_key(edge, comparison) for edge in edges)


def _in_order(ends: list[Term], comparison: Comparison) -> list[Term]:
    """Each end once, from left to right. Ends with letters are taken to be written in that order."""
    distinct: list[Term] = []
    for end in dict.fromkeys(ends):
        comparison.arithmetic.budget.spend(len(distinct))
        if not any(comparison.arithmetic.equal(end, other) for other in distinct):
            distinct.append(end)
    values = {end: comparison.arithmetic.real_value(end) for end in distinct}
    return distinct if None in values.values() else sorted(distinct, key=lambda end: values[end] or _ZERO)


def _bound(relation: str, end: Term) -> Formula:
    if end in (_INFINITY, _MINUS_INFINITY):
        if relation not in ("<≤" if end == _INFINITY else ">≥"):
            raise UnreadableError
        return _ALL
    return Formula(relation, (_X, end))


def _without(whole: Formula, *parts: Formula) -> Formula:
    return Formula("and", (whole, Formula("not", parts)))


class _Reader:
    def __init__(self, answer: Answer, comma: str) -> None:
        self.letter = ""
        self._answer = answer
        self._comma = comma

    def statement(self, tokens: Tokens) -> Formula:
        for word, separators in (("or", ("or",)), (self._comma, ",;"), ("and", ("and", "with"))):
            if len(parts := [part for part in split(tokens, separators) if part]) > 1 and "except" not in texts(tokens):
                if word == "or" and any(inside(part, ("(", ")")) and "∞" not in texts(part) for part in parts):
                    raise UnreadableError  # (1, 6) or (2, 3) are pairs
                if "and" in separators and not any(find(part, RELATIONS | {"∈", "∉"}) for part in parts):
                    raise UnreadableError  # "and" lists intervals or pairs; only conditions does it intersect
                if separators == ",;" and not all(find(part, RELATIONS | {"∈", "∉", "real"}) for part in parts):
                    raise UnreadableError
                return Formula(word, tuple(map(self.statement, parts)))
        tokens = trimmed(tokens)
        if len(sides := split(tokens, ("∈", "∉"))) == 2:
            self._name(self._end(sides[0]))
            return self._set(sides[1]) if find(tokens, "∈") else _without(_ALL, self._set(sides[1]))
        if find(tokens, RELATIONS) and "ℝ" not in texts(tokens):
            start = next(place for place, token in enumerate(tokens) if token.text not in _IDLE - {"{"} | {"real"})
            return self._chain(tokens[start:])
        return self._set(tokens)

    def _name(self, letter: Term) -> None:
        is_letter = letters(letter) or letter == _ECCENTRICITY
        if not isinstance(letter, str) or not is_letter or self.letter not in ("", letter):
            raise UnreadableError
        self.letter = letter

    def _end(self, tokens: Tokens) -> Term:
        for quantity in self._answer.part(tokens).read_as(Quantity) if len(tokens) < len(self._answer.tokens) else ():
            if quantity.unit in ((), ("°",)) and not quantity.nouns:
                return quantity.value
        raise UnreadableError

    def _chain(self, tokens: Tokens) -> Formula:
        terms = [self._end(side) for side in split(tokens, RELATIONS)]
        relations = [tokens[place].text for place in find(tokens, RELATIONS)]
        variable = [term for term in terms if letters(term)] or [term for term in terms if term == _ECCENTRICITY]
        if len(terms) > 3 or not variable:
            raise UnreadableError
        member = terms[1] if len(terms) == 3 else variable[0]
        tests = [
            self._solved(member, relation, right) if left is member else self._solved(member, _REVERSED[relation], left)
            for (left, right), relation in zip(pairwise(terms), relations, strict=True)
        ]
        return Formula("and", tuple(tests))

    def _solved(self, member: Term, relation: str, end: Term) -> Formula:
        """`x < 3`, or `|x - 7| < 3`, which is within 3 of 7. Nothing else is solved."""
        if not isinstance(member, Formula) or member.shape != "|#|":
            self._name(member)
            if self.letter in letters(end):
                raise UnreadableError
            return _bound(relation, end)
        line, arithmetic = member.slots[0], self._answer.comparison.arithmetic
        for letter in letters(line) or {""}:
            self._name(letter)
        offset, at_one = (arithmetic.real_value(substituted(line, {self.letter: Fraction(x)})) for x in (0, 1))
        if offset is None or at_one is None or not (slope := at_one - offset) or (arithmetic.real_value(end) or 1) < 0:
            raise UnreadableError
        if not arithmetic.equal(line, Formula(SUM, (Formula("##", (slope, self.letter)), offset))):
            raise UnreadableError
        low, high = (Formula(SUM, (-offset / slope, Formula("#/#", (end, side * abs(slope))))) for side in (-1, 1))
        return Formula("and" if relation in "<≤≠" else "or", (_bound(_REVERSED[relation], low), _bound(relation, high)))

    def _set(self, tokens: Tokens) -> Formula:
        if len(parts := split(tokens, "∪")) > 1:
            return Formula("or", tuple(map(self._set, parts)))
        if len(parts := split(tokens, ("∖", "except", "-"))) > 1 and parts[0]:
            whole, rest = self._set(parts[0]), tokens[len(parts[0]) + 1 :]
            return _without(whole, self._points(rest) if "except" in texts(tokens) else self._set(rest))
        if len(parts := split(tokens, "∩")) > 1:
            return Formula("and", tuple(map(self._set, parts)))
        spelled = "".join(text.replace("-", "") for text in texts(tokens) if text not in _IDLE).removesuffix("s")
        if spelled in _NAMED_SETS:
            return _bound(_NAMED_SETS[spelled], _ZERO) if _NAMED_SETS[spelled] else _ALL
        if held := inside(tokens, (r"\{", r"\}")):
            return self._braces(held)
        return self._interval(tokens)

    def _braces(self, held: Tokens) -> Formula:
        bars = find(held, ":") or find(held, "|")
        if not bars or not find(held, RELATIONS):
            return self._points(held)
        member, condition = held[: bars[0]], self.statement(held[bars[0] + 1 :])
        if find(member, "∈"):
            return Formula("and", (self.statement(member), condition))
        self._name(self._end(member))
        return condition

    def _points(self, tokens: Tokens) -> Formula:
        return Formula("or", tuple(_bound("=", self._end(entry)) for entry in next(entry_lists(tokens))))

    def _interval(self, tokens: Tokens) -> Formula:
        if len(tokens) > 2 and tokens[0].text in ("(", "[") and tokens[-1].text in (")", "]"):
            for entries in entry_lists(tokens[1:-1]):
                if len(entries) == 2:
                    low, high = map(self._end, entries)
                    finite = [end for end in (low, high) if end not in (_INFINITY, _MINUS_INFINITY)]
                    if len(finite) == 2 and _in_order(finite, self._answer.comparison) != finite:
                        break
                    above, below = "≥" if tokens[0].text == "[" else ">", "≤" if tokens[-1].text == "]" else "<"
                    return Formula("and", (_bound(above, low), _bound(below, high)))
        raise UnreadableError
