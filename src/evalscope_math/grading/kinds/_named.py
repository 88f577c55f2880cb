"""A value after its name or its working: `x = 5`, `m + n = 7 + 8 = 15`, "the area is 48", `13 = t`."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from typing import Self

from ..notation import INEQUALITIES, Tokens, Type, find, inside, outermost, split, texts, trimmed, words
from ..numeric import CALL, SUM, Formula, Term, letters, rational, read_formula, variables
from ._answer import Answer, Comparison, Kind

_GIVES = frozenset(("=", "≈", "∈", "is", "are"))
_EXTREMES = ({"min", "minimum", "least", "smallest"}, {"max", "maximum", "greatest", "largest"})


@dataclass(frozen=True)
class Named(Kind):
    signs = _GIVES
    name: Tokens
    value: Answer
    is_loose: bool = False
    """Whether the name is a sum of letters. An answer may call its value so; in a gold it is an equation."""

    @classmethod
    def read(cls, answer: Answer) -> Iterator[Self]:
        terms = split(answer.tokens, _GIVES)
        if len(terms) < 2 or not terms[-1] or find(answer.tokens, (",", ";", "or", "and", "\\\\")):
            return
        if any(find(term, INEQUALITIES) for term in terms[:-1]):
            return
        name, value = terms[0], terms[-1]
        if len(terms) == 2 and is_variable(value) and _is_number(name):
            name, value = value, name
        if any(token.type is Type.WORD for term in terms[:-1] for token in term) and not _is_description(
            terms[:-1], answer
        ):
            return
        if len(terms) > 2:
            yield cls(next(filter(is_variable, reversed(terms[:-1])), ()), answer.part(value))
        elif (formula := read_formula(name)) is None or _names(formula, name, value, answer):
            yield cls(name, answer.part(value))
        elif _is_sum_of_letters(formula) and not variables(value):
            yield cls((), answer.part(value), is_loose=True)

    @classmethod
    def implied(cls, answer: Answer) -> Iterator[Self]:
        yield cls((), answer)

    def equals(self, gold: Self, comparison: Comparison) -> bool:
        if gold.is_loose or (self.is_loose and is_variable(gold.name)):
            return False
        return names_agree(self.name, gold.name) and self.value.equals(gold.value)

    def keys(self, comparison: Comparison) -> Iterable[Hashable]:
        return self.value.keys

    def parts(self) -> Iterable[Answer]:
        return (self.value,)


def without_name(answer: Answer) -> Answer:
    return next((named.value for named in answer.read_as(Named)), answer)


def is_variable(tokens: Tokens) -> bool:
    """One letter, perhaps with a subscript or arguments."""
    if not tokens or not (tokens[0].type is Type.LETTER or tokens[0].text == "∠"):
        return False
    formula = read_formula(tokens)
    return (
        bool(letters(formula)) if isinstance(formula, str) else isinstance(formula, Formula) and formula.shape == CALL
    )


def _is_number(tokens: Tokens) -> bool:
    formula = read_formula(tokens)
    return formula is not None and not letters(formula) and not is_variable(tokens)


def _is_description(terms: list[Tokens], answer: Answer) -> bool:
    """Whether the words before a value only say what it is. "Half of the answer" and "my guess" do not."""
    outside = tuple(term[place] for term in terms for place in outermost(term))
    is_part = "of" in texts(outside) and not {"answer", "result", "it"}.isdisjoint(texts(outside))
    return not is_part and not answer.comparison.question.adds(outside, words.DOUBTING)


def _names(formula: Term, name: Tokens, value: Tokens, answer: Answer) -> bool:
    """Whether the left side of an equation only names the right side."""
    own, right = letters(formula), variables(value)
    if is_variable(name):
        return len(name) > 1 or own.isdisjoint(letters(read_formula(value) or "π"))
    if name[0].text in (r"\max", r"\min", r"\sum", r"\prod", "max", "min") or "∠" in texts(name[:2]):
        return True
    if name[0].text in "EPfg" and name[-1].text in ")]" and not find(name, ("+", "-", "*", "/")):  # E[X], f^{-1}(x)
        return True
    if rational(formula) is not None:
        return not right
    is_geometric = all(letter[0].isupper() or letter[0] == "∠" for letter in own) and (bool(own) or not right)
    is_function = isinstance(formula, Formula) and formula.shape[1:4] in ("sin", "cos", "tan", "cot", "sec", "csc")
    is_described = any(token.upright or token.text == "," for token in name)
    return (
        (is_geometric and not own & right)
        or is_described
        or (is_function and not right)
        or answer.comparison.question.asks_for(name)
    )


def _is_sum_of_letters(formula: Term) -> bool:
    return (
        isinstance(formula, Formula) and formula.shape == SUM and all(isinstance(slot, str) for slot in formula.slots)
    )


def names_agree(first: Tokens, second: Tokens) -> bool:
    """`x` is not `y`, and `a_n` is not `a_{n+1}`. But `k` may be `k_{min}`, `y` may be `f(x)`, and `S` the area."""
    one, other = ([text.lower() for text in texts(trimmed(name)) if text not in "{}"] for name in (first, second))
    if (inside(first, ("(", ")")) and inside(second, ("(", ")"))) and sorted(one) == sorted(other):
        return one == other
    if any(low.intersection(one) and high.intersection(other) for low, high in (_EXTREMES, _EXTREMES[::-1])):
        return False
    if not is_variable(first) or not is_variable(second):
        return True
    shorter, longer = sorted((one, other), key=len)
    return longer == shorter or longer[:1] == shorter or (shorter == ["y"] and "(" in longer)
