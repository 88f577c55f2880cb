import numpy
import pytest
from scipy.stats import binomtest
from support import run_of

from evalscope_math.data import DataError
from evalscope_math.stats import compare
from evalscope_math.stats._compare import SIGNIFICANCE, sign_flip_p_value


@pytest.mark.parametrize(("gained", "lost"), [(6, 0), (5, 0), (3, 9), (4, 4), (60, 35), (700, 620)])
def test_with_one_response_a_problem_it_is_mcnemars_test(gained, lost):
    expected = binomtest(gained, gained + lost).pvalue
    tolerance = 0.1 if gained + lost > 1000 else 1e-9
    assert sign_flip_p_value([1] * gained + [-1] * lost + [0] * 9) == pytest.approx(expected, rel=tolerance)


@pytest.mark.parametrize(
    ("problems", "repeats_a", "repeats_b"), [(30, 1, 1), (30, 16, 16), (100, 4, 4), (500, 1, 1), (30, 1, 8)]
)
def test_false_alarms_on_equal_models(problems, repeats_a, repeats_b):
    generator = numpy.random.default_rng(0)
    chances = generator.beta(0.5, 0.8, (1500, problems))
    differences = (
        generator.binomial(repeats_b, chances) / repeats_b - generator.binomial(repeats_a, chances) / repeats_a
    )
    assert numpy.mean([sign_flip_p_value(row) < SIGNIFICANCE for row in differences.tolist()]) <= 0.06


def test_a_real_gain():
    a, b = run_of([["2"]] * 12 + [["1"]] * 18), run_of([["1"]] * 29 + [["2"]])
    found = compare(a, b)
    assert (len(found.gained), [change.problem.id for change in found.lost]) == (12, ["p29"])
    assert 0 < found.overall.change.low < found.overall.change.value == pytest.approx(11 / 30)
    assert [level.change.problems for level in found.levels.values()] == [15, 15]
    assert (found.conclusion.startswith("B is better than A"), found.warnings) == (True, [])
    assert compare(b, a).conclusion.startswith("B is worse than A")


def test_two_problems_more_could_be_chance():
    assert "could be chance" in compare(run_of([["2"]] * 30), run_of([["1"]] * 2 + [["2"]] * 28)).conclusion


def test_differences_in_problems_and_protocol_are_named():
    found = compare(run_of([["1"]] * 5, template="boxed"), run_of([["1"]] * 3, template="answer_line"))
    assert "2 are only in A" in found.warnings[0]
    assert "template is 'boxed' in A and 'answer_line' in B" in found.warnings[1]
    assert (found.overall.change.problems, "not like for like" in found.conclusion) == (3, True)


def test_nothing_in_common():
    with pytest.raises(DataError, match="no problem in common"):
        compare(run_of([["1"]]), run_of([]))
