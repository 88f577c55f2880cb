"""Curves as pgfplots figures."""

from collections.abc import Iterable
from itertools import cycle

from ...stats import Estimate
from .._cells import signs
from .._curves import Curve
from ._text import latex_prose, latex_text

# Five colours and four marks give twenty lines a look of their own.
_COLOURS = ("blue!70!black", "orange!90!black", "teal", "purple", "brown!70!black")
_MARKERS = ("*", "square*", "triangle*", "diamond*")
_AXIS = r"""width=0.9\linewidth, height=5.5cm, ylabel={Accuracy (\%)}, ymajorgrids, grid style={black!10},
  scaled ticks=false, font=\small, legend cell align=left,
  legend style={at={(0.5,-0.3)}, anchor=north, draw=none, nodes={text width=0.6\linewidth, align=flush left}}"""


def latex_figure(curve: Curve) -> str:
    plots = []
    for (name, line), colour, marker in zip(curve.lines.items(), cycle(_COLOURS), cycle(_MARKERS)):
        plots += _plot(name, line, colour, f"thick, mark={marker}, mark size=1.5pt")
        plots += [
            f"\\node[above] at (axis cs:{x},{found.value * 100:.2f}) {{{latex_text(signs(found.marks))}}};"
            for x, found in line.items()
            if found.marks
        ]
    steps = [x for line in curve.lines.values() for x in line]
    for (name, found), colour in zip(curve.references.items(), cycle(("black", "gray"))):
        plots += _plot(name + signs(found.marks), {min(steps): found, max(steps): found}, colour, "thick, dashed")
    return "\n".join(
        [
            r"\begin{figure}[!htbp]",
            r"\centering",
            r"\ifdefined\pgfplotsset",
            r"\begin{tikzpicture}",
            f"\\begin{{axis}}[xlabel={{{latex_text(curve.x_label)}}}, {_AXIS}]",
            *plots,
            r"\end{axis}",
            r"\end{tikzpicture}",
            r"\else",
            "(This figure needs the pgfplots package.)",
            r"\fi",
            f"\\caption{{{latex_prose(' '.join([f'{curve.title}.', *curve.notes]))}}}",
            r"\end{figure}",
        ]
    )


def _plot(name: str, line: dict[int, Estimate], colour: str, style: str) -> list[str]:
    band = [(x, found.low) for x, found in line.items()] + [(x, found.high) for x, found in reversed(line.items())]
    return [
        f"\\addplot[fill={colour}, fill opacity=0.12, draw=none, forget plot] {_coordinates(band)} -- cycle;",
        f"\\addplot[{colour}, {style}] {_coordinates((x, found.value) for x, found in line.items())};",
        f"\\addlegendentry{{{latex_prose(name, 12)}}}",
    ]


def _coordinates(points: Iterable[tuple[int, float]]) -> str:
    return "coordinates {" + " ".join(f"({x},{y * 100:.2f})" for x, y in points) + "}"
