"""What the recording of a run tells: its sentences, and the page that steps through it."""

import re

from browser import BrowserTest
from client import Client
from harness import SiteTest
from selenium.webdriver.common.keys import Keys
from test_explain import PATIENT
from test_explain_plain import install
from test_explain_site import explanation

TOTALS = ["3\n1 2 3\n", "1\n5\n", "4\n9 8 7 20\n", "2\n4 4\n"]
TOTAL = '#include <stdio.h>\nint main() { int n, x, t = 0; scanf("%d", &n); while (n--) scanf("%d", &x), t += x; printf("%d\\n", t); }\n'


def in_c(*body: str) -> str:
    """The body starts on line 4."""
    return "\n".join(["#include <stdio.h>", "#include <stdlib.h>", "int main(void) {", *body, "}", ""])


READ_N = 'int n, x; scanf("%d", &n);'
ADD = 'while (n--) { scanf("%d", &x); total += x; }'
PRINT = 'printf("%d\\n", total);'
# The file, its source, and the cause, the line and the words of its explanation.
FAULTS = [
    ("a.c", in_c(READ_N, "int total, idle, copy = idle;", ADD, PRINT), "unset_variable", 5, "`total` is used on line 6"),
    ("a.c", in_c(READ_N, "int *sums = malloc(400), total = 0;", ADD, "total += sums[7] + 1;", PRINT), "unset_variable", 7, "`sums[7]`"),
    ("a.c", in_c(READ_N, "int total = 0; char s[9];", ADD, "s[0] = 'a';", "puts(s);"), "unset_variable", 8, "`s[1]` has no value"),
    ("a.c", in_c(READ_N, "int total = 0; n++;", ADD, PRINT), "input_exhausted", 6, "more than the input holds"),
    ("a.c", in_c('int n, x = 0, total = 0; scanf("%d", &n);', ADD.replace("%d", ",%d"), PRINT), "misread_input", 5, "fails"),
    ("a.c", in_c(READ_N, "int total = 0; n = 1;", ADD, PRINT), "unread_input", 6, "unread"),
    ("a.c", in_c(READ_N, "int total = 0;", "while (n) {", 'scanf("%d", &x); total += x * 999999;', "}"), "never_ends", 6, "`n` stays true"),
    ("a.c", in_c(READ_N, 'while (scanf("%d", &x))', "n += x;"), "reads_past_end", 5, "end of the file"),
    ("a.c", "long down(long n) {\nif (n == 1) return 1;\nreturn n * down(n - 1);\n}\nint main(int c, char **v) { return down(-c); }\n", "never_ends", 3, "calls `down` again"),
    ("a.py", "n = int(input())\nv = input().split()\nprint(v[n])\n", "index_outside", 3, "index 1, but the indexes of `v` go only from 0 to 0"),
    ("a.cpp", "#include <vector>\nint main() {\nstd::vector<int> v;\nv[0] = 1;\nreturn v[0];\n}\n", "index_outside", 4, "`v` is still empty"),
    ("a.py", "import sys\nn, *v = sys.stdin.read().split()\ni = 0\nwhile i < 1:\n    print(i)\n", "never_ends", 4, "`i = 0`"),
]


class Sentences(SiteTest):
    config = PATIENT

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        install(cls.site, "total", TOTALS, {"solution.c": TOTAL})
        cls.site.run("problem", "edit", "total", "--time-limit", "0.2")

    def explain(self, name, source):
        return self.site.json("judge", "total", self.site.write(name, source), "--explain", status=1)["explanation"]

    def test_each_fault_is_named_with_its_line(self):
        for name, source, cause, line, words in FAULTS:
            with self.subTest(source):
                found = self.explain(name, source)
                self.assertEqual((found["cause"], found.get("line")), (cause, line), found)
                self.assertIn(words, found["message"])

    def test_a_recursion_within_a_loop_is_named_whether_stack_or_time_runs_out_first(self):
        found = self.explain("a.c", "int dive(volatile int n) {\nfor (int i = 0; i < 2; i++)\nn += dive(n);\nreturn n;\n}\nint main() { return dive(0); }\n")
        self.assertEqual(found["line"], 3, found)
        self.assertIn("recursion", found["message"])

    def test_what_does_not_bear_on_the_failure_is_not_blamed(self):
        harmless = in_c(READ_N, "int total = 1, idle, copy = idle;", ADD, 'scanf("%d", &x);', PRINT)
        self.assertNotIn(self.explain("a.c", harmless)["cause"], ("unset_variable", "input_exhausted", "unread_input"))


