"""Several runs side by side: models by benchmarks."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ..data import DataError
from ._checkpoints import training_runs
from ._compare import Difference, RunComparison, average_difference, compare
from ._estimates import Estimate, average
from ._run import Run
from ._summary import Summary, summarise

AVERAGE = ""
"""In place of a benchmark's name: the average over all of them."""


@dataclass(frozen=True)
class Results:
    """What a report says, before any format.

    Attributes:
        summaries: In the order of `models`.
        models: As given, but with the baseline first and a training run's checkpoints in order of steps.
        titles: Each benchmark's name -> what tables call it.
        scores: Benchmark or AVERAGE -> model -> accuracy. Only a model with every benchmark has an average.
        comparisons: Each other model's run against the baseline's.
        differences: (Model, benchmark or AVERAGE) -> its difference from the baseline. Together they are the
            comparisons that p-values and intervals are corrected for.
        training: A training run's name -> step -> model.
    """

    summaries: list[Summary]
    models: list[str]
    titles: dict[str, str]
    scores: dict[str, dict[str, Estimate]]
    baseline: str
    comparisons: list[RunComparison]
    differences: dict[tuple[str, str], Difference]
    training: dict[str, dict[int, str]]

    def of(self, benchmark: str) -> list[Summary]:
        return [summary for summary in self.summaries if summary.benchmark == benchmark]

    def title(self, benchmark: str) -> str:
        return "Average" if benchmark == AVERAGE else self.titles[benchmark]


def gather(runs: Sequence[Run], *, titles: Mapping[str, str] | None = None, baseline: str = "") -> Results:
    for (model, benchmark), count in Counter((run.model, run.benchmark) for run in runs).items():
        if count > 1:
            raise DataError(f"{count} runs of {benchmark} are named {model!r}; give each once, or as LABEL=PATH")
    given = list(dict.fromkeys(run.model for run in runs))
    baseline = baseline and _named(baseline, given)
    training = training_runs(given)
    series = {model: list(steps.values()) for steps in training.values() for model in steps.values()}
    in_order = [checkpoint for model in given for checkpoint in series.get(model, [model])]
    models = sorted(dict.fromkeys(in_order), key=lambda model: model != baseline)
    benchmarks = list(dict.fromkeys(run.benchmark for run in runs))
    runs = sorted(runs, key=lambda run: (models.index(run.model), benchmarks.index(run.benchmark)))
    summaries = [summarise(run) for run in runs]
    comparisons = _against(baseline, runs) if baseline else []
    return Results(
        summaries=summaries,
        models=models,
        titles={name: (titles or {}).get(name) or name for name in benchmarks},
        scores=_scores(summaries, models, benchmarks),
        baseline=baseline,
        comparisons=comparisons,
        differences=_differences(comparisons, models, benchmarks),
        training=training,
    )


def _named(name: str, models: list[str]) -> str:
    """The model with this name, or the only one whose name ends in it, after a hub's owner or a served name."""
    found = [name] if name in models else [model for model in models if model.endswith((f"/{name}", f" @ {name}"))]
    if len(found) != 1:
        problem = "several runs are" if found else "no run is"
        raise DataError(f"--baseline: {problem} of {name!r}; the models are {', '.join(map(repr, found or models))}")
    return found[0]


def _scores(summaries: list[Summary], models: list[str], benchmarks: list[str]) -> dict[str, dict[str, Estimate]]:
    scores = {name: {one.model: one.accuracy for one in summaries if one.benchmark == name} for name in benchmarks}
    averages = {
        model: average([column[model] for column in scores.values()])
        for model in models
        if all(model in column for column in scores.values())
    }
    return scores | {AVERAGE: averages} if len(benchmarks) > 1 and averages else scores


def _against(baseline: str, runs: Sequence[Run]) -> list[RunComparison]:
    bases = {run.benchmark: run for run in runs if run.model == baseline}
    others = [run for run in runs if run.model != baseline and run.benchmark in bases]
    if not others:
        raise DataError(f"--baseline: no other model has a benchmark in common with {baseline!r}")
    return [compare(bases[run.benchmark], run) for run in others]


def _differences(
    comparisons: list[RunComparison], models: list[str], benchmarks: list[str]
) -> dict[tuple[str, str], Difference]:
    differences: dict[tuple[str, str], Difference] = {}
    for model in models:
        own = {found.benchmark: found.overall for found in comparisons if found.b == model}
        if len(own) == len(benchmarks) > 1:
            own[AVERAGE] = average_difference(list(own.values()))
        differences |= {(model, benchmark): difference for benchmark, difference in own.items()}
    return differences
