import numpy
import pytest
from support import run_of

from evalscope_math.data import DataError
from evalscope_math.data.responses import MISSING
from evalscope_math.stats import Mark, gather, summarise
from evalscope_math.stats._checkpoints import training_runs


def edited(run, keys, **changes):
    """The run, with the first response to some problems changed."""
    groups = list(run.attempts.values())
    for key in keys:
        groups[key][0] = groups[key][0]._replace(**changes)
    return run


def halves(problems=100, **protocol):
    return run_of([["1"]] * (problems // 2) + [["2"]] * (problems // 2), **protocol)


def test_a_plain_run_has_no_marks():
    summary = summarise(halves(size=100))
    assert (summary.marks, summary.whole, summary.notes) == ((), True, [])


@pytest.mark.parametrize(
    ("run", "mark"),
    [
        (edited(halves(), [99], **MISSING._asdict()), Mark.INCOMPLETE),
        (halves(size=101), Mark.PARTIAL),
        (edited(halves(), range(6), truncated=True), Mark.CUT_OFF),
        (edited(halves(), range(3), doubtful=True), Mark.DOUBTFUL),
    ],
)
def test_a_mark_is_on_every_score(run, mark):
    summary = summarise(run)
    scores = [summary.accuracy, *summary.levels.values(), *summary.lengths.accuracy_by_limit.values()]
    assert {found.marks for found in scores} == {(mark,)}
    assert summary.whole == (mark in (Mark.CUT_OFF, Mark.DOUBTFUL))


def test_five_percent_and_two_points_are_not_yet_marked():
    assert summarise(edited(edited(halves(), range(5), truncated=True), [0, 1, 98, 99], doubtful=True)).marks == ()


def test_cut_offs_that_gather_in_one_level_mark_it():
    summary = summarise(edited(halves(), [0, 2, 4, 6], truncated=True))
    assert [found.marks for found in (summary.accuracy, *summary.levels.values())] == [(), (Mark.CUT_OFF,), ()]


def test_cut_offs_are_unknown_unless_a_response_says_how_it_ended():
    assert (summarise(halves()).truncated, summarise(halves()).truncated_correct) == (None, None)
    some = summarise(edited(halves(), range(10), truncated=False))
    assert (some.truncated, some.truncated_unknown) == (0, 90)


def test_doubt_is_weighed_as_the_score_is():
    summary = summarise(edited(run_of([["1"] * 4, ["2"] * 2]), [0, 1], doubtful=True))
    assert (summary.doubtful, summary.could_fall, summary.could_rise) == (2, 1 / 8, 1 / 4)


def test_the_run_to_run_noise_is_what_reruns_show():
    generator = numpy.random.default_rng(0)
    chances = generator.beta(0.5, 0.8, 30)
    reruns = [generator.binomial(4, chances) for _ in range(300)]
    summaries = [summarise(run_of([["1"] * right + [None] * (4 - right) for right in rerun])) for rerun in reruns]
    seen = numpy.std([summary.accuracy.value for summary in summaries])
    assert numpy.mean([summary.rerun_stderr for summary in summaries]) == pytest.approx(seen, rel=0.1)
    assert summarise(halves()).rerun_stderr is None


def test_tokens_for_right_and_wrong_answers_and_at_smaller_limits():
    run = run_of([["1"], ["1"], ["2"], ["2"]])
    for key, tokens in enumerate((512, 1500, 5000)):
        edited(run, [key], tokens=tokens)
    assert (summarise(run).mean_tokens, summarise(run).lengths.unit) == (None, "characters")
    lengths = summarise(edited(run, [3], **MISSING._asdict())).lengths
    assert (lengths.unit, lengths.mean, lengths.mean_correct, lengths.mean_wrong) == ("tokens", 7012 / 3, 1006, 5000)
    by_limit = {limit: found.value for limit, found in lengths.accuracy_by_limit.items()}
    assert by_limit == {512: 0.25, 1024: 0.25, 2048: 0.5, 4096: 0.5}


def test_the_harness_and_we_are_scored_on_the_responses_that_it_judged():
    run = edited(edited(halves(10), [0, 5, 6], harness_correct=True), [1], harness_correct=False)
    found = summarise(run).harness
    assert (found.accuracy, found.our_accuracy, found.judged, found.only_ours, found.only_harness) == (
        0.75,
        0.5,
        4,
        1,
        2,
    )
    assert summarise(halves()).harness is None


def test_the_average_weighs_benchmarks_alike_and_needs_them_all():
    runs = [halves(), run_of([["1"]] * 9 + [["2"]], size=30), halves(model="other")]
    runs[1].benchmark = "products"
    results = gather(runs)
    (found,) = results.scores[""].values()
    errors = [summary.accuracy.stderr for summary in results.summaries[:2]]
    assert (found.value, found.stderr, found.marks) == (0.7, pytest.approx(numpy.hypot(*errors) / 2), (Mark.PARTIAL,))


def test_two_runs_never_share_a_cell():
    with pytest.raises(DataError, match="2 runs of sums are named 'model'"):
        gather([halves(), halves()])


@pytest.mark.parametrize(
    ("labels", "steps"),
    [
        (["rl-step-1000", "rl-step-200", "base"], {"rl": [200, 1000]}),
        (["m @ global_step_10", "m @ global_step_20"], {"m": [10, 20]}),
        (["a/checkpoint-5", "b/checkpoint-5", "a/checkpoint-9", "b/checkpoint-7"], {"a": [5, 9], "b": [5, 7]}),
        (["qwen3-8b-ckpt500", "qwen3-8b-ckpt2k"], {"qwen3-8b": [500, 2000]}),
        (["grpo-50", "grpo-100", "grpo-150"], {"grpo": [50, 100, 150]}),
        (["qwen2.5-100", "qwen2.5-200", "qwen2.5-300"], {"qwen2.5": [100, 200, 300]}),
        (["gpt-3", "gpt-4", "gpt-5", "Qwen2.5", "Qwen2.10", "Qwen2.15"], {}),
        (["gpt-4o-2024-08-06", "gpt-4o-2024-08-13", "gpt-4o-2024-08-20"], {}),
        (["sonnet-20240620", "sonnet-20241022", "sonnet-20250219"], {}),
        (["gpt-4-0314", "gpt-4-0613", "gpt-4-1106"], {}),
        (["m @ 20260102_101500", "m @ 20260102_111500", "m @ 20260102_121500"], {}),
        (["m-seed-42", "m-seed-43", "m-seed-44"], {}),
    ],
)
def test_which_labels_are_checkpoints(labels, steps):
    assert {name: list(found) for name, found in training_runs(labels).items()} == steps
