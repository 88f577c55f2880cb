"""The value that a text ends on. One finder serves prose, working in a box, and a sentence after a label or in a tag.

1. Only the end counts: the last clause that states a value, reasons and asides apart.
2. That clause must assert it, and whatever follows must let it stand (`_stance`).
3. Its value is the one in bold; else the one that its last equalities end in, or that follows its verb; else its
   only number that the problem did not give (`_values`).
"""

from .._question import stem
from ..notation import Tokens, texts, words
from ._found import Found, as_written
from ._sentences import clauses, is_aside, is_premise, sentences
from ._stance import asserts, gives_up, lets_stand
from ._values import Passage, Value, value_in

_MAX_CLOSING_REMARKS = 3
_FOLLOWS_ON = words.CONCLUDING | words.COPULAS | {"which", "but", "(", "→"}


def conclusion(passage: Passage) -> Found | None:
    said = sentences(passage.tokens)
    for number in reversed(range(len(said))[-1 - _MAX_CLOSING_REMARKS :]):
        parts = clauses(said[number])
        for place, clause in reversed(list(enumerate(parts))):
            is_passed_over = place and is_aside(clause) and not _gives_total(clause, passage)
            if is_passed_over or not (value := value_in(clause, passage)):
                continue
            claim = [*parts[:place], tuple(token for token in clause if token.start < value.tokens[-1].end)]
            if not asserts(claim, passage.question) or _is_unsettled(said, number, clause):
                return None
            later = [part for part in parts[place + 1 :] if part[0].start > value.tokens[0].start]
            # A box that opens with its value may say nothing unknown about it.
            must_affirm = passage.is_box and value.tokens[0] == passage.tokens[0]
            if not all(lets_stand(remark, passage.question, must_affirm) for remark in later + said[number + 1 :]):
                return None
            values = [*_values_beside(parts[:place], clause, passage), value]
            answer = ", ".join(dict.fromkeys(as_written(passage.text, value.tokens) for value in values))
            is_last = number == len(said) - 1 and all(map(is_aside, later))
            return Found(answer, is_weak=value.is_weak or len(values) > 1 or not is_last)
    return None


def _gives_total(aside: Tokens, passage: Passage) -> bool:
    """Whether "(total = 20)" holds the sum that the problem asks for."""
    is_total = "=" in texts(aside) and aside[1].text in words.TOTALS
    return is_total and not words.TOTALS.isdisjoint(passage.question.asked_words)


def _is_unsettled(said: list[Tokens], number: int, clause: Tokens) -> bool:
    """Whether the sentence is a question, or one turn of a loop, or comes just after giving up."""
    sentence = said[number]
    if sentence[-1].text == "?" or list(map(texts, said)).count(texts(sentence)) > 2:
        return True
    return number > 0 and clause[0].text not in words.CONCLUDING and gives_up(said[number - 1])


def _values_beside(earlier: list[Tokens], clause: Tokens, passage: Passage) -> list[Value]:
    """The values of like clauses before the last: "the length is 4 and the width is 3" gives both."""
    if clause[0].text in _FOLLOWS_ON or not words.TOTALS.isdisjoint(texts(clause)) or texts(clause).count("=") > 1:
        return []
    values: list[Value] = []
    for other in reversed(earlier):
        value = None if is_premise(other) or is_aside(other) else value_in(other, passage)
        if value and not value.is_weak and not _alone_is_asked(clause, other, passage):
            values.insert(0, value)
        if other[0].text in words.CONCLUDING:
            break
    return values


def _alone_is_asked(clause: Tokens, other: Tokens, passage: Passage) -> bool:
    own, others = ({stem(text) for text in texts(part) if len(text) > 3} for part in (clause, other))
    asked = passage.question.asked_words
    return bool((own - others) & asked) and not (others - own) & asked
