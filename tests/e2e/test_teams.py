"""Teams of people, ladders and upsolving, as a coach and her students meet them."""

import sqlite3
from contextlib import closing

from browser import BrowserTest
from client import Client
from contests import ADD, MULTIPLY, import_problems
from harness import SiteTest
from peers import SCHEMAS, needs, schema_faults

STUDENTS = ("ann", "bob", "cat", "dan", "eve")
WRONG = "print(0)\n"
READ_BOARD = """return [...document.querySelectorAll('.board tbody tr')].map(row => [
    row.querySelector('.rank').textContent,
    row.querySelector('.who').firstChild.textContent,
    row.querySelector('.who small').textContent,
    ...[...row.querySelectorAll('.sum')].map(cell => cell.firstChild.textContent),
])"""
FETCH_ALL = "return Promise.all(arguments[0].map(async address => (await fetch(address)).text()))"


def add_club(site, names):
    """Returns an API token for each student, and for the teacher wang."""
    import_problems(site)
    tokens = {name: site.add_user(name) for name in (*names, "wang")}
    site.run("class", "create", "club")
    site.run("class", "add", "club", *names)
    site.run("class", "add", "club", "wang", "--role", "teacher")
    return tokens


class TwoTeamsAndOnePerson(BrowserTest):
    ROWS = {"Red Pandas": ("ann", "bob"), "Night Owls": ("cat", "dan"), "eve": ("eve",)}
    PLAY = (
        ("ann", "sum", WRONG),
        ("cat", "sum", ADD),
        ("bob", "sum", ADD),
        ("eve", "product", WRONG),
        ("dan", "product", WRONG),
        ("ann", "product", MULTIPLY),
    )

    @classmethod
    def prepare(cls):
        add_club(cls.site, STUDENTS)
        cls.sessions = {}

    def become(self, name):
        """Each logs in once, since that takes a slow hash."""
        driver = self.browser.driver
        driver.delete_all_cookies()
        if name in self.sessions:
            driver.add_cookie(self.sessions[name])
        else:
            self.browser.log_in(name)
            self.sessions[name] = driver.get_cookie("gavel_session")

    def make_teams(self):
        browser = self.browser
        self.become("wang")
        browser.open("/teams")
        browser.fill(name="Red Pandas", members="ann, bob")
        browser.follow("#create-team button")
        browser.fill(size="2")
        browser.follow('form[action$="/team-size"] button')
        self.become("cat")
        browser.open("/teams")
        browser.fill(name="Night Owls")
        browser.follow("aside button")
        browser.click("option[value=dan]")
        browser.follow("[value=invite]")
        self.assertEqual([team["members"] for team in self.site.json("team", "list")], [["cat"], ["ann", "bob"]])
        self.become("dan")
        browser.open("/contests")
        self.assertEqual(browser.texts(".invitation"), ["The team Night Owls invites you."])
        browser.follow(".invitation a")
        browser.follow("[value=accept]")

    def make_contest(self):
        browser = self.browser
        self.become("wang")
        browser.open("/admin/contests/new?class=club")
        browser.fill(id="cup", start="now", freeze="0", problems="sum, product")
        for team in ("red-pandas", "night-owls"):
            browser.click(f"[value={team}]")
        browser.follow("#save")

    def submit(self, name, problem, source):
        """Returns its page."""
        self.become(name)
        self.browser.open(f"/problems/{problem}?contest=cup")
        self.browser.click("option[value=python3]")
        self.browser.write_source(f"{source}# by-{name}\n")
        self.browser.follow("#submit-button")
        self.browser.wait_for_text("main", "Wrong Answer" if source == WRONG else "Accepted")
        return self.browser.path

    def expected_board(self):
        """By the ICPC's rules, from what was sent and when."""
        with closing(sqlite3.connect(self.site.data / "gavel.db")) as database:
            minutes = database.execute("SELECT (submitted_at - start) / 60000 FROM submissions s, contests ORDER BY s.id").fetchall()
        results = []
        for row, people in self.ROWS.items():
            rejections, costs = {"sum": 0, "product": 0}, {}
            for (name, problem, source), (minute,) in zip(self.PLAY, minutes, strict=True):
                if name in people and source == WRONG:
                    rejections[problem] += 1
                elif name in people:
                    costs[problem] = minute + 20 * rejections[problem]
            results.append((row, ", ".join(people) if len(people) > 1 else "club", len(costs), sum(costs.values())))
        results.sort(key=lambda result: (-result[2], result[3]))
        return [[str(cell) for cell in (rank, *result)] for rank, result in enumerate(results, 1)]

    def test_a_contest(self):
        browser = self.browser
        self.make_teams()
        self.make_contest()
        pages = [(step[0], self.submit(*step)) for step in self.PLAY]
        browser.open("/contests/cup/scoreboard")
        self.assertEqual(browser.script(READ_BOARD), self.expected_board())
        self.assertIn("Red Pandas", browser.texts("tr.own .who")[0])
        self.assertEqual([row["id"] for row in self.site.json("contest", "standings", "cup")], ["red-pandas", "night-owls", "eve"])
        browser.open("/contests/cup")
        self.assertIn("You play for the team Red Pandas.", browser.texts("#own-team")[0])

        self.site.run("contest", "end", "cup")
        self.expected_errors.append("status of 404")
        for people in self.ROWS.values():
            for reader in people:
                self.become(reader)
                readable = [author for author, _ in pages if author in people]
                for rest in ("", "/source"):
                    texts = browser.script(FETCH_ALL, [page + rest for _, page in pages])
                    self.assertEqual([author for (author, _), text in zip(pages, texts) if f"by-{author}" in text], readable, reader)
                browser.open("/submissions?contest=cup")
                self.assertEqual(len(browser.texts("#rows tr")), len(readable))

        browser.open("/upsolving")
        self.assertEqual(browser.texts("#upsolving tbody .row-title"), ["Adding Up", "Times Tables"])
        self.assertEqual(browser.texts("#upsolving tbody .number"), ["2", "1"])


