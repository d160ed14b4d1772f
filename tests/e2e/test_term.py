"""A teacher runs a term in Chromium: two classes, an assistant, homework of every kind, an exam and a rejudge."""

import csv
import io
import shutil
from fractions import Fraction

from selenium.webdriver.support.select import Select

from browser import Browser, BrowserTest
from client import Client
from contests import ADD, ADD_POSITIVES, MULTIPLY, import_problems, import_thirds
from harness import PASSWORD, wait_for

CLASS = "/classes/3A"
HOMEWORK = "/homework/3a-hw1"
STUDENTS = ("007", "ann", "bob", "cat")
# What each program earns on each problem, before `sum` gets a test with a negative number and after.
SHARES = {("thirds", ADD_POSITIVES): (Fraction(2, 3), Fraction(2, 3)), ("sum", ADD_POSITIVES): (1, Fraction(1, 2))}
WEIGHTS = {"sum": 1, "thirds": 3}
LATE = Fraction(3, 4)


def confirm(browser: Browser, selector: str) -> None:
    browser.script("window.confirm = () => true")
    browser.follow(selector)


class Term(BrowserTest):
    config = "[server]\ntrusted_proxies = ['127.0.0.1']\n"

    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        import_problems(cls.site)
        import_thirds(cls.site, "thirds")
        cls.tokens = {name: cls.site.add_user(name) for name in ("wang", "aide", "cat")}
        cls.site.run("class", "create", "3A")
        cls.site.run("class", "add", "3A", "wang", "--role", "teacher")
        cls.teacher, cls.student = cls.browser, cls.new_browser()

    def test_a_term(self) -> None:
        self.sent: list[tuple[str, str, str, Fraction]] = []
        self.teacher.log_in("wang")
        self.fill_the_class()
        self.set_homework()
        self.hand_in()
        self.help()
        self.answer_a_question()
        self.hand_in_late()
        self.rejudge()
        self.sit_the_exam()
        self.read_the_term()
        self.copy_to_a_second_class()

    def send(self, name: str, problem: str, source: str, worth: Fraction = Fraction(1)) -> dict[str, object]:
        self.sent.append((name, problem, source, worth))
        return self.server.judge(self.tokens[name], problem, source, language="python3")

    def earned(self, name: str, rejudged: bool = False) -> Fraction:
        def best(problem: str) -> Fraction:
            own = [(source, worth) for who, what, source, worth in self.sent if (who, what) == (name, problem)]
            shares = [worth * (1 if source == ADD else SHARES.get((problem, source), (0, 0))[rejudged]) for source, worth in own]
            return max(shares, default=Fraction(0))

        return 100 * sum(weight * best(problem) for problem, weight in WEIGHTS.items()) / sum(WEIGHTS.values())

    def check_sheet(self, expected: list[Fraction]) -> None:
        self.teacher.open(f"{HOMEWORK}/grades")
        for shown, grade in zip(self.teacher.texts("#grades .grade"), expected, strict=True):
            self.assertAlmostEqual(float(shown), grade, delta=0.011)

    def fill_the_class(self) -> None:
        teacher = self.teacher
        teacher.open(f"{CLASS}/members")
        code = teacher.texts("#code")[0]
        teacher.fill(rows=f"username,name,password\n007,James,\nann,Ann,{PASSWORD}\nbob,Bob,{PASSWORD}")
        teacher.follow("#roster button")
        self.assertEqual(teacher.texts(".slip .site"), [self.server.url])
        for name in ("aide", "cat"):
            self.student.log_in(name)
            self.student.open("/classes")
            self.student.fill(code=code.lower())
            self.student.follow("#join-class button")
            self.assertEqual(self.student.path, CLASS)
        teacher.open(f"{CLASS}/members")
        teacher.fill(names="aide")
        Select(teacher.find("[name=role]")).select_by_value("assistant")
        teacher.follow("#add-members button")
        self.tokens |= {name: self.site.run("user", "token", name).stdout.strip() for name in STUDENTS}

    def set_homework(self) -> None:
        teacher = self.teacher
        teacher.open(CLASS)
        teacher.follow("#new-homework")
        teacher.fill(title="Adding", problems="thirds:3", due="+7d", late_until="+9d", late_penalty="25%")
        teacher.click("[data-problem=sum]")
        teacher.follow("#save")
        self.assertEqual(teacher.path, HOMEWORK)

    def hand_in(self) -> None:
        student = self.student
        student.log_in("ann")
        student.wait_for_text("#homework-due", "2 of 2 to do")
        student.open("/problems/sum")
        student.wait_for_text(".contest-strip", "Adding")
        Select(student.find("[name=language]")).select_by_value("python3")
        student.write_source(ADD_POSITIVES)
        student.follow("#submit button.primary")
        student.wait_for_text("#verdict", "Accepted")
        self.sent.append(("ann", "sum", ADD_POSITIVES, Fraction(1)))
        student.open("/")
        student.wait_for_text("#homework-due", "1 of 2 to do")

    def help(self) -> None:
        aide = self.student
        aide.log_in("aide")
        aide.open(f"{HOMEWORK}/help")
        self.assertEqual(aide.texts("#not-started p .badge"), ["James", "Bob", "cat"])
        for name in ("ann", "bob"):
            self.send(name, "thirds", MULTIPLY)
        aide.wait_for_text("#stuck", "Bob")
        aide.wait_for_text(".shared-mistake:has(pre)", "2 students")
        self.assertEqual(aide.texts("#not-started p .badge"), ["James", "cat"])
        aide.open(aide.script("return document.querySelector('.shared-mistake a.button').getAttribute('href')"))
        self.assertNotIn("Bob", aide.texts(".projected-mistake:has(pre)")[0])
        self.assertEqual(Client(self.server, "aide").get(f"{HOMEWORK}/edit").status, 403)
        self.send("ann", "thirds", ADD)
        self.send("bob", "thirds", ADD_POSITIVES)

    def answer_a_question(self) -> None:
        teacher, student = self.teacher, self.student
        student.log_in("ann")
        student.open(HOMEWORK)
        student.follow(".tabs a[href$=clarifications]")
        student.fill(text="May I use <this code>?")
        student.follow("#message button.primary")
        teacher.open(CLASS)
        self.assertIn("Questions waiting for an answer: 1", teacher.texts(".homework-card")[0])
        teacher.open(HOMEWORK)
        teacher.follow("#waiting a")
        teacher.follow("#clarifications a.primary")
        teacher.follow('[name=stock][value="Yes."]')
        student.wait_for_text("#clarifications", "Private answer")
        student.open("/problems/sum")
        student.wait_for_text("#contest-news", "May I use <this code>?")
        student.click("[data-dismiss]")
        wait_for(lambda: " hidden>" in Client(self.server, "ann").get("/notices/news?work=" + HOMEWORK.split("/")[-1]).text)
        student.open(HOMEWORK)
        student.find("#contest-news [data-news][hidden]")
        self.assertNotIn("this code", Client(self.server, "bob").get(f"{HOMEWORK}/clarifications").text)

    def set_terms(self, name: str, **fields: str) -> None:
        self.teacher.open(f"{HOMEWORK}/students/{name}")
        self.teacher.fill(**fields)
        self.teacher.follow("#terms button")

    def hand_in_late(self) -> None:
        self.teacher.open(f"{HOMEWORK}/edit")
        self.teacher.fill(due="now")
        self.teacher.follow("#save")
        self.set_terms("cat", due="+2d")
        self.send("bob", "thirds", ADD, LATE)
        self.send("bob", "sum", ADD_POSITIVES, LATE)
        self.send("cat", "thirds", ADD)
        self.check_sheet([self.earned(name) for name in STUDENTS])
        self.assertEqual([row["late"] for row in self.site.json("homework", "grades", "3a-hw1")], [False, False, True, False])

    def rejudge(self) -> None:
        self.site.run("test", "add", "sum", self.site.write("n.in", "-1 2\n"), "--answer", self.site.write("n.ans", "1\n"))
        self.teacher.follow("#rejudge")
        self.teacher.follow("main form button.primary")
        self.teacher.find("[value=apply]")
        confirm(self.teacher, "[value=apply]")
        self.set_terms("007", grade="40", note="Shown on paper")
        self.homework = [Fraction(40), *(self.earned(name, rejudged=True) for name in STUDENTS[1:])]
        self.check_sheet(self.homework)

    def sit_the_exam(self) -> None:
        teacher, student = self.teacher, self.student
        teacher.open(CLASS)
        teacher.follow("#own-problems")
        teacher.find("#import [name=file]").send_keys(shutil.make_archive(str(self.site.folder / "final"), "zip", self.site.folder / "thirds"))
        teacher.follow("#import button.primary")
        teacher.find("a[href='/admin/problems/final']")
        teacher.open("/admin/problems")
        self.assertEqual(teacher.texts("#problems .row-title"), ["Thirds"])

        teacher.open(CLASS)
        teacher.follow("#new-contest")
        teacher.fill(id="exam", title="Exam", start="now", problems="final", own_time="1h")
        Select(teacher.find("[name=rules]")).select_by_value("oi")
        teacher.click("[name=exam]")
        teacher.follow("#save")

        student.log_in("ann")
        student.open("/contests/exam")
        confirm(student, "#open-problems")
        student.wait_for_text("#contest-problems", "Thirds")
        elsewhere = Client(self.server, "ann", {"X-Forwarded-For": "192.0.2.7"})
        self.assertEqual([elsewhere.get(path).status for path in ("/problems/sum", "/submissions/1/source")], [404, 403])
        self.assertNotIn("this code", elsewhere.get(f"{HOMEWORK}/clarifications").text)
        self.send("ann", "final", ADD)
        last = self.send("ann", "final", ADD_POSITIVES)
        self.assertEqual(("verdict" in last, [test["verdict"] for test in last["tests"]]), (False, ["AC"]))
        student.open(f"/submissions/{last['id']}")
        self.assertEqual(student.texts("#verdict"), ["Received"])

        teacher.open("/contests/exam")
        teacher.wait_for_text("#second-addresses", "192.0.2.7")
        teacher.open("/admin/contests/exam/manage")
        teacher.follow("[value=end]")
        teacher.follow("#effect button")
        student.open(f"/submissions/{last['id']}")
        self.assertEqual(student.texts("#verdict"), ["Wrong Answer"])

    def read_the_term(self) -> None:
        exam = [0, Fraction(200, 3), 0, 0]
        self.site.run("homework", "extend", "3a-hw1", "cat", "--due", "now")
        expected = [[(first + second) / 2, first, second] for first, second in zip(self.homework, exam)]
        self.teacher.open(f"{CLASS}/grades")
        rows = list(csv.reader(io.StringIO(Client(self.server, "wang").get(f"{CLASS}/grades.csv").body.decode("utf-8-sig"))))
        self.assertEqual([row[0] for row in rows], ["id", '="007"', *STUDENTS[1:]])
        for numbers in (self.teacher.texts("#grades .grade"), [cell for row in rows[1:] for cell in row[2:]]):
            for shown, grade in zip(numbers, sum(expected, []), strict=True):
                self.assertAlmostEqual(float(shown), grade, delta=0.011)
        self.student.open(f"{CLASS}/students/ann")
        self.assertAlmostEqual(float(self.student.texts("#average")[0]), expected[1][0], delta=0.011)

    def copy_to_a_second_class(self) -> None:
        teacher = self.teacher
        teacher.open("/classes")
        teacher.fill(id="初三/2 班")
        teacher.follow("#create-class button")
        teacher.fill(names="bob")
        teacher.follow("#add-members button")
        teacher.open(CLASS)
        teacher.click("#copy summary")
        Select(teacher.find("#copy select")).select_by_visible_text("初三/2 班")
        teacher.fill(shift="1w")
        teacher.follow("#copy button")
        self.assertEqual(teacher.texts("h1, .homework-card h2"), ["初三/2 班", "Adding"])
        self.assertEqual([(row["id"], row["score"]) for row in self.site.json("homework", "grades", "2-hw1")], [("bob", 0)])
