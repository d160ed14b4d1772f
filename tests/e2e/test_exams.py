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

    def exam(self, name: str, *options: str, start: str = "now") -> None:
        settings = ("--start", start, "--duration", "1h", "--classes", "7A", "--problems", "final", "--rules", "oi", "--exam")
        self.site.run("contest", "create", name, *settings, *options)
        self.addCleanup(self.site.run, "contest", "delete", name)

    def send(self, user: str, source: str) -> dict[str, object]:
        return self.server.judge(self.tokens[user], "final", source, language="python3")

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
        self.assertEqual(bob.get("/contests/mid/review").status, 200)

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
