"""What the tokeniser gives."""

from enum import Enum, auto
from typing import NamedTuple


class Type(Enum):
    NUMBER = auto()
    """Digits: `12`, `0.5`, `0.1(6)`, `3e-4`, and `1,234`, which may yet turn out to be a list."""
    LETTER = auto()
    WORD = auto()
    """In lower case, and in English where the vocabulary has it."""
    SIGN = auto()
    """Everything else. A function keeps its backslash."""


class Token(NamedTuple):
    type: Type
    text: str
    start: int = 0
    end: int = 0
    gap: str = ""
    """What stands before it: nothing, a space or a line end."""
    upright: bool = False
    bold: bool = False


Tokens = tuple[Token, ...]


def sign(text: str) -> Token:
    """A token that stands in no text."""
    return Token(Type.SIGN, text)
