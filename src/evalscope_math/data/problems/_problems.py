"""Rows -> problems. No row is dropped: one that cannot be used stops the load."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from os import PathLike

from ...grading import integer_gold
from .._errors import DataError, excerpt
from .._messages import user_text
from ..tables import Columns, Fields, Row, read_rows
from ._benchmark import Benchmark
from ._golds import missing_gold, read_gold

# A form feed or tab where a careless export read the start of \frac or \tfrac as an escape.
_SWALLOWED = re.compile(
    r"\\?(?:(\x0c)(?=rac|box|orall)|(\t)(?=frac|imes|ext[{bi]|heta|riangle)|\x08(?=oxed|inom|egin))"
)
_APPENDED_PROMPT = re.compile(r"\s*Please reason step by step, and put your final answer within \\boxed\{+\}+\.?\s*$")
_NUMBERED_LEVEL = re.compile(r"(?:level[\s_-]*)?0*(\d{1,9})(?:[.,]0*)?(?:E\+00)?", re.IGNORECASE)
_AIME_ID = re.compile(r"(?:(20\d\d)[-_ ])?(?:AIME[-_ ])?(II?)[-_ ](?:Problems/Problem_)?(\d\d?)$")
_BANDS = ("Problems 1-5", "Problems 6-10", "Problems 11-15")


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
        difficulty = _BANDS[(self.number - 1) // 5] if self.number else ""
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
        problem = _checked(read_problem(fields, benchmark.aime_year), fields, benchmark)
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


def read_problem(fields: Fields, aime_year: int | None = None) -> Problem:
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
    contest, number = "", None
    place = _AIME_ID.search(source_id) or _AIME_ID.search(fields.text("url"))
    if place and 1 <= int(place[3]) <= 15 and (year := place[1] or aime_year):
        if aime_year and int(year) != aime_year:
            raise DataError(f"{fields.row.where}: this problem is from AIME {year}, not {aime_year}")
        contest, number, problem_id = f"AIME {place[2]}", int(place[3]), f"{year}-{place[2]}-{int(place[3])}"
    return Problem(problem_id, text, read_gold(fields), level, fields.text("subject"), contest, number, source_id)


@lru_cache(maxsize=4096)
def clean_text(text: str) -> str:
    """The problem alone: line ends and control characters mended, and without an instruction of the data's own."""
    text = _SWALLOWED.sub(lambda control: r"\f" if control[1] else r"\t" if control[2] else r"\b", text)
    text = text.replace("\r\n", "\n")
    return (_APPENDED_PROMPT.sub("", text) if "Please" in text else text).strip()


@lru_cache(maxsize=4096)
def text_id(text: str) -> str:
    return hashlib.sha256(bare_text(text).encode(errors="replace")).hexdigest()[:12]


def bare_text(text: str) -> str:
    """Text as it is matched: without spaces, and with accents composed."""
    return unicodedata.normalize("NFC", "".join(text.split()))


def fingerprint(problems: Iterable[Problem]) -> str:
    """Identifies a set of problems and their golds, whatever the order or the file format."""
    lines = sorted(f"{problem.key} {integer_gold(problem.gold) or problem.gold}" for problem in problems)
    return hashlib.sha256("\n".join(lines).encode(errors="replace")).hexdigest()[:12]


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
