"""judge --explain and problem harden."""

import sum_problem
from harness import SiteTest, solution
from sum_problem import changed

PATIENT = "[limits]\nexplanation_seconds = 600\n"


class ExplainTest(SiteTest):
    config = PATIENT

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        sum_problem.install(cls.site, "sum")

    def explain(self, source, *options, problem="sum", name="main.cpp"):
        file = self.site.write(name, source) if isinstance(source, str) else source
        return self.site.json("judge", problem, file, "--explain", *options, status=1)["explanation"]

    def output_on(self, file, text):
        return self.site.json("run", file, stdin=text, status=None)["stdout"]


class Counterexamples(ExplainTest):
    def check(self, problem, name, cases):
        file = solution(problem, f"wrong_answer/{name}.cpp")
        found = self.explain(file, problem=problem)
        self.assertEqual((found["kind"], found["minimal"], found["from_hidden_test"]), ("counterexample", True, False))
        self.assertEqual(self.site.run("problem", "solve", problem, stdin=found["input"]).stdout, found["expected"])
        self.assertEqual(self.output_on(file, found["input"]), found["output"])
        self.assertNotEqual(found["output"], found["expected"])
        self.assertEqual(len(found["expected"].split()), cases)
        self.assertEqual("passes alone" in found["message"], cases == 2)

    def test_a_broken_rule_gets_one_case(self):
        self.check("nightmare", "reset_at_zero", 1)

    def test_leftover_state_gets_two_cases(self):
        self.check("nightmare", "leftover_reset_marks", 2)

    def test_without_a_shrinker_lines_and_tokens_go(self):
        found = self.explain(changed("!= 0", "!= 4"))
        self.assertEqual((found["input"], found["expected"], found["output"]), ("1\n4\n", "4\n", "0\n"))

    def test_only_a_failure_is_explained_and_only_on_request(self):
        right = self.site.write("right.cpp", sum_problem.RIGHT)
        self.assertIsNone(self.site.json("judge", "sum", right, "--explain")["explanation"])
        wrong = self.site.write("wrong.cpp", changed("!= 0", "!= 4"))
        self.assertIsNone(self.site.json("judge", "sum", wrong, status=1)["explanation"])
        self.assertIn("Input:\n    1\n    4\n", self.site.run("judge", "sum", wrong, "--explain", status=1).stdout)


class Faults(ExplainTest):
    def test_each_names_its_line(self):
        printing = '    std::printf("%lld'
        recursion = "int dive(volatile int n) {\n    volatile int deeper = dive(n + 1);\n    return deeper + n;\n}\n"
        for source, line, words in [
            (changed(printing, "    sum += numbers[count + 49] + 1;\n" + printing), 11, "outside `int numbers[50]`"),
            (changed("long long sum", "int sum").replace("%lld", "%d"), 9, "does not fit in `int`"),
            (changed(printing, "    int* volatile none = nullptr;\n    sum += *none;\n" + printing), 12, "null pointer"),
            (recursion + changed("sum = 0", "sum = dive(0)"), 2, "recursion"),
            ("#include <vector>\n" + changed("sum = 0", "sum = std::vector<int>(1).at(count)"), 7, "out of bounds"),
        ]:
            with self.subTest(words):
                found = self.explain(source)
                self.assertEqual((found["kind"], found["line"]), ("diagnostic", line))
                self.assertIn(words, found["message"])

    def test_a_crash_keeps_its_line_when_simpler_inputs_fail_otherwise(self):
        found = self.explain("#include <cassert>\n" + changed("sum = 0;", "sum = 1;\nassert(count < 2);"))
        self.assertEqual((found["cause"], found["line"], found["input"][:2]), ("failed_assertion", 8, "2\n"))

    def test_a_traceback_names_its_line(self):
        found = self.explain("count = int(input())\nprint(input().split()[count])\n", name="main.py")
        self.assertEqual((found["cause"], found["line"]), ("index_outside", 2))

    def test_an_endless_loop_gets_a_tiny_input(self):
        found = self.explain(changed("if (numbers", "for (volatile int n = numbers[i]; n == 4;) {}\nif (numbers"))
        self.assertEqual((found["cause"], found["input"]), ("never_ends", "1\n4\n"))

    def test_waiting_after_the_end_of_the_file(self):
        found = self.explain(changed("    std::printf", "    while (std::getchar() != 'x') {}\n    std::printf"))
        self.assertEqual(found["cause"], "reads_past_end")

    def test_a_slow_program_is_only_slow(self):
        busy = "for (auto end = std::clock() + numbers[i] % 100000 * 200; std::clock() < end;) {}\nif (numbers"
        found = self.explain("#include <ctime>\n" + changed("if (numbers", busy))
        self.assertEqual((found["cause"], found["from_hidden_test"]), ("too_slow", False))


class CompileErrors(ExplainTest):
    def test_a_name_clash_is_proved(self):
        found = self.explain(solution("nightmare", "accepted/classic.cpp"), "--language", "cpp11", problem="nightmare")
        self.assertIn("compiles as C++98: `hash` clashes with `std::hash` since C++11", found["message"])
        self.assertEqual((found["kind"], found["line"]), ("hint", 18))

    def test_repairs_are_offered_only_when_they_compile(self):
        for source, cause in [
            (changed("sum = 0;", "sum = 0"), "missing_semicolon"),
            (changed("sum = 0;", "sum = 0；"), "wide_punctuation"),
            (changed("sum = 0;", 'sum = strlen("");'), "missing_include"),
            (changed("sum = 0;", "sum = strlen(unknown);"), "unknown_name"),
        ]:
            with self.subTest(cause):
                self.assertEqual(self.explain(source, "--language", "cpp17")["cause"], cause)


class Harden(SiteTest):
    def test_it_finds_the_missing_tests(self):
        sum_problem.install(self.site, "sum")
        token = self.site.add_user("ann")
        server = self.site.serve()
        wrong = changed("!= 0", "> 0")
        self.assertEqual(server.judge(token, "sum", wrong)["verdict"], "AC")
        self.assertEqual(server.judge(token, "sum", sum_problem.RIGHT)["verdict"], "AC")
        server.stop()

        hurried = self.site.run("problem", "harden", "pushbox", "--budget", "1", status=None)
        self.assertIn("The time ran out", hurried.stdout + hurried.stderr)
        report = self.site.json("problem", "harden", "sum", "--apply", "--budget", "900")
        self.assertIs(report["out_of_time"], False)
        self.assertEqual(report["killed"] + report["survivors"], report["mutants"])
        self.assertGreater(report["killed"], 5)
        self.assertEqual((report["wrongly_accepted"], report["wrong_submissions"], report["untried"]), (1, [1], 0))
        exposed = {mutant["after"]: mutant["exposed"] for mutant in report["surviving_mutants"]}
        self.assertIs(exposed["if (numbers[i] != 1) sum += numbers[i];"], True)
        self.assertIs(exposed["int count = 1;"], False)
        self.assertEqual(len(self.site.json("test", "list", "sum")), 2 + report["added_tests"])
        self.assertEqual(self.site.json("judge", "sum", self.site.write("wrong.cpp", wrong), status=1)["verdict"], "WA")
