"""Runs with everything that a report can show."""

import random

from evalscope_math.data import RunProtocol
from evalscope_math.data.problems import Problem
from evalscope_math.data.responses import GradedResponse
from evalscope_math.stats import Run

SIZES = {"math_500": (100, 4), "aime24": (30, 16), "beyondaime": (40, 8)}
TITLES = {"math_500": "MATH-500", "aime24": "AIME-2024", "beyondaime": "BeyondAIME"}


def simulated(model, benchmark, skill, *, problems=30, repeats=4, cut_off=0.0, **protocol):
    chance = random.Random(f"{model}{benchmark}")
    run = Run(model, benchmark, RunProtocol(repeats=repeats, **protocol))
    for number in range(problems):
        level = f"Level {number % 5 + 1}" if benchmark == "math_500" else ""
        problem = Problem(f"p{number}", f"Problem {number} of {benchmark}", "1", level=level)
        for _ in range(repeats):
            truncated = chance.random() < cut_off
            right = not truncated and chance.random() < 2 * skill * (1 - number / problems)
            tokens = 32768 if truncated else chance.randrange(300, 9000 if right else 30000)
            answer, reason = ("1", "equal") if right else ("2", "different")
            run.add(problem, GradedResponse(right, answer, reason, truncated, 3 * tokens, tokens))
    return run


def sweep(models, sizes=SIZES, **settings):
    """Each model is a little better than the one before."""
    return [
        simulated(model, name, 0.3 + 0.5 * place / len(models), problems=problems, repeats=repeats, **settings)
        for place, model in enumerate(models)
        for name, (problems, repeats) in sizes.items()
    ]
