"""The responses of one run, joined to their problems and graded."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from statistics import mode

from ..data import Spool
from ..data.problems import Problem, fingerprint
from ..data.responses import MISSING, Entry, GradedResponse, Response, ResponseSet
from ..stats import Run, protocol_differences
from ._copies import Copies
from ._grading import Grading
from ._joining import Joining
from ._retries import Retries
from ._thinking import ThinkingEvidence
from ._workers import aligned_with_ours, graded_entries

Observer = Callable[[ResponseSet, str, Problem, GradedResponse | None], None]
"""Told of each response's origin, place, problem and final grade; the grade is None where no problem matched."""


def grade_run(
    parts: Sequence[ResponseSet],
    grading: Grading,
    *,
    data: Sequence[Problem] | None = None,
    jobs: int = 1,
    observers: Sequence[Observer] = (),
    observed_keep: int = 0,
    progress: Callable[[], object] = lambda: None,
) -> Run:
    """Grade the parts of one run, such as shards, into one result. With `data`, its problems and golds count.

    The result holds `grading.keep` characters of each response's end, and `observers` are shown `observed_keep`.
    """
    ledger = _Ledger(parts, grading, data, observers, observed_keep)
    widest = replace(grading, keep=max(grading.keep, observed_keep))
    for number, part in enumerate(parts):
        settled = graded_entries(ledger.joining.entries(part), widest, jobs)
        for row, joined, graded in aligned_with_ours(settled) if part.counts_only else settled:
            ledger.add(number, row, joined, graded)
            progress()
        ledger.retries.end_part()
    return ledger.run()


class _Ledger:
    """The grades so far. None is final before the last is in: a retry may follow, or a sign that the model thinks."""

    def __init__(
        self,
        parts: Sequence[ResponseSet],
        grading: Grading,
        data: Sequence[Problem] | None,
        observers: Sequence[Observer],
        observed_keep: int,
    ) -> None:
        self._parts, self._grading, self._data = parts, grading, data
        self._observers, self._observed_keep = observers, observed_keep
        self.joining, self.retries, self._thinking = Joining(data), Retries(), ThinkingEvidence()
        self._copies = Copies(parts) if len(parts) > 1 else None
        self._grades: list[tuple[int, Problem, GradedResponse]] = []
        self._observed: Spool[tuple[int, int, str, Problem, GradedResponse | None]] = Spool()

    def add(self, part: int, row: Entry, joined: Entry | None, graded: GradedResponse | None) -> None:
        position = len(self._grades)
        if self._observers:
            shown = graded and _keeping(graded, self._observed_keep, row.where)
            self._observed.append((part, position, row.where, (joined or row).problem, shown))
        if joined is None or graded is None:
            return
        problem = self.joining.settled_problem(row, joined)
        self._grades.append((part, problem, _keeping(graded, self._grading.keep, row.where)))
        if not self._parts[part].planned:
            self.retries.see(joined, position, failed=row.outcome is MISSING)
        if isinstance(row.outcome, Response) and self._grading.thinking is None:
            self._thinking.see(row.outcome, graded)
        if self._copies and graded.reason != MISSING.reason:
            self._copies.see(part, joined, graded)

    def run(self) -> Run:
        parts, first = self._parts, self._parts[0]
        if self._copies:
            self._copies.refuse()
        run = Run(first.model, first.benchmark, first.protocol)
        replaced = self.retries.replaced()
        for position, (part, problem, graded) in enumerate(self._grades):
            if position not in replaced:
                run.add(problem, self._final(part, graded))
        absent = self.joining.absent(run.problems, first.source)
        repeats = mode(sorted(map(len, run.attempts.values()), reverse=True))
        if all(part.planned for part in parts):
            absent = []
        for problem in absent * repeats:  # a problem with no response stays in the denominator
            run.add(problem, MISSING)
        for origin in parts:
            if self._thinking.thinks and not origin.keeps_verdicts:
                origin.protocol = replace(origin.protocol, thinking=True)
        run.incomplete = any(part.incomplete for part in parts)
        run.unmatched = self.joining.unmatched + sum(part.unmatched for part in parts)
        run.protocol = replace(first.protocol, repeats=repeats, fingerprint=fingerprint(run.problems.values()))
        run.harness = first.harness
        run.notes = self._notes(run, absent, len(replaced))
        self._tell_observers(replaced, absent * repeats)
        return run

    def _tell_observers(self, replaced: set[int], unanswered: Sequence[Problem]) -> None:
        for observe in self._observers:
            for part, position, where, problem, shown in self._observed:
                if shown is None or position not in replaced:
                    observe(self._parts[part], where, problem, shown and self._final(part, shown))
            for problem in unanswered:
                observe(self._parts[-1], "", problem, MISSING)

    def _final(self, part: int, graded: GradedResponse) -> GradedResponse:
        return graded if self._parts[part].keeps_verdicts else self._thinking.revised(graded)

    def _notes(self, run: Run, absent: Sequence[Problem], replaced: int) -> list[str]:
        parts = self._parts
        notes = list(dict.fromkeys(note for part in parts for note in part.notes))
        if replaced:
            notes.append(f"{replaced} failed requests were sent again, and count once.")
        notes += self._thinking.notes() + self.joining.notes(absent, run.unmatched)
        if any(part.counts_only for part in parts) and (run.protocol.repeats or 1) > 1:
            notes.append(
                f"{run.harness} saves how many of a problem's responses it accepts, and not which; "
                "they are taken to be those that agree most with our verdicts."
            )
        if differences := [found.setting for found in protocol_differences([part.protocol for part in parts])]:
            notes.append(f"The merged parts differ in {', '.join(differences)}; the first part's protocol is shown.")
        return notes


def _keeping(graded: GradedResponse, keep: int, where: str) -> GradedResponse:
    """The grade with its place and at most `keep` characters of its ending, or with neither."""
    if not keep:
        return graded._replace(ending="", omitted=0, where="") if graded.ending or graded.where else graded
    cut = max(0, len(graded.ending) - keep)
    return graded._replace(ending=graded.ending[cut:], omitted=graded.omitted + cut, where=graded.where or where)
