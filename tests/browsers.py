"""Headless Chromium and Firefox, cut off from the network, and what the tests ask of a page in them."""

import base64
import os
import shutil

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.common.print_page_options import PrintOptions
from selenium.webdriver.support.wait import WebDriverWait

from evalscope_math.adapters import BENCHMARKS
from evalscope_math.reports.html import render_html
from evalscope_math.stats import gather

QUIET_CHROMIUM = (
    "headless disable-gpu disable-quic no-first-run disable-background-networking disable-component-update disable-sync"
)
QUIET_FIREFOX = {
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "media.gmp-manager.updateEnabled": False,
}


def report(folder, *runs, baseline=""):
    results = gather(runs, titles={name: benchmark.title for name, benchmark in BENCHMARKS.items()}, baseline=baseline)
    path = folder / "report.html"
    path.write_text(render_html(runs, results, BENCHMARKS), encoding="utf-8")
    return path


def _programs(browser_names, driver_name):
    """Naming both programs keeps Selenium from looking for them online."""
    browser, driver = next(filter(None, map(shutil.which, browser_names)), None), shutil.which(driver_name)
    if not browser or not driver:
        pytest.skip(f"{browser_names[0]} and {driver_name} are not both installed")
    return browser, driver


def chromium(downloads, *, dark=False):
    options = webdriver.ChromeOptions()
    options.binary_location, driver = _programs(("chromium", "google-chrome"), "chromedriver")
    for flag in QUIET_CHROMIUM.split() + ["no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0):
        options.add_argument(f"--{flag}")
    options.add_argument(f"--blink-settings=preferredColorScheme={0 if dark else 1}")
    options.add_experimental_option("prefs", {"download.default_directory": str(downloads)})
    return webdriver.Chrome(options, webdriver.ChromeService(driver))


def firefox(downloads, *, dark=False):
    options = webdriver.FirefoxOptions()
    options.binary_location, driver = _programs(("firefox", "firefox-esr"), "geckodriver")
    options.add_argument("-headless")
    settings = {
        "browser.download.folderList": 2,
        "browser.download.dir": str(downloads),
        "browser.download.alwaysOpenPanel": False,
        "layout.css.prefers-color-scheme.content-override": 0 if dark else 1,
    }
    for name, value in (QUIET_FIREFOX | settings).items():
        options.set_preference(name, value)
    options.enable_bidi = True
    return webdriver.Firefox(options, webdriver.FirefoxService(driver))


class Page:
    def __init__(self, driver, downloads):
        self.driver, self.downloads = driver, downloads

    def open(self, path, address="", width=1280, height=900):
        self.driver.get("about:blank")
        self.resize(width, height)
        self.driver.get(path.as_uri() + address)

    def resize(self, width, height):
        if self.driver.name == "firefox":
            viewport = {"width": width, "height": height}
            self.driver.browsing_context.set_viewport(context=self.driver.current_window_handle, viewport=viewport)
        else:
            metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": width < 500}
            self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def click(self, selector):
        """In the middle of the screen, where the sticky bar does not cover it."""
        self.run("arguments[0].scrollIntoView({block: 'center'})", self.find(selector))
        self.find(selector).click()

    def click_within(self, selector, across, down):
        """At these fractions of the element's width and height."""
        self.run("arguments[0].scrollIntoView({block: 'center'})", self.find(selector))
        box, actions = self.boxes(selector)[0], webdriver.ActionChains(self.driver)
        actions.w3c_actions.pointer_action.move_to_location(
            box["x"] + across * box["width"], box["y"] + down * box["height"]
        )
        actions.pause(0.2).click().perform()

    def press(self, *keys):
        webdriver.ActionChains(self.driver).send_keys(*keys).perform()

    def texts(self, selector):
        return self.run("return [...document.querySelectorAll(arguments[0])].map(node => node.textContent)", selector)

    def text(self, selector):
        (found,) = self.texts(selector)
        return found

    def boxes(self, selector):
        script = (
            "return [...document.querySelectorAll(arguments[0])].map(node => node.getBoundingClientRect().toJSON())"
        )
        return self.run(script, selector)

    def wait(self, condition):
        return WebDriverWait(self.driver, 30, poll_frequency=0.05).until(lambda _: condition())

    def print_on_a4(self, path):
        options = PrintOptions()
        options.page_width, options.page_height, options.shrink_to_fit = 21.0, 29.7, False
        path.write_bytes(base64.b64decode(self.driver.print_page(options)))
        return path
