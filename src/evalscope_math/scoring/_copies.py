"""Refuse a merge in which one file's responses are all in the other files too."""

from array import array
from collections import Counter
from collections.abc import Sequence
from itertools import chain
from pathlib import Path

from ..data import DataError
from ..data.responses import Entry, GradedResponse, Response, ResponseSet


class Copies:
    """Keeps two hashes of each response: one that its copy shares, and one that its verdict shares too."""

    def __init__(self, parts: Sequence[ResponseSet]) -> None:
        self._parts = parts
        self._exact = [array("q") for _ in parts]
        self._outline = [array("q") for _ in parts]

    def see(self, part: int, entry: Entry, graded: GradedResponse) -> None:
        content = entry.outcome if isinstance(entry.outcome, Response) else graded
        problem = entry.problem.gold if entry.problem.key == entry.where else entry.problem.key
        self._exact[part].append(hash((problem, entry.request, entry.repeat, content)))
        self._outline[part].append(hash((graded.length, graded.answer)))

    def refuse(self) -> None:
        verdicts = [number for number, part in enumerate(self._parts) if part.keeps_verdicts]
        responses = [number for number, part in enumerate(self._parts) if not part.keeps_verdicts]
        # Two run folders may hold the same replies by right; their files' ids tell a copy, before grading.
        files = [number for number in responses if not _is_run_folder(self._parts[number])]
        self._refuse_within(self._exact, files, files)
        self._refuse_within(self._exact, verdicts, verdicts)
        self._refuse_within(self._outline, verdicts, responses)
        self._refuse_within(self._outline, responses, verdicts)

    def _refuse_within(self, hashes: Sequence[Sequence[int]], suspects: list[int], holders: list[int]) -> None:
        if not suspects or len({*suspects, *holders}) < 2:
            return
        held = Counter(chain.from_iterable(hashes[number] for number in holders))
        for suspect in reversed(suspects):
            own, copies = Counter(hashes[suspect]), 2 if suspect in holders else 1
            if own and all(held[key] >= copies * count for key, count in own.items()):
                others = [number for number in holders if number != suspect and own.keys() & hashes[number]]
                names = " and ".join(self._parts[number].source for number in others[:3])
                source = self._parts[suspect].source
                raise DataError(f"{source}: all its responses are also in {names}, so each would count twice")


def _is_run_folder(part: ResponseSet) -> bool:
    return part.planned and Path(part.source).is_dir()
