"""The responses of one run, joined to their problems and graded."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from statistics import mode

from ..data import DataError
from ..data.problems import Problem, ProblemIndex, fingerprint
from ..data.responses import MISSING, Entry, GradedResponse, ResponseSet
from ..grading import equivalent
from ..stats import Run
from ._grading import Grading

_BATCH = 256

Observer = Callable[[ResponseSet, str, Problem, GradedResponse | None], None]
"""Told of each response's origin, place, problem and attempt; the attempt is None where no problem matched."""


def grade_run(
    parts: Sequence[ResponseSet],
    grading: Grading,
    *,
    data: Sequence[Problem] | None = None,
    jobs: int = 1,
    observe: Observer = lambda *_: None,
) -> Run:
    """Grade the parts of one run, such as shards, into one result. With `data`, its problems and golds count."""
    first = parts[0]
    run = Run(first.model, first.benchmark, first.protocol)
    index = ProblemIndex(data) if data else None
    first_unmatched, other_golds = "", set()
    for part in parts:
        for row, response, attempt in _graded(_joined(part, index), grading, jobs):
            if response is None or attempt is None:
                run.unmatched, first_unmatched = run.unmatched + 1, first_unmatched or row.where
            else:
                gold = run.problems.get(response.problem.key, response.problem).gold
                if gold and row.problem.gold not in ("", gold) and not equivalent(row.problem.gold, gold):
                    if index is None:
                        raise DataError(f"{row.where}: an earlier row gave this problem another gold, {gold[:50]!r}")
                    other_golds.add(response.problem.key)
                run.add(response.problem, attempt)
            observe(part, row.where, (response or row).problem, attempt)
        run.incomplete |= part.incomplete
        run.unmatched += part.unmatched
        run.notes += [note for note in part.notes if note not in run.notes]
    if not run.problems:
        where = first_unmatched or first.source
        raise DataError(f"{where}: no row matches a problem by text or id; for batch output, give --requests")
    repeats = mode(sorted(map(len, run.attempts.values()), reverse=True))
    if data and not all(part.planned for part in parts):
        _add_absent(run, data, repeats, partial(observe, parts[-1], ""))
    if run.unmatched:
        example = f"; the first is {first_unmatched}" if first_unmatched else ""
        run.notes.append(f"{run.unmatched} responses match no problem and are left out{example}.")
    if other_golds:
        run.notes.append(f"The responses give {len(other_golds)} problems another gold; the data's gold is used.")
    if len({(part.protocol.prompt, part.protocol.system_prompt, str(part.protocol.sampling)) for part in parts}) > 1:
        run.notes.append("The merged parts differ in prompt or sampling settings; those of the first are shown.")
    run.protocol = replace(first.protocol, repeats=repeats, fingerprint=fingerprint(run.problems.values()))
    return run


def _add_absent(
    run: Run, data: Sequence[Problem], repeats: int, observe: Callable[[Problem, GradedResponse], None]
) -> None:
    """A problem with no response stays in the denominator."""
    absent = [problem for problem in data if problem.key not in run.problems]
    for problem in absent * repeats:
        run.add(problem, MISSING)
        observe(problem, MISSING)
    if absent:
        names = ", ".join(problem.id for problem in absent[:5]) + (", ..." if len(absent) > 5 else "")
        run.notes.append(f"{len(absent)} problems have no response: {names}.")


def _joined(part: ResponseSet, index: ProblemIndex | None) -> Iterator[tuple[Entry, Entry | None]]:
    """Each row, and the same with the problem that it is graded against."""
    for row in part.responses:
        problem = index.find(row.problem) if index else row.problem
        if problem is None and row.outcome is MISSING and not row.problem.text:
            # A failed request of no known problem. Outside a finished plan, the data counts it.
            if part.planned:
                yield row, row
        elif problem is None:
            yield row, None
        elif problem.gold or row.outcome is MISSING or part.keeps_verdicts:
            yield row, row if problem is row.problem else row._replace(problem=problem)
        else:
            raise DataError(f"{row.where}: the run is incomplete and saved no gold for this response; give --data")


def _settle(grading: Grading, entry: Entry | None) -> GradedResponse | None:
    """The entry's saved grade, or else a new one."""
    if entry is None:
        return None
    if isinstance(entry.outcome, GradedResponse):
        return entry.outcome
    return grading.grade(entry.outcome, entry.problem.text, entry.problem.gold)


def _settle_all(grading: Grading, batch: Sequence[Entry | None]) -> list[GradedResponse | None]:
    return [_settle(grading, entry) for entry in batch]


def _graded(
    pairs: Iterator[tuple[Entry, Entry | None]], grading: Grading, jobs: int
) -> Iterator[tuple[Entry, Entry | None, GradedResponse | None]]:
    if jobs == 1:
        for row, response in pairs:
            yield row, response, _settle(grading, response)
        return
    from concurrent.futures import Future, ProcessPoolExecutor

    # Executor.map would read the whole input first.
    running: deque[tuple[list[tuple[Entry, Entry | None]], Future[list[GradedResponse | None]]]] = deque()
    with ProcessPoolExecutor(jobs) as pool:
        while True:
            while len(running) < 2 * jobs and (batch := list(islice(pairs, _BATCH))):
                running.append((batch, pool.submit(_settle_all, grading, [response for _, response in batch])))
            if not running:
                return
            batch, future = running.popleft()
            yield from ((*pair, attempt) for pair, attempt in zip(batch, future.result(), strict=True))
