"""A value with a statement of its domain, or of where it is reached: `2^k, k ≥ 2`, "5 when x = 2"."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Self

from ..notation import INEQUALITIES, RELATIONS, Tokens, Type, find, inside, split, texts, trimmed, words
from ._answer import Answer, Comparison, Kind
from ._collection import pair_off
from ._named import is_variable

_NUMBER_SETS = {"ℤ": "integer", "ℕ": "natural", "ℚ": "rational", "ℂ": "complex", "ℝ": "real"}
_PROPERTIES = frozenset("positive negative nonnegative nonzero odd even prime".split())
_IDLE = words.CONDITIONS | frozenset(
    "all any some every each a an the is are arbitrary fixed given constant number value parameter and equality "
    "being".split()
)
_SIGNS = {">0": "positive", "+": "positive", "≥0": "nonnegative", "≠0": "nonzero", "*": "nonzero"}


@dataclass(frozen=True)
class Conditions:
    relations: list[Answer] = field(default_factory=list)
    number_sets: set[str] = field(default_factory=set)
    properties: set[str] = field(default_factory=set)

    def __bool__(self) -> bool:
        return bool(self.relations or self.number_sets or self.properties)

    def agree(self, gold: "Conditions") -> bool:
        if not self or not gold:
            return True
        # "For all real x" is said in passing, so it counts only where it is all that is said.
        given, expected = (sets - {"real"} or sets for sets in (self.number_sets, gold.number_sets))
        if given and expected and given != expected:
            return False
        return self.properties == gold.properties and pair_off(self.relations, gold.relations)


@dataclass(frozen=True)
class Conditioned(Kind):
    signs = words.CONDITIONS | {",", "(", ";"}
    decisive = True
    value: Answer
    conditions: Conditions

    @classmethod
    def read(cls, answer: Answer) -> Iterator[Self]:
        tokens = answer.tokens
        for place in find(tokens, cls.signs)[:8]:
            value, rest = trimmed(tokens[:place]), tokens[place:]
            rest = trimmed((inside(rest, ("(", ")")) or ()) if rest[0].text == "(" else rest)
            if value and rest and _is_about(rest, value):
                if (conditions := _conditions(rest, answer)) is not None:
                    yield cls(answer.part(value), conditions)
                return

    @classmethod
    def implied(cls, answer: Answer) -> Iterator[Self]:
        yield cls(answer, Conditions())

    def equals(self, gold: Self, comparison: Comparison) -> bool:
        return self.conditions.agree(gold.conditions) and self.value.equals(gold.value)

    def keys(self, comparison: Comparison) -> Iterable[Hashable]:
        return self.value.keys

    def parts(self) -> Iterable[Answer]:
        return (self.value,)


def _is_about(rest: Tokens, value: Tokens) -> bool:
    """Whether what follows a value is a condition on it. Without a word to say so, it must restrict its letters."""
    if rest[0].text in words.CONDITIONS:
        # "11 for odd n" is one case of several.
        return {"if", "odd", "even", "prime"}.isdisjoint(texts(rest)) or _shares_letter(rest, value)
    restricts = any(token.text in INEQUALITIES or token.text == "∈" or token.type is Type.WORD for token in rest)
    return restricts and not find(rest, ("=",)) and not find(value, INEQUALITIES) and _shares_letter(rest, value)


def _shares_letter(rest: Tokens, value: Tokens) -> bool:
    own = value[2:] if texts(value[1:2]) in (("=",), ("∈",)) else value  # the name of the value is not in it
    return any(token.type is Type.LETTER and token.text in texts(own) for token in rest)


def _conditions(tokens: Tokens, answer: Answer) -> Conditions | None:
    """None unless every word and formula is a condition."""
    conditions = Conditions()
    said = [token.text.replace("-", "").removesuffix("s") for token in tokens if token.type is Type.WORD]
    idle = {word.removesuffix("s") for word in _IDLE}
    if not all(word in idle or word in _PROPERTIES or word in _NUMBER_SETS.values() for word in said):
        return None
    conditions.properties.update(_PROPERTIES.intersection(said))
    conditions.number_sets.update(word for word in said if word in _NUMBER_SETS.values())
    for formula in filter(None, split(tokens, {",", *(token.text for token in tokens if token.type is Type.WORD)})):
        if not _add_formula(formula, conditions, answer):
            return None
    if "natural" in conditions.number_sets:
        conditions.number_sets.remove("natural")
        conditions.number_sets.add("integer")
        conditions.properties.update(() if conditions.relations or conditions.properties else ["positive"])
    return conditions


def _add_formula(formula: Tokens, conditions: Conditions, answer: Answer) -> bool:
    spelled = [text for text in texts(formula) if text not in "{}"]
    if len(spelled) > 2 and spelled[1] == "∈" and spelled[2] in _NUMBER_SETS:
        conditions.number_sets.add(_NUMBER_SETS[spelled[2]])
        sign = _SIGNS.get("".join(spelled[4:]))
        conditions.properties.update([sign] if sign else [])
        return len(spelled) == 3 or bool(sign)
    bound = "".join(spelled[1:])
    if sign := _SIGNS.get(">0" if bound == "≥1" and spelled[0] in "kmn" else bound):
        conditions.properties.add(sign)
    elif find(formula, RELATIONS | {"∈"}):
        if find(formula, ("=",)) and "(" in spelled[1:2]:  # f(0) = 1 is a second case
            return False
        conditions.relations.append(answer.part(formula))
    elif not is_variable(formula):
        return False
    return True
