"""Explanations on problems that are only tests and a solution."""

from pathlib import Path
from typing import Any

from classroom import EXERCISES
from harness import Site, SiteTest
from test_explain import PATIENT

DOUBLE = "print(2 * int(input()))\n"
WRONG_DOUBLE = "n = int(input())\nprint(2 * n if n % 7 else 0)\n"
NUMBERS = ["5\n", "700\n", "1\n", "1000\n"]
ARRAYS = ["3\n1 5 2\n", "1\n4\n", "6\n9 9 1 1 3 10\n", "5\n2 2 8 1 1\n", "4\n1 10 3 3\n"]
# Where the greatest number is. In these tests it is never there twice, although other numbers are.
PLACE = """#include <cstdio>
int main() {
    int count = 0, best = 0, place = 0, number = 0;
    std::scanf("%d", &count);
    for (int i = 1; i <= count; ++i) {
        std::scanf("%d", &number);
        if (number > best) best = number, place = i;
    }
    std::printf("%d\\n", place);
}
"""
FIRST_PLACE = "input()\na = list(map(int, input().split()))\nprint(a.index(max(a)) + 1)\n"
LAST_PLACE = "n = int(input())\na = list(map(int, input().split()))[::-1]\nprint(n - a.index(max(a)))\n"
# It breaks ties the other way, which is no mistake, and is wrong from six numbers on.
LAST_PLACE_OF_FIVE = "input()\na = list(map(int, input().split()))[:5][::-1]\nprint(len(a) - a.index(max(a)))\n"
# The statement promises that exactly one number is a multiple of 7, which no grammar would guess.
SEVENS = ["3\n1 14 2\n", "1\n7\n", "6\n9 9 1 1 3 21\n", "5\n2 28 8 1 1\n", "4\n35 10 3 3\n", "2\n1 7\n"]
FIND_SEVEN = """#include <stdio.h>
int main() {
    int count, number, place = 0;
    scanf("%d", &count);
    for (int i = 1; i <= count; ++i) {
        scanf("%d", &number);
        if (number % 7 == 0) place = i;
    }
    printf("%d\\n", place);
}
"""
FIND_SEVEN_IN_PYTHON = """input()
place = 0
for i, number in enumerate(input().split()):
    if int(number) % 7 == 0:
        place = i + 1
print(place)
"""
# It relies on the promise, which is no mistake, and is wrong for the sixth place.
FIRST_SEVEN_OF_FIVE = "input()\nprint(min([int(a) % 7 for a in input().split()].index(0) + 1, 5))\n"


def install(site: Site, name: str, inputs: list[str], files: dict[str, str]) -> None:
    """The first input is the sample."""
    for path, text in {**files, **{f"{number or 'sample'}.in": text for number, text in enumerate(inputs)}}.items():
        site.write(f"{name}/{path}", text)
    site.run("problem", "import", "--visible", site.folder / name, "--id", name)


def install_package(site: Site, name: str, files: dict[str, str], settings: str = "") -> None:
    described = {"problem.yaml": f"problem_format_version: 2025-09\nname: {name}\nlimits: {{time_limit: 1}}\n{settings}"}
    install(site, name, [], {**described, "statement/problem.en.md": "Solve it.\n", **files})


class PlainTest(SiteTest):
    config = PATIENT

    def explain(self, problem: str, source: str | Path, name: str = "main.py") -> Any:
        file = self.site.write(name, source) if isinstance(source, str) else source
        return self.site.json("judge", problem, file, "--explain", status=1)["explanation"]


