"""Each habit of a beginner gets its sentence, with its line, and nothing else does."""

import unittest

from harness import SHARED, SiteTest, needs_shared

C = "#include <stdio.h>\nint main() {\n  long long a, b;\n  scanf(\"%lld%lld\", &a, &b);\n  printf(\"%lld\\n\", a + b);\n}\n"
PYTHON = "a, b = map(int, input().split())\nprint(a + b)\n"
JAVA = """class Sum { public static void main(String[] x) throws Exception {
  var in = new java.util.Scanner(System.in);
  long a = in.nextLong(), b = in.nextLong();
  System.out.println(a + b);
} }
"""
NUMBERED = "".join(f"{n}  {line}\n" for n, line in enumerate(C.splitlines(), 1))

# The file, its verdict, the line to name, and what the sentence must hold.
HABITS = [
    ("a.cpp", "#include <conio.h>\n" + C.replace("}", "getch(); }"), "CE", 1, ["`conio.h` exists only on Windows"]),
    ("a.cpp", C.replace("long long", "__int64").replace("int main", "void main"), "CE", 2, ["`int main`", "`long long`"]),
    ("a.c", C.replace("%lld", "%I64d"), "WA", 4, ["`%lld`"]),
    ("a.c", C.replace("scanf", "scanf_s"), "CE", 4, ["`scanf_s` exists only in Visual Studio"]),
    ("a.cpp", C.replace("}", '  system("pause");\n}'), "CE", 6, ["keeps a window open"]),
    ("a.cpp", "#include <cstdio>\nauto f() { return 1; }\nint main() { char s[9]; gets(s); }", "CE", 3, ["`fgets`"]),
    ("a.c", C.replace("long a", "long\u00a0a"), "CE", 3, ["invisible character in column 12"]),
    ("a.c", C.replace('"%lld%lld"', "“%lld%lld”"), "CE", 4, ["curly quote `“`"]),
    ("a.py", PYTHON.replace("print(", "print（"), "CE", 2, ["`（` in column 6"]),
    ("a.c", C.replace("  printf", "  for (a = a, a < 0, a++)\n  printf"), "CE", 5, ["three parts"]),
    ("a.py", PYTHON + "if a: pass\nelse if b: pass\n", "CE", 4, ["`elif`"]),
    ("a.c", NUMBERED, "CE", 1, ["line number"]),
    ("a.py", f"```python\n{PYTHON}```\n", "CE", 1, ["backticks"]),
    ("a.py", PYTHON.encode("utf-16"), "CE", 0, ["UTF-16"]),
    ("a.c", C.replace("  scanf", '  printf("Give a and b: ");\n  scanf'), "WA", 4, ["prompt or label `Give a and b:`"]),
    ("a.c", C.replace('"%lld\\n"', '"Sum = %lld\\n"'), "WA", 5, ["`Sum =`"]),
    ("a.py", PYTHON.replace("input()", "input('Numbers? ')"), "WA", 1, ["prints its prompt"]),
    ("a.py", PYTHON.replace("print", "print(a, b)\nprint"), "WA", 2, ["more than the answer"]),
    ("a.java", JAVA.replace("  long", '  System.out.println("Go");\n  long'), "WA", 3, ["`Go`"]),
    ("a.c", C.replace("  scanf", '  freopen("out.txt", "w", stdout);\n  scanf'), "WA", 4, ["Remove `freopen`"]),
    ("a.py", "a = int(input())\nb = int(input())\nprint(a + b)", "RTE", 1, ["share a line"]),
    ("a.py", "a = input()\nb = input()\nprint(int(a) + int(b))", "RTE", 2, ["no line left"]),
    ("a.py", PYTHON.replace("print(a + b)", "print a + b"), "CE", 2, ["Python 2"]),
    ("a.py", PYTHON.replace("input", "raw_input"), "RTE", 1, ["`raw_input` is Python 2"]),
    ("a.py", "def down(n):\n    return n and down(n - 1)\ndown(5000)\n" + PYTHON, "RTE", 1, ["setrecursionlimit"]),
    ("a.c", "enum { N = 30000 };\nchar t[N][N];\nint main() { for (int i = 0; i < N * 20000; i += 4096) "
     "((volatile char*)t)[i] = 1; }", "MLE", 2, ["`t` takes 858.3 MB", "256 MB"]),
    ("a.c", C.replace("  printf", "  for (volatile int i = 0;\n       i < 9; i *= 2) {}\n  printf"), "TLE", 6, ["never ends"]),
    ("a.py", "input()\nwhile True:\n    pass\n", "TLE", 2, ["never ends"]),
    ("a.java", JAVA.replace("  System", "  while (a != -7) a = a * 2 % 1000;\n  System"), "TLE", 4, ["never ends"]),
]

