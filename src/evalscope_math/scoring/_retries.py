"""Which failed requests a later success replaces."""

from collections import Counter, defaultdict
from statistics import mode

from ..data.responses import Entry


class Retries:
    """A request is a batch's `custom_id`, or else the row's problem.

    Two whole runs may use the same ids, so a success does not simply cancel a failure. A failure is replaced once its
    request has as many responses as the requests that never failed.
    """

    def __init__(self) -> None:
        self._successes: Counter[str] = Counter()
        self._failures: dict[str, list[int]] = defaultdict(list)
        self._succeeded_later: set[str] = set()
        self._in_this_part: Counter[str] = Counter()
        self._most_in_a_part: Counter[str] = Counter()

    def see(self, entry: Entry, position: int, *, failed: bool) -> None:
        request = entry.request or entry.problem.key
        if failed:
            self._failures[request].append(position)
        else:
            self._successes[request] += 1
            if request in self._failures:
                self._succeeded_later.add(request)
        if not entry.request:  # rows of one problem in one file are repeats, not retries
            self._in_this_part[request] += 1

    def end_part(self) -> None:
        self._most_in_a_part |= self._in_this_part
        self._in_this_part.clear()

    def replaced(self) -> set[int]:
        """The positions of the failures that no longer count."""
        never_failed = [count for request, count in self._successes.items() if request not in self._failures]
        usual = mode(never_failed or [1])
        replaced: set[int] = set()
        for request, positions in self._failures.items():
            if never_failed or request in self._succeeded_later:
                still_missing = max(usual, self._most_in_a_part[request]) - self._successes[request]
                replaced.update(positions[max(0, still_missing) :])
        return replaced
