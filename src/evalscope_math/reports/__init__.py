"""Summaries -> terminal, Markdown, CSV, LaTeX and JSON. HTML is in `reports.html`, which is slower to import."""

from ._content import headline, protocol_rows
from ._escaping import markdown_text, terminal_text
from ._json import as_json, comparison_as_json, summary_as_json
from ._render import render_comparison, render_report, render_summary

__all__ = [
    "as_json",
    "comparison_as_json",
    "headline",
    "markdown_text",
    "protocol_rows",
    "render_comparison",
    "render_report",
    "render_summary",
    "summary_as_json",
    "terminal_text",
]
