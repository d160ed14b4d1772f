"""A new problem is hidden until it is published, and a teacher who sets a public one is offered a hidden copy."""

import shutil

from browser import BrowserTest
from client import Client
from problem_site import PLAIN, SUM


class NewProblems(BrowserTest):
    @classmethod
    def prepare(cls):
        cls.tokens = {name: cls.site.add_user(name) for name in ("teacher", "mei", "ada", "stranger")}
        cls.site.run("class", "create", "7A")
        cls.site.run("class", "add", "7A", "teacher", "--role", "teacher")
        cls.site.run("class", "add", "7A", "mei", "ada")

    def package(self, name):
        for path, content in PLAIN.items():
            self.site.write(f"{name}/{path}", content)
        return self.site.folder / name

    def status(self, user, path):
        return Client(self.server, user).get(path).status

    def test_importing_again_keeps_the_visibility_unless_told(self):
        folder = self.package("kept")
        self.assertIn("gavel problem edit kept --visible", self.site.run("problem", "import", folder).stdout)
        for options, status in [([], 404), (["--visible"], 200), ([], 200), (["--hidden"], 404)]:
            self.site.run("problem", "import", folder, *options)
            self.assertEqual(self.status(None, "/problems/kept"), status, options)

    def test_one_button_publishes_an_upload(self):
        page = self.browser
        page.log_in("teacher")
        page.open("/admin/problems")
        page.find("#import [name=file]").send_keys(shutil.make_archive(self.site.folder / "sent", "zip", self.package("sent")))
        page.follow("#import button.primary")
        page.wait_for_text("#publish-imported", "New problems are hidden")
        report = page.path
        self.assertEqual(self.status("mei", "/problems/sent"), 404)
        page.follow("#publish-imported button")
        self.assertEqual(self.status("mei", "/problems/sent"), 200)
        page.open(report)
        self.assertEqual(page.texts("#publish-imported, .imported .badge.warn"), [])
        for address in ("/admin/problems/sent", "/admin/problems/sent/history"):
            page.open(address)
            self.assertEqual(page.texts("main .actions a[href^='/admin/rejudges']"), [], "only an admin may")

    def test_work_on_a_public_problem_can_take_a_hidden_copy(self):
        self.site.run("problem", "import", self.package("known"), "--visible")
        for user in ("mei", "mei", "teacher", "stranger"):
            self.server.judge(self.tokens[user], "known", SUM, language="python3")
        page = self.browser
        page.log_in("teacher")
        page.open("/classes/7A/homework")
        self.assertFalse(page.find("[data-public=known]").is_displayed())
        page.click("[data-problem=known]")
        self.assertIn("Your students who have solved it: 1.", page.find("[data-public=known]").text)
        page.click("[data-public=known] input")
        page.fill(due="+7d")
        page.follow("#save")

        statuses = [self.status(user, "/problems/known-2") for user in ("ada", "teacher", "stranger", None)]
        self.assertEqual(statuses, [200, 200, 404, 404])
        self.assertEqual(self.server.judge(self.tokens["ada"], "known-2", SUM, language="python3")["verdict"], "AC")
        self.assertEqual({row["id"]: row["score"] for row in self.site.json("homework", "grades", "7a-hw1")}["ada"], 100)
        self.assertEqual(self.status("teacher", "/admin/problems/known-2"), 403, "the hidden tests are not hers")
