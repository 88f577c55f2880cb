"""Accuracy along training, and against the token limit."""

from typing import NamedTuple

from ..stats import Estimate, Results, Summary, estimate
from ._cells import ABSENT, Table, interval, legend, percent, score_table, signs

_LIMITS_IN_A_TABLE = 6


class Curve(NamedTuple):
    """A line chart of accuracy, whose bands are 95% intervals.

    `lines` is name -> x -> score, and `references` is name -> a score to draw as a level line. `notes` say how to
    read it, and what the signs of its points' marks mean.
    """

    title: str
    x_label: str
    lines: dict[str, dict[int, Estimate]]
    references: dict[str, Estimate]
    notes: list[str]
    logarithmic: bool = False


def training_curves(results: Results) -> list[Curve]:
    """One for each benchmark, and one for their average."""
    curves = []
    for benchmark, scores in results.scores.items():
        lines = {
            _series_name(name): {step: scores[model] for step, model in steps.items() if model in scores}
            for name, steps in results.training.items()
        }
        if lines := {name: line for name, line in lines.items() if len(line) > 1}:
            references = {model: scores[model] for model in _references(results) if model in scores}
            notes = ["Bands are 95% intervals.", *["A dashed line is a model outside the series."] * bool(references)]
            notes += legend([*references.values(), *(found for line in lines.values() for found in line.values())])
            curves.append(Curve(f"Training curve: {results.title(benchmark)}", "Step", lines, references, notes))
    return curves


def training_tables(results: Results) -> list[Table]:
    """The numbers of the training curves: one table for each training run."""
    tables = []
    for name, steps in results.training.items():
        models = [(model, model) for model in _references(results)] + [(str(step), one) for step, one in steps.items()]
        columns = [column for column, scores in results.scores.items() if scores.keys() & steps.values()]
        cells = [[results.scores[column].get(model) for column in columns] for _, model in models]
        tables.append(
            Table(
                f"Training curve: {_series_name(name)}",
                ["Step", *map(results.title, columns)],
                [[label, *map(_with_band, row)] for (label, _), row in zip(models, cells, strict=True)],
                notes=["Accuracy (%), with its 95% interval.", *legend(found for row in cells for found in row)],
            )
        )
    return tables


def limit_curves(results: Results, benchmark: str) -> list[Curve]:
    """One for each unit of length. A line ends at its longest response, where the accuracy is that of the run."""
    curves = []
    for unit, group in _by_unit(results.of(benchmark)).items():
        lines = {
            summary.model: summary.lengths.accuracy_by_limit | {summary.lengths.longest: summary.accuracy}
            for summary in group
            if summary.lengths
        }
        notes = [*_limit_notes(unit), "Bands are 95% intervals.", *legend(summary.accuracy for summary in group)]
        curves.append(Curve(_limit_title(results, benchmark, unit), f"Limit ({unit})", lines, {}, notes, True))
    return curves


def limit_tables(results: Results, benchmark: str) -> list[Table]:
    tables = []
    for unit, group in _by_unit(results.of(benchmark)).items():
        limits = {limit for summary in group if summary.lengths for limit in summary.lengths.accuracy_by_limit}
        columns = [
            (f"{limit:,}", {summary.model: found for summary in group if (found := _within(summary, limit))})
            for limit in sorted(limits)[-_LIMITS_IN_A_TABLE:]
        ]
        columns.append(("As run", {summary.model: summary.accuracy for summary in group}))
        models = [summary.model for summary in group]
        tables.append(score_table(_limit_title(results, benchmark, unit), models, columns, _limit_notes(unit)))
    return tables


def _series_name(stem: str) -> str:
    return stem or "checkpoints"


def _references(results: Results) -> list[str]:
    """The baseline, and a model that the checkpoints are named after."""
    checkpoints = {model for steps in results.training.values() for model in steps.values()}
    return [
        model for model in results.models if model in (results.baseline, *results.training) and model not in checkpoints
    ]


def _with_band(found: Estimate | None) -> str:
    return f"{percent(found.value)}{signs(found.marks)} ({interval(found)})" if found else ABSENT


def _by_unit(summaries: list[Summary]) -> dict[str, list[Summary]]:
    """Tokens and characters never share an axis. A unit is left out if no limit would have changed anything."""
    groups: dict[str, list[Summary]] = {}
    for summary in summaries:
        if summary.lengths:
            groups.setdefault(summary.lengths.unit, []).append(summary)
    return {
        unit: group
        for unit, group in groups.items()
        if any(summary.lengths and summary.lengths.accuracy_by_limit for summary in group)
    }


def _within(summary: Summary, limit: int) -> Estimate | None:
    """None above a limit that cut responses off, since they might have gone on to an answer."""
    if summary.lengths is None:
        return None
    if limit >= summary.lengths.longest:
        return None if summary.truncated and limit > summary.lengths.longest else summary.accuracy
    nothing_fits = estimate([0.0] * summary.accuracy.problems, summary.marks)
    return summary.lengths.accuracy_by_limit.get(limit, nothing_fits)


def _limit_title(results: Results, benchmark: str, unit: str) -> str:
    return f"{results.title(benchmark)}: accuracy (%) with a smaller limit, in {unit}"


def _limit_notes(unit: str) -> list[str]:
    uncounted = ["Token counts are missing, so lengths are in characters."] if unit == "characters" else []
    return ["A response longer than the limit counts as wrong.", *uncounted]
