"""Tokens -> sentences -> clauses -> the stretches of mathematics in them."""

from itertools import pairwise

from ..notation import (
    CLOSERS,
    OPENERS,
    RELATIONS,
    Token,
    Tokens,
    Type,
    closing,
    is_currency,
    outermost,
    texts,
    trimmed,
    words,
)

Span = tuple[int, int]

_LINKS = RELATIONS | {"+", "/", "≈", ",", "or", "and"}
_LEADS_ON = _LINKS | words.COPULAS | words.CONCLUDING | {"-", "*", ":", "of", "to"}
_JOINERS = words.HEDGES | words.RESTATING | {"and", "or", ","}
_OPENS_CLAUSE = words.CONCLUDING | {"but", "—", "since", "because", "i.e.", "e.g.", "namely", "while"}
_VERBS = words.COPULAS | words.COUNTING
_VALUE_SIGNS = RELATIONS | words.NUMBERS.keys() | {"π", "∞", "∅", "ℝ", r"\frac", r"\sqrt", "+", "^"}
_CONNECTIVES = words.CONCLUDING | {",", ";", "(", "—", "and", "now"}
_FOLLOWS_FROM = frozenset("gives yields means implies leaves".split())


def sentences(tokens: Tokens) -> list[Tokens]:
    """A sentence ends at a full stop, and at the end of a line or row that does not lead on to the next."""
    starts, level = [0], 0
    for place, (last, token) in enumerate(pairwise(tokens), start=1):
        level = max(0, level + (last.text in OPENERS) - (last.text in CLOSERS))
        before = tokens[max(0, place - 2)]
        if last.text in (".", "?") and token.text not in CLOSERS and token.text != "\\\\":
            starts.append(place)
            level = 0
        elif not level and (token.gap == "\n" or last.text == "\\\\") and token.text not in _LINKS:
            starts += [] if (before if last.text == "\\\\" else last).text in _LEADS_ON else [place]
    return [tokens[start:end] for start, end in pairwise([*starts, len(tokens)]) if trimmed(tokens[start:end])]


def clauses(sentence: Tokens) -> list[Tokens]:
    """The clauses of a sentence. A remark in brackets follows its clause as one of its own."""
    found: list[Tokens] = []
    remarks: list[Tokens] = []
    clause: Tokens = ()
    for place, following in pairwise([*outermost(sentence), len(sentence)]):
        if remarks and remarks[-1][-1] is sentence[place]:
            continue
        if _opens_remark(sentence, place, following):
            remarks.append(sentence[place : following + 1])
            continue
        if clause and _opens_clause(clause, sentence[place], sentence[place + 1 :]):
            found += [clause, *remarks]
            clause, remarks = (), []
        clause += sentence[place:following]
    return [part for whole in (*found, clause, *remarks) if (part := trimmed(whole))]


def _opens_remark(sentence: Tokens, place: int, end: int) -> bool:
    token = sentence[place]
    if token.text != "(" or not (token.gap or token.upright) or closing(sentence, place) != end:
        return False
    said = [token.text for token in sentence[place:end] if token.type is Type.WORD]
    return bool(said) and said[0] not in words.CONDITIONS | {"mod"} and texts(sentence[end + 1 : end + 2]) != ("=",)


def _opens_clause(clause: Tokens, token: Token, rest: Tokens) -> bool:
    if token.text in ("which", "whose"):  # after a noun they only say which one is meant
        return clause[-1].type is not Type.WORD
    if token.text in _OPENS_CLAUSE:
        return clause[-1].text not in words.COPULAS
    if not rest or not opening_word(clause) or token.text not in ("→", "and", ",", ";", ":"):
        return False
    both_state = all((_VERBS | {"="}).intersection(texts(half)) for half in (clause, rest))
    word = rest[0].text if rest[0].type is Type.WORD else ""
    if token.text == "→":
        return both_state
    if token.text == "and":
        is_new_subject = word and word not in words.NUMBERS and not is_aside(trimmed(clause) or clause)
        return bool(is_new_subject) and (both_state or (clause[-1].text == "," and word not in words.ARTICLES))
    if word and token.text != ":":
        is_condition = word in words.CONDITIONS and (word not in ("for", "if") or _VERBS.isdisjoint(texts(rest)))
        return not is_condition and word not in ("and", "or")
    return is_premise(clause) and (clause[-1].type is Type.WORD or "=" in texts(rest))


def opening_word(tokens: Tokens) -> str:
    """The first that says something."""
    return next((token.text for token in tokens if token.text not in _CONNECTIVES), "")


def is_premise(clause: Tokens) -> bool:
    """Whether the clause only sets the scene: "with x = 2", "solving for y"."""
    word = opening_word(clause)
    return word in words.PREMISES or (word.endswith("ing") and words.COPULAS.isdisjoint(texts(clause)))


def is_aside(clause: Tokens) -> bool:
    """Whether the clause is a reason or a remark. "Which gives x = 7" is a step instead."""
    if clause[0].text == "which":
        return _FOLLOWS_FROM.isdisjoint(texts(clause[1:2]))
    is_bracketed = clause[0].text == "(" and closing(clause, 0) == len(clause) - 1
    return clause[0].text in words.ASIDES or (is_bracketed and any(token.type is Type.WORD for token in clause))


def stretches(clause: Tokens) -> list[Span]:
    """The stretches between words that hold a value. Values that "and" or "or" join are one stretch."""
    spans: list[Span] = []
    for before, end in pairwise([-1, *(place for place in outermost(clause) if _is_prose(clause, place)), len(clause)]):
        if not (tokens := trimmed(clause[before + 1 : end])):
            continue
        start = clause.index(tokens[0], before + 1)
        is_value = any(token.type is Type.NUMBER or token.text in _VALUE_SIGNS for token in tokens)
        is_last = end == len(clause)  # a letter is a value only there
        if spans and (is_value or is_last) and _JOINERS.issuperset(texts(clause[spans[-1][1] : start])):
            spans[-1] = spans[-1][0], start + len(tokens)
        elif is_value or (is_last and start and clause[before].text in words.COPULAS | {":"}):
            spans.append((start, start + len(tokens)))
    return spans


def _is_prose(clause: Tokens, place: int) -> bool:
    token, before, after = clause[place], clause[max(0, place - 1)], clause[min(place + 1, len(clause) - 1)]
    if token.text == ":":  # unless in a ratio or a time
        return after.gap == "\n" or (bool(after.gap) and not token.gap and "=" in texts(clause))
    if token.type is not Type.WORD:
        return False
    if token.text in words.NUMBERS:  # in prose these mostly count other things
        return token.text == "one" or (place > 0 and before.text not in _VERBS)
    is_price = is_currency(token.text) and after.type is Type.NUMBER
    return token.text != "mod" and not is_price and before.text != "_"
