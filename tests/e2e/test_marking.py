"""An assistant marks a homework on one page, and the teacher releases the marks."""

from selenium.webdriver.common.keys import Keys

from browser import BrowserTest
from client import Client
from forms import open_page
from harness import wait_for

LONG = "".join(f"value_{number} = {number}  # {'and so on ' * (number % 40 == 0) * 20}\n" for number in range(1, 200)) + "print(2 * int(input()))\n"
FILES = [{"name": "main.py", "source": "import tools\nprint(tools.twice(int(input())))\n"}, {"name": "tools.py", "source": "def twice(n):\n    return n + n\n"}]


class Marking(BrowserTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        site, server = cls.site, cls.server
        site.write("double/1.in", "4\n")
        site.write("double/1.out", "8\n")
        site.run("problem", "import", "--visible", site.folder / "double", "--time-limit", "2")
        cls.tokens = {name: site.add_user(name) for name in ("teacher", "aide", "ann", "bob", "cat", "dan")}
        site.run("class", "create", "7A")
        site.run("class", "add", "7A", "teacher", "--role", "teacher")
        site.run("class", "add", "7A", "aide", "--role", "assistant")
        site.run("class", "add", "7A", "ann", "bob", "cat", "dan")
        for homework in ("week1", "week2"):
            site.run("homework", "create", homework, "--class", "7A", "--problems", "double", "--due", "+7d", "--hand-share", "30")
        cls.ann = server.judge(cls.tokens["ann"], "double", LONG, language="python3")["id"]
        cls.cat = server.api("/api/v1/submissions", cls.tokens["cat"], {"problem": "double", "files": FILES})[1]["id"]
        server.result(cls.tokens["cat"], cls.cat)
        cls.dan = server.judge(cls.tokens["dan"], "double", "print(0)\n", language="python3")["id"]

    def press(self, *keys):
        self.browser.driver.switch_to.active_element.send_keys(*keys)

    def grades(self, homework):
        return {row["id"]: (row["score"], row["mark"]) for row in self.site.json("homework", "grades", homework)}

    def test_marking_by_keyboard_and_releasing(self):
        browser = self.browser
        browser.log_in("aide")
        browser.open("/homework/week1/marking")
        self.assertEqual(browser.texts("#release"), [])
        browser.follow("#mark-next")
        browser.wait_for_text("#marking-progress", "0 of 3 marked")
        self.press("87,5")
        browser.script("arguments[0].scrollIntoView()", browser.find(f"#S{self.ann}-L120"))
        place = browser.script("window.stayed = true; return scrollY")
        for line, text in ((120, "Use a <b>list</b>."), (121, "A slip")):
            browser.click(f"#S{self.ann}-L{line}")
            self.press(text, Keys.CONTROL, Keys.ENTER)
            browser.wait_for_text(f"#S{self.ann}-L{line} + .comment", text)
        browser.click(f"#S{self.ann}-L121 + .comment button")
        wait_for(lambda: browser.texts(".comment-text") == ["Use a <b>list</b>."])
        self.assertEqual(browser.script("return [window.stayed, scrollY, document.forms.marking.mark.value]"), [True, place, "87,5"])
        self.press(Keys.ENTER)

        # Bob sent nothing.
        browser.wait_for_text("h1", "cat")
        browser.wait_for_text("#marking-progress", "1 of 3 marked")
        browser.click(f"#S{self.cat}-L2-1")
        browser.click("[name=used]")
        browser.wait_for_text(f"#S{self.cat}-L2-1 + .comment", "Use a <b>list</b>.")
        self.press("60%", Keys.ENTER)
        browser.wait_for_text("h1", "dan")
        self.assertEqual(self.grades("week1"), {"ann": (96.25, 87.5), "bob": (0, None), "cat": (88, 60), "dan": (None, None)})

        ann = Client(self.server, "ann")
        pages = ("/", "/homework/week1", "/classes/7A", "/classes/7A/students/ann", f"/submissions/{self.ann}", "/notices/news")

        def showing():
            return [page for page in pages if any(secret in text for text in [ann.get(page).text] for secret in ("87.5", "96.25", "Use a", "has commented"))]

        self.assertEqual(showing(), [])
        self.assertIn("Still to come", ann.get("/homework/week1").text)
        self.assertEqual(Client(self.server, "aide").post("/homework/week1/release", {"marks": "release"}).status, 403)

        browser.driver.delete_all_cookies()
        browser.log_in("teacher")
        browser.open("/homework/week1/marking")
        browser.follow("#release")
        self.assertEqual((browser.texts("#unmarked"), showing()), (["1"], []))
        browser.follow("#release-form button")
        self.assertIn("has commented", ann.get("/").text)
        page = ann.get("/homework/week1").text
        for shown in ("96.25", "87.5", "Use a &lt;b&gt;list"):
            self.assertIn(shown, page)
        self.assertFalse(self.site.json("homework", "release", "week1", "--take-back")["released"])
        self.assertEqual(showing(), [])

    def test_without_a_script_and_with_two_markers(self):
        address = "/homework/week2/marking/dan"
        teacher, aide = Client(self.server, "teacher"), Client(self.server, "aide")

        def form_of(client, step):
            form = open_page(client, address).form(f"POST /homework/{{id}}/marking/{{name}} {step}")
            return lambda **typed: form.send(client, list({**dict(form.untouched()), **typed}.items()))

        refused = form_of(aide, "comment")(mark="25", line="9", text="Read the input.")
        self.assertEqual((refused.status, 'value="25"' in refused.text, refused.text_areas()), (422, True, {"text": "Read the input."}))
        late = form_of(teacher, "next")
        self.assertEqual(form_of(aide, "comment")(mark="25", line="1", text="Read the input.").status, 303)
        self.assertEqual(late(mark="90").status, 409)
        self.assertEqual(self.grades("week2")["dan"], (7.5, 25))

        unaware = form_of(teacher, "save")
        self.server.judge(self.tokens["dan"], "double", "print(1)\n", language="python3")
        self.assertEqual(unaware(mark="30").status, 409)
        page = teacher.get(address).text
        for shown in ("Changed since it was marked", f"changes?since={self.dan}", "Read the input."):
            self.assertIn(shown, page)
        self.site.run("homework", "mark", "week2", "dan", "--mark", "30")
        self.assertEqual(self.site.json("homework", "release", "week2", "--dry-run"),
                         {"released": False, "marked": 1, "unmarked": 2, "outdated": 0, "comments": 1, "still_working": 4})

    def test_a_click_fills_in_the_line_on_a_submissions_page(self):
        self.browser.log_in("aide")
        self.browser.open(f"/submissions/{self.cat}")
        self.browser.click("#L2-1")
        chosen = "return ['file', 'line'].map(name => document.querySelector(`#comments [name=${name}]`).value)"
        self.assertEqual(self.browser.script(chosen), ["tools.py", "2"])
