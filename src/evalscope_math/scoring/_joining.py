"""Join a run's rows to the problems of `--data`, and account for every row and problem that stays alone."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from ..data import DataError, excerpt
from ..data.problems import Join, Problem, ProblemIndex
from ..data.responses import MISSING, Entry, ResponseSet
from ..grading import equivalent
from ._workers import Joined


class Joining:
    def __init__(self, data: Sequence[Problem] | None) -> None:
        self._data = data or ()
        self._index = ProblemIndex(data) if data else None
        self._problems: dict[str, Problem] = {}
        self._other_golds: set[str] = set()
        self._reworded: Counter[str] = Counter()
        self._first_unmatched: Entry | None = None
        self.unmatched = 0

    def entries(self, part: ResponseSet) -> Iterator[Joined]:
        for row in part.responses:
            problem = self._find(row.problem)
            if problem is None and row.outcome is MISSING and not row.problem.text:
                # A failed request of no known problem. Outside a finished plan, the data counts it.
                if part.planned:
                    yield row, row
            elif problem is None:
                self.unmatched += 1
                self._first_unmatched = self._first_unmatched or row
                yield row, None
            elif problem.gold or row.outcome is MISSING or part.keeps_verdicts:
                yield row, row if problem is row.problem else row._replace(problem=problem)
            else:
                raise DataError(f"{row.where}: the run is incomplete and saved no gold for this response; give --data")

    def _find(self, problem: Problem) -> Problem | None:
        if self._index is None:
            return problem
        match = self._index.match(problem)
        if match and match.by is Join.SIMILARITY:
            self._reworded[match.problem.key] += 1
        return match.problem if match else None

    def settled_problem(self, row: Entry, joined: Entry) -> Problem:
        """The one record that the repeats of a problem share. Without data, their golds must agree."""
        key = joined.problem.key
        problem = self._problems.setdefault(key, joined.problem)
        gold = row.problem.gold
        if problem.gold and gold not in ("", problem.gold) and not equivalent(gold, problem.gold):
            if self._index is None:
                raise DataError(f"{row.where}: an earlier row gave this problem another gold, {excerpt(problem.gold)}")
            self._other_golds.add(key)
        return problem

    def absent(self, answered: Mapping[str, Problem], source: str) -> list[Problem]:
        """The data's problems that no row has. Unmatched rows may be their answers, and then there is no score."""
        stray = self._first_unmatched
        if not answered:
            where = stray.where if stray else source
            raise DataError(f"{where}: no row matches a problem by text or id; for batch output, give --requests")
        absent = [problem for problem in self._data if problem.key not in answered]
        if absent and stray:
            raise DataError(
                f"{stray.where}: {self.unmatched} responses match no problem of --data, the first of them to "
                f"{excerpt(stray.problem.text or stray.problem.id)}, while {len(absent)} problems have no response "
                f"({_ids(absent)}); give the data that the run used, or leave --data out if the rows have golds"
            )
        return absent

    def notes(self, absent: Sequence[Problem], unmatched: int) -> list[str]:
        notes = []
        if self._reworded:
            notes.append(
                f"{self._reworded.total()} responses to {len(self._reworded)} problems word them otherwise than "
                "the data, and were joined by similarity."
            )
        if absent:
            notes.append(f"{len(absent)} problems have no response: {_ids(absent)}.")
        if unmatched:
            example = f"; the first is {self._first_unmatched.where}" if self._first_unmatched else ""
            notes.append(f"{unmatched} responses match no problem and are left out{example}.")
        if self._other_golds:
            notes.append(f"The responses give {len(self._other_golds)} problems another gold; the data's gold is used.")
        return notes


def _ids(problems: Sequence[Problem]) -> str:
    return ", ".join(problem.id for problem in problems[:5]) + (", ..." if len(problems) > 5 else "")
