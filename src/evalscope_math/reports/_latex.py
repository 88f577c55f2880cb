"""Draw tables and paragraphs as LaTeX."""

from collections.abc import Sequence

from tabulate import tabulate

from ._cells import Table
from ._curves import Curve
from ._escaping import latex_text


def latex_document(blocks: Sequence[Table | Curve | str]) -> str:
    text = [block for block in blocks if not isinstance(block, Curve)]
    return "\n\n".join(latex_text(block) if isinstance(block, str) else _table(block) for block in text) + "\n"


def _table(table: Table) -> str:
    rows = table.drawn(latex_text, lambda cell: f"\\textbf{{{cell}}}")
    body = tabulate(rows, list(map(latex_text, table.header)), "latex_raw", disable_numparse=True)
    caption = latex_text(" ".join([f"{table.title}.", *table.notes]))
    return f"\\begin{{table}}[ht]\n\\centering\n\\caption{{{caption}}}\n{body}\n\\end{{table}}"
