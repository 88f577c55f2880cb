"""What a task will ask for, and what the server says of itself, before the first request."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from evalscope.api.dataset.dataset import resolve_dataset_limit
from evalscope.api.model.model import get_model_with_task_config
from evalscope.api.registry import get_benchmark
from evalscope.config import TaskConfig
from evalscope.constants import EvalType, HubType
from pydantic import ValidationError

from ...data import DataError
from ...data.stored import Plan
from ._failures import Kind, failure_of_error
from ._requests import served_models, url_without_secrets
from ._resume import setting_changes
from ._sources import choose_source

# On the safe side: mathematics takes about a token for three characters, and a chat template adds its own.
_CHARACTERS_A_TOKEN = 2
_TEMPLATE_TOKENS = 100


class Workload(NamedTuple):
    """One benchmark's requests. Where the data was not loaded, `problems` may be too high and `prompt_tokens` is 0."""

    benchmark: str
    problems: int
    is_exact: bool
    repeats: int
    template: str
    sampling: Mapping[str, Any]
    prompt_tokens: int
    recipe: str

    @property
    def requests(self) -> int:
        return self.problems * self.repeats

    @property
    def max_tokens(self) -> int:
        return next((self.sampling[name] for name in self.sampling if name.startswith("max_") and "tokens" in name), 0)


class Served(NamedTuple):
    """`is_listed` is false where the server has no list of models, and `context` None where it does not tell."""

    is_listed: bool = False
    context: int | None = None


def task_config(options: Mapping[str, Any]) -> TaskConfig:
    try:
        return TaskConfig(**options)
    except ValidationError as error:
        causes = (f"{'.'.join(map(str, one['loc']))}: {one['msg']}".lstrip(": ") for one in error.errors())
        raise DataError("; ".join(causes)) from None


def workloads(task: TaskConfig, *, download: bool) -> list[Workload]:
    return [_workload(task, name, download) for name in task.datasets]


def _workload(task: TaskConfig, name: str, download: bool) -> Workload:
    adapter, arguments = get_benchmark(name, task), task.dataset_args[name]
    if download or choose_source(adapter.benchmark, task.dataset_hub, arguments).hub == HubType.LOCAL:
        texts = [problem.text for problems in adapter.plan.subsets.values() for problem in problems]
        longest = len(adapter.prompt_for(max(texts, key=len))) + len(adapter.system_prompt or "")
        problems, is_exact, prompt_tokens = len(texts), True, longest // _CHARACTERS_A_TOKEN + _TEMPLATE_TOKENS
    else:
        size = adapter.benchmark.size
        problems = min(size, (resolve_dataset_limit(task.limit, size) or size) * len(adapter.subset_list))
        is_exact, prompt_tokens = not adapter.benchmark.levels or not (task.limit or "subset_list" in arguments), 0
    sampling, recipe = adapter.generation.settings, arguments["extra_params"]["recipe"]
    return Workload(name, problems, is_exact, adapter.repeats, adapter.template_label, sampling, prompt_tokens, recipe)


def check_saved_sampling(task: TaskConfig, load: Workload) -> None:
    """A recipe's name is a claim about the sampling, so saved responses that were sampled otherwise must not get it."""
    path = Plan.path(Path(task.use_cache), task.model_id, load.benchmark)
    if task.rerun_review and path.is_file():  # without regrading, the run itself refuses
        saved = Plan.load(path).protocol.sampling
        if changes := setting_changes(saved, load.sampling):
            raise DataError(
                f"{task.use_cache}: the saved responses to {load.benchmark} were sampled otherwise ({changes}). "
                "Repeat the run's own recipe and settings, or start a new run."
            )


def check_server(task: TaskConfig) -> Served:
    """Stop unless the server answers and, if it lists its models, has this one."""
    if task.eval_type not in (EvalType.OPENAI_API, EvalType.OPENAI_RESPONSES_API):
        return Served()
    url = url_without_secrets(task.api_url or "")
    try:
        contexts = served_models(get_model_with_task_config(task))
    except Exception as error:  # the client library's own
        failure = failure_of_error(error)
        if failure.kind in (Kind.UNREACHABLE, Kind.GARBLED) or getattr(error, "status_code", 401) == 401:
            cause = failure.cause.replace(task.api_key.get_secret_value() or "***", "***")
            raise DataError(f"cannot use the model {task.model!r} at {url}: {cause}. {failure.cure}") from None
        return Served()
    # Gemini lists `models/NAME`, and Ollama `NAME:latest`.
    for name in (task.model, f"models/{task.model}", f"{task.model}:latest"):
        if name in contexts:
            return Served(True, contexts[name])
    if not contexts:
        return Served()
    listed = ", ".join(map(repr, list(contexts)[:8])) + (", ..." if len(contexts) > 8 else "")
    raise DataError(
        f"the server at {url} has no model {task.model!r}, only {listed}. "
        "Check --model; for an alias that the server does not list, add --no-check."
    )
