"""Searching backwards: the last mark counts, and it is nearly always close to the end."""

from collections.abc import Iterator

from .limits import MAX_MARKS, PastLimitError

_FIRST_WINDOW = 700


def positions_from_end(text: str, needles: tuple[str, ...], low: int, high: int) -> Iterator[int]:
    """Where the needles start in `text[low:high]`, last first. Past MAX_MARKS of them is past a limit."""
    count = 0
    window, top = _FIRST_WINDOW, high
    while top > low:
        bottom = max(low, top - window)
        found = []
        for needle in needles:
            position = min(high, top + len(needle) - 1)
            for _ in range(MAX_MARKS + 1):
                position = text.rfind(needle, bottom, position)
                if position < 0:
                    break
                found.append(position)
        for position in sorted(found, reverse=True):
            count += 1
            if count > MAX_MARKS:
                raise PastLimitError
            yield position
        top, window = bottom, window * 32
