"""What each chart shows. Scores are percentages, and every whisker and band is a 95% interval."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from statistics import fmean
from typing import Literal, TypedDict

from ...data.problems import PublishedScore
from ...stats import Estimate, Run, Summary, estimate
from .._cells import Table, interval, legend, percent, signs
from .._curves import Curve
from ._problem_grid import GridRow

_WHISKERS = "Whiskers are 95% intervals."
_FEWEST_IN_A_BIN = 5
_FEWEST_PUBLISHED = 6
_MOST_MARKS_AT_HALF_WIDTH = 40


class Point(TypedDict):
    """`label` names the place, and `text` spells the value out."""

    x: float
    label: str
    value: float
    low: float | None
    high: float | None
    text: str
    signs: str


class Series(TypedDict):
    """`colour` is a place in the palette, and None for a published score."""

    name: str
    colour: int | None
    points: list[Point]


class Strip(TypedDict):
    """One model's share of right attempts at each problem; None where it gave no response."""

    name: str
    colour: int
    shares: list[float | None]


@dataclass
class Chart:
    """`across` names the x axis. `levels` are scores drawn as level lines, and `strips` the rows of a grid."""

    kind: Literal["ranking", "groups", "lines", "grid"]
    title: str
    notes: list[str]
    series: list[Series] = field(default_factory=list)
    levels: list[Series] = field(default_factory=list)
    strips: list[Strip] = field(default_factory=list)
    across: str = ""
    logarithmic: bool = False
    bands: bool = False
    benchmark: str = ""
    wide: bool = False


Colours = Mapping[str, int]


def benchmark_charts(
    title: str, summaries: Sequence[Summary], published: Sequence[PublishedScore], colours: Colours
) -> list[Chart]:
    breakdowns = dict.fromkeys(name for summary in summaries for name in summary.breakdowns)
    beside_published = _beside_published(title, summaries, published, colours)
    all_ranked = len(summaries) == 1 or (beside_published and all(summary.whole for summary in summaries))
    charts = [
        None if all_ranked else _ranking(f"{title}: accuracy", summaries, [], colours),
        beside_published,
        *(_by_group(title, breakdown, summaries, colours) for breakdown in breakdowns),
        _by_attempts(f"{title}: pass@k", "any of k attempts", [(one, one.pass_at_k) for one in summaries], colours),
        _by_attempts(f"{title}: maj@k", "the vote of k attempts", [(one, one.maj_at_k) for one in summaries], colours),
    ]
    return [chart for chart in charts if chart]


def curve_chart(curve: Curve, colours: Colours) -> Chart:
    """A line that is no one model's, such as a training run's, takes the next free colour."""
    unnamed = [name for name in curve.lines if name not in colours]
    taken = {colours[name] for name in (*curve.lines, *curve.references) if name in colours}
    free = (colour for colour in range(len(taken) + len(unnamed)) if colour not in taken)
    palette = {**colours, **dict(zip(unnamed, free, strict=False))}
    lines = [
        _series(name, palette[name], [(x, f"{x:,}", found) for x, found in sorted(line.items())])
        for name, line in curve.lines.items()
    ]
    levels = [_series(name, palette[name], [(0, "Throughout", found)]) for name, found in curve.references.items()]
    return Chart(
        "lines",
        curve.title,
        curve.notes,
        lines,
        levels,
        across=curve.x_label,
        logarithmic=curve.logarithmic,
        bands=True,
    )


def length_chart(title: str, runs: Sequence[Run], summaries: Sequence[Summary], colours: Colours) -> Chart | None:
    series = []
    for run, summary in zip(runs, summaries, strict=True):
        bins: dict[int, dict[str, list[bool]]] = defaultdict(lambda: defaultdict(list))
        for key, attempts in run.attempts.items():
            for attempt in attempts:
                if attempt.length:
                    bins[int(math.log2(attempt.length))][key].append(attempt.correct)
        scores = [
            (
                2 ** (power + 0.5),
                f"{2**power:,} to {2 ** (power + 1) - 1:,}",
                estimate(map(fmean, found), summary.marks),
            )
            for power in sorted(bins)
            if len(found := bins[power].values()) >= min(_FEWEST_IN_A_BIN, len(run.problems) / 10)
        ]
        series += [_series(run.model, colours[run.model], scores)] if scores else []
    if not any(len(one["points"]) > 1 for one in series):
        return None
    notes = ["One point a doubling of length, reasoning included; rare lengths are left out.", _WHISKERS]
    notes += legend(summary.accuracy for summary in summaries)
    return Chart("lines", f"{title}: accuracy by length", notes, series, across="Characters", logarithmic=True)


def grid_chart(title: str, grid: Sequence[GridRow], summaries: Sequence[Summary], colours: Colours) -> Chart:
    strips = [
        Strip(
            name=_marked(one.model, [one.accuracy]),
            colour=colours[one.model],
            shares=[round(row.share(one.model), 3) if row.answered_by(one.model) else None for row in grid],
        )
        for one in summaries
    ]
    notes = ["One column a problem: blue is right, orange wrong, a blend some of each, and blank no response."]
    notes += legend(summary.accuracy for summary in summaries)
    return Chart(
        "grid", f"{title}: problems by model", notes, strips=strips, benchmark=summaries[0].benchmark, wide=True
    )


