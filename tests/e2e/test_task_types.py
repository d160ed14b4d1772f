"""Communication tasks, multi-pass tasks and graders: imported, exported, explained, and judged by a worker."""

from pathlib import Path

from cluster import Nats, SumSiteTest
from harness import Site, SiteTest
from test_explain import PATIENT

# The first process turns a word into a code, and the second must get the word back from that.
MANAGER = """#include <cstdio>
#include <cstring>
int main(int, char** arguments) {
    char secret[99], word[99];
    std::scanf("%s", secret);
    std::strcpy(word, secret);
    for (int i = 0; i < 2; ++i) {
        std::FILE* to = std::fopen(arguments[2 * i + 2], "w");
        std::FILE* from = std::fopen(arguments[2 * i + 1], "r");
        std::fprintf(to, "%s\\n", word);
        std::fclose(to);
        if (std::fscanf(from, "%s", word) != 1) break;
    }
    std::printf("%d\\n", std::strcmp(word, secret) == 0);
}
"""
MIRROR = "def turn(word):\n    return word[::-1]\n"
CRASHING = "def turn(word):\n    return word[99]\n"
RELAY = {
    "task.yaml": "name: relay\ntime_limit: 1\nmemory_limit: 64\nn_input: 1\nnum_processes: 2\n",
    "input/input0.txt": "abc\n",
    "check/manager.cpp": MANAGER,
    "sol/stub.py": "import sys\nfrom relay import turn\nheard, told = open(sys.argv[1]), open(sys.argv[2], 'w')\n"
    "print(turn(heard.read().strip()), file=told, flush=True)\n",
    "sol/stub.pas": "uses relay; var heard, told: text; word: string; begin\n"
    "assign(heard, paramstr(1)); reset(heard); assign(told, paramstr(2)); rewrite(told);\n"
    "readln(heard, word); writeln(told, turn(word)); close(told) end.\n",
    "sol/solution.py": MIRROR,
    "sol/solution.pas": "unit relay; interface function turn(word: string): string;\n"
    "implementation function turn(word: string): string; begin turn := word end; end.\n",
}
TWICE = {
    "problem.yaml": "problem_format_version: 2025-09\nname: Twice\ntype: pass-fail multi-pass\nlimits: {time_limit: 1}\n",
    "data/sample/1.in": "abc\n",
    "data/secret/1.in": "defg\n",
    "output_validator/check.py": "import pathlib, sys\nkept = pathlib.Path(sys.argv[3], 'kept')\n"
    "if kept.exists():\n    sys.exit(42 if sys.stdin.read() == kept.read_text() else 43)\n"
    "kept.write_text(open(sys.argv[1]).read())\nkept.with_name('nextpass.in').write_text(sys.stdin.read())\nsys.exit(42)\n",
    "submissions/accepted/mirror.py": "print(input()[::-1])\n",
    "submissions/wrong_answer/rotate.py": "word = input()\nprint(word[1:] + word[0])\n",
}
SIGNATURE = {
    "init.yml": "signature_grader: {entry: entry.c, header: twice.h}\ntest_cases: [{in: 1.in, out: 1.out, points: 1}]\n",
    "entry.c": '#include <stdio.h>\n#include "twice.h"\nint main() { printf("%d", twice(21)); }\n',
    "twice.h": "int twice(int n);\n",
    "1.in": "\n",
    "1.out": "42\n",
}


def install(site: Site, name: str, files: dict[str, str]) -> None:
    for path, text in files.items():
        site.write(f"{name}/{path}", text)
    site.run("problem", "import", "--visible", site.folder / name, "--id", name)


class TaskTypes(SiteTest):
    config = PATIENT

    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        install(cls.site, "relay", RELAY)
        install(cls.site, "twice", TWICE)

    def explanation(self, problem: str, file: Path) -> dict:
        return self.site.json("judge", problem, file, "--explain", status=1)["explanation"]

    def test_own_solutions_get_their_verdicts_after_an_export_too(self) -> None:
        for problem, verdicts in {"relay": ["AC", "AC"], "twice": ["AC", "WA"]}.items():
            archive = self.site.folder / f"{problem}.zip"
            self.site.run("problem", "export", problem, archive)
            self.site.run("problem", "import", archive, "--id", f"{problem}-again")
            for name in (problem, f"{problem}-again"):
                solutions = self.site.json("problem", "verify", name)["submissions"]
                self.assertEqual([solution["verdict"] for solution in solutions], verdicts, name)

    def test_a_crash_under_a_stub_gets_its_line(self) -> None:
        self.assertEqual(self.explanation("relay", self.site.write("a.py", CRASHING))["line"], 2)

    def test_a_syntax_error_under_a_stub_is_a_compile_error(self) -> None:
        result = self.site.json("judge", "relay", self.site.write("a.py", "\ndef turn(:\n"), "--explain", status=1)
        self.assertEqual((result["verdict"], result["explanation"]["line"]), ("CE", 2))

    def test_a_wrong_answer_is_shown_pass_by_pass(self) -> None:
        wrong = self.site.folder / "twice/submissions/wrong_answer/rotate.py"
        printed = self.site.run("judge", "twice", wrong, "--explain", status=1).stdout
        self.assertRegex(printed, r"(?s)abc.*bca.*---.*bca.*cab")

    def test_a_signature_grader_serves_c_and_cpp(self) -> None:
        install(self.site, "signature", SIGNATURE)
        for name in ("a.c", "a.cpp"):
            source = self.site.write(name, "int twice(int n) { return 2 * n; }\nint main() { return 1; }\n")
            self.assertEqual(self.site.json("judge", "signature", source)["verdict"], "AC")


class OnAWorker(SumSiteTest):
    def test_each_type_is_judged(self) -> None:
        site = self.new_site("")
        install(site, "relay", RELAY)
        install(site, "twice", TWICE)
        nats = site.keep(Nats(site)).start()
        server = site.serve("--slots", "0", "--nats", nats.url)
        site.worker("one", nats.url, languages="python3").start()
        for problem, source, verdict in [
            ("relay", MIRROR, "AC"),
            ("relay", CRASHING, "RTE"),
            ("twice", TWICE["submissions/accepted/mirror.py"], "AC"),
            ("twice", TWICE["submissions/wrong_answer/rotate.py"], "WA"),
        ]:
            self.assertEqual(server.judge(site.admin, problem, source, language="python3")["verdict"], verdict)
