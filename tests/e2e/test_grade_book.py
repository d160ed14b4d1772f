"""A term with an excuse, extra time, marks by hand, weights and a dropped grade, against numbers worked out here."""

import csv
import io
import unittest

from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.select import Select

from browser import BrowserTest
from client import Client
from contests import ADD, import_problems
from forms import open_page
from harness import PASSWORD, SiteTest
from test_grades import words_on

STUDENTS = ("ann", "bob", "cat")
HOMEWORK = ("loops", "lists", "project")
HAND_SHARE = 40
MARKS = {"ann": 80, "bob": 87.5, "cat": 50}
# How many of each problem's four tests a student passes in time. Cat skips the first homework, and Bob is ill for the second.
PASSED = {
    "loops": {"ann": 4, "bob": 1},
    "lists": {"ann": 1, "cat": 3},
    "project": {"ann": 4, "bob": 2, "cat": 3},
    "exam": {"ann": 3, "bob": 1, "cat": 2},
}
# The cells of each row of a table, without their spacing.
CELLS = """return [...document.querySelectorAll(arguments[0])].map(row =>
    [...row.querySelectorAll(arguments[1])].map(cell => cell.textContent.trim().replace(/\\s+/g, " ")))"""


def passing(tests):
    return f"n = int(input())\nprint(2 * n if n <= {tests} else 0)\n"


def shown(number):
    return f"{round(number, 2):g}"


class TermInTheBrowser(BrowserTest):
    config = "[limits]\nsubmissions_per_minute = 100\n"
    maxDiff = None

    @classmethod
    def prepare(cls):
        site = cls.site
        for number in range(1, 5):
            site.write(f"double/data/secret/{number}.in", f"{number}\n")
            site.write(f"double/data/secret/{number}.ans", f"{2 * number}\n")
        for problem in PASSED:
            site.run("problem", "import", "--visible", site.folder / "double", "--id", problem, "--time-limit", "2")
        roster = "username,class,password\n" + "".join(f"{name},7A,{PASSWORD}\n" for name in STUDENTS)
        site.run("user", "import", site.write("roster.csv", roster))
        site.add_user("teacher")
        site.run("class", "add", "7A", "teacher", "--role", "teacher")
        cls.tokens = {name: site.run("user", "token", name).stdout.strip() for name in STUDENTS}

    def become(self, name):
        self.browser.driver.delete_all_cookies()
        self.browser.log_in(name)

    def send(self, student, problem, tests):
        self.server.judge(self.tokens[student], problem, passing(tests), language="python3")

    def hand_in(self, problem):
        for student, tests in PASSED[problem].items():
            self.send(student, problem, tests)

    def control_exam(self, action):
        self.browser.open("/admin/contests/exam/manage")
        self.browser.follow(f"[value={action}]")
        self.browser.follow("[name=confirmed]")

    def own_grades(self, student):
        """The average, and each grade."""
        self.become(student)
        self.browser.open(f"/classes/7A/students/{student}")
        return self.browser.texts("#average") + [cells[0].removesuffix(" of 100") for cells in self.browser.script(CELLS, "#progress tbody tr", "td.number")]

    def term_sheet(self):
        self.browser.open("/classes/7A/grades")
        return dict(zip(STUDENTS, self.browser.script(CELLS, "#grades tbody tr", "td"), strict=True))

    def run_homework(self):
        """Returns the address of each."""
        browser, addresses = self.browser, {}
        for title in HOMEWORK:
            browser.open("/classes/7A/homework")
            browser.fill(title=title, problems=title, start="-1h", due="+7d", hand_share=str(HAND_SHARE) if title == "project" else "")
            browser.follow("#save")
            addresses[title] = browser.path
            self.hand_in(title)
        browser.open(addresses["lists"] + "/students/bob")
        browser.click("[name=excused]")
        browser.follow("#terms .primary")
        for address in addresses.values():
            browser.open(address + "/edit")
            browser.fill(due="now")
            browser.follow("#save")
        return addresses

    def run_exam(self):
        browser = self.browser
        browser.open("/admin/contests/new")
        browser.fill(title="exam", id="exam", start="-1m", duration="2h", freeze="0", problems="exam", weight="4")
        Select(browser.find("[name=rules]")).select_by_value("oi")
        for box in map(browser.find, ("[name=class][value='7A']", "[name=exam]")):
            if not box.is_selected():
                box.click()
        browser.follow("#save")
        self.hand_in("exam")
        browser.open("/contests/exam/students/bob")
        browser.fill(extra="30m")
        browser.follow("#terms .primary")
        self.control_exam("end")

        # Both have the whole answer after the common end, but only Bob has time left.
        self.server.api("/api/v1/submissions", self.tokens["cat"], {"problem": "exam", "source": passing(4), "language": "python3"})
        self.become("bob")
        browser.open("/problems/exam?contest=exam")
        Select(browser.find("main [name=language]")).select_by_value("python3")
        browser.write_source(passing(4))
        browser.follow("#submit button.primary")
        self.server.result(self.tokens["bob"], browser.path.rpartition("/")[2])
        self.become("teacher")
        self.control_exam("end-everyone")

    def test_a_term(self):
        browser = self.browser
        self.become("teacher")
        project = self.run_homework()["project"]
        self.run_exam()

        browser.open("/classes/7A/grades")
        browser.click("#weighting summary")
        weight = browser.find(".weights label:nth-child(3) input")
        weight.clear()
        weight.send_keys("2")
        browser.fill(drop_lowest="1")
        browser.follow("#weighting .primary")

        # Loops and lists weigh 1, the project 2 and the exam 4. An unmarked project is in no average.
        unmarked = {
            "ann": [shown((100 + 4 * 75) / 5), "100", "dropped 25", "mark to come 60", "75"],
            "bob": [shown((25 + 4 * 100) / 5), "25", "Excused", "mark to come 30", "100"],
            "cat": [shown((75 + 4 * 50) / 5), "dropped 0", "75", "mark to come 45", "50"],
        }
        self.assertEqual(self.term_sheet(), unmarked)

        browser.open(project + "/marking")
        browser.follow("#mark-next")
        for student, mark in MARKS.items():
            browser.wait_for_text("h1", student)
            browser.find("[name=mark]").send_keys(str(mark), Keys.ENTER)
        browser.wait_for_text("#marking-progress", "3 of 3 marked")
        ann, bob, cat = (((100 - HAND_SHARE) * 25 * PASSED["project"][name] + HAND_SHARE * MARKS[name]) / 100 for name in STUDENTS)
        self.assertEqual((ann, bob, cat), (92, 65, 65))
        marked = {
            "ann": [shown((100 + 2 * ann + 4 * 75) / 7), "100", "dropped 25", shown(ann), "75"],
            "bob": [shown((2 * bob + 4 * 100) / 6), "dropped 25", "Excused", shown(bob), "100"],
            "cat": [shown((75 + 2 * cat + 4 * 50) / 7), "dropped 0", "75", shown(cat), "50"],
        }
        self.assertEqual(self.term_sheet(), marked)
        browser.wait_for_text("#grades thead", "Marks not released")
        self.assertEqual(self.own_grades("bob"), [cell.replace("to come 30", "to come") for cell in unmarked["bob"]])

        self.become("teacher")
        browser.open(project + "/release")
        browser.follow("#release-form .primary")
        self.assertEqual({student: self.own_grades(student) for student in STUDENTS}, marked)
        self.assertEqual([shown(row["average"]) for row in self.site.json("class", "grades", "7A")], ["83.43", "88.33", "57.86"])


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
