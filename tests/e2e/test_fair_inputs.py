"""Which inputs a student is shown, and how a class's failures are grouped."""

import re

from client import Client
from harness import wait_for
from test_explain_plain import DOUBLE, NUMBERS, WRONG_DOUBLE, PlainTest, install
from test_explain_site import explanation

SIMPLER_PASS = "Every simpler input that we tried gets the right answer"


class ShortBudget(PlainTest):
    config = "[limits]\nexplanation_seconds = 2\n"

    def test_a_sample_that_timed_out_is_shown_without_another_run(self) -> None:
        install(self.site, "slow", NUMBERS, {"sol.py": DOUBLE, "gavel.yaml": "time_limit: 0.7\n"})
        self.assertEqual(self.explain("slow", "while True:\n    pass\n")["input"], NUMBERS[0])


class FairInputs(PlainTest):
    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        cls.students = [cls.site.add_user(name) for name in ("ann", "bob", "cat", "dan")]
        cls.site.add_user("teacher", admin=True)
        cls.server = cls.site.serve()

    def explained(self, student: int, problem: str, source: str) -> tuple[int, dict]:
        submission = self.server.submit(self.students[student], problem, source, language="python3")
        return submission, explanation(self.server, self.students[student], submission)

    def test_an_input_that_accepted_programs_dispute_goes_to_the_teacher(self) -> None:
        install(self.site, "votes", NUMBERS, {"sol.py": DOUBLE})
        first = self.explained(0, "votes", WRONG_DOUBLE)[1]["input"]
        differs = f"n = int(input())\nprint(0 if n == {int(first)} else 2 * n)\n"
        for student, source in ((1, differs), (2, DOUBLE)):
            self.server.judge(self.students[student], "votes", source, language="python3")
        self.assertEqual(self.explained(0, "votes", WRONG_DOUBLE)[1]["input"], first)
        self.server.judge(self.students[3], "votes", differs, language="python3")
        shown = self.explained(0, "votes", WRONG_DOUBLE)[1]["input"]
        self.assertEqual((int(shown) % 7, shown == first), (0, False))
        self.assertEqual(self.site.json("problem", "explanations", "votes")["disputed"], [first])
        self.assertIn("2 of 3 accepted programs", Client(self.server, "teacher").get("/admin/problems/votes/explanations").text)

    def test_simpler_inputs_are_said_to_pass_only_if_one_did(self) -> None:
        install(self.site, "simpler", NUMBERS, {"sol.py": DOUBLE})
        ann = Client(self.server, "ann")
        for source, is_said in ((WRONG_DOUBLE, True), ("print(-int(input()) - 1)\n", False)):
            submission, _ = self.explained(0, "simpler", source)
            self.assertEqual(SIMPLER_PASS in ann.get(f"/submissions/{submission}").text, is_said)

    def test_an_input_that_the_solution_cannot_read_is_dropped(self) -> None:
        solution = '''#include <stdio.h>
int main(void) { int a = 0, b = 0, c = 0; scanf("%d %d %d", &a, &b, &c); printf("%d\\n", a + b + c); }'''
        inputs = ["8 7\n6\n", "8 7\n5\n", "8 7\n9\n", "9 8 7\n", "9 8 1\n", "9 8 3\n"]
        install(self.site, "three", inputs, {"sol.c": solution})
        needs_three = "import sys\na, b, c = map(int, sys.stdin.read().split())\nprint(a + b + c * (c > 1))\n"
        self.assertEqual(len(self.explain("three", needs_three)["input"].split()), 3)

    def test_inputs_end_without_a_line_end_where_the_tests_do(self) -> None:
        install(self.site, "open", ["5", "700", "1", "1000"], {"sol.py": DOUBLE})
        found = self.explain("open", "import sys\ntext = sys.stdin.read()\nprint(2 * int(text[:-1] or text))\n")
        self.assertEqual((len(found["input"]), found["from_hidden_test"]), (2, False))

    def test_a_lone_hidden_test_is_not_generated_again(self) -> None:
        install(self.site, "lone", [], {"sol.py": DOUBLE, "1.in": "918273645\n"})
        found = self.explain("lone", "n = int(input())\nprint(0 if n == 918273645 else 2 * n)\n")
        self.assertTrue(found["from_hidden_test"])

    def test_help_groups_by_cause_and_then_by_input_and_output(self) -> None:
        install(self.site, "help", NUMBERS, {"sol.py": DOUBLE})
        self.site.run("class", "create", "3A")
        self.site.run("class", "add", "3A", "ann", "bob", "cat", "dan")
        self.site.run("homework", "create", "week1", "--class", "3A", "--problems", "help", "--due", "+1d")
        sources = ("input()\nprint(777)", "input()\nprint(888)", "n = int(input())\nprint(2 * n if n != 5 else 1 // 0)", "print(2 * int(input()) // 0)")
        for student, source in enumerate(sources):
            self.explained(student, "help", source)
        teacher = Client(self.server, "teacher")
        page = wait_for(lambda: (text := teacher.get("/homework/week1/help").text).count("shared-mistake") and text, "the groups")
        cards = page.split('class="card stack shared-mistake"')[1:]
        names = [sorted(set(re.findall(r">(ann|bob|cat|dan)</a>", card))) for card in cards]
        self.assertEqual(sorted(names), [["ann"], ["bob"], ["cat", "dan"]])