class Classroom(PlainTest):
    def check(self, name: str, mistake: str) -> Any:
        exercise = EXERCISES[name]
        exercise.install(self.site)
        found = self.explain(name, exercise.write_mistake(self.site, mistake))
        self.assertEqual((found["from_hidden_test"], found["validated"]), (False, False))
        self.assertTrue(exercise.is_valid(found["input"]), found["input"])
        self.assertLessEqual(len(found["input"]), 100)
        self.assertNotIn(found["input"], exercise.inputs())
        self.assertEqual(self.site.run("problem", "solve", name, stdin=found["input"]).stdout, found["expected"])
        self.assertNotEqual(found["output"], found["expected"])
        return found

    def test_an_overflow_in_java(self) -> None:
        self.assertGreater(abs(int(self.check("total", "in_java")["expected"])), 2**31 - 1)

    def test_a_tolerance_decides_as_in_judging(self) -> None:
        found = self.check("average", "whole_sum")
        self.assertGreater(abs(float(found["expected"]) - float(found["output"])), 1e-4)

    def test_cases_before_a_sentinel_in_python(self) -> None:
        self.assertTrue(self.check("digits", "only_once")["input"].endswith("\n0\n"))

    def test_a_matrix_in_c(self) -> None:
        self.assertNotIn("left over", self.check("columns", "square_only")["message"])


class RightAnswers(PlainTest):
    def assert_no_tie(self, found: Any) -> None:
        values = list(map(int, found["input"].split()[1:]))
        self.assertNotEqual(values[int(found["output"]) - 1], max(values))

    def test_a_quoted_line_keeps_its_indentation_readable(self) -> None:
        install(self.site, "tabs", NUMBERS, {"sol.py": DOUBLE})
        source = self.site.write("tabs.py", "if input():\n\tprint(1 // 0)\n")
        self.assertIn("Line 2:\n        print(1 // 0)", self.site.run("judge", "tabs", source, "--explain", status=1).stdout)

    def test_two_solutions_must_agree(self) -> None:
        install(self.site, "two", ARRAYS, {"sol.py": FIRST_PLACE, "std.py": LAST_PLACE})
        self.assert_no_tie(self.explain("two", LAST_PLACE_OF_FIVE))

    def test_a_tie_that_the_tests_leave_open_is_not_held_against_a_program(self) -> None:
        install(self.site, "tie", ARRAYS, {"sol.cpp": PLACE})
        self.assert_no_tie(self.explain("tie", LAST_PLACE_OF_FIVE))

    def test_a_promise_that_shows_only_in_the_solutions_steps_is_kept(self) -> None:
        for name, solution in {"c": FIND_SEVEN, "cpp": FIND_SEVEN, "py": FIND_SEVEN_IN_PYTHON}.items():
            with self.subTest(name):
                install(self.site, f"seven-{name}", SEVENS, {f"sol.{name}": solution})
                found = self.explain(f"seven-{name}", FIRST_SEVEN_OF_FIVE)
                self.assertFalse(found["from_hidden_test"])
                self.assertEqual([int(word) % 7 == 0 for word in found["input"].split()[1:]], [False] * 5 + [True])

    def test_a_statement_that_allows_any_answer_needs_a_checker(self) -> None:
        statement = "Find the greatest. If there are several, print **any** of them.\n"
        install(self.site, "any", [*ARRAYS, "2\n3 3\n"], {"sol.py": FIRST_PLACE, "statement.md": statement})
        found = self.explain("any", LAST_PLACE)
        self.assertEqual((found["kind"], found["cause"], "input" in found), ("hint", "several_answers", False))
        self.assertIn("Add a checker", self.site.json("problem", "explanations", "any")["next_step"])

    def test_a_checker_decides(self) -> None:
        checker = """import sys
values = list(map(int, open(sys.argv[1]).read().split()[1:]))
sys.exit(values[int(open(sys.argv[3]).read()) - 1] != max(values))
"""
        install(self.site, "checked", [*ARRAYS, "2\n3 3\n"], {"sol.py": FIRST_PLACE, "spj.py": checker})
        self.assert_no_tie(self.explain("checked", LAST_PLACE_OF_FIVE))

    def test_an_input_on_which_the_solution_is_undefined_is_dropped(self) -> None:
        product = '#include <stdio.h>\nint main() { int a, b; scanf("%d %d", &a, &b); printf("%d\\n", a * b); }\n'
        inputs = ["2 3\n", "1000000 1\n", "1 1000000\n", "1000 999\n", "7 77\n"]
        install(self.site, "product", inputs, {"sol.c": product})
        found = self.explain("product", "a, b = map(int, input().split())\nprint(a * b + (b % 37 == 0))\n")
        self.assertEqual(int(found["input"].split()[1]) % 37, 0)
        self.assertEqual(int(found["output"]), int(found["expected"]) + 1)


