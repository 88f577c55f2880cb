"""The two verbs: `grade` a response, and ask whether two answers are `equivalent`."""

import math
from functools import lru_cache

from ._doubt import is_doubtful
from ._golds import Gold, gold_text
from ._question import Question, question_of
from ._verdict import Reason, UnreadableError, Verdict
from .extraction import after_reasoning, final_answer, own_turn
from .kinds import DEFAULT_DIGITS, Answer, equal_when_renamed, read_answers, without_name
from .limits import MAX_ANSWER_LENGTH, MAX_FORMULA_LENGTH, MAX_RESPONSE_LENGTH, PastLimitError
from .notation import texts, tokenise, trimmed

GRADER_VERSION = "2"
"""Raised by every change that can alter a verdict. It guards EvalScope's cache of scores."""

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
    text = _response_text(response)
    if len(text) > MAX_RESPONSE_LENGTH:
        return Verdict(False, None, Reason.PAST_LIMIT, doubtful=True)
    reply = after_reasoning(text, thinking=thinking)
    if reply is None:
        return Verdict(False, None, Reason.UNFINISHED_REASONING)
    reply, has_ended = own_turn(reply)
    question = question_of(problem)
    try:
        found = final_answer(reply, question, truncated=truncated and not has_ended, strict=strict)
    except PastLimitError:
        return Verdict(False, None, Reason.PAST_LIMIT, doubtful=True)
    if found is None:
        return Verdict(False, None, Reason.NO_ANSWER, doubtful=is_doubtful(reply, None, expected, Reason.NO_ANSWER))
    reason = _judge(found.answer, expected, question.text, digits)
    # A gold may itself be a sentence, or a chain of statements.
    if reason is not Reason.EQUAL and found.whole and _is_verbatim(found.whole, expected):
        return Verdict(True, found.whole, Reason.EQUAL, found.rule)
    doubtful = is_doubtful(reply, found, expected, reason)
    return Verdict(reason is Reason.EQUAL, found.answer, reason, found.rule, doubtful)


def equivalent(first: Gold, second: Gold, *, digits: int = DEFAULT_DIGITS) -> bool:
    """Whether two answers, such as two `Verdict.answer`s, are mathematically the same. It is symmetric."""
    _check_digits(digits)
    first, second = (side.strip() if isinstance(side, str) else gold_text(side) for side in (first, second))
    if not first or not second:
        return False
    return Reason.EQUAL in (_judge(*pair, "", digits) for pair in ((first, second), (second, first)))


def _check_digits(digits: int) -> None:
    if type(digits) is not int or not 1 <= digits <= 50:
        raise ValueError(f"digits must be a whole number from 1 to 50, not {digits!r}")


def _response_text(response: object) -> str:
    if response is None or (isinstance(response, float) and math.isnan(response)):  # an empty cell of a table
        return ""
    if not isinstance(response, str):
        raise TypeError(f"a response is text, not {type(response).__name__}")
    return response


def _is_verbatim(answer: str, gold: str) -> bool:
    if max(len(answer), len(gold)) > MAX_FORMULA_LENGTH:
        return False
    return texts(trimmed(tokenise(answer))) == texts(trimmed(tokenise(gold)))


def _judge(answer: str, gold: str, problem: str, digits: int) -> Reason:
    if len(answer) > MAX_ANSWER_LENGTH:
        return Reason.PAST_LIMIT
    if answer == gold:
        return Reason.EQUAL
    if (both := answer + gold).isdigit() and both.isascii():
        return Reason.EQUAL if answer.lstrip("0") == gold.lstrip("0") else Reason.DIFFERENT
    return (_cached_compare if len(both) <= _MAX_CACHED_LENGTH else _compare)(answer, gold, problem, digits)


def _compare(answer: str, gold: str, problem: str, digits: int) -> Reason:
    question = question_of(problem)
    try:
        given, expected = read_answers(answer, gold, question=question, digits=digits)
        if given.equals(expected) or equal_when_renamed(given, expected):
            return Reason.QUESTION_REPEATED if _repeats_question(given, expected, question) else Reason.EQUAL
        return Reason.DIFFERENT if given.is_readable else Reason.UNREADABLE
    except (PastLimitError, RecursionError):
        return Reason.PAST_LIMIT
    except UnreadableError:
        return Reason.UNREADABLE


def _repeats_question(answer: Answer, gold: Answer, question: Question) -> bool:
    if not question or answer.texts == gold.texts:
        return False
    given, expected = without_name(answer), without_name(gold)
    is_whole_number = given.texts[-1].isdigit() and given.texts[:-1] in ((), ("-",))
    return not is_whole_number and question.is_repeated_by(given.tokens, expected.tokens)


_cached_compare = lru_cache(maxsize=8192)(_compare)
