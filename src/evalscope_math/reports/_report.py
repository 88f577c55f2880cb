"""What a report says, apart from how a format draws it."""

from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

from ..stats import AVERAGE, Estimate, Results, Summary
from ._cells import ABSENT, Table, interval, legend, percent, score_table, signs
from ._curves import Curve, limit_curves, limit_tables, training_curves, training_tables
from ._differences import baseline_table, differing_prompts, pairing_notes, protocol_notes
from ._one_run import counts, protocol_rows, run_notes


class Section(NamedTuple):
    """One benchmark. The `limit_tables` hold the numbers of the `limit_curves`."""

    benchmark: str
    title: str
    summaries: list[Summary]
    tables: list[Table]
    limit_curves: list[Curve]
    limit_tables: list[Table]


class ReportContent(NamedTuple):
    """In the order of reading. The `training_tables` hold the numbers of the `training_curves`."""

    overview: Table
    differences: Table | None
    training_curves: list[Curve]
    training_tables: list[Table]
    sections: list[Section]
    details: list[Table]
    notes: list[str]


def report_content(results: Results) -> ReportContent:
    details = [_lengths_table(results), _harness_table(results), _counts_table(results), _protocol_table(results)]
    return ReportContent(
        overview=_overview_table(results),
        differences=baseline_table(results) if results.baseline else None,
        training_curves=training_curves(results),
        training_tables=training_tables(results),
        sections=[
            Section(
                benchmark,
                title,
                results.of(benchmark),
                _benchmark_tables(title, results.of(benchmark)),
                limit_curves(results, benchmark),
                limit_tables(results, benchmark),
            )
            for benchmark, title in results.titles.items()
        ],
        details=[table for table in details if table.rows],
        notes=report_notes(results),
    )


def report_notes(results: Results) -> list[str]:
    """A note that several runs of a benchmark share is given once. The harness's score has a table instead."""
    notes = []
    for benchmark, title in results.titles.items():
        said = [
            (note, summary.model)
            for summary in results.of(benchmark)
            for note in run_notes(summary, with_harness=False)
        ]
        said += [
            (note, comparison.b)
            for comparison in results.comparisons
            if comparison.benchmark == benchmark
            for note in chain(*pairing_notes(comparison, "the baseline", "this run"))
        ]
        notes += [f"{', '.join(models)} on {title}: {note}" for note, models in _models_by(said).items()]
        notes += protocol_notes(results, benchmark)
    return notes


def _metric(summaries: list[Summary]) -> str:
    metrics = {summary.metric for summary in summaries}
    return metrics.pop() if len(metrics) == 1 else "avg@n"


def _mixed_metrics(summaries: list[Summary]) -> str:
    """Which model has which, where they differ."""
    groups = _models_by((summary.metric.replace("accuracy", "avg@1"), summary.model) for summary in summaries)
    return "; ".join(f"{metric} for {who}" for metric, who in _who(groups).items()) + "." if len(groups) > 1 else ""


