"""The value that one clause states."""

from itertools import pairwise
from typing import NamedTuple

from .._question import Question
from ..notation import RELATIONS, Tokens, Type, find, inside, split, texts, unit_of, words
from ._sentences import Span, is_aside, stretches
from ._steps import result_of

_SCENE = words.PREPOSITIONS | words.CONDITIONS
_SUBORDINATING = words.CONDITIONS - {"with", "at"} | {"that", "which", "who", "whose"}
_PARTS = words.SCALING.union(words.DENOMINATORS, ("square", "cube"))
_ARE = frozenset({"are"})  # "96 are novels" is a count, while "96 is too small" is a comment
_NOT_THE_ANSWER_ITSELF = (words.ALTERING | words.SUPERSEDED | {"of"}) - {"least", "most", "i"}
_FURTHER = frozenset(("or", "and", "to", "times"))
_NOT_A_SUBJECT = words.NEGATIONS | words.PLANNING


class Passage(NamedTuple):
    """A text in which a conclusion is sought."""

    text: str
    tokens: Tokens
    question: Question
    is_box: bool = False
    is_labelled: bool = False
    """Whether a label, a tag or "the answer is" stands before it."""


class Value(NamedTuple):
    tokens: Tokens
    is_weak: bool = False


def value_in(clause: Tokens, passage: Passage) -> Value | None:
    if is_aside(clause):
        clause = inside(clause, ("(", ")")) or clause
    spans = stretches(clause)
    if not spans:
        return _word_in(clause)
    new = [span for span in spans if not passage.question.gives(clause[span[0] : span[1]])] or spans
    bold = [span for span in new if clause[span[1] - 1].bold and not any(token.bold for token in clause[: span[0]])]
    equations = [span for span in spans if _is_worked_out(clause, span, spans)]
    stated = [span for span in spans if _verb_before(clause, span, passage)]
    # The result is the last in "the remainder when N is 5 is 16", but the first in "it is 16 when N is 5".
    while len(stated) > 1 and _SUBORDINATING.isdisjoint(texts(clause[stated[0][1] : stated[1][0]])):
        del stated[0]
    if chosen := (bold if len(bold) == 1 else equations[-1:] + stated[:1]):
        return _value_at(clause, max(chosen), new, passage, is_lone=False)
    if spans == [(0, len(clause))]:  # a value on its own is no weak reading
        return Value(clause)
    return _value_at(clause, new[0], new, passage, is_lone=True) if _is_lone_result(clause, new[0], passage) else None


def _opens_with(tokens: Tokens, vocabulary: frozenset[str]) -> bool:
    return bool(tokens) and tokens[0].text in vocabulary


def _is_worked_out(clause: Tokens, span: Span, spans: list[Span]) -> bool:
    """Whether the stretch is an equation that says what was found, rather than when it holds: "at x = 2"."""
    signs = find(clause[span[0] : span[1]], "=")
    if len(signs) != 1 or signs == [0]:
        return bool(signs)
    since_value = texts(clause[spans[0][1] : span[0]])
    if since_value and since_value[-1] not in words.COPULAS and not words.CONDITIONS.isdisjoint(since_value):
        return False
    return span[0] == 0 or clause[span[0] - 1].text not in words.CONDITIONS | {"of"}


def _verb_before(clause: Tokens, span: Span, passage: Passage) -> str:
    """ "is" or "has", where a verb of that sort leads straight to the stretch."""
    before = list(texts(clause[: span[0]]))
    while before and before[-1] not in words.COUNTING and _is_filler(before[-1]):
        before.pop()
    if not before:
        return "is" if passage.is_labelled and clause[0] == passage.tokens[0] else ""
    if before[-1] in words.COUNTING or (before[-1] in words.COPULAS and "there" in before[-3:]):
        return "has"
    return "is" if before[-1] in words.COPULAS or before[-1] == ":" else ""


def _is_filler(word: str) -> bool:
    return word in words.FILLERS or (word.endswith("ly") and word not in words.DOUBTING | words.OPERATIONS)


def _is_lone_result(clause: Tokens, span: Span, passage: Passage) -> bool:
    """Whether a value without "is" or "=" is a result: "so she buys 12 boxes", but not "we divide by 36"."""
    before, after = texts(clause[: span[0]]), clause[span[1] :]
    subject = [word for word in " ".join(before).rpartition("that")[2].split() if word not in words.CONCLUDING | {","}]
    while subject and subject[-1] not in words.PREPOSITIONS and _is_filler(subject[-1]):
        subject.pop()
    if not subject:  # "so 12", "12 is the answer", "12 students are in both"
        is_counted = len(after) > 2 or _opens_with(after, _ARE) or bool(after and unit_of(after[0].text))
        return not after or is_counted or _is_called_the_answer(after)
    if find(clause[span[0] : span[1]], RELATIONS) or not _NOT_A_SUBJECT.isdisjoint(subject[:3] + subject[-2:]):
        return False
    if not words.ALTERING.isdisjoint(subject[-2:]) or subject[-1] in words.NUMBERED or "i" in subject:
        return False
    if passage.question.adds(clause[: span[0]], words.OPERATIONS):
        return False
    is_concluded = before[0] in words.CONCLUDING or "that" in before
    is_counted = bool(after) or clause[span[1] - 1].text == "%"
    ends_working = passage.is_box and clause[0] != passage.tokens[0]
    if subject[-1] in ("of", "to") or "is" in subject[-3:]:  # "is a factor of 12", "is close to 12"
        return is_concluded and is_counted and not {"close", "up"}.intersection(subject)
    return is_concluded or ends_working or (len(subject) > 1 and (is_counted or passage.question.asks_about(subject)))


