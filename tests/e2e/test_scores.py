"""What a package says about scores and feedback holds, from its import to the student's page and through an export."""

import unittest

from client import Client
from harness import SiteTest

# Says what the program printed, as testlib would have: the first word is its exit status.
PARROT = """#include <stdio.h>
int main(int argc, char** argv) {
    FILE* output = fopen(argv[2], "r");
    int status;
    char said[99];
    fscanf(output, "%d %98[^\\n]", &status, said);
    fprintf(stderr, "%s\\n", said);
    return status;
}"""
MODERN = "problem_format_version: 2025-09\nname: Echo\n"
ECHO = "print(input())"


def polygon(attribute: str = "") -> dict[str, str]:
    return {
        "problem.xml": f"""<problem><judging {attribute}><testset><time-limit>5000</time-limit>
            <memory-limit>134217728</memory-limit><input-path-pattern>%d</input-path-pattern>
            <answer-path-pattern>%d.a</answer-path-pattern><tests><test points="15"/><test points="15"/></tests>
            </testset></judging><assets><checker><source path="check.c"/></checker></assets></problem>""",
        "check.c": PARROT,
        **{name: "1\n" for name in ("1", "1.a", "2", "2.a")},
    }


def echo_tests(folder: str, *values: str) -> dict[str, str]:
    return {f"{folder}/{i}.{side}": f"{value}\n" for i, value in enumerate(values, 1) for side in ("in", "ans")}


