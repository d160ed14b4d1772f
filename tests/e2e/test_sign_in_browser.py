"""Logging in through a real OpenID Connect provider, in Chromium."""

import subprocess
from pathlib import Path
from unittest import mock

import browser
from browser import Browser, on_path
from harness import PASSWORD, SiteTest
from provider import free_port, settings

HERE = Path(__file__).parent
AXE = "axe.run().then(({violations}) => arguments[0](violations.map(rule => rule.id)))"


class RealProvider(SiteTest):
    def setUp(self):
        port = free_port()
        command = [on_path("node"), HERE / "real_provider.mjs", f"http://127.0.0.1:{port}/login/school/callback"]
        node = self.enterContext(subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True))
        self.addCleanup(node.kill)
        output = ""
        while not (line := node.stdout.readline()).startswith("issuer "):
            self.assertTrue(line, output)
            output += line
        self.site.write("gavel.toml", settings(line.split()[1], port, 'label = "Example University"\nstudent_passwords = false'))
        self.site.add_user("coach", admin=True)
        self.site.run("user", "import", "-", stdin="username,name,email\nmei,Li Mei,mei@school.example\n")
        self.server = self.site.serve("--listen", f"127.0.0.1:{port}")
        with mock.patch("browser.FLAGS", tuple(flag.replace("EXCLUDE", "EXCLUDE localhost, EXCLUDE") for flag in browser.FLAGS)):
            self.browser = Browser(self.server)
        self.addCleanup(self.browser.close)

    def enter_at_provider(self, name):
        self.browser.find("#enter")
        self.browser.fill(who=name)
        self.browser.click("#enter")
        self.browser.find(".site-header")

    def check_page(self):
        self.browser.driver.set_window_size(375, 800)
        self.assertEqual(self.browser.driver.execute_async_script((HERE / "node_modules/axe-core/axe.min.js").read_text() + ";" + AXE), [])
        self.assertEqual(self.browser.script("return document.documentElement.scrollWidth - document.documentElement.clientWidth"), 0)

    def test_a_student_a_stranger_and_an_admin_at_one_computer(self):
        page = self.browser
        page.open("/submissions?user=mei")
        self.assertEqual(page.texts("#school-login"), ["Log in with Example University"])
        self.check_page()
        page.click("#school-login")
        self.enter_at_provider("mei")
        self.assertEqual(page.driver.current_url, self.server.url + "/submissions?user=mei")
        page.wait_for_text("#user-menu summary", "Li Mei")
        page.log_out()

        # The provider still has Mei's session, and must ask all the same.
        page.open("/login")
        page.click("#school-login")
        self.enter_at_provider("stranger")
        page.wait_for_text(".notice.error", "There is no account here for stranger@school.example")
        self.assertEqual(page.texts("#user-menu"), [])

        page.fill(name="coach", password=PASSWORD)
        page.follow("#log-in button")
        page.open("/account")
        self.check_page()
        page.fill(password=PASSWORD)
        page.click("#school-account button")
        self.enter_at_provider("head")
        page.wait_for_text("#school-account", "You can log in as head@school.example.")
        self.assertEqual([(tie["name"], tie["subject"]) for tie in self.site.json("user", "connections")], [("coach", "head"), ("mei", "mei")])

        page.open("/admin/users/mei")
        self.check_page()
        page.follow("#school-account button")
        page.wait_for_text("#school-account", "None is connected yet.")
        self.assertEqual([error for error in page.console_errors() if "403 (Forbidden)" not in error], [])
