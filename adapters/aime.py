"""The American Invitational Mathematics Examination, contests I and II of each year. Problems by the MAA."""

import re
from functools import partial

from ..data import DataError
from ..data.problems import Benchmark, Hub, Locator, Place
from ..data.tables import Fields
from ._published import published_on

# "2024-II-7", "II-7", or a URL that ends in "2024_AIME_II_Problems/Problem_7".
_ID = re.compile(r"(?:(20\d\d)[-_ ])?(?:AIME[-_ ])?(II?)[-_ ](?:Problems/Problem_)?(0?[1-9]|1[0-5])$")


def aime_locator(year: int | None = None) -> Locator:
    """Reads AIME's ids. With a year, an id may leave it out and must not give another."""
    return partial(_locate, year)


def _locate(expected_year: int | None, fields: Fields) -> Place | None:
    found = _ID.search(fields.text("id")) or _ID.search(fields.text("url"))
    if not found or not (year := found[1] or expected_year):
        return None
    if expected_year and int(year) != expected_year:
        raise DataError(f"{fields.row.where}: this problem is from AIME {year}, not {expected_year}")
    return Place(f"{year}-{found[2]}-{int(found[3])}", f"AIME {found[2]}", int(found[3]))


def _aime(year: int, *, huggingface: Hub, modelscope: Hub) -> Benchmark:
    name = f"aime{year % 100}"
    return Benchmark(
        name=name,
        title=f"AIME {year}",
        description=f"The 30 problems of AIME I and II {year}. Each answer is an integer from 0 to 999.",
        huggingface=huggingface,
        modelscope=modelscope,
        template="answer_line",
        size=30,
        integer_golds=True,
        locate=aime_locator(year),
        published=published_on(name),
    )


AIME24 = _aime(
    2024,
    # Earlier revisions, and ModelScope's AI-ModelScope/AIME_2024, leak answers into three problems.
    huggingface=Hub(
        "Maxwell-Jia/AIME_2024", "train", "8d88b2876a82a080e2f172cc9b25d0d9d2cb4792", fingerprint="18d2970722da"
    ),
    # EvalScope's own copy has the same wording, but does not number the problems.
    modelscope=Hub("HuggingFaceH4/aime_2024", "train", fallback=Hub("evalscope/aime24")),
)
AIME25 = _aime(
    2025,
    huggingface=Hub("math-ai/aime25", "test", "563bb8404243c5f09de6ec262f2db674fe5bce9b"),
    modelscope=Hub("evalscope/aime25"),
)
AIME26 = _aime(
    2026,
    huggingface=Hub("math-ai/aime26", "test", "79037aebdb6580008fb960d17cb21fd3099083e3"),
    modelscope=Hub("evalscope/aime26"),
)
