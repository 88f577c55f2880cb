"""The structure of an answer. Every `str` here is normalised text."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class Quantity:
    """A number or expression. A base and a modulus count as units: they too may be left out on one side.

    `product` is the other reading of a unit that could be variables, as in `2 m`.
    """

    text: str
    unit: str = ""
    percent: bool = False
    product: str | None = None
    unit_is_a_letter: bool = False


@dataclass(frozen=True, slots=True)
class Words:
    text: str


@dataclass(frozen=True, slots=True)
class Choice:
    """A multiple-choice letter, and the option's content where it was given too."""

    letter: str
    content: Node | None = None


GroupKind = Literal["list", "or", "set", "()", "[]", "(]", "[)", "column", "row", "matrix", "ratio"]


@dataclass(frozen=True, slots=True)
class Group:
    """Several entries. Whether `()` is a tuple or an interval is settled by what it is compared with."""

    kind: GroupKind
    items: tuple[Node, ...]


@dataclass(frozen=True, slots=True)
class Equation:
    """`left = right`, where `value` is the reading of `right`. `worked` if more terms stood between."""

    left: str
    right: str
    value: Node
    worked: bool = False


@dataclass(frozen=True, slots=True)
class Inequality:
    """Two or three terms, always read from small to large: the signs are <, ≤ and ≠."""

    terms: tuple[str, ...]
    signs: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class SetOperation:
    sign: Literal["∪", "∩", "∖"]
    operands: tuple[Node, ...]


Node = Quantity | Words | Choice | Group | Equation | Inequality | SetOperation

EMPTY_SET = Group("set", ())
REAL_LINE = SetOperation("∪", (Group("()", (Quantity("-∞"), Quantity("∞"))),))
