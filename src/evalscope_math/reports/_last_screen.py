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
_ROWS_FOR_LEVELS = 10


def render_last_screen(summaries: Sequence[Summary]) -> str:
    """Each run with its levels, then the counts, the notes and the legend."""
    several_models = len({summary.model for summary in summaries}) > 1
    names = [f"{one.model} on {one.benchmark}" if several_models else one.benchmark for one in summaries]
    rows: list[tuple[str, Estimate]] = []
    lines = []
    for name, summary, details in zip(names, summaries, _details(summaries), strict=True):
        rows += [(f"{name} ({summary.metric})", summary.accuracy), *((f"- {group}", one) for group, one in details)]
        tallies = ", ".join(f"{item.lower()} {count}" for item, count in counts(summary).items())
        lines.append(
            " ".join([f"{name}: {summary.correct} of {summary.attempts} correct; {tallies}.", *run_notes(summary)])
        )
    table = estimates_table("Results" if several_models else f"Results of {summaries[0].model}", rows)
    lines.append(" ".join(legend(found for _, found in rows)))
    wrapped = [textwrap.fill(terminal_text(line), _WIDTH, subsequent_indent="  ") for line in lines if line]
    return "\n".join([terminal_table(table._replace(notes=())), "", *wrapped]) + "\n"


def _details(summaries: Sequence[Summary]) -> list[list[tuple[str, Estimate]]]:
    """What there is room for under each run: first the levels, the longest lists before the others, then pass@k."""
    details: list[list[tuple[str, Estimate]]] = [[] for _ in summaries]
    wanted = sorted(
        ((position, list(summary.levels.items())) for position, summary in enumerate(summaries)),
        key=lambda item: -len(item[1]),
    )
    for position, summary in enumerate(summaries):
        if k := max(summary.pass_at_k, default=0):
            wanted.append((position, [(f"pass@{k}", summary.pass_at_k[k]), (f"maj@{k}", summary.maj_at_k[k])]))
    room = max(_MOST_ROWS - 2 * len(summaries), _ROWS_FOR_LEVELS)
    for position, rows in wanted:
        if len(rows) <= room:
            details[position] += rows
            room -= len(rows)
    return details
