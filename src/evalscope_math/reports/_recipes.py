"""What `recipes` and `run` print: the list, a run's plan, and its scores beside the maker's."""

import json
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from ..stats import Gap, Summary
from ._cells import ABSENT, Table, legend, percent, points, signs
from ._escaping import terminal_text
from ._plain import terminal_document, terminal_table

if TYPE_CHECKING:
    from ..adapters.bridge._preflight import Workload
    from ..adapters.recipes import Recipe


class Reproduction(NamedTuple):
    """One benchmark of a run. The `departures` are from the `makers_recipe` or, without one, from the recipe run."""

    title: str
    summary: Summary
    gap: Gap | None = None
    makers_recipe: "Recipe | None" = None
    departures: Sequence[str] = ()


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
        *["Our choice, not the maker's:"] * bool(recipe.our_choice),
        *(f"- {name}: {why}" for name, why in recipe.our_choice.items()),
        *(f"{load.benchmark} runs as {load.recipe}." for load in workloads if load.recipe != recipe.name),
    ]
    header = ["Benchmark", "Prompt", "Problems", "Repeats", "Requests", "Token limit"]
    return terminal_document([Table(f"Recipe {recipe.name} on {model}", header, rows, labels=2, notes=notes)])


def _count(number: int, is_exact: bool) -> str:
    return f"{number:,}" if is_exact else f"at most {number:,}"


def _settings(settings: Mapping[str, Any]) -> str:
    return ", ".join(f"{name}={json.dumps(value, default=str)}" for name, value in settings.items())


def render_reproduction(results: Sequence[Reproduction], model: str) -> str:
    """`model` is the name under which the maker's scores were looked up."""
    rows = [
        [
            f"{title} ({summary.metric})",
            percent(summary.accuracy.value) + signs(summary.marks),
            *([percent(gap.published.accuracy), points(gap.size), f"±{percent(gap.noise)}"] if gap else [ABSENT] * 3),
        ]
        for title, summary, gap, *_ in results
    ]
    notes = legend(result.summary.accuracy for result in results)
    if any(result.gap for result in results):
        notes.insert(0, "Noise: the gap that sampling alone exceeds once in twenty times, on these same problems.")
    header = ["Benchmark", "Ours %", "Published %", "Gap", "Noise"]
    paragraphs = [terminal_table(Table(f"{model} beside its maker's scores", header, rows, notes=notes))]
    titles_by_finding: dict[tuple[str, ...], list[str]] = {}
    for result in results:
        titles_by_finding.setdefault((_finding(result), *_explanations(result)), []).append(result.title)
    for (finding, *explanations), titles in titles_by_finding.items():
        paragraphs.append("\n".join(map(terminal_text, [f"{', '.join(titles)}: {finding}", *explanations])))
    return "\n\n".join(paragraphs) + "\n"


def _finding(result: Reproduction) -> str:
    summary, gap = result.summary, result.gap
    if summary.partial:
        return "a run on part of the benchmark is not set beside a published score."
    if gap is None:
        return "we know no score that the maker published for this model and mode."
    side = "above" if gap.size > 0 else "below"
    where = f"{percent(abs(gap.size))} points {side} the maker's ({gap.published.source})"
    if gap.within_noise and summary.incomplete:
        return f"{where}, but {summary.missing} responses are missing; finish the run with --use-cache."
    if gap.within_noise and gap.is_measured:
        return f"{where}, which is within run-to-run noise."
    if gap.within_noise:
        return f"{where}, which may be within run-to-run noise; it takes --repeats 2 or more to measure that."
    if abs(gap.size) <= gap.widest_noise:
        return (
            f"{where}, which is more than run-to-run noise explains if the maker drew {gap.assumed_samples} responses "
            f"a problem, but not if it drew one (±{percent(gap.widest_noise)}). It does not say."
        )
    return f"{where}, which is more than run-to-run noise explains."


def _explanations(result: Reproduction) -> list[str]:
    _, summary, gap, recipe, departures = result
    if gap is None or gap.within_noise:
        return []
    causes = [
        f"{cause.kind}: {cause.responses} of {summary.attempts} responses, up to {percent(cause.share)} points"
        for cause in gap.causes
    ]
    if departures:
        which = f"the recipe {recipe.name}" if recipe else "the recipe"
        causes.append(f"settings that differ from {which}, by an unknown amount: {', '.join(departures)}")
    if summary.protocol.reference is False:
        causes.append("data that is not the reference copy, by an unknown amount")
    lines = ["The run shows these causes:" if causes else "The run shows no cause.", *(f"- {one}" for one in causes)]
    if abs(gap.size) - sum(cause.share for cause in gap.causes) > gap.noise:
        if recipe:
            unstated = [name.replace("_", " ") for name in recipe.our_choice if name not in ("repeats", "thinking")]
            theirs = f"{', '.join(unstated)} and grader" if unstated else "grader"
        else:
            theirs = "protocol, for which we have no recipe"
        lines.append(f"Check also the served weights, the chat template, and the maker's {theirs}.")
    return lines
