"""The last box, with the boxes that are given as one answer with it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from enum import Enum
from itertools import islice
from typing import NamedTuple

from .._question import Question
from .._verdict import Rule, UnreadableError
from ..kinds import read_answers
from ..limits import MAX_ANSWER_LENGTH, MAX_FORMULA_LENGTH, MAX_ITEMS, MAX_MARKS, PastLimitError
from ..notation import Tokens, Type, texts, tokenise, words
from ._found import Found, is_placeholder
from ._lines import with_lists_on_one_line
from ._marks import is_working, read_mark
from ._steps import are_steps

_MAX_GAP = 160
_OPENING = re.compile(
    r"(?:(?<=\\)boxed|(?<=\\f)box|(?<=\\frame)box|(?<![a-z])boxed(?=\{))\s{0,4}(?:(\{)(?!\})|(-?\d[\d.]{0,99}(?<!\.))|\Z)"
)
_HEADS = ("\\", r"\f", r"\frame")
_BRACE = re.compile(r"\\.|[{}]", re.DOTALL)
_NAME = re.compile(r"(?:(?<![\w\\+-])(?<![+-] )[A-Za-z](?:_\{?\w{1,4}\}?)?)(?=\s?=[\s$]{0,3}\Z)")
_OPERATORS = (("+",), ("-",), ("/",), ("*",))
_APPROXIMATELY = frozenset(("≈", "about", "approximately"))
_ALTERNATIVES = words.HEDGES | {"or"}
_STEPS = (
    words.CONCLUDING
    | words.TOTALS
    | (words.COPULAS - {"is", "are"})
    | {"which", "i.e.", "equivalently", "that", "it", "final"}
)
_CORRECTIONS = words.CORRECTING | words.REJECTING | words.SUPERSEDED
_SUMS_UP = words.listed("total sum product difference wrong mistake correction")
_ANOTHER_ROOT = words.listed("root roots solution solutions other another second also case")
_COMPANIONS = frozenset("and while second well also together".split())


class Link(Enum):
    """What joins two boxes, and how the answer writes that."""

    ITEM = ", "
    LINE = "\n"
    ALTERNATIVE = " or "
    APPROXIMATION = " ≈ "
    REFUSAL = " not "
    """The later box holds what the answer is not."""
    AS_WRITTEN = ""
    """An operator, or words that may as well join as correct. All the text is the answer, for the kinds to read."""


class Box(NamedTuple):
    content: str
    """Empty where the box is cut off."""
    start: int
    end: int


def last_box(reply: str, question: Question) -> Found | None:
    """The answer in the last box that holds something."""
    group, links = _last_group(reply)
    return _answer_of(reply, group, links, question) if group else None


def solution_answer(solution: str) -> str | None:
    """As `last_box`, for a gold. A model's last box replaces its earlier ones, but a solution's may all be roots."""
    question = Question("")
    group, links = _last_group(solution)
    if not group:
        return None
    earlier = next(_boxes(solution[: group[0].start]), None)
    if earlier and earlier.content and earlier.content not in (box.content for box in group):
        between = set(texts(tokenise(solution[earlier.end : group[0].start][-MAX_FORMULA_LENGTH:])))
        is_replaced = between & _SUMS_UP and between.isdisjoint(_ANOTHER_ROOT)
        if not is_replaced and not _are_equal([earlier.content, group[-1].content], question):
            raise ValueError(
                f"the solution boxes {earlier.content[:60]} and {group[-1].content[:60]} apart, "
                "so its answer is ambiguous; give the answer in a column of its own"
            )
    found = _answer_of(solution, group, links, question)
    return found.whole or found.answer or None


def _last_group(text: str) -> tuple[list[Box], list[Link]]:
    """The last box after those that belong with it, and what joins them."""
    boxes = _boxes(text)
    group: list[Box] = list(islice(boxes, 1))
    links: list[Link] = []
    for earlier in islice(boxes, MAX_ITEMS if group and group[0].content else 0):
        if earlier.end > group[0].start and earlier.content:  # one box inside another
            group, links = [earlier], []
        elif earlier.content and (link := _link(text, earlier, group[0])):
            group, links = ([earlier], []) if link is Link.REFUSAL else ([earlier, *group], [*links, link])
        else:
            break
    return group, links


def _answer_of(text: str, group: list[Box], links: list[Link], question: Question) -> Found:
    last = group[-1]
    if Link.AS_WRITTEN in links:
        return Found(text[group[0].start : last.end], Rule.BOX, last.end)
    if links and not _hold_steps(group, links, question):
        items = list(dict.fromkeys(_with_name(text, box) for box in group))
        if not _are_equal(items, question):
            link = next((link for link in (Link.ALTERNATIVE, Link.APPROXIMATION) if link in links), Link.ITEM)
            return Found(link.value.join(items), Rule.BOX, last.end)
    found = read_mark(last.content, question, is_box=True)
    return Found(found.answer, Rule.BOX, last.end, found.is_weak, found.whole)


def _boxes(text: str) -> Iterator[Box]:
    """The boxes that hold something, last first."""
    place = len(text)
    for _ in range(MAX_MARKS):
        place = text.rfind("box", 0, place)
        if place < 0:
            return
        if opening := _OPENING.match(text, place):
            start = next((place - len(head) for head in _HEADS if text.endswith(head, 0, place)), place)
            end = opening.end() - 1 if opening[2] else _closing_brace(text, opening.end())
            content = opening[2] or text[opening.end() : end].strip()
            if end < 0:
                yield Box("", start, len(text))
            elif not is_placeholder(content):
                yield Box(content, start, end + 1)


def _closing_brace(text: str, start: int) -> int:
    level = 1
    for brace in _BRACE.finditer(text, start, start + MAX_ANSWER_LENGTH + 1):
        level += (brace[0] == "{") - (brace[0] == "}")
        if not level:
            return brace.start()
    if text.find("}", start + MAX_ANSWER_LENGTH) >= 0:
        raise PastLimitError
    return -1


def _link(text: str, earlier: Box, later: Box) -> Link | None:
    """How two boxes belong together, or None where the later one replaces the earlier."""
    if later.start - earlier.end > _MAX_GAP:
        return None
    between = text[earlier.end : later.start]
    gap = tokenise(with_lists_on_one_line(between))
    said = {token.text for token in gap if token.type is not Type.LETTER}
    lead = tokenise(text[max(0, earlier.start - 40) : earlier.start].rpartition("\n")[2].rpartition(". ")[2])
    if texts(gap) in _OPERATORS and "\n" not in between:
        return Link.AS_WRITTEN
    if said & _APPROXIMATELY and said <= _APPROXIMATELY | {"or", ",", "("}:
        return Link.APPROXIMATION
    if said & _ALTERNATIVES and said.isdisjoint(_CORRECTIONS - {"but", "not", "i"} | words.CONCLUDING):
        return Link.ALTERNATIVE
    if texts(gap[-1:]) in (("not",), ("than",)) or texts(gap[-2:]) == ("instead", "of"):
        return Link.REFUSAL
    if said & _CORRECTIONS or any(token.type is Type.WORD and token.text in words.SUPERSEDED for token in lead):
        return None
    if said & {"part", "case", "other", "another"}:
        return Link.ITEM
    if said & _STEPS or texts(gap) == ("=",) or "." in said or _sums_up(gap):
        return None
    if not any(token.type is Type.WORD for token in gap):
        return Link.ITEM if said & {",", ";"} else Link.LINE
    if "\n\n" in between and not said <= {"and", ",", "="}:
        return None
    is_parallel = said & {",", ";"} and said & {"is", "are", ":", "=", "the"}
    is_bulleted = "\n" in between and with_lists_on_one_line(between) != between
    if is_parallel or is_bulleted or said & _COMPANIONS:
        return Link.ITEM
    return None if "\n" in between else Link.AS_WRITTEN


def _sums_up(gap: Tokens) -> bool:
    """As in `m + n =`."""
    return len(gap) > 3 and gap[-1].text == "=" and gap[-3].text in "+-" and gap[-2].type is gap[-4].type is Type.LETTER


def _hold_steps(group: list[Box], links: list[Link], question: Question) -> bool:
    rows = [tokenise(box.content[-MAX_FORMULA_LENGTH:]) for box in group[-3:]]
    on_lines = set(links) == {Link.LINE}
    return are_steps(rows, question, on_lines=on_lines) or (on_lines and any(is_working(row, question) for row in rows))


def _with_name(text: str, box: Box) -> str:
    name = _NAME.search(text, max(0, box.start - 16), box.start)
    return f"{name[0]} = {box.content}" if name else box.content


def _are_equal(items: list[str], question: Question) -> bool:
    if len(items) > 1 and sum(map(len, items)) <= MAX_FORMULA_LENGTH:
        with suppress(PastLimitError, UnreadableError):
            *others, last = read_answers(*items, question=question)
            return all(other.equals(last) for other in others)
    return len(items) == 1