def _is_called_the_answer(after: Tokens) -> bool:
    """ "12 is the answer", "x = 4 is indeed correct"."""
    is_named = texts(after[:2]) in (("is", "the"), ("is", "our"), ("is", "correct"), ("is", "indeed"))
    return is_named and (words.NEGATIONS | words.REJECTING | words.HEDGES).isdisjoint(texts(after))


def _value_at(clause: Tokens, span: Span, new: list[Span], passage: Passage, *, is_lone: bool) -> Value | None:
    """The value with the words that belong to it, unless the words around it deny or alter it."""
    question, stretch = passage.question, clause[span[0] : span[1]]
    subject, tail = split(clause[: span[0]], ":")[-1] or clause[: span[0]], clause[span[1] :]
    tail = () if _is_called_the_answer(tail) else tail
    if _is_another_value(subject, question) or _opens_with(tail, words.COPULAS - _ARE if is_lone else words.COPULAS):
        return None
    if question.adds(tail, words.REJECTING | words.HEDGES - {"could", "might"}):
        return None
    value = result_of(stretch, passage.tokens, question)
    is_wordy = len(tail) > 1 and tail[0].text not in _SCENE and all(token.type is Type.WORD for token in tail)
    is_described = is_wordy and (question.uses(tail[0].text) or _is_filler(tail[0].text) or unit_of(tail[0].text))
    if is_lone or _verb_before(clause, span, passage) == "has" or (is_described and not passage.is_box):
        # In "18 eggs and $36" either value may be the result; in "120 ways to seat 5" the second sets the scene.
        rivals = [start for start, _ in new if start > span[0] and clause[start].text not in "^/"]
        has_rival = rivals and not find(clause[span[1] : rivals[0]], words.PREPOSITIONS)
        kept = None if has_rival else _unit_in(tail, question)
    else:
        kept = _qualifiers_in(tail, value, question)
    # Working that ends in a number from the problem is often a check.
    is_weak = is_lone or ("=" in texts(stretch) and question.gives(split(value, "=")[-1]))
    return Value(value + kept, is_weak) if value and kept is not None else None


def _is_another_value(subject: Tokens, question: Question) -> bool:
    """ "Twice the count is", "the square of the answer is", "it is not true that x is"."""
    said = texts(subject)
    is_about_answer = not {"answer", "result", "it"}.isdisjoint(said[-5:]) and len(said) < 10
    if is_about_answer and not _NOT_THE_ANSWER_ITSELF.isdisjoint(said[:-1]):
        return True
    parts = [word for word, after in pairwise(said[:5]) if word in _PARTS and after in ("of", "root")]
    is_denied = not words.NEGATIONS.isdisjoint(said if {"i", "true", "think"}.intersection(said) else said[-3:])
    is_denied |= any(word == "there" and said[place + 2 : place + 3] == ("no",) for place, word in enumerate(said))
    return is_denied or not all(map(question.uses, parts)) or question.adds(subject, words.REJECTING | words.SCALING)


def _unit_in(tail: Tokens, question: Question) -> Tokens | None:
    """What a number counts may be described at will, so only its unit is kept. None where the words change it."""
    said = texts(tail)
    is_continued = _opens_with(tail, _FURTHER) or said[1:2] in (("or",), ("times",))
    is_altered = question.adds(tail[:1], words.DOUBTING) or question.adds(tail[:3], words.SCALING)
    if is_continued or is_altered or (_is_bound(said) and question.adds(tail, words.BOUNDS)):
        return None
    end = 0
    while end < len(said) and said[end] not in ("in", "a") and (unit_of(said[end]) or said[end] in words.FACTORS):
        end += 1
    if end < len(said) and said[end] in words.NUMBERS:  # the rest of "two thousand five hundred"
        return None
    return tail[: end - (said[end - 1 : end] in (("per",), ("/",)))]


def _is_bound(said: tuple[str, ...]) -> bool:
    return any(word == "at" and words.BOUNDS.intersection(said[place : place + 4]) for place, word in enumerate(said))


def _qualifiers_in(tail: Tokens, value: Tokens, question: Question) -> Tokens:
    """After "is", all that follows is for the kinds to read, up to words that only set the scene."""
    start = next(iter(find(tail, _SCENE)), len(tail))
    scene, said = tail[start:], texts(tail[start:])
    if not scene:
        return tail
    has_letters = any(token.type is Type.LETTER for token in split(value, "=")[-1])
    is_condition = said[0] == "if" or (has_letters and said[0] in words.CONDITIONS) or bool({"odd", "even"} & set(said))
    number_follows = any(token.type is Type.NUMBER for token in scene[:4])
    is_range = not start and said[0] in ("to", "in", "of", "by") and number_follows
    has_second_case = said.count(said[0]) > 1 and bool(find(scene, (",", ";", "and")))
    is_qualified = _is_bound(said) or question.adds(scene, words.ALTERING | {"or", "otherwise"})
    return tail if is_condition or is_range or has_second_case or is_qualified else tail[:start]


def _word_in(clause: Tokens) -> Value | None:
    """A word as the answer: "so the function is even", "the winner is **Ann**"."""
    verbs = find(clause, ("is", "are"))
    word = tuple(token for token in clause[verbs[-1] + 1 :] if token.text not in words.ARTICLES) if verbs else ()
    if not 0 < len(word) < 3 or not (words.MEANINGFUL | words.AFFIRMING).isdisjoint(texts(word)):
        return None
    is_concluded = clause[0].text in words.CONCLUDING and len(word) == 1 and not word[0].text.endswith("ed")
    return Value(word, is_weak=True) if word[-1].bold or is_concluded else None
