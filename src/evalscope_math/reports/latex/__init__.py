"""Tables, curves and paragraphs as LaTeX, to `\\input` into a paper. It compiles without any package."""

from ._document import latex_document

__all__ = ["latex_document"]
