"""Problems whose tests call functions and classes, in each language that has a driver."""

import textwrap
from typing import Any

from client import Client
from harness import SiteTest

BIGGEST = "def biggest(values, k):\n    return sorted(values, reverse=True)[:k]\n"
BIGGEST_CALLS = "# a single value\nbiggest([7], 1)\n\n# equal values\nbiggest([5, 15, 1, 15], 3)\n\nbiggest([2, 6, 4], 2)\n"


class Calls(SiteTest):
    def exercise(self, name: str, extension: str, solution: str, calls: str | bytes, status: int = 0, **files: str) -> str:
        """Imports a plain folder, and returns what the command said."""
        folder = self.site.write(f"{name}/solution.{extension}", textwrap.dedent(solution)).parent
        self.site.write(f"{name}/tests.calls", calls)
        for stem, text in files.items():
            self.site.write(f"{name}/{stem}.calls", text)
        done = self.site.run("problem", "import", folder, "--visible", status=status)
        return done.stdout + done.stderr

    def reports(self, name: str, extension: str, solution: str, expected: dict[str, str]) -> None:
        """The lines make one test, and the solution's report on it must be as given."""
        self.exercise(name, extension, solution, "\n".join(expected))
        report = self.site.run("test", "show", name, "secret/tests-1", "--answer").stdout.splitlines()
        self.assertEqual(dict(zip(expected, report)), expected)

    def judge(self, problem: str, extension: str, source: str, *options: str) -> dict[str, Any]:
        file = self.site.write(f"sent.{extension}", textwrap.dedent(source))
        return self.site.json("judge", problem, file, *options, status=None)

    def outcome(self, problem: str, extension: str, source: str) -> str:
        result = self.judge(problem, extension, source)
        last = result["tests"][-1].get("detail", "") if result["tests"] else result["compile_log"]
        return f"{result['verdict']} {last}".strip()


