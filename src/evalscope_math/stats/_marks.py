"""Why a score must not be read as a plain one."""

from collections.abc import Iterable
from enum import StrEnum

MOST_CUT_OFF = 0.05
MOST_DOUBT = 0.02


class Mark(StrEnum):
    """The value is what JSON and CSV hold, `sign` what a table shows and `label` what a sentence says."""

    INCOMPLETE = "incomplete"
    PARTIAL = "partial"
    CUT_OFF = "cut_off"
    DOUBTFUL = "doubtful"

    @property
    def sign(self) -> str:
        return _WORDING[self][0]

    @property
    def label(self) -> str:
        return _WORDING[self][1]


_WORDING = {
    Mark.INCOMPLETE: ("†", "incomplete run"),
    Mark.PARTIAL: ("‡", "only part of the benchmark"),
    Mark.CUT_OFF: ("§", f"more than {MOST_CUT_OFF:.0%} of responses cut off"),
    Mark.DOUBTFUL: ("¶", f"doubtful verdicts could move the score by more than {MOST_DOUBT * 100:.0f} points"),
}


def merged(*groups: Iterable[Mark]) -> tuple[Mark, ...]:
    """Each mark once, in a fixed order."""
    present = {mark for group in groups for mark in group}
    return tuple(mark for mark in Mark if mark in present)
