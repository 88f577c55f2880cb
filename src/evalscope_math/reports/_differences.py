"""What is said about the differences between runs."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Any

from ..data import excerpt
from ..stats import Difference, Mark, ProtocolDifference, Results, RunComparison, Summary, protocol_differences
from ._cells import Table, change_interval, legend, p_value, percent, points, signs
from ._one_run import NOT_STATED, setting_text

_LISTED_CHANGES = 20
_SETTING_NAMES = {
    "fingerprint": "problems or golds",
    "system_prompt": "system prompt",
    "reference": "use of the reference data",
}


def protocol_notes(results: Results, benchmark: str) -> list[str]:
    found = _telling(protocol_differences([summary.protocol for summary in results.of(benchmark)]))
    runs, notes = f"The runs of {results.title(benchmark)}", []
    if unlike := _names([one for one in found if one.stated and not one.only_noise]):
        notes.append(f"{runs} differ in {unlike}, so they are not like for like.")
    if noisy := _names([one for one in found if one.stated and one.only_noise]):
        notes.append(f"{runs} differ in {noisy}, which changes their noise but not what they measure.")
    if unstated := _names([one for one in found if not one.stated]):
        notes.append(f"{runs} may differ in what some of them do not state: {unstated}.")
    return notes


def differing_prompts(summaries: Sequence[Summary]) -> dict[str, list[str]]:
    """Each run's prompt and system prompt, in short, where no template's name tells them apart."""
    return {
        _names([found]).capitalize(): _contrast(found.values)
        for found in _telling(protocol_differences([summary.protocol for summary in summaries]))
        if found.stated and found.setting in ("prompt", "system_prompt")
    }


def pairing_notes(comparison: RunComparison, a: str = "A", b: str = "B") -> tuple[list[str], list[str]]:
    """The warnings and the notes on how the problems were paired, with the runs called `a` and `b`."""
    warnings, notes = [], []
    if comparison.only_a or comparison.only_b:
        warnings.append(
            f"The runs differ in problems: {comparison.only_a} are only in {a} and {comparison.only_b} only in {b}. "
            f"The {comparison.overall.change.problems} in both are compared."
        )
    if similar := comparison.paired_by_similarity:
        notes.append(f"{similar} problems are worded differently in {a} and {b}, and were paired by similarity.")
    return warnings, notes


def comparison_warnings(comparison: RunComparison) -> list[str]:
    """Each known difference in how the runs were made."""
    warnings, _ = pairing_notes(comparison)
    for found in _telling(comparison.protocol_differences):
        if found.setting == "fingerprint" and found.stated:
            if not (comparison.only_a or comparison.only_b):
                warnings.append("The runs differ in the wording or the golds of their problems.")
        elif found.stated:
            first, second = _contrast(found.values)
            warnings.append(f"The runs differ in protocol: {_names([found])} is {first} in A and {second} in B.")
    for side, marks in (("A", comparison.overall.marks_a), ("B", comparison.overall.marks_b)):
        if Mark.INCOMPLETE in marks:
            warnings.append(f"Run {side} is incomplete, and its missing responses count as wrong.")
    return warnings


def comparison_notes(comparison: RunComparison) -> list[str]:
    _, notes = pairing_notes(comparison)
    for position, side in enumerate("AB"):
        if names := _names([one for one in comparison.protocol_differences if one.values[position] is None]):
            notes.append(f"The runs may differ in what is {NOT_STATED} in {side}: {names}.")
    return notes


def conclusion(comparison: RunComparison) -> str:
    overall = comparison.overall
    change, shown = overall.change, p_value(overall.p_value())
    marks = f" [{'; '.join(mark.label for mark in change.marks)}]" if change.marks else ""
    p = "p < 0.001" if shown.startswith("<") else f"p = {shown}"
    evidence = f"{points(change.value)} points (95% interval {change_interval(change.low, change.high)}, {p}){marks}"
    if overall.significant():
        sentence = f"B is {'better' if change.value > 0 else 'worse'} than A: {evidence} is more than chance explains"
    else:
        sentence = f"These runs do not show that B is better or worse than A: {evidence} could be chance"
    caveat = "" if comparison.like_for_like else ", but see the warnings: the runs are not like for like"
    return f"{sentence}{caveat}."


def comparison_blocks(comparison: RunComparison, title: str, *, is_alone: bool) -> list[Table | str]:
    """Among other benchmarks' blocks each one says whose it is, since LaTeX moves tables away from their text."""
    whose = "" if is_alone else f"{title}: "
    groups = [("Overall", comparison.overall), *comparison.levels.items()]
    rows = [
        [
            name,
            str(found.change.problems),
            percent(found.a) + signs(found.marks_a),
            percent(found.b) + signs(found.marks_b),
            *_change_cells(found),
        ]
        for name, found in groups
    ]
    several = ["The levels' p-values are not corrected for being several."] if comparison.levels else []
    blocks: list[Table | str] = [
        Table(
            f"{title}: A is {comparison.a}, B is {comparison.b}",
            ["", "Problems", "A %", "B %", "B - A", "95% interval", "p"],
            rows,
            notes=[*several, *legend(found.change for _, found in groups)],
        )
    ]
    for verb, changes in (("gained", comparison.gained), ("lost", comparison.lost)):
        rows = [
            [problem.id, " ".join(problem.text.split())[:50], percent(before), percent(after)]
            for problem, before, after in changes[:_LISTED_CHANGES]
        ]
        more = f" (the first {_LISTED_CHANGES}; --format json lists all)" if len(changes) > _LISTED_CHANGES else ""
        heading = f"{whose}Problems {verb}: {len(changes)}{more}"
        blocks.append(Table(heading, ["Id", "Problem", "A %", "B %"], rows, labels=2))
    warnings = [f"Warning: {warning}" for warning in comparison_warnings(comparison)]
    return [*blocks, *(whose + text for text in (*comparison_notes(comparison), *warnings, conclusion(comparison)))]


