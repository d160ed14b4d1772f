"""A student's visit, in Chromium."""

from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.select import Select

from browser import BrowserTest
from harness import PASSWORD, solution, wait_for

SUM = "#include <cstdio>\nint main() { int a, b; scanf(\"%d%d\", &a, &b); printf(\"%d\\n\", a + b); }\n"

IMPORTED_HTML = r"""<p id="text">It costs $5 or $6, and \(\vec{x}^2\) matters, as does $$$n$$$.</p><div style="height: 2000px"></div>
<script>parent.ran = window.ran = true</script><img src="none.png" onerror="parent.ran = window.ran = true">"""

FPS = f"""<fps><item><title>Imported</title><time_limit unit="s">1</time_limit><memory_limit unit="mb">64</memory_limit>
<description><![CDATA[{IMPORTED_HTML}]]></description>
<test_input>1</test_input><test_output>1</test_output></item></fps>"""


class Student(BrowserTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.site.add_user("mei")

    def open_editor(self, problem="nightmare"):
        self.browser.log_in("mei")
        self.browser.open(f"/problems/{problem}")

    def test_registers_submits_and_watches_accepted_arrive(self):
        browser = self.browser
        browser.open("/register")
        browser.fill(name="newcomer", display_name="新同学", password=PASSWORD)
        browser.follow("main button.primary")
        for problem in ("nightmare", "pushbox"):
            browser.follow(f'main a[href="/problems/{problem}"]')
            browser.find("x-equation .katex")
            browser.write_source(solution(problem).read_text())
            browser.follow("#submit-button")
            browser.script("window.samePage = true")
            browser.wait_for_text("#verdict", "Accepted")
            self.assertTrue(browser.script("return window.samePage"))
            self.assertEqual(len(browser.texts(".tiles .ac")), len(self.site.json("test", "list", problem)))
            browser.find(".source .cm-keyword")
            self.assertEqual(browser.texts(".source"), [solution(problem).read_text()])
            browser.follow(".brand")
        self.assertEqual(browser.texts(".badge.good"), ["Solved", "Solved"])

    def test_runs_without_submitting_and_keeps_the_draft(self):
        browser = self.browser
        self.open_editor()
        browser.write_source(SUM)
        browser.click("[value=samples]")
        browser.wait_for_text("#run-result .verdict", "Wrong Answer")
        browser.find("#run-result .comparison mark")
        browser.click("#own-input summary")
        browser.fill(input="20 22")
        browser.click("[value=input]")
        browser.wait_for_text("#run-output", "42")
        browser.open("/submissions?user=mei&problem=nightmare")
        self.assertEqual(browser.texts("#rows tr"), [])
        browser.open("/problems/nightmare")
        self.assertEqual(browser.source(), SUM)

    def test_a_crash_on_a_sample_shows_its_traceback(self):
        browser = self.browser
        self.open_editor()
        Select(browser.find("[name=language]")).select_by_value("python3")
        browser.write_source("import sys\nprint('log\\n' * 5000, file=sys.stderr)\n[][0]\n")
        browser.click("[value=samples]")
        browser.wait_for_text("#run-result pre", "IndexError: list index out of range")
        browser.wait_for_text("#run-result pre", 'main.py", line 3')

    def test_changing_the_password_says_that_the_tokens_have_ended(self):
        browser = self.browser
        self.site.add_user("careful")
        browser.log_in("careful")
        browser.open("/account")
        browser.fill(old_password=PASSWORD, new_password="another one")
        browser.follow("main button.primary")
        browser.wait_for_text(".notice.success", "your API tokens have ended")

    def test_math_and_prices_in_markdown(self):
        text = "Given $$$n$$$ and \\(k\\), print \\[\\sum a_i\\]\n\nPay $5 or $6.\n\n**注意：**答案很大。\n"
        for name, content in {"1.in": "1\n", "1.ans": "1\n", "statement.md": text}.items():
            folder = self.site.write(f"prices/{name}", content).parent
        self.site.run("problem", "import", "--visible", folder)
        self.browser.open("/problems/prices")
        self.browser.find(".katex-display")
        self.assertEqual(self.browser.texts(".katex annotation"), ["n", "k", "\\sum a_i"])
        self.assertIn("Pay $5 or $6.", self.browser.texts("main p"))
        self.assertIn("注意：", self.browser.texts("main strong"))

    def test_a_source_outlives_the_session(self):
        browser = self.browser
        self.expected_errors = ["status of 401"]
        self.open_editor("pushbox")
        browser.write_source(SUM)
        browser.driver.delete_cookie("gavel_session")
        browser.follow("#submit-button")
        browser.fill(name="mei", password=PASSWORD)
        browser.follow("main button.primary")
        browser.follow("main button.primary")
        browser.wait_for_text("#verdict", "Wrong Answer")
        self.assertEqual(browser.texts(".source"), [SUM])

    def test_a_listed_contest_starts_by_itself(self):
        self.site.run("contest", "create", "soon", "--start", "+3s", "--duration", "1h", "--problems", "pushbox")
        self.addCleanup(self.site.run, "contest", "delete", "soon")
        self.browser.open("/contests")
        self.browser.find(".clock.running")

    def test_the_keyboard_can_leave_the_editor(self):
        self.open_editor()
        self.browser.click(".CodeMirror")
        ActionChains(self.browser.driver).send_keys(Keys.TAB, "x", Keys.ESCAPE, Keys.TAB, "y").perform()
        self.assertEqual(self.browser.source(), "    x")

    def test_switches_language_and_theme_and_fits_a_phone(self):
        browser = self.browser
        self.open_editor()
        for choice in ("language=zh-TW", "theme=dark"):
            browser.click("#preferences summary")
            browser.follow(f'#preferences a[href*="{choice}"]')
        self.assertEqual(browser.path, "/problems/nightmare")
        self.assertEqual(browser.texts("#submit h2"), ["你的解答"])
        self.assertEqual(browser.script("return getComputedStyle(document.body).colorScheme"), "dark")
        phone = {"width": 360, "height": 740, "deviceScaleFactor": 1, "mobile": True}
        browser.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", phone)
        self.addCleanup(browser.driver.execute_cdp_cmd, "Emulation.clearDeviceMetricsOverride", {})
        for path in ("/", "/problems/nightmare", "/submissions", "/account"):
            browser.open(path)
            self.assertEqual(browser.script("return document.documentElement.scrollWidth"), 360, path)

    def test_imported_html_is_typeset_but_runs_no_script(self):
        browser = self.browser
        self.expected_errors = ["Blocked script execution", "none.png"]
        self.site.run("problem", "import", "--visible", self.site.write("fps.xml", FPS), "--id", "imported")
        browser.open("/problems/imported")
        frame = browser.find("iframe.imported")
        inside = "return arguments[0].contentDocument.querySelectorAll('.katex').length"
        self.assertEqual(wait_for(lambda: browser.script(inside, frame), "the math"), 2)
        self.assertNotIn("$$", browser.script("return arguments[0].contentDocument.body.innerText", frame))
        wait_for(lambda: frame.size["height"] > 2000, "the frame to fit")
        self.assertIsNone(browser.script("return window.ran"))
        browser.open(frame.get_dom_attribute("src"))
        browser.find("#text")
        self.assertIsNone(browser.script("return window.ran"))
