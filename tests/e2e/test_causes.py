"""A beginner's mistake gets its sentence and its line, and only where that is true."""

import textwrap
import unittest

from client import Client
from harness import SiteTest
from test_explain_site import explanation

C = """#include <stdio.h>
int main(void) {
    int a = 0, b = 0;
    scanf("%d %d", &a, &b);
    printf("Total: %d\\n", a + b);
    printf("Mean: %.2f\\n", (a + b) / 2.0);
    return 0;
}
"""
PYTHON = """a, b = map(int, input().split())
print("Total:", a + b)
print(f"Mean: {(a + b) / 2:.2f}")
"""
JAVA = """import java.util.Scanner;
class Pair {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int a = in.nextInt(), b = in.nextInt();
        System.out.println("Total: " + (a + b));
        System.out.printf("Mean: %.2f%n", (a + b) / 2.0);
    }
}
"""
SOURCES = {"c": C, "cpp": C, "py": PYTHON, "java": JAVA}
ADDING = "#include <stdio.h>\nint add(int a, int b) {\n    if (a < 0) return 0;\n}\n"

# The language, a change to its source, the cause, the line, and what the message must hold.
NEARLY_RIGHT = [
    ("py", "Total", "Totla", "misspelt_output", 2, "`Totla` for `Total`"),
    ("c", "Mean", "MEAN", "letter_case", 6, "`MEAN` for `Mean`"),
    ("py", "Mean:", "Mean", "punctuation", 3, "leaves out a sign"),
    ("c", "%d\\n", "%d!\\n", "punctuation", 5, "extra sign"),
    ("c", "Total: ", "Total:", "spacing", 5, "`Total:␣"),
    ("c", "%d\\n", "%d ", "line_breaks", 5, "↵Mean:`"),
    ("c", "%.2f", "%f", "number_format", 6, "decimals must be 2"),
    ("py", "Mean", "Average", "wrong_words", 3, "`Average` where `Mean`"),
    ("py", '"Total:", ', "", "wrong_words", 2, "leaves out `Total:`"),
    ("java", "Mean", "Maen", "misspelt_output", 7, "`Maen` for `Mean`"),
]
WARNED = [
    ("c", "return 0", "return a + 1", "exit_status", 7, "`return 0;`"),
    ("c", "&b", "b", "missing_ampersand", 4, "`&b`"),
    ("cpp", "2.0", "2", "wrong_format", 6, "`%.2f` is for `double`"),
    ("c", '%d\\n", a + b', '%d\\n", (double)a + b', "wrong_format", 5, "type `double`"),
    ("c", "    printf(\"Total", "    if (a = 0) return 0;\n    printf(\"Total", "assignment_in_condition", 5, "`==`"),
    ("c", "    printf(\"Total", "    if (a < -999);\n        a = 9;\n    printf(\"Total", "stray_semicolon", 5, "Remove the `;`"),
]
GUESSED = [
    ("c", "(a + b) / 2.0", "(double)((a + b) / 2)", "wrong_type", 6, "two whole numbers"),
    ("py", "/ 2", "// 2", "wrong_type", 3, "`//` drops"),
    ("py", 'print("Total:", a + b)', 't = a\nt =+ b\nprint("Total:", t)', "habit", 3, "`+=`"),
    ("py", 'print("T', 'if a == 777 or 888:\n    a += 1\nprint("T', "habit", 2, "Repeat `a ==`"),
    ("c", '    printf("T', '    if (a == 777 || 888) a++;\n    printf("T', "habit", 5, "Repeat `a ==`"),
    ("py", 'print("Total:"', 's = "Total;"\ns.replace(";", ":")\nprint(s', "habit", 3, "`s =`"),
    ("c", '    printf("T', '    if (777 < a <= 888) a++;\n    printf("T', "habit", 5, "chains two"),
    ("py", 'f"', '"', "habit", 3, "an `f`"),
    ("py", 'print("Total:", a + b)', 'def show():\n    print("Total:", a + b)\nprint(show())', "missing_return", 4, "`show` returns"),
    ("py", PYTHON, "def main():\n" + textwrap.indent(PYTHON, "    "), "habit", 1, "Add `main()`"),
]
HABITS = [
    ("c", "\\n", "/n", "habit", 5, "prints `/n`"),
    ("c", "    return", '    printf("\\b");\n    return', "habit", 7, "prints `\\b`"),
    ("c", "%d\\n", "%d, \\b\\b\\n", "habit", 5, "prints `\\b`"),
    ("cpp", "return 0", 'return getchar() == "x"', "habit", 7, "single quotes"),
    ("java", "in.nextInt(), b", "in.next().length, b", "habit", 5, "`length()`"),
    ("py", 'print("T', 'a++\nprint("T', "habit", 2, "no `++`"),
    ("py", 'print("T', 'if a && b: print("T', "habit", 2, "`and` for `&&`"),
]
ERRORS = [
    ("cpp", C, "#include <iostream>\nint main() { int a; std::cin << a; }", "syntax", 2, "reads with `>>`"),
    ("cpp", C, "#include <iostream>\nint main() { std::cout << 1 >> 2; }", "syntax", 2, "prints with `<<`"),
    ("py", "input()", "input", "wrong_type", 1, "To call it"),
    ("py", "a + b)\n", "[a, b].sort()[0])\n", "wrong_type", 2, "uses `None`"),
    ("c", "scanf", "scnaf", "misspelt_name", 4, "Write `scanf`"),
    ("c", "main", "mian", "misspelt_name", 2, "Write `main`"),
    ("c", "return 0", "itoa(a, 0, 2)", "not_standard", 7, "`sprintf`"),
    ("cpp", "return 0", "strrev(0)", "not_standard", 7, "in a loop"),
    ("c", "&b);", "&b)", "missing_semicolon", 4, "Line 4 lacks"),
    ("c", "    scanf", "    if (a) {\n        a = 1;\n    scanf", "unclosed_bracket", 4, "`}` after line 5"),
    ("c", "(a + b) /", "(a + c) /", "unknown_name", 6, "`c` is not known"),
    ("c", "stdio", "studio", "missing_include", 1, "`studio.h`"),
    ("c", "2.0)", "2.0 % 2)", "wrong_type", 6, "`fmod`"),
    ("py", "print(f", "pirnt(f", "misspelt_name", 3, "Write `print`"),
    ("py", "a + b)\n", "math.floor(a + b))\n", "missing_include", 2, "`import math`"),
    ("py", '"Total:",', '"Total: " +', "text_as_number", 2, "`str()`"),
    ("py", "map(int, input().split())", "int(input()), 0", "shared_line", 1, "share a line"),
    ("py", 'print("T', '  print("T', "indentation", 2, "indented too far"),
    ("py", 'print("T', 'if a:\nprint("T', "indentation", 3, "indented block"),
    ("py", "input()", "open('in.txt').read()", "habit", 1, "standard input"),
    ("c", 'scanf("', 'fscanf(fopen("in.txt", "r"), "', "habit", 4, "standard input"),
    ("java", "import java.util.Scanner;", "", "missing_include", 4, "`import java.util.Scanner;`"),
    ("java", "println", "printLn", "misspelt_name", 6, "Write `println`"),
    ("java", "in.nextInt(), b", "in.next(), b", "text_as_number", 5, "`Integer.parseInt`"),
]


