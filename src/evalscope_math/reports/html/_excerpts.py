"""How much of each response the page holds, and where its answer is."""

import re
from bisect import bisect_right
from collections.abc import Sequence

import numpy as np

from ...data.responses import GradedResponse
from ...grading import Rule

Excerpt = list[int | str | list[str]]
"""In order: a number for characters that are left out, a string for text, and [text] for the answer."""

SHORT_ENDING = 300
SHORTEST_ENDING = 80
_LONGEST_MARK = 1_000
_MOST_MEMBERS = 20
_AROUND_AN_EARLY_ANSWER = 100
_CUE_REACH = 40
_MOST_PLACES_TRIED = 200
_ANSWER_CUE = re.compile(r"answer|答案", re.IGNORECASE)
_CUES: dict[str, list[re.Pattern[str]]] = {
    Rule.BOX: [re.compile(r"(?:boxed|fbox|begin_of_box\|>)[\s{]*$"), re.compile("boxed|fbox")],
    Rule.CONCLUSION: [],
}


def allowances(responses: Sequence[GradedResponse], room: int) -> list[int]:
    """Characters for each response, `room` at most in all. The responses come in order of interest.

    Each in turn gets a short ending. The rest is shared so that a doubtful response may be 16 times as long as a
    right one, and a wrong one 4 times; what a short response does not need goes to the others.
    """
    lengths = np.array([len(response.ending) for response in responses])
    weights = np.array([16 if response.doubtful else 1 if response.correct else 4 for response in responses])
    floors = np.minimum(lengths, np.clip(room // len(responses), SHORTEST_ENDING, SHORT_ENDING))
    floors[floors.cumsum() > room] = 0

    def at(level: int) -> "np.ndarray":
        return np.asarray(np.clip(weights * level, floors, lengths))

    level = bisect_right(range(lengths.max(initial=0) + 1), room, key=lambda level: at(level).sum()) - 1
    return list(map(int, at(level)))


def excerpt(response: GradedResponse, allowance: int) -> Excerpt:
    """The response's ending and, where the model ran on after it, the place of its answer too."""
    text = response.ending
    ending_start = len(text) - allowance
    parts: Excerpt = []
    position = 0

    def add_text(end: int, kept_from: int) -> None:
        """Up to `end`, with a cut between what follows the last answer and `kept_from`."""
        cut_start = position + _AROUND_AN_EARLY_ANSWER if parts else 0
        cut_end = min(kept_from, ending_start)
        if not parts:
            parts.extend([response.omitted + max(0, cut_end), text[max(0, cut_end) : end]])
        elif cut_start < cut_end:
            parts.extend([text[position:cut_start], cut_end - cut_start, text[cut_end:end]])
        else:
            parts.append(text[position:end])

    for start, end in _answer_spans(response) if allowance else ():
        if start >= position:
            add_text(start, start - _AROUND_AN_EARLY_ANSWER)
            parts.append([text[start:end]])
            position = end
    add_text(len(text), len(text))
    return [part for part in parts if part]


def _answer_spans(response: GradedResponse) -> list[tuple[int, int]]:
    """One span, or one for each member of an answer that was joined from several boxes."""
    answer = response.answer or ""
    spans = [_span(response.ending, answer, response.rule)]
    if not any(spans):
        spans = [_span(response.ending, member, response.rule) for member in answer.split(", ")[-_MOST_MEMBERS:]]
    return sorted((max(start, end - _LONGEST_MARK), end) for start, end in filter(None, spans))


def _span(text: str, answer: str, rule: str) -> tuple[int, int] | None:
    """The last place where the answer stands whole, after the cue of its rule if it does so anywhere."""
    places = _places(text, answer) or _places(text, answer.replace("\\", "\\\\"))  # as in a JSON string
    for cue in _CUES.get(rule, [_ANSWER_CUE]):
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
