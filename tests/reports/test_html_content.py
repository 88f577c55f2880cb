"""What goes into the page, checked without a browser."""

import json
import re

import pytest
from browsers import report
from hypothesis import given
from hypothesis import strategies as st
from support import run_of

from evalscope_math.data.problems import Problem
from evalscope_math.data.responses import MISSING, GradedResponse
from evalscope_math.reports._local_paths import PathShortener
from evalscope_math.reports.html._excerpts import SHORT_ENDING, SHORTEST_ENDING, allowances, excerpt
from evalscope_math.reports.html._maths import typeset_answer, typeset_problem
from evalscope_math.reports.html._problem_grid import problem_grid


def response(text, answer=None, *, correct=False, **more):
    return GradedResponse(correct, answer, "different", ending=text, **more)


def outline(tree):
    """mfrac(1 2) for a half."""
    if isinstance(tree, str):
        return tree
    inner = " ".join(map(outline, tree[2:]))
    return inner if tree[0] in ("math", "mrow", "mn", "mi", "mo", "mtext") else f"{tree[0]}({inner})"


@pytest.mark.parametrize(
    "answer",
    [
        "2**3",
        r"\pi**2",
        r"1 \quad 2",
        r"\pi + 1 2",
        r"1\,2\pi",
        r"1\!2\pi",
        r"1{2}\pi",
        r"1 \\ 2\pi",
        r"1\text{ }2",
        "2^10",
        "2^-1",
        "2^(1/2)",
        r"\sqrt23",
        r"\sqrt(2)",
        r"\frac123",
        r"\frac{1}{2",
        r"\frac{1}",
        r"\phantom{1}2",
        r"\cancel{3}",
        r"\unknown{3}",
        r"$\pi$ or $2\pi$",
        r"about \pi",
        r"\def\a{\a\a}\a",
        r"\href{javascript:alert(1)}{1}",
    ],
)
def test_an_answer_that_typesetting_could_alter_is_left_as_written(answer):
    assert typeset_answer(answer) is None


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        (r"\frac{\sqrt3}{2}", "mfrac(msqrt(3) 2)"),
        (r"$\frac43$", "mfrac(4 3)"),
        (r"3\frac{1}{2}", "3 mfrac(1 2)"),
        ("2^{10}", "msup(2 10)"),
        (r"\sqrt[3]{8}", "mroot(8 3)"),
        (r"\frac{1}{2}%", "mfrac(1 2) %"),
        (r"\begin{pmatrix}1\\2\end{pmatrix}", "( mtable(mtr(mtd(1)) mtr(mtd(2))) )"),
    ],
)
def test_notation_is_typeset(answer, expected):
    assert outline(typeset_answer(answer)) == expected


@pytest.mark.parametrize(
    ("problem", "expected"),
    [
        (r"Find $x^2$ if \[x = 1.\]", ["Find ", "msup(x 2)", " if ", "x = 1 ."]),
        (r"It costs \$5, or $\$6$.", ["It costs ", "$", "5, or ", "$ 6", "."]),
        ("A pen is $5 and a pad is $6.", ["A pen is $5 and a pad is $6."]),
        (r"See $\unknown x$.", ["See ", r"$\unknown x$", "."]),
        ('[asy]label("$A$");[/asy]', ['pre([asy]label("$A$");[/asy])']),
    ],
)
def test_a_problem_is_prose_formulas_and_drawings(problem, expected):
    assert list(map(outline, typeset_problem(problem))) == expected


@pytest.mark.parametrize(
    ("before", "answer", "after", "rule"),
    [
        (r"5 + 0 = \boxed{", "5", "}. Check: 5 * 5 = 25", "box"),
        ("7 is prime. Answer: ", "7", "\n" + "so it goes on, " * 4 + "7", "label"),
        ("5 + 0 = ", "5", ", unlike 25 or 51", "conclusion"),
    ],
)
def test_the_answer_is_marked_where_its_rule_found_it(before, answer, after, rule):
    text = before + answer + after
    assert excerpt(response(text, answer, rule=rule), len(text)) == [before, [answer], after]


def test_every_cut_is_counted_and_an_early_answer_is_kept():
    text = "a" * 500 + r"\boxed{7}" + "b" * 5000
    parts = excerpt(response(text, "7", rule="box", omitted=40), 300)
    assert parts == [447, "a" * 93 + r"\boxed{", ["7"], "}" + "b" * 99, 4601, "b" * 300]
    assert excerpt(response(text, omitted=40), 300) == [40 + len(text) - 300, "b" * 300]


