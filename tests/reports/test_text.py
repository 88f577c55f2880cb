import csv
import io
import json

import markdown
import pytest
from support import run_of

from evalscope_math.reports import render_report
from evalscope_math.stats import gather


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
