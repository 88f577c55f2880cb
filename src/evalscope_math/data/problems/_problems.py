"""Rows -> problems. No row is dropped: one that cannot be used stops the load."""

import hashlib
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from os import PathLike

from ...grading import integer_gold
from .._errors import DataError, excerpt
from .._messages import user_text
from ..tables import Columns, Fields, Row, read_rows
from ._benchmark import Benchmark, Locator
from ._golds import missing_gold, read_gold
from ._text import clean_text, text_id

_NUMBERED_LEVEL = re.compile(r"(?:level[\s_-]*)?0*(\d{1,9})(?:[.,]0*)?(?:E\+00)?", re.IGNORECASE)
_BAND = 5  # a contest's problems grow harder, so their numbers stand for difficulty


@dataclass(frozen=True, slots=True)
class Problem:
    """`id` is the data's own where it names the problem, and a hash of the text otherwise.

    `source_id` is the id as the data has it, which may be no more than a row number.
    """

    id: str
    text: str
    gold: str
    level: str = ""
    subject: str = ""
    contest: str = ""
    number: int | None = None
    source_id: str = ""

    @property
    def key(self) -> str:
        """What repeats of one problem share: the text, or failing that the id."""
        return text_id(self.text) if self.text else self.id

    @property
    def groups(self) -> dict[str, str]:
        """The problem's group in each breakdown that applies to it."""
        before = (self.number - 1) // _BAND * _BAND if self.number else None
        difficulty = "" if before is None else f"Problems {before + 1}-{before + _BAND}"
        groups = {"level": self.level, "difficulty": difficulty, "subject": self.subject, "contest": self.contest}
        return {breakdown: group for breakdown, group in groups.items() if group}


def load_problems(
    path: str | PathLike[str], benchmark: Benchmark, columns: Mapping[str, str] | None = None
) -> list[Problem]:
    return problems_from_rows(read_rows(path), benchmark, columns, source=str(path))


def problems_from_rows(
    rows: Iterable[Row], benchmark: Benchmark, columns: Mapping[str, str] | None, *, source: str
) -> list[Problem]:
    finder = Columns({**benchmark.columns, **(columns or {})})
    problems: dict[str, Problem] = {}
    first_seen: dict[str, str] = {}
    for row in rows:
        fields = finder.of(row)
        problem = _checked(read_problem(fields, benchmark.locate), fields, benchmark)
        if problem.key in problems:
            raise DataError(
                f"{row.where}: the same problem as {first_seen[problem.key]}; list it once, and use repeats"
            )
        problems[problem.key], first_seen[problem.key] = problem, row.where
    if not problems:
        raise DataError(f"{source}: no problems in the data")
    if len({problem.id for problem in problems.values()}) < len(problems):
        problems = {key: replace(problem, id=key) for key, problem in problems.items()}
    return [problems[key] for key in (sorted(problems) if benchmark.mixed_order else problems)]


def read_problem(fields: Fields, locate: Locator | None = None) -> Problem:
    """Whatever a row says about its problem; text and gold may be empty."""
    prompt = fields.value("problem")
    if not isinstance(prompt, str):
        prompt = user_text(prompt) if isinstance(prompt, list) else fields.text("problem")
    text = clean_text(prompt)
    source_id, level = fields.text("id"), fields.text("level")
    if numbered := _NUMBERED_LEVEL.fullmatch(level):
        level = f"Level {int(numbered[1])}"
    names_problem = source_id and not source_id.replace(".", "").isdigit()
    problem_id = source_id if names_problem or not text else text_id(text)
    problem_id, contest, number = (locate and locate(fields)) or (problem_id, "", None)
    return Problem(problem_id, text, read_gold(fields), level, _subject(fields), contest, number, source_id)


def _subject(fields: Fields) -> str:
    subjects = fields.value("subject")
    if isinstance(subjects, list):
        return ", ".join(sorted(str(subject).strip() for subject in subjects))
    return fields.text("subject")


def fingerprint(problems: Iterable[Problem]) -> str:
    """Identifies a set of problems and their golds, whatever the order or the file format."""
    lines = sorted(f"{problem.key} {integer_gold(problem.gold) or problem.gold}" for problem in problems)
    return hashlib.sha256("\n".join(lines).encode(errors="replace")).hexdigest()[:12]


def is_reference_copy(problems: Iterable[Problem], benchmark: Benchmark) -> bool | None:
    """Whether these are exactly the problems and golds of the pinned revision; None where those are not known."""
    verified = {hub.fingerprint for hub in (benchmark.huggingface, benchmark.modelscope) if hub and hub.fingerprint}
    return fingerprint(problems) in verified if verified else None


def _checked(problem: Problem, fields: Fields, benchmark: Benchmark) -> Problem:
    where = fields.row.where
    if not problem.text:
        raise DataError(f"{where}: the problem is empty") if fields.has("problem") else fields.absent("problem")
    if not problem.gold:
        raise missing_gold(fields)
    gold = integer_gold(problem.gold) if benchmark.integer_golds else problem.gold
    if gold is None:
        raise DataError(f"{where}: the gold {excerpt(problem.gold)} is not an integer, which {benchmark.name} requires")
    if not benchmark.levels:
        return replace(problem, gold=gold)
    if not fields.has("level"):
        raise fields.absent("level")
    level = next(
        (level for level in benchmark.levels if problem.level.casefold() in (level.casefold(), f"level {level}")), None
    )
    if level is None:
        raise DataError(
            f"{where}: unknown level {excerpt(fields.text('level'))}; the levels are {', '.join(benchmark.levels)}"
        )
    return replace(problem, gold=gold, level=level)
