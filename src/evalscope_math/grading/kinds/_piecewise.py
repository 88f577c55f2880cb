"""A value for each of several cases. Two are equal as functions, however their cases are cut and ordered."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import Self

from ..notation import RELATIONS, Tokens, Type, find, inside, split, texts, trimmed
from ..numeric import CASES, Formula, Term, difference, letters, read_formula
from ._answer import Answer, Comparison, Kind
from ._quantity import Quantity, value_key

_OPENS_TEST = frozenset(("&", "if", "for", "when", "otherwise", "else"))
_IDLE = _OPENS_TEST | {"is", "all", "an", "integer"}
_PARITIES = {"even": Fraction(0), "odd": Fraction(1)}
_ALWAYS = Formula("and", ())


@dataclass(frozen=True)
class Piecewise(Kind):
    signs = _OPENS_TEST | {r"\begin{cases}"}
    function: Term

    @classmethod
    def read(cls, answer: Answer) -> Iterator[Self]:
        body = inside(answer.tokens, (r"\begin{cases}", r"\end"))
        rows = split(body, ("\\\\",)) if body else _cases_in_prose(answer.tokens)
        cases = [case for row in rows if (case := _case(trimmed(row)))]
        if len(cases) == len(rows) > 1:
            cases.sort(key=lambda case: case[0] == _ALWAYS)
            yield cls(Formula(CASES, tuple(term for case in cases for term in case)))

    @classmethod
    def implied(cls, answer: Answer) -> Iterator[Self]:
        return (cls(quantity.value) for quantity in answer.read_as(Quantity) if not quantity.unit)

    def equals(self, gold: Self, comparison: Comparison) -> bool:
        # Against a plain gold, the answer's cases must cover every point; and a plain answer leaves none out.
        return bool(letters(self.function, gold.function)) and comparison.arithmetic.equal(self.function, gold.function)

    def keys(self, comparison: Comparison) -> Iterator[Hashable]:
        yield value_key(self.function, comparison)


def _cases_in_prose(tokens: Tokens) -> list[Tokens]:
    """ "1 if n is odd, and 0 otherwise": a case ends at the last separator before the next test."""
    starts = [0]
    for test, following in pairwise(find(tokens, _OPENS_TEST)):
        ends = [place for place in find(tokens, (",", ";", "and", "\\\\")) if test < place < following - 1]
        starts += [place + 1 for place in ends[-1:]]
    return [tokens[start : end - 1] for start, end in pairwise([*starts, len(tokens) + 1])]


def _case(row: Tokens) -> tuple[Term, Term] | None:
    opening = (find(row, _OPENS_TEST) or find(row, ",") or [0])[0]
    value = read_formula(trimmed(split(row[:opening], ("=",))[-1]))
    condition = trimmed(tuple(token for token in row[opening:] if token.text not in _IDLE))
    test = _test(condition) if condition else _ALWAYS if {"otherwise", "else"} & set(texts(row)) else None
    return None if value is None or test is None else (test, value)


def _test(tokens: Tokens) -> Formula | None:
    for word, separators in (("or", ("or",)), ("and", ("and", ","))):
        if len(parts := split(tokens, separators)) > 1:
            tests = [test for part in parts if (test := _test(part))]
            return Formula(word, tuple(tests)) if len(tests) == len(parts) else None
    if len(tokens) == 2 and (parity := _PARITIES.keys() & texts(tokens)):
        letter = [token.text for token in tokens if token.type is Type.LETTER]
        return _congruent(letter[0], _PARITIES[parity.pop()], Fraction(2)) if letter else None
    if len(tokens) == 3 and tokens[1].text in "|∤" and (pair := _formulas([tokens[:1], tokens[2:]])):
        return Formula("and" if tokens[1].text == "|" else "not", (_congruent(pair[1], Fraction(0), pair[0]),))
    if "mod" in texts(tokens):
        plain = tuple(token for token in tokens if token.text not in ("(", ")"))
        terms = _formulas(split(plain, ("=", "mod")))
        return _congruent(*terms) if len(terms) == 3 and texts(plain).index("mod") > len(split(plain, "=")[0]) else None
    relations, sides = find(tokens, RELATIONS), _formulas(split(tokens, RELATIONS))
    if not relations or not sides:
        return None
    return Formula(
        "and", tuple(Formula(tokens[at].text, pair) for at, pair in zip(relations, pairwise(sides), strict=True))
    )


def _formulas(parts: list[Tokens]) -> list[Term]:
    """Of all the parts, or of none."""
    terms = [term for part in parts if (term := read_formula(part)) is not None]
    return terms if len(terms) == len(parts) else []


def _congruent(term: Term, residue: Term, modulus: Term) -> Formula:
    return Formula("=", (Formula(r"#\mod #", (difference(term, residue), modulus)), Fraction(0)))
