"""The coach adds, inspects and removes tests from the shell."""

import shutil

from harness import SHARED, SiteTest, needs_shared, solution

PUSH = "2 8\nX*@*@*@.\n........\n"


def corridor(length):
    """A valid Nightmare input, different for each length from 2 to 8."""
    return f"1\n1 {length}\n2 {'1 ' * (length - 2)}3\n"


class AddingTests(SiteTest):
    def names(self, problem="nightmare"):
        return [test["name"] for test in self.site.json("test", "list", problem)]

    def show(self, *arguments):
        return self.site.run("test", "show", *arguments).stdout

    def test_the_answer_comes_from_the_solver_and_a_duplicate_is_reported(self):
        self.site.run("test", "add", "nightmare", "--name", "three", stdin=corridor(3))
        self.assertEqual(self.names()[-1], "three")
        self.assertEqual(self.show("nightmare", "three"), corridor(3))
        self.assertEqual(self.show("nightmare", "three", "--answer"), "2\n")

        before = self.names()
        self.assertIn("duplicate of the test three", self.site.run("test", "add", "nightmare", stdin=corridor(3)).stdout)
        self.assertEqual(self.names(), before)

        self.site.run("test", "remove", "nightmare", "three")
        self.assertNotIn("three", self.names())
        self.assertIn("gavel test list", self.site.run("test", "show", "nightmare", "three", status=2).stderr)

    def test_what_editors_add_is_cleaned(self):
        saved = b"\xef\xbb\xbf" + PUSH.replace("\n", " \t\r\n\r\n").rstrip().encode()
        self.site.run("test", "add", "pushbox", self.site.write("saved.in", saved))
        self.assertEqual(self.show("pushbox", "added/saved"), PUSH)

    def test_refusals_name_the_cause_and_store_nothing(self):
        before = self.names()
        good = self.site.write("batch/1.in", corridor(4))
        self.site.write("batch/2.in", "1\n1 3\n2 7 3\n")
        for arguments, cause in [
            ([good.parent], r"(?i)2\.in.*case 1.*line 3"),
            ([good, "--answer", self.site.write("wrong.ans", "4\n")], "disagrees with the reference solver"),
            ([self.site.write("foreign.in", "迷宫".encode("gbk"))], "--encoding"),
            ([self.site.write("empty.in", "")], "not a valid input"),
            ([good, "--name", before[0]], "already a test"),
            ([good.parent / "missing.in"], "No such file"),
        ]:
            with self.subTest(cause):
                self.assertRegex(self.site.run("test", "add", "nightmare", *arguments, status=2).stderr, cause)
                self.assertEqual(self.names(), before)

    def test_a_folder_goes_in_natural_order_and_samples_go_first(self):
        self.site.write("more/10.in", corridor(5))
        self.site.write("more/9.IN", corridor(6))
        self.site.write("more/9.out", b"\xef\xbb\xbf5\r\n")
        self.site.run("test", "add", "nightmare", self.site.folder / "more", "--sample")
        samples = [test["name"] for test in self.site.json("test", "list", "nightmare") if test["sample"]]
        self.assertEqual(samples[-2:], ["added/9", "added/10"])
        self.assertEqual(self.names()[: len(samples)], samples)

    def test_an_archive_is_paired_like_a_plain_folder_and_bare_texts_are_inputs(self):
        self.site.write("paired/input/input7.txt", corridor(7))
        self.site.write("paired/output/output7.txt", "5\n")
        archive = shutil.make_archive(self.site.folder / "paired", "gztar", self.site.folder / "paired")
        self.assertIn("disagrees", self.site.run("test", "add", "nightmare", archive, status=2).stderr)
        self.site.run("test", "add", "nightmare", self.site.write("texts/long.txt", corridor(7)).parent)
        self.assertEqual(self.show("nightmare", "added/long"), corridor(7))
        self.site.run("test", "remove", "nightmare", "added/long")

    @needs_shared
    def test_a_file_with_crlf_is_stored_clean(self):
        self.site.run("test", "add", "pushbox", SHARED / "inputs/pushbox-crlf.in", "--name", "crlf")
        self.assertNotIn("\r", self.show("pushbox", "crlf"))
        self.assertEqual(self.show("pushbox", "crlf", "--answer"), "7\n11\n")


class AddingWhileServing(SiteTest):
    def test_the_next_submission_meets_the_new_test(self):
        token = self.site.add_user("student")
        server = self.site.serve()
        # Right on every input but one of this exact size.
        source = (
            "#include <sys/stat.h>\n#include <cstdlib>\n"
            "struct Trap { Trap() { struct stat s; fstat(0, &s); if (s.st_size == %d) std::exit(0); } } trap;\n"
            % len(corridor(8))
        ) + solution("nightmare", "accepted/reference.cpp").read_text()
        first = server.judge(token, "nightmare", source)
        self.assertEqual(first["verdict"], "AC")

        added = self.site.run("test", "add", "nightmare", stdin=corridor(8))
        self.assertIn("1 accepted submission has not met the new test", added.stdout)
        self.assertEqual(server.judge(token, "nightmare", source)["verdict"], "WA")

        change = {"id": first["id"], "user": "student", "problem": "nightmare", "before": "AC", "after": "WA"}
        self.assertEqual(self.site.json("rejudge", "--problem", "nightmare", "--dry-run")["changes"], [change])
        self.assertEqual(server.result(token, first["id"])["verdict"], "AC")

        server.stop()
        self.assertEqual(self.site.json("rejudge", "--problem", "nightmare")["changes"], [change])
        self.assertEqual(self.site.json("submission", "show", first["id"])["judgings"], ["AC", "WA"])


class Warnings(SiteTest):
    def test_an_empty_input_that_no_validator_checks_is_a_warning(self):
        for name, text in {"1.in": "1 2\n", "solution.py": "print(sum(map(int, open(0).read().split())))\n"}.items():
            self.site.write(f"sum/{name}", text)
        self.site.run("problem", "import", "--visible", self.site.folder / "sum")
        self.assertNotIn("Warning", self.site.run("test", "add", "sum", stdin="3 4\n").stderr)
        self.assertIn("The input is empty", self.site.run("test", "add", "sum", self.site.write("none.in", "")).stderr)

    def test_a_solution_that_needs_over_a_third_of_the_limit_is_a_warning(self):
        spin = (
            "#include <stdio.h>\n#include <time.h>\n"
            'int main(void) { long ms; scanf("%ld", &ms); while (clock() < ms * (CLOCKS_PER_SEC / 1000)) {} puts("done"); }\n'
        )
        for name, text in {
            "problem.yaml": "problem_format_version: 2025-09\nname: Spin\nlimits: {time_limit: 1}\n",
            "statement/problem.en.md": "Wait.\n",
            "data/secret/1.in": "0\n",
            "data/secret/1.ans": "done\n",
            "submissions/accepted/spin.c": spin,
        }.items():
            self.site.write(f"spin/{name}", text)
        self.site.run("problem", "import", "--visible", self.site.folder / "spin")
        answer = self.site.write("done.ans", "done\n")
        self.assertNotIn("Warning", self.site.run("test", "add", "spin", "--answer", answer, stdin="1\n").stderr)
        self.assertIn("over a third", self.site.run("test", "add", "spin", "--answer", answer, stdin="450\n").stderr)
