from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import run_of

from evalscope_math.stats import _voting, majority_at_k

CANDIDATES = {"1": 1, "25": 25, "025": 25, "25.0": 25, "1/2": 0.5, "0.5": 0.5, "7": 7, None: None}


def attempts(answers):
    (found,) = run_of([answers]).attempts.values()
    return found


def share_of_the_win(pick):
    votes = Counter(CANDIDATES[answer] for answer in pick if answer)
    leaders = [value for value, count in votes.items() if count == max(votes.values())]
    return leaders.count(1) / len(leaders) if leaders else 0


@given(st.lists(st.sampled_from(["1", *CANDIDATES]), min_size=1, max_size=9), st.randoms())
def test_it_is_the_mean_over_every_pick_in_any_order(answers, random):
    ks = range(1, len(answers) + 1)
    expected = [sum(map(share_of_the_win, picks)) / len(picks) for k in ks if (picks := list(combinations(answers, k)))]
    assert majority_at_k(attempts(answers), ks) == pytest.approx(expected)
    assert majority_at_k(attempts(random.sample(answers, len(answers))), ks) == majority_at_k(attempts(answers), ks)


def test_sampling_agrees_with_counting(monkeypatch):
    given_answers, ks = attempts(["1"] * 40 + ["25"] * 20 + ["025"] * 15 + ["7"] * 15 + [None] * 10), [1, 2, 8, 32, 100]
    counted = majority_at_k(given_answers, ks)
    monkeypatch.setattr(_voting, "MAX_EXACT_ATTEMPTS", 10)
    assert majority_at_k(given_answers, ks) == pytest.approx(counted, abs=0.06)
