"""`grade` as the 1.0 / 0.0 reward of an RL trainer.

EvalScope pins a version of ANTLR that hydra 1.3, and so verl, cannot use. The grader does not need EvalScope, so
install it alone in a trainer's environment, from a clone of this repository:

    pip install --no-deps .
    pip install "latex2sympy2_extended[antlr4_9_3]"

Strict mode counts only a marked answer, so a policy cannot earn reward from a number in its prose.
Pass `thinking=True` where the chat template opens the reasoning: a completion that never closes it then earns nothing.
The grader uses no signals or subprocesses, so it is safe in a trainer's threads and workers.
"""

import logging
from typing import Any

from evalscope_math.grading import Gold, gold_text, grade

logger = logging.getLogger(__name__)


def reward(
    response: str | None, gold: Gold | list[Gold], problem: str | None = None, *, thinking: bool = False
) -> float:
    """A list holds the golds that are each right. A gold that cannot be used is logged, and earns nothing."""
    for candidate in (gold or [""]) if isinstance(gold, list | tuple) else [gold]:
        try:
            text = gold_text(candidate)
        except (TypeError, ValueError) as error:
            logger.warning("No reward is possible for the gold %.200r: %s", candidate, error)
            continue
        if grade(response=response, gold=text, problem=problem, thinking=thinking, strict=True).correct:
            return 1.0
    return 0.0


def accuracy_reward(
    completions: list[Any], answer: list[Any] | None = None, *, thinking: bool = False, **columns: Any
) -> list[float]:
    """For TRL: `GRPOTrainer(reward_funcs=accuracy_reward, ...)`, on data with an `answer` or a `solution` column."""
    golds = answer or columns.get("solution")
    if golds is None:
        raise ValueError(f"the data set needs an answer or a solution column, and has only {sorted(columns)}")
    texts = [completion if isinstance(completion, str) else completion[-1]["content"] for completion in completions]
    problems = columns.get("problem") or [None] * len(texts)
    return [reward(*row, thinking=thinking) for row in zip(texts, golds, problems, strict=True)]


def compute_score(
    data_source: str,
    solution_str: str,
    ground_truth: Gold | list[Gold],
    extra_info: dict[str, Any] | None = None,
    thinking: bool = False,
) -> float:
    """For verl: `custom_reward_function.path=examples/reward_function.py`. Pass `thinking` in `reward_kwargs`."""
    return reward(solution_str, ground_truth, (extra_info or {}).get("question"), thinking=thinking)


if __name__ == "__main__":
    completions = [r"So $\boxed{\sqrt{8}}$.", r"It is about $2\sqrt2$.", r"\boxed{2.83}"]
    print(accuracy_reward(completions, answer=[r"2\sqrt{2}"] * 3))
