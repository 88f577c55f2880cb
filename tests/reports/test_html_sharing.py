"""The HTML report's charts, on a phone, on paper, in the dark and as files, in each browser."""

import re
import shutil
import struct
import subprocess
import unicodedata
from itertools import combinations
from xml.etree import ElementTree

import browsers
import pytest
from browsers import report
from selenium.webdriver import Keys
from support import run_of

MODELS = [f"some-organisation/Reasoner-R1-Distill-Base-{size}B-Instruct-2507-FP8" for size in range(1, 13)]
A4_POINTS = 595


def run_with(model, solved, *, problems=30, benchmark="aime24"):
    run = run_of([["1" if number < solved else "2", "1"] for number in range(problems)], model=model, size=30)
    run.benchmark = benchmark
    return run


@pytest.fixture(scope="module")
def twelve_models(tmp_path_factory):
    runs = [run_with(model, 2 * rank, problems=30 if rank else 20) for rank, model in enumerate(MODELS)]
    return report(tmp_path_factory.mktemp("report"), *runs)


def overlap(a, b):
    return (
        min(a["right"], b["right"]) - max(a["left"], b["left"])
        > 1
        < min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
    )


def figure(page, title):
    """A selector for the figure with this heading."""
    return f"#benchmark-1 figure:nth-child({page.texts('#benchmark-1 figure > h3').index(title) + 1})"


def test_the_page_loads_nothing_and_twelve_models_have_twelve_colours(page, twelve_models):
    page.open(twelve_models)
    assert page.run("return performance.getEntriesByType('resource').length") == 0
    script = "return [...document.querySelectorAll(arguments[0])].map(bar => bar.style.fill)"
    assert len(set(page.run(script, f"{figure(page, 'Accuracy')} .point path"))) == 12
    assert "undefined" not in page.find("main").text


def test_a_partial_run_is_marked_everywhere_and_never_beside_published_scores(page, twelve_models):
    page.open(twelve_models)
    published = figure(page, "Beside published scores")
    assert MODELS[1] in page.text(f"{published} .plot")
    assert MODELS[0] not in page.text(published)
    others = page.run(f"return [...document.querySelectorAll('figure:not({published})')].map(node => node.innerText)")
    assert len(others) >= 5
    assert all(f"{MODELS[0]} ‡" in text.replace("\n", "") and "‡ Only part" in text for text in others)
    assert "‡" in page.texts("#scores td")[0]


@pytest.mark.parametrize("width", [390, 1280])
def test_nothing_is_squeezed_covered_or_off_screen(page, twelve_models, width):
    page.open(twelve_models, width=width)
    assert page.run("return document.documentElement.scrollWidth") <= width
    plots = page.boxes(".nsewdrag")
    assert len(plots) == len(page.boxes("figure"))
    assert min(plot["width"] for plot in plots) > 270
    assert not any(overlap(*pair) for pair in combinations(plots + page.boxes("figure > .legend"), 2))
    assert not any(overlap(*pair) for pair in combinations(page.boxes(".annotation-text"), 2))
    assert max(box["right"] for box in page.boxes(".annotation-text, .value, section > .table td")) <= width
    page.click("[data-view=problems]")
    assert max(box["right"] for box in page.boxes(".cell")) <= width
    page.click("#rows .cell")
    page.click("#rows a")
    assert max(box["right"] for box in page.boxes("#reader .card, #reader-text, #close")) <= width


