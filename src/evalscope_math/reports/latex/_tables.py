"""Tables that fit the page: in smaller type, then with wrapped labels and two-line cells, and last in parts."""

import math
import re
from itertools import accumulate, product
from typing import NamedTuple

from .._cells import Table
from ._text import latex_prose, latex_text, width

# In points: the article class has the narrowest text of the usual styles, and ACL's the narrowest column.
_PAGE_WIDTH = 345.0
_COLUMN_WIDTH = 215.0
_GAP = 6.0
_BOLD = 1.15
_MOST_LINES = 38
_LONGEST_HEADING_WORD = 14
_RULES = r"\providecommand{\toprule}{\hline}\providecommand{\midrule}{\hline}\providecommand{\bottomrule}{\hline}"


class _Style(NamedTuple):
    size: int
    em: float  # small sizes of Computer Modern are drawn wider
    label: float  # the width that a label keeps, however many columns stand beside it
    two_lines: bool = False


_STYLES = (_Style(9, 9.3, 150), _Style(8, 8.5, 150), _Style(7, 8.0, 150), _Style(8, 8.5, 75), _Style(8, 8.5, 75, True))


class _Layout(NamedTuple):
    """`widths` is the room for each column shown, in points."""

    style: _Style
    widths: dict[int, float]

    @property
    def total(self) -> float:
        return sum(self.widths.values()) + _GAP * len(self.widths)


def latex_tables(table: Table) -> list[str]:
    parts = [(layout, rows) for layout in _layouts(table) for rows in _pages(table, layout)]
    return [
        _float(table, layout, rows, f" (part {number} of {len(parts)})" if len(parts) > 1 else "")
        for number, (layout, rows) in enumerate(parts, 1)
    ]


def _layouts(table: Table) -> list[_Layout]:
    """As few parts as will fit, of about as many columns each, and each with the labels."""
    numbers = range(table.labels, len(table.header))
    shares = dict.fromkeys(math.ceil(len(numbers) / parts) for parts in range(1, len(numbers) + 1))
    groupings = [[numbers[start : start + share] for start in range(0, len(numbers), share)] for share in shares]
    for groups, style in product(groupings or [[numbers]], _STYLES):
        layouts = [_layout(table, group, style) for group in groups]
        if all(layout.total <= _PAGE_WIDTH for layout in layouts):
            break
    return layouts


def _layout(table: Table, numbers: range, style: _Style) -> _Layout:
    """Labels share the room that the numbers leave. They are wrapped, down to a least width, where it is short."""
    widths = {column: _natural_width(table, column, style) for column in (*range(table.labels), *numbers)}
    room = _PAGE_WIDTH - _GAP * len(widths) - sum(widths[column] for column in numbers)
    for done, column in enumerate(sorted(range(table.labels), key=widths.__getitem__)):
        widths[column] = min(widths[column], max(style.label, math.floor(room / (table.labels - done))))
        room -= widths[column]
    return _Layout(style, widths)


def _natural_width(table: Table, column: int, style: _Style) -> float:
    if column < table.labels:
        return style.em * max(width(row[column]) for row in [table.header, *table.rows])
    cells = [
        width(line) * (_BOLD if (position, column) in table.best else 1)
        for position, row in enumerate(table.rows)
        for line in _cell_lines(row[column], style)
    ]
    return style.em * max(*cells, *map(width, _heading_lines(table.header[column], style)))


def _cell_lines(cell: str, style: _Style) -> list[str]:
    cell = re.sub(r"(?<![\w.])-(?=\d)", "\N{MINUS SIGN}", cell)
    return re.split(r" (?=[±(]|to )", cell, maxsplit=1) if style.two_lines else [cell]


def _heading_lines(heading: str, style: _Style) -> list[str]:
    if style.two_lines or len(heading) > 2 * _LONGEST_HEADING_WORD:
        return re.findall(rf"\S{{1,{_LONGEST_HEADING_WORD}}}(?: \d\b)?", heading) or [""]
    return re.split(r" (?=\()", heading, maxsplit=1)


def _pages(table: Table, layout: _Layout) -> list[list[int]]:
    """A float cannot break across pages, so a long table becomes several."""
    rooms = [layout.widths[column] / layout.style.em for column in range(table.labels)]
    heights = [max(1 + 1.2 * layout.style.two_lines, *map(_lines_taken, row, rooms)) for row in table.rows]
    even_share = sum(heights) / math.ceil(sum(heights) / _MOST_LINES)
    pages: dict[int, list[int]] = {}
    for position, above in enumerate(accumulate(heights[:-1], initial=0.0)):
        pages.setdefault(int(above / even_share), []).append(position)
    return list(pages.values())


def _lines_taken(text: str, room: float) -> int:
    return 1 if width(text) <= room + 0.01 else math.ceil(1.2 * width(text) / room)


def _float(table: Table, layout: _Layout, rows: list[int], part: str) -> str:
    style, widths = layout
    wrapped = {column for column in range(table.labels) if widths[column] < _natural_width(table, column, style)}

    def label(text: str, column: int) -> str:
        return (
            f"\\raggedright {latex_prose(text, widths[column] / style.em)}" if column in wrapped else latex_text(text)
        )

    def cell(position: int, column: int) -> str:
        text = table.rows[position][column]
        if column < table.labels:
            return label(text, column)
        stacked = _stacked(_cell_lines(text, style), "t")
        return f"\\textbf{{{stacked}}}" if (position, column) in table.best else stacked

    header = [
        label(heading, column) if column < table.labels else _stacked(_heading_lines(heading, style), "b")
        for column in widths
        for heading in [table.header[column]]
    ]
    end = r" \tabularnewline" if max(widths) in wrapped else r" \\"  # \raggedright redefines \\
    columns = [f"p{{{widths[one]:.0f}pt}}" if one in wrapped else "l" if one < table.labels else "r" for one in widths]
    notes = re.sub(r"(?<!\S)(\S) ", "\\1\N{NO-BREAK SPACE}", table.footnote)  # a sign stays with its meaning
    environment = "table*" if layout.total > _COLUMN_WIDTH else "table"
    return "\n".join(
        [
            f"\\begin{{{environment}}}[!htbp]",
            f"\\caption{{{latex_prose(table.title)}{part}}}",
            f"\\centering\\smallskip\\fontsize{{{style.size}}}{{{style.size + 2}}}\\selectfont"
            f"\\setlength{{\\tabcolsep}}{{{_GAP / 2:.0f}pt}}",
            _RULES,
            f"\\begin{{tabular}}{{{''.join(columns)}}}",
            r"\toprule",
            " & ".join(header) + end,
            r"\midrule",
            *(" & ".join(cell(position, column) for column in widths) + end for position in rows),
            r"\bottomrule",
            r"\end{tabular}",
            *[f"\\par\\smallskip {latex_prose(notes)}"] * bool(notes),
            f"\\end{{{environment}}}",
        ]
    )


def _stacked(lines: list[str], anchor: str) -> str:
    text = r"\\".join(map(latex_text, lines))
    gap = r"\\[2pt]" if anchor == "t" else ""  # between this row and the next
    return f"\\begin{{tabular}}[{anchor}]{{@{{}}r@{{}}}}{text}{gap}\\end{{tabular}}" if len(lines) > 1 else text
