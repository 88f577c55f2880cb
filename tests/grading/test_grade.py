import dataclasses

import numpy
import pytest

from evalscope_math.grading import (
    Reason,
    Rule,
    closes_reasoning,
    equivalent,
    grade,
    opens_reasoning,
    restore_backslashes,
    submitted_answer,
)


@pytest.mark.parametrize(
    ("response", "options", "answer", "reason"),
    [
        (r"So \boxed{2\sqrt{3}}.", {}, r"2\sqrt{3}", Reason.EQUAL),
        (r"So \boxed{3\sqrt{2}}.", {}, r"3\sqrt{2}", Reason.DIFFERENT),
        (None, {}, None, Reason.NO_ANSWER),
        (r"\boxed{1} no, \boxed{2\sqrt{3", {}, None, Reason.NO_ANSWER),
        (r"<think>\boxed{2\sqrt{3}}", {}, None, Reason.UNFINISHED_REASONING),
        (r"\boxed{2 + \oint}", {}, r"2 + \oint", Reason.UNREADABLE),
        (r"\boxed{9^{9^{9^9}}}", {}, "9^{9^{9^9}}", Reason.PAST_LIMIT),
        (r"\boxed{\sqrt{12}}", {"problem": r"Simplify $\sqrt{12}$."}, r"\sqrt{12}", Reason.QUESTION_REPEATED),
        (r"\boxed{\sqrt{12}}", {"problem": r"Simplify $\sqrt{12}+0$."}, r"\sqrt{12}", Reason.EQUAL),
        ("The answer is 2√3.", {}, "2√3", Reason.EQUAL),
        ("The answer is 2√3.", {"strict": True}, None, Reason.NO_ANSWER),
        ("The answer is 2√3.", {"truncated": True}, None, Reason.NO_ANSWER),
        ("ANSWER: 2√3", {"truncated": True}, None, Reason.NO_ANSWER),
        ("ANSWER: 2√3\nLet me check", {"truncated": True}, "2√3", Reason.EQUAL),
        (r"\boxed{3.464}", {}, "3.464", Reason.DIFFERENT),
        (r"\boxed{3.464}", {"digits": 4}, "3.464", Reason.EQUAL),
        (r"\boxed{3.465}", {"digits": 4}, "3.465", Reason.DIFFERENT),
    ],
)
def test_reason(response, options, answer, reason):
    verdict = grade(response=response, gold=r"2\sqrt3", **options)
    assert (verdict.correct, verdict.answer, verdict.reason) == (reason is Reason.EQUAL, answer, reason)


def test_arguments_are_keyword_only():
    with pytest.raises(TypeError):
        grade("1", "1")


def test_a_verdict_is_frozen_and_false_when_wrong():
    verdict = grade(response="2", gold="1")
    assert not verdict
    with pytest.raises(dataclasses.FrozenInstanceError):
        verdict.correct = True


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        (r"\sqrt{2}+10^{-200}", r"\sqrt{2}", False),
        (r"2^{1000}\sqrt{2}+1", r"2^{1000}\sqrt{2}", False),
        (r"e^{-1000}", "0", False),
        (r"e^{\pi\sqrt{163}}", "262537412640768744", False),
        (r"\sin\pi", "0", True),
        (r"\lfloor\sqrt{2}^2\rfloor", "2", True),
        (r"\sqrt[3]{-8}", "-2", True),
        (r"\ln 2/\ln 3", r"\log_3 2", True),
        (r"2(3)", "6", True),
        ("1 2", "3", False),
        (r"\gcd(12,18)", "6", True),
        (r"\sum_{k=1}^{10} k^2", "385", True),
        (r"\lfloor n/100\rfloor", r"\lfloor (n+1)/100\rfloor", False),
        (r"\lfloor n/2\rfloor", r"\lceil (n-1)/2\rceil", True),
        (r"\lfloor x\rfloor", "x", False),
        (r"\sqrt{x^2}", "x", False),
        (r"\sqrt{x}\sqrt{y}", r"\sqrt{xy}", True),
        ("|x-y|", "x-y", False),
        (r"\max(a,b)", "a", False),
        ("(-1)^{2n}", "1", True),
        ("(-1)^{n}", "1", False),
        (r"\binom{n}{2}", r"\frac{n(n-1)}{2}", True),
        (r"\tan\frac{\pi}{2}", r"\tan\frac{3\pi}{2}", False),
        ("", "", False),
    ],
)
def test_equivalent(first, second, same):
    assert equivalent(first, second) is same