IDIOMS = [
    ("a.cpp", "#include <string>\n" + C.replace("  printf", '  if (std::string{"ab"}.contains("b")) printf')),
    ("a.py", "import resource as r\nr.setrlimit(r.RLIMIT_STACK, (r.RLIM_INFINITY, r.RLIM_INFINITY))\n" + PYTHON),
    ("a.py", "import threading\nthreading.stack_size(1 << 29)\n"
     "threading.Thread(target=lambda: print(sum(map(int, input().split())))).start()"),
    ("a.java", "package week1;\npublic " + JAVA),
]


class Habits(SiteTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        for name, a, b in [("sample1", 1, 2), ("2", 40, 17), ("3", 3000000000, 4000000000)]:
            cls.site.write(f"sum/{name}.in", f"{a} {b}\n")
            cls.site.write(f"sum/{name}.out", f"{a + b}\n")
        cls.site.run("problem", "import", "--visible", cls.site.folder / "sum", "--time-limit", "0.5")

    def judge(self, file):
        return self.site.json("judge", "sum", file, "--explain", status=None)

    def test_each_habit_is_named_with_its_line(self):
        for name, source, verdict, line, words in HABITS:
            with self.subTest(words[0], language=name):
                result = self.judge(self.site.write(name, source))
                self.assertEqual(result["verdict"], verdict)
                for word in words:
                    self.assertIn(word, result["explanation"]["message"])
                # A loop's lines take turns.
                self.assertAlmostEqual(result["explanation"].get("line") or 0, line, delta=verdict == "TLE")

    def test_of_branches_with_the_same_label_the_one_that_ran_is_named(self):
        branches = '  if (a > b) printf("Sum: %lld\\n", a + b);\n  else printf("Sum: '
        found = self.judge(self.site.write("a.c", C.replace('  printf("', branches)))["explanation"]
        self.assertIn("line 6 prints the prompt or label `Sum:`", found["message"])

    def test_a_line_that_runs_under_a_wrong_condition_is_not_just_to_be_removed(self):
        source = PYTHON.replace("print(a + b)", "if a >= 0: print(b)\nif a != 0: print(a + b)")
        found = self.judge(self.site.write("a.py", source))["explanation"]
        self.assertIn("line 2 prints more than the answer. Check when that line should run.", found["message"])

    def test_idioms_are_accepted(self):
        for name, source in IDIOMS:
            result = self.judge(self.site.write(name, source))
            self.assertEqual((result["verdict"], result["explanation"]), ("AC", None), source)

    def test_a_habit_that_is_not_the_cause_is_not_blamed(self):
        guarded = '#ifndef ONLINE_JUDGE\n  freopen("in.txt", "r", stdin);\n#endif\n  scanf'
        for source in (C.replace("  scanf", guarded).replace("a + b", "a - b"), C.replace("a + b);", "c); // __int64 （")):
            found = self.judge(self.site.write("a.c", source))["explanation"]
            self.assertIn(found["cause"], ("wrong_output", "unknown_name"))

    def test_a_problem_with_files_says_so(self):
        self.site.run("problem", "import", "--visible", self.site.folder / "sum", "--id", "files")
        self.site.run("problem", "edit", "files", "--input-file", "sum.in", "--output-file", "sum.out")
        result = self.site.json("judge", "files", self.site.write("a.py", PYTHON), "--explain", status=1)
        self.assertIn("written to the file `sum.out`", result["explanation"]["message"])

    @needs_shared
    def test_the_shared_programs(self):
        expected = {"conio": "conio.h", "int64": "long long", "i64d": "%lld", "void-main": "int main",
                    "gets-and-auto": "fgets", "no-break-space": "column", "utf16": "UTF-16", "huge-array": "256 MB",
                    "freopen": "freopen", "prompt": "prompt", "one-per-line": "split()"}
        for file in sorted((SHARED / "inputs/habits").glob("*.*")):
            with self.subTest(file.name):
                result = self.judge(file)
                if file.stem in expected:
                    self.assertIn(expected[file.stem], result["explanation"]["message"])
                else:
                    self.assertEqual(result["verdict"], "AC")


if __name__ == "__main__":
    unittest.main()