class Commands(SiteTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.tokens = add_club(cls.site, ("ann", "bob"))
        cls.server = cls.site.serve()

    def teams(self):
        return {team["id"]: (team["name"], team["members"]) for team in self.site.json("team", "list")}

    def test_a_roster_makes_teams_and_missing_accounts(self):
        self.site.run("user", "edit", "bob", "--display-name", "李雷")
        roster = "Team,Member 1,Member 2\r\nGreen Frogs,ann,李雷\r\n蓝队,new1,\r\n"
        imported = self.site.json("user", "import", "-", stdin=roster)
        self.assertEqual((imported["teams"], [slip["name"] for slip in imported["passwords"]]), (2, ["new1"]))
        self.site.run("user", "import", "-", stdin=roster.replace("new1,", "new1,ann"))
        expected = {"green-frogs": ("Green Frogs", ["ann", "bob"]), "team-1": ("蓝队", ["ann", "new1"])}
        self.assertEqual({key: self.teams().get(key) for key in expected}, expected)

        before = self.teams()
        refused = self.site.run("user", "import", "-", stdin="team id,member\nfine,ann\nbob,ann\n", status=2)
        self.assertIn("Line 3: There is already a team or a user bob.", refused.stderr)
        refused = self.site.run("user", "import", "-", stdin="队名,队员1\n绿队,韩梅梅\n", status=2)
        self.assertIn('Line 2: no student is called "韩梅梅".', refused.stderr)
        self.assertEqual(self.teams(), before)

    @needs(SCHEMAS)
    def test_members_use_the_contest_api_as_their_team(self):
        self.site.run("team", "create", "red", "--members", "ann,bob", "--name", "Red Pandas")
        self.site.run("contest", "create", "cup", "--start", "now", "--duration", "1h", "--problems", "product", "--teams", "red")
        self.server.judge(self.tokens["ann"], "product", MULTIPLY, language="python3")
        status, asked = self.server.api("/api/contests/cup/clarifications", self.tokens["ann"], {"text": "Why?", "from_team_id": "red"})
        self.assertEqual((status, asked["from_team_id"]), (201, "red"))
        expected = {
            "teams": ("name", ["Red Pandas"]),
            "persons": ("team_ids", [["red"], ["red"]]),
            "accounts": ("username", ["bob"]),
            "submissions": ("team_id", ["red"]),
            "runs": ("judgement_type_id", ["AC"]),
            "clarifications": ("text", ["Why?"]),
        }
        for kind, (member, values) in expected.items():
            _, objects = self.server.api(f"/api/contests/cup/{kind}", self.tokens["bob"])
            self.assertEqual(([each[member] for each in objects], schema_faults(kind, objects)), (values, []), kind)
        self.assertEqual(self.server.api("/api/contests/cup/account", self.tokens["bob"])[1]["team_id"], "red")

    def test_an_edit_names_the_results_that_it_changes(self):
        token = self.site.add_user("cat")
        self.site.run("team", "create", "blue", "--members", "bob")
        self.site.run("contest", "create", "live", "--start", "now", "--duration", "1h", "--problems", "sum", "--teams", "blue", "--users", "cat")
        self.server.judge(token, "sum", ADD, language="python3")
        self.assertNotIn("standings", self.site.run("team", "edit", "blue", "--name", "Jays").stderr)
        said = self.site.run("team", "edit", "blue", "--members", "bob,cat").stderr
        self.assertRegex(said, r"standings of live:\nJays: .*solved 0.* -> rank 1, solved 1.*\ncat: .* -> not on the board")
        self.site.run("contest", "delete", "live")

    def test_a_ladder_shows_progress_to_the_student_and_her_coach(self):
        wang = Client(self.server, "wang")
        form = {"title": "Steps", "description": "Go *up*. <b>", "problems": "Basics: sum\r\nLater: nightmare"}
        address = wang.post("/classes/club/ladder", form).headers["Location"]
        self.server.judge(self.tokens["ann"], "sum", ADD, language="python3")
        page = Client(self.server, "ann").get(address).text
        for part in ("Go <em>up</em>. &lt;b&gt;", "Basics", "1 / 1", "Later", "0 / 1"):
            self.assertIn(part, page)
        self.assertNotIn("Due", page)
        self.assertEqual(wang.get(f"{address}/grades").text.count("1 / 1"), 1)
        progress = self.site.json("ladder", "progress", address.split("/")[-1])
        self.assertEqual([(row["id"], row["solved"]) for row in progress], [("ann", 1), ("bob", 0)])
        self.assertNotIn("Steps", self.site.run("class", "grades", "club", "--csv").stdout)
