"""One benchmark's problems by its runs, in the one order that the page uses."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from statistics import fmean

from ...data.problems import Problem, pair_problems
from ...data.responses import MISSING, GradedResponse
from ...stats import Run


@dataclass
class GridRow:
    """`attempts` and `golds` are by model, for the models that were asked the problem."""

    problem: Problem
    attempts: dict[str, list[GradedResponse]] = field(default_factory=dict)
    golds: dict[str, str] = field(default_factory=dict)

    def share(self, model: str) -> float:
        return sum(attempt.correct for attempt in self.attempts[model]) / len(self.attempts[model])

    def answered_by(self, model: str) -> bool:
        return any(attempt.reason != MISSING.reason for attempt in self.attempts.get(model, ()))

    @property
    def unsolved(self) -> bool:
        """Whether somebody answered, and nobody was right."""
        return not any(map(self.share, self.attempts)) and any(map(self.answered_by, self.attempts))


def problem_grid(runs: Sequence[Run]) -> list[GridRow]:
    """The hardest problem comes first. Two runs' wordings of one problem share a row."""
    rows: dict[str, GridRow] = {}
    for run in runs:
        new = [problem for key, problem in run.problems.items() if key not in rows]
        unclaimed = [row.problem for key, row in rows.items() if key not in run.problems]
        reworded = {problem.key: match.problem.key for problem, match in pair_problems(new, unclaimed)}
        for key, problem in run.problems.items():
            row = rows.setdefault(reworded.get(key, key), GridRow(problem))
            row.attempts[run.model], row.golds[run.model] = run.attempts[key], problem.gold
            if row.problem.text and problem.groups and not row.problem.groups:  # only some files name the levels
                row.problem = replace(problem, text=row.problem.text)

    def order(row: GridRow) -> tuple[bool, float, list[float]]:
        shares = [row.share(run.model) if run.model in row.attempts else -1 for run in runs]
        return not row.unsolved, fmean(share for share in shares if share >= 0), shares

    return sorted(rows.values(), key=order)
