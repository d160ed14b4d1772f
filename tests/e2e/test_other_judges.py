"""Packages of other judges are built, limited and scored as those judges do, before and after an export."""

import unittest

from client import Client
from harness import SiteTest

TEST = {"1.in": "1\n", "1.out": "2\n"}
DOUBLE = "print(2 * int(input()))"
ONE_CASE = "time_limit: 2\ntest_cases: [{in: 1.in, out: 1.out, points: 5}]\n"


class OtherJudges(SiteTest):
    def install(self, name: str, files: dict[str, str]) -> None:
        """Its export is installed too, as NAME-again."""
        folder = [self.site.write(f"{name}/{path}", content) for path, content in files.items()][0].parent
        self.site.run("problem", "import", str(folder), "--id", name, "--visible")
        self.site.run("problem", "export", name, f"{folder}.zip")
        self.site.run("problem", "import", f"{folder}.zip", "--id", f"{name}-again")

    def expect(self, name: str, source: str, verdict: str, score: float, file: str = "a.py") -> None:
        for problem in (name, f"{name}-again"):
            result = self.site.json("judge", problem, str(self.site.write(file, source)), status=0 if verdict == "AC" else 1)
            self.assertEqual((result["verdict"], result["score"]), (verdict, score), result)

    def test_a_dmoj_function_gets_its_arguments_and_decides(self) -> None:
        checker = """from dmoj.result import CheckerResult
def check(got, want, submission_source, submission_language, case_position, point_value, shares, **rest):
    print("a remark")
    assert (case_position, point_value, submission_language, shares) == (0, 5, "PY3", [1, "2"])
    return CheckerResult(got == want, 2 if b"#" in submission_source else 5)"""
        self.install("function", {"init.yml": ONE_CASE + "checker: {name: c.py, args: {shares: [1, '2']}}", "c.py": checker} | TEST)
        self.expect("function", DOUBLE, "AC", 5)
        self.expect("function", DOUBLE + " # long", "AC", 2)
        self.expect("function", "print('pear')", "WA", 0)

    def test_dmoj_needs_no_flushing(self) -> None:
        talk = '#include <stdio.h>\nint main() { int n; puts("1"); scanf("%d", &n); puts("bye"); return n != 2; }'
        self.install("talk", {"init.yml": ONE_CASE + "unbuffered: true\ninteractive: {files: talk.c}", "talk.c": talk} | TEST)
        self.expect("talk", "import sys\ninput(); print(2); sys.stdin.readline()", "AC", 5)
        self.expect("talk", '#include <stdio.h>\nint main() { char s[9]; scanf("%s", s); puts("2"); scanf("%s", s); }', "AC", 5, "a.c")

    def test_hydros_extra_files_lie_beside_programs(self) -> None:
        checker = '#include <stdio.h>\n#include "word.c"\nint main() { fputs(fopen("table", "r") ? word : "FAIL", stderr); }'
        config = "checker_type: testlib\nchecker: z.c\nuser_extra_files: [lib.c]\njudge_extra_files: [word.c, table]"
        extras = {"word.c": 'char word[] = "ok score(40)";', "table": "", "lib.c": "int two = 2;"}
        self.install("extras", {"config.yaml": config, "z.c": checker} | extras | TEST)
        self.expect("extras", '#include "lib.c"\nint main() { return two - 2; }', "AC", 40, "a.c")

    def test_cms_defines_eval_and_gives_a_checker_its_headers(self) -> None:
        self.install("cms", {
            "task.yaml": "name: cms\ntime_limit: 2\nn_input: 1\ninfile: ''\noutfile: ''", "input/input0.txt": "1\n", "output/output0.txt": "2\n",
            "sol/grader.c": "#ifdef EVAL\nint work(); int main() { return work(); }\n#endif",
            "check/checker.c": '#include "half.h"\nint main() { puts(HALF); }', "check/half.h": '#include <stdio.h>\n#define HALF "0.5"'})
        self.expect("cms", "int work() { return 0; }", "WA", 50, "a.c")

    def test_each_test_has_its_own_limits_until_a_teacher_sets_one(self) -> None:
        case = "cases: [{input: 1.in, output: 1.out}]"
        self.install("limits", {"config.yaml": f"time: 2s\nsubtasks:\n- {{score: 30, time: 50ms, {case}}}\n"
                                               f"- {{score: 30, memory: 16m, {case}}}\n- {{score: 40, {case}}}"} | TEST)
        slow = '#include <stdio.h>\n#include <time.h>\nint main() { while (clock() < 150000) {} puts("2"); }'
        big = '#include <stdio.h>\nvolatile char a[32 << 20];\nint main() { for (int i = 0; i < 32 << 20; i += 4096) a[i] = 1; puts("2"); }'
        self.expect("limits", slow, "TLE", 70, "a.c")
        self.site.run("problem", "edit", "limits", "--time-limit", "2", "--memory-limit", "256")
        page = Client(self.site.serve()).get("/problems/limits").text
        self.assertIn("0.05 – 2 seconds", page)
        self.assertIn("16 MB – 256 MB", page)
        for problem in ("limits", "limits-again"):
            self.site.run("problem", "edit", problem, "--time-limit", "3")
        self.expect("limits", slow, "AC", 100, "a.c")
        self.expect("limits", big, "MLE", 70, "a.c")


if __name__ == "__main__":
    unittest.main()
