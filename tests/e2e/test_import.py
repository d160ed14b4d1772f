"""Importing, verifying, editing and exporting problems, with small packages of each format."""

import shutil
import unittest
import zipfile
from xml.sax.saxutils import escape

from harness import SiteTest


# Every package here asks for the sum of two numbers. C compiles fastest, so most programs are in it.
def c_program(body):
    return f"#include <stdio.h>\n#include <stdlib.h>\nint main(int argc, char** argv) {{ long a, b, c; {body} }}\n"


def printing(expression, layout="%ld"):
    return c_program(f'scanf("%ld %ld", &a, &b); printf("{layout}\\n", {expression}); return 0;')


SUM = printing("a + b")
NEGATED = printing("-(a + b)")  # The checkers take either sign; the default comparison does not.
PRODUCT = printing("a * b")


def checker(output, answer, right, wrong):
    return c_program(
        f'fscanf({answer}, "%ld", &a); return fscanf({output}, "%ld", &b) == 1 && labs(b) == a ? {right} : {wrong};'
    )


def argument(number, mode="r"):
    return f'fopen(argv[{number}], "{mode}")'


def interactor(ending):
    return c_program(
        f'fscanf({argument(1)}, "%ld %ld", &a, &b); printf("%ld %ld\\n", a, b); fflush(stdout); scanf("%ld", &c); {ending}'
    )


ICPC_CHECKER = checker("stdin", argument(2), 42, 43)
TESTLIB_CHECKER = checker(argument(2), argument(3), 0, 1)
HUSTOJ_CHECKER = checker(argument(3), argument(2), 0, 1)
VALIDATOR = c_program('return scanf("%ld %ld", &a, &b) == 2 && a >= 0 ? 42 : (puts("a is negative"), 43);')

ICPC = {
    "problem.yaml": "problem_format_version: 2025-09\nname: Sum\nlimits: {time_limit: 2}\n",
    "statement/problem.en.md": "Add $a$ and $b$.\n",
    "data/sample/1.in": "2 2\n",
    "data/sample/1.ans": "4\n",
    "data/secret/1.in": "3 4\n",
    "data/secret/1.ans": "7\n",
    "submissions/accepted/sum.c": SUM,
}
PLAIN = {"statement.md": "# Sum\n\nAdd.\n", "1.in": "2 2\n", "1.out": "4\n", "2.in": "3 4\n", "2.ans": "7\n"}


def polygon(assets=""):
    return {
        "problem.xml": f"""<problem short-name="sum"><names><name language="english" value="Sum"/></names>
            <judging><testset name="tests"><time-limit>2000</time-limit><memory-limit>134217728</memory-limit>
            <input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
            <tests><test sample="true"/><test/></tests></testset></judging>
            <files><resources><file path="files/testlib.h"/></resources></files>
            <assets><checker><source path="files/check.c"/></checker>{assets}
            <validators><validator><source path="files/val.c"/></validator></validators>
            <solutions><solution tag="main"><source path="solutions/sum.c"/></solution>
            <solution tag="wrong-answer"><source path="solutions/product.c"/></solution></solutions></assets></problem>""",
        "files/testlib.h": "#define VALID 0\n",
        "files/check.c": TESTLIB_CHECKER,
        "files/val.c": '#include "testlib.h"\nint main() { return VALID; }\n',
        "files/interactor.c": interactor(f'fprintf({argument(2, "w")}, "%ld\\n", c); return 0;'),
        "solutions/sum.c": SUM,
        "solutions/product.c": PRODUCT,
        "tests/01": "2 2\n",
        "tests/01.a": "4\n",
        "tests/02": "3 4\n",
        "tests/02.a": "7\n",
    }


def fps_item(title, more=""):
    return f"""<item><title>{title}</title><time_limit>2</time_limit><memory_limit>128</memory_limit>
        <description>Add.</description><test_input>2 2</test_input><test_input>3 4</test_input>
        <test_output>4</test_output><test_output>7</test_output>{more}</item>"""


