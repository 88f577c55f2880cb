"""Grade a stream of entries, in this process or in several, and keep their order."""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import groupby, islice

from ..data.responses import Entry, GradedResponse
from ._grading import Grading

_BATCH = 256

Joined = tuple[Entry, Entry | None]
"""A row's entry, and the same with the problem that it is graded against; None where no problem matched."""

Settled = tuple[Entry, Entry | None, GradedResponse | None]


def graded_entries(pairs: Iterator[Joined], grading: Grading, jobs: int) -> Iterator[Settled]:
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


def aligned_with_ours(settled: Iterator[Settled]) -> Iterator[Settled]:
    """Hand the acceptances that a harness counted in a row first to the responses that we accept."""
    for _, group in groupby(settled, key=lambda item: item[0].where):
        items = list(group)
        accepted = sum(bool(row.harness_correct) for row, _, _ in items)
        ours_first = sorted(range(len(items)), key=lambda place: not ((graded := items[place][2]) and graded.correct))
        chosen = set(ours_first[:accepted])
        for place, (row, joined, graded) in enumerate(items):
            if graded and graded.harness_correct is not None:
                graded = graded._replace(harness_correct=place in chosen)
            yield row, joined, graded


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
