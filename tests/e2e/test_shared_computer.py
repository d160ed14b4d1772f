"""One browser, used by one person after another."""

import sqlite3
from contextlib import closing

from selenium.webdriver.support.select import Select

from browser import BrowserTest
from client import Client
from contests import ADD, MULTIPLY, import_problems
from forms import open_page
from harness import PASSWORD, wait_for

HERS = "# what mei typed\n"


class SharedComputer(BrowserTest):
    @classmethod
    def prepare(cls) -> None:
        import_problems(cls.site)
        cls.token = cls.site.add_user("mei")
        cls.site.add_user("bo")
        cls.site.add_user("wang")
        for command in ("class create 7A", "class add 7A mei bo", "class add 7A wang --role teacher", "homework create loops --class 7A --problems sum --due +7d"):
            cls.site.run(*command.split())
        cls.site.run("user", "edit", "mei", "--display-name", "Mei Lin")

    def setUp(self) -> None:
        super().setUp()
        self.browser.log_in("mei")

    def type_code(self, address: str, text: str) -> None:
        self.browser.open(address)
        self.browser.write_source(text)

    def test_her_draft_leaves_the_browser_and_its_tabs_and_is_there_at_her_next_login(self) -> None:
        browser, driver = self.browser, self.browser.driver
        self.type_code("/problems/sum", HERS)
        first = driver.current_window_handle
        driver.switch_to.new_window("tab")
        self.type_code("/problems/product", MULTIPLY)
        browser.log_out()
        self.assertEqual(browser.script("return localStorage.length + sessionStorage.length"), 0)
        browser.log_in("bo")
        for _ in range(3):
            driver.back()
        self.assertEqual((browser.path, browser.source()), ("/problems/product", ""))
        driver.close()
        driver.switch_to.window(first)
        wait_for(lambda: browser.path == "/", "her tab to leave")

        driver.execute_cdp_cmd("Storage.clearDataForOrigin", {"origin": self.server.url, "storageTypes": "all"})
        browser.log_in("mei")
        for problem, source in (("sum", HERS), ("product", MULTIPLY)):
            browser.open(f"/problems/{problem}")
            self.assertEqual(browser.source(), source)

    def test_her_form_is_neither_sent_by_the_next_user_nor_shown_to_him(self) -> None:
        client = Client(self.server, "mei")
        form = open_page(client, "/problems/sum").form("POST /problems/{id}/submit")
        client.post("/logout")
        for status in (303, 403):
            reply = form.send(client, list({**dict(form.untouched()), "source": HERS, "csrf": client.csrf()}.items()))
            self.assertEqual((reply.status, HERS.strip() in reply.text), (status, False))
            client.post("/login", {"name": "bo", "password": PASSWORD})

    def test_back_and_reload_do_not_repeat_a_login_that_continued_a_form(self) -> None:
        browser, driver = self.browser, self.browser.driver
        self.expected_errors = ["status of 401"]
        self.type_code("/problems/sum", HERS)
        with closing(sqlite3.connect(self.site.data / "gavel.db")) as database, database:
            database.execute("DELETE FROM sessions")
        browser.follow("#submit-button")
        browser.fill(name="mei", password=PASSWORD)
        browser.follow("main button.primary")
        browser.wait_for_text(".notice.success", "You are logged in again.")
        browser.log_out()
        for _ in range(2):
            driver.back()
            driver.refresh()
            self.assertEqual((browser.texts("#user-menu"), HERS.strip() in driver.page_source), ([], False))
            browser.find("header a[href^='/login']")

    def test_an_older_submission_and_a_chosen_file_leave_the_draft_alone(self) -> None:
        browser = self.browser
        older = self.server.submit(self.token, "product", ADD, language="python3")
        browser.open("/problems/product")
        Select(browser.find("[name=language]")).select_by_value("cpp")
        browser.write_source("int main() {}")
        browser.find("[name=file]").send_keys(str(self.site.write("a.py", ADD)))
        self.assertEqual(browser.find("[name=language]").get_property("value"), "python3")
        browser.open(f"/problems/product?from={older}")
        browser.click("#own-input summary")
        browser.fill(input="20 22")
        browser.click("[value=input]")
        browser.wait_for_text("#run-output", "42")
        browser.open("/problems/product")
        self.assertEqual((browser.source(), browser.find("[name=language]").get_property("value")), ("int main() {}", "cpp"))

    def test_a_draft_that_an_earlier_release_left_in_the_browser_is_kept(self) -> None:
        browser = self.browser
        browser.script("localStorage['draft/mei/sum'] = JSON.stringify({source: arguments[0]})", HERS)
        browser.open("/")
        browser.log_out()
        self.assertEqual(browser.script("return localStorage.length"), 0)
        browser.log_in("mei")
        browser.open("/problems/sum")
        self.assertEqual(browser.source(), HERS)

    def test_questions_and_answers_reach_any_page_and_each_user_dismisses_her_own(self) -> None:
        browser, mei, wang = self.browser, Client(self.server, "mei"), Client(self.server, "wang")
        mei.post("/homework/loops/clarifications", {"text": "Can it be negative?"})
        self.assertIn("Questions waiting for an answer: 1", wang.get("/account").text)
        self.assertIn("Mei Lin", wang.get("/homework/loops/clarifications").text)
        self.assertNotIn("Questions waiting", mei.get("/account").text)
        browser.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {"width": 360, "height": 500, "deviceScaleFactor": 1, "mobile": False})
        self.addCleanup(browser.driver.execute_cdp_cmd, "Emulation.clearDeviceMetricsOverride", {})
        browser.open("/problems/product")
        browser.script("arguments[0].scrollIntoView()", browser.find(".CodeMirror"))
        wang.post("/homework/loops/answers", {"answer": "1", "text": "Never below zero.", "public": "on"})
        browser.wait_for_text("#notices", "Never below zero.")
        self.assertGreaterEqual(browser.script("return arguments[0].getBoundingClientRect().top", browser.find("[data-news]")), 0)
        browser.click("[data-dismiss]")
        wait_for(lambda: "Never below" not in mei.get("/").text, "the dismissal")
        browser.log_out()
        browser.log_in("bo")
        self.assertTrue(browser.find("[data-news]").is_displayed())
        browser.click("[data-dismiss]")

    def test_the_projector_names_nobody_after_a_newer_try_and_a_click_chooses_a_comments_line(self) -> None:
        browser = self.browser
        first, _ = (self.server.submit(self.token, "sum", MULTIPLY + end, language="python3") for end in ("", "\n"))
        wang = Client(self.server, "wang")
        wait_for(lambda: "Mei Lin</a></td>" in wang.get("/homework/loops/help").text, "her to be stuck")
        browser.log_in("wang")
        browser.open(f"/homework/loops/help?project={first}")
        browser.find(".projector")
        self.assertNotIn("Mei Lin", browser.driver.page_source)
        browser.open(f"/submissions/{first}")
        browser.click(".source .line:nth-child(2)")
        self.assertEqual(browser.find("[name=line]").get_property("value"), "2")
