"""Summaries -> terminal, Markdown, CSV, LaTeX and JSON. HTML is in `reports.html`, which is slower to import."""

from ._cells import Table, interval, legend, percent, signs, with_error
from ._curves import Curve
from ._escaping import markdown_text, terminal_text
from ._json import as_json, summary_as_json
from ._last_screen import render_last_screen
from ._one_run import headline, protocol_rows
from ._recipes import Reproduction, render_plan, render_recipes, render_reproduction
from ._render import render_comparisons, render_report, render_summary
from ._report import ReportContent, Section, report_content

__all__ = [
    "Curve",
    "ReportContent",
    "Reproduction",
    "Section",
    "Table",
    "as_json",
    "headline",
    "interval",
    "legend",
    "markdown_text",
    "percent",
    "protocol_rows",
    "render_comparisons",
    "render_last_screen",
    "render_plan",
    "render_recipes",
    "render_report",
    "render_reproduction",
    "render_summary",
    "report_content",
    "signs",
    "summary_as_json",
    "terminal_text",
    "with_error",
]
