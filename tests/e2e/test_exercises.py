"""Starter code, languages, data files and word rules."""

from browser import BrowserTest
from client import Client
from harness import wait_for
from problem_site import PLAIN, SUM, ProblemTest

STARTER = "# Add the two numbers.\na, b = map(int, input().split())\n"
C_STARTER = "int main(void) {\n}\n"
C_SUM = '#include <stdio.h>\nint main(void) { int a, b; scanf("%d %d", &a, &b); printf("%d\\n", a + b); }\n'
LOOK_UP = 'print(open("words.txt").read().split()[int(input())])\n'
WORDS = {"solution.py": LOOK_UP, "sample1.in": "0\n", "1.in": "2\n"}


class Rules(ProblemTest):
    def judge(self, problem: str, name: str, source: str) -> dict:
        return self.site.json("judge", problem, self.site.write(name, source), "--explain", status=None)

    def test_words_count_only_in_code(self) -> None:
        self.install("words", {**PLAIN, "solution.py": SUM, "gavel.yaml": "forbidden_words: [sum, .sort]\nrequired_words: for\n"})
        adds = "total = 0\nfor word in input().split():\n    total += int(word)\n"
        for source, log in (
            (adds + "print(total)  # sum\nsums, sort = 'sum', '''\nsum'''\n", ""),
            (adds + "print(f'{sum([total])}')\n", "Line 4 uses `sum`, which this problem forbids."),
            (adds + "print(f'''{sum([total])}''')\n", "Line 4 uses `sum`, which this problem forbids."),
            (adds + "[] . sort()\nprint(total)\n", "Line 4 uses `.sort`, which this problem forbids."),
            ("print(eval(input().replace(' ', '+')))  # for\n", "This problem requires `for`, which your program does not use."),
        ):
            with self.subTest(source):
                result = self.judge("words", "main.py", source)
                self.assertEqual((result["verdict"], result["compile_log"]), ("CE" if log else "AC", log))
                self.assertEqual((bool(result["tests"]), result["explanation"]), (not log, None))
        self.assertIn("Line 1 uses `sum`", self.judge("words", "main.c", "#define S sum\n" + C_SUM)["compile_log"])
        self.assertIn("both", self.site.run("problem", "edit", "words", "--required-words", "sum", status=2).stderr)

    def test_words_count_in_every_header_but_in_no_report(self) -> None:
        self.install("parts", {**PLAIN, "gavel.yaml": "forbidden_words: [goto]\n"})
        main = self.site.write("sent/main.c", C_SUM)
        for name, verdict in (("report.html", "AC"), ("loop.inc", "CE")):
            result = self.site.json("judge", "parts", main, self.site.write(f"sent/{name}", "goto"), status=None)
            self.assertEqual(result["verdict"], verdict)
        main = self.site.write("sent/main.c", '#include "loop.txt"\n' + C_SUM)
        loop = self.site.write("sent/loop.txt", "void spin(void) { again: goto again; }\n")
        self.assertIn("of loop.txt uses `goto`", self.site.json("judge", "parts", main, loop, status=1)["compile_log"])

    def test_words_of_pascal_count_in_either_case(self) -> None:
        self.install("cased", {**PLAIN, "gavel.yaml": "forbidden_words: [goto]\n"})
        self.assertIn("Line 1 uses `goto`", self.judge("cased", "main.pas", "BEGIN GOTO 1 END.")["compile_log"])

    def test_programs_read_data_files_and_standard_input(self) -> None:
        in_c = """#include <stdio.h>
int main(void) { int n; char word[9]; FILE* f = fopen("words.txt", "r"); scanf("%d", &n);
    do fscanf(f, "%8s", word); while (n--); puts(word); }"""
        self.install("named", {**WORDS, "words.txt": "ant bee cow\n", "notes.txt": "secret"})
        self.assertEqual(self.judge("named", "main.c", in_c)["verdict"], "AC")
        self.assertEqual(self.verdict("named", "open('notes.txt')\n" + LOOK_UP), "RTE")
        self.install("folder", {**WORDS, "data_files/words.txt": "ant bee cow\n", "data_files/helper.py": "X = 1\n"})
        self.assertEqual(self.verdict("folder", "import helper\n" + LOOK_UP), "AC")
        self.site.run("problem", "edit", "folder", "--remove-data-file", "helper.py")
        self.assertEqual(self.verdict("folder", "import helper\n" + LOOK_UP), "RTE")
        self.site.run("problem", "edit", "folder", "--data-file", self.site.write("main.py", "print(1)"), status=2)

    def test_a_test_may_name_the_file_to_open(self) -> None:
        show = "print(open(input()).read())\n"
        files = {"solution.py": show, "sample1.in": "a.txt\r\n", "1.in": "b.txt\n", "a.txt": "ant", "notes.txt": "secret"}
        for name, text in {**files, "b.txt": "bee"}.items():
            self.site.write(f"private/{name}", text)
        self.assertIn("only a hidden test names b.txt", self.site.run("problem", "import", self.site.folder / "private", status=2).stderr)
        self.install("asked", {**files, "data_files/b.txt": "bee"})
        self.assertEqual([self.verdict("asked", source) for source in (show, "open('notes.txt')\n" + show)], ["AC", "RTE"])

    def test_an_export_keeps_it_all(self) -> None:
        settings = "languages: Python\nforbidden_words: [eval]\n"
        self.install("whole", {**WORDS, "words.txt": "ant bee cow\n", "Starter.py": STARTER, "gavel.yaml": settings})
        self.site.run("problem", "export", "whole", self.site.folder / "exported")
        self.site.run("problem", "import", self.site.folder / "exported", "--id", "again", "--visible")
        self.assertEqual([self.verdict("again", source) for source in (LOOK_UP, "eval('1')\n" + LOOK_UP)], ["AC", "CE"])
        self.site.add_user("ann")
        ann = Client(self.site.serve(), "ann")
        page = ann.get("/problems/again")
        self.assertEqual(page.text_areas()["source"], STARTER)
        self.assertNotIn('value="cpp"', page.text)
        self.assertEqual(ann.get("/problems/again/attachments/words.txt").text, "ant bee cow\n")


