"""The settings that each request carries, and the record of them for the protocol."""

import os
from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any

from evalscope.api.model import GenerateConfig, Model
from evalscope.config import DEFAULT_TEXT_GEN_CHECKPOINT_CONFIG, TaskConfig
from evalscope.constants import EvalType

from ...data import DataError, request_settings

DEFAULT_MAX_TOKENS = {EvalType.CHECKPOINT: 32_768, EvalType.ANTHROPIC_API: 32_000}
"""Where a limit is a must. Any other server gets none, and lets the model fill its context."""

SEED_STEP = 1_000_003
"""Between the seeds of repeats. It is large, so that runs with the seeds 1, 2 and 3 share no response."""

_EVALSCOPES_MAX_TOKENS = {EvalType.CHECKPOINT: 2048, EvalType.ANTHROPIC_API: 4096}
_EVAL_TYPES = {
    "OpenAICompatibleAPI": EvalType.OPENAI_API,
    "OpenAIResponsesAPI": EvalType.OPENAI_RESPONSES_API,
    "AnthropicCompatibleAPI": EvalType.ANTHROPIC_API,
    "LiteLLMAPI": EvalType.LITELLM,
    "ModelScopeAPI": EvalType.CHECKPOINT,
    "MockLLM": EvalType.MOCK_LLM,
}
_LOCAL_SETTINGS = set("do_sample max_tokens temperature top_p top_k repetition_penalty stop_seqs seed".split())
_LOCAL_MODEL_ARGUMENTS = ("enable_thinking", "chat_template", "precision", "revision", "model_path", "tokenizer_path")
_AGENT_SETTINGS = {"mode", "framework", "strategy", "tools", "max_steps"}
_LIMIT_NAMES = ("max_tokens", "max_completion_tokens", "max_output_tokens", "max_new_tokens")
_OTHER_SPELLINGS = {**dict.fromkeys((*_LIMIT_NAMES, "max_length", "max_gen_toks"), "max_tokens"), "stop": "stop_seqs"}


