"""A coach's controls and a contest's pages in Chromium: nothing happens unasked, and nothing is blank or cut off."""

from browser import BrowserTest
from client import Client
from contests import ADD, feed, import_problems
from harness import SHARED, SiteTest, needs_shared, wait_for


class Controls(BrowserTest):
    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        import_problems(cls.site)
        cls.site.add_user("coach", admin=True)
        cls.mei = cls.site.add_user("mei")
        cls.site.run("class", "create", "3A")
        cls.site.run("class", "add", "3A", "mei")

    def create(self, contest: str, *settings: str, start: str = "now") -> None:
        self.site.run("contest", "create", contest, f"--start={start}", "--duration", "3h", "--problems", "sum", *settings)

    def shown(self, contest: str) -> dict[str, object]:
        return self.site.json("contest", "show", contest)

    def test_a_control_that_changes_results_shows_them_first(self) -> None:
        browser = self.browser
        self.create("ending", "--users", "mei")
        browser.log_in("coach")
        browser.open("/admin/contests/ending/manage")
        browser.follow("[value=end]")
        self.assertEqual(self.shown("ending")["phase"], "running")
        browser.follow("#effect button")
        self.assertEqual(self.shown("ending")["phase"], "ended")

        self.server.judge(self.mei, "sum", ADD, language="python3", contest="ending")
        browser.click("[name=count_late]")
        browser.follow("[value=extend]")
        browser.wait_for_text("#effect", "opens it again")
        self.assertEqual(browser.texts("#effect td")[::2], ["mei", "rank 1, solved 1, penalty 0"])
        self.assertEqual(self.site.json("contest", "standings", "ending")[0]["solved"], 0)
        browser.follow("#effect button")
        self.assertEqual(self.site.json("contest", "standings", "ending")[0]["solved"], 1)
        browser.open("/admin/contests/ending/copy")
        self.assertEqual(browser.find("[name=duration]").get_attribute("value"), "3h")

    def test_the_form_closes_for_a_ticked_class_and_asks_about_a_past_start(self) -> None:
        browser = self.browser
        browser.log_in("coach")
        browser.open("/admin/contests/new")
        browser.fill(id="past", start="-2d", problems="product", users="")
        browser.script("document.querySelector('[name=class]').checked = false")
        browser.click("[name=entry][value=open]")
        browser.click("[name=class]")
        browser.follow("#save")
        browser.wait_for_text("#effect", "is in the past")
        self.site.run("contest", "show", "past", status=2)
        browser.follow("#effect button")
        self.assertEqual((self.shown("past")["open"], self.shown("past")["classes"]), (False, ["3A"]))

    def test_an_edit_form_from_before_the_start_does_not_undo_it(self) -> None:
        browser = self.browser
        self.expected_errors.append("409")
        self.create("stale", start="+1h")
        browser.log_in("coach")
        browser.open("/admin/contests/stale/edit")
        Client(self.server, "coach").post("/admin/contests/stale/manage", {"action": "start"})
        browser.fill(title="Typed meanwhile")
        browser.follow("#save")
        browser.wait_for_text("#changes", "Start")
        browser.follow("main button.primary")
        self.assertEqual((self.shown("stale")["phase"], self.shown("stale")["title"]), ("running", "Typed meanwhile"))

    def test_a_link_to_a_closed_contest_leads_through_the_login_and_its_question_form_follows_the_start(self) -> None:
        browser = self.browser
        self.create("closed", "--classes", "3A", start="+1h")
        browser.open("/contests/closed/clarifications")
        self.assertEqual(browser.path, "/login")
        browser.log_in("mei")
        browser.open("/contests/closed/clarifications")
        browser.fill(text="Half a question")
        self.site.run("contest", "edit", "closed", "--start", "now")
        browser.wait_for_text("[name=problem]", "Adding Up")
        self.assertEqual(browser.find("[name=text]").get_attribute("value"), "Half a question")

    def test_the_countdown_is_never_blank(self) -> None:
        browser = self.browser
        self.create("clock", start="+1h")
        self.expected_errors.append("contest.js")
        browser.driver.execute_cdp_cmd("Network.enable", {})
        browser.driver.execute_cdp_cmd("Network.setBlockedURLs", {"urls": ["*/contest.js"]})
        self.addCleanup(browser.driver.execute_cdp_cmd, "Network.setBlockedURLs", {"urls": []})
        browser.open("/contests/clock")
        self.site.run("contest", "edit", "clock", "--start", "now")
        browser.find(".clock.running")
        self.assertRegex(browser.texts(".clock-reading")[0], r"^[23]:\d\d:\d\d$")

    def test_a_large_board_on_a_projector_a_phone_and_in_a_file(self) -> None:
        browser = self.browser
        teams = [f"Team {number}" for number in range(130)]
        self.site.run("contest", "import", "-", "--id", "large", "--publish-board", stdin=feed(teams, [(0, "A", 5)]))
        browser.open("/contests/large/scoreboard?projector=1")
        wait_for(lambda: len(browser.texts(".board tbody tr")) == len(teams), "every row")

        screen = {"width": 360, "height": 800, "deviceScaleFactor": 1, "mobile": False}
        browser.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
        self.addCleanup(browser.driver.execute_cdp_cmd, "Emulation.clearDeviceMetricsOverride", {})
        browser.open("/contests/large/scoreboard")
        sizes = browser.script("return [...document.querySelectorAll('.board :is(td, th, small)')].map(e => parseFloat(getComputedStyle(e).fontSize))")
        self.assertGreaterEqual(min(sizes), 12)

        coach = Client(self.server, "coach")
        coach.post("/contests/large/virtual", {"run": "start"})
        self.assertNotIn("coach", coach.get("/contests/large/standings.csv").text)
        self.assertIn("coach", coach.get("/contests/large/standings.csv?view=virtual").text)

    def test_a_feed_over_the_limit_is_refused_before_it_is_sent(self) -> None:
        announced = {"Content-Type": "multipart/form-data; boundary=b", "Content-Length": str(513 << 20)}
        self.assertEqual(Client(self.server, "coach").request("POST", "/admin/contests/import", b"", announced).status, 413)


class BestOfEachTest(SiteTest):
    @needs_shared
    def test_two_programs_that_fail_different_tests(self) -> None:
        folder = SHARED / "inputs/scoring/ioi-best"
        self.site.run("problem", "import", "--visible", folder / "ioi-best", "--id", "best")
        token = self.site.add_user("mei")
        self.site.run("contest", "create", "c", "--start", "now", "--duration", "1h", "--problems", "best", "--rules", "ioi")
        server = self.site.serve()
        scores = [server.judge(token, "best", folder / name, language="python3")["score"] for name in ("fails_1_5.py", "fails_2_5.py")]
        self.assertEqual((scores, self.site.json("contest", "standings", "c")[0]["score"]), ([60, 60], 80))