BLANK_PDF = """%PDF-1.1
1 0 obj <</Type /Catalog /Pages 2 0 R>> endobj
2 0 obj <</Type /Pages /Kids [3 0 R] /Count 1>> endobj
3 0 obj <</Type /Page /Parent 2 0 R /MediaBox [0 0 100 10]>> endobj
trailer <</Root 1 0 R>>
"""


class Import(SiteTest):
    def package(self, name, files):
        shutil.rmtree(self.site.folder / name, ignore_errors=True)
        for path, content in files.items():
            self.site.write(f"{name}/{path}", content)
        return self.site.folder / name

    def install(self, name, files, *options):
        (imported,) = self.site.json("problem", "import", "--visible", self.package(name, files), "--id", name, *options)["imported"]
        return imported

    def judge(self, problem, source):
        return self.site.json("judge", problem, self.site.write("program.c", source), status=None)

    def assert_verdicts(self, problem, *verdicts):
        self.assertEqual([self.judge(problem, source)["verdict"] for source in (SUM, NEGATED, PRODUCT)], list(verdicts))

    def listed(self, problem):
        return next((item for item in self.site.json("problem", "list") if item["id"] == problem), None)

    def exported(self, problem):
        folder = self.site.folder / f"{problem}-export"
        shutil.rmtree(folder, ignore_errors=True)
        self.site.run("problem", "export", problem, folder)
        return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}

    def test_the_starter_package_is_sound(self):
        self.site.run("problem", "new", self.site.folder / "first")
        self.assertIn("Imported first", self.site.run("problem", "import", self.site.folder / "first").stdout)
        self.assertRegex(self.site.run("problem", "verify", "first").stdout, r"ok +wrong_answer/overflow.cpp +WA +WA .* \.\.W")

    def test_verify_runs_every_language(self):
        java = """public class Sum { public static void main(String[] args) {
            var in = new java.util.Scanner(System.in); System.out.println(in.nextLong() + in.nextLong()); } }"""
        python = "print(sum(map(int, input().split())))\n"
        self.install("languages", ICPC | {
            "submissions/submissions.yaml": "accepted/fast.py: {language: pypy3}\n",
            "submissions/accepted/Sum.java": java,
            "submissions/accepted/fast.py": python,
            "submissions/accepted/sum.cpp": SUM,
            "submissions/accepted/sum.hs": "main = interact id\n",
            "submissions/accepted/sum.py": python,
        })
        report = self.site.json("problem", "verify", "languages")
        self.assertEqual([(item["expected"], item["verdict"]) for item in report["submissions"]], [("AC", "AC")] * 5)
        self.assertEqual([item["file"] for item in report["skipped"]], ["accepted/sum.hs"])
        self.assertIn("no input validator", report["warnings"][0])

    def test_verify_tries_pypy_where_python_is_too_slow(self):
        source = "import sys\nwhile sys.implementation.name != 'pypy':\n    pass\nprint(sum(map(int, input().split())))\n"
        limits = "problem_format_version: 2025-09\nlimits: {time_limit: 0.3}"
        self.install("jury", ICPC | {"problem.yaml": limits, "submissions/accepted/tuned.py": source})
        self.assertIn("too slow in python3, and gets its verdict only in pypy3", " ".join(self.site.json("problem", "verify", "jury")["warnings"]))

    def test_verify_fails_on_a_false_claim_or_an_invalid_input(self):
        self.install("false", ICPC | {"submissions/accepted/product.c": PRODUCT})
        self.assertIn("accepted/product.c got WA, not AC, on secret/1", self.site.run("problem", "verify", "false", status=1).stdout)
        self.install("false", ICPC | {"input_validators/v.c": VALIDATOR, "data/secret/1.in": "-1 8\n"})
        report = self.site.json("problem", "verify", "false", status=1)
        self.assertEqual(report["invalid_inputs"], [{"test": "secret/1", "reason": "a is negative"}])

    def test_verify_lets_a_crashing_solution_be_wrong_first(self):
        crashing = c_program('scanf("%ld", &a); puts("0"); return a == 3;')
        self.install("late", ICPC | {"submissions/run_time_error/late.c": crashing})
        self.assertIn("RTE on some test, but WA on an earlier", self.site.json("problem", "verify", "late")["warnings"][1])
        self.install("late", ICPC | {"submissions/run_time_error/never.c": PRODUCT})
        self.assertFalse(self.site.json("problem", "verify", "late", status=1)["ok"])

    def test_verify_warns_of_a_tight_limit_on_either_side(self):
        def burning(seconds):
            return "#include <time.h>\n" + SUM.replace("return", f"while (a == 3 && clock() < {seconds} * CLOCKS_PER_SEC) {{}} return")

        limits = "limits: {time_limit: 0.3, time_multipliers: {ac_to_time_limit: 5, time_limit_to_tle: 5}}"
        self.install("tight", ICPC | {
            "problem.yaml": f"problem_format_version: 2025-09\n{limits}",
            "submissions/accepted/slow.c": burning(0.1),
            "submissions/time_limit_exceeded/slower.c": burning(0.5),
        })
        warnings = " ".join(self.site.json("problem", "verify", "tight")["warnings"])
        self.assertIn("close to accepted/slow.c", warnings)
        self.assertIn("close to time_limit_exceeded/slower.c", warnings)

    def test_a_legacy_package_gets_its_time_limit_and_flags(self):
        imported = self.install("legacy", ICPC | {"problem.yaml": "validator_flags: float_tolerance 0.1\n"})
        self.assertEqual(imported["time_limit_ms"], 1000)
        self.assertIn("derived from accepted/sum.c", imported["notes"][0])
        self.assertEqual(self.judge("legacy", printing("a + b + 0.01", "%f"))["verdict"], "AC")

    def test_an_icpc_checker_with_a_build_script(self):
        self.install("built", ICPC | {
            "problem.yaml": "validation: custom\n",
            "domjudge-problem.ini": "timelimit=2\n",
            "output_validators/sign/build": "#!/bin/sh\ncc -o run sign.c\n",
            "output_validators/sign/sign.c": ICPC_CHECKER,
        })
        self.assert_verdicts("built", "AC", "AC", "WA")

    def test_an_icpc_interactor(self):
        self.install("talk", ICPC | {
            "problem.yaml": ICPC["problem.yaml"] + "type: interactive\n",
            "output_validator/talk.c": interactor("return labs(c) == a + b ? 42 : 43;"),
        })
        self.assert_verdicts("talk", "AC", "AC", "WA")

    def test_groups_score_and_survive_an_export(self):
        files = {path: content for path, content in ICPC.items() if not path.startswith("data/secret")}
        files["problem.yaml"] += "type: scoring\n"
        files["submissions/partially_accepted/product.c"] = PRODUCT
        for group, score, line, answer in (("a", 30, "0 0", "0"), ("b", 70, "3 4", "7")):
            files[f"data/secret/{group}/test_group.yaml"] = f"max_score: {score}\n"
            files[f"data/secret/{group}/1.in"], files[f"data/secret/{group}/1.ans"] = line, answer
        self.install("groups", files)
        self.install("groups-copy", self.exported("groups"))
        report = self.site.json("problem", "verify", "groups-copy")
        self.assertEqual([item["score"] for item in report["submissions"]], [100, 30])

    def test_polygon_checkers_and_interactors_also_as_exported(self):
        for name, assets in (("polygon", ""), ("dialogue", '<interactor><source path="files/interactor.c"/></interactor>')):
            with self.subTest(name):
                self.install(name, polygon(assets))
                self.assert_verdicts(name, "AC", "AC", "WA")
                files = self.exported(name)
                self.install("again", files)
                self.assertTrue(self.site.json("problem", "verify", "again")["ok"])
                # As a judge would read it that knows nothing of gavel.yaml.
                del files["gavel.yaml"]
                self.install("again", files)
                self.assertTrue(self.site.json("problem", "verify", "again")["ok"])

    def test_fps_items_are_imported_or_refused_one_by_one(self):
        items = (
            fps_item("Exact"),
            fps_item("Odd", "<test_input/>"),
            fps_item("Spj", f'<spj language="C">{escape(HUSTOJ_CHECKER)}</spj>'),
            fps_item("Tpj", f'<tpj language="C">{escape(TESTLIB_CHECKER)}</tpj>'),
        )
        done = self.site.run("problem", "import", self.site.write("set.xml", f"<fps>{''.join(items)}</fps>"), status=2)
        self.assertIn('item 2 "Odd": it has 3 <test_input> but 2 <test_output>', done.stderr)
        self.assertIn("3 problems imported, 1 refused", done.stdout)
        self.assert_verdicts("set-exact", "AC", "WA", "WA")
        self.assert_verdicts("set-spj", "AC", "AC", "WA")
        self.assert_verdicts("set-tpj", "AC", "AC", "WA")

    def test_a_zipped_plain_folder_whose_solution_makes_the_answers(self):
        with zipfile.ZipFile(self.site.folder / "upload.zip", "w") as archive:
            for path, content in {"Sums/10.in": "3 4\r\n", "Sums/2.in": "2 2\r\n", "Sums/solution.c": SUM, "__MACOSX/._1.in": ""}.items():
                archive.writestr(path, content)
        self.site.run("problem", "import", archive.filename, "--time-limit", "1.5", "--memory-limit", "32")
        self.assertEqual([self.listed("sums")[key] for key in ("time_limit_ms", "memory_limit_mib")], [1500, 32])
        self.assertEqual([test["name"] for test in self.site.json("test", "list", "sums")], ["secret/2", "secret/10"])
        self.assertEqual(self.site.run("test", "show", "sums", "secret/10", "--answer").stdout, "7\n")

    def test_added_tests_survive_an_import_and_an_export(self):
        self.install("kept", PLAIN)
        added = ("test", "add", "kept", self.site.write("big.in", "50 50\n"))
        self.assertIn("--answer", self.site.run(*added, status=2).stderr)
        self.site.run(*added, "--answer", self.site.write("big.ans", "100\n"))
        self.assertTrue(self.install("kept", PLAIN | {"3.in": "0 0\n", "3.out": "0\n"})["replaced"])
        self.site.run("problem", "export", "kept", self.site.folder / "kept-copy.zip")
        self.site.run("problem", "import", self.site.folder / "kept-copy.zip")
        tests = self.site.json("test", "list", "kept-copy")
        self.assertEqual([test["name"] for test in tests], ["secret/1", "secret/2", "secret/3", "added/big"])
        self.assertEqual(self.listed("kept-copy"), self.listed("kept") | {"id": "kept-copy", "hidden": True})

    def test_a_bundled_problem_exports_and_imports_to_the_same(self):
        problem = self.site.json("problem", "list")[0]["id"]
        files = self.exported(problem)
        self.install("twin", files)
        again = self.exported("twin")
        self.assertEqual(again.keys(), files.keys())
        self.assertEqual([path for path in files if files[path] != again[path]], ["problem.yaml"])  # Its uuid.

    def test_test_add_compares_through_the_checker(self):
        self.install("signs", polygon())
        add = ("test", "add", "signs", self.site.write("five.in", "2 3\n"), "--answer")
        self.assertIn("disagrees", self.site.run(*add, self.site.write("five.ans", "6\n"), status=2).stderr)
        self.site.run(*add, self.site.write("five.ans", "-5\n"))

    def test_a_failed_import_changes_nothing(self):
        self.install("steady", PLAIN)
        before = self.exported("steady")
        for files, cause in (
            (ICPC | {"problem.yaml": "validation: custom\n"}, "has no validator"),
            (ICPC | {"output_validator/check.c": "not C"}, "does not compile"),
            ({"1.in": "1\n", "solution.c": c_program("return 1;")}, "solver failed on secret/1"),
        ):
            done = self.site.run("problem", "import", self.package("broken", files), "--id", "steady", status=2)
            self.assertIn(cause, done.stderr)
        self.assertEqual(self.exported("steady"), before)
        self.assertIn("lower-case", self.site.run("problem", "import", self.site.folder / "steady", "--id", "../x", status=2).stderr)

    def test_a_new_problem_whose_checker_does_not_compile_is_hidden(self):
        imported = self.install("unready", ICPC | {"output_validator/check.c": "not C"})
        self.assertTrue(imported["hidden"])
        self.assertIn("does not compile", imported["notes"][0])
        self.assertEqual(self.judge("unready", SUM)["verdict"], "JE")

    def test_edit(self):
        self.install("edited", ICPC)
        statement = self.site.write("new.md", "\ufeff# Renamed\r\n\r\nNew ![](a.png)\r\n")
        self.site.run("problem", "edit", "edited", "--title", "Renamed", "--time-limit", "0.5", "--memory-limit", "48",
                      "--hidden", "--statement", statement, "--picture", self.site.write("a.png", "picture"))
        expected = {"title": "Renamed", "time_limit_ms": 500, "memory_limit_mib": 48, "hidden": True}
        self.assertEqual({key: self.listed("edited")[key] for key in expected}, expected)
        files = self.exported("edited")
        self.assertEqual((files["statement/problem.en.md"], files["statement/a.png"]), (b"New ![](a.png)\n", b"picture"))

        gbk = ("problem", "edit", "edited", "--visible", "--statement", self.site.write("new.md", "求和".encode("gbk")))
        self.assertIn("--encoding", self.site.run(*gbk, status=2).stderr)
        self.assertTrue(self.listed("edited")["hidden"])
        self.site.run(*gbk, "--encoding", "gbk")
        self.assertEqual(self.exported("edited")["statement/problem.en.md"].decode(), "求和")

    @unittest.skipUnless(shutil.which("pandoc") and shutil.which("pdftocairo"), "pandoc or poppler-utils is absent")
    def test_latex_becomes_markdown(self):
        private = self.site.write("private.tex", "PRIVATE")
        files = {path: content for path, content in ICPC.items() if not path.startswith("statement")}
        imported = self.install("latex", files | {
            "statement/problem.en.tex": rf"""\problemname{{Sum}}
                \illustration{{0.3}}{{photo.jpg}}{{

                Photo by \href{{https://example.org}}{{nobody}}}}
                Add ``\texttt{{a}}''\footnote{{Or b.}} for \$5. \input{{more}} \input{{{private}}}
                \begin{{figure}}\includegraphics[width=3cm]{{plan}}\caption{{A plan }}\end{{figure}}
                \includegraphics{{lost}}
                \begin{{Input}}\begin{{tabular}}{{ll}} Group & Limit \\ 1 & $|a| \le 5$ \end{{tabular}}\end{{Input}}""",
            "statement/more.tex": "$$a\n+ b$$",
            "statement/photo.jpg": "picture",
            "statement/plan.pdf": BLANK_PDF,
            "statement/answer.png": "picture",
        })
        self.assertEqual(imported["notes"], ["In statement/problem.en.tex, the picture lost is missing."])
        files = self.exported("latex")
        text = files["statement/problem.en.md"].decode()
        for part in ("![](photo.jpg#illustration)", "“`a`”", r"\$5", "$$a + b$$", "(plan.pdf.png)", "*Figure 1: A plan*",
                     "## Input", r"$\vert{}a\vert{} \le 5$", "| Group |", "Or b.", "*Photo by [nobody](https://example.org)*"):
            self.assertIn(part, text)
        self.assertNotIn("PRIVATE", text)
        self.assertNotIn("statement/answer.png", files)
        self.assertTrue(files["statement/plan.pdf.png"].startswith(b"\x89PNG"))

    def test_latex_that_cannot_be_converted_is_kept(self):
        files = {path: content for path, content in ICPC.items() if not path.startswith("statement")}
        imported = self.install("raw", files | {"statement/problem.en.tex": r"\begin{itemize}{"})
        self.assertIn("shown as LaTeX source", imported["notes"][0])
        self.assertIn("statement/problem.en.tex", self.exported("raw"))
