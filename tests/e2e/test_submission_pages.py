"""Finding submissions, and changing their results."""

import re

from client import Client
from cluster import RIGHT, SumSiteTest
from forms import open_page
from harness import wait_for


class SubmissionPages(SumSiteTest):
    def setUp(self) -> None:
        self.site = self.new_site()
        self.server = self.site.serve()
        self.coach = Client(self.server, "coach")
        self.server.judge(self.site.student, "sum", RIGHT, language="c")

    def listed(self, query: str) -> list[int]:
        return sorted({int(number) for number in re.findall(r'href="/submissions/(\d+)"', self.coach.get(f"/submissions?{query}").text)})

    def test_filters_find_what_the_pages_show(self) -> None:
        self.site.run("user", "import", self.site.write("roster.csv", "username,name\nada,Ada 李\nbo,coach\n"))
        for language in ("cpp", "cpp20", "cpp17"):
            self.server.judge(self.site.admin, "sum", RIGHT, language=language)
        self.server.judge(self.site.run("user", "token", "bo").stdout.strip(), "sum", RIGHT, language="c")
        self.assertIn("C++20", self.coach.get("/submissions/2").text)
        for query, expected in {
            "language=cpp20": [2, 3],
            "language=cpp20&problem=sum&user=coach": [2, 3],
            "language=cpp": [2],
            "language=cpp17": [4],
            "user=ada+%E6%9D%8E": [1],
            "user=ADA": [1],
            "user=coach": [2, 3, 4],
        }.items():
            self.assertEqual(self.listed(query), expected, query)

    def test_undoing_takes_its_own_reason_away(self) -> None:
        def reasons_after(*command: str) -> list[str]:
            self.site.run("submission", command[0], "1", *command[1:])
            return re.findall("Hard-coded|Borrowed", self.coach.get("/submissions/1").text)

        self.assertEqual(reasons_after("override", "WA", "--reason", "Hard-coded"), ["Hard-coded"])
        self.assertEqual(reasons_after("ignore", "--reason", "Borrowed"), ["Hard-coded", "Borrowed"])
        self.assertEqual(reasons_after("ignore", "--undo"), ["Hard-coded"])
        reasons_after("ignore", "--reason", "Borrowed")
        self.assertEqual(reasons_after("override", "--undo"), ["Borrowed"])
        self.assertEqual(reasons_after("ignore", "--undo"), [])

    def test_an_old_rejudge_preview_is_refused_with_what_changed(self) -> None:
        for change, cause in (
            (("rejudge", "--problem", "sum"), "submission 1 has been judged again"),
            (("problem", "edit", "sum", "--time-limit", "7"), "the problem sum has changed"),
        ):
            address = self.coach.post("/admin/rejudges", {"problem": "sum"}).headers["Location"]
            apply = wait_for(lambda: open_page(self.coach, address).form("POST /admin/rejudges/{id} apply"))
            self.site.run(*change)
            reply = apply.send(self.coach, apply.untouched())
            self.assertEqual(reply.status, 409)
            self.assertIn(cause, reply.text)
            self.assertEqual([form.button for form in open_page(self.coach, address).forms if form.button], [[("decision", "discard")]])