# Each prints the running totals, but takes away where it should add from the second number on.
RUNNING = "input()\nt = 0\nfor x in input().split():\n    t += int(x)\n    print(t)\n"
WRONG = {
    "python3": """n = int(input())
v = list(map(int, input().split()))
total = 0
for i in range(n):
    total += v[i] if i == 0 else -v[i]
    print(total)
""",
    "c": """#include <stdio.h>
int main(void) { int n, i; scanf("%d", &n);
    int v[n], total = 0; for (i = 0; i < n; i++) scanf("%d", &v[i]);
    for (i = 0; i < n; i++) {
        total += i == 0 ? v[i] : -v[i];
        printf("%d\\n", total);
    }
}
""",
    "cpp": """#include <iostream>
#include <vector>
int main() { std::ios::sync_with_stdio(false); int n, total = 0; std::cin >> n; std::vector<int> v(n); for (int& x : v) std::cin >> x;
    for (int i = 0; i < n; i++) {
        total += i == 0 ? v[i] : -v[i];
        std::cout << total << "\\n";
    }
}
""",
}
ADDING_LINE, PRINTING_LINE = 5, 6
STATE = """
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const rows = all(".watch-calls tr").map(row => [row.cells[0].textContent, all("span", row).map(cell => cell.textContent)]);
return {
  line: all(".watch-code .line").findIndex(line => line.matches(".marked")) + 1,
  values: Object.fromEntries(rows),
  changed: all(".watch-calls .changed th").map(name => name.textContent),
  read: all("#watch-input :is(.done, .fresh)").map(part => part.textContent).join(""),
  printed: document.querySelector("#watch-output").textContent,
  wrong: all("#watch-output mark").map(mark => mark.textContent),
};
"""


