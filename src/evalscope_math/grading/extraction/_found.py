"""What extraction gives, and how it searches."""

from functools import cache
from typing import NamedTuple

from .._verdict import Rule
from ..limits import MAX_MARKS
from ..notation import Tokens, Type, tokenise, words

_ANSWER_WORDS = sorted(words.ANSWER, key=len)  # the longest that fits is found last
_ASCII_ANSWER_WORDS = [word for word in _ANSWER_WORDS if word.isascii()]
_DELIMITERS = (("$", "$"), (r"\(", r"\)"), (r"\[", r"\]"), ("**", "**"))
_BLANKS = frozenset(("?", "_", ".", "…", "□", "-", "{", "}", "<", ">", "[", "]", "(", ")", r"\square", r"\Box", "*"))
_RARE_IN_MATHS = "[NRGKY"  # the last is the rarest
_STAND_INS = frozenset("your the my final answer goes here".split())


class Found(NamedTuple):
    answer: str
    """Empty where the last mark is cut off, which leaves the response without an answer."""
    rule: Rule = Rule.CONCLUSION
    end: int = 0
    """Where the mark ends in the reply."""
    is_weak: bool = False
    """Whether another value could well have been meant."""
    whole: str = ""
    """The mark's whole text, where `answer` is only its conclusion."""


def place_of(text: str, phrase: str, start: int = 0) -> int:
    """As `str.find`. A single character is sought many times as fast, and most texts lack a marker's rarest."""
    return text.find(phrase, start) if _rarest(phrase) in text else -1


@cache
def _rarest(phrase: str) -> str:
    return max(phrase, key=lambda character: (not character.isascii(), _RARE_IN_MATHS.find(character)))


def is_placeholder(text: str) -> bool:
    """Whether a mark holds nothing, a blank to fill in, or the prompt's "your answer here"."""
    if len(text) > 40 or text[-1:].isdigit():
        return False
    return all(token.text in (_STAND_INS if token.type is Type.WORD else _BLANKS) for token in tokenise(text))


def as_written(text: str, tokens: Tokens) -> str:
    """The text from the first token to the last, with the other half of any dress that opens or closes in it."""
    start, end = tokens[0].start, tokens[-1].end
    if text.endswith(r"\left", 0, start):
        start -= len(r"\left")
    if text.count("{", start, end) > text.count("}", start, end) and text[end : end + 2].lstrip().startswith("}"):
        end = text.index("}", end) + 1
    for opener, closer in _DELIMITERS:
        written = text[start:end].replace(r"\$", "")
        if closer in written and text[:start].rstrip().endswith(opener):
            start = text.rindex(opener, 0, start)
        if opener in written and text[end:].lstrip().startswith(closer):
            end = text.index(closer, end) + len(closer)
    return text[start:end]


def answer_words(text: str, low: int) -> list[tuple[int, int]]:
    """Where the word "answer" stands after `low`, in any language, last first."""
    lower = text[low:].replace("İ", "i").lower()  # that one letter would become two
    ends: dict[int, int] = {}
    for word in _ASCII_ANSWER_WORDS if lower.isascii() else _ANSWER_WORDS:
        place = len(lower)
        for _ in range(MAX_MARKS if _rarest(word) in lower else 0):
            if (place := lower.rfind(word, 0, place)) < 0:
                break
            ends[low + place] = low + place + len(word)
    return sorted(ends.items(), reverse=True)[:MAX_MARKS]
