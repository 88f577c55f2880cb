import csv
import io
import json

import markdown
import pytest
from support import run_of
from sweeps import simulated, sweep

from evalscope_math.data.responses import GradedResponse
from evalscope_math.reports import (
    headline,
    render_comparisons,
    render_last_screen,
    render_report,
    render_summary,
    report_content,
)
from evalscope_math.reports._cells import change_interval, p_value
from evalscope_math.stats import compare, gather, summarise


def compared(a, b):
    return render_comparisons([compare(a, b)], "terminal", {})


def report(output_format, *models, answers=(["1"], ["2"], ["1"])):
    return render_report(
        gather([run_of(answers, model=model, template="boxed", fingerprint="f00d") for model in models]),
        output_format,
    )


@pytest.mark.parametrize("output_format", ["terminal", "markdown", "latex", "csv", "json"])
def test_each_format_has_the_models_levels_and_protocol(output_format):
    text = report(output_format, "small", "large")
    assert all(part in text for part in ("small", "large", "Level 1", "Level 2", "boxed", "f00d"))
    assert ("0.666" if output_format in ("csv", "json") else "66.7") in text


def test_undefined_is_never_zero():
    assert "undefined" not in report("terminal", "model")
    assert json.loads(report("json", "model"))["runs"][0]["breakdowns"]["level"]["Level 2"]["stderr"] is None
    assert list(csv.DictReader(io.StringIO(report("csv", "model"))))[2]["stderr"] == ""


@pytest.mark.parametrize("name", ["=1+2", "-2+7i", "+1", "@SUM(A1)"])
def test_a_name_is_no_formula_in_csv(name):
    assert next(csv.DictReader(io.StringIO(report("csv", name))))["model"] == f"'{name}"


def test_a_name_is_text_in_markdown():
    page = markdown.markdown(report("markdown", "a|b *c* <i>d</i> [e](f)\n# g"), extensions=["tables"])
    assert "a|b *c* &#60;i&#62;d&#60;/i&#62; [e](f) # g</td>" in page


def test_a_name_is_text_in_latex():
    assert r"\textbackslash{}input\{x\} 5\% a\_b \& \$" in report("latex", r"\input{x} 5% a_b & $")


def test_a_name_cannot_steer_the_terminal():
    text = report("terminal", "a\x1b[2Jb\u202e")
    assert (r"a\x1b[2Jb\u202e" in text, "\x1b" in text) == (True, False)


def test_runs_that_differ_in_protocol_are_pointed_out():
    runs = [run_of([["1"]], model=template, template=template) for template in ("boxed", "answer_line")]
    assert "differ in template" in render_report(gather(runs), "terminal")


def prompted(model, **protocol):
    opening = "You are a careful mathematician who checks each step of the work. "
    return run_of([["1"]], model=model, template="custom", **{name: opening + text for name, text in protocol.items()})


@pytest.mark.parametrize("setting", ["prompt", "system_prompt"])
def test_two_custom_prompts_are_told_apart(setting):
    a, b = prompted("a", **{setting: "Be brief."}), prompted("b", **{setting: "Be slow."})
    name = setting.replace("_", " ")
    for text in (render_report(gather([a, b]), "terminal"), compared(a, b)):
        assert all(part in text for part in (name, "Be brief.", "Be slow.", "not like for like"))


def test_what_is_not_stated_or_only_adds_noise_is_no_ground_for_calling_runs_unlike():
    a, b = run_of([["1"] * 2], model="a", template="boxed", repeats=2), run_of([["1"]], model="b", repeats=1)
    for text in (render_report(gather([a, b]), "terminal"), compared(a, b)):
        assert ("may differ" in text, "repeats" in text, "not like for like" in text) == (True, True, False)
    assert "avg@2 for a; avg@1 for b." in render_report(gather([a, b]), "terminal")


def test_conclusions():
    weak, strong = run_of([["2"]] * 30), run_of([["1"]] * 12 + [["2"]] * 18)
    assert "B is better than A: +40.0 points" in compared(weak, strong)
    assert "B is worse than A: -40.0 points" in compared(strong, weak)
    assert "could be chance" in compared(weak, run_of([["1"]] * 2 + [["2"]] * 28))
    assert "2 are only in A" in compared(weak, run_of([["1"]] * 28))


