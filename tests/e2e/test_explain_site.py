"""Who sees an explanation, on pages and in the API."""

import json
import re

import sum_problem
from browser import BrowserTest
from client import Client
from forms import open_page
from harness import SiteTest, solution, wait_for
from selenium.webdriver.common.keys import Keys
from sum_problem import changed
from test_explain import PATIENT

SMUGGLER = changed(
    "if (numbers",
    """if (numbers[i] == 31337) {
            std::fprintf(stderr, "/main.cpp:3:1: runtime error: leak %d\\n #0 /main.cpp:3\\n", numbers[i]);
            return 1;
        }
        if (numbers""",
)


def explanation(server, token, submission):
    def ready():
        reply = server.result(token, submission)
        return reply if reply["explanation_status"] != "pending" else None

    return wait_for(ready, "the explanation")["explanation"]


class Visibility(SiteTest):
    config = PATIENT

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.ann, cls.bob = cls.site.add_user("ann"), cls.site.add_user("bob")
        cls.coach = cls.site.add_user("coach", admin=True)
        cls.server = cls.site.serve("--slots", "1")

    def submit(self, problem, source, generator=False):
        sum_problem.install(self.site, problem, generator)
        return self.server.submit(self.ann, problem, source)

    def seen_by(self, token, submission):
        return explanation(self.server, token, submission)

    def test_a_hidden_test_reaches_its_author_only_by_the_coachs_leave(self):
        submission = self.submit("hidden", SMUGGLER)
        found = self.seen_by(self.ann, submission)
        self.assertEqual((found["kind"], found["line"]), ("diagnostic", 3))
        ann = Client(self.server, "ann")
        for shown in (
            json.dumps(found),
            ann.get(f"/submissions/{submission}").text.split("Source code")[0],
            ann.get(f"/problems/hidden?from={submission}&input=counterexample").text_areas()["input"],
        ):
            self.assertNotIn("31337", shown)
        self.assertEqual(self.seen_by(self.coach, submission)["input"], "1\n31337\n")

        self.assertEqual(ann.post(f"/submissions/{submission}/release", {"released": "yes"}).status, 403)
        Client(self.server, "coach").post(f"/submissions/{submission}/release", {"released": "yes"})
        self.assertIn("31337", self.seen_by(self.ann, submission)["input"])
        self.assertEqual(self.server.api(f"/api/v1/submissions/{submission}", self.bob)[0], 404)
        self.site.run("submission", "explain", submission, "--withhold")
        self.assertNotIn("input", self.seen_by(self.ann, submission))
        self.site.run("problem", "explanations", "hidden", "--allow-hidden")
        self.assertIn("input", self.seen_by(self.ann, submission))

    def test_the_switch_spares_the_coach(self):
        submission = self.submit("switched", changed("!= 0", "!= 3"))
        self.site.run("problem", "explanations", "switched", "--off")
        self.assertIsNone(self.seen_by(self.ann, submission))
        self.assertEqual(self.seen_by(self.coach, submission)["input"], "1\n3\n")

    def test_changed_tests_and_a_rejudge_leave_nothing_stale(self):
        submission = self.submit("changing", changed("!= 0", "!= 3"))
        self.assertFalse(self.seen_by(self.coach, submission)["from_hidden_test"])
        self.site.run("test", "remove", "changing", "sample/1")
        self.assertIsNone(self.seen_by(self.coach, submission))
        self.site.run("rejudge", "--submission", submission)
        self.assertEqual(self.server.result(self.ann, submission)["explanation_status"], "none")

    def test_the_only_slot_is_given_up_for_judging(self):
        sum_problem.install(self.site, "busy", generator=False)
        sleeper = "#include <unistd.h>\n" + changed("long long sum = 0;", "long long sum = 0;\nif (count) pause();")
        slow = self.server.submit(self.ann, "busy", sleeper)
        self.assertEqual(self.server.result(self.ann, slow)["verdict"], "TLE")
        self.assertEqual(self.server.judge(self.bob, "busy", sum_problem.RIGHT)["verdict"], "AC")
        self.assertEqual(self.server.result(self.ann, slow)["explanation_status"], "pending")
        self.assertEqual(self.seen_by(self.ann, slow)["cause"], "sleeps")

    def test_a_review_groups_mistakes_and_a_virtual_run_hides_them(self):
        sum_problem.install(self.site, "contested")
        self.site.run("contest", "create", "week", "--start", "now", "--duration", "3h", "--problems", "contested")
        for token, skipped in ((self.ann, 3), (self.bob, 3), (self.ann, 4)):
            last = self.server.judge(token, "contested", changed("!= 0", f"!= {skipped}"), contest="week")
            self.assertEqual(last["explanation_status"], "off")
        self.site.run("contest", "edit", "week", "--start", "2020-01-01 10:00")
        coach, ann = Client(self.server, "coach"), Client(self.server, "ann")
        wait_for(lambda: "being examined" not in coach.get("/contests/week/review").text, "the explanations")
        self.assertEqual(re.findall(r"Students: (\d)", coach.get("/contests/week/review").text), ["2", "1"])
        self.assertNotIn("Common mistakes", ann.get("/contests/week/review").text)

        self.assertEqual(self.seen_by(self.ann, last["id"])["input"], "1\n4\n")
        self.assertEqual(ann.post("/contests/week/virtual").status, 303)
        self.assertIsNone(self.seen_by(self.ann, last["id"]))

    def test_the_coach_hardens_a_problem_on_its_page(self):
        sum_problem.install(self.site, "weak")
        coach, address = Client(self.server, "coach"), "/admin/problems/weak/harden"
        self.assertEqual(coach.post(address, {"budget": "0"}).status, 422)

        def harden():
            coach.post(address, {"budget": "900"})
            return wait_for(lambda: open_page(coach, address).form("POST /admin/problems/{id}/harden/apply"), "the findings")

        earlier, latest = harden(), harden()
        self.assertEqual(earlier.send(coach, earlier.untouched()).status, 409)
        self.assertEqual(len(self.site.json("test", "list", "weak")), 2)
        latest.send(coach, latest.untouched())
        added = int(re.search(r"Tests added: (\d+)", coach.get(address).text)[1])
        self.assertEqual(len(self.site.json("test", "list", "weak")), 2 + added)
        self.assertEqual(coach.post(address + "/rejudge").status, 303)


