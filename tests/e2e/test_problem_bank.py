"""Keeping many problems: importing a bank, finding one, its editorial, and deleting it."""

import re

from client import Client
from problem_site import PLAIN, SUM, ProblemTest


class Bank(ProblemTest):
    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        cls.site.add_user("coach", admin=True)
        cls.token = cls.site.add_user("mei")
        cls.site.add_user("other")
        cls.server = cls.site.serve()

    def shown(self, query: str, user: str | None = None) -> list[str]:
        return re.findall(r'class="row-title" href="/problems/([^"]+)"', Client(self.server, user).get("/?" + query).text)

    def solve(self, problem: str, source: str = SUM) -> int:
        return self.server.judge(self.token, problem, source, language="python3")["id"]

    def test_a_bank_imports_past_a_bad_problem_and_is_searched_by_pages(self) -> None:
        files = {f"p{number}/{name}": text for number in range(1, 106) for name, text in PLAIN.items()}
        files |= {"p50/3.in": "1\n", "p50/solution.py": "raise SystemExit(1)"}
        done = self.site.run("problem", "import", "--visible", self.package("bank", files), status=2)
        self.assertIn("Installing p1 (1 of 105)", done.stderr)
        self.assertIn("104 problems imported, 1 refused", done.stdout)
        self.site.run("problem", "edit", "p10", "--title", "两数之和", "--tags", "Loops,C++ & STL", "--difficulty", "3")
        self.site.run("problem", "edit", "p9", "--tags", "loops")
        self.site.run("problem", "edit", "p8", "--tags", "loops,the-hidden-tag", "--hidden")
        self.solve("p9")
        self.solve("p10", "print(0)")

        self.assertEqual(self.shown("q=p+sum")[:3], ["p1", "p2", "p3"])
        self.assertEqual(self.shown("q=p1+sum&page=9"), [f"p{n}" for n in (1, *range(11, 20), *range(100, 106))])
        self.assertEqual(self.shown("q=p+sum&page=2"), ["p104", "p105"])
        self.assertEqual(self.shown("tag=LOOPS"), ["p9", "p10"])
        self.assertEqual(self.shown("tag=c%2B%2B+%26+stl"), ["p10"])
        self.assertEqual(self.shown("q=%E4%B8%A4%E6%95%B0+loop&difficulty=3"), ["p10"])
        self.assertEqual([self.shown(f"tag=loops&status={word}", "mei") for word in ("solved", "tried", "untried")], [["p9"], ["p10"], []])
        self.assertNotIn("the-hidden-tag", Client(self.server, "mei").get("/").text)

        status, listed = self.server.api("/api/v1/problems?tag=loops", self.token)
        self.assertEqual((status, [(item["id"], item["status"]) for item in listed]), (200, [("p9", "solved"), ("p10", "tried")]))
        self.assertEqual((listed[1]["tags"], listed[1]["difficulty"]), (["Loops", "C++ & STL"], 3))
        self.assertEqual([item["id"] for item in self.server.api("/api/v1/problems?tag=loops")[1]], ["p9", "p10"])

    def test_the_editorial_opens_after_solving_or_the_deadline(self) -> None:
        def open_to(problem: str) -> list[str | None]:
            replies = {user: Client(self.server, user).get(f"/problems/{problem}/editorial") for user in (None, "mei", "other", "coach")}
            return [user for user, reply in replies.items() if "<em>them</em>" in reply.text]

        for problem in ("explained", "due"):
            self.install(problem, PLAIN)
            self.site.run("problem", "edit", problem, "--editorial", "-", stdin="Add *them*.")
        self.assertEqual(open_to("explained"), ["coach"])
        self.assertIn("opens when you have solved", Client(self.server, "mei").get("/problems/explained").text)
        self.solve("explained")
        self.assertEqual(open_to("explained"), ["mei", "coach"])

        self.site.run("contest", "create", "running", "--start", "now", "--duration", "1h", "--problems", "explained")
        self.assertEqual(open_to("explained"), ["coach"])
        self.site.run("contest", "create", "over", "--start", "2020-01-01T10:00Z", "--duration", "1h", "--problems", "due", "--users", "other")
        self.assertEqual(open_to("due"), ["other", "coach"])

    def test_a_picture_of_the_editorial_alone_opens_with_it(self) -> None:
        picture = '<svg xmlns="http://www.w3.org/2000/svg"/>'
        texts = {"statement.md": "![](task.svg)", "editorial.md": "![](task.svg) ![](idea.svg)"}
        self.install("drawn", {**PLAIN, **texts, "task.svg": picture, "idea.svg": picture})
        mei = Client(self.server, "mei")
        self.assertEqual([mei.get(f"/problems/drawn/files/{name}.svg").status for name in ("task", "idea")], [200, 403])
        self.solve("drawn")
        self.assertEqual(mei.get("/problems/drawn/files/idea.svg").status, 200)

    def test_a_problem_in_use_is_deleted_only_by_force(self) -> None:
        for problem in ("doomed", "spared"):
            self.install(problem, PLAIN)
        self.site.run("contest", "create", "cup", "--start", "now", "--duration", "1h", "--problems", "doomed,spared")
        gone, kept = self.solve("doomed"), self.solve("spared")
        self.site.run("rejudge", "--problem", "doomed")
        self.assertRegex(self.site.run("problem", "delete", "doomed", status=2).stderr, "Submissions: 1. Contests: cup.*--force")

        coach = Client(self.server, "coach")
        page = coach.get("/admin/problems/doomed/delete")
        self.assertRegex(page.text, r"(?s)Its submissions \(1\).*/contests/cup")
        self.assertEqual(coach.post("/admin/problems/doomed/delete", page.hidden_fields()).status, 409)
        self.solve("doomed", "print(0)")
        self.assertIn("has changed", coach.post("/admin/problems/doomed/delete", page.hidden_fields() | {"force": "on"}).text)
        self.assertEqual(self.listed("doomed")["hidden"], False)

        self.site.run("problem", "delete", "doomed", "--force")
        self.assertEqual([self.server.api(f"/api/v1/submissions/{number}", self.token)[0] for number in (gone, kept)], [404, 200])
        self.assertEqual([row["solved"] for row in self.site.json("contest", "standings", "cup")], [1])
        pages = ("/", "/submissions", "/admin/rejudges/1", "/contests/cup", "/contests/cup/scoreboard", "/contests/cup/review", "/admin/contests/cup/edit")
        self.assertEqual([path for path in pages if coach.get(path).status != 200], [])
        self.assertEqual(self.install("doomed", PLAIN)["revision"], 1)

    def test_a_deleted_bundled_problem_stays_away(self) -> None:
        self.site.run("problem", "delete", "pushbox")
        self.assertIsNone(self.listed("pushbox"))
