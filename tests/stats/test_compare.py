from dataclasses import replace

import numpy
import pytest
from scipy import stats
from support import run_of

from evalscope_math.data import DataError, RunProtocol
from evalscope_math.data.problems import Problem
from evalscope_math.data.responses import GradedResponse
from evalscope_math.stats import SIGNIFICANCE, Mark, Run, compare, protocol_differences
from evalscope_math.stats._paired import PairedTest, average_test, paired_test

DESIGNS = [(10, 1, 1), (30, 1, 1), (30, 1, 8), (30, 4, 4), (30, 32, 32), (100, 8, 8), (500, 1, 1)]


def simulated_differences(problems, repeats_a, repeats_b, gain, trials=1000):
    """Rows of differences, and their true mean. B solves a share `gain` of what A fails."""
    generator = numpy.random.default_rng(0)
    chances = generator.beta(0.5, 0.8, (trials, problems))
    a = generator.binomial(repeats_a, chances) / repeats_a
    b = generator.binomial(repeats_b, chances + gain * (1 - chances)) / repeats_b
    return (b - a).tolist(), gain * 0.8 / 1.3


@pytest.mark.parametrize("design", DESIGNS)
@pytest.mark.parametrize("gain", [0, 0.1, 0.4])
def test_the_interval_covers_the_truth_and_agrees_with_the_p_value(design, gain):
    """With no gain, a miss is a false alarm."""
    rows, truth = simulated_differences(*design, gain)
    covered = 0
    for test in map(paired_test, rows):
        low, high = test.interval()
        assert (test.p_value() < SIGNIFICANCE) == (not low <= 0 <= high)
        covered += low <= truth <= high
    assert covered / len(rows) >= 0.935


@pytest.mark.parametrize(("problems", "gain"), [(30, 0), (30, 0.15), (30, 0.4), (500, 0.15)])
def test_with_many_repeats_it_is_about_the_paired_t_interval(problems, gain):
    for row in simulated_differences(problems, 32, 32, gain, trials=50)[0]:
        low, high = paired_test(row).interval()
        plain = stats.ttest_1samp(row, 0).confidence_interval()
        assert 0.9 < (high - low) / (plain.high - plain.low) < 1.15


def test_a_large_even_gain_does_not_widen_it():
    generator = numpy.random.default_rng(0)
    row = ((generator.binomial(64, 0.5, 30) - generator.binomial(64, 0.1, 30)) / 64).tolist()
    (low, high), plain = paired_test(row).interval(), stats.ttest_1samp(row, 0).confidence_interval()
    assert (low, high) == pytest.approx((plain.low, plain.high), abs=0.005)


def test_swapping_the_runs_only_turns_the_sign():
    for row in simulated_differences(10, 4, 4, 0.2, trials=200)[0]:
        assert paired_test([-one for one in row]).interval()[::-1] == pytest.approx(
            [-x for x in paired_test(row).interval()]
        )


@pytest.mark.parametrize("problems", [6, 30, 500])
def test_a_few_changes_are_no_proof(problems):
    assert all(paired_test([1] * gained + [0] * (problems - gained)).p_value() > SIGNIFICANCE for gained in range(5))
    assert paired_test([1] * 6 + [0] * (problems - 6)).p_value() < SIGNIFICANCE


def test_repeats_that_agree_add_no_evidence():
    once, often = (
        compare(run_of([["2"] * repeats] * 30), run_of([["1"] * repeats] * 3 + [["2"] * repeats] * 27)).overall
        for repeats in (1, 32)
    )
    assert (once.change, once.significant()) == (often.change, False)


def test_no_change_still_leaves_room_for_one():
    low, high = paired_test([0] * 30).interval()
    assert (paired_test([0] * 30).p_value(), low < -0.05, high > 0.05) == (1, True, True)


def test_one_problem_shows_nothing():
    assert (paired_test([1]).p_value(), paired_test([1]).interval()) == (1, (-1, 1))


