"""Join rows to problems by text or id, never by position."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from enum import StrEnum
from functools import cached_property
from heapq import nlargest
from itertools import pairwise
from typing import NamedTuple

from ...grading import equivalent
from ._problems import Problem
from ._text import bare_text
from ._wording import CLOSE_COPY, LONG_TEXT, SIMILAR, Wording, likeness

_SHORTEST_QUOTE = 8
_REPEAT_SUFFIX = re.compile(r"(?:[#:_/.-]|[_-](?:r|rep|repeat|run|sample|seed)[_-]?)\d+$")
_ENDS_IN_ARITHMETIC = re.compile(r"\d$|[-+*/^]$")
_GOES_ON_IN_ARITHMETIC = re.compile(r"[.,]?\d|[-+*/^]")

_SAME_WORDS = 97
_COMMON_NUMBERS = {"0", "1", "2"}
_TELLING_NUMBERS = 3
_CLEAR_LEAD = 1.4  # any other problem must be this many times as far from the row
_CANDIDATES = 4
_PHRASES_WEIGHED = 300


class Join(StrEnum):
    """What joined a row to its problem, the surest first."""

    TEXT = "text"
    QUOTE = "quote"
    ID = "id"
    SIMILARITY = "similarity"


class Match(NamedTuple):
    problem: Problem
    by: Join


class ProblemIndex:
    def __init__(self, problems: Sequence[Problem]) -> None:
        self._by_key = {problem.key: problem for problem in problems}
        counts = Counter(problem.source_id for problem in problems)
        self._by_id = {problem.source_id: problem for problem in problems if counts[problem.source_id] == 1}
        self._by_id |= self._by_key | {problem.id: problem for problem in problems}
        self._by_id.pop("", None)
        self._by_wording: dict[tuple[str, str, str], Match | None] = {}

    def match(self, row: Problem) -> Match | None:
        """The problem with the row's text, or that its prompt quotes or rewords, or that has its id."""
        if row.text and (problem := self._by_key.get(row.key)):
            return Match(problem, Join.TEXT)
        named = self._named_by(row)
        if not row.text:
            return Match(named, Join.ID) if named else None
        question = row.key, row.gold, named.key if named else ""
        if question not in self._by_wording:
            self._by_wording[question] = self._match_wording(row, named)
        return self._by_wording[question]

    @cached_property
    def _phrases(self) -> "_PhraseIndex":
        return _PhraseIndex(problem for problem in self._by_key.values() if problem.text)

    def _named_by(self, row: Problem) -> Problem | None:
        if row.text and row.source_id.isdigit():
            return self._by_id.get(row.id)  # a bare number beside other text may be just a row number
        return (
            self._by_id.get(row.id)
            or self._by_id.get(row.source_id)
            or self._by_id.get(_REPEAT_SUFFIX.sub("", row.source_id))
        )

    def _match_wording(self, row: Problem, named: Problem | None) -> Match | None:
        wording = Wording.of(row.text)
        phrases = _phrases_of(wording)
        if quoted := _last_quoted(row.text, self._phrases.possibly_quoted(phrases)):
            return Match(quoted, Join.QUOTE)
        if similar := _clearly_most_similar(row, wording, self._phrases.nearest(phrases)):
            return Match(similar, Join.ID if similar is named else Join.SIMILARITY)
        return Match(named, Join.ID) if named and not _plainly_another(row, wording, named) else None


def pair_problems(first: Iterable[Problem], second: Sequence[Problem]) -> list[tuple[Problem, Match]]:
    """Problems of `first`, in their order, with their matches in `second`. No problem is in two pairs."""
    index = ProblemIndex(second)
    pairs = [
        (problem, match)
        for problem in first
        if (match := index.match(problem)) and (match.by is Join.TEXT or _golds_allow(problem, match.problem))
    ]
    surest_last = sorted(pairs, key=lambda pair: list(Join).index(pair[1].by))[::-1]
    owner = {match.problem.key: problem for problem, match in surest_last}
    return [(problem, match) for problem, match in pairs if owner[match.problem.key] is problem]


