"""The blocks in order, after what they need."""

from collections.abc import Sequence
from itertools import chain

from .._cells import Table
from .._curves import Curve
from ._figures import latex_figure
from ._tables import latex_tables
from ._text import latex_prose

_MOST_WAITING_FLOATS = 18  # LaTeX gives up when too many wait for a page
_NON_LATIN = r"""% Some text here needs XeLaTeX or LuaLaTeX (xelatex, lualatex), with \usepackage{fontspec} and the font
% named below, or XeLaTeX with \usepackage{ctex}. Otherwise, as under pdfLaTeX, it is printed as code points.
\providecommand{\nonlatinfont}{Noto Serif CJK SC}
\ifdefined\nonlatin\else\DeclareRobustCommand{\nonlatin}[2]{\ifdefined\fontspec
  \IfFontExistsTF{\nonlatinfont}{{\fontspec{\nonlatinfont}#1}}{\ifdefined\setCJKmainfont#1\else#2\fi}\else#2\fi}\fi"""


def latex_document(blocks: Sequence[Table | Curve | str]) -> str:
    body, floats = "", 0
    for piece in chain.from_iterable(map(_pieces, blocks)):
        is_float = piece.startswith(r"\begin")
        floats += is_float
        body += "\n" + "\\clearpage\n" * (is_float and floats % _MOST_WAITING_FLOATS == 0) + piece + "\n"
    needs = [r"% For \input. With \usepackage{booktabs}, the tables use its rules."]
    if any(isinstance(block, Curve) for block in blocks):
        needs.append(r"% The figures need \usepackage{pgfplots}.")
    if r"\nonlatin{" in body:
        needs.append(_NON_LATIN)
    return "\n".join([*needs, body])


def _pieces(block: Table | Curve | str) -> list[str]:
    if isinstance(block, Curve):
        return [latex_figure(block)]
    if isinstance(block, Table) and block.rows:
        return latex_tables(block)
    return [f"{{\\raggedright {latex_prose(block if isinstance(block, str) else block.title)}\\par}}"]