@pytest.mark.parametrize("freedom", [1, 4, 29, 499])
def test_the_distribution_is_students(freedom):
    test = PairedTest(0.002, 0.001, freedom)
    assert test.p_value() == pytest.approx(2 * stats.t.sf(2, freedom))
    assert test.interval(0.01)[1] == pytest.approx(0.002 + 0.001 * stats.t.isf(0.005, freedom))


def test_the_average_over_benchmarks_covers_the_truth():
    (small, first), (large, second) = simulated_differences(30, 16, 16, 0.2), simulated_differences(100, 1, 1, 0)
    intervals = [average_test(list(map(paired_test, rows))).interval() for rows in zip(small, large, strict=True)]
    assert 0.935 <= numpy.mean([low <= (first + second) / 2 <= high for low, high in intervals]) <= 0.98


def test_a_real_gain():
    a, b = run_of([["2"]] * 12 + [["1"]] * 18), run_of([["1"]] * 29 + [["2"]])
    found = compare(a, b)
    assert (len(found.gained), [change.problem.id for change in found.lost]) == (12, ["p29"])
    assert 0 < found.overall.change.low < found.overall.change.value == pytest.approx(11 / 30)
    assert [level.change.problems for level in found.levels.values()] == [15, 15]
    assert (found.overall.significant(), found.like_for_like) == (True, True)


def test_a_correction_moves_the_interval_and_the_p_value_together():
    found = compare(run_of([["2"]] * 30), run_of([["1"]] * 8 + [["2"]] * 22)).overall
    verdicts = [(found.significant(count), found.interval(count)[0] > 0) for count in range(1, 30)]
    assert set(verdicts) == {(True, True), (False, False)}


def test_a_score_on_the_shared_problems_only_is_marked():
    found = compare(run_of([["1"]] * 5), run_of([["1"]] * 3))
    assert (found.only_a, found.only_b, found.like_for_like) == (2, 0, False)
    assert (found.overall.marks_a, found.overall.marks_b) == ((Mark.PARTIAL,), ())


def test_other_wordings_are_paired_but_other_numbers_are_not():
    walk = "Every morning Aya goes for a {} kilometre long walk and stops at a coffee shop afterwards. {} the minutes."
    runs = []
    for texts in (
        [walk.format(9, "Find"), "How many divisors has the number 360, counting itself and one?"],
        [walk.format(9, "Compute"), "How many divisors has the number 840, counting itself and one?"],
    ):
        runs.append(Run("model", "quiz", RunProtocol()))
        for text in texts:
            runs[-1].add(Problem(str(hash(text)), text, "24"), GradedResponse(True, "24", "equal"))
    found = compare(*runs)
    assert (found.overall.change.problems, found.paired_by_similarity, found.only_a) == (1, 1, 1)


def test_nothing_in_common():
    with pytest.raises(DataError, match="no problem in common"):
        compare(run_of([["1"]]), run_of([]))


STATED = RunProtocol(
    fingerprint="f00d",
    template="custom",
    prompt="Solve {question}",
    sampling={"temperature": 0.6},
    repeats=1,
    grader="2",
    strict=False,
    digits=10,
    reference=True,
    thinking=False,
    recipe="qwq",
)


@pytest.mark.parametrize("field", sorted(vars(STATED).keys() - {"source", "size", "sampling"}))
def test_every_field_of_the_protocol_is_compared(field):
    value = getattr(STATED, field)
    other = replace(STATED, **{field: f"{value}x" if isinstance(value, str) else not value})
    assert [(found.setting, found.stated) for found in protocol_differences([STATED, other])] == [(field, True)]


def test_a_setting_that_was_not_sent_differs_but_one_that_is_not_stated_only_may():
    (found,) = protocol_differences([STATED, replace(STATED, sampling={"temperature": 0.6, "top_k": 20})])
    assert (found.setting, found.values, found.stated) == ("top_k", ["", 20], True)
    unknown = protocol_differences([STATED, RunProtocol()])
    assert {"prompt", "system_prompt", "temperature"} <= {found.setting for found in unknown}
    assert not any(found.stated for found in unknown)
