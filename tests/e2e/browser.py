"""Drives Chromium against a running server."""

import os
import shutil
import sqlite3
from contextlib import closing

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By

from harness import PASSWORD, PATIENCE, SiteTest, wait_for

FLAGS = (
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--disable-dev-shm-usage",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--window-size=1280,900",
)


def on_path(program):
    path = shutil.which(program)
    assert path, f"{program} is not on PATH; scripts/test installs it"
    return path


class Browser:
    """Every lookup takes a CSS selector, and waits until it matches."""

    def __init__(self, server):
        options = webdriver.ChromeOptions()
        options.binary_location = on_path("chromium")
        for flag in FLAGS + (("--no-sandbox",) if os.geteuid() == 0 else ()):
            options.add_argument(flag)
        options.add_experimental_option("prefs", {"intl.accept_languages": "en"})
        options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
        self.driver = webdriver.Chrome(service=Service(on_path("chromedriver")), options=options)
        self.driver.set_page_load_timeout(PATIENCE)
        self.url = server.url

    def close(self):
        self.driver.quit()

    def open(self, path):
        self.driver.get(self.url + path)

    def script(self, source, *arguments):
        return self.driver.execute_script(source, *arguments)

    @property
    def path(self):
        return self.script("return location.pathname")

    def find(self, selector):
        return wait_for(lambda: self.driver.find_elements(By.CSS_SELECTOR, selector), selector)[0]

    def texts(self, selector):
        """Of all that match now. Read in one step, since a live page may replace them at any moment."""
        return self.script("return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)", selector)

    def wait_for_text(self, selector, text):
        wait_for(lambda: any(text in each for each in self.texts(selector)), f"{text!r} in {selector}")

    def click(self, selector):
        self.find(selector).click()

    def follow(self, selector):
        """Clicks, and waits for the next page."""
        self.script("window.leaving = true")
        self.click(selector)
        wait_for(lambda: self.script("return !window.leaving && document.readyState === 'complete'"), "the next page")

    def fill(self, **fields):
        for name, value in fields.items():
            field = self.find(f'main [name="{name}"]')
            field.clear()
            field.send_keys(value)

    def log_in(self, name, password=PASSWORD):
        self.open("/login")
        self.fill(name=name, password=password)
        self.follow("main button.primary")
        self.find("#user-menu")

    def log_out(self):
        self.click("#user-menu summary")
        self.follow("#log-out button")

    def write_source(self, text):
        self.script("arguments[0].CodeMirror.setValue(arguments[1])", self.find(".CodeMirror"), text)

    def source(self):
        return self.script("return arguments[0].CodeMirror.getValue()", self.find(".CodeMirror"))

    def console_errors(self):
        """Since the last call: uncaught exceptions, policy violations and failed requests."""
        return [entry["message"] for entry in self.driver.get_log("browser") if entry["level"] == "SEVERE"]


class BrowserTest(SiteTest):
    """The tests of one class share a server and a browser. Each starts logged out, without drafts, and fails on a console error."""

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.prepare()
        cls.server = cls.site.serve()
        cls.browsers = []
        cls.browser = cls.new_browser()

    @classmethod
    def prepare(cls):
        """Runs before the server starts."""

    @classmethod
    def new_browser(cls):
        cls.browsers.append(Browser(cls.server))
        cls.addClassCleanup(cls.browsers[-1].close)
        return cls.browsers[-1]

    def setUp(self):
        self.browser.driver.execute_cdp_cmd("Storage.clearDataForOrigin", {"origin": self.server.url, "storageTypes": "all"})
        with closing(sqlite3.connect(self.site.data / "gavel.db", timeout=PATIENCE)) as database, database:
            database.execute("DELETE FROM drafts")
        self.expected_errors = []  # Parts of the messages that a test causes on purpose.

    def tearDown(self):
        errors = [error for browser in self.browsers for error in browser.console_errors()]
        self.assertEqual([error for error in errors if not any(part in error for part in self.expected_errors)], [])
