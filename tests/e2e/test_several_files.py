"""A program in several files, by every way in, and what is done with it afterwards."""

import base64
import io
import re
import unittest
import zipfile

from browser import BrowserTest
from client import Client
from harness import SiteTest, wait_for

PYTHON = {"run_me.py": "from maths import add\nprint(add(*map(int, input().split())))\n",
          "maths.py": "def add(a, b):\n    return a + b\n"}
C_MAIN = '#include <stdio.h>\n#include "add.h"\nint main() { int a, b; scanf("%d %d", &a, &b); printf("%d\\n", add(a, b)); }\n'
C_ADD = "int add(int a, int b) { return a + b; }\n"
C_HEADER = "int add(int a, int b);\n"


def zipped(files):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as writer:
        for name, content in files.items():
            writer.writestr(name, content)
    return archive.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as reader:
        return {name: reader.read(name).decode() for name in reader.namelist()}


def install_sum(site, name="sum", more=None):
    files = {"problem.yaml": "problem_format_version: 2025-09\nname: Sum\nlimits: {time_limit: 2}\n",
             "data/sample/1.in": "2 3\n", "data/sample/1.ans": "5\n", "data/secret/1.in": "7 0\n", "data/secret/1.ans": "7\n"}
    for path, text in {**files, **(more or {})}.items():
        site.write(f"{name}/{path}", text)
    site.run("problem", "import", "--visible", site.folder / name)