class StoppedByAWord(ProblemTest):
    def test_the_page_does_not_blame_the_compiler_for_a_word(self) -> None:
        self.install("worded", {**PLAIN, "gavel.yaml": "forbidden_words: [eval]\n"})
        token = self.site.add_user("bob")
        server = self.site.serve()
        for source, sentence in (("eval('1')", "breaks a rule on the words"), ("print(", "did not compile")):
            sent = server.judge(token, "worded", source, language="python3")
            self.assertIn(sentence, Client(server, "bob").get(f"/submissions/{sent['id']}").text)


class UnknownKind(ProblemTest):
    def test_the_page_gives_the_names_of_the_languages(self) -> None:
        self.install("kind", PLAIN)
        self.site.add_user("bob")
        page = Client(self.site.serve(), "bob").post("/problems/kind/submit", {"language": "c"}, {"file": ("a.rb", b"puts 1")})
        self.assertRegex(page.text, r"a\.rb tells no language\. Choose one of: C\+\+.*Python 3")


class Copying(ProblemTest):
    def test_starter_code_is_no_sign_of_copying(self) -> None:
        given = """def read_numbers():
    numbers = []
    for word in input().replace(",", " ").split():
        if word.lstrip("-").isdigit() and len(numbers) < 100:
            numbers.append(int(word))
        elif word != "#":
            raise ValueError("not a number: " + repr(word))
    return numbers
"""
        endings = {"ann": "print(sum(read_numbers()))\n", "bob": "a, b = read_numbers()\nwhile b:\n    a, b = a + 1, b - 1\nprint(a)\n"}
        self.install("given", PLAIN)
        server = self.site.serve()
        for name, ending in endings.items():
            server.judge(self.site.add_user(name), "given", given + ending, language="python3")

        def likeness() -> float:
            return max((pair["score"] for pair in self.site.json("similarity", "--problem", "given", "--top", "0")), default=0)

        before = likeness()
        self.site.run("problem", "edit", "given", "--starter", self.site.write("starter.py", given))
        self.assertGreater(before, 0.5)
        self.assertLess(likeness(), 0.1)


