"""Searching backwards: the last use of a word counts, and it is nearly always close to the end."""

import re
from collections.abc import Iterator

from .limits import MAX_MARKS

_FIRST_WINDOW = 700
_NEEDLES = ("nswer", "NSWER", "答")
_ANY_NEEDLE = re.compile("|".join(_NEEDLES))


def answer_words(text: str, low: int = 0) -> Iterator[int]:
    """Where the word "answer" starts in `text[low:]`, in English or Chinese: the last MAX_MARKS, last first."""
    window, top, left = _FIRST_WINDOW, len(text), MAX_MARKS
    if top - low < window and not _ANY_NEEDLE.search(text, low):
        return
    while top > low and left:
        bottom = max(low, top - window)
        found = []
        for needle in _NEEDLES:
            position = top + len(needle) - 1
            for _ in range(left):
                position = text.rfind(needle, bottom, position)
                if position < 0:
                    break
                found.append(max(0, position - needle.isascii()))
        found = sorted(found, reverse=True)[:left]
        yield from found
        top, window, left = bottom, window * 32, left - len(found)
