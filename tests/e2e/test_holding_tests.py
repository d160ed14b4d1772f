"""No bad test goes live, and the editor saves what its page shows."""

from client import Client, Reply
from forms import Files, Page, open_page
from harness import wait_for
from problem_site import PLAIN, ProblemTest
from test_explain import PATIENT

LARGEST = "n = int(input())\nprint(max(map(int, input().split())))\n"
TWICE = "print(2 * int(input()))\n"


class Holding(ProblemTest):
    config = PATIENT

    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        cls.token = cls.site.add_user("coach", admin=True)
        cls.server = cls.site.serve()
        cls.coach = Client(cls.server, "coach")

    def start(self, problem: str, source: str, *inputs: str, **fields: str) -> None:
        self.problem = problem
        self.coach.post("/admin/problems/new", {"title": problem})
        self.press("save", source=source, compiler="python3", **fields)
        for text in inputs:
            self.press("tests", input=text)

    def press(self, button: str, files: Files | None = None, **fields: str) -> Reply:
        form = open_page(self.coach, f"/admin/problems/{self.problem}").form(f"POST /admin/problems/{{id}}/{button}")
        return form.send(self.coach, list((dict(form.untouched()) | fields).items()), files)

    def inputs(self, *options: str) -> dict[str, str]:
        return {name: self.site.run("test", "show", self.problem, name).stdout for name in self.names(self.problem, *options)}

    def reasons(self) -> list[str]:
        return [test["reason"] for test in self.site.json("test", "list", self.problem, "--held")]

    def test_a_test_unlike_the_others_is_held_even_before_there_is_a_solution(self) -> None:
        self.start("largest", "", "3\n1 5 2", "5\n1 2 3", "hello", "6\n1 2 3 4 5 -60000")
        self.press("save", source=LARGEST, compiler="python3")
        self.assertEqual(list(self.inputs().values()), ["3\n1 5 2\n", "6\n1 2 3 4 5 -60000\n"])
        self.assertEqual(["does not look like" in reason for reason in self.reasons()], [True, True])
        self.assertIn("does not look like", self.site.run("test", "add", "largest", stdin="2\n1 2 3\n").stdout)
        self.press("tests/release")
        self.assertIn("5\n1 2 3\n", self.inputs().values())

    def test_a_typed_answer_is_never_replaced_by_a_mistaken_solutions(self) -> None:
        self.start("capitals", "print(input())\n", compare="lines")
        self.assertRegex(self.press("tests", input="abc", answer="ABC").text, r"Its answer is:\nABC\nBut the solution prints:\nabc")
        self.site.run("test", "add", "capitals", "--answer", self.site.write("a", "X\n"), stdin="x\n", status=2)
        self.press("save", compare="tokens")
        self.press("tests", input="def", answer="DEF")
        answers = [self.site.run("test", "show", "capitals", name, "--answer").stdout for name in self.names("capitals")]
        self.assertEqual(answers, ["ABC\n", "DEF\n"])

    def test_a_tolerance_tries_held_tests_again_in_the_same_revision(self) -> None:
        self.start("third", "print(int(input()) / 3)\n")
        self.press("tests", input="1", answer="0.33")
        self.press("tests", input="2", answer="0.9")
        self.site.run("problem", "edit", "third", "--tolerance", "0.01")
        self.assertEqual((list(self.inputs().values()), len(self.reasons())), (["1\n"], 1))
        self.site.run("problem", "revert", "third")
        self.assertEqual(len(self.reasons()), 2)

    def test_made_tests_reach_the_bounds_and_wait_for_the_rules(self) -> None:
        self.start("twice", TWICE, "1", "5", "20")
        self.assertIn("type its bounds", self.press("tests/more", small="0", edge="0").text)
        self.assertEqual(self.press("save", **{"bound/a.max": "19"}).status, 422)
        self.press("tests/more", small="1", **{"bound/a.min": "0", "bound/a.max": "10^9"})
        held = self.inputs("--held")
        self.assertEqual((held["added/largest"], held["added/edge"], len(self.inputs())), ("1000000000\n", "0\n", 3))
        self.assertIn("a is a whole number, at least 0 [a.min]", self.site.run("problem", "rules", "twice").stdout)

        stale = open_page(self.coach, "/admin/problems/twice").form("POST /admin/problems/{id}/rules/confirm")
        self.site.run("problem", "rules", "twice", "--bound", "a.min=")
        self.assertEqual(stale.send(self.coach, stale.untouched()).status, 409)
        self.press("rules/confirm")
        self.assertEqual(self.inputs("--held"), {"added/edge": "0\n"})
        self.assertIn("breaks the rules", self.reasons()[0])
        self.press("tests/more", small="1", edge="0", largest="0")
        self.assertEqual(len(self.inputs()), 3 + len(held))
        self.assertIn("-7 is not between 1 and", self.press("tests", input="-7").text)
        self.assertIn("-7\n", self.inputs("--held").values())

    def test_hardening_under_rules_that_were_narrowed_since_offers_to_search_again(self) -> None:
        self.start("weak", TWICE, "5", "1", "1000")
        self.server.judge(self.token, "weak", "n = int(input())\nprint(2 * n + (n % 7 == 3))\n", language="python3")
        address = "/admin/problems/weak/harden"
        self.coach.post(address, {"budget": "900"})
        form = wait_for(lambda: open_page(self.coach, address).form("POST /admin/problems/{id}/harden/apply"), "the findings")
        self.site.run("problem", "spec", "weak", "--set", self.site.write("g", "INT(1, 1000, n) ASSERT(n % 7 != 3) NEWLINE"))
        self.assertEqual(form.send(self.coach, form.untouched()).status, 303)
        self.assertIn("Harden again", self.coach.get(address).text)
        self.assertEqual(len(self.inputs()), 3)

    def test_publish_saves_the_whole_page_or_nothing_but_its_pictures(self) -> None:
        self.start("whole", "")
        page = {"text": "Twice ![](a.png)", "time_limit": "3", "source": TWICE, "compiler": "python3", "input": "4", "language": "fr"}
        refused = self.press("publish", {"pictures": ("a.png", b"PNG")}, **page | {"source": "print("})
        kept = dict(Page("/", refused.text).form("POST /admin/problems/{id}/save").untouched())
        self.assertEqual((refused.status, kept | page), (422, kept | {"source": TWICE}))
        self.assertEqual((self.listed("whole")["hidden"], self.listed("whole")["time_limit_ms"]), (True, 1000))
        self.press("publish", **page)
        visitor = Client(self.server)
        self.assertRegex(visitor.get("/problems/whole").text, r'(?s)3 s.*lang="fr".*Twice')
        self.assertEqual((visitor.get("/problems/whole/files/a.png").body, self.verdict("whole", TWICE)), (b"PNG", "AC"))

        revisions = len(self.site.json("problem", "history", "whole"))
        self.press("save")
        self.assertEqual(len(self.site.json("problem", "history", "whole")), revisions)
        self.press("save a.png", text="")
        self.assertNotIn("Twice", visitor.get("/problems/whole").text)
        self.assertEqual(visitor.get("/problems/whole/files/a.png").status, 404)

    def test_a_second_download_is_not_taken_for_a_new_problem(self) -> None:
        self.install("sum", PLAIN)
        copy = self.package("sum (1)", {"1.in": "9 9\n", "1.out": "18\n"})
        self.assertIn("(--id) sum to replace", self.site.run("problem", "import", copy, status=2).stderr)
        self.assertIsNone(self.listed("sum-1"))

    def test_only_a_near_key_is_offered_for_an_unknown_one(self) -> None:
        files = {"problem.yaml": "name: Keys\nlimmits: {}\nzebra: 1\n", "data/secret/1.in": "1\n", "data/secret/1.ans": "1\n"}
        notes = [note for note in self.install("keys", files, "--time-limit", "1")["notes"] if "known key" in note]
        self.assertEqual([("limmits" in note, "nearest" in note) for note in notes], [(True, True), (False, False)])
