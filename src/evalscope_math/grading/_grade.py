"""The two verbs: `grade` a response, and ask whether two answers are `equivalent`."""

from functools import lru_cache

from ._comparison import Comparison
from ._extraction import extract_answer
from ._golds import Gold, gold_text
from ._nodes import Node
from ._question import repeats_question
from ._reasoning import after_reasoning, closes_reasoning
from ._structure import readings
from ._verdict import Reason, Rule, UnreadableError, Verdict
from .limits import MAX_ANSWER_LENGTH, MAX_RESPONSE_LENGTH, PastLimitError

GRADER_VERSION = "2"
"""Raised by every change that can alter a verdict. It guards EvalScope's cache of scores."""

DEFAULT_DIGITS = 10
_MAX_CACHED_LENGTH = 300


def grade(
    *,
    response: str | None,
    gold: Gold,
    problem: str | None = None,
    truncated: bool = False,
    thinking: bool = False,
    strict: bool = False,
    digits: int = DEFAULT_DIGITS,
) -> Verdict:
    """Grade the final answer of a response. Any response gets a verdict; only a bad gold or option raises.

    Args:
        response: The model's whole text, reasoning included.
        gold: The right answer: bare, in `$...$`, in a box, or a Python number.
        problem: The question. With it, an answer that only repeats the question is wrong.
        truncated: Whether the token limit cut the response off. Only a marked answer counts then.
        thinking: Whether the prompt opened the reasoning, so that a response which never closes it has no answer.
        strict: Count only a marked answer: a box, a label, a tag or a JSON field.
        digits: Significant digits that a decimal needs where the gold has no finite decimal form.
    """
    expected = gold_text(gold)
    _check_digits(digits)
    if response and len(response) > MAX_RESPONSE_LENGTH:
        return Verdict(False, None, Reason.PAST_LIMIT)
    reply = after_reasoning(response or "")
    if reply is None or (thinking and not closes_reasoning(response or "")):
        return Verdict(False, None, Reason.UNFINISHED_REASONING)
    try:
        answer = extract_answer(reply, problem=problem or "", truncated=truncated, strict=strict)
    except PastLimitError:
        return Verdict(False, None, Reason.PAST_LIMIT)
    if not answer:
        return Verdict(False, None, Reason.NO_ANSWER)
    reason = _judge(answer, expected, problem or "", digits)
    return Verdict(
        reason is Reason.EQUAL,
        answer,
        reason,
        Rule.BOX if "boxed" in reply else Rule.CONCLUSION,
        reason is Reason.UNREADABLE,
    )


def equivalent(first: Gold, second: Gold, *, digits: int = DEFAULT_DIGITS) -> bool:
    """Whether two answers, such as two `Verdict.answer`s, are mathematically the same. It is symmetric."""
    _check_digits(digits)
    first, second = (side.strip() if isinstance(side, str) else gold_text(side) for side in (first, second))
    if not first or not second:
        return False
    return _judge(first, second, "", digits) is Reason.EQUAL or _judge(second, first, "", digits) is Reason.EQUAL


def _check_digits(digits: int) -> None:
    if type(digits) is not int or not 1 <= digits <= 50:
        raise ValueError(f"digits must be a whole number from 1 to 50, not {digits!r}")


def _judge(answer: str, gold: str, problem: str, digits: int) -> Reason:
    if len(answer) > MAX_ANSWER_LENGTH:
        return Reason.PAST_LIMIT
    if answer == gold:
        return Reason.EQUAL
    if (both := answer + gold).isdigit() and both.isascii():
        return Reason.EQUAL if answer.lstrip("0") == gold.lstrip("0") else Reason.DIFFERENT
    if len(both) <= _MAX_CACHED_LENGTH and len(problem) <= 10 * _MAX_CACHED_LENGTH:
        return _cached_compare(answer, gold, problem, digits)
    return _compare(answer, gold, problem, digits)


def _compare(answer: str, gold: str, problem: str, digits: int) -> Reason:
    comparison = Comparison(digits=digits, problem=problem)
    try:
        for expected in _read(gold):
            for given in _read(answer):
                if comparison.same(given, expected):
                    return Reason.QUESTION_REPEATED if repeats_question(given, expected, problem) else Reason.EQUAL
    except (PastLimitError, RecursionError):
        return Reason.PAST_LIMIT
    except UnreadableError:
        return Reason.UNREADABLE
    return Reason.UNREADABLE if comparison.scalars.unreadable else Reason.DIFFERENT


def _read(answer: str) -> tuple[Node, ...]:
    return _cached_readings(answer) if len(answer) <= _MAX_CACHED_LENGTH else readings(answer)


_cached_compare = lru_cache(maxsize=8192)(_compare)
_cached_readings = lru_cache(maxsize=2048)(readings)
