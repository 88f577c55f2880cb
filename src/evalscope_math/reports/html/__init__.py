"""The HTML report: one file that works offline."""

from ._page import render_html

__all__ = ["render_html"]
