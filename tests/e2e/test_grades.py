"""The pages, sheets and commands agree on what a student owes."""

import re
import unittest

from client import Client
from contests import ADD, import_thirds
from harness import SiteTest

FAILS_THE_SAMPLE = "a, b = map(int, input().split())\nprint(0 if a == 3 else a + b)\n"


def words_on(client: Client, address: str) -> str:
    return " ".join(re.sub(r"<[^>]*>", " ", client.get(address).text).split())


class Grades(SiteTest):
    def test_every_view_of_a_grade_agrees(self) -> None:
        site = self.site
        import_thirds(site, "thirds")
        tokens = {name: site.add_user(name) for name in ("ann", "bob", "aide", "wang")}
        for name in ("3A", "3B"):
            site.run("class", "create", name)
            site.run("class", "add", name, "wang", "--role", "teacher")
        site.run("class", "add", "3A", "ann")
        site.run("class", "add", "3A", "aide", "--role", "assistant")
        site.run("homework", "create", "first", "--class", "3A", "--problems", "thirds", "--due", "+1d")
        server = site.serve()
        ann, aide, wang = (Client(server, name) for name in ("ann", "aide", "wang"))
        result = server.judge(tokens["ann"], "thirds", FAILS_THE_SAMPLE, language="python3")
        self.assertEqual((result["verdict"], result["score"]), ("WA", 75))

        site.run("homework", "edit", "first", "--due", "now")
        site.run("class", "add", "3A", "bob")
        too_late = server.judge(tokens["ann"], "thirds", ADD, language="python3")["id"]
        site.run("homework", "create", "next", "--class", "3A", "--problems", "thirds", "--due", "+7d")
        self.assertIn("sent after first closed", words_on(ann, f"/submissions/{too_late}"))
        self.assertEqual(words_on(aide, "/submissions?contest=first").count("not counted"), 1)
        self.assertEqual(
            [(row["average"], row["grades"], row["open"]) for row in site.json("class", "grades", "3A")],
            [(75, {"first": 75, "next": None}, {"next": 0}), (None, {"first": None, "next": None}, {"next": 0})],
        )
        self.assertEqual([row["score"] for row in site.json("homework", "grades", "first")], [75, None])
        self.assertIn("ann ann 75 75 still open bob bob – – still open", words_on(aide, "/classes/3A/grades"))
        self.assertIn("Average 75", words_on(aide, "/homework/first/grades"))
        self.assertIn("Average 75", words_on(ann, "/classes/3A/students/ann"))
        self.assertIn("Due before you joined", words_on(Client(server, "bob"), "/classes/3A"))

        site.run("problem", "give", "thirds", "wang")
        deleting = words_on(wang, "/admin/problems/thirds/delete")
        self.assertIn("Only an admin can delete", deleting)
        self.assertNotIn("all the same", deleting)

        site.run("homework", "override", "first", "ann", "--grade", "90")
        self.assertIn("Grade 90 of 100 Earned 75", words_on(aide, "/homework/first/students/ann"))

        self.assertRegex(wang.get("/classes/3A").text, r'<select name="class" required>\s*<option value="" selected')
        copy = {"homework": "first", "class": "3B"}
        self.assertEqual(wang.post("/classes/3A/copy", copy).status, 303)
        self.assertIn('name="again"', wang.post("/classes/3A/copy", copy).text)
        self.assertEqual(wang.post("/classes/3A/copy", copy | {"again": "on"}).status, 303)

    def test_the_machines_zone_may_be_a_rule_without_a_name(self) -> None:
        self.site.run("class", "create", "zoned")
        for number, (zone, due) in enumerate([("CST-8", "15:59:59"), ("CET-1CEST,M3.5.0,M10.5.0/3", "21:59:59")]):
            self.site.environment["TZ"] = zone
            made = self.site.json("homework", "create", f"z{number}", "--class", "zoned", "--problems", "pushbox", "--due", "2127-07-01")
            self.assertEqual(made["due"], f"2127-07-01T{due}.000Z")


if __name__ == "__main__":
    unittest.main()
