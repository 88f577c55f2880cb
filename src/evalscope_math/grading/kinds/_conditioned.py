"""A value with a statement of its domain, or of where it is reached: `2^k, k ≥ 2`, "5 when x = 2"."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Self

from ..notation import INEQUALITIES, RELATIONS, Tokens, Type, find, inside, sign, split, texts, trimmed, words
from ..numeric import variables
from ._answer import Answer, Comparison, Wrapper
from ._collection import pair_off
from ._named import is_variable

_NUMBER_SETS = {
    "ℤ": "integer",
    "Z": "integer",
    "ℕ": "natural",
    "ℚ": "rational",
    "ℂ": "complex",
    "ℝ": "real",
    "R": "real",
}
_SIGNS = {">0": "positive", "+": "positive", "≥0": "nonnegative", "≠0": "nonzero", "*": "nonzero"}
_CLASSES = words.listed("odd even prime")
_PROPERTIES = _CLASSES | {"negative", *_SIGNS.values()}
_IDLE = (
    words.CONDITIONS
    | words.ARTICLES
    | words.listed("all any some every each is are arbitrary fixed given constant number value parameter and equality")
)


@dataclass(frozen=True)
class Conditions:
    relations: list[Answer] = field(default_factory=list)
    number_sets: set[str] = field(default_factory=set)
    properties: set[str] = field(default_factory=set)

    def agree(self, gold: "Conditions") -> bool:
        if Conditions() in (self, gold):
            return True
        # "For all real x" is said in passing, so it counts only where it is all that is said.
        given, expected = (sets - {"real"} or sets for sets in (self.number_sets, gold.number_sets))
        if given and expected and given != expected:
            return False
        return self.properties == gold.properties and pair_off(self.relations, gold.relations)


@dataclass(frozen=True)
class Conditioned(Wrapper):
    signs = words.CONDITIONS | {",", "(", ";", "all", "every", "|", ":"}
    decisive = True
    conditions: Conditions = field(default_factory=Conditions)

    @classmethod
    def read(cls, answer: Answer) -> Iterator[Self]:
        value, rest = _value_and_conditions(answer.tokens)
        if value and (conditions := _conditions(rest, answer)) is not None:
            yield cls(answer.part(value), conditions)

    def equals(self, gold: Self, comparison: Comparison) -> bool:
        # "n ≥ 5 for odd n" is another set of numbers than "n ≥ 5", and no interval holds only integers.
        is_narrowed = _CLASSES & (self.conditions.properties ^ gold.conditions.properties)
        inequalities = [bool(find(side.value.tokens, INEQUALITIES)) for side in (self, gold)]
        is_discrete = "integer" in self.conditions.number_sets ^ gold.conditions.number_sets
        if any(inequalities) and (is_narrowed or (is_discrete and not all(inequalities))):
            return False
        return self.conditions.agree(gold.conditions) and self.value.equals(gold.value)


def _value_and_conditions(tokens: Tokens) -> tuple[Tokens, Tokens]:
    """Both are empty where there are no conditions."""
    if (held := inside(tokens, (r"\{", r"\}"))) and len(parts := split(held, "|:")) == 2:  # {2^k : k ≥ 0}
        return (parts[0], parts[1]) if len(parts[0]) > 1 and not find(parts[0], "∈") else ((), ())
    if tokens[0].text in ("all", "every") and find(tokens, INEQUALITIES):  # all integers n ≥ 4
        start = next(place for place, token in enumerate(tokens) if token.type is not Type.WORD)
        return tokens[start:], tokens[:start]
    for place in find(tokens, words.CONDITIONS | {",", "(", ";"})[:8]:
        value, rest = trimmed(tokens[:place]), tokens[place:]
        rest = trimmed((inside(rest, ("(", ")")) or ()) if rest[0].text == "(" else rest)
        if value and rest and _is_about(rest, value):
            return value, rest
    return (), ()


def _is_about(rest: Tokens, value: Tokens) -> bool:
    """Whether what follows a value is a condition on it. Without a word to say so, it must restrict its letters."""
    own = value[2:] if texts(value[1:2]) in (("=",), ("∈",)) else value  # the name of the value is not in it
    shares_letter = bool(variables(rest) & variables(own))
    if rest[0].text in words.CONDITIONS:  # but "11 for odd n" is one case of several
        return shares_letter or (_CLASSES | {"if"}).isdisjoint(texts(rest))
    if find(value, INEQUALITIES):  # a second inequality is part of the value
        return shares_letter and len(rest) == 3 and rest[1].text == "∈" and rest[2].text in _NUMBER_SETS
    restricts = find(rest, INEQUALITIES | {"∈", "…"}) or any(token.type is Type.WORD for token in rest)
    return shares_letter and bool(restricts) and (not find(rest, "=") or rest[-1].text == "…")


def _conditions(tokens: Tokens, answer: Answer) -> Conditions | None:
    """None unless every word and formula is a condition."""
    said = {token.text for token in tokens if token.type is Type.WORD}
    meant = {word.replace("-", "").removesuffix("s") for word in said - _IDLE}
    if not meant <= _IDLE | _PROPERTIES | set(_NUMBER_SETS.values()):
        return None
    conditions = Conditions([], meant.intersection(_NUMBER_SETS.values()), meant & _PROPERTIES)
    if _counts_up(tokens):
        tokens = (*tokens[: find(tokens, "=")[0]], sign("≥"), tokens[find(tokens, "=")[0] + 1])
    if not all(_add_formula(formula, conditions, answer) for formula in split(tokens, {",", *said}) if formula):
        return None
    if "natural" in conditions.number_sets:
        conditions.number_sets.remove("natural")
        conditions.number_sets.add("integer")
        conditions.properties.update(() if conditions.relations or conditions.properties else ["positive"])
    return conditions


def _counts_up(tokens: Tokens) -> bool:
    """`k = 0, 1, 2, …` is `k ≥ 0`."""
    *numbers, last = "".join(texts(tokens)).partition("=")[2].split(",")
    return last == "…" and bool(find(tokens, "=")) and len(numbers) > 1 and ",".join(numbers) in "0,1,2,3,4,5,6"


def _add_formula(formula: Tokens, conditions: Conditions, answer: Answer) -> bool:
    spelled = [text for text in texts(formula) if text not in "{}"]
    if len(spelled) > 2 and spelled[1] == "∈" and spelled[2] in _NUMBER_SETS:
        conditions.number_sets.add(_NUMBER_SETS[spelled[2]])
        bound = "".join(spelled[4:])
        conditions.properties.update([_SIGNS[bound]] if bound in _SIGNS else [])
        return len(spelled) == 3 or bound in _SIGNS
    if spelled[1:2] == ["("]:  # f(0) = 1 is a second case
        return False
    bound = "".join(spelled[1:])
    if meaning := _SIGNS.get(">0" if bound == "≥1" and spelled[0] in "kmn" else bound):
        conditions.properties.add(meaning)
    elif is_relation := find(formula, RELATIONS | {"∈"}):
        conditions.relations.append(answer.part(formula))
    return bool(meaning or is_relation) or is_variable(formula)
