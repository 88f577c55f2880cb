"""Instructions that a copy of the data appends to its problems."""

import pytest

from evalscope_math.data.problems import clean_text

PROBLEMS = ["Find $m + n$.", "What is 1 + 1?", r"Compute \[2^{10}\]", "Solve the equation $x = 2$", "求 $x$ 的值。"]


@pytest.mark.parametrize("problem", PROBLEMS)
@pytest.mark.parametrize("gap", [" ", "\n", "\r\n\r\n"])
@pytest.mark.parametrize(
    "instruction",
    [
        r"Please reason step by step, and put your final answer within \boxed{}.",
        r"Please reason step by step, and put your final answer within \\boxed{{}}",
        r"Let's think step by step and output the final answer within \boxed{}.",
        r"Think step-by-step. Then put the final answer in $\boxed{}$!",
        r"Let's think step by step.",
        r"Remember to put your answer inside \boxed{}.",
        r"Return your final response within \boxed{}.",
        r"Solve this problem carefully, step by step. Write the answer as \boxed{answer}.",
        r"Please think step by step, and present the answer in LaTeX format: \boxed{Your answer}",
        r"(Think step by step and put your answer in \boxed{...}.)",
        r"请逐步推理，并将最终答案放在\boxed{}中。",
    ],
)
def test_an_appended_instruction_is_removed(problem, gap, instruction):
    assert clean_text(f"{problem}{gap}{instruction}\n") == problem


@pytest.mark.parametrize(
    "text",
    [
        "Al climbs 10 stairs step by step. In how many ways can he?",
        "In how many ways can Al climb 10 stairs? He goes step by step.",
        r"What number goes in the box? $3 + \boxed{} = 5$",
        r"Let $\boxed{N}$ be the sum of the divisors of $N$. Find $\boxed{11}$.",
        r"Find the angle. Put your answer, in degrees, within \boxed{}.",
        "Find $x$. Give your answer in the following form.",
        "Think step by step.",
    ],
)
def test_what_bears_on_the_answer_stays(text):
    assert clean_text(text) == text


def test_only_the_instruction_goes():
    problem = "$x + 1 = 2$. Solve the problem."
    assert clean_text(f"{problem} Think step by step.") == problem


@pytest.mark.parametrize("filler", [" ", "Please ", "\\", r"answer \boxed{", "A. "])
def test_a_long_text_is_searched_once(filler):
    text = f"Please{filler * 400_000}1 step by step 2"  # a quadratic search would not end
    assert clean_text(text) == text
