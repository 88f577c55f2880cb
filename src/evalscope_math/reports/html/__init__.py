"""The HTML report: one file that works offline."""

from ._page import KEPT_FOR_PAGE, render_html

__all__ = ["KEPT_FOR_PAGE", "render_html"]
