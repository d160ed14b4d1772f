"""The admin pages do what the command line does."""

import io
import zipfile

from browser import BrowserTest
from client import Client, multipart
from harness import wait_for

ECHO = '#include <cstdio>\nint main() { int n; scanf("%d", &n); printf("%d\\n", n % 100); }\n'
PACKAGE = {"statement.md": "# Echo\n\nPrint the number.\n", "1.in": "1\n", "1.out": "1\n", "2.in": "2\n", "2.out": "2\n"}


class AdminPages(BrowserTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.site.add_user("coach", admin=True)
        cls.token = cls.site.add_user("student")
        cls.coach = Client(cls.server, "coach")

    def import_echo(self, problem):
        for name, text in PACKAGE.items():
            self.site.write(f"{problem}/{name}", text)
        self.site.run("problem", "import", "--visible", self.site.folder / problem)

    def test_from_an_uploaded_package_to_an_applied_rejudge(self):
        page = self.browser
        with zipfile.ZipFile(self.site.folder / "echo.zip", "w") as package:
            for name, text in PACKAGE.items():
                package.writestr(name, text)
        page.log_in("coach")
        page.open("/admin/problems")
        page.find('[name="file"]').send_keys(str(self.site.folder / "echo.zip"))
        page.follow("#import button.primary")
        page.wait_for_text(".imported", "Echo")
        page.follow("#publish-imported button")
        submission = self.server.judge(self.token, "echo", ECHO)
        self.assertEqual(submission["verdict"], "AC")

        page.open("/admin/problems/echo")
        page.fill(input="123", answer="123")
        page.follow("#add-test button.primary")
        page.wait_for_text("main", "have not met this test: 1")
        page.follow("#unmet button")
        page.wait_for_text("#changes", "Wrong Answer")
        self.assertEqual(self.server.result(self.token, submission["id"])["verdict"], "AC")
        page.follow('[value="apply"]')
        self.assertEqual(self.server.result(self.token, submission["id"])["verdict"], "WA")

        page.open(f"/admin/submissions/{submission['id']}")
        self.assertEqual(page.texts("#judgings .verdict"), ["Accepted", "Wrong Answer"])
        self.assertEqual(page.texts("#judgings .revision-link"), ["1", "2"])
        page.open("/admin/actions")
        page.wait_for_text("main", "rejudge problem echo: apply")

    def test_a_folder_imports_and_no_name_leaves_it(self):
        def upload(files):
            kind, body = multipart({"csrf": self.coach.csrf()}, {name: (name, text.encode()) for name, text in files})
            return self.coach.request("POST", "/admin/problems", body, {"Content-Type": kind})

        job = upload((f"folded/{name}", text) for name, text in PACKAGE.items()).headers["Location"]
        wait_for(lambda: "/admin/problems/folded" in self.coach.get(job).text, "the import")
        for name in ("../outside.in", "/outside.in", "folded/../../outside.in"):
            self.assertIn("is not part of one file or one folder", upload([(name, "1")]).text)

    def test_a_problem_is_edited_verified_and_exported(self):
        self.import_echo("edited")
        address = "/admin/problems/edited"
        settings = {"title": "<Edited>", "time_limit": "soon", "memory_limit": "32"}
        refused = self.coach.post(address + "/save", settings)
        self.assertEqual(refused.status, 422)
        self.assertIn('value="&lt;Edited&gt;"', refused.text)
        self.assertEqual(self.coach.post(address + "/hide", {**settings, "time_limit": "1.5"}).status, 303)
        stored = next(problem for problem in self.site.json("problem", "list") if problem["id"] == "edited")
        self.assertEqual((stored["title"], stored["time_limit_ms"], stored["hidden"]), ("<Edited>", 1500, True))

        self.coach.post(address + "/save", {"text": "Print it *twice*.", "language": "en"})
        self.assertIn("<em>twice</em>", self.coach.get("/problems/edited").text)

        job = self.coach.post(address + "/verify").headers["Location"]
        wait_for(lambda: "passes its checks" in self.coach.get(job).text, "the verification")
        self.assertTrue(
            any(
                name.endswith("problem.yaml")
                for name in zipfile.ZipFile(io.BytesIO(self.coach.get(address + "/package.zip").body)).namelist()
            )
        )

    def test_a_refused_test_keeps_its_text(self):
        refused = self.coach.post("/admin/problems/nightmare/tests", {"input": "1\r\n1 3\r\n2 9 3"})
        self.assertEqual(refused.status, 422)
        self.assertIn("is not a valid input", refused.text)
        self.assertEqual(refused.text_areas()["input"], "1\n1 3\n2 9 3")

    def test_a_roster_gives_slips_that_log_in(self):
        page = self.browser
        page.log_in("coach")
        page.open("/admin/users")
        roster = self.site.write("roster.csv", "username;name\ns01;学生甲\n".encode("gbk"))
        page.find('#roster [name="file"]').send_keys(str(roster))
        page.fill(encoding="GBK")
        page.follow("#roster button.primary")
        page.wait_for_text(".slip", "学生甲")
        login = {"name": "s01", "password": page.texts(".slip .password")[0]}
        self.assertEqual(Client(self.server).post("/login", login).status, 303)

        self.coach.post("/admin/users/s01/state", {"state": "disabled"})
        self.assertEqual(Client(self.server).post("/login", login).status, 403)

    def test_an_override_needs_a_reason_which_the_author_sees(self):
        self.import_echo("moderated")
        submission = self.server.judge(self.token, "moderated", ECHO)["id"]
        address = f"/admin/submissions/{submission}"
        self.assertEqual(self.coach.post(address, {"action": "override", "verdict": "WA"}).status, 422)
        self.coach.post(address, {"action": "override", "verdict": "WA", "reason": "copied work"})
        self.assertEqual(self.server.result(self.token, submission)["verdict"], "WA")
        self.assertIn("copied work", Client(self.server, "student").get(f"/submissions/{submission}").text)
        self.assertNotIn("copied work", Client(self.server).get(f"/submissions/{submission}").text)
