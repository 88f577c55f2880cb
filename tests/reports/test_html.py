"""Reading responses in the HTML report, in each browser."""

import pytest
from browsers import report
from selenium.webdriver import Keys
from selenium.webdriver.support.select import Select
from support import ROOT, evaluate, perfect, read_rows, run_of, sums, write_rows

from evalscope_math.data.problems import Problem
from evalscope_math.data.responses import MISSING, GradedResponse
from evalscope_math.grading import Reason, Rule
from evalscope_math.stats import Run

HOSTILE = '</script><!--<script><img src=x onerror="window.ran=1"><a href="https://example.invalid">%{x}</a>&lt;'
CIRCLE = Problem("circle", r"A circle has area $\pi r^2$. Find $r$.", r"\frac{1}{2}", "Level 5", "Geometry")
SQUARE = Problem("square", "A square has 5 as its side. Find its area.", "25", "Level 1", "Geometry")
ROOTS = Problem("roots", "Level with me: is Geometry 5 letters long?", "8", "Level 5", "Algebra")
CUBE = Problem("cube", "Find a cube.", "27", "Level 2", "Intermediate Algebra")


def boxed(answer, reason="different", **more):
    text = rf"Since {answer} fits, \boxed{{{answer}}}. Done."
    fields = {"rule": "box", "ending": text, "length": len(text), "truncated": False, "where": "a.jsonl, line 7"}
    return GradedResponse(reason == "equal", answer, reason, **fields | more)


@pytest.fixture(scope="module")
def two_models(tmp_path_factory):
    cut_off = GradedResponse(False, None, "no_answer", True, 1009, ending="and so on", omitted=1000)
    attempts = {
        "first": [boxed(r"\frac12", "equal"), boxed("25", "equal", harness_correct=False), boxed("2**3"), cut_off],
        "second": [boxed(r"1 \quad 2", doubtful=True), boxed("25", "equal"), boxed("9"), MISSING],
    }
    runs = [Run(model, "sums", run_of([]).protocol, harness="verl") for model in attempts]
    for run in runs:
        for problem, attempt in zip((CIRCLE, SQUARE, ROOTS, CUBE), attempts[run.model], strict=True):
            run.add(problem, attempt)
    return report(tmp_path_factory.mktemp("report"), *runs)


def listed(page):
    """Each row, as "model problem"."""
    return [f"{labels.split()[0]} {labels.split()[-1]}" for labels in page.texts("#rows small")]


def facts(page):
    return dict(zip(page.texts("#reader dt"), page.texts("#reader dd"), strict=True))


def test_a_right_response_opens_to_all_that_its_verdict_rests_on(page, two_models):
    page.open(two_models, "#model=first&search=circle")
    page.click("#rows a")
    assert page.find("#reader").is_displayed()
    assert page.texts("#reader-problem msup") == ["r2"]
    assert page.texts("#reader-answers mfrac") == ["12", "12"]
    assert page.texts("#reader-answers code") == [r"\frac{1}{2}", r"\frac12"]
    assert page.text("#reader-text") == r"Since \frac12 fits, \boxed{\frac12}. Done."
    assert page.run("return document.querySelector('mark').previousSibling.textContent").endswith(r"\boxed{")
    assert facts(page) == {
        "Reason": Reason.EQUAL.description,
        "Found by": Rule.BOX.description,
        "Length": "42 characters",
        "Source": "a.jsonl, line 7",
    }
    page.click("#reader-others li:last-child a")
    assert page.texts("#reader-title > span") == ["Wrong", "Doubtful", "second"]


def test_a_response_without_an_answer_shows_its_ending_and_its_cuts(page, two_models):
    page.open(two_models, "#outcome=cut-off")
    assert "and so on" in page.text("#rows .ending")
    page.click("#rows a")
    assert page.text("#reader-text") == "1,000 characters left outand so on"
    assert "token limit" in page.text("#reader-note")


def test_doubtful_and_wrong_come_first_and_doubtful_is_one_click_away(page, two_models):
    page.open(two_models)
    assert page.texts("#rows .badges") == [
        "WrongDoubtful",
        "Wrong",
        "Wrong",
        "WrongNo answerCut off",
        "Missing",
        "Right",
        "RightHarness differs",
        "Right",
    ]
    page.find("nav .doubtful").click()
    assert listed(page) == ["second circle"]
    assert 0 < page.boxes("#rows a")[0]["top"] < 900


@pytest.mark.parametrize(
    ("address", "expected"),
    [
        ("search=Level+5+Geometry", ["second circle", "first circle"]),
        ("search=geometry,+level+1&model=first", ["first square"]),
        ("search=algebra&model=first", ["first roots"]),
        ('search="so+on"', ["first cube"]),
        ("level=Level+5&outcome=right", ["first circle"]),
        ("subject=Algebra&benchmark=sums&model=second", ["second roots"]),
        ("outcome=harness-differs", ["first square"]),
        ("outcome=missing", ["second cube"]),
        ("model=third", []),
    ],
)
def test_filters_are_read_from_the_address(page, two_models, address, expected):
    page.open(two_models, f"#{address}")
    assert listed(page) == expected


def test_controls_and_list_agree_after_back_and_reload(page, two_models):
    def shown():
        return page.find("#model").get_property("value"), {row.split()[0] for row in listed(page)}

    page.open(two_models)
    for model in ("first", "second"):
        Select(page.find("#model")).select_by_value(model)
    page.click("#rows a")
    page.driver.back()
    page.wait(lambda: not page.find("#reader").is_displayed())
    assert shown() == ("second", {"second"})
    page.driver.back()
    page.wait(lambda: shown() == ("first", {"first"}))
    page.click("nav a[href='#protocol']")
    page.driver.get("about:blank")
    page.driver.back()
    assert shown() == ("first", {"first"})
    page.find("#search").send_keys("Level 5 Geometry")
    page.wait(lambda: listed(page) == ["first circle"])
    page.driver.refresh()
    assert (page.find("#search").get_property("value"), listed(page)) == ("Level 5 Geometry", ["first circle"])
    page.click("#clear")
    assert shown() == ("", {"first", "second"})