def test_rounding_never_crosses_the_line_of_significance():
    assert (p_value(0.04996), p_value(0.05001)) == ("0.049", "0.050")
    assert change_interval(-0.0002, 0.1) == "-0.02 to +10.0"


def test_a_partial_run_is_not_the_best_beside_a_whole_one():
    runs = [run_of([["1"]] * 2, model="part", size=4), run_of([["1"], ["2"]] * 2, model="whole", size=4)]
    assert report_content(gather(runs)).overview.best == {(1, 1)}


def test_no_accuracy_is_claimed_above_the_limit_that_cut_a_run_off():
    short, long = simulated("short", "aime24", 0.5), simulated("long", "aime24", 0.5)
    for group in short.attempts.values():
        group[:] = [one._replace(tokens=min(one.tokens, 4096), truncated=one.tokens > 4096) for one in group]
    (table,) = report_content(gather([short, long])).sections[0].limit_tables
    assert table.header[-4:] == ["4,096", "8,192", "16,384", "As run"]
    assert table.rows[0][-4:] == [table.rows[0][-1], "-", "-", table.rows[0][-1]]


def test_the_headline_says_the_marks_and_the_doubt():
    run = run_of([["1"], ["2"]], size=30)
    run.attempts[next(iter(run.attempts))][0] = GradedResponse(True, "1", "equal", doubtful=True)
    text = headline(summarise(run))
    assert "50.0% [only part of the benchmark; doubtful verdicts could move" in text
    assert text.endswith("doubtful verdicts: 1 (-50.0 to +0.0 points)")


def test_the_last_screen_fits_a_screen():
    sizes = dict.fromkeys(("aime24", "aime25", "aime26", "hmmt25"), (30, 16)) | {"math_500": (100, 4)}
    text = render_last_screen([summarise(run) for run in sweep(["model"], sizes, cut_off=0.2)])
    assert all(part in text for part in ("Level 5", "avg@16", "95% interval", "cut off", "§ More than 5%"))
    assert len(text.splitlines()) <= 30
    assert max(map(len, text.splitlines())) <= 100


def test_the_table_of_differences_says_itself_which_runs_are_unlike():
    templates = {"base": "boxed", "same": "boxed", "other": "answer_line"}
    runs = [simulated(model, "aime24", 0.5, template=template) for model, template in templates.items()]
    notes = report_content(gather(runs, baseline="base")).differences.notes
    assert "Not run like for like with the baseline: other on aime24." in notes


def test_the_protocol_says_once_what_runs_share():
    runs = sweep(["a", "b", "c"], template="boxed")
    runs[0] = simulated("a", "math_500", 0.5, template="answer_line")
    rows = report_content(gather(runs)).details[-1].rows
    assert [row for row in rows if row[1] == "Sampling"] == [["all", "Sampling", "all", "not stated"]]
    assert [row[2:] for row in rows if row[:2] == ["math_500", "Template"]] == [
        ["a", "answer_line"],
        ["the rest", "boxed"],
    ]


def test_a_report_gives_the_harnesss_score_once():
    run = run_of([["1"], ["2"]])
    for group in run.attempts.values():
        group[0] = group[0]._replace(harness_correct=True)
    content = report_content(gather([run]))
    assert (content.details[1].rows[0][3:5], content.notes) == (["100.0", "50.0"], [])
    assert "give 100.0%, and ours 50.0%" in render_summary(summarise(run), "terminal")


def test_with_several_benchmarks_each_finding_names_its_own():
    runs = sweep(["a", "b"])
    text = render_comparisons([compare(a, b) for a, b in zip(runs[:3], runs[3:], strict=True)], "markdown", {})
    findings = [line for line in text.splitlines() if "Problems gained" in line or "than A" in line]
    assert [line.removeprefix("### ").partition(":")[0] for line in findings][2:4] == ["aime24", "aime24"]


def test_no_doubt_is_minus_zero():
    run = run_of([["1"], ["2"]])
    run.attempts[next(iter(run.attempts))][0] = GradedResponse(False, "3", "different", doubtful=True)
    assert headline(summarise(run)).endswith("1 (+0.0 to +50.0 points)")
