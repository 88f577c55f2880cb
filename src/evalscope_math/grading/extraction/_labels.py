"""Answers marked by a label, a tag or a JSON field."""

import re
from collections.abc import Iterator
from itertools import islice

from .._question import Question
from .._verdict import Rule
from ..limits import MAX_ANSWER_LENGTH, MAX_FALSE_LEADS, MAX_FORMULA_LENGTH, MAX_SEARCH_LENGTH, PastLimitError
from ..notation import Type, texts, tokenise, words
from ._found import Found, answer_words, is_placeholder
from ._json import field_value
from ._lines import opening_line
from ._marks import read_line, read_mark
from ._unmarked import runs_on, unmarked_answer

# Each pattern starts after the word "answer"; the one named *_BEFORE must end before it.
_TAG_BEFORE = re.compile(r"<(?:final[_ ]?|parameter=)?\Z", re.IGNORECASE)
_TAG_END = re.compile(r"</(?:final[_ ]?)?answer>|</parameter>", re.IGNORECASE)
_FIELD = re.compile(r"""["']\s{0,8}:|\((?:answer\s?=)?""")
_FIELD_BEFORE = re.compile(r"""(?:["'](?:final[_ ]?)?|submit_)\Z""", re.IGNORECASE)
_LABEL = re.compile(
    r"(?: final[e]?)?(?:[*_} \t】\]]{0,6}[:：](?:[*_]{1,3}(?=\s|\Z)|\*\*(?!\S{1,40}\*\*)|[ \\]{0,3}\})?"
    r"|[*_} \t\r]{0,6}(?=\n)|】|\** [-–—] )",
    re.IGNORECASE,
)
_HASHES = re.compile(r"(?<!#)#### *(?=[-$]*\d)([^\n]{1,40})\s*\Z")
_ADJECTIVES = frozenset("the my our final correct exact 最终 最后 正确 최종 最終 окончательный итоговый".split())
_NOT_A_LABEL = words.PLANNING | words.HEDGES | words.REJECTING | {"verify", "confirm", "checking", "verifying"}


def last_label(reply: str, question: Question, *, after: Found | None, truncated: bool) -> Found | None:
    """The last labelled answer. After a box, only a label with a value replaces it."""
    low = max(after.end if after else 0, len(reply) - MAX_SEARCH_LENGTH)
    if len(reply) - low < 3:
        return None
    for found in islice(_labels(reply, low, question, truncated), MAX_FALSE_LEADS):
        if found and (not after or not found.answer or _is_a_value(found)):
            return found
    return None


def _is_a_value(found: Found) -> bool:
    tokens = tokenise(found.answer[:MAX_FORMULA_LENGTH])
    return sum(token.type is Type.WORD for token in tokens) <= (2 if tokens and tokens[0].type is not Type.WORD else 1)


def _labels(reply: str, low: int, question: Question, truncated: bool) -> Iterator[Found | None]:
    """What each label marks, last first; None where it marks nothing."""
    closing = _HASHES.search(reply, max(low, len(reply) - 60)) if "####" in reply[-60:] else None
    if closing and sum(token.type is Type.WORD for token in tokenise(closing[1])) < 2 and ". " not in closing[1]:
        yield Found("" if truncated and "\n" not in closing[0] else closing[1].strip(), Rule.LABEL, len(reply))
    for start, end in answer_words(reply, low):
        before = reply[max(0, start - 40) : start]
        if reply.startswith(">", end) and _TAG_BEFORE.search(before):
            yield _tagged(reply, end + 1, question, truncated)
        elif (field := _FIELD.match(reply, end)) and _FIELD_BEFORE.search(before):
            value = field_value(reply, field.end())
            yield None if is_placeholder(value) else read_mark(value, question)._replace(rule=Rule.FIELD, end=end)
        elif (label := _LABEL.match(reply, end)) and _is_label(before, reply[start:end], label[0]):
            # "So final answer: 14. But let's check ..." in the middle of a runaway is thinking aloud.
            is_in_passing = not _opens_line(before) and runs_on(reply, end)
            yield None if is_in_passing else _labelled(reply, label.end(), question, truncated)


def _opens_line(before: str) -> bool:
    line = before.rpartition("\n")[2]
    return "/" not in line and all(token.text in _ADJECTIVES for token in tokenise(line) if token.type is Type.WORD)


def _is_label(before: str, word: str, punctuation: str) -> bool:
    """A label opens a line. With a colon it may also open a sentence, or stand out as "final" or in capitals."""
    if _opens_line(before):
        return True
    line = before.rpartition("\n")[2]
    said = texts(tokenise(line))
    if (":" not in punctuation and "：" not in punctuation) or not _NOT_A_LABEL.isdisjoint(said[-4:]):
        return False
    opens_sentence = line.rstrip(" *$").endswith((".", "!", "?", "。", "，", "{")) or line.endswith("**")
    return opens_sentence or said[-1:] == ("final",) or word.isupper() or not word.isascii()


def _tagged(reply: str, start: int, question: Question, truncated: bool) -> Found | None:
    end = _TAG_END.search(reply, start)
    # A server drops the closing tag where it is the stop sequence. But a tag that prose follows is only talked about.
    if end is None and (len(reply) - start > 200 or reply.startswith((" tag", " and"), start)):
        return None
    if end is None and truncated:
        return Found("", Rule.TAG)
    content = reply[start : end.start() if end else None].strip()
    if is_placeholder(content):
        return None
    # Some models put their whole reply in the tag.
    whole_reply = unmarked_answer(content, question) if "\n" in content or ". " in content else None
    return (whole_reply or read_mark(content, question))._replace(rule=Rule.TAG, end=start + len(content))


def _labelled(reply: str, start: int, question: Question, truncated: bool) -> Found | None:
    section = reply[start : start + MAX_ANSWER_LENGTH + 500]
    line, length = opening_line(section)
    if length >= MAX_ANSWER_LENGTH:
        raise PastLimitError
    if is_placeholder(line):
        return None
    if truncated and length == len(section):  # the token limit may have cut 123 down to 12
        return Found("", Rule.LABEL)
    found = read_line(line, question)
    is_heading = not section.partition("\n")[0].strip()
    if is_heading and (found.whole or not _is_a_value(found)) and section[length:].strip() and not truncated:
        found = unmarked_answer(section, question) or found  # the heading of a closing summary
    return found._replace(rule=Rule.LABEL, end=start + length)
