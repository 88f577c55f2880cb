"""Whether words assert a value, let it stand, or take it back."""

from .._question import Question
from ..notation import Tokens, Type, texts, words
from ._sentences import is_aside, opening_word

_OFFERS = (("would", "you"), ("want", "me"), ("do", "you"))
_GOES_ON = words.PLANNING | words.HEDGES | {"but", "however", "need", "actually"}


def asserts(claim: list[Tokens], question: Question) -> bool:
    """Whether the clauses up to a value state it as a result. What stands before a "so" is only the way there."""
    start = max((place for place, part in enumerate(claim) if part[0].text in words.CONCLUDING - {"then"}), default=0)
    tokens = tuple(token for part in claim[start:] for token in part)
    said = set(texts(tokens))
    is_plan = opening_word(tokens) in words.PLANNING or tokens[0].text == "if" or bool(said & {"still", "far"})
    is_partial = "know" in said and bool(said & {"only", "all"})
    return not (is_plan or is_partial or gives_up(tokens) or question.adds(tokens, words.HEDGES))


def lets_stand(remark: Tokens, question: Question, must_affirm: bool) -> bool:
    """Whether a clause or sentence without a result of its own leaves the value before it as the answer."""
    said = set(texts(remark))
    if opening_word(remark) in words.REASONS:
        return not question.adds(remark, words.HEDGES)
    if texts(remark[:3]) == ("let", "me", "know") or texts(remark[:2]) in _OFFERS:
        return True
    has_number = any(token.type is Type.NUMBER for token in remark)
    if withdraws(remark) or said & {"too", "?"} or (has_number and "or" in said):
        return False
    is_what_was_asked = texts(remark[:3]) == ("which", "is", "the") and question.asks_about(texts(remark[3:4]))
    affirms = (bool(said & words.AFFIRMING) or is_what_was_asked) and said.isdisjoint(words.NEGATIONS)
    if must_affirm or (has_number and not is_aside(remark)):
        return affirms and not question.adds(remark, words.HEDGES)
    if remark[0].text == "(":
        alters = question.adds(remark[:3], words.ALTERING | words.BOUNDS)  # "(at least)", "(in thousands)"
        return not alters and not question.adds(remark, words.HEDGES | {"or"})
    return affirms or said.isdisjoint(_GOES_ON)


def withdraws(tokens: Tokens) -> bool:
    """Whether the words take back what went before. "No mistake" does not, and "not right" does."""
    said = texts(tokens)
    for place, word in enumerate(said):
        is_negated = not words.NEGATIONS.isdisjoint(said[max(0, place - 3) : place]) or "any" in said[place - 1 : place]
        if word in (words.SOLVING if is_negated else words.REJECTING | words.GIVING_UP):
            return True
    return False


def gives_up(tokens: Tokens) -> bool:
    """Whether they say that the problem was not solved, rather than that one case fails."""
    is_personal = not (words.GIVING_UP | {"i", "i'm", "problem"}).isdisjoint(texts(tokens))
    return is_personal and withdraws(tuple(token for token in tokens if token.text not in words.REJECTING))