def test_the_end_of_a_runaway_answer_is_marked():
    assert excerpt(response("So " + "9" * 5000, "9" * 5000), 300) == [3903, "9" * 100, ["9" * 1000]]


def test_an_answer_joined_from_boxes_is_marked_in_each():
    text = r"\boxed{7} and \boxed{-5}."
    parts = excerpt(response(text, "7, -5", rule="box"), len(text))
    assert parts == [r"\boxed{", ["7"], r"} and \boxed{", ["-5"], "}."]


@given(st.lists(st.sampled_from(["7", "8", " ", r"\boxed{", "x" * 150]), max_size=12).map("".join), st.floats(0, 1))
def test_an_excerpt_is_the_text_with_each_cut_counted(text, share):
    allowance = int(share * len(text))
    position = 0
    parts = excerpt(response(text, "8, 7", rule="box"), allowance)
    for part in parts:
        if isinstance(part, int):
            position += part
            assert position <= len(text) - allowance
        else:
            assert text.startswith("".join(part), position)
            position += len("".join(part))
    assert position == len(text)


def test_room_goes_to_doubtful_and_wrong_responses_first():
    long = "x" * 100_000
    responses = [response(long, doubtful=True), response(long), response("short"), response(long, correct=True)]
    assert allowances(responses, 21_005) == [16_000, 4_000, 5, 1_000]
    assert allowances(responses, 10**6) == [100_000, 100_000, 5, 100_000]
    assert allowances(responses, 1_200)[3] == SHORT_ENDING
    assert allowances(responses, 400)[3] == 100
    assert allowances(responses, 2 * SHORTEST_ENDING) == [SHORTEST_ENDING, SHORTEST_ENDING, 0, 0]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("/home/ann/My Runs (old)/a.jsonl, line 3", "…/a.jsonl, line 3"),
        ("the first is /home/ann/My Runs (old)/b.jsonl", "the first is …/b.jsonl"),
        ("/srv/out/run1/predictions/m/aime24.jsonl", "…/run1/predictions/m/aime24.jsonl"),
        ("served (/home/ann/one/model)", "served (…/one/model)"),
        (r"C:\Users\ann\data.csv", "…/data.csv"),
        ("~/data/x.csv", "…/x.csv"),
        *((text, text) for text in ("Qwen/Qwen3-8B", "https://example.org/a/b", "runs/a/b.csv", "{question} /think")),
    ],
)
def test_absolute_paths_are_shortened(text, expected):
    shorten = PathShortener(["/home/ann/My Runs (old)/a.jsonl"], ["/home/ann/one/model", "x (/home/ann/two/model)"])
    assert shorten({"notes": [text, 3]}) == {"notes": [expected, 3]}


def test_the_grid_has_one_order_and_knows_what_nobody_solved():
    first, second = run_of([["1"], ["2"], ["1"], []], model="a"), run_of([["1"], ["2"], ["2"], ["1"]], model="b")
    second.attempts[list(second.attempts)[3]] = [MISSING]
    grid = problem_grid([first, second])
    assert [(row.problem.id, row.unsolved) for row in grid] == [
        ("p1", True),
        ("p3", False),
        ("p2", False),
        ("p0", False),
    ]
    assert list(grid[1].attempts) == ["b"]


def test_two_wordings_of_a_problem_share_a_row():
    wording = "Find the sum of all integer bases $b > 9$ for which $17_b$ is a divisor of $97_b$."
    first, second = run_of([], model="a"), run_of([], model="b")
    first.add(Problem("1", wording, "70"), response(""))
    second.add(Problem("x", wording.replace("Find", "Compute"), "70", "Level 3"), response(""))
    (row,) = problem_grid([first, second])
    assert (list(row.attempts), row.problem.level) == (["a", "b"], "Level 3")


@pytest.mark.parametrize("filler", ["so ", "\\frac<\n", "所以"])
def test_1_500_long_responses_fit_in_12_mb_with_every_ending(tmp_path, filler):
    run = run_of([["1", "2", "1"]] * 500)
    for attempts in run.attempts.values():
        attempts[:] = [one._replace(ending=f"{filler * 5000}Answer: {one.answer}") for one in attempts]
    path = report(tmp_path, run)
    assert 11_000_000 < path.stat().st_size < 12_000_000
    excerpts = json.loads(re.search(r'id="texts">(.*?)</script>', path.read_text(encoding="utf-8"))[1])
    assert [parts[-1] for parts in excerpts] == [["2"]] * 500 + [["1"]] * 1000
