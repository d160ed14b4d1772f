"""A coach and two students play a contest in Chromium. It moves from phase to phase by edits of its times."""

import math
import time

from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver import ActionChains, Keys

from browser import BrowserTest
from contests import ADD, ADD_POSITIVES, MULTIPLY, import_problems
from harness import wait_for

CONTEST = "/contests/weekly"
BOARD = f"{CONTEST}/scoreboard"
MANAGE = "/admin/contests/weekly/manage"
HOUR = 3600

SLOW_CLOCK = "{ const now = Date.now; Date.now = () => now() - 5 * 60 * 1000; }"
READ_BOARD = """return [...document.querySelectorAll('.board tbody tr')].map(row => [
    row.querySelector('.who').firstChild.textContent,
    ...[...row.cells].slice(-2).map(cell => cell.className),
])"""


def follow(browser, selector):
    """A live page may replace the element between finding and clicking it."""
    while True:
        try:
            return browser.follow(selector)
        except StaleElementReferenceException:
            continue


class Contest(BrowserTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        import_problems(cls.site)
        cls.site.add_user("coach", admin=True)
        cls.tokens = {name: cls.site.add_user(name) for name in ("mei", "bob")}
        cls.coach, cls.mei, cls.bob = cls.browser, cls.new_browser(), cls.new_browser()

    def test_from_the_start_to_a_virtual_run(self):
        for name in ("coach", "mei", "bob"):
            getattr(self, name).log_in(name)
        self.set_up()
        self.start()
        self.clarify()
        self.solve()
        self.freeze()
        self.rejudge()
        self.end()
        self.reveal()
        self.upsolve()
        self.run_virtually()

    def edit(self, **settings):
        self.site.run("contest", "edit", "weekly", *(f"--{name}={value}" for name, value in settings.items()))

    def next_second(self):
        """On the contest's clock."""
        return math.floor(time.time() - self.started) + 1

    def submit(self, name, problem, source):
        return self.server.judge(self.tokens[name], problem, source, language="python3", contest="weekly")["verdict"]

    def expect_board(self, browser, *rows):
        """Each row is the name and the style of each cell."""
        try:
            wait_for(lambda: browser.script(READ_BOARD) == list(rows))
        except AssertionError:
            self.assertEqual(browser.script(READ_BOARD), list(rows))

    def set_up(self):
        coach = self.coach
        coach.open("/admin/contests/new")
        coach.fill(id="weekly", title="Weekly 周赛", start="+1h", duration="one hour or so", freeze="0")
        for selector in ("[data-problem=sum]", "[data-problem=product]", "[name=hide_problems]", "[value=python3]"):
            coach.click(selector)
        self.expected_errors.append("status of 422")
        follow(coach, "#save")
        coach.wait_for_text(".notice.error", "one hour or so")
        coach.fill(duration="1h")
        follow(coach, "#save")
        self.assertEqual(coach.path, MANAGE)

    def start(self):
        mei = self.mei
        mei.driver.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": SLOW_CLOCK})
        mei.open("/")
        follow(mei, ".contest-card")
        mei.find(".waiting-room")
        self.assertNotIn("Adding Up", mei.driver.page_source)
        first = mei.texts(".clock-reading")
        wait_for(lambda: mei.texts(".clock-reading") != first, "the countdown to tick")
        self.assertRegex(mei.texts(".clock-reading")[0], r"^0:\d\d:\d\d$")  # Not the 1:04 of the browser's own clock.

        mei.script("window.samePage = true")
        self.started = math.ceil(time.time()) + 2
        self.edit(start=time.strftime("%Y-%m-%d %H:%M:%S +08:00", time.gmtime(self.started + 8 * HOUR)))
        mei.wait_for_text("#contest-problems", "Adding Up")
        mei.find(".clock.running")
        mei.wait_for_text("#contest-title", "UTC+8")
        self.assertTrue(mei.script("return window.samePage"))

    def clarify(self):
        coach, mei, bob = self.coach, self.mei, self.bob
        follow(mei, '#contest-problems a[href^="/problems/sum"]')
        self.assertEqual(mei.texts("h1")[0], "A. Adding Up")
        coach.open(f"{CONTEST}/clarifications")
        coach.fill(text="Lunch is at <noon>.")
        bob.open(f"{CONTEST}/clarifications")
        bob.fill(text="Can numbers be negative?")
        follow(bob, "#message button.primary")
        coach.wait_for_text("#clarifications", "Can numbers be negative?")
        follow(coach, "#message button.primary")  # What the coach typed has outlived the question's arrival.
        mei.wait_for_text("#contest-news", "Lunch is at <noon>.")

        follow(coach, "#clarifications a.primary")
        follow(coach, '[name=stock][value="Yes."]')
        bob.wait_for_text("#clarifications", "Private answer")
        mei.open("/problems/sum?contest=weekly")
        self.assertNotIn("negative", mei.driver.page_source)
        follow(coach, "#clarifications a.button")
        coach.click("[name=public]")
        follow(coach, "#message button.primary")
        mei.wait_for_text("#contest-news", "Can numbers be negative?")

    def solve(self):
        mei, bob = self.mei, self.bob
        bob.open(BOARD)
        self.assertEqual(mei.script("return [...document.querySelector('[name=language]')].map(o => o.value)"), ["python3"])
        mei.write_source(ADD_POSITIVES)
        follow(mei, "#submit-button")
        mei.wait_for_text("#verdict", "Accepted")
        mei.wait_for_text(".contest-strip", "Weekly 周赛")
        self.expect_board(bob, ["mei", "solved first", ""])
        self.assertEqual(self.submit("bob", "sum", ADD), "AC")
        bob.find("tr.own .solved")

    def freeze(self):
        self.frozen_at = self.next_second()
        self.edit(freeze=f"{HOUR - self.frozen_at}s")
        self.bob.wait_for_text("#board-notice", "The board is frozen")
        self.assertEqual(self.submit("bob", "product", ADD), "WA")
        self.assertEqual(self.submit("mei", "product", MULTIPLY), "AC")
        self.mei.open(CONTEST)
        self.assertEqual(len(self.mei.texts(".my-status .good")), 2)
        self.assertEqual(self.mei.texts("#contest-problems .number b"), ["2", "0"])
        self.coach.open(BOARD)
        self.expect_board(self.coach, ["mei", "solved first", "solved first"], ["bob", "solved", "failed"])
        wait_for(lambda: len(self.bob.texts(".board .pending")) == 2, "both frozen tries")

    def rejudge(self):
        coach, site = self.coach, self.site
        site.run("test", "add", "sum", site.write("negative.in", "-1 3\n"), "--answer", site.write("negative.ans", "2\n"))
        coach.open(MANAGE)
        follow(coach, "#rejudge")
        follow(coach, "main button.primary")
        coach.find("[value=apply]")
        self.assertEqual(coach.texts("#changed"), ["1"])
        follow(coach, "[value=apply]")
        self.expect_board(self.bob, ["bob", "solved first", "pending"], ["mei", "failed", "pending"])
        self.mei.wait_for_text(".my-status", "Not solved")
        self.assertEqual(self.submit("mei", "sum", ADD), "AC")

    def end(self):
        self.length = self.next_second()
        self.edit(duration=f"{self.length}s", freeze=f"{self.length - self.frozen_at}s")
        self.mei.find(".clock.ended")
        self.expect_board(self.bob, ["bob", "solved first", "pending"], ["mei", "pending", "pending"])
        self.assertNotIn("Review", self.bob.texts("#contest-tabs a"))

    def reveal(self):
        coach = self.coach
        coach.open(MANAGE)
        follow(coach, "#open-reveal")
        self.assertEqual(coach.texts("tr.next .who"), ["mei"])
        ActionChains(coach.driver).send_keys(Keys.SPACE).perform()
        coach.wait_for_text("#reveal-outcome", "mei solved A.")
        ActionChains(coach.driver).send_keys(Keys.ARROW_RIGHT).perform()
        coach.wait_for_text("#reveal-outcome", "mei solved B. Up to rank 1.")
        ActionChains(coach.driver).send_keys(Keys.ARROW_LEFT).perform()
        coach.wait_for_text("#reveal-count", "1 / 3")
        for count in ("2 / 3", "3 / 3"):
            coach.click("[data-step=next]")
            coach.wait_for_text("#reveal-count", count)
        self.assertEqual(len(self.bob.texts(".board .pending")), 3)
        follow(coach, "[value=thaw]")
        self.expect_board(self.bob, ["mei", "solved", "solved first"], ["bob", "solved first", "failed"])

    def upsolve(self):
        bob = self.bob
        self.assertEqual(self.submit("bob", "product", MULTIPLY), "AC")
        self.expect_board(bob, ["mei", "solved", "solved first"], ["bob", "solved first", "upsolved"])
        self.assertEqual(bob.texts("tr.own .sum b"), ["1"])
        follow(bob, '#contest-tabs a[href$="/review"]')
        self.assertEqual(bob.texts(".progress-chart li"), ["mei2", "bob1"])
        self.assertEqual(len(bob.texts(".failed-tests tbody tr")), 2)
        self.assertNotIn("negative", "".join(bob.texts(".failed-tests")))

    def run_virtually(self):
        bob = self.bob
        # A start an hour earlier puts everyone's tries an hour into the run, however slow this machine is.
        earlier = time.strftime("%Y-%m-%d %H:%M:%S Z", time.gmtime(self.started - HOUR))
        self.edit(start=earlier, duration=f"{HOUR + self.length}s")
        bob.open(CONTEST)
        follow(bob, "[value=start]")
        bob.wait_for_text(".clock.running", "Virtual run")
        self.assertEqual(bob.texts(".my-status .badge"), [])
        follow(bob, '#contest-tabs a[href$="/scoreboard"]')
        self.expect_board(bob, ["bob", "", ""], ["mei", "", ""])
        self.assertEqual(self.submit("bob", "product", MULTIPLY), "AC")
        self.expect_board(bob, ["bob", "", "solved first"], ["mei", "", ""])

        bob.open(CONTEST)
        bob.script("window.confirm = () => true")
        follow(bob, "[value=stop]")
        self.expect_board(bob, ["mei", "solved first", "solved"], ["bob", "", "solved first"])
        self.assertEqual([row["solved"] for row in self.site.json("contest", "standings", "weekly")], [2, 1])
