"""What is said about one run."""

import json
from collections.abc import Iterator
from typing import Any

from ..data import RunProtocol
from ..stats import Estimate, Summary
from ._cells import Table, interval, legend, percent, points, signs

NOT_STATED = "not stated"


def headline(summary: Summary) -> str:
    found = summary.accuracy
    marks = f" [{'; '.join(mark.label for mark in summary.marks)}]" if summary.marks else ""
    error = "undefined" if found.stderr is None else percent(found.stderr)
    return (
        f"{summary.metric} {percent(found.value)}%{marks}, standard error {error}, 95% interval {interval(found)}; "
        f"{summary.correct} of {summary.attempts} correct on {found.problems} problems"
        + (f"; doubtful verdicts: {doubt(summary)}" if summary.doubtful else "")
    )


def doubt(summary: Summary) -> str:
    if not summary.doubtful:
        return "0"
    return f"{summary.doubtful} ({points(-summary.could_fall)} to {points(summary.could_rise)} points)"


def counts(summary: Summary) -> dict[str, str]:
    remarks = [f"{summary.truncated_correct} credited"] if summary.truncated else []
    remarks += [f"{summary.truncated_unknown} unknown"] if summary.truncated_unknown else []
    cut_off = f"{summary.truncated}" + (f" ({', '.join(remarks)})" if remarks else "")
    return {
        "Cut off": "unknown" if summary.truncated is None else cut_off,
        "No answer": str(summary.no_answer),
        "Missing": str(summary.missing),
        "Doubtful": doubt(summary),
    }


def setting_text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)


def protocol_rows(protocol: RunProtocol, overruled: int = 0) -> dict[str, str]:
    """`overruled` is `Summary.overruled`: those verdicts are not the grader's."""
    copy = {True: " (the reference copy)", False: " (not the reference copy)", None: ""}[protocol.reference]
    grader = [
        protocol.grader,
        protocol.digits and f"{protocol.digits} digits",
        protocol.strict and "strict",
        protocol.thinking and "thinking model",
        protocol.filters and f"filters {protocol.filters}",
        protocol.judge and f"LLM judge ({protocol.judge})",
        overruled and f"{overruled} of its verdicts overruled by the user",
    ]
    rows = {
        "Data": protocol.source + copy,
        "Fingerprint": protocol.fingerprint,
        "Template": protocol.template + (" with a system prompt" if protocol.system_prompt else ""),
        "Sampling": ", ".join(f"{name}={setting_text(value)}" for name, value in protocol.sampling.items()),
        "Repeats": str(protocol.repeats or ""),
        "Grader": ", ".join(str(part) for part in grader if part),
    }
    recipe = {"Recipe": protocol.recipe} if protocol.recipe else {}
    return {name: value or NOT_STATED for name, value in rows.items()} | recipe


def run_notes(summary: Summary, *, with_harness: bool = True) -> list[str]:
    notes = list(summary.notes)
    if summary.overruled:
        notes.append(
            f"The user overruled the grader on {summary.overruled} responses: {summary.overruled_correct} to correct "
            f"and {summary.overruled - summary.overruled_correct} to wrong."
        )
    if with_harness and (harness := summary.harness):
        some = f" on the {harness.judged} responses that it judged" if harness.judged < summary.attempts else ""
        differ = harness.only_ours or harness.only_harness
        notes.append(
            f"The verdicts of {harness.name or 'the harness'} give {percent(harness.accuracy)}%{some}, and ours "
            f"{percent(harness.our_accuracy)}%{signs(summary.marks)}. "
            + (
                f"Only we accept {harness.only_ours} responses, and only it accepts {harness.only_harness}; "
                "grade --disagreements lists them."
                if differ
                else "They agree on every response."
            )
        )
    return notes


def estimates(summary: Summary) -> Iterator[tuple[str, str, Estimate]]:
    """The run's accuracies, as (breakdown, group, estimate)."""
    yield "overall", "Overall", summary.accuracy
    for breakdown, groups in summary.breakdowns.items():
        yield from ((breakdown, group, found) for group, found in groups.items())
    for name, curve in (("pass", summary.pass_at_k), ("maj", summary.maj_at_k)):
        yield from ((f"{name}@k", f"{name}@{k}", found) for k, found in curve.items())


def estimates_table(title: str, rows: list[tuple[str, Estimate]]) -> Table:
    return Table(
        title,
        ["", "Problems", "Accuracy %", "Std. error", "95% interval"],
        [
            [name, str(one.problems), percent(one.value) + signs(one.marks), percent(one.stderr), interval(one)]
            for name, one in rows
        ],
        notes=legend(found for _, found in rows),
    )


def summary_blocks(summary: Summary) -> list[Table | str]:
    facts = counts(summary)
    if summary.rerun_stderr is not None:
        facts["Run-to-run noise"] = f"{percent(summary.rerun_stderr)} points (one standard error, on these problems)"
    if lengths := summary.lengths:
        means = {"right": lengths.mean_correct, "wrong": lengths.mean_wrong}
        parts = ", ".join(f"{name} {mean:,.0f}" for name, mean in means.items() if mean is not None)
        uncounted = "; token counts are missing" if lengths.unit == "characters" else ""
        facts["Mean length"] = f"{lengths.mean:,.0f} {lengths.unit} ({parts}){uncounted}"
    facts |= protocol_rows(summary.protocol, summary.overruled)
    return [
        estimates_table(f"{summary.model} on {summary.benchmark}", [row[1:] for row in estimates(summary)]),
        Table("Counts and protocol", ["Item", "Value"], [list(item) for item in facts.items()], labels=2),
        *run_notes(summary),
        headline(summary),
    ]
