"""Brackets in a row of tokens. Any closer ends any opener, because intervals such as [0, 1) mix them."""

from collections.abc import Container, Iterator

from ._symbols import CLOSERS, OPENERS
from ._tokens import Tokens

_PUNCTUATION = frozenset((",", ";", ":", ".", "\\\\", "—"))


def texts(tokens: Tokens) -> tuple[str, ...]:
    return tuple([token.text for token in tokens])


def outermost(tokens: Tokens) -> Iterator[int]:
    """The places of the tokens that no bracket encloses, the outer brackets among them."""
    level = 0
    for place, token in enumerate(tokens):
        if level and token.text in CLOSERS:
            level -= 1
        if not level:
            yield place
        if token.text in OPENERS:
            level += 1


def depth(tokens: Tokens) -> int:
    """The most brackets that are open at once."""
    level = deepest = 0
    for token in tokens:
        level += (token.text in OPENERS) - (token.text in CLOSERS)
        deepest = max(level, deepest)
    return deepest


def closing(tokens: Tokens, opening: int) -> int | None:
    """The place of the bracket that closes the one at `opening`."""
    level = 0
    for place in range(opening, len(tokens)):
        level += (tokens[place].text in OPENERS) - (tokens[place].text in CLOSERS)
        if level <= 0:
            return place if place > opening else None
    return None


def inside(tokens: Tokens, *pairs: tuple[str, str]) -> Tokens | None:
    """What one of these pairs of brackets holds, if it encloses all the tokens."""
    if tokens and (tokens[0].text, tokens[-1].text) in pairs and closing(tokens, 0) == len(tokens) - 1:
        return tokens[1:-1]
    return None


def find(tokens: Tokens, wanted: Container[str]) -> list[int]:
    """The places of the wanted tokens outside all brackets."""
    found = [place for place, token in enumerate(tokens) if token.text in wanted]
    return found and sorted(set(found).intersection(outermost(tokens)))


def split(tokens: Tokens, separators: Container[str]) -> list[Tokens]:
    """The parts between the separators that stand outside all brackets."""
    places = find(tokens, separators)
    return [tokens[start + 1 : end] for start, end in zip([-1, *places], [*places, len(tokens)], strict=True)]


def trimmed(tokens: Tokens) -> Tokens:
    """Without punctuation at either end."""
    start, end = 0, len(tokens)
    while start < end and tokens[start].text in _PUNCTUATION:
        start += 1
    while start < end and tokens[end - 1].text in _PUNCTUATION:
        end -= 1
    return tokens[start:end]
