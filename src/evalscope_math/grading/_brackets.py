"""Bracket matching. An interval such as (1, 2] closes with another kind than it opens with."""

import re

from .limits import MAX_ANSWER_LENGTH

OPENERS = "([{⦃⟦⌊⌈"
CLOSERS = ")]}⦄⟧⌋⌉"
_BRACKET = re.compile(f"[{re.escape(OPENERS + CLOSERS)}]")
_BRACE = re.compile(r"\\[\\{}]|[{}]")


def closing_brace(text: str, opening: int) -> int:
    """The index of the brace that closes the one at `opening`, or -1. Escaped braces do not count."""
    depth = 0
    for brace in _BRACE.finditer(text, opening, opening + MAX_ANSWER_LENGTH + 2):
        if brace[0] == "{":
            depth += 1
        elif brace[0] == "}":
            depth -= 1
            if depth == 0:
                return brace.start()
    return -1


def closing_bracket(text: str, opening: int) -> int:
    """The index of the bracket, of any kind, that closes the one at `opening`, or -1."""
    depth = 0
    for bracket in _BRACKET.finditer(text, opening):
        depth += 1 if bracket[0] in OPENERS else -1
        if depth == 0:
            return bracket.start()
    return -1


def is_enclosed(text: str) -> bool:
    return len(text) > 1 and text[0] in OPENERS and closing_bracket(text, 0) == len(text) - 1


def nesting_depth(text: str) -> int:
    depth = deepest = 0
    for bracket in _BRACKET.findall(text):
        depth += 1 if bracket in OPENERS else -1
        deepest = max(deepest, depth)
    return deepest


def split_outside_brackets(text: str, separator: re.Pattern[str]) -> tuple[list[str], list[str]]:
    """The parts between separators that no bracket encloses, and those separators."""
    parts, separators = [], []
    start = scanned = depth = 0
    for match in separator.finditer(text):
        depth += sum(1 if bracket in OPENERS else -1 for bracket in _BRACKET.findall(text, scanned, match.start()))
        scanned = match.start()
        if depth <= 0:
            parts.append(text[start : match.start()].strip())
            separators.append(match[0].strip())
            start = match.end()
    parts.append(text[start:].strip())
    return parts, separators
