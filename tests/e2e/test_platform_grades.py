"""Grades in the forms that Canvas's and Moodle's imports read."""

import csv
import html
import io
import re

from client import Client
from contests import import_problems
from harness import PASSWORD, SiteTest

ROSTER = """Student,ID,SIS User ID,SIS Login ID,Section
"Lee, Ann",11,007,ann@a.example,S
=cmd(),12,202700010001,bo@a.example,S
"Ng, Cy",13,,cy,S
"""
TITLES = {"one": "Loops", "two": "Loops", "total": "Final Grade (2027)", "own": "Section"}


class PlatformGrades(SiteTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        site = cls.site
        import_problems(site)
        site.run("class", "create", "CS1")
        site.run("user", "import", "-", "--class", "CS1", stdin=ROSTER)
        for name, role in (("wang", "teacher"), ("aide", "assistant"), ("dee", "student")):
            site.add_user(name)
            site.run("class", "add", "CS1", name, "--role", role)

        def create(name, days, *options):
            site.run("homework", "create", name, "--class", "CS1", "--problems", "sum", "--due", f"+{days}d", *options)

        for days, (name, title) in enumerate(TITLES.items(), 1):
            create(name, days, "--title", title)
            site.run("homework", "override", name, "ann", "--grade", 80.5 + days)
        site.run("homework", "excuse", "one", "bo")
        site.run("homework", "override", "one", "cy", "--grade", "0")
        create("later", 7, "--title", "Later")
        create("marked", 8, "--title", "Marked", "--hand-share", "50")
        create("blind", 9, "--title", "Blind", "--feedback", "samples")
        for name in ("marked", "blind"):
            site.run("homework", "override", name, "ann", "--grade", "43.21")
        cls.server = site.serve()
        Client(cls.server).post("/register", {"name": "eve", "display_name": "Ann Lee", "password": PASSWORD})
        site.run("class", "add", "CS1", "eve")

    def sheet(self, *command):
        done = self.site.run(*command)
        self.assertNotIn("43.21", done.stdout)
        return list(csv.reader(io.StringIO(done.stdout))), done.stderr

    def test_canvas(self):
        rows, notes = self.sheet("class", "grades", "CS1", "--csv", "--for", "canvas")
        expected = [
            ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Loops", "Loops [two]", "Final grade [2027]", "Section [own]"],
            ["    Points Possible", "", "", "", "", *["100.00"] * 4],
            ["Ann Lee", "11", "007", "ann", "CS1", "81.50", "82.50", "83.50", "84.50"],
            ["'=cmd()", "12", "202700010001", "bo", "CS1", "EX", "", "", ""],
            ["Cy Ng", "13", "", "cy", "CS1", "0.00", "", "", ""],
            ["dee", "", "", "dee", "CS1", "", "", "", ""],
        ]
        self.assertEqual(rows, expected)
        for part in ("marks: Marked.", "results: Blind.", "yet: Later.", "(eve).", "user names: dee."):
            self.assertIn(part, notes)

    def test_moodle_gets_no_row_without_its_one_id(self):
        rows, notes = self.sheet("homework", "grades", "one", "--for", "moodle")
        self.assertEqual(rows, [["Email address", "Full name", "Loops"], ["ann@a.example", "Ann Lee", "81.50"], ["bo@a.example", "'=cmd()", "-"]])
        self.assertIn("finds them: Cy Ng (cy), dee, ", notes)
        self.site.run("user", "edit", "cy", "--student-number", "009")
        self.addCleanup(self.site.run, "user", "edit", "cy", "--student-number", "")
        rows, _ = self.sheet("homework", "grades", "two", "--for", "moodle")
        self.assertEqual([row[::2] for row in rows], [["ID number", "Loops [two]"], ["007", "82.50"], ["202700010001", "-"], ["009", "-"]])

    def test_nothing_to_send_and_other_platforms_are_refused(self):
        self.assertIn("release the marks", self.site.run("homework", "grades", "marked", "--for", "canvas", status=2).stderr)
        self.site.run("class", "grades", "CS1", "--for", "paper", status=2)

    def test_the_teacher_is_told_before_she_downloads_and_an_assistant_gets_no_ids(self):
        wang, aide = Client(self.server, "wang"), Client(self.server, "aide")
        for start, command in (("/classes/CS1/grades", "class grades CS1"), ("/homework/one/grades", "homework grades one")):
            address = re.search(r'id="platform" href="(.*?)"', wang.get(start).text)[1]
            page = wang.get(address).text
            self.assertIn("Cy Ng (cy)", page)
            files = [html.unescape(link) for link in re.findall(r'href="([^"]*platform\.csv.*?)"', page)]
            for file, platform in zip(files, ("canvas", "moodle"), strict=True):
                self.assertEqual(wang.get(file).text, self.site.run(*command.split(), "--for", platform).stdout)
            self.assertNotIn('id="platform"', aide.get(start).text)
            self.assertEqual({aide.get(each).status for each in (address, *files)}, {403})
