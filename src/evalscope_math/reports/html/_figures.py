"""The page's charts, as Plotly figure specifications."""

import html
import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import Any

from ...data.problems import PublishedScore
from ...data.responses import MISSING, GradedResponse
from ...stats import Estimate, Run, Summary, estimate
from .._escaping import terminal_text

Figure = dict[str, Any]

# Okabe and Ito's palette, which colour-blind readers can tell apart.
_PALETTE = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#333333")
_OUTCOMES = {
    "correct": "#0072B2",
    "wrong": "#F3C98B",
    "no answer": "#D55E00",
    "cut off": "#CC79A7",
    "missing": "#555555",
}
_INK = "#1f2933"
_ACCURACY_AXIS = {"title": {"text": "Accuracy (%)"}, "range": [0, 102], "gridcolor": "#e8ebef"}
_MAX_GRID_ATTEMPTS = 128
_FEWEST_IN_A_BIN = 5


def colours(models: Sequence[str]) -> dict[str, str]:
    return dict(zip(dict.fromkeys(models), cycle(_PALETTE)))


def benchmark_figures(
    runs: Sequence[Run], summaries: Sequence[Summary], published: Sequence[PublishedScore], colour: Mapping[str, str]
) -> list[Figure]:
    breakdowns = dict.fromkeys(name for summary in summaries for name in summary.breakdowns)
    figures = [_by_group(breakdown, summaries, colour) for breakdown in breakdowns]
    if any(summary.pass_at_k for summary in summaries):
        figures.append(_curves(summaries, colour))
    figures.append(_by_length(runs, colour))
    if published:
        figures.append(_beside_published(summaries, published, colour))
    return figures + [_grid(run) for run in runs]


def _label(text: str) -> str:
    """Plotly reads a few HTML tags in labels, links among them, and %{...} in hover text."""
    return html.escape(terminal_text(text), quote=False).replace("%{", "% {")


def _figure(title: str, caption: str, traces: list[dict[str, Any]], *, wide: bool = False, **layout: Any) -> Figure:
    base = {
        "height": 330,
        "margin": {"l": 55, "r": 15, "t": 10, "b": 45},
        "font": {"family": "system-ui, sans-serif", "size": 12, "color": _INK},
        "legend": {"orientation": "h", "y": 1.03, "yanchor": "bottom"},
        "showlegend": True,
    }
    return {"title": title, "caption": caption, "wide": wide, "plot": {"data": traces, "layout": base | layout}}


def _with_interval(estimates: Sequence[Estimate], colour: str = _INK) -> dict[str, Any]:
    return {
        "y": [round(100 * found.value, 2) for found in estimates],
        "error_y": {
            "array": [round(100 * (found.high - found.value), 2) for found in estimates],
            "arrayminus": [round(100 * (found.value - found.low), 2) for found in estimates],
            "color": colour,
            "thickness": 1.2,
            "width": 3,
        },
    }


def _by_group(breakdown: str, summaries: Sequence[Summary], colour: Mapping[str, str]) -> Figure:
    traces = [
        {
            "type": "bar",
            "name": _label(summary.model),
            "marker": {"color": colour[summary.model]},
            "x": list(map(_label, groups)),
        }
        | _with_interval(list(groups.values()))
        for summary in summaries
        if (groups := summary.breakdowns.get(breakdown))
    ]
    names = list(dict.fromkeys(name for trace in traces for name in trace["x"]))
    wrapped = [name.replace(" ", "<br>") if len(name) > 14 or len(names) > 5 else name for name in names]
    axis = {"type": "category", "automargin": True, "tickvals": names, "ticktext": wrapped, "tickfont": {"size": 11}}
    return _figure(f"Accuracy by {breakdown}", "Whiskers are 95% intervals.", traces, yaxis=_ACCURACY_AXIS, xaxis=axis)


def _curves(summaries: Sequence[Summary], colour: Mapping[str, str]) -> Figure:
    traces = [
        {
            "name": f"{_label(summary.model)} {name}",
            "mode": "lines+markers",
            "line": {"color": colour[summary.model], "dash": dash},
            "x": list(curve),
        }
        | _with_interval(list(curve.values()), colour[summary.model])
        for summary in summaries
        for name, curve, dash in (("pass@k", summary.pass_at_k, "solid"), ("maj@k", summary.maj_at_k, "dot"))
        if curve
    ]
    axis = {
        "title": {"text": "k"},
        "type": "log",
        "tickvals": sorted({k for summary in summaries for k in summary.pass_at_k}),
    }
    return _figure(
        "pass@k and maj@k",
        "Whether any of k attempts is right, and whether their vote is.",
        traces,
        yaxis=_ACCURACY_AXIS,
        xaxis=axis,
    )