def _models_by(pairs: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    """From (text, model) pairs, the models that share each text."""
    groups: dict[str, list[str]] = {}
    for text, model in pairs:
        groups.setdefault(text, []).append(model)
    return groups


def _overview_table(results: Results) -> Table:
    columns = [
        (results.title(name) + ("" if name == AVERAGE else f" ({_metric(results.of(name))})"), scores)
        for name, scores in results.scores.items()
    ]
    notes = []
    if any(summary.metric != "accuracy" for summary in results.summaries):
        notes.append("avg@n is the mean over n responses to each problem.")
    notes += [
        f"{title}: {mixed}" for name, title in results.titles.items() if (mixed := _mixed_metrics(results.of(name)))
    ]
    if AVERAGE in results.scores:
        notes.append("The average weighs each benchmark the same, and needs them all.")
    return score_table("Accuracy (%)", results.models, columns, notes)


def _benchmark_tables(title: str, summaries: list[Summary]) -> list[Table]:
    """Each model by level, and then what repeats add, at the largest k that each supports."""
    models = [summary.model for summary in summaries]
    levels = dict.fromkeys(level for summary in summaries for level in summary.levels)
    columns = [(level, {one.model: one.levels[level] for one in summaries if level in one.levels}) for level in levels]
    overall = {summary.model: summary.accuracy for summary in summaries}
    sized = [(f"{name} ({_size(scores)})", scores) for name, scores in [*columns, ("Overall", overall)]]
    notes = ["N is the number of problems.", *filter(None, [_mixed_metrics(summaries)])]
    by_level = score_table(f"{title}: {_metric(summaries)} (%)", models, sized, notes)
    tables = [_with_column(by_level, "95% interval", [interval(summary.accuracy) for summary in summaries])]
    if repeated := [summary for summary in summaries if summary.pass_at_k]:
        columns = [
            (f"{name}@{k}", {model: curve[k] for model, curve in curves.items() if k in curve})
            for k in sorted({max(summary.pass_at_k) for summary in repeated})
            for name, curves in (
                ("pass", {summary.model: summary.pass_at_k for summary in repeated}),
                ("maj", {summary.model: summary.maj_at_k for summary in repeated}),
            )
        ]
        note = "Run-to-run noise is the standard error of the accuracy between runs on these same problems."
        table = score_table(f"{title}: repeats (%)", [summary.model for summary in repeated], columns, [note])
        tables.append(_with_column(table, "Run-to-run noise", [percent(one.rerun_stderr) for one in repeated]))
    return tables


def _size(scores: dict[str, Estimate]) -> str:
    sizes = sorted({found.problems for found in scores.values()})
    return f"N={sizes[0]}" + (f"-{sizes[-1]}" if len(sizes) > 1 else "")


def _with_column(table: Table, heading: str, cells: list[str]) -> Table:
    rows = [[*row, cell] for row, cell in zip(table.rows, cells, strict=True)]
    return table._replace(header=[*table.header, heading], rows=rows)


def _lengths_table(results: Results) -> Table:
    rows = [
        [
            summary.model,
            results.title(summary.benchmark),
            found.unit,
            *(
                ABSENT if mean is None else f"{mean:,.0f}"
                for mean in (found.mean, found.mean_correct, found.mean_wrong)
            ),
        ]
        for summary in results.summaries
        if (found := summary.lengths)
    ]
    notes = ["Reasoning is included. Tokens are the server's counts."]
    if any(row[2] == "characters" for row in rows):
        notes.append("Where token counts are missing, lengths are in characters.")
    return Table(
        "Mean length of a response", ["Model", "Benchmark", "Unit", "All", "Right", "Wrong"], rows, 3, notes=notes
    )


def _harness_table(results: Results) -> Table:
    rows = [
        [
            summary.model,
            results.title(summary.benchmark),
            found.name or ABSENT,
            percent(found.accuracy) + signs(summary.marks),
            percent(found.our_accuracy) + signs(summary.marks),
            *map(str, (found.judged, found.only_ours, found.only_harness)),
        ]
        for summary in results.summaries
        if (found := summary.harness)
    ]
    return Table(
        "The harness's own verdicts beside ours",
        ["Model", "Benchmark", "Harness", "Its score %", "Ours %", "Responses", "Only we accept", "Only it accepts"],
        rows,
        labels=3,
        notes=[
            "Both scores are on the responses that the harness judged. grade --disagreements lists those that differ.",
            *legend(summary.accuracy for summary in results.summaries if summary.harness),
        ],
    )


def _counts_table(results: Results) -> Table:
    rows = [
        [
            summary.model,
            results.title(summary.benchmark),
            *map(str, (summary.accuracy.problems, summary.responses, summary.correct)),
            *counts(summary).values(),
        ]
        for summary in results.summaries
    ]
    header = ["Model", "Benchmark", "Problems", "Responses", "Correct", *counts(results.summaries[0])]
    doubts = any(summary.doubtful for summary in results.summaries)
    notes = ["Beside the doubtful verdicts is how far the score would move if they were wrong."] if doubts else []
    table = Table("Counts", header, rows, labels=2, notes=notes)
    if any(summary.overruled for summary in results.summaries):
        return _with_column(table, "Overruled", [str(summary.overruled) for summary in results.summaries])
    return table


def _protocol_table(results: Results) -> Table:
    """One row a setting, as they are long. A value that runs share is given once, first those that all runs share."""
    shared = {name: values[0] for name, values in _settings(results.summaries).items() if len(set(values)) == 1}
    rows = [["all", name, "all", value] for name, value in shared.items()] if len(results.titles) > 1 else []
    said = {row[1] for row in rows}
    for benchmark, title in results.titles.items():
        summaries = results.of(benchmark)
        for name, values in (_settings(summaries) | differing_prompts(summaries)).items():
            if name not in said:
                groups = _models_by(zip(values, (summary.model for summary in summaries), strict=True))
                rows += [[title, name, who, value] for value, who in _who(groups).items()]
    return Table("Protocol", ["Benchmark", "Setting", "Models", "Value"], rows, labels=4)


def _settings(summaries: list[Summary]) -> dict[str, list[str]]:
    """Each setting's value in each run."""
    settings = [protocol_rows(summary.protocol, summary.overruled) for summary in summaries]
    return {name: [found.get(name, ABSENT) for found in settings] for name in chain(*settings)}


def _who(groups: dict[str, list[str]]) -> dict[str, str]:
    """Each value -> its models in words. The commonest comes last, as that of the rest."""
    usual = max(groups, key=lambda value: len(groups[value]))
    others = {value: ", ".join(models) for value, models in groups.items() if value != usual}
    if not others:
        return {usual: "all"}
    if len(groups[usual]) == 1:
        return {value: models[0] for value, models in groups.items()}
    return others | {usual: "the rest"}
