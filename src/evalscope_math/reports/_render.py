"""A run, a report or a comparison, in the format asked for."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from ..stats import Results, RunComparison, Summary
from ._cells import Table
from ._csv import comparisons_as_csv, results_as_csv
from ._curves import Curve
from ._differences import comparison_blocks
from ._json import as_json, comparison_as_json, results_as_json
from ._local_paths import PathShortener
from ._one_run import summary_blocks
from ._plain import markdown_document, terminal_document
from ._report import report_content
from .latex import latex_document


def render_summary(summary: Summary, output_format: str) -> str:
    return _document(summary_blocks(summary), output_format, [summary.model], [summary.protocol.source])


def render_report(results: Results, output_format: str) -> str:
    if output_format == "json":
        return as_json(results_as_json(results))
    if output_format == "csv":
        return results_as_csv(results)
    content = report_content(results)
    blocks: list[Table | Curve | str] = [content.overview, *([content.differences] if content.differences else [])]
    blocks += [*content.training_curves, *content.training_tables]
    blocks += [table for section in content.sections for table in (*section.tables, *section.limit_tables)]
    sources = [summary.protocol.source for summary in results.summaries]
    return _document(
        [*blocks, *content.details, *content.notes], output_format, [*results.models, *results.training], sources
    )


def render_comparisons(
    comparisons: Sequence[RunComparison], output_format: str, titles: Mapping[str, str], notes: Sequence[str] = ()
) -> str:
    """One comparison for each benchmark; JSON takes just one. `notes` are about them all."""
    if output_format == "csv":
        return comparisons_as_csv(comparisons, notes)
    if output_format == "json":
        (comparison,) = comparisons
        return as_json(comparison_as_json(comparison, notes))
    blocks = [
        block
        for comparison in comparisons
        for block in comparison_blocks(
            comparison, titles.get(comparison.benchmark) or comparison.benchmark, is_alone=len(comparisons) == 1
        )
    ]
    return _document([*notes, *blocks], output_format, [name for one in comparisons for name in (one.a, one.b)])


def _document(
    blocks: Sequence[Table | Curve | str], output_format: str, models: Sequence[str], sources: Sequence[str] = ()
) -> str:
    if output_format != "terminal":  # the others are for sharing
        shorten = PathShortener([*models, *sources], models)
        blocks = [_reworded(block, shorten) for block in blocks]
    if output_format == "latex":
        return latex_document(blocks)
    text = [block for block in blocks if not isinstance(block, Curve)]  # a table holds each curve's numbers
    return markdown_document(text) if output_format == "markdown" else terminal_document(text)


def _reworded(block: Table | Curve | str, reword: Callable[[Any], Any]) -> Table | Curve | str:
    if isinstance(block, Table):
        return block._replace(title=reword(block.title), rows=reword(block.rows), notes=reword(block.notes))
    if isinstance(block, Curve):
        return block._replace(
            lines={reword(name): line for name, line in block.lines.items()},
            references={reword(name): found for name, found in block.references.items()},
        )
    return str(reword(block))
