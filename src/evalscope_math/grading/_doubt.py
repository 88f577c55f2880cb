"""Whether a person should look at a verdict. This may look for the gold in the reply, because it changes no score."""

import re
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache

from ._question import question_of
from ._verdict import Reason, Rule, UnreadableError
from .extraction import Found, runs_on
from .kinds import Answer, constant_of, read_answers, without_name
from .limits import PastLimitError
from .notation import Type
from .numeric import CONSTANTS

_ENDING_LENGTH = 250
_NEAR = Fraction(1, 100)
# What a value keeps in any language or markup: its numbers, or else its words.
_NUMBER = re.compile(r"\d+(?:(?:,|\{,\}|,\\!\s*|\\,)\d{3})*")
_WORD = re.compile(r"(?<![\\a-z])[^\W\d_]+")
_EXACT_NUMBERS = re.compile(r"(?:[\d\s$+*/^{}()-]|\\(?:[dt]?frac|sqrt|pi|cdot|times|circ))*+")
_UNWORKED = ("sin", "cos", "tan", r"\sum", r"\prod")


def is_doubtful(reply: str, found: Found | None, gold: str, reason: Reason) -> bool:
    if found and reason is Reason.EQUAL:
        # Thinking that is cut off has no marker, where the prompt opened it.
        may_be_thinking = found.rule != Rule.CONCLUSION and runs_on(reply, found.end)
        return found.is_weak or may_be_thinking or any(name in found.answer and name not in gold for name in _UNWORKED)
    ending = reply.rstrip()[-_ENDING_LENGTH:]
    if found is None:
        return _holds(ending[-_ENDING_LENGTH // 2 :], gold)
    if reason is not Reason.DIFFERENT or _may_be_one_answer(found.answer, gold):
        return True
    if found.whole or found.rule == Rule.CONCLUSION:
        return _holds(ending, gold)
    # A plain, different answer settles it, unless the last words or the other boxes have the gold.
    last_words = reply[found.end :] if len(reply) - found.end < _ENDING_LENGTH else ""
    boxes = reply[-8 * _ENDING_LENGTH :].split("boxed{")[1:]
    other_boxes = " ".join(box[: len(gold) + 10].partition("$")[0] for box in boxes) if len(boxes) > 1 else ""
    return _holds(last_words, gold) or (_holds(other_boxes, gold) and not _holds(found.answer, gold))


def _holds(text: str, gold: str) -> bool:
    gold = gold[:_ENDING_LENGTH].lower()
    pattern = _NUMBER if _NUMBER.search(gold) else _WORD
    return bool(text) and set() < _pieces(gold, pattern) <= _pieces(text.lower(), pattern)


def _pieces(text: str, pattern: re.Pattern[str]) -> set[str]:
    return {"".join(filter(str.isalnum, piece)).lstrip("0") for piece in pattern.findall(text)}


@lru_cache(maxsize=2048)
def _may_be_one_answer(answer: str, gold: str) -> bool:
    """Whether two different answers may be one, in forms that the grader cannot bridge."""
    if _EXACT_NUMBERS.fullmatch(answer + gold):
        return False
    with suppress(PastLimitError, UnreadableError, RecursionError):
        given, expected = map(without_name, read_answers(answer, gold, question=question_of(None)))
        first, second = constant_of(given), constant_of(expected)
        if first is not None and second is not None:
            # Equal numbers were told apart by a unit or a name; near ones perhaps by a gold that is itself rounded.
            return first == second or ("." in gold and abs(first - second) <= abs(second) * _NEAR)
        own, other = _wording(given), _wording(expected)
        is_symbolic = bool(own and other) or given.texts[:1] == (r"\{",)
        is_reworded = is_symbolic and own != other and len(given.tokens) + len(expected.tokens) > 2
        is_wrapped = _holds(answer, gold) and (own != other or len(given.tokens) != len(expected.tokens))
        return is_reworded or is_wrapped or not expected.is_readable
    return True


def _wording(answer: Answer) -> set[str]:
    said = {token.text for token in answer.tokens if token.type in (Type.WORD, Type.LETTER)}
    return said - CONSTANTS - {"and", "or"}
