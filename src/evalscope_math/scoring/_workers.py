"""Grade a stream of entries, in this process or in several, and keep their order."""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import islice

from ..data.responses import Entry, GradedResponse
from ._grading import Grading

_BATCH = 256

Joined = tuple[Entry, Entry | None]
"""A row's entry, and the same with the problem that it is graded against; None where no problem matched."""


def graded_entries(
    pairs: Iterator[Joined], grading: Grading, jobs: int
) -> Iterator[tuple[Entry, Entry | None, GradedResponse | None]]:
    if jobs == 1:
        for row, joined in pairs:
            yield row, joined, _settle(grading, joined)
        return
    from concurrent.futures import Future, ProcessPoolExecutor

    # Executor.map would read the whole input first.
    running: deque[tuple[list[Joined], Future[list[GradedResponse | None]]]] = deque()
    with ProcessPoolExecutor(jobs) as pool:
        while True:
            while len(running) < 2 * jobs and (batch := list(islice(pairs, _BATCH))):
                running.append((batch, pool.submit(_settle_all, grading, [joined for _, joined in batch])))
            if not running:
                return
            batch, future = running.popleft()
            yield from ((*pair, graded) for pair, graded in zip(batch, future.result(), strict=True))


def _settle_all(grading: Grading, batch: Sequence[Entry | None]) -> list[GradedResponse | None]:
    return [_settle(grading, entry) for entry in batch]


def _settle(grading: Grading, entry: Entry | None) -> GradedResponse | None:
    """The entry's saved grade, or else a new one."""
    if entry is None:
        return None
    if not isinstance(graded := entry.outcome, GradedResponse):
        graded = grading.grade(graded, entry.problem.text, entry.problem.gold)
    elif entry.response:
        graded = grading.with_ending(graded, entry.response)
    return graded if entry.harness_correct is None else graded._replace(harness_correct=entry.harness_correct)