@pytest.mark.parametrize(
    ("arguments", "gold"),
    [
        ({"answer": "\frac{1}{2}"}, "1/2"),
        ({"answer": "2\times 3"}, "6"),
        ({"answer": "\boxed{7}"}, "7"),
        ({"answer": "x\neq 2"}, r"x \ne 2"),
        ({"answer": 12}, "12"),
        ({"answer": [2, 1]}, "1, 2"),
        (r'{"answer": "\frac{\sqrt{3}}{2}"}', r"\sqrt3/2"),
        (r'{"answer": "\\frac{\\pi}{2}"}', r"\pi/2"),
        (r'{"answer": "\left(0, \tfrac12\right]"}', "(0, 0.5]"),
    ],
)
def test_submitted_answer(arguments, gold):
    assert grade(response=submitted_answer(arguments), gold=gold, strict=True).correct


@pytest.mark.parametrize("arguments", [{}, {"answer": None}, '{"answer": "12', "not JSON"])
def test_a_call_without_an_answer(arguments):
    assert grade(response=submitted_answer(arguments), gold="12").reason is Reason.NO_ANSWER


@pytest.mark.parametrize(
    ("response", "rule"),
    [
        (r"\boxed{7}", Rule.BOX),
        ("Answer: 7", Rule.LABEL),
        ("#### 7", Rule.LABEL),
        ("<answer>7</answer>", Rule.TAG),
        ('{"answer": 7}', Rule.FIELD),
        ("The answer is 7.", Rule.STATEMENT),
        ("So there are 7 ways.", Rule.CONCLUSION),
        ("I give up.", ""),
    ],
)
def test_the_rule_that_found_the_answer(response, rule):
    assert grade(response=response, gold=7).rule == rule


@pytest.mark.parametrize("truncated", [False, True])
def test_reasoning_that_the_prompt_opened_must_be_closed(truncated):
    options = {"gold": 7, "truncated": truncated}
    assert grade(response=r"So \boxed{7}. Wait", thinking=True, **options).reason is Reason.UNFINISHED_REASONING
    assert grade(response=r"Hm.</think>\boxed{7}", thinking=True, **options).correct
    assert grade(response=r"So \boxed{7}. Wait", **options).correct


def test_a_label_that_ends_its_turn_was_not_cut_off():
    assert grade(response="Answer: 7<|im_end|>and so on", gold=7, truncated=True).correct
    assert not grade(response="<answer>7", gold=7, truncated=True).correct
    assert not grade(response="#### 7", gold=7, truncated=True).correct


@pytest.mark.parametrize(
    ("text", "opens", "closes"),
    [
        ("<think>a", True, False),
        ("a</think>b", False, True),
        ("[THINK]a[/THINK]", True, True),
        ("a < b > c", False, False),
    ],
)
def test_reasoning_markers(text, opens, closes):
    assert (opens_reasoning(text), closes_reasoning(text)) == (opens, closes)


@pytest.mark.parametrize("response", [None, float("nan"), numpy.nan])
def test_a_missing_response_is_an_empty_one(response):
    assert grade(response=response, gold=7) == grade(response="", gold=7)


def test_a_response_of_another_type_is_an_error():
    with pytest.raises(TypeError, match="not list"):
        grade(response=["7"], gold=7)


@pytest.mark.parametrize(
    ("text", "restored"),
    [
        ("\frac12 \times \boxed{3} \right)", r"\frac12 \times \boxed{3} \right)"),
        ("\\\frac12", r"\frac12"),
        ("have\tequal\tperimeters\tand\n\treturn\nequal", "have\tequal\tperimeters\tand\n\treturn\nequal"),
    ],
)
def test_restore_backslashes(text, restored):
    assert restore_backslashes(text) == restored


def test_a_box_whose_backslash_was_swallowed():
    assert grade(response="So \boxed{\frac12}.", gold=0.5, strict=True).correct