class Scores(SiteTest):
    def install(self, name: str, files: dict[str, str]) -> dict:
        for path, content in files.items():
            self.site.write(f"{name}/{path}", content)
        return self.site.json("problem", "import", "--visible", self.site.folder / name, "--id", name)["imported"][0]

    def outcome(self, problem: str, source: str) -> tuple[str, float]:
        result = self.site.json("judge", problem, self.site.write("program.py", source), status=None)
        return result["verdict"], result["score"]

    def test_polygon_points_are_points_or_percentages(self) -> None:
        self.install("points", polygon())
        self.install("percent", polygon('treat-points-from-checker-as-percent="true"'))
        self.assertEqual(self.outcome("points", "print('7 points 10')"), ("WA", 20))
        self.assertEqual(self.outcome("percent", "print('7 points 10')"), ("WA", 3))

    def test_an_exported_checker_decides_for_any_judge(self) -> None:
        self.install("wrapped", polygon())
        done = self.site.run("problem", "export", "wrapped", self.site.folder / "bare")
        self.assertIn("part of its points", done.stderr)
        (self.site.folder / "bare/gavel.yaml").unlink()
        self.install("bare", {})
        for said, verdict in {
            "0 ok": "AC",
            "7 points 15.0 fine": "AC",
            "7 points 14.5": "WA",
            "0 partially correct (0)": "WA",
            "100 partially correct (100)": "AC",
            "3 FAIL": "JE",
        }.items():
            self.assertEqual(self.outcome("bare", f"print('{said}')")[0], verdict, said)

    def test_a_legacy_checker_gives_each_test_its_score(self) -> None:
        checker = "import sys\nopen(sys.argv[3] + '/score.txt', 'w').write(input())\nsys.exit(42)"
        files = {
            "problem.yaml": "type: scoring\nvalidation: custom score\nlimits: {time_limit: 5}",
            "data/testdata.yaml": "on_reject: continue\ngrader_flags: always_accept\nrange: 0 50",
            "output_validators/score.py": checker,
        }
        self.install("legacy", files | echo_tests("data/secret", "5", "40"))
        self.assertEqual(self.outcome("legacy", ECHO), ("AC", 45))

    def test_a_solution_may_leave_the_time_limit_alone(self) -> None:
        files = {
            "problem.yaml": MODERN,
            "submissions/submissions.yaml": "accepted/a.py: {use_for_time_limit: false}",
            "submissions/accepted/a.py": "import time\nwhile time.process_time() < 0.5: pass\n" + ECHO,
            "submissions/accepted/b.py": ECHO,
        }
        notes = self.install("timed", files | echo_tests("data/secret", "1"))["notes"]
        self.assertRegex(" ".join(notes), "derived from accepted/b.py")

    def test_fps_completes_a_submission_with_its_own_code(self) -> None:
        item = """<fps><item><time_limit>5</time_limit><memory_limit>128</memory_limit><test_input>4</test_input>
            <test_output>8</test_output><prepend language="Python">n = int(input())</prepend>
            <append language="Python">print(twice(n))</append>
            <solution language="Python">def twice(x): return x + x</solution></item></fps>"""
        self.install("wrapping", {"a.xml": item})
        self.assertEqual(self.outcome("wrapping", "def twice(x): return 2 * x"), ("AC", 100))
        self.assertEqual(self.site.json("problem", "verify", "wrapping")["submissions"][0]["verdict"], "AC")

    def test_a_dmoj_checker_is_called_as_dmoj_calls_it(self) -> None:
        checker = """from dmoj.result import CheckerResult
def check(process_output, judge_output, point_value, share, **rest):
    return process_output == judge_output or CheckerResult(False, point_value * share / int(process_output))"""
        init = "checker: {name: near.py, args: {share: 0.25}}\ntest_cases: [{in: t/1.in, out: t/1.ans, points: 8}]"
        self.install("dmoj", {"init.yml": init, "near.py": checker} | echo_tests("t", "7"))
        outcomes = [self.outcome("dmoj", source) for source in (ECHO, "print(1)", "print(0)")]
        self.assertEqual(outcomes, [("AC", 8), ("WA", 2), ("JE", 0)])

    def test_students_see_what_the_package_means_for_them(self) -> None:
        checker = """import sys
if input() == open(sys.argv[2]).read().strip(): sys.exit(42)
open(sys.argv[3] + "/judgemessage.txt", "w").write("for the jury")
open(sys.argv[3] + "/teammessage.txt", "w").write("for the student")
sys.exit(43)"""
        files = {
            "problem.yaml": MODERN + "limits: {time_limit: 5}",
            "output_validator/check.py": checker,
            "data/sample/1.in.statement": "shown",
            "data/sample/1.in.download": "downloaded",
            "data/secret/1.yaml": "full_feedback: true\nhint: Think of birds.",
            "data/secret/2.yaml": "hint: Think of fish.",
        }
        self.install("fed", files | echo_tests("data/sample", "cat") | echo_tests("data/secret", "heron", "trout"))
        token, server = self.site.add_user("ann"), self.site.serve()
        student = Client(server, "ann")
        self.assertEqual(student.get("/problems/fed/samples/1.in").text, "downloaded")

        def seen(failing: str) -> list[str]:
            number = server.submit(token, "fed", f"print(input().replace('{failing[:3]}', 'x'))", language="python3")
            return [str(server.result(token, number)), student.get(f"/submissions/{number}").text]

        for failing, shown, hidden in [
            ("cat", ["for the student"], ["heron", "birds"]),
            ("heron", ["for the student", "heron", "Think of birds."], ["trout"]),
            ("trout", [], ["for the student", "trout", "fish", "heron", "birds"]),
        ]:
            for text in seen(failing):
                self.assertEqual([words for words in shown + hidden + ["for the jury"] if words in text], shown, failing)
        self.assertIn("for the jury", self.site.run("judge", "fed", self.site.write("x.py", "print(0)"), status=1).stdout)

    def test_one_testlib_serves_every_later_checker(self) -> None:
        def needy(name: str, more: dict[str, str]) -> str:
            files = {"checker.c": '#include "testlib.h"\nint main() { return STATUS; }'} | echo_tests("tests", "1") | more
            return str([self.site.write(f"{name}/{path}", text) for path, text in files.items()][0].parent)

        self.assertIn("gavel problem testlib", self.site.run("problem", "import", needy("early", {}), status=2).stderr)
        self.site.run("problem", "import", needy("giver", {"testlib.h": "#define STATUS 0\n"}))
        self.site.run("problem", "import", needy("early", {}))
        self.assertEqual(self.outcome("early", ECHO)[0], "AC")

        self.site.run("problem", "testlib", self.site.write("testlib.h", "// testlib\n#define STATUS 1\n"))
        self.site.run("problem", "import", needy("giver", {}))
        self.site.run("problem", "import", needy("late", {}))
        self.assertEqual([self.outcome(problem, ECHO)[0] for problem in ("giver", "late")], ["AC", "WA"])


if __name__ == "__main__":
    unittest.main()
