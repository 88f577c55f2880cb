"""Draw tables and paragraphs as terminal text or Markdown."""

from collections.abc import Callable, Sequence

from tabulate import tabulate

from ..stats import Mark
from ._cells import Table
from ._escaping import markdown_text, terminal_text

_BEST = "*"
_TRAILERS = _BEST + "".join(mark.sign for mark in Mark)
_PADDING = "\ue000"  # one column wide, and unlike a space not stripped by tabulate


def terminal_document(blocks: Sequence[Table | str]) -> str:
    return "\n\n".join(terminal_text(one) if isinstance(one, str) else terminal_table(one) for one in blocks) + "\n"


def markdown_document(blocks: Sequence[Table | str]) -> str:
    return "\n\n".join(markdown_text(one) if isinstance(one, str) else _markdown_table(one) for one in blocks) + "\n"


def terminal_table(table: Table) -> str:
    if not table.rows:
        return terminal_text(table.title)
    columns = list(zip(*table.drawn(terminal_text, lambda cell: cell + _BEST), strict=True))
    columns[table.labels :] = map(_with_hanging_signs, columns[table.labels :])
    body = _tabulated(table, list(zip(*columns, strict=True)), terminal_text, "simple")
    notes = [*table.notes, *[f"{_BEST} The best in its column."] * bool(table.best)]
    return "\n".join([terminal_text(table.title), "", body, *map(terminal_text, notes)])


def _markdown_table(table: Table) -> str:
    title = markdown_text(table.title)
    if not table.rows:
        return title
    body = _tabulated(table, table.drawn(markdown_text, lambda cell: f"**{cell}**"), markdown_text, "pipe")
    return "\n\n".join(filter(None, [f"### {title}", body, markdown_text(table.footnote)]))


def _with_hanging_signs(cells: Sequence[str]) -> tuple[str, ...]:
    """Pad so that the digits line up, whatever signs follow them."""
    hanging = [len(cell) - len(cell.rstrip(_TRAILERS)) for cell in cells]
    widest = max(hanging)
    return tuple(cell + _PADDING * (widest - own) for cell, own in zip(cells, hanging, strict=True))


def _tabulated(table: Table, rows: Sequence[Sequence[str]], escape: Callable[[str], str], style: str) -> str:
    body: str = tabulate(
        rows,
        headers=list(map(escape, table.header)),
        tablefmt=style,
        colalign=["left"] * table.labels + ["right"] * (len(table.header) - table.labels),
        disable_numparse=True,
    )
    return body.replace(_PADDING, " ")
