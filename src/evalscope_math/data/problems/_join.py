"""Join rows to problems by text or id, never by position."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from ._problems import Problem, bare_text

_SHORTEST_CONTAINED = 8
_REPEAT_SUFFIX = re.compile(r"(?:[#:_/.-]|[_-](?:r|rep|repeat|run|sample|seed)[_-]?)\d+$")


class ProblemIndex:
    def __init__(self, problems: Sequence[Problem]) -> None:
        self._by_key = {problem.key: problem for problem in problems}
        self._texts = [(bare_text(problem.text), problem) for problem in problems]
        counts = Counter(problem.source_id for problem in problems)
        self._by_id = {problem.source_id: problem for problem in problems if counts[problem.source_id] == 1}
        self._by_id |= self._by_key | {problem.id: problem for problem in problems}
        self._by_id.pop("", None)
        self._within = lru_cache(maxsize=4096)(self._problem_within)

    def find(self, row: Problem) -> Problem | None:
        """The problem with the row's text, or the one quoted in its prompt, or the one with its id."""
        if row.text and (problem := self._by_key.get(row.key) or self._within(row.text)):
            return problem
        if row.text and row.source_id.isdigit():
            return self._by_id.get(row.id)  # a bare number beside other text may be just a row number
        return (
            self._by_id.get(row.id)
            or self._by_id.get(row.source_id)
            or self._by_id.get(_REPEAT_SUFFIX.sub("", row.source_id))
        )

    def _problem_within(self, prompt: str) -> Problem | None:
        """After few-shot examples, the problem that was asked is the last."""
        prompt = bare_text(prompt)
        found = []
        for text, problem in self._texts:
            if len(text) >= _SHORTEST_CONTAINED and (start := prompt.rfind(text)) >= 0:
                end = start + len(text)
                if not (text[-1].isdigit() and re.match(r"[-\d+*/^]", prompt[end : end + 1])):
                    found.append((end, len(text), problem))
        return max(found, key=lambda match: match[:2])[2] if found else None
