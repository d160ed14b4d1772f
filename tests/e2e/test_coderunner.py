"""Moodle's CodeRunner questions import, and their tests, which are pieces of code, judge as they do there."""

import base64
import json
from xml.sax.saxutils import escape

from client import Client
from harness import SiteTest


def case(code, expected, stdin="", example=0, mark=1, display="HIDE"):
    texts = {"testcode": code, "expected": expected, "stdin": stdin, "display": display}
    inner = "".join(f"<{name}><text>{escape(text)}</text></{name}>" for name, text in texts.items())
    return f'<testcase testtype="0" useasexample="{example}" mark="{mark}">{inner}</testcase>'


def question(name, kind, answer, *cases, **settings):
    more = "".join(f"<{key}>{escape(value)}</{key}>" for key, value in {"coderunnertype": kind, "answer": answer, **settings}.items())
    return (f'<question type="coderunner"><name><text>{name}</text></name>'
            f'<questiontext format="html"><text>Write it.</text></questiontext>{more}<testcases>{"".join(cases)}</testcases></question>')


HALVE_IN_C = "int halve(int n) { return n / 2; }"
ANSWERS = {
    "python": ("python3", "def halve(n):\n    return n // 2", "print(halve(int(input())))"),
    "c": ("c_function", HALVE_IN_C, 'int n; scanf("%d", &n); printf("%d\\n", halve(n))'),
    "cpp": ("cpp_function", HALVE_IN_C, "int n; cin >> n; cout << halve(n)"),
    "method": ("java_method", HALVE_IN_C, "System.out.println(halve(new java.util.Scanner(System.in).nextInt()))"),
    "class": ("java_class", "import java.util.*;\npublic class Maths { int halve(int n) { return n / 2; } }",
              "System.out.println(new Maths().halve(new Scanner(System.in).nextInt()))"),
}
EXTENSIONS = {"python": "py", "c": "c", "cpp": "cpp", "method": "java", "class": "java"}


class CodeRunner(SiteTest):
    def install(self, *questions, status=0):
        quiz = '<?xml version="1.0"?>\n<quiz><question type="category"/>' + "".join(questions) + "</quiz>"
        return self.site.json("problem", "import", "--visible", self.site.write("q.xml", quiz), status=status)

    def judge(self, problem, name, source):
        return self.site.json("judge", problem, self.site.write(name, source), status=None)

    def test_each_built_in_type_accepts_its_answer_and_rejects_a_wrong_one(self):
        self.install(*(question(name, kind, answer, case(code, "4", "9", example=1), case(code, "0", "1"))
                       for name, (kind, answer, code) in ANSWERS.items()))
        for name, (_, answer, _) in ANSWERS.items():
            with self.subTest(name):
                self.assertTrue(self.site.json("problem", "verify", f"q-{name}")["ok"])
                result = self.judge(f"q-{name}", f"a.{EXTENSIONS[name]}", answer.replace("2", "2 * 0 + 4"))
                self.assertEqual([test["verdict"] for test in result["tests"]], ["AC", "WA"])

    def test_no_hidden_test_shows_in_a_message_or_lies_beside_the_program(self):
        self.install(question("secret", "c_function", HALVE_IN_C + "int twice(int n) { return 2 * n; }",
                              case('printf("%d", halve(8))', "4", example=1), case('printf("%d", twice(31337))', "62674")))
        result = self.judge("q-secret", "a.c", HALVE_IN_C + "\nint main(void) { return 1; }")
        self.assertEqual([test["verdict"] for test in result["tests"]], ["AC", "WA"])
        self.assertNotIn("31337", json.dumps(result))
        broken = self.judge("q-secret", "a.c", "\nint halve(int n) { return m; }")
        self.assertEqual(broken["verdict"], "CE")
        self.assertIn(".c:2:", broken["compile_log"])

    def test_marks_starter_and_support_files_come_along_and_survive_an_export(self):
        data = f'<file name="base.txt" encoding="base64">{base64.b64encode(b"10").decode()}</file>'
        answer = "def plus(n):\n    return n + int(open('base.txt').read())"
        self.install(question("marks", "python3", answer, case("print(plus(1))", "11", example=1), case("print(plus(2))", "12", mark=3), data,
                              allornothing="0", answerpreload="def plus(number):"))
        self.site.run("problem", "export", "q-marks", self.site.folder / "again.zip")
        self.site.run("problem", "import", self.site.folder / "again.zip")
        for problem in ("q-marks", "again"):
            self.assertEqual(self.judge(problem, "a.py", answer)["score"], 100)
            self.assertEqual(self.judge(problem, "a.py", "def plus(n):\n    return 11")["score"], 25)
        self.site.add_user("student")
        server = self.site.serve()
        self.addCleanup(server.stop)
        page = Client(server, "student").get("/problems/q-marks").text
        for words in ("def plus(number):", "Test code 1", "Try your own test code", "Each test is a piece of code"):
            self.assertIn(words, page)

    def test_a_solution_answers_a_new_test_by_running_its_code(self):
        answer = ANSWERS["python"][1]
        self.install(question("more", "python3", answer, case("print(halve(8))", "4", example=1)))
        self.site.run("problem", "solution", "q-more", self.site.write("a.py", answer))
        self.site.run("test", "add", "q-more", "--name", "ten", stdin="print(halve(10))\n")
        self.assertEqual(self.site.run("test", "show", "q-more", "ten", "--answer").stdout, "5\n")

    def test_input_is_echoed_where_the_type_says_so(self):
        answer = "print('Hi', input('Name? '))"
        self.install(question("echo", "python3_w_input", answer, case("", "Name? Al\nHi Al", "Al")))
        self.assertEqual(self.judge("q-echo", "a.py", answer)["verdict"], "AC")

    def test_a_randomised_question_becomes_one_variant(self):
        parameters = '{ {% set pet = random([{"legs": 2}, {"legs": 4}, {"legs": 6}]) %} "n": {{ pet.legs * (1 + random(2)) }} }'
        self.install(question("legs", "python3", "print({{ n }} + 1)", case("", "{{ n + 1 }}"), twigall="1", templateparams=parameters))
        self.assertEqual(self.judge("q-legs", "a.py", "print(9)")["verdict"], "AC")
        self.assertTrue(self.site.json("problem", "verify", "q-legs")["ok"])

    def test_what_cannot_be_judged_here_is_refused_by_name(self):
        test = case("", "1")
        report = self.install(question("Fine", "python3", "print(1)", test), question("Custom", "python3", "", test, template="{{ STUDENT_ANSWER }}"),
                              question("Tables", "sql", "", test), question("Loops", "python3", "{% for i in 1..3 %}", test, twigall="1"), status=2)
        self.assertEqual([problem["id"] for problem in report["imported"]], ["q-fine"])
        self.assertEqual(len(report["refused"]), 3)
        for refusal, words in zip(report["refused"], ('"Custom": it has its own template', '"Tables": its type, sql', '"Loops": it is randomised')):
            self.assertIn(words, refusal)
