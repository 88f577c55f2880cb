"""`evalscope-math run`: a recipe as one EvalScope task, with checks before it and the maker's scores after."""

import json
import logging
import re
import shlex
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from evalscope import TaskConfig, run_task
from evalscope.arguments import add_argument

from .. import register
from .._hook import is_disabled
from ..adapters import BENCHMARKS
from ..adapters.bridge._preflight import Served, Workload, check_saved_sampling, check_server, task_config, workloads
from ..adapters.recipes import Recipe, departures, load_recipe, makers_recipe, task_options
from ..data import SECRET_NAME, DataError
from ..data.stored import Plan, planned_responses
from ..reports import Reproduction, render_plan, render_reproduction
from ..scoring import Grading, grade_run
from ..stats import makers_score, measure_gap, summarise

_OWN_OPTIONS = ("command", "execute", "recipe", "published_as", "no_check", "dry_run")
# A departure in these leaves the score to expect as it is. The thinking mode has picked the published score.
_NO_CAUSE = ("repeats", "n", "seed", "thinking")
_HIDDEN = "***"


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--recipe", required=True, metavar="NAME", help="one that `evalscope-math recipes` lists, or a YAML file")
    add("--published-as", metavar="NAME", help="the maker's name for the model, where it is served under another")
    add("--no-check", action="store_true", help="do not ask the server for its models and context length first")
    theirs = parser.add_argument_group("options of `evalscope eval`, which win over the recipe")
    add_argument(theirs)
    # Without EvalScope's defaults, what is set is what the user gave.
    defaults = ArgumentParser()
    add_argument(defaults)
    parser.set_defaults(**dict.fromkeys(vars(defaults.parse_args([]))))


def execute(options: Namespace) -> None:
    recipe = load_recipe(options.recipe)
    given = {name: value for name, value in vars(options).items() if value is not None and name not in _OWN_OPTIONS}
    settings = task_options(recipe, given)
    _check_request(settings, options.published_as)
    register()
    if idle := [name for name in given.get("dataset_args", {}) if name not in settings["datasets"]]:
        print(f"Not run: --dataset-args also names {', '.join(idle)}, which --datasets does not.\n")
    if options.dry_run:
        with _without_chatter():
            task = task_config(settings)
            print(render_plan(recipe, task.model, workloads(task, download=False), task.eval_batch_size))
        command = _stock_command(task_options(recipe, given))
        secrets = f", with your secrets in place of {_HIDDEN}" * (_HIDDEN in command)
        print(f"The same run with the stock command{secrets}:\n{command}")
        return
    with _without_chatter():
        task, given = _checked_task(recipe, given, ask_server=not options.no_check)
    run_task(task)
    model = options.published_as or task.model
    settings = task_options(recipe, given)
    results = [_beside_the_maker(task, settings, recipe, name, model) for name in task.datasets]
    print(f"\n{render_reproduction(results, model)}", end="")
    if not _is_published(model) and model.rpartition("/")[2] not in recipe.models:
        print("\nIf the model is served under a name of your own, give its maker's name as --published-as.")


def _checked_task(recipe: Recipe, given: dict[str, Any], *, ask_server: bool) -> tuple[TaskConfig, dict[str, Any]]:
    """The task, once it is known to fit the server and its plan is printed, and the options that make it fit."""
    task = task_config(task_options(recipe, given))
    served = check_server(task) if ask_server else Served()
    loads = workloads(task, download=True)
    if served.context and (limit := _limit_that_fits(recipe, loads, served.context)):
        given = given | {"generation_config": {**given.get("generation_config", {}), "max_tokens": limit}}
        task = task_config(task_options(recipe, given))
        loads = workloads(task, download=True)
    if task.use_cache:
        for load in loads:
            check_saved_sampling(task, load)
    print(render_plan(recipe, task.model, loads, task.eval_batch_size), _what_was_checked(served), sep="", flush=True)
    return task, given


@contextmanager
def _without_chatter() -> Iterator[None]:
    """The run itself logs the same lines again."""
    logging.disable(logging.INFO)
    try:
        yield
    finally:
        logging.disable(logging.NOTSET)


