"""What a teacher and her students do about explanations on a plain problem, in a browser."""

from browser import BrowserTest
from client import Client
from test_explain import PATIENT
from test_explain_plain import DOUBLE, NUMBERS, WRONG_DOUBLE, install
from test_explain_site import explanation


class Teacher(BrowserTest):
    config = PATIENT

    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        cls.ann = cls.site.add_user("ann")
        for name, admin in (("bob", False), ("teacher", True)):
            cls.site.add_user(name, admin)

    def submit(self, problem: str, source: str) -> int:
        return self.server.judge(self.ann, problem, source, language="python3")["id"]

    def test_she_picks_a_solution_and_answers_a_flag_with_a_grammar(self) -> None:
        answers = {f"{number or 'sample'}.out": f"{2 * int(text)}\n" for number, text in enumerate(NUMBERS)}
        install(self.site, "double", NUMBERS, answers)
        right, wrong = self.submit("double", DOUBLE), self.submit("double", WRONG_DOUBLE)
        self.assertNotIn("input", explanation(self.server, self.ann, wrong))

        browser, teacher = self.browser, Client(self.server, "teacher")
        browser.log_in("teacher")
        browser.open("/admin/problems/double")
        self.assertIn(str(right), browser.find("#use-solution").text)
        browser.follow("#use-solution")
        refused = teacher.post("/admin/problems/double/explanations/solution", {"submission": str(wrong)})
        self.assertEqual(refused.status, 422)
        found = explanation(self.server, self.ann, wrong)
        self.assertEqual((int(found["input"]) % 7, found["validated"]), (0, False))

        self.assertEqual(Client(self.server, "bob").post(f"/submissions/{wrong}/flag").status, 404)
        browser.log_in("ann")
        browser.open(f"/submissions/{wrong}")
        browser.wait_for_text(".modelled", "modelled on the tests")
        browser.click(".modelled summary")
        browser.find("[name=note]").send_keys("n is <b>never</b> that")
        browser.follow(".flagging button")
        browser.wait_for_text(".modelled", "Flagged for the teacher")

        browser.log_in("teacher")
        browser.open("/admin/problems/double/explanations")
        self.assertEqual(browser.texts(".flag .panel-note"), ["n is <b>never</b> that"])
        self.expected_errors = ["status of 422"]
        ruling_out = f"INT(1, 1000, n) NEWLINE ASSERT(n != {int(found['input'])})"
        for text in ("INT(1, oops", ruling_out):
            browser.find("#grammar-text").clear()
            browser.find("#grammar-text").send_keys(text)
            browser.follow("#grammar .primary")
            self.assertEqual(browser.find("#grammar-text").get_attribute("value").strip(), text)
        browser.wait_for_text(".flag", "Now ruled out")
        again = explanation(self.server, self.ann, wrong)
        self.assertEqual((again["validated"], again["input"] == found["input"]), (True, False))
        browser.follow(".flag button")
        self.assertEqual(browser.texts(".flag"), [])

    def test_a_long_input_is_described_and_downloaded(self) -> None:
        inputs = [f"{count}\n{' '.join(str(100 + i * 37 % 900) for i in range(count))}\n" for count in (2, 1, 50, 30000)]
        install(self.site, "long", inputs, {"sol.py": "input()\nprint(sum(map(int, input().split())))\n"})
        wrong = self.submit("long", "input()\nprint(sum(map(int, input().split()[:20000])))\n")
        found = explanation(self.server, self.ann, wrong)
        self.assertEqual(("input" in found, found["from_hidden_test"]), (False, False))
        ann = Client(self.server, "ann")
        text = ann.get(f"/submissions/{wrong}/counterexample").text
        count, *values = map(int, text.split())
        self.assertEqual((len(text), len(values), sum(values)), (found["input_bytes"], count, int(found["expected"])))
        self.assertIn(str(count), found["description"])
        self.assertIn("The input is long", ann.get(f"/submissions/{wrong}").text)
        self.assertEqual(self.site.json("submission", "explain", wrong)["input"], text)
        self.assertEqual(Client(self.server, "bob").get(f"/submissions/{wrong}/counterexample").status, 404)
