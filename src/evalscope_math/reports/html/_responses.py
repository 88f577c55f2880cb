"""Every response, as the page's scripts read it. Rows point into shared lists, which keeps the file small."""

import json
import re
from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from ...data.responses import GradedResponse
from ...stats import Run
from .._local_paths import PathShortener
from ._excerpts import allowances, excerpt
from ._maths import typeset_answer, typeset_problem
from ._outcomes import OUTCOMES, Outcome
from ._problem_grid import GridRow

T = TypeVar("T", bound=Hashable)

_LONGEST_ANSWER = 600
_LONGEST_PROBLEM = 20_000
_FILE_AND_LINE = re.compile(r"(.+?), ([^/\\]*)")  # a folder's name may hold a comma too


class _Listed(NamedTuple):
    response: GradedResponse
    problem: int
    model: str
    gold: str


class _Numbering(Generic[T]):
    """Gives each distinct value its position in `values`."""

    def __init__(self) -> None:
        self.values: dict[T, int] = {}

    def __call__(self, value: T) -> int:
        return self.values.setdefault(value, len(self.values))


def source_files(runs: Sequence[Run]) -> set[str]:
    return {_file_and_line(one)[0] for run in runs for group in run.attempts.values() for one in group}


def script_json(content: object) -> str:
    """JSON that can stand inside a script element."""
    text = json.dumps(content, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    return text.encode("utf-8", "backslashreplace").decode()  # a lone surrogate becomes its JSON escape


class ResponseIndex:
    """`grids` holds each benchmark's rows, by its name."""

    def __init__(self, grids: Mapping[str, Sequence[GridRow]], models: Sequence[str], shorten: PathShortener) -> None:
        self._rows = [(benchmark, row) for benchmark, grid in grids.items() for row in grid]
        self._listed = sorted(self._in_grid_order(), key=lambda one: (not one.response.doubtful, one.response.correct))
        self._models = {model: position for position, model in enumerate(models)}
        self._shorten = shorten

    def __len__(self) -> int:
        return len(self._listed)

    def _in_grid_order(self) -> Iterator[_Listed]:
        for position, (_, row) in enumerate(self._rows):
            for model, attempts in row.attempts.items():
                yield from (_Listed(attempt, position, model, row.golds[model]) for attempt in attempts)

    def verdicts_json(self) -> str:
        """Everything but the models' text. Doubtful responses come first, then wrong ones."""
        answers, outcomes, files = _Numbering[str](), _Numbering[Outcome](), _Numbering[str]()
        responses = []
        for response, problem, model, gold in self._listed:
            file, line = _file_and_line(response)
            pointers = [answers(gold), answers(response.answer or ""), outcomes(Outcome.of(response)), files(file)]
            responses.append([problem, self._models[model], *pointers, line, response.length, response.tokens])
        return script_json(
            {
                "outcomeNames": OUTCOMES,
                "problems": [_problem(benchmark, row) for benchmark, row in self._rows],
                "answers": [[_cut(answer, _LONGEST_ANSWER), typeset_answer(answer)] for answer in answers.values],
                "verdicts": [outcome.described() for outcome in outcomes.values],
                "files": self._shorten(list(files.values)),
                "responses": responses,
            }
        )

    def texts_json(self, size: int) -> str:
        """Each response's excerpt, in about `size` bytes at most."""
        responses, room = [one.response for one in self._listed], size
        while True:
            texts = script_json(list(map(excerpt, responses, allowances(responses, room))))
            # Escapes and other alphabets take more than a byte a character.
            used = len(texts.encode())
            if used <= size or room == 0:
                return texts
            room = int(0.98 * min(room, len(texts)) * size / used)


def _problem(benchmark: str, row: GridRow) -> dict[str, Any]:
    groups, text = row.problem.groups, _cut(row.problem.text, _LONGEST_PROBLEM)
    return {
        "benchmark": benchmark,
        "id": row.problem.id,
        "level": groups.get("level") or groups.get("difficulty", ""),
        "subject": groups.get("subject", ""),
        "contest": groups.get("contest", ""),
        "text": text,
        "parts": typeset_problem(text),
        "unsolved": row.unsolved,
    }


def _file_and_line(response: GradedResponse) -> tuple[str, str]:
    found = _FILE_AND_LINE.fullmatch(response.where)
    return (found[1], found[2]) if found else (response.where, "")


def _cut(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[:longest]} [… {len(text) - longest:,} more characters]"