class Languages(ProblemTest):
    def test_a_problem_and_homework_refuse_other_languages(self) -> None:
        for problem in ("own", "set"):
            self.install(problem, PLAIN)
        token = self.site.add_user("ann")
        self.site.run("problem", "edit", "own", "--languages", "Python")
        self.site.run("class", "create", "3A")
        self.site.run("class", "add", "3A", "ann")
        self.site.run("homework", "create", "week1", "--class", "3A", "--problems", "set", "--due", "+1d", "--languages", "c")
        server = self.site.serve()
        for problem, language in (("own", "c"), ("set", "python3")):
            status, reply = server.api("/api/v1/submissions", token, {"problem": problem, "source": "x", "language": language})
            self.assertEqual((status // 100, "allows only" in reply["error"]), (4, True))
        self.assertIn('value="c" data-mode="text/x-csrc" data-extensions=".c" selected', Client(server, "ann").get("/problems/set").text)

        # With other homework that takes it, it counts for that alone, also once the first is saved again.
        self.site.run("homework", "create", "week2", "--class", "3A", "--problems", "set", "--due", "+1d")
        self.assertEqual(server.judge(token, "set", SUM, language="python3")["verdict"], "AC")
        self.site.run("homework", "edit", "week1", "--title", "In C")
        self.assertEqual([self.site.json("homework", "grades", work)[0]["score"] for work in ("week1", "week2")], [0, 100])

        # Work that shares no language with a problem is refused. If the problem changes later, the pages say so.
        for command in (("homework", "edit", "week1"), ("contest", "create", "cup", "--start", "+1d", "--duration", "1h", "--languages", "c")):
            self.assertIn("Nothing can be submitted to own", self.site.run(*command, "--problems", "own", status=2).stderr)
        self.site.run("problem", "edit", "set", "--languages", "java")
        ann = Client(server, "ann")
        self.assertIn("In C allows none of its languages (Java)", ann.get("/homework/week1").text)
        self.assertEqual(['id="no-language"' in ann.get(f"/problems/set?contest={work}").text for work in ("week1", "week2")], [True, False])
        self.site.run("problem", "delete", "set", "--force")
        self.assertEqual(ann.get("/homework/week1").status, 200)


class Starters(BrowserTest, ProblemTest):
    @classmethod
    def prepare(cls) -> None:
        cls.site.add_user("ann")
        cls.site.add_user("teacher", admin=True)

    def choose(self, language: str) -> None:
        self.browser.click(f"[name=language] [value={language}]")

    def test_starter_code_never_replaces_her_own(self) -> None:
        self.install("sum", {**PLAIN, "starter.py": STARTER, "starter.c": C_STARTER})
        browser = self.browser
        browser.log_in("ann")
        browser.open("/problems/sum")
        self.assertEqual(browser.source(), C_STARTER)
        self.choose("python3")
        self.assertEqual(browser.source(), STARTER)
        browser.write_source(SUM)
        self.choose("pypy3")
        self.assertEqual(browser.source(), SUM)
        browser.open("/problems/sum")
        wait_for(lambda: browser.source() == SUM, "her draft")
        self.assertEqual((browser.find("[name=language]").get_attribute("value"), browser.texts(".draft-notice")), ("pypy3", []))

    def test_the_editor_sets_it_all(self) -> None:
        self.install("written", PLAIN)
        browser = self.browser
        browser.log_in("teacher")
        browser.open("/admin/problems/written")
        browser.click("[name=compiler] [value=python3]")
        browser.click("#exercise summary")
        browser.fill(source=SUM, languages="Python 3, C", forbidden_words="eval", **{"starter/": STARTER})
        browser.find("[name=data_files]").send_keys(str(self.site.write("table.csv", "1,2\n")))
        browser.follow("#save")
        self.assertEqual(browser.texts("#exercise textarea"), ["", STARTER])
        self.assertEqual(browser.texts(".data-file code"), ["table.csv"])
        browser.open("/problems/written")
        self.assertEqual((browser.source(), browser.texts("#forbidden-words code")), (STARTER, ["eval"]))
        self.assertEqual(browser.texts("[name=language] option"), ["C", "Python 3", "PyPy 3"])