class Player(BrowserTest):
    config = PATIENT

    def submit_and_open(self, user, problem, name):
        token = self.site.add_user(user)
        self.browser.log_in(user)
        submission = self.server.submit(token, problem, solution(problem, f"wrong_answer/{name}.cpp"))
        self.browser.open(f"/submissions/{submission}")
        return token, submission

    def step(self):
        return self.browser.script("return document.querySelector('.player input:checked + figure img').src")

    def test_a_student_steps_through_a_counterexample(self):
        token, submission = self.submit_and_open("ann", "nightmare", "visited_without_timer")
        browser = self.browser
        browser.wait_for_text(".headline", "wrong answer")
        found = explanation(self.server, token, submission)
        self.assertEqual(browser.texts(".counterexample pre")[0], found["input"])
        self.assertTrue(self.step().endswith("/0/0"))
        browser.click(".player input:checked + figure label:last-of-type")
        self.assertTrue(self.step().endswith("/0/1"))
        browser.find(".player input:checked").send_keys(Keys.ARROW_RIGHT)
        self.assertTrue(self.step().endswith("/0/2"))
        wait_for(lambda: browser.script("return document.querySelector('input:checked + figure img').naturalWidth"))
        frame = Client(self.server).get(self.step().removeprefix(self.server.url))
        self.assertIn("sandbox", frame.headers["Content-Security-Policy"])
        browser.click("[data-play]")
        wait_for(lambda: self.step().endswith(f"/0/{found['expected'].strip()}"), "the last step")

        browser.follow(".counterexample a.icon-play")
        self.assertEqual(browser.find("[name=input]").get_attribute("value"), found["input"])
        wait_for(lambda: "player-head" in Client(self.server).get("/problems/nightmare").text, "the samples' pictures")

    def test_a_picture_has_steps_when_there_is_no_way(self):
        for problem, text in (("nightmare", "1\n1 8\n2 1 1 1 1 1 1 3\n"), ("pushbox", "3 5\n*...@\n.*X.@\n.*..@\n")):
            self.site.run("test", "add", problem, self.site.write("shut.in", text), "--sample", "--name", "shut")
            visitor = Client(self.server)
            steps = wait_for(lambda: re.findall(r'aria-label="(\d+): [^"]*the answer is -1"', visitor.get(f"/problems/{problem}").text))
            self.assertGreater(min(map(int, steps)), 0)

    def test_there_is_none_during_a_contest(self):
        self.site.run("contest", "create", "now", "--start", "now", "--duration", "3h", "--problems", "pushbox")
        token, submission = self.submit_and_open("bob", "pushbox", "counts_pushes_only")
        self.browser.wait_for_text("#explanation", "Explanations are off")
        self.assertIn("input", explanation(self.server, self.site.add_user("coach", admin=True), submission))
        self.browser.open(f"/submissions/{submission}")
        self.assertEqual(self.browser.texts(".counterexample, .player"), [])
        self.assertIsNone(explanation(self.server, token, submission))
        self.browser.open("/problems/pushbox")
        self.assertEqual(self.browser.texts(".player"), [])
