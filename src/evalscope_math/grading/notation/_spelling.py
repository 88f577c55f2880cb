"""Tell a word from a product of letters. Models write both without a sign of which is meant."""

from . import words
from ._tokens import Token, Type
from ._units import unit_of

OPERATORS = frozenset("+-*/^_=")
_VOCABULARY = words.MEANINGFUL | words.SHORT | words.NAMING | words.PLANNING | {"yes", "all", "any", "odd", "for"}


def is_word(letters: str, last: Token, gap: str, following: str) -> bool:
    """Whether a run of letters is a word, rather than `abc` or `mn`. `last` and `gap` stand before it."""
    lower = letters.lower()
    if len(letters) > 4 or not letters.isascii():
        return True
    if letters.isupper():  # points, as in ABCD
        is_known = lower in _VOCABULARY or (len(letters) == 3 and bool(unit_of(lower)))
        return is_known and last.text not in ("∠", "△")
    stands_apart = (bool(gap) or last.text in ("", "(")) and last.text not in OPERATORS
    if lower in words.ORDINAL_ENDINGS or unit_of(lower):
        return len(letters) > 2 or stands_apart or last.type is Type.NUMBER or last.text == "/" or lower == "th"
    if len(letters) == 2:
        is_after_value = lower in ("is", "or") or (lower in ("am", "pm") and last.type is Type.NUMBER)
        return lower in words.SHORT and (stands_apart or is_after_value) and following not in ("+", "^", "=", "/")
    are_neighbours = ord(max(lower)) - ord(min(lower)) <= len(lower) == len(set(lower))
    is_glued = last.type is Type.NUMBER and not gap
    return lower in _VOCABULARY or (not are_neighbours and not is_glued and any(vowel in lower for vowel in "aeiouy"))
