"""How much of each response the page holds, and where its answer is."""

import re
from bisect import bisect_right
from collections.abc import Sequence

import numpy as np

from ...data.responses import GradedResponse
from ...grading import Rule

Excerpt = list[int | str | list[str]]
"""In order: a number for characters that are left out, a string for text, and [text] for the answer."""

SHORTEST_ENDING = 300
_AROUND_AN_EARLY_ANSWER = 100
_CUE_REACH = 40
_MOST_PLACES_TRIED = 200
_BOX_CUE = re.compile(r"(?:boxed|fbox|begin_of_box\|>)[\s{]*$")
_NEAR_BOX_CUE = re.compile(r"boxed|fbox")
_ANSWER_CUE = re.compile(r"answer|答案", re.IGNORECASE)


def allowances(responses: Sequence[GradedResponse], room: int) -> list[int]:
    """Characters for each response, `room` at most in all. The responses come in order of interest.

    Each in turn gets the shortest ending. The rest is shared so that a doubtful response may be 16 times as long as a
    right one, and a wrong one 4 times; what a short response does not need goes to the others.
    """
    lengths = np.array([len(response.ending) for response in responses])
    weights = np.array([16 if response.doubtful else 1 if response.correct else 4 for response in responses])
    floors = np.minimum(lengths, SHORTEST_ENDING)
    floors[floors.cumsum() > room] = 0

    def at(level: int) -> "np.ndarray":
        return np.asarray(np.clip(weights * level, floors, lengths))

    level = bisect_right(range(lengths.max(initial=0) + 1), room, key=lambda level: at(level).sum()) - 1
    return list(map(int, at(level)))


def excerpt(response: GradedResponse, allowance: int) -> Excerpt:
    """The response's ending and, where the model ran on after it, the place of its answer too."""
    text = response.ending
    ending_start = len(text) - allowance
    span = _answer_span(response) if allowance else None
    if span is None:
        return [part for part in (response.omitted + ending_start, text[ending_start:]) if part]
    start, end = span
    first = min(ending_start, max(0, start - _AROUND_AN_EARLY_ANSWER))
    gap_start = end + _AROUND_AN_EARLY_ANSWER
    parts: Excerpt = [response.omitted + first, text[first:start], [text[start:end]]]
    if gap_start < ending_start:
        parts += [text[end:gap_start], ending_start - gap_start, text[ending_start:]]
    else:
        parts.append(text[end:])
    return [part for part in parts if part]


def _answer_span(response: GradedResponse) -> tuple[int, int] | None:
    """The last place where the answer stands whole, after the cue of its rule if it does so anywhere."""
    text, answer = response.ending, response.answer or ""
    places = _places(text, answer) or _places(text, answer.replace("\\", "\\\\"))  # as in a JSON string
    cues = {Rule.CONCLUSION: (), Rule.BOX: (_BOX_CUE, _NEAR_BOX_CUE), Rule.NONE: (_BOX_CUE, _ANSWER_CUE)}
    for cue in cues.get(response.rule, (_ANSWER_CUE,)):  # type: ignore[call-overload]
        for start, end in places:
            if cue.search(text, max(0, start - _CUE_REACH), start):
                return start, end
    return places[0] if places else None


def _places(text: str, answer: str) -> list[tuple[int, int]]:
    """From the last to the first, leaving out the 5 of 25."""
    places, start = [], len(text)
    for _ in range(_MOST_PLACES_TRIED if answer else 0):
        start = text.rfind(answer, 0, start)
        if start < 0:
            break
        end = start + len(answer)
        if not _joined(text[max(0, start - 1) : start], answer[0]) and not _joined(answer[-1], text[end : end + 1]):
            places.append((start, end))
    return places


def _joined(left: str, right: str) -> bool:
    pair = left + right
    return len(pair) == 2 and pair.isascii() and (pair.isdigit() or pair.isalpha())
