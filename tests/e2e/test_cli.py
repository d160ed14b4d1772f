"""The contract of the command line: fields, exit statuses and help."""

import re
import subprocess

from harness import ROOT, SHARED, Site, SiteTest, needs_shared, solution

ECHO = '#include <cstdio>\nint main() { int n; scanf("%d", &n); printf("%d\\n", 2 * n); fputs("note", stderr); return n; }'


class CommandLine(SiteTest):
    def test_problem_list(self):
        limits = {p["id"]: (p["time_limit_ms"], p["memory_limit_mib"]) for p in self.site.json("problem", "list")}
        self.assertEqual(limits, {"nightmare": (1000, 64), "pushbox": (5000, 256)})

    def test_problem_solve(self):
        self.assertEqual(self.site.run("problem", "solve", "nightmare", stdin="1\n1 3\n2 1 3\n").stdout, "2\n")
        self.assertIn("not a valid input", self.site.run("problem", "solve", "nightmare", stdin="x", status=2).stderr)

    def test_judge_reports_every_test(self):
        result = self.site.json("judge", "nightmare", solution("nightmare"))
        self.assertEqual((result["verdict"], result["score"], result["explanation"]), ("AC", 100, None))
        self.assertEqual(
            [test["name"] for test in result["tests"]],
            [test["name"] for test in self.site.json("test", "list", "nightmare")],
        )
        self.assertEqual(result["time_ms"], max(test["time_ms"] for test in result["tests"]))
        self.assertGreater(result["memory_kib"], 0)

    def test_a_gibibyte_is_printed_in_full(self):
        site = Site()
        self.addCleanup(site.close)
        site.write("big/1.in", "1\n")
        site.run("problem", "import", site.write("big/1.out", "1\n").parent, "--memory-limit", "1500", "--time-limit", "20")
        source = site.write("big.py", "kept = b'x' * 2**30\nprint(1)\n")
        self.assertRegex(site.run("judge", "big", source).stdout, r"ms, 1\d{6} KiB\)")

    def test_run_needs_no_data_directory(self):
        site = Site()
        self.addCleanup(site.close)
        source = site.write("echo.cpp", ECHO)
        clean = site.json("run", source, stdin="0")
        self.assertEqual((clean["verdict"], clean["stdout"], clean["stderr"]), ("AC", "0\n", "note"))
        failed = site.json("run", source, stdin="3", status=1)
        self.assertEqual((failed["verdict"], failed["stdout"], failed["exit_code"]), ("RTE", "6\n", 3))
        self.assertFalse(site.data.exists())

    @needs_shared
    def test_a_diagnostic_in_gbk_is_valid_json(self):
        done = self.site.run("judge", "nightmare", SHARED / "inputs/gbk-in-diagnostic.cpp", "--json", status=1)
        self.assertIn(b'"verdict":"CE"', done.stdout.encode("utf-8"))

    def test_accounts(self):
        self.assertRegex(self.site.run("user", "add", "coach", "--admin").stdout, r"Password: \w{12}")
        self.assertIn("taken", self.site.run("user", "add", "COACH", status=2).stderr)
        self.site.run("user", "passwd", "coach", "--password-stdin", stdin="new secret\r\n")
        coach = next(user for user in self.site.json("user", "list") if user["name"] == "coach")
        self.assertEqual((coach["display_name"], coach["admin"]), ("coach", True))

    def test_mistakes_end_with_2_and_suggest_the_fix(self):
        source = self.site.write("echo.cpp", ECHO)
        for arguments, hint in [
            (["judge", "nope", source], "gavel problem list"),
            (["judge", "nightmare"], "gavel judge --help"),
            (["judge", "nightmare", source, "--language", "cobol"], "cpp17"),
            (["judge", "nightmare", self.site.write("huge.cpp", " " * 300_000)], "256 KB"),
            (["run", source, "--time-limit", "soon"], "takes a number"),
            (["user", "token", "nobody"], "gavel user list"),
            (["serve", "--listen", "8080"], "HOST:PORT"),
            (["rejudge"], "--problem"),
            (["test"], "remove"),
        ]:
            with self.subTest(arguments):
                self.assertIn(hint, self.site.run(*arguments, status=2).stderr)

    def test_every_command_has_an_example(self):
        def leaves(words):
            text = self.site.run(*words, "--help").stdout
            below = re.findall(r"^  ([a-z-]+) ", text.partition("Subcommands:")[2], re.MULTILINE)
            return [leaf for word in below for leaf in leaves([*words, word])] if below else [(words, text)]

        commands = leaves([])
        self.assertGreater(len(commands), 15)
        for words, text in commands:
            self.assertIn("Example:\n  gavel " + " ".join(words), text)


class FirstStart(SiteTest):
    def test_the_admin_password_is_printed_once_and_the_queue_survives(self):
        server = self.site.serve("--slots", "0")
        self.assertRegex(server.banner, r"Admin password: \w{12}")
        token = self.site.add_user("student")
        submission = server.submit(token, "nightmare", solution("nightmare"))
        self.assertEqual(server.stop(), 0)

        server = self.site.serve()
        self.assertNotIn("password", server.banner)
        self.assertEqual(server.result(token, submission)["verdict"], "AC")


class IncludeCheck(SiteTest):
    def test_an_include_against_the_layers_fails(self):
        self.site.write("tree/sandbox/slot.cpp", '#include "judge/model/verdict.hpp"\n')
        check = [ROOT / "scripts/check-includes", self.site.folder / "tree"]
        done = subprocess.run(check, capture_output=True, text=True)
        self.assertEqual(done.returncode, 1)
        self.assertIn("sandbox may not include judge/model/verdict.hpp", done.stderr)