class Python(Calls):
    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        cls().exercise("biggest", "py", BIGGEST, BIGGEST_CALLS, sample="biggest([3, 9, 4], 2)\n")

    def test_what_is_reported(self) -> None:
        solution = """
            import dataclasses
            class Empty(ValueError): pass
            @dataclasses.dataclass
            class Point:
                x: int
            class Bag:
                def __init__(self): self.items = []
                def add(self, item): self.items.append(item)
                def __len__(self): return len(self.items)
                @staticmethod
                def twice(x): return 2 * x
            def same(x): return x
            def order(values, reverse=False): values.sort(reverse=reverse)
            def greet(name): print("Hello,", name)
            def fail(): raise Empty()
            def evens(n): yield from range(0, n, 2)
        """
        self.reports("python", "py", solution, {
            "same([1, (2.5,), {'a': {None}}, set(), -0x10])": "returns [1, (2.5,), {'a': {None}}, set(), -16]",
            "same('a = \\'b\\'.c(\\n)')": "returns \"a = 'b'.c(\\n)\"",
            "xs = [3, 1, 2]": "returns None",
            "order(xs, reverse=True)": "returns None; argument 1 becomes [3, 2, 1]",
            "xs": "returns [3, 2, 1]",
            "greet('梅')": "returns None; prints 'Hello, 梅\\n'",
            "fail()": "throws Empty(ValueError)",
            "b = Bag()": "returns <Bag>",
            "b.add(1.5)": "returns None",
            "b.items": "returns [1.5]",
            "len(b)": "returns 1",
            "twice(4)": "returns 8",
            "Point(1)": "returns <Point {'x': 1}>",
            "evens(5)": "returns <iterator [0, 2, 4]>",
        })

    def test_code_outside_the_functions_does_no_harm(self) -> None:
        before = "print('hello')\nwhile True:\n    try:\n        n = int(input())\n    except ValueError:\n        pass\n"
        after = "assert biggest([], 0) == 1\nif __name__ == '__main__':\n    while True: pass\nexit(3)\n"
        self.assertEqual(self.outcome("biggest", "py", before + BIGGEST + after), "AC")

    def test_trying_a_function_out_under_its_own_name_does_no_harm(self) -> None:
        self.assertEqual(self.outcome("biggest", "py", BIGGEST + "biggest = biggest([1, 2], 1)\n"), "AC")

    def test_the_page_has_plain_words_for_a_call_that_cannot_be_made(self) -> None:
        self.exercise("box", "py", "class Box:\n    size = 1\n", "b = Box()\nb.size\nb.size", sample="b = Box()\nb.size")
        server, token = self.site.serve(), self.site.add_user("ida")
        self.addCleanup(server.stop)
        sent = server.judge(token, "box", "class Box:\n    def __init__(self, size): pass\n", language="python3")
        page = Client(server, "ida").get(f"/submissions/{sent['id']}").text
        self.assertIn("(not run: your Box cannot be called like this)", page)
        self.assertIn("(not run: there is no b)", page)
        trial = {"language": "python3", "source": "Box = 1", "run": "input", "input": "b = Box()\nb.size"}
        self.assertIn("(not run: there is no b)", Client(server, "ida").post("/problems/box/run", trial).text)

    def test_the_functions_may_be_in_another_file(self) -> None:
        files = self.site.write("several/main.py", "import tools\nprint(tools.biggest([1], 1))\n"), self.site.write("several/tools.py", BIGGEST)
        self.assertEqual(self.site.json("judge", "biggest", *files)["verdict"], "AC")

    def test_each_mistake_has_its_sentence(self) -> None:
        call = "`biggest([3, 9, 4], 2)`"
        for source, start in {
            BIGGEST.replace("biggest", "Biggest"): "WA Your code has no `biggest`.",
            "def biggest(values): pass": f"WA Your `biggest` cannot be called as {call}. The tests need `def biggest(values, k)`.",
            "def biggest(v, k): print([9, 4])": f"WA {call} should return `[9, 4]`, but yours prints `[9, 4]` and returns nothing.",
            "def biggest(v, k): return (9, 4)": f"WA {call} should return `[9, 4]`, but yours returns `(9, 4)`.",
            "def biggest(v, k): print('x'); return [9, 4]": f"WA {call} should print nothing, but yours prints `'x'`.",
            "def biggest(v, k): return v + k": f"RTE {call} should return `[9, 4]`, but yours throws `TypeError`.",
            "import os\ndef biggest(v, k): os._exit(0)": f"WA {call} never returns",
            "def biggest(v, k): return [9] * 10**6": f"WA {call} returns or prints far more",
            "\ndef biggest(v, k)\n": 'CE   File "main.py", line 2',
            "print('returns [9, 4]')": "WA Your code has no `biggest`.",
        }.items():
            with self.subTest(source):
                self.assertEqual(self.outcome("biggest", "py", source)[: len(start)], start)
        self.assertEqual(self.judge("biggest", "py", BIGGEST, "--language", "pypy3")["verdict"], "AC")
        self.site.run("problem", "edit", "biggest", "--languages", "c", status=2)
        self.assertIn("only these languages", self.outcome("biggest", "c", "int main() {}"))

    def test_how_values_are_compared(self) -> None:
        solution = """
            def sum(values): return 0.1 + 0.2, {1: {'a', 'b'}, 2: set()}
            def check(n): raise ValueError(n)
            def clear(values): values.clear()
        """
        self.exercise("compared", "py", solution, "sum([])\ncheck(1)\nclear([1])\n")
        right = textwrap.dedent(solution).replace("0.1 + 0.2, {1: {'a', 'b'}, 2: set()}", "0.3, {2: set(), 1: {'b', 'a'}}")
        for old, new, start in [
            ("ValueError(n)", "type('Own', (ValueError,), {})('other words')", "AC"),
            ("0.3", "0.3001", "WA `sum([])` should return"),
            ("def sum", "def total", "WA Your code has no `sum`"),
            ("raise ValueError", "return int", "WA `check(1)` should throw `ValueError`, but yours throws nothing."),
            ("ValueError", "KeyError", "WA `check(1)` should throw `ValueError`, but yours throws `KeyError`."),
            ("values.clear()", "values = []", "WA `clear([1])` should change argument 1 to `[]`, but yours leaves it"),
        ]:
            with self.subTest(new):
                self.assertEqual(self.outcome("compared", "py", right.replace(old, new))[: len(start)], start)

    def test_a_folder_with_a_mistake_is_refused_by_name(self) -> None:
        for calls, words in {
            "biggest([1], 1)\nbiggest([1, 1)": "tests.calls: Line 2",
            "largest([1], 1)": "the solution has no `largest`",
            "biggest([1])": "do not fit `def biggest(values, k)`",
            "make()": "returns an object, which cannot be compared",
        }.items():
            with self.subTest(calls):
                solution = BIGGEST + "class A: pass\ndef make(): return A()\n"
                self.assertIn(words, self.exercise("refused", "py", solution, calls, status=2))
        self.assertIn("The solution throws TypeError here", self.exercise("throws", "py", BIGGEST, "biggest(1, 1)"))

    def test_tests_are_added_solved_and_exported(self) -> None:
        self.exercise("kept", "py", BIGGEST, BIGGEST_CALLS.replace("\n", "\r\n").encode("utf-16"))
        more = self.site.write("more.calls", '# equal values\nbiggest( [1,1] , 2 );\n\nbiggest(["a"], 1)\n')
        self.site.run("test", "add", "kept", more)
        self.assertIn("Line 1", self.site.run("test", "add", "kept", stdin="3 4\n", status=2).stderr)
        self.assertIn("cannot join", self.site.run("test", "add", "pushbox", more, status=2).stderr)
        self.assertEqual(self.site.run("problem", "solve", "kept", stdin="biggest([1,2],1)").stdout, "returns [2]\n")

        self.site.run("problem", "export", "kept", self.site.folder / "kept.zip")
        self.site.run("problem", "import", self.site.folder / "kept.zip", "--id", "again", "--visible")
        names = ["a single value", "equal values", "secret/tests-3", "equal values (2)", "added/more"]
        self.assertEqual([test["name"] for test in self.site.json("test", "list", "again")], names)
        self.assertEqual(self.site.run("test", "show", "again", "equal values (2)").stdout, "biggest([1, 1], 2)\n")

        server, token = self.site.serve(), self.site.add_user("mei")
        self.addCleanup(server.stop)
        result = server.judge(token, "again", BIGGEST.replace("[:k]", "[:1 if k == 2 else k]"), language="python3")
        self.assertEqual([(test["name"], test["verdict"]) for test in result["tests"]],
                         [("a single value", "AC"), ("equal values", "AC"), ("3", "WA")])
        self.assertNotIn("detail", result["tests"][-1])


