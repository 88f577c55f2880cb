"""The HTML report in headless Chromium."""

import os
import shutil

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select
from support import run_of

from evalscope_math.adapters import BENCHMARKS
from evalscope_math.reports.html import render_html
from evalscope_math.stats import summarise

HOSTILE = '</script><img src=x onerror="window.ran=1"><a href="https://example.invalid">x</a>'


@pytest.fixture(scope="module")
def browser():
    chromium, driver = shutil.which("chromium") or shutil.which("google-chrome"), shutil.which("chromedriver")
    if not chromium or not driver:
        pytest.skip("chromium and chromedriver are not installed")
    options = webdriver.ChromeOptions()
    options.binary_location = chromium
    quiet = "headless disable-gpu disable-quic no-first-run disable-background-networking"
    quiet += " disable-component-update disable-sync"
    for flag in quiet.split() + ["no-sandbox"] * (os.geteuid() == 0):
        options.add_argument(f"--{flag}")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as started:
        yield started


def show(browser, tmp_path, *runs):
    page = tmp_path / "report.html"
    page.write_text(render_html(runs, list(map(summarise, runs)), BENCHMARKS), encoding="utf-8")
    browser.get(page.as_uri())
    assert [entry for entry in browser.get_log("browser") if entry["level"] == "SEVERE"] == []
    assert browser.execute_script("return performance.getEntriesByType('resource').length") == 0


def texts(browser, selector):
    return [element.get_attribute("textContent") for element in browser.find_elements(By.CSS_SELECTOR, selector)]


def test_charts_and_filters(browser, tmp_path):
    run = run_of([["1", r"\frac{\sqrt3}{2}"], ["7", None], ["1", "1"]])
    run.benchmark = "aime24"
    show(browser, tmp_path, run)
    titles = [
        "Accuracy by level",
        "pass@k and maj@k",
        "Accuracy against response length",
        "Published scores, for reference",
    ]
    assert texts(browser, "figure h3") == [*titles, "Problems by attempts: model"]
    assert len(texts(browser, ".plot .cartesianlayer")) == 5
    assert "gpt-4o (published)" in texts(browser, ".ytick")
    assert texts(browser, "#answers mfrac msqrt") == ["3"]
    assert len(texts(browser, "#answers tbody tr")) == 3
    Select(browser.find_element(By.ID, "reason")).select_by_value("different")
    assert len(texts(browser, "#answers tbody tr")) == 2
    browser.find_element(By.ID, "search").send_keys("level 2")
    assert texts(browser, "#answers tbody summary") == ["Problem 1"]


def test_names_and_answers_stay_text(browser, tmp_path):
    answers = [HOSTILE, rf"\text{{{HOSTILE}}}", r"\href{javascript:alert(1)}{1}", r"\style{color:red}{2}"]
    show(browser, tmp_path, run_of([answers, answers], model=HOSTILE))
    assert browser.execute_script("return window.ran") is None
    assert texts(browser, "main img, main a, #answers [href], #answers [style]") == []
    assert HOSTILE in texts(browser, "td")


def test_500_problems_by_64_repeats_are_shown_a_page_at_a_time(browser, tmp_path):
    show(browser, tmp_path, run_of([[str(attempt) for attempt in range(64)]] * 500))
    assert texts(browser, "#shown") == ["50 of 31500"]
    browser.find_element(By.ID, "more").click()
    assert texts(browser, "#shown") == ["100 of 31500"]
