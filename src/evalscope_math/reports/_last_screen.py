"""The compact table that ends a run."""

import textwrap
from collections.abc import Sequence

from ..stats import Estimate, Summary
from ._cells import legend
from ._escaping import terminal_text
from ._one_run import counts, estimates_table, run_notes
from ._plain import terminal_table

_WIDTH = 100
_MOST_ROWS = 24


def render_last_screen(summaries: Sequence[Summary]) -> str:
    """Each run with its levels, then the counts, the notes and the legend."""
    several_models = len({summary.model for summary in summaries}) > 1
    names = [f"{one.model} on {one.benchmark}" if several_models else one.benchmark for one in summaries]
    # A screen has no room for the levels of many runs; those of the first come first.
    room = _MOST_ROWS - 2 * len(summaries)
    rows: list[tuple[str, Estimate]] = []
    lines = []
    for name, summary in zip(names, summaries, strict=True):
        rows.append((f"{name} ({summary.metric})", summary.accuracy))
        details = list(summary.levels.items())
        if k := max(summary.pass_at_k, default=0):
            details += [(f"pass@{k}", summary.pass_at_k[k]), (f"maj@{k}", summary.maj_at_k[k])]
        if len(details) <= room:
            rows += [(f"- {group}", found) for group, found in details]
            room -= len(details)
        tallies = ", ".join(f"{item.lower()} {count}" for item, count in counts(summary).items())
        lines.append(
            " ".join([f"{name}: {summary.correct} of {summary.attempts} correct; {tallies}.", *run_notes(summary)])
        )
    table = estimates_table("Results" if several_models else f"Results of {summaries[0].model}", rows)
    lines.append(" ".join(legend(found for _, found in rows)))
    wrapped = [textwrap.fill(terminal_text(line), _WIDTH, subsequent_indent="  ") for line in lines if line]
    return "\n".join([terminal_table(table._replace(notes=())), "", *wrapped]) + "\n"
