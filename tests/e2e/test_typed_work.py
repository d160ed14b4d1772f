"""Typed work is never lost, and nothing is done twice: the cases that a walk over all forms does not meet."""

import re
import time
from urllib.parse import quote

from browser import BrowserTest
from client import Client
from contests import ADD, MULTIPLY, import_problems, import_thirds
from forms import Page, open_page
from harness import PASSWORD, SiteTest, wait_for

GBK_SOURCE = b"#include <cstdio>\r\n// " + "求和".encode("gbk") + b"\r\nint main() { puts(\"7\"); }\r\n"


class Drafts(BrowserTest):
    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        import_problems(cls.site)
        cls.token = cls.site.add_user("coach", admin=True)
        cls.earlier = cls.server.submit(cls.token, "sum", MULTIPLY, language="python3")

    def setUp(self) -> None:
        super().setUp()
        self.browser.log_in("coach")

    def value(self, selector: str) -> str:
        return self.browser.find(selector).get_property("value")

    def test_an_edit_of_an_earlier_submission_outlives_a_reload_and_a_login(self) -> None:
        browser = self.browser
        address = f"/problems/sum?from={self.earlier}"
        browser.open(address)
        browser.write_source(ADD)
        browser.click("#own-input summary")
        browser.fill(input="20 22")
        browser.driver.refresh()
        self.assertEqual((browser.source(), self.value("[name=input]")), (ADD, "20 22"))
        self.expected_errors = ["/drafts"]
        browser.driver.delete_cookie("gavel_session")
        browser.log_in("coach")
        browser.open(address)
        self.assertEqual((browser.source(), self.value("[name=input]")), (ADD, "20 22"))
        browser.click(".draft-notice button")
        self.assertEqual(browser.source(), MULTIPLY)

    def test_a_sent_edit_stays_the_draft_but_does_not_hide_the_earlier_submission(self) -> None:
        browser = self.browser
        browser.open(f"/problems/sum?from={self.earlier}")
        browser.write_source(ADD)
        browser.follow("#submit-button")
        for address, source in ((f"/problems/sum?from={self.earlier}", MULTIPLY), ("/problems/sum", ADD)):
            browser.open(address)
            self.assertEqual((browser.source(), browser.texts(".draft-notice")), (source, []))

    def test_sending_one_form_keeps_the_text_of_another_and_drops_its_own(self) -> None:
        browser = self.browser
        browser.open("/admin/users")
        browser.fill(rows="username\nada")
        browser.find("#add-user [name=name]").send_keys("bo")
        browser.follow("#add-user button")
        browser.open("/admin/users")
        self.assertEqual((self.value("[name=rows]"), self.value("#add-user [name=name]")), ("username\nada", ""))

    def test_an_unedited_resubmission_is_the_same_bytes(self) -> None:
        browser, client = self.browser, Client(self.server, "coach")
        first = client.post("/problems/sum/submit", {"language": "cpp"}, {"file": ("a.cpp", GBK_SOURCE)}).headers["Location"]
        browser.open(first)
        self.assertIn("// \ufffd", browser.texts(".source")[0])
        browser.follow('a[href*="from="]')
        self.assertIn("// \ufffd", browser.source())
        browser.follow("#submit-button")
        self.assertNotEqual(browser.path, first)
        self.assertEqual(client.get(browser.path + "/source").body, GBK_SOURCE)

    def test_a_file_that_changed_after_it_was_chosen_is_named_as_the_cause(self) -> None:
        browser = self.browser
        for button in ("[value=input]", "#submit-button"):
            browser.open("/problems/sum")
            browser.click("#own-input summary")
            browser.find("[name=file]").send_keys(str(self.site.write("a.py", ADD)))
            wait_for(lambda: browser.script("return document.querySelector('[name=file]').files[0].size"))
            self.site.write("a.py", MULTIPLY)
            browser.click(button)
            browser.wait_for_text("#run-result", "The file has changed")

    def test_the_error_of_a_form_far_down_its_page_is_on_the_screen(self) -> None:
        browser = self.browser
        self.expected_errors = ["status of 422"]
        browser.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {"width": 360, "height": 500, "deviceScaleFactor": 1, "mobile": False})
        self.addCleanup(browser.driver.execute_cdp_cmd, "Emulation.clearDeviceMetricsOverride", {})
        browser.open("/problems/nightmare")
        browser.find(".CodeMirror")
        browser.follow("#submit-button")
        browser.find(".katex")
        browser.find(".CodeMirror")
        on_screen = "const box = arguments[0].getBoundingClientRect(); return box.top >= 0 && box.bottom <= innerHeight"
        self.assertTrue(browser.script(on_screen, browser.find(".notice.error")))