def test_a_swipe_on_a_chart_scrolls_the_page(page, twelve_models):
    if page.driver.name == "firefox":
        pytest.skip("only Chromium's driver makes touch gestures")
    page.open(twelve_models, width=390)
    page.run("document.querySelector('.plot').scrollIntoView()")
    state = "const {xaxis, yaxis} = document.querySelector('.plot').layout; return [scrollY, xaxis.range, yaxis.range]"
    top, *ranges = page.run(state)
    for kind, y in [("touchStart", 400), *(("touchMove", y) for y in range(380, 200, -20)), ("touchEnd", None)]:
        points = [{"x": 200, "y": y}] if y else []
        page.driver.execute_cdp_cmd("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    page.wait(lambda: page.run(state)[0] > top + 100)
    assert page.run(state)[1:] == ranges


def test_a4_holds_every_column_and_chart(page, twelve_models, tmp_path):
    if not shutil.which("pdftotext"):
        pytest.skip("pdftotext is not installed")
    page.open(twelve_models)
    headings = page.texts("section > .table thead th, figure > h3")
    pdf = page.print_on_a4(tmp_path / "report.pdf")
    found = subprocess.run(["pdftotext", "-raw", "-bbox", pdf, "-"], capture_output=True, text=True, check=True).stdout
    sheets = [
        [
            {"left": float(left), "top": float(top), "right": float(right), "bottom": float(bottom), "text": text}
            for left, top, right, bottom, text in re.findall(
                r'xMin="(.+?)" yMin="(.+?)" xMax="(.+?)" yMax="(.+?)">(.*?)<', sheet
            )
        ]
        for sheet in unicodedata.normalize("NFKC", found).split("<page ")[1:]
    ]
    words = [word for sheet in sheets for word in sheet]
    assert {part for heading in headings for part in re.findall(r"[^\s-]+", heading)} <= {
        part for word in words for part in word["text"].split("-")
    }
    assert max(word["right"] for word in words) < A4_POINTS - 25
    # A chart that ran off the page, or under another, would lose the last tick of its axis or have it covered.
    ticks = [(sheet, word) for sheet in sheets for word in sheet if word["text"] == "100"]
    assert len(ticks) >= len(page.texts("figure details"))
    assert not any(overlap(tick, word) for sheet, tick in ticks for word in sheet if word is not tick)


def test_the_dark_theme_reaches_the_charts(page, twelve_models, tmp_path):
    def brightness(on):
        script = """const style = (selector) => getComputedStyle(document.querySelector(selector));
            return [style('section').backgroundColor, style('.main-svg').background, style('.annotation-text').fill]"""
        on.open(twelve_models)
        return ["light" if int(re.search(r"\d+", colour)[0]) > 128 else "dark" for colour in on.run(script)]

    assert brightness(page) == ["light", "light", "dark"]
    with getattr(browsers, "firefox" if page.driver.name == "firefox" else "chromium")(tmp_path, dark=True) as driver:
        assert brightness(browsers.Page(driver, tmp_path)) == ["dark", "dark", "light"]


def test_a_chart_saves_with_its_title_legend_and_whiskers_explained(page, twelve_models):
    page.open(twelve_models, width=390)
    svg, png = (page.downloads / f"aime-2024-accuracy-by-level.{suffix}" for suffix in ("svg", "png"))
    for path in (svg, png):
        page.click(f"{figure(page, 'Accuracy by level')} [data-format={path.suffix[1:]}]")
        page.wait(lambda path=path: path.exists() and path.stat().st_size)
    text = "".join(ElementTree.parse(svg).getroot().itertext())
    assert all(
        part in text for part in ("AIME 2024: accuracy by level", "Whiskers are 95% intervals", "‡ Only", *MODELS)
    )
    assert struct.unpack(">I", png.read_bytes()[16:20]) == (2100,)


def test_the_keyboard_reaches_every_chart_s_values(page, twelve_models):
    page.open(twelve_models)
    assert len(page.texts("figure:has(summary, a)")) == len(page.texts("figure"))
    chart = figure(page, "Accuracy")
    page.run("arguments[0].focus()", page.find(f"{chart} [data-format=png]"))
    page.press(Keys.TAB, Keys.ENTER)
    assert re.search(rf"{MODELS[11]}\savg@2\s86\.7 \(\S+ to \S+; N=30\)", page.find(f"{chart} tbody").text)


def test_checkpoints_get_differences_and_a_curve_with_bands(page, tmp_path):
    runs = [run_with("base", 3), *(run_with(f"rl-step-{step}", step // 10) for step in (100, 200, 300))]
    page.open(report(tmp_path, *runs, baseline="base"))
    assert "Difference from base" in page.texts("#scores h3")
    assert page.texts("#scores .best") == ["100.0 ± 0.0"]
    band, line, base = page.run("return document.querySelector('#training .plot').data")
    assert (line["x"], [round(y) for y in line["y"]], base["y"]) == ([100, 200, 300], [67, 83, 100], [55, 55])
    assert band["fill"] == "toself"
    assert band["y"][0] > line["y"][0] > band["y"][-1]


def test_a_ranking_has_no_line_through_its_text_and_says_which_published_scores_it_shows(page, twelve_models):
    page.open(twelve_models)
    published = figure(page, "Beside published scores")
    assert page.run(f"return document.querySelectorAll('{published} .xgrid').length") == 0
    shown = page.text(f"{published} .plot").count("(published)")
    assert re.search(rf"Shown are {shown} of \d+ published scores: .* nearest", page.text(published))
