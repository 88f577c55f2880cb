import dataclasses
from decimal import Decimal
from fractions import Fraction

import numpy
import pytest

from evalscope_math.grading import Reason, equivalent, grade, group_answers, submitted_answer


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


@pytest.mark.parametrize(
    ("gold", "answer"),
    [
        (25, "025"),
        (25.0, "25"),
        (1e-7, "10^{-7}"),
        (0.1, r"\frac1{10}"),
        (Fraction(-2, 6), "-1/3"),
        (Decimal("2.50"), "5/2"),
        (numpy.int64(7), "7"),
        pytest.param(10**5000, "1" + "0" * 5000, id="5001 digits"),
        (r"We add them up to get $\boxed{\frac{1}{2}}$.", "0.5"),
    ],
)
def test_gold_spellings(gold, answer):
    assert grade(response=f"\\boxed{{{answer}}}", gold=gold).correct
    assert not grade(response=f"\\boxed{{{answer}+1}}", gold=gold).correct


@pytest.mark.parametrize("gold", ["", " ", "$$", r"\boxed{}", float("nan")])
def test_an_empty_gold_is_an_error(gold):
    with pytest.raises(ValueError, match="empty"):
        grade(response="", gold=gold)


@pytest.mark.parametrize("gold", [None, True, ["1"]])
def test_a_gold_of_another_type_is_an_error(gold):
    with pytest.raises(TypeError):
        grade(response="1", gold=gold)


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


def test_group_answers():
    groups = [
        ["025", "25", "25.0", "x = 25", r"\sqrt{625}"],
        ["2.5", "5/2"],
        ["(1, 2)", "1 < x < 2"],
        ["(2, 1)"],
        ["(x+1)^2", "x^2+2x+1"],
        ["2x - y + 3 = 0", "y = 2x + 3"],
        ["(C)", "C"],
        [r"\text{Even}", "even"],
        [r"\oint"],
        ["9^{9^{9^9}}"],
    ]
    found = group_answers(answer for group in groups for answer in group)
    assert sorted(map(sorted, found)) == sorted(map(sorted, groups))
