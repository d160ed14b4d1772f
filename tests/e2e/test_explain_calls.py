"""Explanations, new tests and rules on problems whose tests are calls."""

import ast
import json

from client import Client
from harness import SiteTest
from test_explain import PATIENT
from test_explain_site import explanation

LEAST = "def least(values, k):\n    return sorted(values)[:k]\n"
LEAST_TESTS = ["least([6, 2, 8], 2)", "least([], 0)", "least([4], 1)", "least([7, 3, 12, 3, 1, 9], 3)", "least([5, 2, 9, 1, 8], 4)"]
WITHOUT_REPEATS = LEAST.replace("(values)", "(set(values))")

PURSE = """class Purse:
    def __init__(self, coins):
        self.coins = coins

    def add(self, coins):
        self.coins += coins

    def pay(self, price):
        if price > self.coins:
            raise ValueError("too dear")
        self.coins -= price

    def left(self):
        return self.coins
"""
PURSE_TESTS = [
    "p = Purse(9)\np.add(4)\np.pay(2)\np.left()",
    "# it cannot go into debt\nprivate = Purse(3)\nprivate.add(1)\nprivate.pay(1)\nprivate.left()\nprivate.pay(20)\nprivate.left()",
]


class CallTest(SiteTest):
    config = PATIENT

    def install(self, name, solution, tests):
        self.site.write(f"{name}/solution.py", solution)
        self.site.write(f"{name}/sample.calls", tests[0])
        self.site.write(f"{name}/tests.calls", "\n\n".join(tests[1:]))
        self.site.run("problem", "import", self.site.folder / name, "--id", name, "--visible")

    def explain(self, name, source):
        file = self.site.write("wrong.py", source)
        return self.site.json("judge", name, file, "--explain", status=1)["explanation"]


class FailingCalls(CallTest):
    def test_a_function_gets_its_smallest_failing_call(self):
        self.install("least", LEAST, LEAST_TESTS)
        found = self.explain("least", WITHOUT_REPEATS)
        self.assertEqual((found["kind"], found["from_hidden_test"]), ("counterexample", False))
        self.assertEqual(found["input"], "least([1, 1], 2)\n")
        self.assertEqual(found["message"], "`least([1, 1], 2)` should return `[1, 1]`, but yours returns `[1]`.")

        found = self.explain("least", "def least(values, k):\n    first = min(values)\n    return sorted(values)[:k]\n")
        self.assertEqual((found["input"], found["line"]), ("least([], 0)\n", 2))
        self.assertIn("`least([], 0)` should return `[]`, but yours throws `ValueError`.", found["message"])

        found = self.explain("least", LEAST.replace("return sorted(values)[:k]", "print(sorted(values)[:k])"))
        self.assertIn("Return the result instead of printing it.", found["message"])

    def test_a_function_is_not_told_to_read_standard_input(self):
        self.install("opening", LEAST, LEAST_TESTS)
        found = self.explain("opening", "def least(values, k):\n    return open('values.txt').read()\n")
        self.assertIn("FileNotFoundError", found["message"])
        self.assertNotIn("standard input", found["message"])

    def test_a_class_gets_the_shortest_sequence(self):
        self.install("purse", PURSE, PURSE_TESTS)
        found = self.explain("purse", PURSE.replace("raise ValueError(\"too dear\")", "return"))
        self.assertEqual(found["input"], "p = Purse(3)\np.pay(4)\n")
        self.assertEqual(found["message"], "`p.pay(4)` should throw `ValueError`, but yours throws nothing.")

    def test_a_changed_argument_is_named(self):
        self.install("order", "def order(xs):\n    xs.sort()\n", ["order([1, 2])", "order([3, 1, 3, 2])", "order([])"])
        found = self.explain("order", "def order(xs):\n    xs = sorted(xs)\n")
        self.assertIn("`order([2, 1])` should change argument 1 to `[1, 2]`, but yours leaves it as it is.", found["message"])

    def test_no_call_is_shown_that_the_solution_was_not_meant_for(self):
        # No rule of the arguments says that one value is even, but the solution returns a number in every test.
        solution = "def even(xs):\n    return next((x for x in xs if x % 2 == 0), None)\n"
        self.install("even", solution, ["even([1, 4, 3])", "even([6])", "even([5, 5, 8, 2])"])
        found = self.explain("even", "def even(xs):\n    return min([x for x in xs if x % 2 == 0] or [-1])\n")
        values = ast.literal_eval(found["input"].removeprefix("even"))
        self.assertEqual([value % 2 for value in values], [0, 0])

    def test_a_student_sees_the_call_and_nothing_of_a_hidden_test(self):
        tests = ["shout('hi there')", "shout('xylophone')", "shout('')"]
        self.install("shout", "def shout(text):\n    return text.upper()\n", tests)
        self.install("fewest", LEAST, LEAST_TESTS)
        token, server = self.site.add_user("ann"), self.site.serve("--slots", "1")
        ann = Client(server, "ann")

        submission = server.submit(token, "fewest", WITHOUT_REPEATS, language="python3")
        explanation(server, token, submission)
        self.assertIn("<code>least([1, 1], 2)</code> should return <code>[1, 1]</code>", ann.get(f"/submissions/{submission}").text)

        source = "def shout(text):\n    return text[:: -1 if text == 'XYLOPHONE'.lower() else 1].upper()\n"
        submission = server.submit(token, "shout", source, language="python3")
        for shown in (json.dumps(explanation(server, token, submission)), ann.get(f"/submissions/{submission}").text):
            self.assertNotIn("xylophone", shown)
            self.assertNotIn("ENOHPOLYX", shown)


class TeachersTools(CallTest):
    def test_rules_are_listed_widened_and_kept_by_new_calls(self):
        self.install("least", LEAST, LEAST_TESTS)
        rules = self.site.run("problem", "rules", "least", "--bound", "least.values[i].min=-3").stdout
        self.assertIn("values[i] is a whole number, at least -3", rules)
        self.assertIn("Always k ≤ values.length.", rules)
        values, k = ast.literal_eval(self.site.run("problem", "generate", "least", "--seed", "5").stdout.removeprefix("least"))
        self.assertLessEqual(k, len(values))
        self.assertIn("gavel problem rules", self.site.run("problem", "spec", "least", status=2).stderr)

    def test_hardening_exposes_an_accepted_program_once_the_rules_are_confirmed(self):
        self.install("weak", LEAST, [*LEAST_TESTS[:3], "least([7, 3, 7, 1], 2)"])
        token, server = self.site.add_user("bob"), self.site.serve("--slots", "1")
        self.assertEqual(server.result(token, server.submit(token, "weak", WITHOUT_REPEATS, language="python3"))["verdict"], "AC")
        report = self.site.json("problem", "harden", "weak", "--apply", "--budget", "40", status=None)
        self.assertEqual((report["wrongly_accepted"], report["added_tests"]), (1, 0))
        self.site.run("problem", "rules", "weak", "--confirm")
        self.site.run("problem", "export", "weak", self.site.folder / "weak.zip")
        self.assertNotIn("left out", self.site.run("problem", "import", self.site.folder / "weak.zip", "--id", "copy").stdout)
        self.assertEqual(self.site.json("judge", "weak", self.site.write("wrong.py", WITHOUT_REPEATS), status=1)["verdict"], "WA")