class C(Calls):
    SOLUTION = """
        #include <stdbool.h>
        #include <stdio.h>
        #include <stdlib.h>
        #define text char*
        typedef unsigned long long big;
        typedef struct stack { int top; } Stack;
        static int helper(int x) { return x; }
        long total(const int values[], size_t count) { long sum = 0; while (count--) sum += values[count]; return sum; }
        void swap(double *a, double *b) { double old = *a; *a = *b; *b = old; }
        void shout(char s[]) { for (; *s; ++s) *s &= ~32; puts("done"); }
        const char *last(char **words, int n) { return n ? words[n - 1] : NULL; }
        bool is(char letter, big n) { return letter == 'a' && n + 1 == 0; }
        float third(float x) { return x / 3; }
        Stack *make(void) { return calloc(1, sizeof(Stack)); }
        int push(Stack *s, int n) { return s->top += n; }
    """

    def test_what_is_reported_and_judged(self) -> None:
        self.reports("c", "c", self.SOLUTION, {
            "total([1, -2, 4], 2)": "returns -1",
            "total([1, -2, 4])": "returns 3",
            "total([])": "returns 0",
            "a = 1.5": "returns None",
            "swap(a, 2)": "returns None; argument 1 becomes 2.0; argument 2 becomes 1.5",
            "a": "returns 2.0",
            "shout('ab')": "returns None; prints 'done\\n'; argument 1 becomes 'AB'",
            "last(['a', \"it's\\t梅\"])": "returns 'it\\'s\\x09梅'",
            "last([], 0)": "returns None",
            "is('a', 18446744073709551615)": "returns True",
            "third(1)": "returns 0.33333334",
            "s = make()": "returns <pointer>",
            "push(s, 2)": "returns 2",
            "push(s, 3)": "returns 5",
        })
        own_main = 'int main(void) { int n; scanf("%d", &n); puts("hi"); return 1; }\nint dup, read;\n'
        self.assertEqual(self.outcome("c", "c", self.SOLUTION.replace("int helper(int", "int helper(long y, int") + own_main), "AC")
        printing = self.SOLUTION.replace("long total", "void total").replace("return sum;", 'printf("%ld", sum);')
        self.assertIn("Return the result instead of printing it.", self.outcome("c", "c", printing))
        self.assertIn("Your code has no `total`", self.outcome("c", "c", own_main))

    def test_a_fault_is_found_on_her_own_line(self) -> None:
        solution = "int last(int a[], int n) {\n    int i = n - 1;\n    return a[i];\n}\n"
        self.exercise("last", "c", solution, "last([7, -2, 30])\n\nlast([5])\n", sample="last([3, 9])")
        found = self.judge("last", "c", solution.replace("n - 1", "n"), "--explain")["explanation"]
        self.assertEqual(found["line"], 3, found)

    def test_one_past_the_end_is_no_zero(self) -> None:
        solution = "int total(int a[], int n) {\n    int s = 0;\n    for (int i = 0; i < n; ++i)\n        s += a[i];\n    return s;\n}\n"
        self.exercise("total", "c", solution, "total([7, -2, 30])\n", sample="total([3, 9])")
        result = self.judge("total", "c", solution.replace("i < n", "i <= n"), "--explain")
        self.assertEqual((result["verdict"], result["explanation"]["line"]), ("WA", 4))

    def test_a_data_file_is_not_taken_for_a_header(self) -> None:
        solution = '#include <stdio.h>\nint first(void) { return fgetc(fopen("words.txt", "r")); }\n'
        self.site.write("data/data_files/words.txt", "ant (bee\n")
        self.reports("data", "c", solution, {"first()": "returns 97"})
        self.assertEqual(self.outcome("data", "c", solution), "AC")

    def test_types_that_do_not_fit_are_refused(self) -> None:
        self.assertIn("do not fit `int f(int n)`", self.exercise("wide", "c", "int f(int n) { return n; }", "f(2147483648)", status=2))
        self.assertIn("cannot pass or show", self.exercise("array", "c", "int *f(void) { return 0; }", "f()", status=2))


