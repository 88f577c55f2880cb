"""Is B really better than A? A comparison paired by problem."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, fields
from statistics import NormalDist
from typing import NamedTuple

from ..data import DataError, RunProtocol
from ..data.problems import Problem
from ..data.responses import MISSING
from ..grading import equivalent
from ._estimates import Estimate, estimate
from ._run import Run, by_level

SIGNIFICANCE = 0.05
_MAX_EXACT_PROBLEMS = 1_000
_GRID = 960  # a multiple of every usual number of repeats


class Change(NamedTuple):
    problem: Problem
    before: float
    after: float


@dataclass(frozen=True)
class Difference:
    """Accuracies on the same problems, `change` = B minus A, and the two-sided p-value of the paired test."""

    a: float
    b: float
    change: Estimate
    p_value: float


@dataclass(frozen=True)
class Comparison:
    a: str
    b: str
    benchmark: str
    overall: Difference
    levels: dict[str, Difference]
    gained: list[Change]
    lost: list[Change]
    conclusion: str
    warnings: list[str]


def compare(a: Run, b: Run) -> Comparison:
    pairs = _pair(a, b)
    if not pairs:
        raise DataError(f"{a.model} and {b.model} have no problem in common")
    scores_a, scores_b = a.scores(), b.scores()
    changes = {key: Change(a.problems[key], scores_a[key], scores_b[other]) for key, other in pairs.items()}
    groups = a.groups(pairs)
    if not groups:
        back = {other: key for key, other in pairs.items()}
        groups = {
            name: {group: [back[key] for key in keys] for group, keys in found.items()}
            for name, found in b.groups(back).items()
        }
    levels = by_level(groups)
    overall = _difference(list(changes.values()))
    by_size = sorted(changes.values(), key=lambda change: -abs(change.after - change.before))
    warnings = _warnings(a, b, pairs)
    return Comparison(
        a=a.model,
        b=b.model,
        benchmark=a.benchmark,
        overall=overall,
        levels={level: _difference([changes[key] for key in keys]) for level, keys in levels.items()},
        gained=[change for change in by_size if change.after > change.before],
        lost=[change for change in by_size if change.after < change.before],
        conclusion=_conclusion(overall, like_for_like=not warnings),
        warnings=warnings,
    )


def sign_flip_p_value(differences: Sequence[float]) -> float:
    """How often swapping A and B at random, problem by problem, gives a total as far from zero.

    With one response a problem this is McNemar's exact test.
    """
    steps = [step for difference in differences if (step := round(difference * _GRID))]
    if not steps:
        return 1.0
    if len(steps) > _MAX_EXACT_PROBLEMS:
        return 2 * NormalDist().cdf(-abs(sum(steps)) / math.hypot(*steps))
    import numpy

    unit = math.gcd(*steps)
    smaller_side = min(sum(step for step in steps if step > 0), -sum(step for step in steps if step < 0)) // unit
    chance = numpy.zeros(smaller_side + 1)  # of each total for the problems that land on one side
    chance[0] = 1.0
    for step in steps:
        size = abs(step) // unit
        chance[size:] += chance[: max(0, len(chance) - size)].copy()
        chance /= 2
    return min(1.0, 2 * float(chance.sum()))


def _pair(a: Run, b: Run) -> dict[str, str]:
    """By text, and then by id, which pairs two wordings of one AIME problem."""
    by_id = {problem.id: key for key, problem in b.problems.items() if key not in a.problems}
    pairs = {}
    for key, problem in a.problems.items():
        if key in b.problems:
            pairs[key] = key
        elif problem.id in by_id and equivalent(problem.gold, b.problems[by_id[problem.id]].gold):
            pairs[key] = by_id.pop(problem.id)
    return pairs


def _difference(changes: list[Change]) -> Difference:
    differences = [change.after - change.before for change in changes]
    return Difference(
        a=math.fsum(change.before for change in changes) / len(changes),
        b=math.fsum(change.after for change in changes) / len(changes),
        # One imaginary gain and one loss: Bonett and Price's interval for paired proportions.
        change=estimate(differences, lowest=-1.0, padding=1.0),
        p_value=sign_flip_p_value(differences),
    )


def _warnings(a: Run, b: Run, pairs: dict[str, str]) -> list[str]:
    warnings = []
    only_a, only_b = len(a.problems) - len(pairs), len(b.problems) - len(pairs)
    if only_a or only_b:
        warnings.append(
            f"The runs differ in problems: {only_a} are only in A and {only_b} only in B. "
            f"The {len(pairs)} in both are compared."
        )
    elif a.protocol.fingerprint != b.protocol.fingerprint:
        warnings.append("The runs differ in the wording or the golds of their problems.")
    for setting in fields(RunProtocol):
        first, second = getattr(a.protocol, setting.name), getattr(b.protocol, setting.name)
        shown_by_template = setting.name == "prompt" and a.protocol.template != b.protocol.template
        if first != second and setting.name not in ("source", "fingerprint") and not shown_by_template:
            values = " and ".join(
                f"{'not stated' if value in ('', {}, None) else repr(value)} in {side}"
                for value, side in ((first, "A"), (second, "B"))
            )
            warnings.append(f"The runs differ in protocol: {setting.name.replace('_', ' ')} is {values}.")
    for side, run in (("A", a), ("B", b)):
        missing = sum(attempts.count(MISSING) for attempts in run.attempts.values())
        if missing or run.incomplete:
            warnings.append(f"Run {side} is incomplete: {missing} responses are missing and count as wrong.")
    return warnings


def _conclusion(overall: Difference, *, like_for_like: bool) -> str:
    change = overall.change
    p_value = "p < 0.001" if overall.p_value < 0.001 else f"p = {overall.p_value:.3f}"
    points, low, high = (f"{value * 100:+z.1f}" for value in (change.value, change.low, change.high))
    evidence = f"{points} points (95% interval {low} to {high}, {p_value})"
    if overall.p_value < SIGNIFICANCE:
        sentence = f"B is {'better' if change.value > 0 else 'worse'} than A: {evidence} is more than chance explains"
    else:
        sentence = f"These runs do not show that B is better or worse than A: {evidence} could be chance"
    return sentence + ("." if like_for_like else ", but see the warnings: the runs are not like for like.")
