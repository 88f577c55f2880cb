"""A local checkpoint that treats each request of a batch as a server would.

EvalScope passes it no seed, and gives every response of a batch the length and finish reason of the longest.
This module imports PyTorch, so it is imported only for a checkpoint.
"""

import copy
import random
from typing import Any

from evalscope.models.modelscope import ModelScopeAPI


class _Prompt(str):
    """EvalScope hands a batch's prompts to its first request's tokenizer, so they carry what each row needs."""

    draws: random.Random | None = None
    ending: tuple[int, str] | None = None


class CheckpointRequest(ModelScopeAPI):  # type: ignore[misc]
    """One request to a loaded checkpoint. `fills_context` cuts the token limit to the room that the prompt leaves."""

    def __init__(self, loaded: ModelScopeAPI, *, seed: int | None, fills_context: bool) -> None:
        self.__dict__.update(vars(loaded))
        self._seed = seed
        self.tokenizer = _Tokenizer(loaded.tokenizer)
        self.model = _Weights(loaded.model, self.tokenizer, fills_context)

    def _strip_duplicate_prefix(self, chat: str) -> str:
        self._prompt = _Prompt(super()._strip_duplicate_prefix(chat))
        if self._seed is not None:
            self._prompt.draws = random.Random(f"{self._seed} {chat}")
        return self._prompt

    def generate(self, *args: Any, **kwargs: Any) -> Any:
        output = super().generate(*args, **kwargs)
        if self._prompt.ending:
            tokens, output.choices[0].stop_reason = self._prompt.ending
            output.usage.output_tokens = output.message.perf_metrics.output_tokens = tokens
            output.usage.total_tokens = output.usage.input_tokens + tokens
        return output


class _Tokenizer:
    def __init__(self, tokenizer: Any) -> None:
        self._tokenizer = tokenizer
        self.batch: list[_Prompt] = []

    def __getattr__(self, name: str) -> Any:
        return getattr(self._tokenizer, name)

    def __call__(self, text: Any, **options: Any) -> Any:
        if isinstance(text, list):  # in a collection, a batch may hold another benchmark's prompts
            self.batch = [prompt if isinstance(prompt, _Prompt) else _Prompt(prompt) for prompt in text]
        return self._tokenizer(text, **options)


class _Weights:
    def __init__(self, model: Any, tokenizer: _Tokenizer, fills_context: bool) -> None:
        self._model, self._tokenizer, self._fills_context = model, tokenizer, fills_context
        self.device = model.device

    def generate(self, *, input_ids: Any, **options: Any) -> Any:
        model, start = copy.copy(self._model), input_ids.shape[1]
        if self._fills_context and (context := getattr(model.config, "max_position_embeddings", None)):
            options["max_new_tokens"] = min(options["max_new_tokens"], context - start)
        # A processor given as an argument would run before the temperature and top-p, not after them.
        model._get_logits_processor = self._processors
        result = model.generate(input_ids=input_ids, **options)
        eos = options.get("eos_token_id", model.generation_config.eos_token_id)
        ends = {*(eos if isinstance(eos, list) else [eos]), model.generation_config.pad_token_id}
        rows = result.sequences[:, start:].tolist()
        for prompt, tokens in zip(self._tokenizer.batch, rows, strict=True):
            end = next((count for count, token in enumerate(tokens, start=1) if token in ends), None)
            is_cut_off = end is None and len(tokens) >= options["max_new_tokens"]
            prompt.ending = (end or len(tokens), "max_tokens" if is_cut_off else "stop")
        return result

    def _processors(self, *, generation_config: Any, **options: Any) -> Any:
        processors = self._model._get_logits_processor(generation_config=generation_config, **options)
        is_seeded = any(prompt.draws for prompt in self._tokenizer.batch)
        if is_seeded and generation_config.do_sample and (generation_config.num_beams or 1) == 1:
            processors.append(self._draw)
        return processors

    def _draw(self, _input_ids: Any, scores: Any) -> Any:
        """Draw each row's token from its own stream, and leave the model no other."""
        cumulative = scores.float().softmax(-1).cumsum(-1)
        draws = cumulative.new_tensor([[1 - (prompt.draws or random).random()] for prompt in self._tokenizer.batch])
        tokens = (cumulative < draws * cumulative[:, -1:]).sum(-1, keepdim=True)
        return scores.new_full(scores.shape, float("-inf")).scatter(1, tokens, 0.0)
