"""Small programs of beginners, each explained alike in the terminal and on its author's page."""

import html
import re
import unittest

from client import Client
from harness import SHARED, SiteTest, needs_shared
from test_explain_site import explanation

FOLDER = SHARED / "inputs/beginners"
LANGUAGES = {".c": "c", ".cpp": "cpp", ".py": "python3"}

# The program, the line to mark, and what the sentences must match.
PROGRAMS = [
    ("total/unset.c", 3, r"total.* on line 5 before it has a value"),
    ("total/unset-element.c", 6, r"partial\[0\].* before it has a value"),
    ("total/ampersand.c", 4, r"scanf.*&n"),
    ("total/format.c", 7, r"%d.*double"),
    ("total/misspelt.c", 6, r"pritnf.*Write .?printf"),
    ("total/no-step.cpp", 5, r"never ends"),
    ("total/spin.py", 4, r"never ends"),
    ("total/split.py", 4, r"Line 4 .*share a line"),
    ("total/prompt.c", 4, r"How many numbers\?"),
    ("total/text-plus-number.py", 4, r"adds text and a number.*int\(\)"),
    ("total/opens-a-file.py", 1, r"standard input"),
    ("sign/spelling.py", 5, r"Line 5 prints .?Negitive.? for .?Negative"),
]


@needs_shared
class Beginners(SiteTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        for problem in ("total", "sign", "levels"):
            cls.site.run("problem", "import", "--visible", FOLDER / problem / problem, "--time-limit", "0.5")
        cls.token = cls.site.add_user("mei")
        cls.server = cls.site.serve()

    def explain(self, name):
        """What the command line gives, what the student gets, and the text of her page's explanation."""
        file = FOLDER / name
        problem = file.parent.name
        number = self.server.submit(self.token, problem, file.read_text(), language=LANGUAGES[file.suffix])
        hers = explanation(self.server, self.token, number)
        page = Client(self.server, "mei").get(f"/submissions/{number}").text
        text = html.unescape(re.sub(r"<[^>]*>", "", page[page.index('id="why"') :].split("</section>")[0]))
        return self.site.json("judge", problem, file, "--explain", status=1)["explanation"], hers, text

    def test_each_gets_its_cause_and_line(self):
        for name, line, pattern in PROGRAMS:
            with self.subTest(name):
                found, hers, page = self.explain(name)
                self.assertEqual(found.get("line"), line, found["message"])
                self.assertEqual(hers.get("line"), line)
                for text in (found["message"], page):
                    self.assertRegex(text, pattern)
                    self.assertNotIn("end of the file", text)

    def test_an_input_is_shown_although_a_hidden_test_equals_it(self):
        found, hers, page = self.explain("sign/forgets-zero.py")
        self.assertEqual((found["input"], hers["input"]), ("0\n", "0\n"))
        self.assertNotIn("hidden", page)

    def test_the_input_has_as_many_numbers_as_every_test(self):
        found, hers, _ = self.explain("levels/wrong.c")
        self.assertEqual((len(found["input"].split()), len(hers["input"].split())), (5, 5))

    def test_no_simpler_input_is_said_to_pass_when_all_fail(self):
        self.assertNotIn("Every simpler input", self.explain("total/text-plus-number.py")[2])


if __name__ == "__main__":
    unittest.main()
