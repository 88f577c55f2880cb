"""What the tables say, apart from how a format draws them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..data import RunProtocol
from ..stats import Estimate, Summary

_ABSENT = "-"
_UNKNOWN = "not stated"


class Table(NamedTuple):
    """Cells are plain text. The first `labels` columns are aligned left, and the rest right."""

    title: str
    header: list[str]
    rows: list[list[str]]
    labels: int = 1


def percent(value: float | None) -> str:
    return "undefined" if value is None else f"{value * 100:.1f}"


def with_error(found: Estimate | None) -> str:
    return _ABSENT if found is None else f"{percent(found.value)} ± {percent(found.stderr)}"


def interval(found: Estimate) -> str:
    return f"{percent(found.low)} to {percent(found.high)}"


def headline(summary: Summary) -> str:
    found = summary.accuracy
    name = f"avg@{max(summary.pass_at_k)}" if summary.pass_at_k else "accuracy"
    return (
        f"{name} {percent(found.value)}%, standard error {percent(found.stderr)}, 95% interval {interval(found)}; "
        f"{summary.correct} of {summary.attempts} correct on {found.problems} problems"
    )


def protocol_rows(protocol: RunProtocol) -> dict[str, str]:
    rows = {
        "Data": protocol.source,
        "Fingerprint": protocol.fingerprint,
        "Template": protocol.template + (" with a system prompt" if protocol.system_prompt else ""),
        "Sampling": ", ".join(f"{name}={value}" for name, value in protocol.sampling.items()),
        "Repeats": str(protocol.repeats or ""),
        "Grader": f"{protocol.grader}, {protocol.digits} digits"
        + (", strict" if protocol.strict else "")
        + (f", filters {protocol.filters}" if protocol.filters else "")
        + (f", LLM judge ({protocol.judge})" if protocol.judge else ""),
    }
    return {name: value or _UNKNOWN for name, value in rows.items()}


def counts(summary: Summary) -> dict[str, str]:
    cut_off = f"{summary.truncated} ({summary.truncated_correct} credited)" if summary.truncated else "0"
    return {"Cut off": cut_off, "No answer": str(summary.no_answer), "Missing": str(summary.missing)}


def estimates(summary: Summary) -> Iterator[tuple[str, str, Estimate]]:
    """Every estimate of a run, as (breakdown, group, estimate)."""
    yield "overall", "Overall", summary.accuracy
    for breakdown, groups in summary.breakdowns.items():
        yield from ((breakdown, group, found) for group, found in groups.items())
    for name, curve in (("pass", summary.pass_at_k), ("maj", summary.maj_at_k)):
        yield from ((f"{name}@k", f"{name}@{k}", found) for k, found in curve.items())


def summary_table(summary: Summary) -> Table:
    rows = [
        [group, str(found.problems), percent(found.value), percent(found.stderr), interval(found)]
        for _, group, found in estimates(summary)
    ]
    return Table(
        f"{summary.model} on {summary.benchmark}", ["", "Problems", "Accuracy %", "Std. error", "95% interval"], rows
    )


def by_benchmark(summaries: Sequence[Summary]) -> dict[str, list[Summary]]:
    names = dict.fromkeys(summary.benchmark for summary in summaries)
    return {name: [summary for summary in summaries if summary.benchmark == name] for name in names}


def overview_table(summaries: Sequence[Summary]) -> Table:
    cells = {
        (found.model, found.benchmark): with_error(found.accuracy) + " (incomplete)" * found.incomplete
        for found in summaries
    }
    benchmarks, models = list(by_benchmark(summaries)), dict.fromkeys(found.model for found in summaries)
    rows = [[model, *(cells.get((model, benchmark), _ABSENT) for benchmark in benchmarks)] for model in models]
    return Table("Accuracy (%) ± standard error", ["Model", *benchmarks], rows)


def benchmark_table(summaries: Sequence[Summary]) -> Table:
    """One benchmark: each model by level, with the largest k that it supports and its counts."""
    levels = list(dict.fromkeys(level for found in summaries for level in found.levels))
    ks = sorted({max(found.pass_at_k) for found in summaries if found.pass_at_k})
    header = ["Model", *levels, "Overall", "95% interval", *(f"{name}@{k}" for k in ks for name in ("pass", "maj"))]
    rows = [
        [
            found.model,
            *(with_error(found.levels.get(level)) for level in levels),
            with_error(found.accuracy),
            interval(found.accuracy),
            *(with_error(curve.get(k)) for k in ks for curve in (found.pass_at_k, found.maj_at_k)),
        ]
        for found in summaries
    ]
    return Table(summaries[0].benchmark, header, rows)


def counts_table(summaries: Sequence[Summary]) -> Table:
    rows = [
        [
            found.model,
            found.benchmark,
            str(found.accuracy.problems),
            str(found.responses),
            str(found.correct),
            *counts(found).values(),
        ]
        for found in summaries
    ]
    return Table(
        "Counts", ["Model", "Benchmark", "Problems", "Responses", "Correct", *counts(summaries[0])], rows, labels=2
    )


def protocol_table(summaries: Sequence[Summary]) -> Table:
    header = ["Model", "Benchmark", *protocol_rows(summaries[0].protocol)]
    rows = [[found.model, found.benchmark, *protocol_rows(found.protocol).values()] for found in summaries]
    return Table("Protocol", header, rows, labels=len(header))


def report_notes(summaries: Sequence[Summary]) -> list[str]:
    notes = [f"{found.model} on {found.benchmark}: {note}" for found in summaries for note in found.notes]
    for benchmark, group in by_benchmark(summaries).items():
        settings = [protocol_rows(found.protocol) for found in group]
        differing = [
            name
            for name in ("Fingerprint", "Template", "Sampling", "Grader")
            if len({rows[name] for rows in settings}) > 1
        ]
        if differing:
            notes.append(
                f"The runs of {benchmark} differ in {', '.join(differing).lower()}, so they are not like for like."
            )
    return notes