def _by_length(runs: Sequence[Run], colour: Mapping[str, str]) -> Figure:
    traces = []
    for run in runs:
        bins: dict[int, dict[str, list[bool]]] = defaultdict(lambda: defaultdict(list))
        for key, attempts in run.attempts.items():
            for attempt in attempts:
                if attempt.length:
                    bins[int(math.log2(attempt.length))][key].append(attempt.correct)
        powers = sorted(power for power in bins if len(bins[power]) >= min(_FEWEST_IN_A_BIN, len(run.problems) / 10))
        estimates = [estimate([sum(marks) / len(marks) for marks in bins[power].values()]) for power in powers]
        traces.append(
            {
                "name": _label(run.model),
                "mode": "lines+markers",
                "line": {"color": colour[run.model]},
                "x": [round(2 ** (power + 0.5)) for power in powers],
                "text": [f"{found.problems} problems" for found in estimates],
            }
            | _with_interval(estimates, colour[run.model])
        )
    ticks = [step * 10**power for power in range(8) for step in (1, 2, 5)]
    axis = {"title": {"text": "Response length (characters)"}, "type": "log", "tickvals": ticks}
    caption = "One point a doubling of length, reasoning included; rare lengths are left out."
    return _figure("Accuracy against response length", caption, traces, yaxis=_ACCURACY_AXIS, xaxis=axis)


def _beside_published(
    summaries: Sequence[Summary], published: Sequence[PublishedScore], colour: Mapping[str, str]
) -> Figure:
    rows = [
        (found.accuracy.value, found.accuracy.stderr, _label(found.model), colour[found.model]) for found in summaries
    ]
    rows += [(score.accuracy, score.stderr, f"{score.model} (published)", "#b8c2cc") for score in published]
    rows.sort(key=lambda row: row[0])
    trace = {
        "type": "bar",
        "orientation": "h",
        "x": [round(100 * row[0], 2) for row in rows],
        "error_x": {"array": [row[1] and round(100 * row[1], 2) for row in rows], "color": _INK, "thickness": 1.2},
        "y": [row[2] for row in rows],
        "marker": {"color": [row[3] for row in rows]},
    }
    sources = ", ".join(dict.fromkeys(score.source for score in published))
    caption = f"Grey scores are from {sources}, under its own protocol. Whiskers are one standard error."
    axis = {"type": "category", "automargin": True}
    return _figure(
        "Published scores, for reference", caption, [trace], xaxis=_ACCURACY_AXIS, yaxis=axis, showlegend=False
    )


def _outcome(attempt: GradedResponse) -> int:
    if attempt.correct:
        name = "correct"
    elif attempt == MISSING:
        name = "missing"
    else:
        name = "cut off" if attempt.truncated else "wrong" if attempt.answer else "no answer"
    return list(_OUTCOMES).index(name)


def _grid(run: Run) -> Figure:
    scores = run.scores()
    outcomes = {key: sorted(map(_outcome, attempts)) for key, attempts in run.attempts.items()}
    keys = sorted(scores, key=lambda key: (-scores[key], outcomes[key]))
    columns = [outcomes[key] for key in keys]
    depth = min(_MAX_GRID_ATTEMPTS, max(map(len, columns)))
    # Past the limit each column is thinned evenly, which keeps its proportions.
    columns = [
        column if len(column) <= depth else [column[row * len(column) // depth] for row in range(depth)]
        for column in columns
    ]
    steps = len(_OUTCOMES)
    heatmap = {
        "type": "heatmap",
        "x": [_label(run.problems[key].id) for key in keys],
        "y": list(range(1, depth + 1)),
        "z": [[column[row] if row < len(column) else None for column in columns] for row in range(depth)],
        "zmin": -0.5,
        "zmax": steps - 0.5,
        "colorscale": [
            [(step + edge) / steps, shade] for step, shade in enumerate(_OUTCOMES.values()) for edge in (0, 1)
        ],
        "showscale": False,
        "xgap": int(len(keys) <= 120),
        "ygap": int(depth <= 32),
        "hovertemplate": "%{x}<extra></extra>",
    }
    totals = Counter(outcome for column in outcomes.values() for outcome in column)
    legend = [
        {
            "name": f"{name} ({totals[step]})",
            "mode": "markers",
            "marker": {"color": shade, "symbol": "square", "size": 11},
            "x": [None],
            "y": [None],
        }
        for step, (name, shade) in enumerate(_OUTCOMES.items())
        if totals[step]
    ]
    return _figure(
        f"Problems by attempts: {terminal_text(run.model)}",
        "One column a problem, easiest first, with its attempts sorted by outcome.",
        [heatmap, *legend],
        wide=True,
        height=min(340, 110 + 14 * depth + 50 * (len(keys) <= 40)),
        xaxis={
            "type": "category",
            "showticklabels": len(keys) <= 40,
            "automargin": True,
            "showgrid": False,
            "ticks": "",
        },
        yaxis={
            "title": {"text": "Attempt"},
            "showgrid": False,
            "zeroline": False,
            "dtick": max(1, depth // 4),
            "range": [0.5, depth + 0.5],
        },
    )