def _check_request(settings: Mapping[str, Any], published_as: str | None) -> None:
    if is_disabled():
        raise DataError("EVALSCOPE_MATH_DISABLE is set, so EvalScope's own adapters would run; unset it")
    if "model" not in settings or not settings.keys() & {"api_url", "eval_type"}:
        raise DataError("give --model and --api-url, or for a local checkpoint --model and --eval-type llm_ckpt")
    if unknown := [name for name in settings["datasets"] if name not in BENCHMARKS]:
        raise DataError(f"a recipe cannot run {unknown[0]!r}; the benchmarks are {', '.join(BENCHMARKS)}")
    if published_as and not _is_published(published_as):
        known = dict.fromkeys(score.model for one in BENCHMARKS.values() for score in one.published if score.by_maker)
        raise DataError(f"we know no scores that a maker published for {published_as!r}, only for {', '.join(known)}")


def _is_published(model: str) -> bool:
    return any(makers_score(one.published, model, mode) for one in BENCHMARKS.values() for mode in (True, False))


def _limit_that_fits(recipe: Recipe, loads: Sequence[Workload], context: int) -> int | None:
    """None where every token limit fits. Only a limit that stands for the model's whole context is lowered unasked."""
    too_long = [load for load in loads if load.prompt_tokens + load.max_tokens > context]
    if not too_long:
        return None
    room = context - max(load.prompt_tokens for load in loads)
    if recipe.whole_context and all(
        load.max_tokens == recipe.setting("max_tokens", load.benchmark) <= context for load in loads
    ):
        return room
    worst = max(too_long, key=lambda load: load.prompt_tokens + load.max_tokens)
    lower = f", or depart from the recipe with --generation-config max_tokens={room}" if room > 0 else ""
    raise DataError(
        f"{worst.benchmark}: the token limit of {worst.max_tokens:,} and a prompt of up to {worst.prompt_tokens:,} "
        f"tokens do not fit the server's context of {context:,}. Serve a context of "
        f"{worst.prompt_tokens + worst.max_tokens} or more (vLLM: --max-model-len, SGLang: --context-length){lower}"
    )


def _what_was_checked(served: Served) -> str:
    if served.context:
        return f"The server has the model, and its context of {served.context:,} tokens is long enough.\n"
    if served.is_listed:
        return "The server has the model. It does not tell its context length.\n"
    return "The model's name and the context length are not checked; the run stops if a request is refused.\n"


def _stock_command(settings: Mapping[str, Any]) -> str:
    def words() -> Iterator[str]:
        for name, value in settings.items():
            option = name.replace("_", "-")
            if name == "api_key":
                yield '--api-key "$API_KEY"'
            elif isinstance(value, bool):
                yield f"--{option}" if value else f"--no-{option}"
            else:
                value = _masked(name, value)
                values = value if isinstance(value, list) else [json.dumps(value) if isinstance(value, dict) else value]
                yield shlex.join([f"--{option}", *map(str, values)])

    return " ".join(["evalscope eval", *words()])


def _masked(name: str, value: Any) -> Any:
    """The command is for pasting into a script or a bug report."""
    if isinstance(value, dict):
        is_opaque = name in ("extra_query", "default_query") or SECRET_NAME.search(name)
        return {key: _HIDDEN if is_opaque else _masked(key, each) for key, each in value.items()}
    if isinstance(value, list):
        return [_masked(name, each) for each in value]
    if isinstance(value, str) and name.endswith("url"):
        return re.sub(r"(?<=://)[^/]*(?=@)|(?<=\?).+", _HIDDEN, value)
    return _HIDDEN if isinstance(value, str) and SECRET_NAME.search(name) else value


def _beside_the_maker(
    task: TaskConfig, settings: Mapping[str, Any], recipe: Recipe, benchmark: str, model: str
) -> Reproduction:
    folder, title = Path(task.work_dir), BENCHMARKS[benchmark].title
    plan = Plan.load(Plan.path(folder, task.model_id, benchmark))
    run = grade_run([planned_responses(folder, plan, keep_verdicts=True)], Grading(thinking=plan.protocol.thinking))
    summary = summarise(run)
    published = makers_score(BENCHMARKS[benchmark].published, model, plan.protocol.thinking)
    if published is None or summary.partial:
        return Reproduction(title, summary)
    makers = makers_recipe(published.model, published.thinking)
    protocol = makers or recipe
    gap = measure_gap(run, summary, published, protocol.setting("repeats", benchmark) or 1)
    differing = [text for name, text in departures(protocol, benchmark, settings).items() if name not in _NO_CAUSE]
    return Reproduction(title, summary, gap, makers, differing)