class Honesty(PlainTest):
    def test_a_found_input_is_shown_though_a_hidden_test_equals_it(self) -> None:
        install(self.site, "tiny", ["2\n", "1\n", "9\n", "5\n"], {"sol.py": DOUBLE})
        found = self.explain("tiny", "n = int(input())\nprint(2 * n if n > 1 else 1)\n")
        self.assertEqual((found["input"], found["from_hidden_test"]), ("1\n", False))

    def test_only_an_experiment_blames_the_case_before(self) -> None:
        def cases(count: int) -> str:
            return f"{count}\n" + "".join(f"{(7 * i + count) % 50 + 1}\n" for i in range(count))

        each = "for _ in range(int(input())):\n    print(2 * int(input()))\n"
        install(self.site, "cases", [cases(1), cases(2), cases(20), cases(9)], {"sol.py": each})
        carried = self.explain("cases", "t = 0\nfor _ in range(int(input())):\n    t += int(input())\n    print(2 * t)\n")
        self.assertIn("left over from the case before", carried["message"])
        short = self.explain("cases", "a = [0] * 5\nfor i in range(int(input())):\n    a[i] = int(input())\n    print(2 * a[i])\n")
        self.assertEqual((short["cause"], short["input"].split()[0]), ("index_outside", "6"))
        self.assertNotIn("left over", short["message"])
        greedy = self.explain("cases", each + "input()\n")
        self.assertEqual((greedy["message"], greedy["line"]), ("Your program tries to read more than the input holds.", 3))

    def test_an_interactive_problem_shows_its_dialogue(self) -> None:
        interactor = "import sys\nn = int(open(sys.argv[1]).read())\nprint(n, flush=True)\nsys.exit(42 if int(input()) == 2 * n else 43)\n"
        tests = {"data/sample/1.in": "4\n", "data/sample/1.ans": "", "data/secret/1.in": "31339\n", "data/secret/1.ans": ""}
        install_package(self.site, "talk", {**tests, "output_validator/judge.py": interactor}, "type: interactive\n")
        found = self.explain("talk", "print(3 * int(input()))\n")
        self.assertEqual((found["cause"], found["dialogue"]), ("dialogue_fails", "<4\n>12\n"))
        found = self.explain("talk", WRONG_DOUBLE)
        self.assertEqual((found["cause"], found["dialogue"]), ("dialogue_passes", "<4\n>8\n"))


class LongLimit(PlainTest):
    config = "[limits]\nexplanation_seconds = 12\n"

    def test_a_slow_program_is_told_so_although_its_test_cannot_be_repeated_in_time(self) -> None:
        install(self.site, "long", [*ARRAYS, "2000\n" + " ".join(["7"] * 2000) + "\n"], {"sol.py": "print(input())\n"})
        self.site.run("problem", "edit", "long", "--time-limit", "4")
        found = self.explain("long", "n = int(input())\nwhile n > 1000:\n    pass\nprint(n)\n")
        self.assertEqual((found["cause"], "input" in found), ("too_slow", False))