def baseline_table(results: Results) -> Table:
    count = len(results.differences)
    rows = [
        [
            model,
            results.title(benchmark),
            *_change_cells(found, count),
            "no" if not found.significant(count) else "better" if found.change.value > 0 else "worse",
        ]
        for (model, benchmark), found in results.differences.items()
    ]
    notes = ["Differences are in points, paired by problem."]
    if count > 1:
        notes.append(f"Intervals and p-values are corrected for {count} comparisons (Bonferroni).")
    if unlike := [f"{one.b} on {results.title(one.benchmark)}" for one in results.comparisons if not one.like_for_like]:
        who = "all of these" if len(unlike) == len(results.comparisons) > 1 else ", ".join(unlike)
        notes.append(f"Not run like for like with the baseline: {who}.")
    return Table(
        f"Difference from {results.baseline}",
        ["Model", "Benchmark", "Difference", "95% interval", "p", "Significant"],
        rows,
        labels=2,
        notes=[*notes, *legend(found.change for found in results.differences.values())],
    )


def _change_cells(found: Difference, comparisons: int = 1) -> list[str]:
    return [
        points(found.change.value) + signs(found.change.marks),
        change_interval(*found.interval(comparisons)),
        p_value(found.p_value(comparisons)),
    ]


def _telling(differences: Sequence[ProtocolDifference]) -> list[ProtocolDifference]:
    """Without the prompt, where the templates' names differ just as the prompts do and so say it already."""
    values = {found.setting: found.values for found in differences}
    templates, prompts = values.get("template"), values.get("prompt")
    implied = templates and prompts and len(set(zip(templates, prompts, strict=True))) == len(set(templates))
    return [found for found in differences if not (implied and found.setting == "prompt")]


def _names(differences: Sequence[ProtocolDifference]) -> str:
    return ", ".join(_SETTING_NAMES.get(found.setting, found.setting) for found in differences)


def _contrast(values: Sequence[Any]) -> list[str]:
    """Values in short. Long texts are quoted from just before the place where they part."""
    texts = [value for value in values if value and isinstance(value, str)]
    shared = len(list(takewhile(lambda characters: len(set(characters)) == 1, zip(*texts, strict=False))))
    start = shared - 15 if shared > 30 and len(set(texts)) > 1 else 0

    def short(value: Any) -> str:
        if value in (None, ""):
            return NOT_STATED if value is None else "not set"
        return excerpt("..." * bool(start) + value[start:]) if isinstance(value, str) else setting_text(value)

    return list(map(short, values))
