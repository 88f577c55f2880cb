"""Add our statistics to EvalScope's report, which feeds its console table, JSON and HTML alike.

The console prints a row for each subset, so most metrics have just one. Their values by level, subject and
so on are marked `is_aggregate`, which keeps them out of the console but in the JSON and the HTML.
"""

from collections.abc import Callable, Mapping

from evalscope.api.metric.semantics import MetricDisplayKind, MetricIdentity, MetricSemantics, ValueRange
from evalscope.report import Category, Metric, Report, Subset

from ...reports import headline, markdown_text, protocol_rows, summary_as_json
from ...stats import Estimate, Summary

_ALL = "All"


def add_statistics(report: Report, summary: Summary) -> None:
    accuracy = next((metric for metric in report.metrics if metric.identity.aggregation == "mean"), None)
    if accuracy:
        # EvalScope averages the subsets after rounding them.
        accuracy.score = round(summary.accuracy.value, 4) if not summary.protocol.judge else accuracy.score
    groups = {group: value for found in summary.breakdowns.values() for group, value in found.items()}

    def uncertainty(name: str, label: str, part: Callable[[Estimate], float | None]) -> None:
        # An undefined value is left out: EvalScope has no way to show one except as a number.
        if (overall := part(summary.accuracy)) is not None:
            details = {
                group: (value, found.problems) for group, found in groups.items() if (value := part(found)) is not None
            }
            report.metrics.append(_metric(name, label, overall, summary.accuracy.problems, hidden=details))

    uncertainty("stderr", "Standard error", lambda found: found.stderr)
    uncertainty("ci95_low", "95% interval, low", lambda found: found.low)
    uncertainty("ci95_high", "95% interval, high", lambda found: found.high)
    for breakdown, found in summary.breakdowns.items():
        if breakdown != "level" or not accuracy or len(accuracy.categories[0].subsets) != len(found):
            rows = {group: (value.value, value.problems) for group, value in found.items()}
            report.metrics.append(
                _metric(f"accuracy_by_{breakdown}", f"Accuracy by {breakdown}", summary.accuracy.value, 0, shown=rows)
            )
    if summary.pass_at_k:
        repeats = max(summary.pass_at_k)
        report.metrics.append(
            _metric("avg_at_n", f"avg@{repeats}", summary.accuracy.value, summary.accuracy.problems, k=repeats)
        )
    for name, curve in (("pass", summary.pass_at_k), ("maj", summary.maj_at_k)):
        report.metrics += [
            _metric(f"{name}_at_k", f"{name}@{k}", found.value, found.problems, k=k) for k, found in curve.items()
        ]
    for name, label, count in (
        ("truncated", "Cut off", summary.truncated),
        ("truncated_correct", "Cut off, yet correct", summary.truncated_correct),
        ("no_answer", "No answer", summary.no_answer),
        ("doubtful", "Doubtful", summary.doubtful),
        ("missing", "Missing", summary.missing),
    ):
        if count is not None:
            report.metrics.append(_metric(name, label, count, summary.attempts, percent=False))
        if name == "truncated_correct" and summary.truncated == 0:
            report.metrics[-1].categories[0].subsets[0].is_aggregate = True
    if summary.marks:  # the name stands beside every score in EvalScope's tables and charts
        report.dataset_pretty_name += f" ({', '.join(mark.replace('_', ' ') for mark in summary.marks)})"

    first = report.metrics[0].categories[0].subsets[0]
    first.metadata = {**(first.metadata or {}), "evalscope_math": summary_as_json(summary)}
    settings = "\n".join(f"- {name}: {markdown_text(value)}" for name, value in protocol_rows(summary.protocol).items())
    report.analysis = "\n\n".join([headline(summary), *summary.notes, settings])


def _metric(
    name: str,
    label: str,
    score: float,
    count: int,
    *,
    shown: Mapping[str, tuple[float, int]] | None = None,
    hidden: Mapping[str, tuple[float, int]] | None = None,
    k: int | None = None,
    percent: bool = True,
) -> Metric:
    subsets = [
        # EvalScope's HTML does not escape names, and a subject comes from the user's file.
        Subset(name=group.translate({60: "‹", 62: "›"}), score=float(value), num=num, is_aggregate=is_hidden)
        for rows, is_hidden in ((shown or {_ALL: (score, count)}, False), (hidden or {}, True))
        for group, (value, num) in rows.items()
    ]
    semantics = MetricSemantics.diagnostic(label, f"evalscope_math.{name}").model_copy(update={"display_name": label})
    if percent:
        as_percent = {"display_kind": MetricDisplayKind.PERCENT, "display_multiplier": 100.0, "display_unit": "%"}
        semantics = semantics.model_copy(
            update={**as_percent, "display_precision": 2, "value_range": ValueRange(min=0, max=1)}
        )
    return Metric(
        identity=MetricIdentity(name=name, aggregation="identity", dimensions={"k": k} if k else {}),
        semantics=semantics,
        score=float(score),
        categories=[Category(name=("default",), score=float(score), subsets=subsets)],
    )