class Grammars(PlainTest):
    def generated(self, problem: str) -> list[int]:
        return [int(self.site.run("problem", "generate", problem, "--seed", seed).stdout) for seed in range(6)]

    def test_the_admins_grammar_takes_the_place_of_the_inferred_one(self) -> None:
        install(self.site, "double", NUMBERS, {"sol.py": DOUBLE})
        inferred = self.site.json("problem", "spec", "double")
        self.assertEqual(inferred["origin"], "inferred")
        self.assertEqual(self.generated("double"), self.generated("double"))
        self.assertTrue(all(1 <= value <= 1000 for value in self.generated("double")))

        for text, words in [("INT(1, \n", "1"), ('STRING("x") NEWLINE\n', "accepts none of the tests")]:
            refusal = self.site.run("problem", "spec", "double", "--set", self.site.write("bad.ctd", text), status=2)
            self.assertIn(words, refusal.stderr)
        self.assertEqual(self.site.json("problem", "spec", "double"), inferred)

        narrow = "INT(600, 1000) NEWLINE\n"
        saved = self.site.run("problem", "spec", "double", "--set", self.site.write("narrow.ctd", narrow))
        self.assertIn("rejects 2 of the 4 tests", saved.stderr)
        self.assertEqual(self.site.json("problem", "spec", "double"), {"text": narrow, "origin": "admin"})
        self.assertGreaterEqual(min(self.generated("double")), 600)
        found = self.explain("double", WRONG_DOUBLE)
        self.assertEqual((found["validated"], int(found["input"]) >= 600), (True, True))
        self.assertEqual(self.site.json("problem", "spec", "double", "--unset"), inferred)

    def test_a_packages_grammar_validates_and_is_exported(self) -> None:
        grammar = "INT(1, 2000) NEWLINE\n"
        tests = {"data/sample/1.in": "5\n", "data/sample/1.ans": "10\n", "data/secret/1.in": "700\n", "data/secret/1.ans": "1400\n"}
        files = {**tests, "input_validators/input.ctd": grammar, "submissions/accepted/a.py": DOUBLE}
        install_package(self.site, "written", files)
        self.assertTrue(self.explain("written", WRONG_DOUBLE)["validated"])
        for value, status in [(2001, 2), (2000, 0)]:
            added = self.site.write("added.in", f"{value}\n"), "--answer", self.site.write("added.ans", f"{2 * value}\n")
            self.site.run("test", "add", "written", *added, status=status)
        self.site.run("problem", "export", "written", self.site.folder / "exported.zip")
        self.site.run("problem", "import", "--visible", self.site.folder / "exported.zip", "--id", "again")
        self.assertEqual(self.site.json("problem", "spec", "again"), {"text": grammar, "origin": "package"})

    def test_the_validator_has_the_last_word_unless_it_fails_the_tests(self) -> None:
        tests = {f"data/secret/{n}.{kind}": f"{n * factor}\n" for n in (2, 700, 1000) for kind, factor in (("in", 1), ("ans", 2))}
        files = {**tests, "submissions/accepted/a.py": DOUBLE}
        install_package(self.site, "even", {**files, "input_validators/v.py": "exit(42 + (int(input()) % 10 not in (0, 2)))\n"})
        found = self.explain("even", WRONG_DOUBLE)
        self.assertEqual((found["validated"], int(found["input"]) % 10 in (0, 2)), (True, True))
        self.assertEqual({value % 10 for value in self.generated("even")} - {0, 2}, set())
        install_package(self.site, "old", {**files, "input_validators/v.py": "print 'Python 2'\n"})
        self.assertFalse(self.explain("old", WRONG_DOUBLE)["validated"])

    def test_hardening_uses_it_and_says_when_it_checked_nothing(self) -> None:
        install(self.site, "weak", ["5\n", "1\n", "1000\n"], {"sol.py": DOUBLE})
        token, server = self.site.add_user("ann"), self.site.serve()
        self.assertEqual(server.judge(token, "weak", WRONG_DOUBLE, language="python3")["verdict"], "AC")
        server.stop()
        report = self.site.json("problem", "harden", "weak", "--apply", "--budget", "900")
        self.assertEqual((report["wrongly_accepted"], report["validated"], report["added_tests"]), (1, False, 0))
        self.site.run("problem", "rules", "weak", "--confirm")
        self.assertEqual(len(self.site.json("test", "list", "weak")), 3 + report["held_tests"])
        self.assertFalse(self.explain("weak", WRONG_DOUBLE)["from_hidden_test"])

        install(self.site, "bare", ["5\n"], {"sample.out": "10\n"})
        self.assertIn("Nothing could be checked", self.site.run("problem", "harden", "bare", status=2).stderr)
