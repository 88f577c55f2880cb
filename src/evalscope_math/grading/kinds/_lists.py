"""What lists and tuples share: cutting tokens into entries."""

from collections.abc import Iterator
from itertools import chain

from ..limits import MAX_ITEMS, PastLimitError
from ..notation import Token, Tokens, Type, outermost, sign, split, trimmed

SEPARATORS = frozenset((",", ";", "and", "or", "&", "\\\\"))


def entry_lists(tokens: Tokens) -> Iterator[list[Tokens]]:
    """The entries between separators. `1,234` may be one entry or two, so there can be two lists."""
    yield _entries(tokens)
    cut = {place for place in outermost(tokens) if _may_be_a_list(tokens[place])}
    if cut:
        pieces = [_cut(token) if place in cut else [token] for place, token in enumerate(tokens)]
        yield _entries(tuple(chain.from_iterable(pieces)))


def _may_be_a_list(token: Token) -> bool:
    return token.type is Type.NUMBER and "," in token.text and ",0" not in token.text


def _cut(number: Token) -> list[Token]:
    return [token for group in number.text.split(",") for token in (sign(","), number._replace(text=group))][1:]


def _entries(tokens: Tokens) -> list[Tokens]:
    entries = [entry for part in split(tokens, SEPARATORS) if (entry := trimmed(part))]
    if len(entries) > MAX_ITEMS:
        raise PastLimitError
    return entries
