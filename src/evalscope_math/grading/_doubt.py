"""Whether a person should look at a verdict. This may look for the gold in the reply, because it changes no score."""

import re
from contextlib import suppress
from fractions import Fraction

from ._question import question_of
from ._verdict import Reason, Rule, UnreadableError
from .extraction import Found
from .kinds import Answer, Named, Quantity, read_answers
from .limits import PastLimitError
from .notation import Type
from .numeric import CONSTANTS

_ENDING_LENGTH = 250
_NEAR = Fraction(1, 100)
# What a value keeps in any language or markup: its runs of digits, or else its words.
_DIGITS = re.compile(r"\d+")
_WORDS = re.compile(r"(?<![\\a-z])[^\W\d_]+")
_THOUSANDS = re.compile(r"(?<=\d)(?:,|\{,\}|,\\!\s*|\\,)(?=\d{3})")


def is_doubtful(reply: str, found: Found | None, gold: str, reason: Reason) -> bool:
    if found is None:
        return _holds(reply.rstrip()[-_ENDING_LENGTH:], gold)
    if reason is Reason.EQUAL:
        return found.is_weak
    if reason is not Reason.DIFFERENT:
        return True
    ending = reply.rstrip()[-_ENDING_LENGTH:]
    if found.whole or found.rule == Rule.CONCLUSION:
        return _holds(ending, gold) or _is_close_in_form(found.answer, gold)
    # A plain, different answer settles it, unless another mark or a last word has the gold.
    beside = [part.partition("$")[0][: len(gold) + 20].partition("\n")[0] for part in ending.split("boxed{")[1:-1]]
    after = reply[max(found.end, len(reply) - _ENDING_LENGTH) :]
    return any(_holds(text, gold) for text in (after, *beside)) or _is_close_in_form(found.answer, gold)


def _holds(text: str, gold: str) -> bool:
    pieces = _pieces(gold[:_ENDING_LENGTH], _DIGITS)
    if pieces:
        return pieces <= _pieces(text, _DIGITS)
    return bool(pieces := _pieces(gold[:_ENDING_LENGTH], _WORDS)) and pieces <= _pieces(text, _WORDS)


def _pieces(text: str, pattern: re.Pattern[str]) -> set[str]:
    return {piece.lstrip("0") for piece in pattern.findall(_THOUSANDS.sub("", text.lower()))}


def _is_close_in_form(answer: str, gold: str) -> bool:
    """Whether the two may be one answer in forms that the grader cannot bridge."""
    if (answer + gold).replace("-", "").isdigit():
        return False
    with suppress(PastLimitError, UnreadableError, RecursionError):
        given, expected = map(_value, read_answers(answer, gold, question=question_of(None)))
        if not expected.is_readable:
            return True
        numbers = [_number(side) for side in (given, expected)]
        if numbers[0] is not None and numbers[1] is not None:
            # Equal numbers were told apart by a unit or a name; near ones by a gold that is itself rounded.
            is_rounded = "." in gold and abs(numbers[0] - numbers[1]) <= abs(numbers[1]) * _NEAR
            return numbers[0] == numbers[1] or is_rounded or answer.replace(",", ".") == gold
        if _wording(given) != _wording(expected):
            return numbers[1] is None or _holds(answer, gold)
        return _holds(answer, gold) and given.texts.count(",") != expected.texts.count(",")
    return True


def _value(answer: Answer) -> Answer:
    return next((named.value for named in answer.read_as(Named)), answer)


def _number(answer: Answer) -> Fraction | None:
    quantities = answer.read_as(Quantity)
    return answer.comparison.arithmetic.real_value(quantities[-1].value) if quantities else None


def _wording(answer: Answer) -> set[str]:
    return {token.text for token in answer.tokens if token.type in (Type.WORD, Type.LETTER)} - CONSTANTS - {"and", "or"}
