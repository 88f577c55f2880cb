import pytest

from evalscope_math.grading import _grouping, equivalent, group_answers


def test_equivalent_answers_share_a_group():
    groups = [
        ["025", "25", "25.0", "x = 25", r"\sqrt{625}"],
        ["2.5", "5/2", "5/2 or 2.5", r"2.5 \text{ when } x = 1", "5/2 (2.5)"],
        ["0.07", r"7\%"],
        ["(1, 2)", "1 < x < 2"],
        ["(4, 3)", "x = 4, y = 3"],
        ["p = 1, z = 6", "z = 6, p = 1"],
        ["8, 9", r"\{9, 8\}"],
        ["(x+1)^2", "x^2+2x+1"],
        ["2x - y + 3 = 0", "y = 2x + 3"],
        [r"n \equiv 2 \pmod 3", r"n \equiv -1 \pmod 3"],
        ["|x|", r"\begin{cases} x & x > 0 \\ -x & x \le 0 \end{cases}"],
        ["52", "52_8"],
        ["3:4", "3.0:4"],
        ["(C)", "C"],
        ["Yes", "Yes, it can"],
        [r"\text{Even}", "even"],
        [r"\oint"],
        ["9^{9^{9^9}}"],
    ]
    found = group_answers(answer for group in groups for answer in group)
    assert sorted(map(sorted, found)) == sorted(map(sorted, groups))


@pytest.mark.parametrize(
    "answers", [["5", "5 cm", "5 m"], ["10", "0.1", r"10\%"], ["5", "x = 5", "y = 5"], ["52", "52_8", "52_9"]]
)
def test_an_answer_that_equals_two_others_does_not_join_them(answers):
    groups = group_answers(answers)
    assert sorted(map(len, groups)) == [1, 2]
    assert all(equivalent(group[0], group[-1]) for group in groups)
    assert group_answers(reversed(answers)) == groups


def test_each_equation_is_compared_with_few_others(monkeypatch):
    comparisons = []
    monkeypatch.setattr(_grouping, "equivalent", lambda *pair: comparisons.append(pair) or equivalent(*pair))
    equations = [f"{scale}x + {scale * n}y = {scale}" for n in range(2, 130) for scale in (2, 3)]
    assert len(group_answers(equations)) == 128
    assert len(comparisons) == 128
