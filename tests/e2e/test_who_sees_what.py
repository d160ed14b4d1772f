"""What a visitor, a stranger, a student and her teacher meet in Chromium. tests/web has the same for random sites."""

from browser import BrowserTest
from client import Client
from contests import ADD, MULTIPLY, import_thirds
from harness import PASSWORD, wait_for

SOLVED = ADD + "# her-accepted-code\n"


class WhoSeesWhat(BrowserTest):
    @classmethod
    def prepare(cls) -> None:
        site = cls.site
        site.run("user", "import", site.write("roster.csv", f"username,name,class,password\ns1,Mei Chen,7A,{PASSWORD}\n"))
        cls.tokens = {name: site.add_user(name) for name in ("teacher", "stranger")}
        cls.tokens["s1"] = site.run("user", "token", "s1").stdout.strip()
        site.run("class", "add", "7A", "teacher", "--role", "teacher")

    def problem(self, name: str, *options: str) -> None:
        import_thirds(self.site, name)
        self.site.run("problem", "edit", name, "--editorial", "-", *options, stdin="The-Editorial")

    def send(self, user: str, problem: str, source: str) -> dict[str, object]:
        return self.server.judge(self.tokens[user], problem, source, language="python3")

    def contest(self, name: str, problems: str, *options: str, start: str = "now") -> None:
        self.site.run("contest", "create", name, "--start", start, "--duration", "3h", "--classes", "7A", "--problems", problems, *options)
        self.addCleanup(self.site.run, "contest", "delete", name)

    def page(self, path: str) -> str:
        self.browser.open(path)
        return self.browser.driver.page_source

    def test_practice_and_deleted_homework_are_for_her_and_her_teacher(self) -> None:
        self.problem("practised")
        practice = self.send("s1", "practised", SOLVED)["id"]
        self.site.run("homework", "create", "gone", "--class", "7A", "--problems", "practised", "--due", "+1d")
        homework = self.send("s1", "practised", SOLVED)["id"]
        Client(self.server, "teacher").post(f"/submissions/{homework}/comments", {"line": "1", "text": "Neatly done"})
        self.site.run("homework", "delete", "gone")

        self.browser.open("/submissions")
        self.assertEqual(self.browser.path, "/login")
        self.browser.log_in("stranger")
        self.assertNotIn("Mei Chen", self.page("/submissions"))
        self.assertEqual([self.server.api(f"/api/v1/submissions/{n}", self.tokens["stranger"])[0] for n in (practice, homework)], [404, 404])
        self.browser.log_in("teacher")
        self.assertIn("Mei Chen", self.page("/submissions"))
        self.assertIn("her-accepted-code", self.page(f"/submissions/{practice}"))
        for kept in ("her-accepted-code", "Neatly done"):
            self.assertIn(kept, self.page(f"/submissions/{homework}"))

    def test_a_contest_tells_nothing_early_and_its_board_is_published_with_user_names(self) -> None:
        browser = self.browser
        self.problem("known")
        self.problem("coming", "--hidden")
        self.send("s1", "known", SOLVED)
        self.contest("cup", "known,coming", start="+7d")
        browser.log_in("s1")
        self.assertIn("The-Editorial", self.page("/problems/known/editorial"))
        self.assertNotIn("Coming", self.page("/") + self.page("/problems") + self.page("/contests/cup"))

        self.site.run("contest", "edit", "cup", "--start", "now")
        for path in ("/problems", "/problems/coming"):
            self.assertIn("Coming", self.page(path))
            self.assertNotIn("Hidden", browser.texts(".badge"))
        wrong = self.send("s1", "coming", MULTIPLY)["id"]
        self.assertIn("Time on the samples", self.page(f"/submissions/{wrong}"))

        browser.log_in("teacher")
        wait_for(lambda: "Students: 1" in self.page("/contests/cup/review"), "the common mistake")
        visitor = Client(self.server)
        self.assertEqual(visitor.get("/contests/cup/scoreboard").status, 303)
        browser.open("/admin/contests/cup/edit")
        browser.click("[name=publish_board]")
        browser.follow("#save")
        self.assertIn("Mei Chen", self.page("/contests/cup/scoreboard"))
        browser.driver.delete_all_cookies()
        browser.open("/contests/cup/scoreboard")
        self.assertEqual(browser.texts("tbody .who"), ["s1"])
        self.assertEqual(visitor.get("/problems/coming").status, 404)

    def test_homework_takes_work_from_the_problems_page_outside_her_time_in_an_exam(self) -> None:
        self.problem("shared")
        self.site.run("homework", "create", "running", "--class", "7A", "--problems", "shared", "--due", "+1d")
        self.addCleanup(self.site.run, "homework", "delete", "running")
        self.contest("sitting", "shared", "--exam", "--own-time", "1h")
        self.assertIn('name="contest" value="running"', Client(self.server, "s1").get("/problems/shared").text)

    def test_her_homework_draft_outlasts_a_logout_and_an_exam_and_so_does_the_one_before_it(self) -> None:
        browser = self.browser
        self.problem("drafted")
        self.site.run("homework", "create", "weekly", "--class", "7A", "--problems", "drafted", "--due", "+1d")
        self.addCleanup(self.site.run, "homework", "delete", "weekly")
        browser.log_in("s1")
        browser.open("/problems/drafted")
        browser.write_source("# earlier")
        browser.script("dispatchEvent(new Event('online'))")  # Delivers without the usual delay.
        wait_for(lambda: browser.script("return localStorage.length") == 0, "the draft to leave the browser")

        self.contest("midterm", "drafted", "--exam", "--own-time", "1h")
        browser.open("/problems/drafted")
        self.assertEqual(browser.source(), "")
        browser.write_source("# meanwhile")
        browser.log_out()
        self.assertEqual(browser.script("return localStorage.length"), 0)
        browser.log_in("s1")
        browser.open("/problems/drafted")
        self.assertEqual((browser.source(), browser.texts(".draft-notice")), ("# meanwhile", []))

        client = Client(self.server, "s1")
        self.assertIn("No announcements or questions yet", client.get("/homework/weekly/clarifications").text)
        client.post("/contests/midterm/open", {})
        self.assertNotRegex(client.get("/problems/drafted").text, "# earlier|# meanwhile")
        self.assertIn("withheld until your exam ends", client.get("/homework/weekly/clarifications").text)

        self.site.run("contest", "edit", "midterm", "--start", "2020-01-01 10:00")
        browser.open("/problems/drafted")
        self.assertEqual(browser.source(), "# meanwhile")
        browser.click(".draft-notice button")
        self.assertEqual(browser.source(), "# earlier")

    def test_an_exam_stands_apart_from_homework_and_from_other_accounts(self) -> None:
        browser = self.browser
        self.problem("reused")
        self.problem("unseen", "--hidden")
        self.site.run("homework", "create", "done", "--class", "7A", "--problems", "reused", "--due", "+1d")
        browser.log_in("s1")
        browser.open("/problems/reused")
        browser.script("const menu = document.querySelector('[name=language]'); menu.value = 'python3'; menu.dispatchEvent(new Event('change', {bubbles: true}))")
        browser.write_source(SOLVED)
        browser.follow("#submit-button")
        browser.wait_for_text("#verdict", "Accepted")
        earlier = browser.path
        self.site.run("homework", "edit", "done", "--due", "now")
        self.contest("exam", "reused,unseen", "--exam", "--rules", "oi", "--own-time", "1h")

        for page in ("", "/clarifications", "/scoreboard"):
            self.assertNotRegex(self.page(f"/contests/exam{page}"), "(?i)reused|unseen")
        self.assertNotIn("her-accepted-code", self.page(earlier))
        browser.open("/contests/exam")
        browser.script("window.confirm = () => true")
        browser.follow("#open-problems")
        browser.open("/problems/reused?contest=exam")
        self.assertEqual(browser.source(), "")
        sent = self.send("s1", "reused", MULTIPLY)["id"]
        browser.open("/classes/7A/students/s1")
        self.assertEqual(browser.texts("#average"), ["100"])

        self.assertNotIn("verdict", self.send("stranger", "reused", ADD))
        self.assertEqual(Client(self.server, "stranger").get("/problems/reused/editorial").status, 403)

        browser.open("/problems/unseen?contest=exam")
        browser.write_source(ADD)
        self.site.run("contest", "edit", "exam", "--own-time", "1s")
        wait_for(lambda: Client(self.server, "s1").get(f"/submissions/{sent}/source").status == 403, "her time to end")
        self.expected_errors.append("status of 403")
        browser.follow("#submit-button")
        browser.wait_for_text("main", "Your time in exam is over.")