def values_table(chart: Chart) -> Table:
    rows = [
        [one["name"], point["label"], point["text"]] for one in chart.series + chart.levels for point in one["points"]
    ]
    notes = ["In brackets are the 95% interval and the number of problems."]
    return Table(chart.title, ["Model", chart.across, "Accuracy (%)"], rows, labels=2, notes=notes)


def _marked(name: str, scores: Iterable[Estimate]) -> str:
    return f"{name} {signs(dict.fromkeys(mark for found in scores for mark in found.marks))}".rstrip()


def _series(name: str, colour: int, scores: Sequence[tuple[float, str, Estimate]]) -> Series:
    points = [
        Point(
            x=x,
            label=label,
            value=round(100 * found.value, 3),
            low=round(100 * found.low, 3),
            high=round(100 * found.high, 3),
            text=f"{percent(found.value)}{signs(found.marks)} ({interval(found)}; N={found.problems})",
            signs=signs(found.marks),
        )
        for x, label, found in scores
    ]
    return Series(name=_marked(name, [found for *_, found in scores]), colour=colour, points=points)


def _by_group(title: str, breakdown: str, summaries: Sequence[Summary], colours: Colours) -> Chart:
    scores = {one.model: one.breakdowns[breakdown] for one in summaries if breakdown in one.breakdowns}
    fullest_first = sorted(scores.values(), key=len, reverse=True)
    places = {group: x for x, group in enumerate(dict.fromkeys(name for groups in fullest_first for name in groups))}
    series = [
        _series(model, colours[model], [(places[group], group, found) for group, found in groups.items()])
        for model, groups in scores.items()
    ]
    notes = [_WHISKERS, *legend(found for groups in scores.values() for found in groups.values())]
    wide = len(places) > 5 or len(places) * len(series) > _MOST_MARKS_AT_HALF_WIDTH
    return Chart("groups", f"{title}: accuracy by {breakdown}", notes, series, across=breakdown.capitalize(), wide=wide)


def _by_attempts(
    title: str, what: str, curves: Sequence[tuple[Summary, Mapping[int, Estimate]]], colours: Colours
) -> Chart | None:
    series = [
        _series(summary.model, colours[summary.model], [(k, f"k={k}", found) for k, found in curve.items()])
        for summary, curve in curves
        if curve
    ]
    notes = [f"How often {what} is right.", _WHISKERS, *legend(summary.accuracy for summary, curve in curves if curve)]
    return Chart("lines", title, notes, series, across="k", logarithmic=True) if series else None


def _ranking(title: str, summaries: Sequence[Summary], others: list[Series], colours: Colours) -> Chart:
    ours = [_series(one.model, colours[one.model], [(0, one.metric, one.accuracy)]) for one in summaries]
    ranked = sorted(ours + others, key=lambda one: -one["points"][0]["value"])
    return Chart(
        "ranking", title, [_WHISKERS, *legend(summary.accuracy for summary in summaries)], ranked, across="Score"
    )


def _beside_published(
    title: str, summaries: Sequence[Summary], published: Sequence[PublishedScore], colours: Colours
) -> Chart | None:
    """The scores of the runs' own models, and those nearest to the runs'."""
    whole = [summary for summary in summaries if summary.whole]
    if not whole or not published:
        return None
    names = {summary.model.rpartition("/")[2].casefold() for summary in whole}
    own = [score for score in published if score.model.casefold() in names]
    by_distance = [sorted(published, key=lambda score: abs(score.accuracy - one.accuracy.value)) for one in whole]
    shown = list(dict.fromkeys(chain(own, *zip(*by_distance, strict=True))))[: max(len(own), _FEWEST_PUBLISHED)]
    chart = _ranking(f"{title}: beside published scores", whole, list(map(_published_series, shown)), colours)
    sources = "; ".join(dict.fromkeys(score.source for score in shown))
    chart.notes.insert(1, f"Grey bars have none, and were measured under their sources' own protocols: {sources}.")
    if len(shown) < len(published):
        which = "those of the same models first, then the nearest" if own else "those nearest to these runs"
        chart.notes.insert(2, f"Shown are {len(shown)} of {len(published)} published scores: {which}.")
    if len(whole) < len(summaries):
        chart.notes.append("Partial and incomplete runs are left out.")
    return chart


def _published_series(score: PublishedScore) -> Series:
    """It has no whisker: a source's own error bar need not mean what ours do."""
    value = round(100 * score.accuracy, 3)
    text = percent(score.accuracy) + (f" (its standard error is {percent(score.stderr)})" if score.stderr else "")
    point = Point(x=0, label=score.source, value=value, low=None, high=None, text=text, signs="")
    return Series(name=f"{score.label} (published)", colour=None, points=[point])
