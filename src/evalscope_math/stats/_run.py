"""A graded run."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from ..data import RunProtocol
from ..data.problems import Problem
from ..data.responses import GradedResponse

T = TypeVar("T")
BREAKDOWNS = ("level", "difficulty", "subject", "contest")


@dataclass
class Run:
    """One model on one benchmark. Both dictionaries are by `Problem.key`, and missing responses are attempts too.

    `harness` names the program that made the responses, where its own verdicts came with them.
    """

    model: str
    benchmark: str
    protocol: RunProtocol
    problems: dict[str, Problem] = field(default_factory=dict)
    attempts: dict[str, list[GradedResponse]] = field(default_factory=dict)
    unmatched: int = 0
    incomplete: bool = False
    notes: list[str] = field(default_factory=list)
    harness: str = ""

    def add(self, problem: Problem, attempt: GradedResponse) -> None:
        key = problem.key
        if key not in self.problems:
            self.problems[key], self.attempts[key] = problem, []
        self.attempts[key].append(attempt)

    def scores(self) -> dict[str, float]:
        """Each problem's share of correct attempts. The problem is the unit of every statistic."""
        return {
            key: sum(attempt.correct for attempt in attempts) / len(attempts) for key, attempts in self.attempts.items()
        }

    def groups(self, keys: Iterable[str]) -> dict[str, dict[str, list[str]]]:
        """Breakdown -> group -> keys, in natural order, for the breakdowns that the data supports."""
        members: dict[str, dict[str, list[str]]] = {breakdown: {} for breakdown in BREAKDOWNS}
        spellings: dict[tuple[str, str], str] = {}
        for key in keys:
            for breakdown, group in self.problems[key].groups.items():
                name = spellings.setdefault((breakdown, group.casefold()), group)
                members[breakdown].setdefault(name, []).append(key)
        return {
            name: dict(sorted(groups.items(), key=lambda item: _natural(item[0])))
            for name, groups in members.items()
            if groups
        }


def by_level(breakdowns: Mapping[str, dict[str, T]]) -> dict[str, T]:
    """The breakdown by difficulty: MATH's levels, or AIME's thirds."""
    return breakdowns.get("level") or breakdowns.get("difficulty") or {}


def _natural(name: str) -> str:
    return re.sub(r"\d+", lambda number: number[0].zfill(12), name)