class Judging(SiteTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        install_sum(cls.site)
        install_sum(cls.site, "driven", {"include/c/main.c": C_MAIN, "include/c/add.h": C_HEADER,
                                         "include/python3/main.py": PYTHON["run_me.py"].replace("maths", "solution")})

    def judge(self, files, *options, problem="sum"):
        return self.site.json("judge", problem, self.site.write("work.zip", zipped(files)), *options, status=None)

    def test_projects_are_judged_as_people_lay_them_out(self):
        projects = {
            "a Mac's zip": {**{f"hw 1/{name}": text for name, text in PYTHON.items()}, "hw 1/.DS_Store": "\0",
                            "__MACOSX/hw 1/._maths.py": "\0", "hw 1/__pycache__/maths.cpython-311.pyc": "\0",
                            "hw 1/report.pdf": "%PDF-1.4", "hw 1/scratch.py": "def ("},
            "a Python package": {"calc/__init__.py": "", "calc/maths.py": PYTHON["maths.py"],
                                 "calc/__main__.py": PYTHON["run_me.py"].replace("maths", ".maths")},
            "Python below src": {"README.md": "", **{f"src/{name}": text for name, text in PYTHON.items()}},
            "a data file": {"main.py": "print(sum(map(int, input().split())) + int(open('zero.txt').read()))", "zero.txt": "0"},
            "C with folders": {"p/src/main.c": C_MAIN, "p/src/add.c": C_ADD, "p/include/add.h": C_HEADER,
                               "p/tests/test_add.c": "int main() { return 1; }", "p/stdio.h": "#error not the system's",
                               "p/a.out": b"\x7fELF", "p/add.o": "x", "p/run": "#!/bin/sh\necho 5", "p/build": "exit 1"},
            "an included source": {"main.cpp": C_MAIN.replace("add.h", "add.cpp"), "add.cpp": C_ADD},
            "Java packages": {
                "src/module-info.java": "module hw {}",
                "src/maths/Adder.java": "package maths; public class Adder { public static int add(int a, int b) { return a + b; }"
                                        " public static void main(String[] args) {} }",
                "src/ui/Prompt.java": "package ui; public class Prompt { public static void main(String[] args) {"
                                      " var in = new java.util.Scanner(System.in);"
                                      " System.out.println(maths.Adder.add(in.nextInt(), in.nextInt())); } }",
                "test/AdderTest.java": "import org.junit.Test;\nclass AdderTest {}", "bin/ui/Prompt.class": "x"},
        }
        for name, files in projects.items():
            with self.subTest(name):
                result = self.judge(files)
                self.assertEqual(result["verdict"], "AC", result)

    def test_files_and_folders_are_named_on_the_command_line(self):
        paths = [self.site.write(f"named/{name}", text) for name, text in PYTHON.items()]
        for arguments in (paths, paths[::-1], [paths[0].parent]):
            self.assertEqual(self.site.json("judge", "sum", *arguments)["verdict"], "AC")
        self.assertEqual(self.site.run("run", *paths, stdin="20 22").stdout, "42\n")
        self.assertIn("FILE", self.site.run("judge", "sum", status=2).stderr)

    def test_no_file_stands_in_for_the_problems_own(self):
        cheat = '#include <stdio.h>\nint main() { puts("5"); }\n'
        attempts = [
            {"main.c": cheat, "add.c": C_ADD, "add.h": "#error hers"},
            {"try.c": cheat, "add.c": C_ADD, "main.c/x.h": ""},
            {"main.py": "print(5)", "maths.py": PYTHON["maths.py"]},
            {"solution.py": PYTHON["maths.py"], "__main__.py": "print(5)"},
            {"solution.py": PYTHON["maths.py"], "main.py": "def show(): print(5)\nshow()"},
            {"main.py": "from maths import add", "maths.py": PYTHON["maths.py"]},
        ]
        for files in attempts:
            with self.subTest(list(files)):
                result = self.judge(files, problem="driven")
                self.assertEqual(result["verdict"], "AC", result)

    def test_calls_reach_a_function_in_any_file(self):
        for name, solution in (("solution.py", PYTHON["maths.py"]), ("solution.c", C_ADD)):
            self.site.write(f"calls-{name[9:]}/{name}", solution)
            self.site.write(f"calls-{name[9:]}/1.calls", "add(1, 2)\n")
            self.site.run("problem", "import", self.site.folder / f"calls-{name[9:]}", "--time-limit", "2")
        for problem, files in (("calls-py", {"main.py": "import maths\nprint(maths.add(1, 1))", "maths.py": PYTHON["maths.py"]}),
                               ("calls-py", {"README": "", "src/top.py": "import maths\ndef add(a, b): return maths.plus(a, b)",
                                             "src/maths.py": PYTHON["maths.py"].replace("add", "plus")}),
                               ("calls-c", {"main.c": C_MAIN, "add.h": C_HEADER, "add.c": C_ADD})):
            result = self.judge(files, problem=problem)
            self.assertEqual(result["verdict"], "AC", result)

    def test_what_cannot_be_judged_is_refused_with_its_cause(self):
        cases = [({"a.py": "print(1)", "b.py": "print(2)"}, "Both a.py and b.py could be the main file"),
                 ({"notes.txt": "a", "more.md": "b"}, "None of the files is a program"),
                 ({**PYTHON, "gavel_batch.py": ""}, "needs the name gavel_batch.py"),
                 ({"main.c": C_MAIN, "program/add.h": ""}, "needs the name program"),
                 ({**PYTHON, "big.txt": "x" * 300_000}, "The largest is big.txt"),
                 ({**PYTHON, **{f"{n}.txt": "" for n in range(99)}}, "at most 100 files")]
        for files, words in cases:
            with self.subTest(words):
                self.assertIn(words, self.site.run("judge", "sum", self.site.write("bad.zip", zipped(files)), status=2).stderr)

    def test_the_texts_of_every_file_count_as_the_programs_own(self):
        install_sum(self.site, "worded", {"data/sample/1.ans": "Total 5\n", "data/secret/1.ans": "Total 7\n"})
        files = {**PYTHON, "maths.py": 'def add(a, b):\n    print("Totla", end=" ")\n    return a + b\n'}
        found = self.judge(files, "--explain", problem="worded")["explanation"]
        self.assertEqual((found["cause"], found.get("file"), found.get("line")), ("misspelt_output", "maths.py", 2))

    def test_a_hint_names_the_file_and_its_line(self):
        cases = [({**PYTHON, "maths.py": "\n\ndef add(a, b)\n    return a + b\n"}, "CE", "maths.py", 3),
                 ({**PYTHON, "maths.py": "\n\ndef add(a, b):\n    return a + b * b // b\n"}, "RTE", "maths.py", 4),
                 ({"main.c": C_MAIN, "add.h": C_HEADER, "lib/add.c": "int add(int a, int b) {\n  return a + b\n}\n"}, "CE", "lib/add.c", 2),
                 ({"main.c": C_MAIN, "add.h": C_HEADER, "lib/add.c": "int add(int a, int b) {\n  volatile int one = b;\n  return a + b / one * b;\n}\n"},
                  "RTE", "lib/add.c", 3)]
        for files, verdict, file, line in cases:
            with self.subTest(verdict=verdict, file=file):
                result = self.judge(files, "--explain")
                self.assertEqual((result["verdict"], result["explanation"].get("file"), result["explanation"].get("line")),
                                 (verdict, file, line), result)


class Sending(BrowserTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        install_sum(cls.site)
        cls.token, cls.coach = cls.site.add_user("ann"), cls.site.add_user("coach", admin=True)
        cls.site.run("contest", "create", "open", "--start", "now", "--duration", "3h", "--problems", "sum", "--users", "ann")
        cls.ann = Client(cls.server, "ann")

    def post(self, fields, files=None):
        reply = self.ann.post("/problems/sum/submit", fields, files)
        self.assertEqual(reply.status, 303, reply.text)
        return int(reply.headers["Location"].rsplit("/", 1)[1])

    def send(self, files):
        body = {"problem": "sum", "files": [{"name": name, "source": text} for name, text in files.items()]}
        return self.server.api("/api/v1/submissions", self.token, body)[1]["id"]

    def test_every_way_in_stores_the_same_files(self):
        uploads = {f"code[{n}]": (name, text.encode()) for n, (name, text) in enumerate(PYTHON.items())}
        paths = [self.site.write(f"sent/{name}", text) for name, text in PYTHON.items()]
        team = Client(self.server, headers={"Authorization": f"Bearer {self.token}"})
        packed = {"problem_id": "sum", "language_id": "python3", "files": [{"data": base64.b64encode(zipped(PYTHON)).decode()}]}
        by_form = team.post("/api/contests/open/submissions", {"problem": "sum", "language": "python3", "csrf": ""}, uploads)
        numbers = [
            self.send(PYTHON),
            self.post({"language": "cpp"}, uploads),
            self.post({"language": "cpp"}, {"file": ("work.zip", zipped({f"w/{name}": text for name, text in PYTHON.items()}))}),
            self.site.json("submit", *paths, "--problem", "sum", "--server", self.server.url, "--token", self.token)["id"],
            int(self.server.api("/api/contests/open/submissions", self.token, packed)[1]["id"]),
            int(by_form.headers["Location"].rsplit("/", 1)[1]),
        ]
        for number in numbers:
            self.assertEqual(self.server.result(self.token, number)["verdict"], "AC")
            self.assertEqual(unzipped(self.ann.get(f"/submissions/{number}/files.zip").body), PYTHON)
        self.assertEqual(unzipped(team.get(f"/api/contests/open/submissions/{number}/files").body), PYTHON)
        self.assertEqual(self.ann.get(f"/submissions/{number}/source?file=maths.py").text, PYTHON["maths.py"])
        self.assertEqual(self.ann.get(f"/submissions/{number}/source?file=other.py").status, 404)
        self.site.run("contest", "export-sources", "open", self.site.folder / "all.zip")
        self.assertIn(f"open/ann/A-{number}-AC/maths.py", unzipped((self.site.folder / "all.zip").read_bytes()))
        self.site.run("rejudge", "--submission", number)
        wait_for(lambda: self.site.json("submission", "show", number)["judgings"] == ["AC", "AC"], "the rejudge")

    def test_one_file_is_edited_and_the_changes_show_only_that(self):
        first = self.send({**PYTHON, "maths.py": PYTHON["maths.py"].replace("+", "-"), "a b/notes.txt": "kept\r\n"})
        page = self.ann.get(f"/problems/sum?from={first}")
        boxes = {name: text.replace("a - b", "a + b").replace("\r", "") for name, text in page.text_areas().items()}
        second = self.post({**page.hidden_fields(), **boxes, "language": "python3"})
        self.assertEqual(self.server.result(self.token, second)["verdict"], "AC")
        self.assertEqual(unzipped(self.ann.get(f"/submissions/{second}/files.zip").body), {**PYTHON, "a b/notes.txt": "kept\r\n"})
        changes = self.ann.get(f"/submissions/{second}/changes").text
        self.assertEqual(re.findall(r'class="file-name">(.*?)<', changes), ["maths.py"])
        self.assertEqual(re.findall(r"<ins>(.*?)</ins>", changes), ["    return a + b"])

    def test_a_comment_goes_to_the_file_that_was_clicked(self):
        number = self.send(PYTHON)
        self.server.result(self.token, number)
        browser = self.browser
        browser.log_in("coach")
        browser.open(f"/submissions/{number}")
        browser.click("#L2-1")
        browser.fill(text="Good.")
        browser.follow("#comments .button.primary")
        page = self.ann.get(f"/submissions/{number}").text
        self.assertIn('href="#L2-1">Line 2 of maths.py</a>', page)
        self.assertIn("<code>return a + b</code>", page)

    def test_a_copy_is_found_in_a_file_that_is_not_the_main_one(self):
        steps = "".join(f"    a = (a * {n} + b // {n + 3}) % {n * 7 + 1} if a > {n} else abs(b - {n})\n" for n in range(1, 15))
        files = {**PYTHON, "maths.py": f"{PYTHON['maths.py']}def spare(a, b):\n{steps}"}
        page = Client(self.server, "coach").get(f"/similarity/pair/{self.send(files)}/{self.send(files)}").text
        self.assertIn("# maths.py", page)
        self.assertRegex(page, r'class="line marked">    a = \(a \* 7')


if __name__ == "__main__":
    unittest.main()