def test_problems_by_model_show_what_nobody_solved_and_lead_to_responses(page, two_models):
    page.open(two_models, "#view=problems")
    assert [row.split()[-1] for row in page.texts("#rows small")] == ["roots", "cube", "circle", "square"]
    assert page.texts("#rows .cells") == ["✗✗", "✗–", "✓✗", "✓✓"]
    page.click("a[href$='unsolved=1']")
    assert page.texts("#rows .badge") == ["Nobody solved"] * 2
    page.click("#rows .cell:last-child")
    assert page.text("#reader mark") == "9"


def test_a_click_on_the_grid_chart_opens_the_response(page, two_models):
    page.open(two_models)
    page.click_within(".hm image", 0.6, 0.97)
    page.wait(page.find("#reader").is_displayed)
    assert page.text("#reader mark") == r"1 \quad 2"


def test_answers_are_not_altered(page, two_models):
    page.open(two_models, "#outcome=wrong")
    assert page.texts("#rows [data-label=Answer]")[:3] == [r"1 \quad 2", "2**3", "9"]


def test_a_bar_covers_all_the_digits_that_repeat(page, tmp_path):
    page.open(report(tmp_path, run_of([[r"0.\overline{369}"]])))
    (bar,), digits = page.boxes("#rows .overline"), page.boxes("#rows .overline mn")
    assert (page.text("#rows .overline"), bar["width"]) == ("369", pytest.approx(digits[0]["width"], abs=1))
    assert page.find("#rows .overline").value_of_css_property("border-top-style") == "solid"


def test_the_keyboard_opens_leafs_and_closes(page, two_models):
    page.open(two_models, "#outcome=wrong")
    page.run("document.getElementById('clear').focus()")
    page.press(Keys.TAB, Keys.ENTER, Keys.ARROW_RIGHT, Keys.ARROW_RIGHT, Keys.ARROW_LEFT)
    assert (page.text("#reader-position"), page.text("#reader mark")) == ("2 of 4", "2**3")
    page.press(Keys.ESCAPE)
    page.wait(lambda: "response=" not in page.driver.current_url)
    assert "2**3" in page.driver.switch_to.active_element.text


def test_hostile_text_stays_text(page, tmp_path):
    run = Run(HOSTILE, HOSTILE, run_of([], source=HOSTILE).protocol, notes=[HOSTILE])
    answers = [HOSTILE, rf"\text{{{HOSTILE}}}", r"\href{javascript:alert(1)}{1}", r"\style{color:red}{2}"]
    for number, answer in enumerate(answers):
        problem = Problem(HOSTILE, f"{number} {HOSTILE} ${answer}$ \ud800", answer, HOSTILE, HOSTILE)
        run.add(problem, boxed(answer, where=HOSTILE))
    path = report(tmp_path, run)
    for number, answer in enumerate(answers, start=1):
        page.open(path, f"#response={number}")
        assert page.text("#reader mark") == answer
        assert page.texts("img, a[href^=http], svg a, math [href], math [style]") == []
        assert page.run("return window.ran") is None
    assert HOSTILE in page.texts("th")
    assert HOSTILE in "".join(page.texts(".annotation-text"))


def test_32_000_responses_are_listed_a_page_at_a_time(page, tmp_path):
    page.open(report(tmp_path, run_of([[str(attempt) for attempt in range(64)]] * 500)))
    assert page.text("#shown") == "25 of 32,000 responses"
    page.click("#more")
    assert page.text("#shown") == "125 of 32,000 responses"
    page.click("[data-view=problems]")
    page.click("#rows .cell")
    assert page.text("#shown") == "25 of 64 responses"


def test_a_run_folder_a_response_file_and_a_verdict_file_all_hold_the_text(page, command, tmp_path):
    folder = tmp_path / "My Runs"
    evaluate(perfect, folder / "run", "aime24", write_rows(folder / "data.jsonl", sums(1)))
    responses = write_rows(folder / "responses.jsonl", [row | {"response": r"\boxed{2}"} for row in sums(1)])
    command("grade", responses, "--verdicts", folder / "verdicts.csv")
    sources = {
        "run": "…/run/predictions/replay/aime24_default.jsonl, line 1",
        "responses.jsonl": "…/responses.jsonl, line 1",
        "verdicts.csv": "…/responses.jsonl, line 1",
    }
    for name, source in sources.items():
        command("report", folder / name, "--format", "html", "--output", tmp_path / "report.html")
        page.open(tmp_path / "report.html", "#response=1")
        assert (page.text("#reader-text"), facts(page)["Source"]) == (r"\boxed{2}", source)
        assert tmp_path.name not in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_an_edited_verdict_of_version_1_is_not_credited_to_the_grader(page, command, tmp_path):
    rows = read_rows(ROOT / "tests/stored/version_1/verdicts.jsonl")
    rows[0]["correct"] = False
    command("report", write_rows(tmp_path / "v.jsonl", rows), "--format", "html", "--output", tmp_path / "report.html")
    page.open(tmp_path / "report.html", "#outcome=overruled")
    page.click("#rows a")
    assert "A person overruled" in facts(page)["Reason"]
    assert "not kept" in page.text("#reader-note")
    assert "overruled" in page.text("#protocol .prose")
