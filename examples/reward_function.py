"""`grade` as the 1.0 / 0.0 reward of an RL trainer.

Strict mode counts only a marked answer, so a policy cannot earn reward from a number in its prose.
The grader uses no signals or subprocesses, so it is safe in a trainer's threads and workers.
"""

from typing import Any

from evalscope_math.grading import Gold, grade


def reward(response: str | None, gold: Gold, problem: str | None = None) -> float:
    return float(grade(response=response, gold=gold, problem=problem, strict=True).correct)


def accuracy_reward(completions: list[Any], answer: list[Gold], **columns: Any) -> list[float]:
    """For TRL: `GRPOTrainer(reward_funcs=accuracy_reward, ...)`, on a data set with an `answer` column."""
    texts = [completion if isinstance(completion, str) else completion[-1]["content"] for completion in completions]
    problems = columns.get("problem") or [None] * len(texts)
    return [reward(*row) for row in zip(texts, answer, problems, strict=True)]


def compute_score(
    data_source: str, solution_str: str, ground_truth: Gold, extra_info: dict[str, Any] | None = None
) -> float:
    """For verl: `custom_reward_function.path=examples/reward_function.py`."""
    return reward(solution_str, ground_truth, (extra_info or {}).get("question"))


if __name__ == "__main__":
    print(accuracy_reward([r"So $\boxed{\sqrt{8}}$.", r"It is about $2\sqrt2$.", r"\boxed{2.83}"], [r"2\sqrt{2}"] * 3))
