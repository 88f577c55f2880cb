"""One subset of a built-in's run: its predictions, joined to the reviews that hold their prompts and golds."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from .._errors import DataError
from .._messages import user_text
from ..problems import Problem, clean_text, read_problem
from ..responses import MISSING, Entry, GradedResponse, Response, boxed_or, problem_in
from ..stored import saved_response, saved_rows
from ..tables import Row, dig, plain_fields

_LEVEL = re.compile(r"Level \d")
_CONTEST = re.compile(r"AIME\d{4}-(II?)")
_WHOLE = ("default", "main")
_EXAMPLES = "Here are some examples of how to solve similar problems:"
_END_OF_EXAMPLE = re.compile(r"\nANSWER: .*\n\n")


class _Review(NamedTuple):
    text: str
    target: Any
    group: int | None
    correct: bool | None


class SavedSubset:
    """`places` is shared by a benchmark's subsets, and says which problem first had each text."""

    def __init__(
        self, name: str, predictions: Path, reviews: Path, template: str, repeats: int | None, places: dict[str, str]
    ) -> None:
        self.name, self._predictions, self._places = name, predictions, places
        self._before, _, self._after = template.strip().partition("{question}")
        self._reviews: dict[int, _Review] = {}
        # The reviews of a run that was killed are still in a temporary file.
        for file in sorted(reviews.parent.glob(f"{reviews.name}*")):
            self._reviews |= {row["index"]: self._review(row) for _, row in saved_rows(file)}
        self._repeats = self._count_repeats(repeats)

    def entries(self, requested: int | None) -> Iterator[Entry]:
        """A gap in the samples' numbers is a missing response, unless `requested` is None."""
        repeats, problems = self._repeats, self._problems()
        count = 0 if requested is None else max(requested // repeats, max(problems, default=-1) + 1)
        waiting = set(range(count * repeats))
        for where, row in saved_rows(self._predictions, latest_only=True):
            waiting.discard(index := row["index"])
            review = self._reviews.get(index)
            yield Entry(where, problems[index // repeats], _outcome(where, row), None, review and review.correct)
        for index in sorted(waiting):
            place = index // repeats
            problem = problems.get(place) or Problem(f"{self.name} #{place + 1}", "", "", self._level)
            yield Entry(f"{self._predictions}, sample {index}", problem, MISSING)

    @property
    def _level(self) -> str:
        return self.name if _LEVEL.fullmatch(self.name) else ""

    def _review(self, row: dict[str, Any]) -> _Review:
        """Up to version 1.6 the prompt is only here, as `input`."""
        prompt = user_text(row.get("messages") or []) or row.get("input") or ""
        scores = list((dig(row, "sample_score.score.value") or {}).values())
        correct = scores[0] >= 1 if scores and isinstance(scores[0], int | float) else None
        return _Review(self._text(prompt), row.get("target"), dig(row, "sample_score.group_id"), correct)

    def _text(self, prompt: str) -> str:
        prompt = problem_in(prompt).strip()
        if prompt.startswith(_EXAMPLES):
            prompt = prompt.rpartition(self._before)[2] if self._before else _END_OF_EXAMPLE.split(prompt)[-1]
        return clean_text(prompt.removeprefix(self._before).removesuffix(self._after))

    def _count_repeats(self, configured: int | None) -> int:
        """A problem's samples are numbered in a row, and their reviews share a group."""
        groups = {index: review.group for index, review in self._reviews.items() if review.group is not None}
        if configured and all(index // configured == group for index, group in groups.items()):
            return configured
        if groups:
            return max(index // (group + 1) + 1 for index, group in groups.items())
        prompts = Counter(user_text(row.get("messages") or []) for _, row in saved_rows(self._predictions))
        return max((count for prompt, count in prompts.items() if prompt), default=1)

    def _problems(self) -> dict[int, Problem]:
        reviews = {index // self._repeats: review for index, review in self._reviews.items()}
        problems: dict[int, Problem] = {}
        for where, row in saved_rows(self._predictions):
            place = row["index"] // self._repeats
            review = self._reviews.get(row["index"]) or reviews.get(place) or _Review("", None, None, None)
            text = self._text(user_text(row.get("messages") or [])) or review.text
            if place not in problems:
                problems[place] = self._problem(where, text, review.target, row.get("metadata") or {})
            if problems[place].text != text or review.text not in ("", text):
                raise DataError(f"{where}: two runs with other problems or repeats were saved into this file")
        return {place: self._told_apart(problem, place) for place, problem in problems.items()}

    def _problem(self, where: str, text: str, target: Any, metadata: dict[str, Any]) -> Problem:
        if isinstance(target, list):
            target = target[0] if target else None
        if self._level and (not target or "reasoning" in metadata):  # competition_math's target has been normalised
            target = boxed_or(metadata.get("reasoning") or metadata.get("solution"), target)
        values = {
            "problem": text,
            "gold": dig(metadata, "final_answer.0") or target,
            "id": metadata.get("question_id"),
            "level": self._level,
            "subject": metadata.get("type") or metadata.get("subfield"),
        }
        problem = read_problem(plain_fields(Row(where, values)))
        if self._level or self.name in _WHOLE:
            return problem
        return replace(problem, contest=_CONTEST.sub(r"AIME \1", self.name))

    def _told_apart(self, problem: Problem, place: int) -> Problem:
        """Two problems may differ only in a picture, and they are not repeats of one."""
        name = f"{self.name} #{place + 1}"
        if not problem.text:
            return replace(problem, id=problem.id or name)
        if self._places.setdefault(problem.key, name) == name:
            return problem
        return replace(problem, id=name, text=f"{problem.text}\n\n[{name}]")


def _outcome(where: str, row: dict[str, Any]) -> Response | GradedResponse:
    try:
        return saved_response(row["model_output"]) or MISSING
    except (KeyError, TypeError, AttributeError) as error:
        raise DataError(f"{where}: not a row that EvalScope saved ({error!r})") from None
    except DataError as error:
        raise DataError(f"{where}: {error}") from None
