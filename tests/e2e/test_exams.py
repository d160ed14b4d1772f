"""Extra time, another sitting and overrides in an exam. tests/contest/special_times_test.cpp has the rules."""

from browser import BrowserTest
from client import Client
from contests import ADD, MULTIPLY, import_thirds
from harness import PASSWORD


class Exams(BrowserTest):
    @classmethod
    def prepare(cls) -> None:
        site = cls.site
        roster = f"username,name,class,password\nmei,Mei Chen,7A,{PASSWORD}\nbob,Bob Li,7A,{PASSWORD}\n"
        site.run("user", "import", site.write("roster.csv", roster))
        for name, role in (("wang", "teacher"), ("aide", "assistant")):
            site.add_user(name)
            site.run("class", "add", "7A", name, "--role", role)
        site.add_user("stranger")
        cls.tokens = {name: site.run("user", "token", name).stdout.strip() for name in ("mei", "bob")}
        import_thirds(site, "final")
        site.run("problem", "edit", "final", "--hidden")

    def exam(self, name: str, *options: str, start: str = "now", rules: str = "oi", problem: str = "final") -> None:
        settings = ("--start", start, "--duration", "1h", "--classes", "7A", "--problems", problem, "--rules", rules, "--exam")
        self.site.run("contest", "create", name, *settings, *options)
        self.addCleanup(self.site.run, "contest", "delete", name)

    def send(self, user: str, source: str, problem: str = "final") -> dict[str, object]:
        return self.server.judge(self.tokens[user], problem, source, language="python3")

    def grades(self, name: str) -> dict[str, object]:
        return {row["id"]: "open" if row["open"] else row["score"] for row in self.site.json("contest", "grades", name)}

    def test_her_open_page_follows_extra_time_and_her_work_counts(self) -> None:
        site, browser = self.site, self.browser
        self.exam("mid", start="-55m")
        browser.log_in("mei")
        browser.open("/problems/final?contest=mid")
        browser.wait_for_text(".clock-reading", "0:04:")
        given = site.json("contest", "extend", "mid", "30m", "--user", "mei")
        self.assertEqual(given["extra_time_ms"], 30 * 60_000)
        browser.wait_for_text(".clock-reading", "0:34:")

        self.assertIn("They wait for: Mei Chen", site.run("contest", "end", "mid").stderr)
        self.assertNotIn("verdict", self.send("mei", ADD))
        self.assertEqual(self.grades("mid"), {"bob": 0, "mei": "open"})
        self.assertEqual([row["grades"] for row in site.json("class", "grades", "7A")], [{"mid": 0}, {"mid": None}])
        bob = Client(self.server, "bob")
        self.assertIn("someone still has extra time", bob.get("/contests/mid").text)
        self.assertEqual([bob.get(f"/problems/{name}").status for name in ("final", "nightmare")], [404, 200])

        self.assertIn("only 30m", site.run("contest", "extend", "mid", "1h", "--user", "mei", "--take-back", status=2).stderr)
        site.run("contest", "end", "mid", "--everyone")
        browser.wait_for_text(".clock-caption", "Ended")
        self.assertEqual(self.grades("mid"), {"bob": 0, "mei": 100})
        self.assertEqual([row["score"] for row in site.json("contest", "standings", "mid", "--public")], [100, 0])
        self.assertIn("/contests/mid", bob.get("/classes/7A/students/bob").text)

    def test_a_student_gets_her_own_grade_at_the_end_and_no_classmates(self) -> None:
        site = self.site
        # A problem stays open to those who sent work for it, so the other cases' must not be used here.
        import_thirds(site, "quiz")
        self.exam("plain", "--freeze", "30m", start="-45m", rules="icpc", problem="quiz")
        self.send("mei", ADD, "quiz")
        self.send("bob", MULTIPLY, "quiz")
        bob, wang = Client(self.server, "bob"), Client(self.server, "wang")
        pages = ("scoreboard", "scoreboard?projector=1", "standings.csv", "standings.json", "review", "reveal")
        objects = ("teams", "persons", "scoreboard", "submissions", "awards", "event-feed?stream=false")

        def shown() -> str:
            texts = [bob.get(f"/contests/plain/{page}").text for page in pages]
            for name in objects:
                with bob.open("GET", f"/api/contests/plain/{name}", None, {"Authorization": f"Bearer {self.tokens['bob']}"}) as reply:
                    self.assertEqual(reply.status, 200, name)
                    texts.append(reply.read().decode())
            return "".join(texts)

        self.assertNotRegex(shown(), r"(?i)\bmei\b")
        site.run("contest", "end", "plain")
        self.assertNotRegex(shown(), r"(?i)\bmei\b")
        self.assertIn("Bob Li", bob.get("/contests/plain/standings.csv").text)
        self.assertIn("Mei Chen", wang.get("/contests/plain/standings.csv").text)
        self.assertRegex(Client(self.server, "mei").get("/classes/7A/students/mei").text, r'(?s)/contests/plain.*class="grade">100')
        site.run("contest", "edit", "plain", "--publish-board")
        self.assertIn("Mei Chen", bob.get("/contests/plain/standings.csv").text)
        self.assertEqual(bob.get("/contests/plain/review").status, 200)

    def test_her_pages_show_her_own_time_and_offer_no_homework(self) -> None:
        self.site.run("homework", "create", "shared", "--class", "7A", "--problems", "final", "--due", "+1d")
        self.addCleanup(self.site.run, "homework", "delete", "shared")
        mei = Client(self.server, "mei")
        self.assertIn("next-problem", mei.get("/").text)
        self.exam("longer")
        self.site.run("contest", "extend", "longer", "30m", "--user", "mei")
        for page in ("/", "/contests", "/contests/longer"):
            self.assertIn('icon-clock">1 h 30 min', mei.get(page).text, page)
        self.assertNotIn("next-problem", mei.get("/").text)

    def test_the_teacher_gives_another_sitting_and_a_grade(self) -> None:
        browser = self.browser
        self.exam("own", "--own-time", "30m")
        mei = Client(self.server, "mei")
        mei.post("/contests/own/open", {})
        self.send("mei", ADD)
        browser.log_in("wang")
        browser.open("/admin/contests/own/manage")
        browser.follow("[value=extend]")
        browser.wait_for_text("#effect", "sitting it (1) and to those who have yet to start (1)")
        browser.follow("[name=confirmed]")
        self.site.run("contest", "end", "own")

        browser.open("/contests/own/grades")
        browser.follow("#grades a[href$='/students/mei']")
        self.assertRegex(browser.texts("#own-time")[0], r"from \w+ at \d\d:\d\d until \w+ at \d\d:\d\d\.$")
        browser.fill(sitting="now")
        browser.follow("#terms .primary")
        browser.wait_for_text("#effect", "counts again only if you take the sitting back")
        self.assertEqual(self.grades("own")["mei"], 100)
        browser.follow("[name=confirmed]")
        browser.wait_for_text("#holding", "Mei Chen")
        self.assertIn("You have a sitting of your own", mei.get("/contests/own").text)
        self.send("mei", MULTIPLY)

        browser.follow("#holding a")
        browser.fill(grade="40", note="Half for the idea")
        browser.follow("#terms .primary")
        self.assertNotIn("Half for the idea", mei.get("/contests/own").text)
        browser.follow("[value=end-everyone]")
        browser.wait_for_text("#effect", "This ends the time of Mei Chen.")
        browser.follow("[name=confirmed]")
        self.assertRegex(mei.get("/contests/own").text, r"(?s)grade to 40 out of 100.*Half for the idea")

        self.site.run("contest", "override", "own", "mei", "--grade", "")
        self.site.run("contest", "excuse", "own", "bob")
        self.assertEqual(self.grades("own"), {"bob": None, "mei": 0})
        self.site.run("contest", "sitting", "own", "mei", "--start", "")
        self.assertIn("mei,Mei Chen,100,", Client(self.server, "wang").get("/contests/own/grades.csv").text)

    def test_only_the_teacher_decides_and_only_staff_look(self) -> None:
        self.exam("roles")
        page = "/contests/roles/students/mei"
        for user, looks, decides in (("mei", 403, 403), ("stranger", 403, 403), ("aide", 200, 403), ("wang", 200, 303)):
            client = Client(self.server, user)
            self.assertEqual((client.get(page).status, client.post(page, {"extra": "5m"}).status), (looks, decides), user)
        wang = Client(self.server, "wang")
        refused = wang.post(page, {"extra": "20m", "grade": "much"})
        self.assertIn('value="20m"', refused.text)
        self.assertEqual(wang.get("/homework/roles/grades").status, 404)
        self.assertEqual([row["time"]["extra_time_ms"] for row in self.site.json("contest", "entrants", "roles")], [0, 5 * 60_000])
        self.site.run("contest", "extend", "roles", "5m", "--user", "stranger", status=2)