class Causes(SiteTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        for name, text in [("sample1", "4 7"), ("2", "40 17"), ("3", "9 2")]:
            cls.site.write(f"pair/{name}.in", text + "\n")
        cls.site.write("pair/solution.c", C)
        cls.site.run("problem", "import", "--visible", cls.site.folder / "pair", "--time-limit", "1")

    def explain(self, extension, source, problem="pair"):
        file = self.site.write(f"a.{extension}", source)
        return self.site.json("judge", problem, file, "--explain", status=1)["explanation"]

    def check(self, rows):
        for extension, old, new, cause, line, words in rows:
            with self.subTest(new, language=extension):
                found = self.explain(extension, SOURCES[extension].replace(old, new))
                self.assertEqual((found["cause"], found.get("line")), (cause, line), found["message"])
                self.assertIn(words, found["message"])

    def test_output_that_is_nearly_right(self):
        self.check(NEARLY_RIGHT)

    def test_what_the_compiler_knows(self):
        self.check(WARNED)

    def test_what_is_right_elsewhere(self):
        self.check(GUESSED)

    def test_a_division_that_does_not_bear_on_the_failure_is_not_blamed(self):
        source = C.replace("    return", "    a = a / 2;\n    return").replace("(a + b) / 2.0", "a * b + 0.25")
        self.assertEqual(self.explain("c", source)["cause"], "wrong_output")

    def test_an_overflow_in_java(self):
        self.site.write("square/sample1.in", "100000\n")
        self.site.write("square/sample1.out", "10000000000\n")
        self.site.run("problem", "import", self.site.folder / "square")
        body = "int a = in.nextInt();\n        System.out.println(a * a);\n    }\n}\n"
        found = self.explain("java", JAVA[: JAVA.index("int a")] + body, "square")
        self.assertEqual((found["cause"], found["line"]), ("signed_overflow", 5))

    def test_habits_from_other_languages_and_from_the_screen(self):
        self.check(HABITS)

    def test_the_usual_errors(self):
        self.check(ERRORS)

    def test_a_missing_return_is_named_only_if_its_result_is_used(self):
        used = self.explain("c", ADDING + C.replace('", a + b', '", add(a, b)'))
        self.assertEqual((used["cause"], used["line"]), ("missing_return", 4))
        unused = self.explain("c", ADDING + C.replace("return 0", "add(a, b)").replace('", a + b', '", a * b'))
        self.assertEqual(unused["cause"], "wrong_output")

    def test_a_warning_that_does_not_bear_on_the_failure_is_not_blamed(self):
        harmless = 'if (a < -999) scanf("%d", a);\n    int c;\n    if (c = 1) c++;\n    return 0'
        found = self.explain("c", C.replace("return 0", harmless).replace('", a + b', '", a * b'))
        self.assertEqual((found["cause"], found.get("line")), ("wrong_output", None))

    def test_a_wrong_formula_is_not_called_a_wrong_sign(self):
        self.assertEqual(self.explain("py", PYTHON.replace('", a + b', '", a - b'))["cause"], "wrong_output")

    def test_a_prompt_is_named_beside_a_wrong_answer(self):
        source = C.replace("    scanf", '    puts("Give 2 numbers");\n    scanf').replace('", a + b', '", a + b + 1')
        found = self.explain("c", source)
        self.assertEqual((found["cause"], found["line"]), ("extra_output", 4))
        self.assertIn("`Give 2 numbers`", found["message"])

    def test_the_answer_for_other_inputs_is_not_called_extra_output(self):
        for name, text in [("sample1", "3"), ("2", "8")]:
            self.site.write(f"even/{name}.in", text + "\n")
        self.site.write("even/solution.py", 'print("no" if int(input()) % 2 else "yes")\n')
        self.site.run("problem", "import", self.site.folder / "even", "--time-limit", "1")
        found = self.explain("py", 'if int(input()) % 2:\n    print("no")\nprint("yes")\n', "even")
        self.assertEqual((found["cause"], found["line"]), ("wrong_output", 3))
        self.assertIn("`yes`, which does not belong there for this input", found["message"])

    def test_a_line_that_is_read_after_a_number(self):
        self.site.write("hello/sample1.in", "12\nAda Lee\n")
        self.site.write("hello/sample1.out", "Ada Lee\n")
        self.site.run("problem", "import", self.site.folder / "hello")
        body = "in.nextInt();\n        System.out.println(in.nextLine());\n    }\n}\n"
        found = self.explain("java", JAVA[: JAVA.index("int a")] + body, "hello")
        self.assertEqual(found["line"], 6)
        self.assertIn("`nextInt()` stopped", found["message"])

    def test_text_that_is_added_as_it_was_read(self):
        self.site.write("twice/sample1.in", "21\n")
        self.site.write("twice/sample1.out", "42\n")
        self.site.run("problem", "import", self.site.folder / "twice")
        found = self.explain("py", "n = input()\nprint(n + n)\n", "twice")
        self.assertEqual((found["cause"], found["line"]), ("text_as_number", 1))

    def test_a_habit_comes_with_the_sample_that_shows_it(self):
        found = self.explain("c", C.replace("    scanf", '    printf("%s\\n", "Numbers?");\n    scanf'))
        self.assertIn("line 4 prints the prompt or label `Numbers?`", found["message"])
        self.assertEqual((found["input"], found["output_marks"]), ("4 7\n", [{"begin": 0, "end": 9}]))

    def test_the_terminal_points_at_the_characters(self):
        file = self.site.write("a.py", PYTHON.replace("Mean:", "Meen: "))
        printed = self.site.run("judge", "pair", file, "--explain", status=1).stdout
        self.assertRegex(printed, r"\n    Meen: ␣[\d.]+\n      \^   \^\n")

    def test_the_page_marks_them_and_speaks_chinese(self):
        token = self.site.add_user("mei")
        server = self.site.serve()
        self.addCleanup(server.stop)
        student = Client(server, "mei", {"Accept-Language": "zh-CN"})
        for old, new, shown in [
            ("Mean:", "Meen: ", ["第 3 行把 <code>Mean</code> 输出成了 <code>Meen</code>", "Me<b>e</b>n: <b>␣</b>"]),
            ('"Total:",', '"Total: " +', ["第 2 行把字符串和数相加", "<code>TypeError: can only"]),
            ("a + b)\n", "a + + )\n", ["Python 读不懂第 2 行", "<code>SyntaxError: invalid syntax</code>"]),
        ]:
            number = server.submit(token, "pair", PYTHON.replace(old, new), language="python3")
            explanation(server, token, number)
            page = student.get(f"/submissions/{number}").text
            for words in shown:
                self.assertIn(words, page)


if __name__ == "__main__":
    unittest.main()
