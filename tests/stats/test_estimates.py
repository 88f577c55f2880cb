from itertools import combinations

import numpy
import pytest
from support import run_of

from evalscope_math.stats import estimate, pass_at_k, summarise


@pytest.mark.parametrize(("right", "stderr"), [(3, 0.0557), (2, 0.0463), (6, 0.0743)])
def test_the_standard_errors_that_inspect_evals_publishes(right, stderr):
    assert round(estimate([1] * right + [0] * (30 - right)).stderr, 4) == stderr


def test_repeats_that_agree_do_not_shrink_the_error():
    once, often = (summarise(run_of([["1"] * repeats] * 6 + [["2"] * repeats] * 24)).accuracy for repeats in (1, 16))
    assert once == often


def test_the_interval_has_width_at_the_extremes():
    nothing, everything = estimate([0] * 30), estimate([1] * 30)
    assert (nothing.low, everything.high) == (0, 1)
    assert 0.1 < nothing.high == pytest.approx(1 - everything.low)


@pytest.mark.parametrize(("right", "total", "low", "high"), [(7, 10, 39.2, 89.7), (0, 30, 0, 13.5), (6, 30, 9.1, 37.7)])
def test_with_one_response_a_problem_it_is_agresti_and_coulls_interval(right, total, low, high):
    found = estimate([1] * right + [0] * (total - right))
    assert (round(found.low * 100, 1), round(found.high * 100, 1)) == (low, high)


def test_one_problem_has_no_standard_error():
    assert estimate([1]).stderr is None


@pytest.mark.parametrize("problems", [30, 100, 500])
@pytest.mark.parametrize("repeats", [1, 4, 16, 64])
def test_the_interval_covers_the_truth(problems, repeats):
    """Problems' chances are Beta-distributed: from nearly all-or-nothing (0.2) to nearly alike (50)."""
    generator, trials = numpy.random.default_rng(0), 1000
    for truth in (0.02, 0.2, 0.5, 0.9):
        covered = 0
        for concentration in (0.2, 2, 50):
            chances = generator.beta(truth * concentration, (1 - truth) * concentration, (trials, problems))
            found = map(estimate, (generator.binomial(repeats, chances) / repeats).tolist())
            covered += sum(interval.low <= truth <= interval.high for interval in found)
        assert covered / (3 * trials) >= 0.93, truth


def test_pass_at_k_is_the_share_of_subsets_with_a_right_answer():
    for right in range(8):
        for k in range(1, 8):
            picks = list(combinations(range(7), k))
            assert pass_at_k(7, right, k) == pytest.approx(sum(min(pick) < right for pick in picks) / len(picks))


def test_each_problem_weighs_the_same_and_k_stops_at_the_fewest_repeats():
    summary = summarise(run_of([["1"] * 12, ["2"] * 6]))
    assert (summary.accuracy.value, list(summary.pass_at_k)) == (0.5, [1, 2, 4, 6])
    assert "from 6 to 12" in summary.notes[0]