class _PhraseIndex:
    """Finds the few problems worth comparing with a row, so that a join does not slow down as the data grows."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self._entries = [(problem, Wording.of(problem.text)) for problem in problems]
        self._holders: dict[tuple[str, str], list[int]] = defaultdict(list)
        for number, (_, wording) in enumerate(self._entries):
            for phrase in _phrases_of(wording):
                self._holders[phrase].append(number)
        self._by_rarest_phrase: dict[tuple[str, str] | None, list[Problem]] = defaultdict(list)
        for problem, wording in self._entries:
            rarest = min(_phrases_of(wording), key=lambda phrase: len(self._holders[phrase]), default=None)
            self._by_rarest_phrase[rarest].append(problem)

    def possibly_quoted(self, phrases: Iterable[tuple[str, str]]) -> list[Problem]:
        return [problem for phrase in (None, *phrases) for problem in self._by_rarest_phrase.get(phrase, ())]

    def nearest(self, phrases: Iterable[tuple[str, str]]) -> list[tuple[Problem, Wording]]:
        weights: dict[int, float] = defaultdict(float)
        budget = _PHRASES_WEIGHED
        for holders in sorted(filter(None, map(self._holders.get, phrases)), key=len):
            for number in holders[:budget]:
                weights[number] += 1 / len(holders)
            if (budget := budget - len(holders)) <= 0:
                break
        return [self._entries[number] for number in nlargest(_CANDIDATES, weights, key=weights.__getitem__)]


def _phrases_of(wording: Wording) -> list[tuple[str, str]]:
    return list(dict.fromkeys([*pairwise(wording.tokens), *pairwise(wording.diagram)]))


def _last_quoted(prompt: str, problems: Iterable[Problem]) -> Problem | None:
    """After few-shot examples, the problem that was asked is the last."""
    prompt = bare_text(prompt)
    found = []
    for problem in problems:
        text = bare_text(problem.text)
        if len(text) >= _SHORTEST_QUOTE and (start := prompt.rfind(text)) >= 0:
            end = start + len(text)
            begins_earlier = text[0].isdigit() and _ENDS_IN_ARITHMETIC.search(prompt[start - 1 : start])
            goes_on = text[-1].isdigit() and _GOES_ON_IN_ARITHMETIC.match(prompt, end)
            if not (begins_earlier or goes_on):
                found.append((end, len(text), problem))
    return max(found, key=lambda match: match[:2])[2] if found else None


def _clearly_most_similar(row: Problem, wording: Wording, candidates: list[tuple[Problem, Wording]]) -> Problem | None:
    compared = [(problem, other, likeness(wording, other)) for problem, other in candidates]
    nearest = 100 - max((found.similarity for *_, found in compared), default=0)
    contenders = [
        (problem, other, found.similarity)
        for problem, other, found in compared
        if 100 - found.similarity <= _CLEAR_LEAD * nearest and not found.conflict and _golds_allow(row, problem)
    ]
    if len(contenders) != 1:
        return None
    problem, other, similarity = contenders[0]
    if similarity < SIMILAR:
        return None
    return problem if _is_convincing(wording, other, similarity, same_gold=bool(row.gold and problem.gold)) else None


def _is_convincing(first: Wording, second: Wording, similarity: float, *, same_gold: bool) -> bool:
    """Two problems on one theme can be similar, so it takes two signs more that they are one."""
    if similarity >= _SAME_WORDS or (same_gold and first.numbers and first.numbers == second.numbers):
        return True
    signs = (
        same_gold,
        similarity >= CLOSE_COPY,
        len(second.tokens) >= LONG_TEXT,
        len(first.numbers & second.numbers - _COMMON_NUMBERS) >= _TELLING_NUMBERS,
    )
    return sum(signs) >= 2


def _plainly_another(row: Problem, wording: Wording, named: Problem) -> bool:
    """A translation is not: it shares no words with the problem, but its numbers and its gold."""
    if not named.text:
        return False
    similarity, conflict = likeness(wording, Wording.of(named.text))
    return conflict or (similarity < SIMILAR and not (row.gold and _golds_allow(row, named)))


def _golds_allow(first: Problem, second: Problem) -> bool:
    return not first.gold or not second.gold or first.gold == second.gold or equivalent(first.gold, second.gold)
