"""A table, and how numbers are written in its cells."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from ..stats import SIGNIFICANCE, Estimate, Mark, merged

Key = TypeVar("Key")

ABSENT = "-"
STANDARD_ERROR = "± is one standard error over problems."


class Table(NamedTuple):
    """Cells are plain text, and a score's cell ends in the signs of its marks.

    The first `labels` columns are aligned left, and the rest right. `best` holds the (row, column) of each cell to
    set off as the best of its column. `notes` say how to read the table, and what its signs mean.
    """

    title: str
    header: list[str]
    rows: list[list[str]]
    labels: int = 1
    best: frozenset[tuple[int, int]] = frozenset()
    notes: Sequence[str] = ()

    @property
    def footnote(self) -> str:
        """The notes as one paragraph, for a format that sets the best in bold."""
        return " ".join([*self.notes, *["The best in each column is bold."] * bool(self.best)])

    def drawn(self, escape: Callable[[str], str], set_off: Callable[[str], str]) -> list[list[str]]:
        """The cells in some format's markup."""
        return [
            [set_off(escape(cell)) if (row, column) in self.best else escape(cell) for column, cell in enumerate(cells)]
            for row, cells in enumerate(self.rows)
        ]


def percent(value: float | None) -> str:
    return ABSENT if value is None else f"{value * 100:.1f}"


def points(change: float) -> str:
    return f"{change * 100:+z.1f}"


def signs(marks: Iterable[Mark]) -> str:
    """To append to a score, or to the label of a line or a bar."""
    return "".join(mark.sign for mark in marks)


def with_error(found: Estimate | None) -> str:
    if found is None:
        return ABSENT
    return percent(found.value) + ("" if found.stderr is None else f" ± {percent(found.stderr)}") + signs(found.marks)


def interval(found: Estimate) -> str:
    return f"{percent(found.low)} to {percent(found.high)}"


def change_interval(low: float, high: float) -> str:
    """A bound that would round to zero gets more digits, as its side of zero is the finding."""
    bounds = (f"{bound * 100:+.1f}" if abs(bound) >= 0.0005 else f"{bound * 100:+.1g}" for bound in (low, high))
    return " to ".join(bounds)


def p_value(value: float) -> str:
    """Never rounded up to the level of significance."""
    if value < 0.001:
        return "<0.001"
    return f"{min(value, SIGNIFICANCE - 0.001) if value < SIGNIFICANCE else value:.3f}"


def legend(shown: Iterable[Estimate | None]) -> list[str]:
    """What the signs on these scores mean."""
    marks = merged(*(found.marks for found in shown if found))
    return [f"{mark.sign} {mark.label[0].upper()}{mark.label[1:]}." for mark in marks]


def best_of(scores: Mapping[Key, Estimate]) -> list[Key]:
    """The highest as shown, ties included. A score on part of a benchmark does not compete with one on all of it."""
    rivals = [key for key, found in scores.items() if Mark.PARTIAL not in found.marks] or list(scores)
    shown = {key: float(percent(scores[key].value)) for key in rivals}
    return [key for key in rivals if shown[key] == max(shown.values())] if len(scores) > 1 else []


def score_table(
    title: str, models: Sequence[str], columns: Sequence[tuple[str, Mapping[str, Estimate]]], notes: Sequence[str] = ()
) -> Table:
    """Models by `columns`, each a heading and the models' scores under it."""
    return Table(
        title,
        ["Model", *(heading for heading, _ in columns)],
        [[model, *(with_error(scores.get(model)) for _, scores in columns)] for model in models],
        best=frozenset(
            (models.index(model), column) for column, (_, scores) in enumerate(columns, 1) for model in best_of(scores)
        ),
        notes=[STANDARD_ERROR, *notes, *legend(found for _, scores in columns for found in scores.values())],
    )
