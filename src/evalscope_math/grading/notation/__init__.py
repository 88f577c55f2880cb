"""Text -> tokens, once, and the one vocabulary that extraction and the kinds share."""

from . import words
from ._groups import closing, depth, find, inside, outermost, split, texts, trimmed
from ._symbols import CLOSERS, FUNCTIONS, INEQUALITIES, OPENERS, RELATIONS
from ._tokeniser import tokenise
from ._tokens import Token, Tokens, Type, sign
from ._units import GENERAL_NOUNS, UNIT_LETTERS, is_currency, unit_of

__all__ = [
    "CLOSERS",
    "FUNCTIONS",
    "GENERAL_NOUNS",
    "INEQUALITIES",
    "OPENERS",
    "RELATIONS",
    "UNIT_LETTERS",
    "Token",
    "Tokens",
    "Type",
    "closing",
    "depth",
    "find",
    "inside",
    "is_currency",
    "outermost",
    "sign",
    "split",
    "texts",
    "tokenise",
    "trimmed",
    "unit_of",
    "words",
]
