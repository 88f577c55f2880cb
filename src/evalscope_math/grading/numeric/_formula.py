r"""A formula is a shape with slots: `3\sqrt{13}` is `##` of 3 and (`\sqrt{#}` of 13)."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from ..notation import Tokens, Type


class Formula(NamedTuple):
    shape: str
    """LaTeX with a # for each slot, or one of the names below."""
    slots: tuple["Term", ...]


Term: TypeAlias = Fraction | str | Formula
"""A number, the name of a variable or constant, or a formula."""

SUM, NEGATIVE = "sum", "negative"
CALL = "call"
"""An unknown function's name, then its arguments."""
SERIES = (r"\sum", r"\prod")
"""The index, its first and last value, and the term."""
CASES = "cases"
"""A test and a value for each case. A test is "and", "or" or "not" of tests, or a relation between two terms."""

CONSTANTS = frozenset({"π", "e", "i", "°", "∞"})
_SIGNS = {"<": (-1,), "≤": (-1, 0), "=": (0,), "≠": (-1, 1), "≥": (0, 1), ">": (1,)}


def within(term: Term) -> Iterator[Term]:
    """The term and all its parts."""
    parts = [term]
    while parts:
        yield (part := parts.pop())
        if isinstance(part, Formula):
            parts += part.slots[1:] if part.shape == CALL else part.slots


def letters(*terms: Term) -> set[str]:
    """The variables."""
    return {part for term in terms for part in within(term) if isinstance(part, str)} - CONSTANTS


def variables(tokens: Tokens) -> set[str]:
    """The same, of tokens that need not be a formula."""
    return {token.text for token in tokens if token.type is Type.LETTER and not token.upright} - CONSTANTS


def substituted(term: Term, values: Mapping[str, Term]) -> Term:
    if isinstance(term, Formula):
        return Formula(term.shape, tuple(substituted(slot, values) for slot in term.slots))
    return values.get(term, term) if isinstance(term, str) else term


def negated(term: Term) -> Term:
    if isinstance(term, Formula) and term.shape in (SUM, NEGATIVE):
        return Formula(SUM, tuple(map(negated, term.slots))) if term.shape == SUM else term.slots[0]
    return Formula(NEGATIVE, (term,))


def difference(left: Term, right: Term) -> Formula:
    return Formula(SUM, (left, negated(right)))


def outline(term: Term) -> Hashable:
    """What two spellings of one expression share, if they differ only in the order of terms and factors."""
    if not isinstance(term, Formula):
        return term
    if term.shape == "|#|":  # |2 - t| is |t - 2|
        return term.shape, frozenset((outline(term.slots[0]), outline(negated(term.slots[0]))))
    parts = [outline(slot) for slot in term.slots]
    if term.shape == SUM or not term.shape.strip("#*"):
        return term.shape == SUM, tuple(sorted(parts, key=repr))
    return term.shape, tuple(parts)


def holds(test: Term, compare: Callable[[Term, Term], int]) -> bool:
    """Whether a test is met. `compare` gives the sign of the difference between two terms."""
    assert isinstance(test, Formula)
    if test.shape in _SIGNS:
        return compare(*test.slots) in _SIGNS[test.shape]
    met = (holds(part, compare) for part in test.slots)
    return all(met) if test.shape == "and" else any(met) != (test.shape == "not")