class Watching(BrowserTest):
    config = PATIENT

    @classmethod
    def prepare(cls):
        install(cls.site, "running", TOTALS, {"solution.py": RUNNING})
        cls.site.run("problem", "edit", "running", "--time-limit", "0.2")
        cls.ann, cls.bob = cls.site.add_user("ann"), cls.site.add_user("bob")
        cls.coach = cls.site.add_user("coach", admin=True)

    def explained(self, source, language, token=None):
        submission = self.server.submit(self.ann, "running", source, language=language)
        return submission, explanation(self.server, token or self.ann, submission)

    def position(self):
        return [int(number) for number in re.search(r"(\d+) of (\d+)", self.browser.texts("#watch-status")[0]).groups()]

    def press(self, key, step):
        self.browser.find("body").send_keys(key)
        self.browser.wait_for_text("#watch-status", f"Step {step} of")
        return self.browser.script(STATE)

    def test_each_step_shows_the_values_of_the_run(self):
        self.browser.log_in("ann")
        for language, source in WRONG.items():
            with self.subTest(language):
                submission, found = self.explained(source, language)
                numbers = [int(word) for word in found["input"].split()[1:]]
                totals = [numbers[0] - sum(numbers[1 : i + 1]) for i in range(len(numbers))]
                self.browser.open(f"/submissions/{submission}")
                self.browser.follow('#explanation a[href$="/watch"]')
                count = self.position()[1]
                states = [self.browser.script(STATE), *(self.press(Keys.RIGHT, step) for step in range(2, count + 1))]

                adding = [state for state in states if state["line"] == ADDING_LINE]
                self.assertEqual([state["values"]["total"] for state in adding], [[str(total)] for total in totals])
                for i, state in enumerate(adding):
                    self.assertEqual((state["values"]["i"], state["values"]["v"]), ([str(i)], list(map(str, numbers))))
                    self.assertEqual(state["changed"], ["total"] if numbers[i] else [])
                    self.assertEqual(state["read"].split(), found["input"].split())
                    self.assertEqual(state["printed"].split(), list(map(str, totals[:i])))
                self.assertNotEqual(states[0]["read"].split(), found["input"].split())
                self.assertEqual(self.press(Keys.LEFT, count - 1), states[-2])

                first_wrong = next(i for i, total in enumerate(totals) if total != sum(numbers[: i + 1]))
                step = [index for index, state in enumerate(states) if state["line"] == PRINTING_LINE][first_wrong]
                self.browser.click("[data-step=first]")
                self.browser.wait_for_text("#watch-status", "Step 1 of")
                self.browser.click("[data-step=wrong]")
                self.browser.wait_for_text("#watch-status", f"Step {step + 1} of")
                self.assertEqual(self.browser.script(STATE)["wrong"], [str(totals[first_wrong])[0]])

    def steps_of(self, submission):
        """The file, the line and the values of each step, as a browser without scripts gets them."""
        ann, steps = Client(self.server, "ann"), []
        while True:
            page = ann.get(f"/submissions/{submission}/watch?step={len(steps) + 1}").text
            number, count, line = map(int, re.search(r"Step (\d+) of (\d+): line (\d+)", page).groups())
            values = re.findall(r'<th scope="row">(\w+)</th>\s*<td><span data-index="0">(?:<mark>)?([^<]*)', page)
            steps.append((re.search(r'data-file="(.*?)"', page)[1], line, dict(values)))
            if number == count:
                return steps

    def test_the_steps_go_through_all_of_her_files(self):
        main = '#include <stdio.h>\nint add(int, int);\nint main() { int n, x, t = 0; scanf("%d", &n); while (n--) scanf("%d", &x), printf("%d\\n", t = add(t, x)); }\n'
        programs = [
            {"main.c": main, "lib/add.c": "int add(int a, int b) {\n    return a + b + 1;\n}\n"},
            {"main.py": "from add import add\n" + RUNNING.replace("t += int(x)", "t = add(t, int(x))"), "add.py": "def add(a, b):\n    return a + b + 1\n"},
        ]
        for files in programs:
            draft = {"problem": "running", "files": [{"name": name, "source": text} for name, text in files.items()]}
            submission = self.server.api("/api/v1/submissions", self.ann, draft)[1]["id"]
            first = explanation(self.server, self.ann, submission)["input"].split()[1]
            values = next(values for file, line, values in self.steps_of(submission) if (file, line) == (list(files)[1], 2))
            self.assertEqual((values["a"], values["b"]), ("0", first))

    def test_a_driver_takes_no_steps(self):
        for name, language, source in (
            ("solution.py", "python3", "def twice(n):\n    result = 2 * n\n    return result\n"),
            ("solution.c", "c", "int twice(int n) {\n    int result = 2 * n;\n    return result;\n}\n"),
        ):
            for path, text in {name: source, "sample.calls": "twice(4)\n", "more.calls": "twice(1)\n\ntwice(9)\n"}.items():
                self.site.write(f"{language}/{path}", text)
            self.site.run("problem", "import", "--visible", self.site.folder / language, "--id", f"twice-{language}")
            submission = self.server.submit(self.ann, f"twice-{language}", source.replace("2 *", "3 *"), language=language)
            n = int(re.search(r"\((-?\d+)", explanation(self.server, self.ann, submission)["input"])[1])
            steps = self.steps_of(submission)
            self.assertEqual([line for _, line, _ in steps][-3:], [1, 2, 3])
            self.assertLessEqual(len(steps), 4)
            self.assertEqual(steps[-1][2], {"n": str(n), "result": str(3 * n)})

    def test_an_endless_run_is_cut_short_and_its_words_stay_text(self):
        submission, _ = self.explained("s = '<b>'\nwhile s:\n    pass\n", "python3")
        page = Client(self.server, "ann").get(f"/submissions/{submission}/watch?step=99999").text
        self.assertIn("Step 1001 of 1001", page)
        self.assertIn("still running", page)
        self.assertIn("&lt;b&gt;", page)

    def test_only_who_may_see_the_input_may_watch(self):
        def statuses(submission):
            return [Client(self.server, name).get(f"/submissions/{submission}/watch").status for name in ("ann", "bob", "coach")]

        public, _ = self.explained(WRONG["python3"], "python3")
        self.assertEqual(statuses(public), [200, 404, 200])
        self.site.run("problem", "explanations", "running", "--off")
        self.assertEqual(statuses(public), [404, 404, 200])
        self.site.run("problem", "explanations", "running", "--on")
        self.site.run("problem", "edit", "running", "--time-limit", "0.3")
        self.assertIn(statuses(public)[0], (200, 409))  # It may still be explained anew.

        self.site.run("test", "add", "running", self.site.write("secret.in", "2\n31337 4242\n"))
        hidden, found = self.explained(RUNNING.replace("print(t)", "print(t + (t == 31337 + 4242 and x == '4242'))"), "python3", self.coach)
        self.assertTrue(found["from_hidden_test"])
        self.assertEqual(statuses(hidden), [404, 404, 200])
        self.site.run("submission", "explain", hidden, "--release")
        self.assertEqual(statuses(hidden), [200, 404, 200])
