"""No import or edit loses a problem's earlier state, and no test that the solution fails goes live by itself."""

from problem_site import PLAIN, SUM, ProblemTest


class Revisions(ProblemTest):
    def test_an_import_says_what_it_replaced_and_revert_brings_it_back(self) -> None:
        self.install("twice", PLAIN)
        other = {"statement.md": "# Product\n", "1.in": "3 4\n", "1.out": "12\n"}
        said = self.site.run("problem", "import", self.package("twice", other)).stdout
        for part in ("Replaced twice", "Title: Sum → Product", "Removed tests (1): secret/2", "gavel problem revert twice"):
            self.assertIn(part, said)
        self.assertEqual(self.verdict("twice"), "WA")

        self.site.run("problem", "revert", "twice")
        self.assertEqual((self.listed("twice")["title"], self.verdict("twice")), ("Sum", "AC"))
        self.assertIn("no earlier revision", self.site.run("problem", "revert", "twice", status=2).stderr)
        self.site.run("problem", "revert", "twice", "--to", "2")
        history = self.site.json("problem", "history", "twice")
        self.assertEqual([item["revision"] for item in history], [4, 3, 2, 1])
        self.assertEqual(history[0]["changes"][:2], ["Back to revision 2", "Title: Sum → Product"])

    def test_edits_outlast_an_import_unless_discarded(self) -> None:
        self.install("edited", PLAIN)
        self.site.run("problem", "edit", "edited", "--title", "Mine", "--tags", "入门， loops;Loops", "--difficulty", "2")
        self.site.run("test", "add", "edited", "--name", "secret/3", "--answer", self.site.write("a", "0\n"), stdin="5 5\n")
        corrected = PLAIN | {"3.in": "5 5\n", "3.out": "10\n"}
        imported = self.install("edited", corrected)
        self.assertEqual(imported["changes"], ["Changed tests (1): secret/3"])
        self.assertIn("Title: Sum → Mine", imported["kept_edits"])
        self.assertEqual([self.listed("edited")[key] for key in ("title", "tags", "difficulty")], ["Mine", ["入门", "loops"], 2])
        self.assertEqual(self.verdict("edited"), "AC")
        self.assertEqual(self.install("edited", corrected, "--discard-edits")["title"], "Sum")

    def test_each_way_to_compare(self) -> None:
        self.install("ways", {"1.in": "\n", "1.out": "Yes 1.00\n"})
        printed = ["Yes 1.00\n", "Yes 1.00 \n\n", "Yes\n1.00\n", "YES 1.00\n", "Yes 1.001\n"]
        for options, accepted in (
            (("--compare", "exact"), 1),
            (("--compare", "lines"), 2),
            (("--compare", "case-sensitive"), 3),
            (("--compare", "tokens"), 4),
        ):
            self.site.run("problem", "edit", "ways", *options)
            verdicts = [self.verdict("ways", f"print({text!r}, end='')") for text in printed[accepted - 1 : accepted + 1]]
            self.assertEqual(verdicts, ["AC", "WA"], options)
        self.site.run("problem", "edit", "ways", "--tolerance", "0.01")
        self.assertEqual([self.verdict("ways", f"print('yes {number}')") for number in (1.001, 1.1)], ["AC", "WA"])
        self.assertIn("case-sensitive", self.site.run("problem", "edit", "ways", "--compare", "bytes", status=2).stderr)


class HeldTests(ProblemTest):
    def test_a_packages_wrong_answer_waits_for_the_admin_or_a_correction(self) -> None:
        wrong = PLAIN | {"solution.py": SUM, "3.in": "5 5\n", "3.out": "11\n"}
        self.assertRegex(self.install("held", wrong)["notes"][0], r'secret/3 is held back.*expected "11", found "10"')
        self.assertEqual((self.names("held", "--held"), self.verdict("held")), (["secret/3"], "AC"))
        self.assertEqual(self.site.json("problem", "verify", "held", status=1)["submissions"][0]["verdict"], "WA")

        self.site.run("test", "release", "held", "secret/3")
        self.install("held", wrong)
        self.assertEqual((self.names("held", "--held"), self.verdict("held")), ([], "WA"))

        self.install("held", wrong | {"3.out": "12\n"})
        self.assertEqual(self.names("held", "--held"), ["secret/3"])
        self.install("held", wrong | {"3.out": "10\n"})
        self.assertEqual(self.names("held"), ["secret/1", "secret/2", "secret/3"])

    def test_a_solution_that_fails_everything_holds_nothing_back(self) -> None:
        self.assertIn("fails every test", self.install("unfit", PLAIN | {"solution.py": "print(0)"})["notes"][0])
        self.assertEqual(self.names("unfit"), ["secret/1", "secret/2"])

    def test_an_added_test_that_the_solution_fails_is_held_until_it_is_corrected(self) -> None:
        files = {"problem.yaml": "problem_format_version: 2025-09\nname: Sum\nlimits: {time_limit: 1}\n"}
        self.install("added", files | {"data/secret/1.in": "1 1\n", "data/secret/1.ans": "2\n", "submissions/accepted/sum.py": SUM})
        add = ("test", "add", "added", self.site.write("big.in", "50 50\n"), "--answer")
        self.assertIn("Held back added/big", self.site.run(*add, self.site.write("big.ans", "99\n")).stdout)
        self.assertEqual((self.names("added"), self.verdict("added")), (["secret/1"], "AC"))
        self.site.run(*add, self.site.write("big.ans", "100\n"))
        self.assertEqual((self.names("added"), self.names("added", "--held")), (["secret/1", "added/big"], []))

    def test_a_new_solution_must_pass_or_rewrite_the_answers(self) -> None:
        self.install("solved", PLAIN)
        give = ("problem", "solution", "solved")
        self.assertIn("does not compile", self.site.run(*give, self.site.write("broken.c", "not C"), status=2).stderr)
        product = self.site.write("product.py", "a, b = map(int, input().split())\nprint(a * b)\n")
        self.assertIn("because of the test secret/2", self.site.run(*give, product, status=2).stderr)
        self.assertEqual(len(self.site.json("problem", "history", "solved")), 1)
        self.assertIn("suggests a time limit of 1000 ms", self.site.run(*give, product, "--rewrite-answers").stderr)
        self.assertEqual(self.site.run("test", "show", "solved", "secret/2", "--answer").stdout, "12\n")
        self.assertEqual(self.install("solved", PLAIN)["changes"], [])

        self.site.run("problem", "export", "solved", self.site.folder / "copy.zip")
        self.site.run("problem", "import", self.site.folder / "copy.zip", "--id", "copy")
        self.assertEqual(self.site.run("problem", "solve", "copy", stdin="5 6\n").stdout, "30\n")
