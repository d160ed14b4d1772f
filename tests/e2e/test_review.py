"""A teacher reads her class's code: who copied, what changed, and comments on a line."""

import random
import re

from browser import BrowserTest
from client import Client
from harness import wait_for

STEPS = [
    "for {i} in range({n}):\n    {a}.append({i} * {k} % {m})",
    "{a} = sorted({x} + {k} for {x} in {a} if {x} % {m} != 1)",
    "while len({a}) > {k} + {n}:\n    {a}.pop()",
    "if sum({a}) > {k} and {n} < {m}:\n    {a} = {a}[::-1] + [{n} - {k}]",
    "{a} = [max({x}, {k}) // {m} for {x} in {a}] + [{n} ** 2]",
    "{a}.insert({k} % (len({a}) + 1), abs({n} - {m}))",
]


def essay(seed, names="inxa"):
    """A program that prints twice its input after work of its author's own."""
    chance = random.Random(seed)
    i, n, x, a = names
    steps = [chance.choice(STEPS).format(i=i, n=n, x=x, a=a, k=chance.randrange(2, 99), m=chance.randrange(2, 99))
             for _ in range(12)]
    return "\n".join([f"{n} = int(input())", f"{a} = []", *steps, f"print(2 * {n} + 0 * len({a}))", ""])


class Review(BrowserTest):
    config = "[limits]\nsubmissions_per_minute = 100\n"

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        site = cls.site
        site.write("double/1.in", "4\n")
        site.write("double/1.out", "8\n")
        site.run("problem", "import", "--visible", site.folder / "double", "--time-limit", "2")
        students = [f"s{number}" for number in range(31)]
        for name in ("teacher", "stranger", "s7", "s8"):
            site.add_user(name)
        site.run("user", "import", site.write("roster.csv", "username\n" + "\n".join(students)))
        for name, teacher in (("7A", "teacher"), ("7B", "stranger")):
            site.run("class", "create", name)
            site.run("class", "add", name, teacher, "--role", "teacher")
        site.run("class", "add", "7A", *students)
        site.run("homework", "create", "week1", "--class", "7A", "--problems", "double", "--due", "+7d")
        cls.tokens = {name: site.run("user", "token", name).stdout.strip() for name in students}
        copy = "import math\n\ndef spare(q):\n    return q * q\n\n# My own work.\n" + essay(7, ("step", "count", "item", "items"))
        sources = [("s7", essay(7).replace("2 * n", "3 * n")), *((f"s{n}", essay(n)) for n in range(30)), ("s30", copy)]
        sent = [(name, cls.server.submit(cls.tokens[name], "double", source, language="python3")) for name, source in sources]
        for name, number in sent:
            cls.server.result(cls.tokens[name], number)
        cls.ids = dict(sent)

    def test_a_disguised_copy_is_found_among_thirty_and_only_the_teacher_sees_it(self):
        browser = self.browser
        browser.log_in("teacher")
        browser.open("/homework/week1/grades")
        browser.follow("a[href^='/similarity']")
        browser.follow("main form button.primary")
        wait_for(lambda: browser.texts("#pairs"))
        self.assertEqual(browser.texts("#clusters a"), ["s7", "s30"])
        browser.follow("#pairs a")
        marked = "".join(browser.texts(".marked"))
        self.assertIn("items", marked)
        self.assertNotIn("spare", marked)

        for name, status in (("stranger", 404), ("s7", 403)):
            self.assertEqual(Client(self.server, name).get("/similarity/contest/week1").status, status, name)
            self.assertIn(Client(self.server, name).get(browser.path).status, (403, 404), name)
        self.assertEqual(Client(self.server, "teacher").get("/similarity/problem/double").status, 403)

    def test_the_command_ranks_submissions_and_files(self):
        for scope in (("--homework", "week1"), ("--problem", "double")):
            first, second = self.site.json("similarity", *scope, "--top", "2")
            self.assertEqual((first["a"], first["b"]), (self.ids["s7"], self.ids["s30"]))
            self.assertGreater(first["score"], 2 * second["score"])
        files = [str(self.site.write(f"{n}.py", text)) for n, text in enumerate([essay(1), essay(2), essay(1, "pqrs")])]
        pairs = self.site.json("similarity", *files, "--top", "0")
        self.assertEqual((len(pairs), pairs[0]["a"], pairs[0]["b"]), (3, files[0], files[2]))
        self.assertLess(self.site.json("similarity", *files, "--template", files[0])[0]["score"], 0.1)
        self.site.run("similarity", status=2)

    def test_a_student_is_told_of_a_comment_that_nobody_else_sees(self):
        page = f"/submissions/{self.ids['s7']}"
        for name in ("stranger", "s8"):
            self.assertIn(Client(self.server, name).post(f"{page}/comments", {"line": "1", "text": "x"}).status, (403, 404))
        refused = Client(self.server, "teacher").post(f"{page}/comments", {"line": "999", "text": "Kept words"})
        self.assertEqual((refused.status, "Kept words" in refused.text), (422, True))

        browser = self.browser
        browser.log_in("teacher")
        browser.open(page)
        browser.fill(line="2", text="Name this <b>list</b>.")
        browser.follow("#comments button.primary")
        self.assertNotIn("Name this", Client(self.server, "s8").get(page).text)

        browser.driver.delete_all_cookies()
        browser.log_in("s7")
        browser.follow("#commented a")
        self.assertEqual(browser.texts(".comment code, .comment-text"), ["a = []", "Name this <b>list</b>."])
        self.assertEqual(browser.texts("#commented"), [])

    def test_the_changes_between_two_attempts(self):
        page = f"/submissions/{self.ids['s7']}/changes"
        shown = Client(self.server, "s7").get(page).text
        self.assertEqual(re.findall(r"<(ins|del)>print\((\d)", shown), [("del", "3"), ("ins", "2")])
        self.assertIn(Client(self.server, "s7").get(f"{page}?since={self.ids['s8']}").status, (403, 404))
