"""A number or expression, with its unit and the name of what it counts."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from decimal import Context, Decimal
from fractions import Fraction
from itertools import takewhile
from typing import Self

from .._question import Question
from ..notation import UNIT_LETTERS, Token, Tokens, Type, find, inside, is_currency, texts, tokenise, unit_of, words
from ..numeric import NEGATIVE, Formula, Term, letters, outline, rational, read_formula, significant_digits
from ._answer import Answer, Comparison, Kind
from ._suffix import opens_suffix, unit_and_nouns

_ANGLE_FUNCTIONS = ("sin", "cos", "tan", "cot", "sec", "csc")
_ROUNDING = Context(prec=9, Emax=10**9, Emin=-(10**9))


@dataclass(frozen=True)
class Quantity(Kind):
    value: Term
    unit: tuple[str, ...] = ()
    nouns: frozenset[str] = frozenset()
    shown_digits: int = 0
    """Of a decimal, which may be rounded."""
    unit_is_guessed: bool = False
    """In `2 m` the letter may as well be a variable."""

    @classmethod
    def read(cls, answer: Answer) -> Iterator[Self]:
        tokens, currency = _without_currency(answer.tokens)
        start = max(1, len(list(takewhile(_is_number_word, tokens))))
        end = next((place for place in range(start, len(tokens)) if opens_suffix(tokens, place)), len(tokens))
        yield from cls._read(tokens[:end], tokens[end:], currency, answer.comparison)
        for place in range(1, min(end, 5)):
            if tokens[place].text in UNIT_LETTERS and tokens[place].gap and tokens[place - 1].type is Type.NUMBER:
                for quantity in cls._read(tokens[:place], tokens[place:], currency, answer.comparison):
                    yield replace(quantity, unit_is_guessed=True)

    @classmethod
    def _read(cls, number: Tokens, suffix: Tokens, unit: list[str], comparison: Comparison) -> Iterator[Self]:
        if "°" in texts(number) and not any(text.endswith(_ANGLE_FUNCTIONS) for text in texts(number)):
            number, unit = tuple(token for token in number if token.text != "°"), [*unit, "°"]
        if suffix and not suffix[0].upright and all(map(comparison.question.has_variable, suffix[0].text)):
            number, suffix = number + tokenise(" ".join(suffix[0].text)), suffix[1:]  # `6mg`, where m and g are given
        value = _value(number)
        while value is not None and suffix and suffix[0].text in words.FACTORS:
            value, suffix = _times(value, Fraction(words.FACTORS[suffix[0].text])), suffix[1:]
        if value is not None and (described := unit_and_nouns(suffix, comparison)):
            parts = tuple(dict.fromkeys([*unit, *described[0]]))
            yield cls(value, parts, described[1], significant_digits(number))

    def equals(self, gold: Self, comparison: Comparison) -> bool:
        if gold.unit_is_guessed and not self.unit:
            return False
        if self.nouns and gold.nouns and self.nouns.isdisjoint(gold.nouns):
            return False
        arithmetic, digits = comparison.arithmetic, comparison.digits
        for given, expected in self._comparable_values(gold, comparison.question):
            is_rounded = self.shown_digits >= digits and arithmetic.rounds_to(given, expected, digits)
            if is_rounded or arithmetic.equal(given, expected):
                return _factors(given) >= _factors(expected) or not comparison.question.asks_to_factor
        return False

    def _comparable_values(self, gold: Self, question: Question) -> Iterator[tuple[Term, Term]]:
        units = {self.unit, gold.unit}
        if len(units - {()}) < 2 or _is_rate_of(*sorted(units, key=len)):
            yield self.value, gold.value
        is_angle = units in ({("°",), ()}, {("°",), ("rad",)})
        if units == {("%",), ()} or (is_angle and question and not question.names_angle_unit):
            yield self.plain_value(), gold.plain_value()

    def plain_value(self) -> Term:
        """A percentage as a fraction, and degrees as radians."""
        if self.unit == ("°",):
            return Formula("##", (self.value, "°"))
        return _times(self.value, Fraction(1, 100)) if self.unit == ("%",) else self.value

    def keys(self, comparison: Comparison) -> Iterator[Hashable]:
        yield value_key(self.value, comparison)
        if self.unit == ("%",):
            yield value_key(self.plain_value(), comparison)


def constant_of(answer: Answer) -> Fraction | None:
    """The value of an answer that is a real number, to 70 digits at least."""
    for quantity in answer.read_as(Quantity)[-1:]:
        value = quantity.plain_value() if quantity.unit == ("%",) else quantity.value
        return answer.comparison.arithmetic.real_value(value)
    return None


def value_key(term: Term, comparison: Comparison) -> Hashable:
    """The leading digits of the value at one fixed point."""
    value = comparison.arithmetic.rough_value(term)
    return outline(term) if value is None else _ROUNDING.divide(Decimal(value.numerator), Decimal(value.denominator))


def _times(term: Term, factor: Fraction) -> Term:
    value = rational(term)
    return Formula("##", (term, factor)) if value is None else value * factor


def _factors(term: Term) -> tuple[Fraction, Fraction]:
    """How far a formula is factored: its factors with variables, and its constant ones."""
    if isinstance(term, Formula) and term.shape == "#^{#}":
        variable, constant = _factors(term.slots[0])
        return variable * (power := rational(term.slots[1]) or 1), constant * power
    if isinstance(term, Formula) and (term.shape == NEGATIVE or not term.shape.strip("#*/")):
        variable, constant = (sum(counts, Fraction(0)) for counts in zip(*map(_factors, term.slots), strict=True))
        return variable, constant if variable < 2 else Fraction(0)  # (2x + 2)(x + 3) will do
    return (Fraction(1), Fraction(0)) if letters(term) else (Fraction(0), Fraction(term != 1))


def _is_rate_of(unit: tuple[str, ...], rate: tuple[str, ...]) -> bool:
    """Whether one is an amount of money, and the other says what it is paid for: "$18 per day"."""
    return len(unit) == 1 and is_currency(unit[0]) and rate[:2] == (unit[0], "per")


def _without_currency(tokens: Tokens) -> tuple[Tokens, list[str]]:
    place = int(tokens[0].text == "-")
    if place + 1 < len(tokens) and is_currency(currency := tokens[place].text):
        return tokens[:place] + tokens[place + 1 :], [unit_of(currency) or currency]
    return tokens, []


def _is_number_word(token: Token) -> bool:
    known = (words.NUMBERS, words.FACTORS, words.DENOMINATORS, words.ORDINALS)
    return all(any(part in table for table in known) for part in token.text.split("-"))


def _value(tokens: Tokens) -> Term | None:
    if not tokens or find(tokens, ("mod",)):
        return None
    if tokens[0].type is Type.WORD:
        return _spelled_number([part for text in texts(tokens) for part in text.split("-")])
    if len(tokens) == 3 and "," in tokens[1].text and inside(tokens, ("(", ")"), ("[", "]")):
        return None  # (1,234) is a pair
    return read_formula(tokens)


def _spelled_number(parts: list[str]) -> Fraction | None:
    """ "seventeen", "two hundred five", "two thirds", "fifth"."""
    if len(parts) == 1 and parts[0] in words.ORDINALS:
        return Fraction(words.ORDINALS[parts[0]])
    denominator = words.DENOMINATORS.get(parts[-1]) if len(parts) == 2 else None
    total = group = 0
    for part in parts[:-1] if denominator else parts:
        if part in words.NUMBERS and group % (10 if words.NUMBERS[part] < 10 else 100) == 0:
            group += words.NUMBERS[part]
        elif part in words.FACTORS and group:
            group *= words.FACTORS[part]
            if words.FACTORS[part] >= 1000:
                total, group = total + group, 0
        else:
            return None
    return Fraction(total + group, denominator or 1)
