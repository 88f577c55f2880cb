"""The usual column names of each field."""

import re
from collections.abc import Iterable
from functools import lru_cache

# Tiers of aliases. A later tier counts only where no earlier one is present, because a `prompt` beside a `problem` is
# the same problem with an instruction added. The gold has one tier: `answer` is as often the model's as the right one.
_NAMES = {
    "problem": ("problem question origin_prompt", "prompt", "input"),
    "gold": (
        "answer gold gold_answer golden_answer ground_truth groundtruth_answer expected_answer correct_answer "
        "true_answer final_answer target target_answer reference reference_answer ref_answer gt gts gt_answer label",
    ),
    "solution": ("solution",),
    "level": ("level",),
    "subject": ("subject", "type", "problem_type"),
    "id": ("problem_id", "unique_id", "question_id", "id", "custom_id", "problem_idx"),
    "url": ("url",),
    "response": (
        "response responses completion completions",
        "model_output model_outputs model_response generation generations generated_text output outputs",
        "prediction predictions",
        "choices",
        "messages",
    ),
    "reasoning": ("reasoning_content",),
    "finish_reason": ("finish_reason", "finish_reasons", "stop_reason"),
    "truncated": ("truncated",),
    "tokens": (
        "completion_tokens",
        "output_tokens",
        "num_generated_tokens",
        "generated_tokens",
        "response_tokens",
        "num_tokens",
        "tokens",
    ),
    "model": ("model", "model_name", "model_id"),
    "benchmark": ("benchmark", "dataset", "dataset_name", "data_source"),
    "repeat": ("repeat", "seed", "epoch", "sample_index", "sample_idx", "run_id", "generation_start_time"),
    "verdict": ("correct", "is_correct"),
}


@lru_cache(maxsize=1024)
def canonical(name: str) -> str:
    return re.sub(r"[\W_]+", "", name).casefold()


ALIASES = {field: [set(map(canonical, tier.split())) for tier in tiers] for field, tiers in _NAMES.items()}
_FIELDS = {alias: field for field, tiers in ALIASES.items() for tier in tiers for alias in tier}


def fields_among(columns: Iterable[str]) -> set[str]:
    return {_FIELDS[name] for name in map(canonical, columns) if name in _FIELDS}
