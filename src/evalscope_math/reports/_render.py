"""Draw tables and paragraphs as terminal text, Markdown, LaTeX or CSV."""

import csv
import io
from collections.abc import Sequence

from tabulate import tabulate

from ..data import spreadsheet_text
from ..data.stored import FORMAT_VERSION
from ..stats import Comparison, Summary
from . import _content as tables
from ._content import Table
from ._escaping import latex_text, markdown_text, terminal_text
from ._json import as_json, summary_as_json

_ESCAPES = {"terminal": terminal_text, "markdown": markdown_text, "latex": latex_text}


def render_summary(summary: Summary, output_format: str) -> str:
    facts = tables.counts(summary) | tables.protocol_rows(summary.protocol)
    details = Table("Counts and protocol", ["Item", "Value"], [list(item) for item in facts.items()], labels=2)
    return _document([tables.summary_table(summary), details, *summary.notes, tables.headline(summary)], output_format)


def render_report(summaries: Sequence[Summary], output_format: str) -> str:
    if output_format == "json":
        return as_json({"format_version": FORMAT_VERSION, "runs": [summary_as_json(summary) for summary in summaries]})
    if output_format == "csv":
        return _csv(summaries)
    groups = tables.by_benchmark(summaries).values()
    blocks = [tables.overview_table(summaries), *map(tables.benchmark_table, groups), tables.counts_table(summaries)]
    return _document([*blocks, tables.protocol_table(summaries), *tables.report_notes(summaries)], output_format)


def render_comparison(comparison: Comparison, output_format: str) -> str:
    warnings = [f"Warning: {warning}" for warning in comparison.warnings]
    return _document([*tables.comparison_tables(comparison), *warnings, comparison.conclusion], output_format)


def _document(blocks: Sequence[Table | str], output_format: str) -> str:
    escape = _ESCAPES[output_format]
    return (
        "\n\n".join(escape(block) if isinstance(block, str) else _table(block, output_format) for block in blocks)
        + "\n"
    )


def _table(table: Table, output_format: str) -> str:
    escape = _ESCAPES[output_format]
    title = escape(table.title)
    if not table.rows:
        return title
    body = tabulate(
        [list(map(escape, row)) for row in table.rows],
        headers=list(map(escape, table.header)),
        tablefmt={"terminal": "simple", "markdown": "pipe", "latex": "latex_raw"}[output_format],
        colalign=["left"] * table.labels + ["right"] * (len(table.header) - table.labels),
        disable_numparse=True,
    )
    if output_format == "latex":
        return f"\\begin{{table}}[ht]\n\\centering\n\\caption{{{title}}}\n{body}\n\\end{{table}}"
    return f"### {title}\n\n{body}" if output_format == "markdown" else f"{title}\n\n{body}"


def _csv(summaries: Sequence[Summary]) -> str:
    """One row an estimate, each with its run's counts and protocol, so that any row can stand alone."""
    rows = [
        {
            "model": summary.model,
            "benchmark": summary.benchmark,
            "breakdown": breakdown,
            "group": group,
            "problems": found.problems,
            "accuracy": found.value,
            "stderr": found.stderr,
            "ci95_low": found.low,
            "ci95_high": found.high,
            **{f"run_{name}": getattr(summary, name) for name in ("truncated", "no_answer", "missing", "incomplete")},
            **{name.lower(): value for name, value in tables.protocol_rows(summary.protocol).items()},
        }
        for summary in summaries
        for breakdown, group, found in tables.estimates(summary)
    ]
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]), lineterminator="\n")
    writer.writeheader()
    for row in rows:
        writer.writerow(
            {
                name: spreadsheet_text(terminal_text(cell)) if isinstance(cell, str) else cell
                for name, cell in row.items()
            }
        )
    return text.getvalue()
