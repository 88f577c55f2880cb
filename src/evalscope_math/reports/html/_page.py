"""Fill the page's template."""

from collections import Counter
from collections.abc import Mapping, Sequence
from importlib.resources import files
from typing import Any

from ... import __version__
from ...data.problems import Benchmark
from ...stats import Run, Summary
from .. import _content as tables
from .._escaping import terminal_text
from . import _figures as figures

KEPT_FOR_PAGE = 100_000
"""Characters of each response's ending that the page can use."""

_EXCERPT_LENGTH = 600


def render_html(runs: Sequence[Run], summaries: Sequence[Summary], benchmarks: Mapping[str, Benchmark]) -> str:
    """`benchmarks` supplies titles and published scores, by name."""
    from jinja2 import Environment, StrictUndefined
    from plotly.offline import get_plotlyjs

    colours = figures.colours([summary.model for summary in summaries])
    sections = []
    for name, group in tables.by_benchmark(summaries).items():
        benchmark = benchmarks.get(name) or Benchmark(name=name)
        members = [run for run in runs if run.benchmark == name]
        sections.append(
            {
                "title": benchmark.title or name,
                "table": tables.benchmark_table(group),
                "figures": figures.benchmark_figures(members, group, benchmark.published, colours),
            }
        )
    resources = files(__package__)
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    environment.filters["one_line"] = terminal_text
    return environment.from_string(resources.joinpath("page.j2").read_text(encoding="utf-8")).render(
        version=__version__,
        overview=tables.overview_table(summaries),
        counts=tables.counts_table(summaries),
        protocol=tables.protocol_table(summaries),
        notes=tables.report_notes(summaries),
        sections=sections,
        wrong=_wrong_answers(runs),
        style=resources.joinpath("page.css").read_text(encoding="utf-8"),
        script=resources.joinpath("page.js").read_text(encoding="utf-8"),
        plotly=get_plotlyjs(),
    )


def _wrong_answers(runs: Sequence[Run]) -> dict[str, Any]:
    """Each distinct wrong answer once, with its count. Rows point into shared lists, which keeps the file small."""
    from ._maths import typeset

    problems, rows = [], []
    answers: dict[str, int] = {}

    def answer_index(answer: str | None) -> int:
        return answers.setdefault((answer or "")[:_EXCERPT_LENGTH], len(answers))

    for position, run in enumerate(runs):
        for key, attempts in run.attempts.items():
            wrong = Counter(
                (attempt.answer or "", attempt.reason, attempt.truncated) for attempt in attempts if not attempt.correct
            )
            if not wrong:
                continue
            problem = run.problems[key]
            groups = " · ".join(problem.groups.values())
            problems.append(
                [
                    position,
                    problem.id,
                    groups,
                    problem.text[: 4 * _EXCERPT_LENGTH],
                    answer_index(problem.gold),
                    len(attempts),
                ]
            )
            for (answer, reason, truncated), count in sorted(wrong.items(), key=lambda item: (-item[1], item[0])):
                rows.append([len(problems) - 1, answer_index(answer), reason.replace("_", " "), truncated, count])
    return {
        "runs": [f"{run.model} · {run.benchmark}" for run in runs],
        "problems": problems,
        "rows": rows,
        "answers": [[answer, typeset(answer)] for answer in answers],
    }
