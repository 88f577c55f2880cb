"""Answers marked by a label, a tag or a JSON field."""

import re
from collections.abc import Iterator
from itertools import islice

from ._boxes import Mark, is_placeholder
from ._conclusion import unmarked_answer
from ._prose import labelled_value, states_a_value
from ._search import answer_words
from ._sentences import SENTENCE_END, WORD, mask_maths, opening_lines
from ._tool_calls import json_value
from .limits import MAX_ANSWER_LENGTH, MAX_FALSE_LEADS, MAX_FORMULA_LENGTH, PastLimitError

# Each pattern starts at the word "answer"; the one named *_BEFORE must end there.
_TAG = re.compile(r"answer\|?>", re.IGNORECASE)
_TAG_BEFORE = re.compile(r"<(?:\|begin_of_|final[_ ]?|parameter=)?\Z", re.IGNORECASE)
_TAG_END = re.compile(r"</(?:final[_ ]?)?answer>|</parameter>|<\|end_of_answer", re.IGNORECASE)
_FIELD = re.compile(r"""answer(?:["']\s{0,8}:|\((?:answer\s?=)?)""", re.IGNORECASE)
_FIELD_BEFORE = re.compile(r"""(?:["'](?:final[_ ]?)?|submit_)\Z""", re.IGNORECASE)
_LABEL = re.compile(
    r"(?:answers?|答案|答)(?:[*_} \t】\]]{0,6}[:：](?:[*_]{1,3}(?=\s|\Z)|\*\*(?!\S{1,40}\*\*)|[ \\]{0,3}\})?"
    r"|[*_} \t\r]{0,6}(?=\n)|】|\** [-–—] )",
    re.IGNORECASE,
)
_DRESS = r"(?:[\s#>*_$`\[【(•✅-]|\\\[|\\\(|\\text\w{0,4}\{|\\math\w\w\{|\d{1,2}\.)*+"
_LINE_BEFORE = re.compile(
    rf"{_DRESS}(?:(?:the|my|our) )?(?:(?:final|correct|exact) |最终|最后|正确)?\**", re.IGNORECASE
)
_INLINE_BEFORE = re.compile(rf"(?:(?i:final)[ _]|[.!?。，]{_DRESS}|最终|\*\*|\\text\w{{0,4}}\{{ ?)\Z")
_CHECKING = re.compile(r"(?:check|verify|confirm)\w* (?:the |our |my )?(?:final )?\Z", re.IGNORECASE)
# Blank lines, a code fence or a quote sign, and a line such as "the roots are:", stand between a label and its value.
_LEAD_IN = re.compile(r"(?:[^\n]{3,200}(?:[:：]| is| are)[* \r]*(?=\n))?(?:[\s*_`]*\n(?:> )?)?\s*")


def last_label(text: str, low: int, problem: str, truncated: bool) -> Mark | None:
    """The last labelled answer after `low`. When a box ends there, only a label with a value replaces it."""
    for mark in islice(_labels(text, low, problem, truncated), MAX_FALSE_LEADS):
        if mark.answer is None or not is_placeholder(mark.answer):
            return mark
    return None


def _labels(text: str, low: int, problem: str, truncated: bool) -> Iterator[Mark]:
    """Each label, last first. Its answer is empty where it marks nothing."""
    for start in answer_words(text, low):
        before = text[max(0, start - 40) : start]
        if (tag := _TAG.match(text, start)) and _TAG_BEFORE.search(before):
            yield Mark(_tagged(text, tag.end(), problem), start, start)
        elif (field := _FIELD.match(text, start)) and _FIELD_BEFORE.search(before):
            yield Mark(json_value(text, field.end()) or "", start, start)
        elif (label := _LABEL.match(text, start)) and _is_label(before, label[0]):
            answer = _labelled(text, label.end(), problem, truncated)
            yield Mark("" if answer and low and not states_a_value(answer) else answer, start, start)


def _is_label(before: str, label: str) -> bool:
    if _LINE_BEFORE.fullmatch(before.rpartition("\n")[2]):
        return True
    if ":" not in label and "：" not in label:
        return False
    return not _CHECKING.search(before) and (
        label.startswith(("ANSWER", "答案")) or bool(_INLINE_BEFORE.search(before))
    )


def _tagged(text: str, start: int, problem: str) -> str | None:
    if end := _TAG_END.search(text, start, start + MAX_ANSWER_LENGTH + 32):
        content = text[start : end.start()].strip()
        masked = mask_maths(content[:MAX_FORMULA_LENGTH])
        stops = [stop.end() for stop in SENTENCE_END.finditer(masked, 0, len(masked) - 1)]
        if stops and len(WORD.findall(masked, 0, stops[0])) > 3:  # the tag holds the whole reply
            return unmarked_answer(content, problem) or content
        return labelled_value(content, problem)
    # An open tag at the very end is cut off; one that prose follows is only being talked about.
    return None if len(text) - start < 80 and not re.match(r"\s+(?:tags?|and)\b", text[start:]) else ""


def _labelled(text: str, start: int, problem: str, truncated: bool) -> str | None:
    window = _LEAD_IN.sub("", text[start : start + MAX_ANSWER_LENGTH + 500], count=1)
    if "\n" in window[:MAX_FORMULA_LENGTH]:
        items, end = opening_lines(window[:MAX_FORMULA_LENGTH])
    else:
        items, end = [line := window.partition("\n")[0]], len(line)
    if truncated and 0 < end == len(window):  # the token limit may have cut 123 down to 12
        return None
    if end >= MAX_ANSWER_LENGTH:
        raise PastLimitError
    return ", ".join(dict.fromkeys(labelled_value(item, problem) for item in items))
