"""How a run was made."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

# Named one by one, because a generation config can also hold headers with keys in them.
_SAMPLING_SETTINGS = (
    "temperature top_p top_k min_p max_tokens max_completion_tokens seed do_sample reasoning_effort reasoning_tokens "
    "frequency_penalty presence_penalty repetition_penalty"
).split()


@dataclass(frozen=True)
class RunProtocol:
    """What must match for two scores to be comparable. Empty means not known.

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


def sampling_settings(generation_config: Mapping[str, Any]) -> dict[str, Any]:
    return {name: generation_config[name] for name in _SAMPLING_SETTINGS if generation_config.get(name) is not None}