class Generation:
    """One benchmark's generation config. `as_first_released` goes on with a run that version 0.1.0 began."""

    def __init__(
        self,
        task: TaskConfig,
        *,
        max_tokens: int | None = None,
        repeats: int = 1,
        given: GenerateConfig | None = None,
        as_first_released: bool = False,
    ) -> None:
        self._task = task
        own_config = task.model.config if isinstance(task.model, Model) else task.generation_config
        config = GenerateConfig.model_validate(given or own_config).model_copy(deep=True)
        config.extra_body = dict(config.extra_body or {})
        api = getattr(task.model, "api", task.model)  # the task holds a name, a `Model` or a `ModelAPI`
        self._eval_type = task.eval_type if isinstance(api, str) else _EVAL_TYPES.get(type(api).__name__)
        self.model_name = str(getattr(api, "model_name", api))
        self._url = getattr(api, "base_url", None) or task.api_url or os.environ.get("EVALSCOPE_BASE_URL")
        if self._eval_type in _EVAL_TYPES.values():  # a user's own kind of model may read any setting
            self._take_unknown_settings(config, as_first_released)
        if self._eval_type == EvalType.CHECKPOINT and as_first_released:
            config.seed = None  # it never reached the model
        elif self._eval_type == EvalType.CHECKPOINT:
            _as_a_server_would(config, task.seed)
        self.has_default_limit = self._set_limit(config, max_tokens, as_first_released)
        self._seed_step = 0 if as_first_released or repeats == 1 else SEED_STEP
        self._config = config

    def config(self, repeat: int) -> GenerateConfig:
        config = self._config.model_copy(update={"extra_body": dict(self._config.extra_body)})
        for holder in (vars(config), config.extra_body):
            if isinstance(holder.get("seed"), int) and repeat and self._seed_step:
                holder["seed"] = (holder["seed"] + repeat * self._seed_step) % 2**31
        return config

    @property
    def settings(self) -> dict[str, Any]:
        """All that is sent and shapes a response. EvalScope drops what the kind of model does not take."""
        settings = request_settings(self._parameters(self._config))
        if "seed" in settings and self._seed_step:
            settings["seed_step"] = self._seed_step
        if agent := self._task.agent_config:
            settings["agent"] = agent.model_dump(mode="json", include=_AGENT_SETTINGS)
        return settings

    @property
    def unsent(self) -> list[str]:
        """The user's sampling settings that make no difference to the request."""
        sent, given = self._parameters(self._config), request_settings(self._config.model_dump(exclude_defaults=True))
        names = (name for name in given if getattr(self._config, name, None) is not None)
        return [name for name in names if self._parameters(self._config.model_copy(update={name: None})) == sent]

    @property
    def asks_for_thinking(self) -> bool:
        """Whether the chat template's switch is turned on."""
        settings = self.settings
        switches = settings | dict(settings.get("chat_template_kwargs") or {})
        return switches.get("enable_thinking") is True or switches.get("thinking") is True

    def _take_unknown_settings(self, config: GenerateConfig, as_first_released: bool) -> None:
        """EvalScope accepts any name in a generation config, and sends only those that it knows."""
        for name in config.extra_body.keys() - GenerateConfig.model_fields.keys():
            if meant := get_close_matches(name, ("temperature", "max_tokens", "top_p", "top_k"), n=1, cutoff=0.88):
                raise DataError(f"a server would pass over {name!r} in extra_body. Did you mean {meant[0]!r}?")
        unknown = {name: value for name, value in config.model_extra.items() if value is not None}
        config.model_extra.clear()
        for name, value in unknown.items():
            if name == "min_p" or (name == "max_new_tokens" and self._eval_type == EvalType.CHECKPOINT):
                config.extra_body |= {} if as_first_released else {name: value}
            else:
                raise DataError(f"the generation config's {name!r} would never be sent. {_right_spelling(name)}")

    def _set_limit(self, config: GenerateConfig, max_tokens: int | None, as_first_released: bool) -> bool:
        """Set the token limit, and say whether it is a default."""
        inherited = config.model_dump(exclude_unset=True, include=set(DEFAULT_TEXT_GEN_CHECKPOINT_CONFIG))
        if self._task.eval_type == EvalType.CHECKPOINT and inherited == DEFAULT_TEXT_GEN_CHECKPOINT_CONFIG:
            config.max_tokens = None
        in_body = [name for name in _LIMIT_NAMES if name in config.extra_body]
        if in_body and self._eval_type in DEFAULT_MAX_TOKENS:  # there, extra_body would lose to a default
            config.max_tokens = config.max_tokens or config.extra_body[in_body[0]]
            config.extra_body = {name: value for name, value in config.extra_body.items() if name not in in_body}
        elif in_body and max_tokens:
            config.extra_body |= dict.fromkeys(in_body, max_tokens)
            config.max_tokens = None
            return False
        if limit := max_tokens or config.max_tokens:
            config.max_tokens = limit
            return False
        defaults = _EVALSCOPES_MAX_TOKENS if as_first_released else DEFAULT_MAX_TOKENS
        config.max_tokens = defaults.get(self._eval_type)
        if config.max_tokens and config.reasoning_tokens and not as_first_released:
            config.max_tokens = max(config.max_tokens, config.reasoning_tokens + 8000)  # it must leave room to reply
        return config.max_tokens is not None

    def _parameters(self, config: GenerateConfig) -> Mapping[str, Any]:
        """From EvalScope's own builders of requests, each imported only where its client library is needed anyway."""
        model, url = self.model_name, self._url
        parameters: dict[str, Any]
        match self._eval_type:
            case EvalType.OPENAI_API | EvalType.LITELLM:
                from evalscope.models.utils.openai import openai_completion_params

                url = url if self._eval_type == EvalType.OPENAI_API else None
                parameters = openai_completion_params(model, config, True, url)
            case EvalType.OPENAI_RESPONSES_API:
                from evalscope.models.utils.openai_responses import openai_response_params

                parameters = openai_response_params(model, config, True, url)
            case EvalType.ANTHROPIC_API:
                from evalscope.models.utils.anthropic import anthropic_completion_params

                parameters = anthropic_completion_params(model, config)
            case EvalType.CHECKPOINT:
                parameters = {name: self._task.model_args.get(name) for name in _LOCAL_MODEL_ARGUMENTS}
                parameters |= config.extra_body | config.model_dump(include=_LOCAL_SETTINGS, exclude_none=True)
            case _:
                parameters = config.model_dump(exclude_defaults=True)
        return parameters


def _as_a_server_would(config: GenerateConfig, task_seed: int | None) -> None:
    """Make a local checkpoint follow settings that were written for a server."""
    if config.do_sample is None and config.temperature:  # Transformers would pass over the temperature
        config.do_sample = True
    config.seed = config.extra_body.pop("seed", config.seed)
    if config.seed is None and config.do_sample is not False and config.temperature != 0:
        config.seed = task_seed  # EvalScope seeds PyTorch with it, so a resumed run would repeat its first draws
    switches = config.extra_body.pop("chat_template_kwargs", None) or {}
    if others := sorted(switches.keys() - {"enable_thinking"}):
        raise DataError(f"EvalScope cannot pass {', '.join(others)} to a local checkpoint's chat template; serve it")
    config.extra_body |= switches


def _right_spelling(name: str) -> str:
    meant = _OTHER_SPELLINGS.get(name) or next(
        iter(get_close_matches(name.lower(), [*GenerateConfig.model_fields, "min_p"], n=1, cutoff=0.75)), None
    )
    if meant:
        return f"Did you mean {meant!r}?"
    if name == "enable_thinking":
        return 'For vLLM and SGLang, write {"extra_body": {"chat_template_kwargs": {"enable_thinking": ...}}}'
    return f'If the server reads it, write {{"extra_body": {{"{name}": ...}}}}'