class Cpp(Calls):
    TANK = """
        class Tank {
        public:
            explicit Tank(int capacity = 5) : capacity_{capacity} {}
            Tank& fill(int litres) { level_ = level_ + litres > capacity_ ? capacity_ : level_ + litres; return *this; }
            int level() const { return level_; }
        private:
            int capacity_, level_ = 0;
        };
    """

    def test_what_is_reported(self) -> None:
        solution = """
            #include <bits/stdc++.h>
            using namespace std;
            using Counts = map<string, vector<long long>>;
            struct Point { int x; double y; };
            struct Empty : invalid_argument { Empty() : invalid_argument{"empty"} {} };
            Counts same(const Counts& counts) { return counts; }
            auto mixed(tuple<char, bool, float> t, optional<set<int>> s) -> pair<tuple<char, bool, float>, optional<set<int>>> { return {t, s}; }
            void order(std::vector<int>& values, vector<bool> flags) { sort(values.begin(), values.end()); cout << flags.size(); }
            string kind(double) { return "real"; }
            string kind(int) { throw Empty{}; }
            Point moved(Point p, int by[], int n) { return {p.x + by[n - 1], p.y}; }
            class Solution { public: int twice(int x) { return 2 * x; } };
            int main() { cout << "mine"; }
        """
        self.reports("cpp", "cpp", solution, {
            "same({'a': [1, -9000000000], '': []})": "returns {'': [], 'a': [1, -9000000000]}",
            "mixed(('x', True, 0.1), {2, 1})": "returns (('x', True, 0.1), {1, 2})",
            "mixed(('x', False, 1), None)": "returns (('x', False, 1.0), None)",
            "xs = [3, 1]": "returns None",
            "order(xs, [True])": "returns None; prints '1'; argument 1 becomes [1, 3]",
            "xs": "returns [1, 3]",
            "kind(1.0)": "returns 'real'",
            "kind(1)": "throws Empty(invalid_argument)",
            "p = Point(1, 2.5)": "returns <Point>",
            "q = moved(p, [7, 8])": "returns <Point>",
            "q.x": "returns 9",
            "twice(4)": "returns 8",
        })

    def test_what_was_never_set_is_no_zero(self) -> None:
        solution = """
            #include <vector>
            class Counter { int n; public: Counter() { n = 0; } int next() { return n++; } };
            int total(const std::vector<int>& v) { int s = 0; for (unsigned i = 0; i < v.size(); ++i) s += v[i]; return s; }
        """
        self.exercise("unset", "cpp", solution, "c = Counter()\nc.next()\n\ntotal([1, 2, 3])\ntotal([])\n")
        result = self.judge("unset", "cpp", solution.replace("n = 0;", "").replace("i < v", "i <= v"), "--all")
        self.assertEqual([test["verdict"] for test in result["tests"]], ["WA", "WA"])
        self.assertIn("never given a value", result["tests"][0]["detail"])

    def test_a_class(self) -> None:
        self.exercise("tank", "cpp", self.TANK + "int helper(int x) { return x; }", "t = Tank()\nt.fill(987654)\nt.level()\n")
        noisy = '#include <cstdio>\n#define count 3\nint helper = puts("hi");\nint main() { return 1; }'
        self.assertEqual(self.judge("tank", "cpp", self.TANK + noisy, "--language", "cpp11")["verdict"], "AC")
        self.assertEqual(self.outcome("tank", "cpp", self.TANK.replace("int level()", "int level(int)")),
                         "WA Your `level` cannot be called as `t.level()`. The tests need `int level()`, under `public:`.")
        self.assertIn("under `public:`", self.outcome("tank", "cpp", self.TANK.replace("public:", "")))
        self.assertIn("Your code has no `Tank`", self.outcome("tank", "cpp", self.TANK.replace("Tank", "tank")))
        log = self.judge("tank", "cpp", self.TANK.replace("};", ""), "--language", "cpp17")["compile_log"]
        self.assertIn("main.cpp:8", log)
        self.assertNotRegex(log, "gavel|987654")


