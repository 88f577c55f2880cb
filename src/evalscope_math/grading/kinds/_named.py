"""A value after its name or its working: `x = 5`, `m + n = 7 + 8 = 15`, "the area is 48", `13 = t`."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from ..notation import INEQUALITIES, Tokens, Type, find, inside, outermost, split, texts, trimmed, words
from ..numeric import CALL, SUM, Formula, Term, letters, read_formula, variables
from ._answer import Answer, Comparison, Wrapper
from ._lists import SEPARATORS

_GIVES = frozenset(("=", "≈", "∈", "is", "are"))
_EXTREMES = ({"min", "minimum", "least", "smallest"}, {"max", "maximum", "greatest", "largest"})
_VALUES_OF = frozenset(("value", "sum", "product", "coefficient")).union(*_EXTREMES)


@dataclass(frozen=True)
class Named(Wrapper):
    signs = _GIVES
    name: Tokens = ()
    is_loose: bool = False
    """Whether the name is a sum of letters. An answer may call its value so; in a gold it is an equation."""

    @classmethod
    def read(cls, answer: Answer) -> Iterator[Self]:
        *names, value = split(answer.tokens, _GIVES)
        if not names or not value or find(answer.tokens, SEPARATORS) or not _only_name(names, answer):
            return
        if "=" in answer.texts and _ends_in_an_equation(names[-1], value, answer):
            return
        if len(names) > 1:
            yield cls(answer.part(value), next(filter(is_variable, reversed(names)), ()))
            return
        name = names[0]
        if is_variable(value) and _is_number(name):
            name, value = value, name
        opens_with_number = bool(name) and name[0].type is Type.NUMBER
        if "=" not in answer.texts and (opens_with_number or _is_number(name)):  # "√5 ≈ 2", "5 is wrong"
            return
        if find(name[1:-1], ",") and name[0].text == value[0].text == "(":  # a tuple matches its entries by name
            return
        if (formula := read_formula(name)) is None or _names(formula, name, value, answer):
            yield cls(answer.part(value), name)
        elif _is_sum_of_letters(formula) and not variables(value):
            yield cls(answer.part(value), is_loose=True)

    def equals(self, gold: Self, comparison: Comparison) -> bool:
        if gold.is_loose or (self.is_loose and is_variable(gold.name)):
            return False
        return _names_agree(self.name, gold.name) and self.value.equals(gold.value)


def without_name(answer: Answer) -> Answer:
    return next((named.value for named in answer.read_as(Named)), answer)


def is_variable(tokens: Tokens) -> bool:
    """One letter, perhaps with a subscript or arguments."""
    if not tokens or not (tokens[0].type is Type.LETTER or tokens[0].text == "∠"):
        return False
    formula = read_formula(tokens)
    return formula.shape == CALL if isinstance(formula, Formula) else formula is not None and bool(letters(formula))


def _is_number(tokens: Tokens) -> bool:
    formula = read_formula(tokens)
    return formula is not None and not letters(formula) and not is_variable(tokens)


def _only_name(names: list[Tokens], answer: Answer) -> bool:
    """Whether what stands before a value only says what it is. "Half of the answer" and "my guess" do not."""
    outside = tuple(name[place] for name in names for place in outermost(name))
    said = set(texts(outside))
    # Before "=" a name may be made up. In a sentence, every word must be known.
    unknown = frozenset(token.text for token in outside if token.type is Type.WORD) - words.NAMING - {"of", "it"}
    is_part = "of" in said and bool(said & {"answer", "result", "it"})
    is_foreign = answer.comparison.question.adds(outside, words.DOUBTING if "=" in answer.texts else unknown)
    return not (is_part or is_foreign or said & INEQUALITIES)


def _ends_in_an_equation(name: Tokens, value: Tokens, answer: Answer) -> bool:
    """Whether a label only introduces an equation: `l: x + y = 0` and "the roots of t^2 = 4" give no value."""
    breaks = [place for place in outermost(name) if name[place].type is Type.WORD or name[place].text in "|:"]
    side = name[breaks[-1] + 1 :] if breaks else ()
    if not variables(side) or not _VALUES_OF.isdisjoint(texts(name)) or (formula := read_formula(side)) is None:
        return False
    return read_formula(name) is None and not _names(formula, side, value, answer) and not _is_sum_of_letters(formula)


def _names(formula: Term, name: Tokens, value: Tokens, answer: Answer) -> bool:
    """Whether the left side of an equation only names the right side."""
    own, right = letters(formula), variables(value)
    if is_variable(name):
        return len(name) > 1 or own.isdisjoint(letters(read_formula(value) or "π"))
    if name[0].text in (r"\max", r"\min", r"\sum", r"\prod", "max", "min") or "∠" in texts(name[:2]):
        return True
    if name[0].text in "EPfg" and name[-1].text in ")]" and not find(name, ("+", "-", "*", "/")):  # E[X], f^{-1}(x)
        return True
    is_geometric = all(letter[0].isupper() or letter[0] == "∠" for letter in own) and (bool(own) or not right)
    is_function = isinstance(formula, Formula) and formula.shape[1:4] in ("sin", "cos", "tan", "cot", "sec", "csc")
    is_described = any(token.upright or token.text == "," for token in name)
    is_conventional = (is_geometric and not own & right) or is_described or (is_function and not right)
    return is_conventional or answer.comparison.question.asks_for(name)


def _is_sum_of_letters(formula: Term) -> bool:
    return (
        isinstance(formula, Formula) and formula.shape == SUM and all(isinstance(slot, str) for slot in formula.slots)
    )


def _names_agree(first: Tokens, second: Tokens) -> bool:
    """`x` is not `y`, and `a_n` is not `a_{n+1}`. But `k` may be `k_{min}`, `y` may be `f(x)`, and `S` the area."""
    one, other = ([text.lower() for text in texts(trimmed(name)) if text not in "{}"] for name in (first, second))
    if (inside(first, ("(", ")")) and inside(second, ("(", ")"))) and sorted(one) == sorted(other):
        return one == other
    if any(low.intersection(one) and high.intersection(other) for low, high in (_EXTREMES, _EXTREMES[::-1])):
        return False
    if not is_variable(first) or not is_variable(second):
        return one[:1] != other[:1] or ("^" in one) == ("^" in other)  # f is not f^{-1}
    shorter, longer = sorted((one, other), key=len)
    return longer == shorter or longer[:1] == shorter or (shorter == ["y"] and "(" in longer)
