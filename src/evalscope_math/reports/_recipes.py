"""What `recipes` and `run` print: the list, a run's plan, and its scores beside the maker's."""

import json
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from ..stats import Gap, Summary
from ._cells import ABSENT, Table, legend, percent, points, signs
from ._escaping import terminal_text
from ._plain import terminal_document, terminal_table

if TYPE_CHECKING:
    from ..adapters.bridge._preflight import Workload
    from ..adapters.recipes import Recipe


def render_recipes(recipes: Sequence["Recipe"]) -> str:
    rows = [
        [
            recipe.name,
            recipe.title,
            ", ".join(f"{name} x{recipe.setting('repeats', name)}" for name in recipe.datasets),
        ]
        for recipe in recipes
    ]
    notes = ["`evalscope-math recipes NAME` prints a recipe's settings, its source and which values are our choice."]
    return terminal_document([Table("Recipes", ["Name", "For", "Benchmarks and repeats"], rows, labels=3, notes=notes)])


def render_plan(recipe: "Recipe", model: str, workloads: Sequence["Workload"], concurrency: int) -> str:
    rows = [
        [
            load.benchmark,
            load.template,
            _count(load.problems, load.is_exact),
            str(load.repeats),
            _count(load.requests, load.is_exact),
            f"{load.max_tokens:,}" if load.max_tokens else "none",
        ]
        for load in workloads
    ]
    total = _count(sum(load.requests for load in workloads), all(load.is_exact for load in workloads))
    sampling = {name: value for name, value in workloads[0].sampling.items() if not name.startswith("max_")}
    notes = [
        f"In all {total} requests, {concurrency} at once.",
        f"Sampling: {_settings(sampling) or 'the defaults of the server'}.",
        *[f"Source: {recipe.source}."] * bool(recipe.source),
        *(f"Our choice, not the maker's: {name}. {why}" for name, why in recipe.our_choice.items()),
        *(f"{load.benchmark} runs as {load.recipe}." for load in workloads if load.recipe != recipe.name),
    ]
    header = ["Benchmark", "Prompt", "Problems", "Repeats", "Requests", "Token limit"]
    return terminal_document([Table(f"Recipe {recipe.name} on {model}", header, rows, labels=2, notes=notes)])


def _count(number: int, is_exact: bool) -> str:
    return f"{number:,}" if is_exact else f"at most {number:,}"


def _settings(settings: Mapping[str, Any]) -> str:
    return ", ".join(f"{name}={json.dumps(value, default=str)}" for name, value in settings.items())


def render_reproduction(
    recipe: "Recipe", results: Sequence[tuple[Summary, Gap | None]], titles: Mapping[str, str], model: str
) -> str:
    """`model` is the name under which the maker's scores were looked up."""
    rows = [
        [
            f"{titles[summary.benchmark]} ({summary.metric})",
            percent(summary.accuracy.value) + signs(summary.marks),
            percent(gap.published.accuracy) if gap else ABSENT,
            points(gap.size) if gap else ABSENT,
            f"±{percent(gap.noise)}" if gap else ABSENT,
        ]
        for summary, gap in results
    ]
    notes = [
        "Noise: the gap that sampling alone exceeds once in twenty times, on these same problems.",
        *legend(summary.accuracy for summary, _ in results),
    ]
    header = ["Benchmark", "Ours %", "Published %", "Gap", "Noise"]
    paragraphs = [terminal_table(Table(f"{model} beside its maker's scores", header, rows, notes=notes))]
    for summary, gap in results:
        lines = [f"{titles[summary.benchmark]}: {_finding(summary, gap, model)}"]
        if gap and not gap.within_noise:
            lines += _explanations(recipe, summary, gap)
        paragraphs.append("\n".join(map(terminal_text, lines)))
    return "\n\n".join(paragraphs) + "\n"


def _finding(summary: Summary, gap: Gap | None, model: str) -> str:
    if summary.partial:
        return "a run on part of the benchmark is not set beside a published score."
    if gap is None:
        return f"we know no score that the maker published for {model} in this mode."
    where = (
        f"{percent(abs(gap.size))} points {'above' if gap.size > 0 else 'below'} the maker's ({gap.published.source})"
    )
    if gap.within_noise and summary.incomplete:
        return f"{where}, but {summary.missing} responses are missing; finish the run with --use-cache."
    if gap.within_noise and gap.is_measured:
        return f"{where}, which is within run-to-run noise."
    if gap.within_noise:
        return f"{where}, which may be within run-to-run noise; it takes --repeats 2 or more to measure that."
    return f"{where}, which is more than run-to-run noise explains."


def _explanations(recipe: "Recipe", summary: Summary, gap: Gap) -> list[str]:
    causes = [
        f"{cause.kind}: {cause.responses} of {summary.attempts} responses, up to {percent(cause.share)} points"
        for cause in gap.causes
    ]
    # Other repeats change the noise, not the score to expect.
    departures = summary.protocol.recipe.partition(", except ")[2].split(", ")
    if differing := [name for name in departures if name.partition(" ")[0] not in ("", "repeats", "n")]:
        causes.append(f"settings that differ, by an unknown amount: {', '.join(differing)}")
    if summary.protocol.reference is False:
        causes.append("data that is not the reference copy, by an unknown amount")
    lines = (
        ["The run shows these causes:", *(f"- {cause}" for cause in causes)] if causes else ["The run shows no cause."]
    )
    if abs(gap.size) - sum(cause.share for cause in gap.causes) > gap.noise:
        unstated = [name.replace("_", " ") for name in recipe.our_choice if name != "repeats"]
        lines.append(
            f"Check also the served weights and chat template, and the maker's {', '.join(['grader', *unstated])}."
        )
    return lines