class Java(Calls):
    SOLUTION = """
        import java.util.*;
        class Solution {
            static { System.out.println("loaded"); }
            public Map<String, List<Long>> same(Map<String, List<Long>> counts) { return counts; }
            public List<Object> mixed(Optional<Integer> n, char[] letters, Set<Double> s, Object any) { return Arrays.asList(n, letters, s, any); }
            static void order(int[] values) { Arrays.sort(values); System.out.print("é"); }
            static String kind(double x) { return "real"; }
            static String kind(int x) { throw new Empty(); }
        }
        class Empty extends IllegalStateException {}
        record Point(int x, float y) {}
        public class Stack {
            int size;
            Stack(int size) { this.size = size; }
            void push(Point p) { size += p.x(); }
            public static void main(String[] arguments) { System.exit(1); }
        }
    """

    def test_what_is_reported_and_judged(self) -> None:
        self.reports("java", "java", self.SOLUTION, {
            "same({'a\\n': [1, -9000000000], '': []})": "returns {'a\\n': [1, -9000000000], '': []}",
            "mixed(None, 'ab', {1}, [True, 1e30])": "returns [None, ['a', 'b'], {1.0}, [True, 1.0E30]]",
            "xs = [3, 1]": "returns None",
            "order(xs)": "returns None; prints 'é'; argument 1 becomes [1, 3]",
            "xs": "returns [1, 3]",
            "kind(1.0)": "returns 'real'",
            "kind(1)": "throws Empty(IllegalStateException)",
            "p = Point(2, 0.1)": "returns <Point 2, 0.1>",
            "s = Stack(1)": "returns <Stack>",
            "s.push(p)": "returns None",
            "s.size": "returns 3",
        })
        self.assertIn("Your `order` cannot be called as `order(xs)`", self.outcome("java", "java", self.SOLUTION.replace("int[] values", "String[] values")))
        crashing = self.judge("java", "java", self.SOLUTION.replace("size += p.x()", "size /= p.x() - 2"), "--explain")
        self.assertEqual((crashing["verdict"], crashing["explanation"]["line"]), ("RTE", 16))
