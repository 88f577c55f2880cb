"""How a run was made."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from ..grading import GRADER_VERSION

# What steers a request without shaping its response. Headers and queries can also hold keys.
_NOT_SETTINGS = frozenset(
    (
        "model n timeout retries retry_interval batch_size stream stream_options extra_headers extra_query extra_body "
        "logprobs top_logprobs include cache_control anthropic_cache_control anthropic_cache_strategy reasoning_history"
    ).split()
)
_USUAL_NAMES = {"max_completion_tokens": "max_tokens", "max_output_tokens": "max_tokens", "stop_seqs": "stop"}
SECRET_NAME = re.compile(
    r"(?:key|token|secret|passw(?:or)?d|credentials?|auth(?:orization)?|headers?|signature|cookie|bearer)$", re.I
)
NEVER_SENT = ("min_p", "max_completion_tokens")
"""EvalScope accepts these in a generation config and leaves them out of its requests."""


@dataclass(frozen=True)
class RunProtocol:
    """What must match for two scores to be comparable. Empty means not known.

    `sampling` holds every setting that was sent; with a `seed_step`, each repeat's seed is that far from the last.
    `size` is the number of problems in the whole benchmark, so that a run on a part of it is known as one.
    `reference` says whether the data is the benchmark's reference copy. `thinking` says whether the model reasons
    before it replies. `recipe` names the recipe that was run, with any departures from it.
    """

    source: str = ""
    fingerprint: str = ""
    template: str = ""
    prompt: str = ""
    system_prompt: str = ""
    sampling: Mapping[str, Any] = field(default_factory=dict)
    repeats: int | None = None
    grader: str = ""
    strict: bool | None = None
    digits: int | None = None
    filters: str = ""
    judge: str = ""
    size: int | None = None
    reference: bool | None = None
    thinking: bool | None = None
    recipe: str = ""

    @property
    def has_current_grader(self) -> bool:
        return self.grader.endswith(f"grader {GRADER_VERSION}")


def sampling_settings(generation_config: Mapping[str, Any]) -> dict[str, Any]:
    """From the generation config of a run that EvalScope made by itself."""
    return request_settings({name: value for name, value in generation_config.items() if name not in NEVER_SENT})


def request_settings(parameters: Mapping[str, Any]) -> dict[str, Any]:
    """The parameters that shape a response, as plain JSON, with `extra_body` merged in and no secret."""
    merged = {**parameters, **(parameters.get("extra_body") or {})}
    settings = {
        _USUAL_NAMES.get(name, name): value
        for name, value in merged.items()
        if value is not None and name not in _NOT_SETTINGS
    }
    plain: dict[str, Any] = json.loads(json.dumps(settings, default=str), object_hook=_without_secrets)
    return plain


def _without_secrets(settings: dict[str, Any]) -> dict[str, Any]:
    return {
        name: value
        for name, value in settings.items()
        if isinstance(value, int | float) or not SECRET_NAME.search(name)
    }