class Repeats(SiteTest):
    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        import_problems(cls.site)
        cls.token = cls.site.add_user("coach", admin=True)
        cls.site.add_user("mei")

    def setUp(self) -> None:
        self.server = self.site.serve()
        self.addCleanup(lambda: self.server.stop())
        self.coach = Client(self.server, "coach")

    def tokens(self) -> int:
        return self.coach.get("/account").text.count("/revoke")

    def test_a_reload_after_a_restart_does_not_act_again(self) -> None:
        form = open_page(self.coach, "/account").form("POST /account/tokens")
        form.send(self.coach, form.untouched())
        tokens = self.tokens()
        self.server.stop()
        self.server = self.site.serve("--listen", self.coach.address)
        self.assertIn('id="already-sent"', form.send(self.coach, form.untouched()).text)
        self.assertEqual(self.tokens(), tokens)

    def test_a_draft_for_something_deleted_does_not_pass_to_a_new_one_of_its_name(self) -> None:
        def run(*commands: str) -> None:
            for command in commands:
                self.site.run(*command.split())

        def create() -> None:
            import_thirds(self.site, "again")
            self.site.add_user("again")
            run("class create 七班", "homework create again --class 七班 --problems sum --due +1d", "contest create cup --start +1d --duration 1h --problems sum")

        pages = ["/admin/problems/again", "/admin/users/again", f"/classes/{quote('七班')}/members", "/homework/again/edit", "/admin/contests/cup/edit"]

        def save(at: int) -> None:
            for page in pages:
                self.coach.post("/drafts", {"place": page, "page": page, "at": str(at), "text": "unsent-edit"})

        def restored() -> list[str]:
            return [page for page in pages if "unsent-edit" in self.coach.get(page).text]

        create()
        typed_at = int(time.time() * 1000)
        save(typed_at)
        self.assertEqual(restored(), pages)
        run("contest delete cup", "homework delete again", "class delete 七班", "user delete again", "problem delete again")
        create()
        save(typed_at)  # As a browser does that was offline.
        self.assertEqual(restored(), [])

    def test_a_program_that_sends_no_new_field_acts_each_time(self) -> None:
        tokens = self.tokens()
        for _ in range(2):
            self.coach.post("/account/tokens", {"label": "script"})
        self.assertEqual(self.tokens(), tokens + 2)

    def test_the_reply_to_a_form_is_not_shown_to_the_next_user_of_the_browser(self) -> None:
        form = open_page(self.coach, "/account").form("POST /account/tokens")
        secret = re.search(r"[0-9a-f]{64}(?=\s*<)", form.send(self.coach, form.untouched()).text)[0]
        mei = Client(self.server, "mei")
        for client in (mei, Client(self.server)):
            self.assertNotIn(secret, form.send(client, list({**dict(form.untouched()), "csrf": client.csrf()}.items())).text)

    def test_a_stale_form_says_what_changed_and_can_be_sent_again(self) -> None:
        number = str(self.server.submit(self.token, "sum", ADD, language="python3"))
        self.server.result(self.token, number)
        form = open_page(self.coach, f"/admin/submissions/{number}").form("POST /admin/submissions/{id} ignore")
        self.site.run("submission", "override", number, "WA", "--reason", "Hard-coded")
        reply = form.send(self.coach, list({**dict(form.untouched()), "reason": "Copied"}.items()))
        self.assertEqual(reply.status, 409)
        self.assertIn("Hard-coded", reply.text)
        again = Page(form.action, reply.text).forms[-1]
        self.assertIn("Copied", page := self.coach.get(again.send(self.coach, again.untouched()).headers["Location"]).text)
        self.assertIn("does not count", page)

    def test_an_upload_keeps_its_text_through_an_ended_session(self) -> None:
        stranger = Client(self.server)
        reply = stranger.post("/admin/problems/sum/save", {"text": "My\nstatement"}, {"pictures": ("a.png", bytes(3 << 20))})
        self.assertEqual((reply.status, reply.text_areas()), (401, {"kept.text": "My\nstatement"}))
        self.assertEqual(list((self.site.data / "spool").iterdir()), [])
        again = stranger.post("/login", {**reply.hidden_fields(), **reply.text_areas(), "name": "coach", "password": PASSWORD})
        self.assertEqual(again.text_areas(), {"text": "My\nstatement"})
