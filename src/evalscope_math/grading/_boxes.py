"""The last boxed answer, with the boxes that stand beside it."""

import re
from typing import NamedTuple

from ._brackets import closing_brace
from .limits import MAX_ANSWER_LENGTH, MAX_ITEMS, MAX_MARKS, PastLimitError


class Mark(NamedTuple):
    """A marked answer and its place. `answer` is None where the mark is cut off."""

    answer: str | None
    start: int
    end: int


# The greedy start makes the search run backwards from the end, past the commonest empty boxes.
_LAST_COMMAND = re.compile(r".*(\\(?:boxed|fbox|framebox))(?!\{[ ?]{0,3}\})", re.DOTALL)
_OPENING = re.compile(r"\s{0,4}(?:(\{)|(-?\d[\d.]{0,99}(?<!\.))|\Z)")
_BLANK = re.compile(r"\\(?:text|mathrm|textbf|square|Box|q?quad|[lc]?dots|underline|[hv]?phantom\{[^{}]*\})|[\s\\{}$*]")
_PLACEHOLDER = re.compile(
    r"[?？_.…□,;!-]*|[<\[(]?(?:(?:your|the|my)?(?:final)?answer(?:goeshere|here)?|答案)[>\])]?", re.IGNORECASE
)

_MAX_GAP = 160
_DELIMITERS = re.compile(r"\\[()\[\],;! ]|\\q?quad|\\text\w*|\*\*|[${}]")
_SUPERSEDES = re.compile(
    r"\b(?:wrong|oops|actually|wait|correct\w*|instead|but|sorry|mistake|error|not|no|rather|mean|so|therefore|thus"
    r"|hence|then|final\w*|answer|giv\w+|get|yields?|simplif\w+|reduc\w+|becomes?|sum|total|product|i\.e|which|that)\b"
    r"|\\(?:implies|Rightarrow|to)\b|不对|应该|所以|因此|故|更正|答案|即",
    re.IGNORECASE,
)
_HEDGE = re.compile(r"\b(?:or|alternatively|possibly|maybe|perhaps|(?:could|might) (?:also )?be)\b|或", re.IGNORECASE)
_WITHDRAWS = re.compile(r"\b(?:wrong|oops|actually|wait|correct\w*|sorry|mistake|rather|so|therefore|thus)\b", re.I)
_JOINER = re.compile(r"\b(?:and|while|as well as)\b|[,;，、；和与及]|^\W*$")
_OPERATORS = ("+", "-", "/", r"\times", r"\cdot")
_NEXT_PART = re.compile(r"\b[Pp]art \(?(?:[b-e2-5]|ii+)\b|\n\W*\((?:[b-e]|ii+)\)")
_BULLET = re.compile(r"[^\n]{0,40}\n\s*(?:[-*•]|\(?\w[.)])\s[^\n.]{0,60}")
_SENTENCE_END = re.compile(r"[.!?。]\s|[.!?。]$|\n\s*\n\s*\w")
_NAME_BEFORE = re.compile(r"(?<![\w\\])([A-Za-z](?:_\{?\w{1,4}\}?)?)\s?=[\s$]{0,3}$")
_SUM_BEFORE = re.compile(r"[A-Za-z]\s?[-+]\s?[A-Za-z]\s?=[\s$]{0,3}$")


def is_placeholder(answer: str) -> bool:
    return not answer[:1].isdigit() and answer != r"\{\}" and bool(_PLACEHOLDER.fullmatch(_BLANK.sub("", answer)))


def last_box(text: str) -> Mark | None:
    """The last box that holds something. Boxes side by side come back as one list."""
    last = _box_before(text, 0, len(text))
    if last is None or last.answer is None:
        return last
    boxes = [last]
    joiners: list[str] = []
    while earlier := _box_before(text, max(0, boxes[-1].start - 4 * _MAX_GAP), boxes[-1].start):
        if earlier.answer is None:
            break
        if earlier.end > boxes[-1].start:  # one box inside another
            boxes, joiners = [earlier], []
            continue
        joiner = _joiner(text[earlier.end : boxes[-1].start])
        if joiner is None or len(boxes) > MAX_ITEMS:
            break
        boxes.append(earlier)
        joiners.append(joiner)
    if len(boxes) == 1:
        return boxes[0]
    if any(joiner in _OPERATORS for joiner in joiners):  # one formula, boxed in pieces
        formula = "".join(
            f"({box.answer}){joiner}" for box, joiner in zip(boxes[::-1], [*joiners[::-1], ""], strict=True)
        )
        return Mark(formula, boxes[-1].start, boxes[0].end)
    items = list(dict.fromkeys(_named(text, box) for box in reversed(boxes)))
    if len(items) == 1:
        return boxes[0]
    joiner = next(kind for kind in (" or ", ", ", r" \approx ") if kind in joiners)
    return Mark(joiner.join(items), boxes[-1].start, boxes[0].end)


def _box_before(text: str, low: int, high: int) -> Mark | None:
    for _ in range(MAX_MARKS):
        command = _LAST_COMMAND.match(text, low, high)
        if command is None:
            return None
        high = command.start(1)
        opening = _OPENING.match(text, command.end())
        if opening is None:
            continue
        start = opening.end()
        if opening[2]:
            return Mark(opening[2], high, start)
        end = closing_brace(text, start - 1) if opening[1] else -1
        if end < 0:
            if text.find("}", start + MAX_ANSWER_LENGTH) >= 0:
                raise PastLimitError
            return Mark(None, high, len(text))
        answer = text[start:end].strip()
        if not is_placeholder(answer):
            return Mark(answer, high, end + 1)
    return None


def _joiner(gap: str) -> str | None:
    """How two boxes belong together, or None where the later one stands alone."""
    if len(gap) > _MAX_GAP or _SUM_BEFORE.search(gap):
        return None
    words = _DELIMITERS.sub(" ", gap)
    if re.fullmatch(r"[\s,(]*(?:\\approx|≈|or (?:approximately|about))\s*", words):
        return r" \approx "
    if _HEDGE.search(words) and not _WITHDRAWS.search(words):
        return " or "
    if words.strip(" ") in _OPERATORS:
        return words.strip()
    if _NEXT_PART.search(words) and not _WITHDRAWS.search(words):
        return ", "
    if _SUPERSEDES.search(words) or words.strip() == "=":
        return None
    if (
        words.strip(" \n,") == "and"
        or _BULLET.fullmatch(words)
        or (_JOINER.search(words) and not _SENTENCE_END.search(words))
    ):
        return ", "
    return ", " if _NAME_BEFORE.fullmatch(words.strip()) else None


def _named(text: str, box: Mark) -> str:
    name = _NAME_BEFORE.search(text, max(0, box.start - 16), box.start)
    return f"{name[1]} = {box.answer}" if name else str(box.answer)
