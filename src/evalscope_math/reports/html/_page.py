"""Fill the page's template."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from itertools import groupby
from typing import Any

from ... import __version__
from ...data.problems import Benchmark
from ...stats import Mark, Results, Run
from .._cells import Table, legend, signs
from .._escaping import terminal_text
from .._local_paths import PathShortener
from .._report import Section, report_content
from . import assets
from ._charts import Chart, Colours, benchmark_charts, curve_chart, grid_chart, length_chart, values_table
from ._problem_grid import GridRow, problem_grid

KEPT_FOR_PAGE = 100_000
"""Characters of each response's ending that the page can use."""

# Bytes. Models' text takes whatever room the rest of the page leaves.
_SIZE = 11_800_000
_RESPONSES_IN_THAT_SIZE = 1_500
_SIZE_OF_EACH_FURTHER_RESPONSE = 600
_LARGEST_SIZE = 60_000_000
_LEAST_TEXT = 2_000_000


def render_html(runs: Sequence[Run], results: Results, benchmarks: Mapping[str, Benchmark]) -> str:
    """`results` are those of `runs`. `benchmarks` supplies the published scores, by name."""
    # Slow to import, and the command line needs KEPT_FOR_PAGE whatever the format.
    from jinja2 import Environment, StrictUndefined
    from plotly.offline import get_plotlyjs

    from ._responses import ResponseIndex, script_json, source_files

    content = report_content(results)
    shorten = PathShortener([*source_files(runs), *(run.protocol.source for run in runs)], results.models)
    colours = {model: position for position, model in enumerate(results.models)}
    by_model = sorted(runs, key=lambda run: colours[run.model])
    runs_of = {name: [run for run in by_model if run.benchmark == name] for name in results.titles}
    grids = {name: problem_grid(members) for name, members in runs_of.items()}
    index = ResponseIndex(grids, results.models, shorten)
    shown = {
        "overview": [_table(table) for table in (content.overview, content.differences) if table],
        "notes": content.notes,
        "training": _figures([curve_chart(curve, colours) for curve in content.training_curves]),
        "sections": [
            _section(part, runs_of[part.benchmark], grids[part.benchmark], benchmarks.get(part.benchmark), colours)
            for part in content.sections
        ],
        "details": list(map(_table, content.details)),
        "signs": signs(Mark),
        "marks": legend(summary.accuracy for summary in results.summaries),
        "report": _models_and_benchmarks(results, colours),
    }

    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    environment.filters |= {"one_line": terminal_text, "script_json": script_json}
    template = environment.from_string(assets.read("page.j2"))
    variables = shorten(shown) | {
        "version": __version__,
        "responses": sum(summary.responses for summary in results.summaries),
        "doubtful": sum(summary.doubtful for summary in results.summaries),
        "verdicts": index.verdicts_json(),
        "style": assets.read(*assets.STYLES),
        "script": assets.read(*assets.SCRIPTS),
        "plotly": get_plotlyjs(),
    }
    further = max(0, len(index) - _RESPONSES_IN_THAT_SIZE)
    size = min(_SIZE + further * _SIZE_OF_EACH_FURTHER_RESPONSE, _LARGEST_SIZE)
    room = size - len(template.render(variables, texts="").encode(errors="replace"))
    return template.render(variables, texts=index.texts_json(max(room, _LEAST_TEXT)))


def _models_and_benchmarks(results: Results, colours: Colours) -> dict[str, Any]:
    return {
        "models": [{"name": model, "index": index} for model, index in colours.items()],
        "benchmarks": {
            name: {
                "title": title,
                "runs": {
                    colours[one.model]: {"signs": signs(one.marks), "harness": one.harness and one.harness.name}
                    for one in results.of(name)
                },
            }
            for name, title in results.titles.items()
        },
    }


def _section(
    section: Section, runs: Sequence[Run], grid: Sequence[GridRow], benchmark: Benchmark | None, colours: Colours
) -> dict[str, Any]:
    title, summaries = section.title, section.summaries
    charts = [
        *benchmark_charts(title, summaries, benchmark.published if benchmark else (), colours),
        *(curve_chart(curve, colours) for curve in section.limit_curves),
        length_chart(title, runs, summaries, colours),
        grid_chart(title, grid, summaries, colours),
    ]
    return {
        "title": title,
        "benchmark": section.benchmark,
        "tables": list(map(_table, section.tables)),
        "charts": _figures([chart for chart in charts if chart]),
        "unsolved": sum(row.unsolved for row in grid),
    }


def _table(table: Table) -> dict[str, Any]:
    return table._asdict() | {"best": [list(cell) for cell in table.best]}


def _figures(charts: Sequence[Chart]) -> list[dict[str, Any]]:
    """Each chart with its values as a table, for those who cannot point at it."""
    for wide, neighbours in groupby(charts, key=lambda chart: chart.wide):
        if not wide and len(halves := list(neighbours)) % 2:  # leave no hole in the two columns
            halves[-1].wide = True
    return [{"plot": asdict(chart), "table": _table(values_table(chart))} for chart in charts]
