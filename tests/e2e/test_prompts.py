"""Where the solution prompts, any wording will do, and all else is compared."""

import re

from client import Client
from harness import wait_for
from problem_site import ProblemTest
from test_explain import PATIENT

GREETING = {
    "solution.py": 'name = input("Name: ")\nprint(f"Name: {name}!")\n',
    "sample1.in": "Kim\n",
    "1.in": "Lee\n",
    "2.in": "Mary Ann\n",
}
TOTAL = {
    "solution.c": """#include <stdio.h>
int main(void) {
    int count, number, total = 0;
    printf("How many? ");
    scanf("%d", &count);
    for (int i = 1; i <= count; ++i) {
        printf("Number %d: ", i);
        scanf("%d", &number);
        total += number;
    }
    printf("%d\\n", total);
}
""",
    "sample1.in": "2\n3\n4\n",
    "1.in": "1\n15\n",
    "2.in": "3\n1\n2\n9\n",
}


def loop(statement: str) -> str:
    return f"while (n := int(input())) != 0:\n    {statement}\nprint()\n"


class Prompts(ProblemTest):
    config = PATIENT

    def judge(self, problem: str, name: str, source: str, *options: str) -> dict:
        return self.site.json("judge", problem, self.site.write(name, source), *options, status=None)

    def test_only_the_wording_of_a_prompt_is_free(self) -> None:
        self.install("greeting", GREETING)
        for verdict, source in (
            ("AC", 'print("Name: " + input("Who are you") + "!")'),
            ("AC", 'print("Name: " + input() + "!")'),
            ("AC", 'import sys\nprint("> ", end="")\nprint("Name: " + sys.stdin.readline().strip() + "!")'),
            ("WA", 'print(input("Who? ") + "!")'),
            ("WA", 'print("My Name: " + input("Who? ") + "!")'),
            ("WA", 'print("Who?")\nprint("Name: " + input() + "!")'),
        ):
            with self.subTest(source):
                self.assertEqual(self.verdict("greeting", source), verdict)

    def test_counted_prompts_in_any_language(self) -> None:
        self.install("total", TOTAL)
        self.assertEqual(self.verdict("total", 'print(sum(int(input(f"x{i}=")) for i in range(int(input("n=")))))'), "AC")
        self.assertEqual(self.verdict("total", 'print(f"1{sum(int(input()) for _ in range(int(input())))}")'), "WA")
        in_c = TOTAL["solution.c"].replace("Number %d: ", "The %d. is ")
        self.assertEqual(self.judge("total", "total.c", in_c)["verdict"], "AC")
        in_java = """public class Total { public static void main(String[] args) {
            var in = new java.util.Scanner(System.in);
            System.out.print("Count: ");
            int total = 0;
            for (int count = in.nextInt(); count > 0; --count) { System.out.print("Next: "); total += in.nextInt(); }
            System.out.println(total); } }"""
        self.assertEqual(self.judge("total", "Total.java", in_java)["verdict"], "AC")

    def test_a_hint_does_not_forbid_prompts_where_they_are_free(self) -> None:
        self.install("hinted", TOTAL)
        for old, new, words in (("How many? ", "Count:\\n", "must not end its line"), ('"%d", &number', '"%d\\n", &number', "Line 8: the blank")):
            with self.subTest(new):
                source = TOTAL["solution.c"].replace(old, new).replace("Number %d: ", "Next (%d): ")
                self.assertIn(words, self.judge("hinted", "total.c", source, "--explain")["explanation"]["message"])

    def test_output_that_depends_on_the_input_is_no_prompt(self) -> None:
        inputs = {"sample1.in": "1\n2\n0\n", "1.in": "4\n7\n9\n0\n", "2.in": "6\n0\n"}
        for number, statement in enumerate(
            ('print("odd" if n % 2 else "even", end=" ")', 'print(f"got {n}:", end=" ")', 'print("Case 1:", end=" ")')
        ):
            with self.subTest(statement):
                self.install(f"echo{number}", {**inputs, "solution.py": loop(statement)})
                self.assertEqual(self.verdict(f"echo{number}", loop('print("what", end=" ")')), "WA")

    def test_answers_may_be_written_without_the_prompts(self) -> None:
        report = self.install("bare", {**GREETING, "1.out": "Name: Lee!\n", "2.out": "Name: Somebody!\n"})
        self.assertEqual((report["tests"], self.names("bare", "--held")), (2, ["secret/2"]))
        self.assertEqual(self.verdict("bare", 'print("Name: " + input("? ") + "!")'), "AC")

    def test_prompts_follow_edits_and_outlast_an_export(self) -> None:
        own_words = 'print("Name: " + input("Who? ") + "!")'
        self.install("edited", {**GREETING, "solution.py": 'print(f"Name: {input()}!")\n'})
        self.assertEqual(self.verdict("edited", own_words), "WA")
        self.site.run("problem", "solution", "edited", self.site.write("asks.py", GREETING["solution.py"]))
        self.assertEqual(self.verdict("edited", own_words), "AC")
        self.site.run("problem", "export", "edited", self.site.folder / "again")
        self.site.run("problem", "import", self.site.folder / "again", "--id", "again")
        self.assertEqual(self.verdict("again", own_words), "AC")
        self.site.run("problem", "edit", "edited", "--compare", "lines")
        self.assertEqual(self.verdict("edited", own_words), "WA")

    def test_explanations_and_pages_agree_with_the_verdict(self) -> None:
        self.install("shown", GREETING)
        wrong = 'name = input("Who? ")\nprint("Name: " + name.split()[0] + "!")\n'
        found = self.judge("shown", "wrong.py", wrong, "--explain")["explanation"]
        self.assertEqual(found["expected"], f"Name: {found['input'].strip()}!\n")
        self.assertEqual(found["output"], f"Name: {found['input'].split()[0]}!\n")

        misspelt = 'name = input("Who? ")\nprint("Nome:", end=" ")\nprint(name + "!")\n'
        self.assertEqual(self.judge("shown", "misspelt.py", misspelt, "--explain")["explanation"]["line"], 2)

        self.site.add_user("ann")
        ann = Client(self.site.serve(), "ann")
        self.assertIn("Name: <kbd>Kim\n</kbd>Name: Kim!", ann.get("/problems/shown").text)
        sent = ann.post("/problems/shown/submit", {"source": misspelt, "language": "python3"}).headers["Location"]
        watched = wait_for(lambda: (reply := ann.get(sent + "/watch?step=99")).status == 200 and reply.text, "the run")
        self.assertEqual(watched.count("Who? "), 1)  # It is in the source alone.
        form = {"source": wrong, "language": "python3", "input": "Al Bo"}
        self.assertIn("Who? <kbd>Al </kbd><kbd>Bo\n</kbd>Name: Al!", ann.post("/problems/shown/run", {**form, "run": "input"}).text)
        page = ann.post("/problems/shown/run", {**form, "source": 'print(input("Who? "))', "run": "samples"}).text
        comparison = re.search(r'class="panels comparison".*?Prompts are not compared', page, re.S)[0]
        self.assertEqual((comparison.count("Name:"), comparison.count("Who?")), (1, 0))
