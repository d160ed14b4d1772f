"""Excuses, weights and dropped grades, against numbers worked out here."""

import csv
import io
import unittest

from client import Client
from contests import ADD, import_problems
from forms import open_page
from harness import SiteTest
from test_grades import words_on


def send_form(client: Client, address: str, kind: str, **changes: str | None):
    """Opens the page and sends one of its forms. None clears a box."""
    form = open_page(client, address).form(kind)
    return form.send(client, [(name, value) for name, value in (dict(form.untouched()) | changes).items() if value is not None])


class GradeBook(SiteTest):
    def test_a_term_with_an_excuse_weights_and_a_dropped_grade(self) -> None:
        site = self.site
        import_problems(site)
        tokens = {name: site.add_user(name) for name in ("ann", "bob", "wang")}
        site.run("class", "create", "3A")
        site.run("class", "add", "3A", "ann", "bob")
        site.run("class", "add", "3A", "wang", "--role", "teacher")
        server = site.serve()
        ann, bob, wang = (Client(server, name) for name in tokens)

        site.run("contest", "create", "exam", "--classes", "3A", "--start", "now", "--duration", "1h", "--problems", "sum,product", "--exam", "--weight", "4")
        server.judge(tokens["ann"], "sum", ADD, language="python3")
        site.run("contest", "end", "exam")
        for work, grades in {"h1": (90, 70), "h2": (20, 10), "h3": (60, 40)}.items():
            site.run("homework", "create", work, "--class", "3A", "--problems", "sum", "--due", "+1d")
            for name, grade in zip(("ann", "bob"), grades):
                site.run("homework", "override", work, name, "--grade", str(grade))
        site.run("homework", "create", "next", "--class", "3A", "--problems", "sum", "--due", "+7d")

        def averages() -> list[float]:
            return [row["average"] for row in site.json("class", "grades", "3A")]

        self.assertEqual(averages(), [round((4 * 50 + 90 + 20 + 60) / 7, 2), round((70 + 10 + 40) / 7, 2)])
        weighting = ("/classes/3A/grades", "POST /classes/{id}/grades")
        refused = send_form(wang, *weighting, drop_lowest="1.5", **{"weight-h1": "2"})
        self.assertIn("a whole number from 0 to 100", refused.text)
        self.assertEqual(site.json("homework", "list")[0]["weight"], 1)
        self.assertEqual(send_form(wang, *weighting, drop_lowest="1", **{"weight-h1": "2"}).status, 303)
        terms = ("/homework/h2/students/bob", "POST /homework/{id}/students/{name}")
        self.assertIn("Choose the excuse or the grade", send_form(wang, *terms, excused="on", grade="5").text)
        self.assertEqual(send_form(wang, *terms, excused="on").status, 303)
        site.run("homework", "excuse", "next", "bob")

        # Ann's 20 goes. Bob's 40 is above his average, so dropping it would harm him.
        expected = [round((4 * 50 + 2 * 90 + 60) / 7, 2), round((2 * 70 + 40) / 7, 2)]
        self.assertEqual(
            [(row["average"], row["grades"]["h2"], row["excused"], row["dropped"]) for row in site.json("class", "grades", "3A")],
            [(expected[0], 20, [], ["h2"]), (expected[1], None, ["h2", "next"], [])],
        )
        self.assertEqual([(row["score"], row["excused"]) for row in site.json("homework", "grades", "h2")], [(20, False), (None, True)])
        sheet = list(csv.DictReader(io.StringIO(wang.get("/classes/3A/grades.csv").body.decode("utf-8-sig"))))
        self.assertEqual([(row["h2 (weight 1)"], row["exam (weight 4)"]) for row in sheet], [("dropped (20)", "50"), ("excused", "0")])
        for client, name, average, word in ((ann, "ann", expected[0], "dropped"), (bob, "bob", expected[1], "Excused")):
            self.assertRegex(words_on(client, f"/classes/3A/students/{name}"), f"Average {average}.*Weight 4.*{word}")
        self.assertIn("Average 20", words_on(wang, "/homework/h2/grades"))
        self.assertEqual([name in words_on(wang, "/homework/next/help") for name in ("ann", "bob")], [True, False])
        self.assertEqual(["To do next" in words_on(client, "/") for client in (ann, bob)], [True, False])

        site.run("homework", "excuse", "h2", "bob", "--undo")
        site.run("contest", "edit", "exam", "--weight", "0")
        site.run("class", "edit", "3A", "--drop-lowest", "9")
        self.assertEqual(averages(), [90, 70])
        site.run("class", "create", "3B")
        self.assertEqual(site.json("homework", "copy", "h1", "--class", "3B")[0]["weight"], 2)
        self.assertEqual(site.json("contest", "copy", "exam", "resit", "--start", "+1d")["weight"], 0)
        for weight in ("-1", "heavy", "1001", "nan"):
            self.assertIn("A weight in the term", site.run("homework", "edit", "h1", f"--weight={weight}", status=2).stderr)


if __name__ == "__main__":
    unittest.main()
