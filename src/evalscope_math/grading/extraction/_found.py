"""What extraction gives, and how it searches."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from .._verdict import Rule
from ..limits import MAX_MARKS
from ..notation import Tokens, Type, tokenise, words

_ANSWER_WORD = re.compile("|".join(sorted(words.ANSWER, key=len, reverse=True)), re.IGNORECASE)
_DELIMITERS = (("$", "$"), (r"\(", r"\)"), (r"\[", r"\]"), ("**", "**"))
_BLANKS = frozenset(("?", "_", ".", "…", "□", "-", "{", "}", "<", ">", "[", "]", "(", ")", r"\square", r"\Box", "*"))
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


def is_placeholder(text: str) -> bool:
    """Whether a mark holds nothing, a blank to fill in, or the prompt's "your answer here"."""
    if text[:1].isdigit() or len(text) > 40:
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


def answer_words(text: str, low: int) -> Iterator[re.Match[str]]:
    """The word "answer" in any language, last first."""
    return islice(last_first(_ANSWER_WORD, text, low), MAX_MARKS)


def last_first(pattern: re.Pattern[str], text: str, low: int = 0) -> Iterator[re.Match[str]]:
    """The matches after `low`, from the end. The one that counts is nearly always close to it."""
    high, window = len(text), 256
    while high > low:
        start = max(low, high - window)
        # A match may reach over the window's edge, but it is at most a short word.
        yield from reversed([match for match in pattern.finditer(text, start, high + 40) if match.start() < high])
        high, window = start, min(8 * window, 65_536)
