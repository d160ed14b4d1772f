"""The pages, as a browser without JavaScript gets them."""

import io
import re
import sqlite3
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from client import Client
from harness import PASSWORD, SiteTest

ECHO = "#include <iostream>\nint main() { std::cout << std::cin.rdbuf(); }\n"
GBK_SOURCE = "// 迷宫\r\n#include <cstdio>\r\nint main() { puts(\"答案\"); }\r\n".encode("gbk")
GBK_ERROR = "#error 错误\r\n".encode("gbk")
SECRET_INPUT = "31415926"
LARGE_FILE = bytes(range(256)) * 4000

PACKAGE = {
    "problem.yaml": "problem_format_version: 2025-09\nname: {en: Sum <b>, de: Summe}\nlimits: {time_limit: 2}\n",
    "statement/problem.en.md": "Add $a$. ![figure](figure.svg)\n",
    "statement/problem.de.pdf": "%PDF-1.4\n",
    "statement/figure.svg": '<svg xmlns="http://www.w3.org/2000/svg"/>',
    "attachments/tool 1.js": LARGE_FILE,
    "data/sample/1.in": "5\n",
    "data/sample/1.ans": "5\n",
    "data/secret/telling-name.in": SECRET_INPUT + "\n",
    "data/secret/telling-name.ans": "27182818\n",
}


class Pages(SiteTest):
    config = "[limits]\nsource_kib = 1\nsubmissions_per_minute = 6\n"

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        for name, content in PACKAGE.items():
            cls.site.write(f"sum/{name}", content)
        cls.site.run("problem", "import", "--visible", cls.site.folder / "sum")
        cls.tokens = {name: cls.site.add_user(name, admin=name == "coach") for name in ("mei", "tom", "coach")}
        cls.server = cls.site.serve()
        cls.mei, cls.tom, cls.coach = (Client(cls.server, name) for name in cls.tokens)
        cls.visitor = Client(cls.server)
        cls.echo = cls.submit(cls.mei, source=ECHO)

    @classmethod
    def submit(cls, client, files=None, **fields):
        """Returns the submission's address once it is judged."""
        reply = client.post("/problems/sum/submit", fields, files)
        assert reply.status == 303, reply.text
        address = reply.headers["Location"]
        assert client.get(address + "/events").text.endswith("event: done\ndata: \n\n")
        return address

    def register(self, name):
        client = Client(self.server)
        self.assertEqual(client.post("/register", {"name": name, "password": PASSWORD}).status, 303)
        return client

    def test_every_page_renders_in_every_language_for_everyone(self):
        paths = ["/", "/?q=none&page=9", "/problems/nightmare", "/problems/sum", "/problems/sum?statement=de", self.echo,
                 "/submissions", "/submissions?verdict=AC&before=1", "/login", "/register", "/account", "/missing"]
        for language, word in {"en": "Problems", "zh-CN": "题目", "zh-TW": "題目"}.items():
            for client in (self.visitor, self.mei, self.coach):
                for path in paths:
                    reply = client.get(path, {"Accept-Language": language})
                    if path.startswith(("/account", "/submissions")) and client is self.visitor:
                        self.assertTrue(reply.headers["Location"].startswith("/login?next=" + path.partition("?")[0]))
                        continue
                    self.assertEqual(reply.status, 404 if path == "/missing" else 200, path)
                    self.assertIn(f'<html lang="{language}"', reply.text)
                    self.assertIn(f">{word}</a>", reply.text)
                    self.assertNotIn("Sum <b>", reply.text)
                    self.assertNotIn("unsafe", reply.headers["Content-Security-Policy"])

    def test_a_hidden_test_shows_only_its_number_and_verdict(self):
        api = self.mei.get("/api/v1" + self.echo, {"Authorization": "Bearer " + self.tokens["mei"]})
        page = self.mei.get(self.echo)
        self.assertIn("Failed on test 2.", page.text)
        for reply in (page, self.mei.get(self.echo + "/events"), api, self.mei.get("/problems/sum")):
            self.assertEqual(reply.status, 200)
            self.assertNotRegex(reply.text, f"{SECRET_INPUT}|27182818|telling-name")
        self.assertRegex(self.coach.get(self.echo).text, f"(?s)telling-name.*{SECRET_INPUT}")

    def test_source_is_for_its_author_and_admins(self):
        for client, status in ((self.mei, 200), (self.coach, 200), (self.tom, 404), (self.visitor, 303)):
            self.assertEqual(client.get(self.echo + "/source").status, status)
            for path in (self.echo, "/problems/sum?from=" + self.echo.rpartition("/")[2]):
                self.assertEqual("rdbuf" in client.get(path).text, status == 200, path)

    def test_an_uploaded_gbk_source_renders_and_downloads_unchanged(self):
        for source, shown in ((GBK_SOURCE, "Your output"), (GBK_ERROR, "Compiler messages")):
            address = self.submit(self.tom, {"file": ("迷宫.cpp", source)}, source="ignored", language="python3")
            self.assertIn(shown, self.tom.get(address).text)
            download = self.tom.get(address + "/source")
            self.assertEqual(download.body, source)
            self.assertIn(".cpp", download.headers["Content-Disposition"])

    def test_a_double_click_submits_once_and_the_language_is_remembered(self):
        form = {**self.tom.get("/problems/sum").hidden_fields(), "source": "int main() {}", "language": "c"}
        with ThreadPoolExecutor() as pool:
            replies = list(pool.map(lambda _: self.tom.post("/problems/sum/submit", form), range(4)))
        self.assertEqual(len({reply.headers["Location"] for reply in replies}), 1)
        self.assertRegex(self.tom.get("/problems/nightmare").text, '<option value="c" [^>]* selected')

    def test_a_refused_form_keeps_its_text(self):
        client = self.register("hasty")
        text = "\n#error </textarea> & 中\n"

        def refused(status, **changes):
            form = {"source": text, "language": "c", **changes}
            reply = client.post("/problems/sum/submit", form)
            self.assertEqual((reply.status, reply.text_areas()["source"]), (status, form["source"]))
            return reply

        refused(422, language="cobol")
        refused(413, source=text * 100)
        refused(403, csrf="stale")
        with closing(sqlite3.connect(next(self.site.data.glob("*.db")), timeout=60)) as database:
            database.execute("BEGIN IMMEDIATE")
            refused(503)
        for _ in range(6):
            self.assertEqual(client.post("/problems/sum/submit", {"source": text, "language": "c"}).status, 303)
        self.assertGreater(int(refused(429).headers["Retry-After"]), 0)

    def test_runs_work_without_script(self):
        reply = self.mei.post("/problems/sum/run", {"source": ECHO, "run": "input", "input": "a\r\n<b>"})
        self.assertIn('id="run-output">\na\n&lt;b&gt;\n</pre>', reply.text)
        self.assertEqual(reply.text_areas(), {"source": ECHO, "input": "a\n<b>"})
        self.assertIn("All samples pass", self.mei.post("/problems/sum/run", {"source": ECHO, "run": "samples"}).text)

    def test_the_list_filters_and_pages(self):
        def listed(query):
            return re.findall(r'<td><a href="(/submissions/\d+)">\d', self.mei.get("/submissions?" + query).text)

        self.assertEqual(listed("user=mei&problem=sum&verdict=WA&language=cpp"), [self.echo])
        for other in ("verdict=AC", "problem=pushbox", "language=java", "before=1"):
            self.assertEqual(listed("user=mei&" + other), [], other)

    def test_a_problems_files_download(self):
        self.assertIn('src="/problems/sum/files/figure.svg"', self.visitor.get("/problems/sum").text)
        figure = self.visitor.get("/problems/sum/files/figure.svg")
        self.assertEqual(figure.headers["Content-Type"], "image/svg+xml")
        self.assertIn("sandbox;", figure.headers["Content-Security-Policy"])
        attachment = self.visitor.get("/problems/sum/attachments/tool%201.js")
        self.assertEqual((attachment.headers["Content-Type"], attachment.body), ("application/octet-stream", LARGE_FILE))
        self.assertEqual(self.visitor.get("/problems/sum/statement?language=de").headers["Content-Type"], "application/pdf")
        with zipfile.ZipFile(io.BytesIO(self.visitor.get("/problems/sum/samples.zip").body)) as samples:
            self.assertEqual({name: samples.read(name) for name in samples.namelist()}, {"1.in": b"5\n", "1.ans": b"5\n"})
        for path in ("samples/2.in", "files/../data/secret/telling-name.in", "attachments/problem.yaml"):
            self.assertEqual(self.visitor.get("/problems/sum/" + path).status, 404, path)

    def test_a_session_ends_at_logout_and_at_a_password_change(self):
        first = self.register("careful")
        second = Client(self.server, "careful")
        change = {"old_password": "wrong", "new_password": "a new password"}
        self.assertIn("The current password is wrong.", first.post("/account/password", change).text)
        first.post("/account/password", {**change, "old_password": PASSWORD})
        self.assertEqual((first.get("/account").status, second.get("/account").status), (200, 303))
        second.cookies = dict(first.cookies)
        first.post("/logout")
        self.assertEqual(second.get("/account").status, 303)

    def test_login_needs_a_token_sets_a_guarded_cookie_and_stays_on_the_site(self):
        client = Client(self.server)
        form = {"name": "mei", "password": PASSWORD, "next": "//other.test/"}
        self.assertEqual(client.post("/login", {**form, "csrf": ""}).status, 403)
        self.assertEqual(client.post("/login", form, headers={"Origin": "http://other.test"}).status, 403)
        self.assertIn('value="mei"', client.post("/login", {**form, "password": "wrong"}).text)
        self.assertNotIn("gavel_session", client.cookies)
        reply = client.post("/login", form, headers={"X-Forwarded-Proto": "https"})
        self.assertEqual(reply.headers["Location"], "/")
        self.assertRegex(reply.headers["Set-Cookie"], r"^gavel_session=\w+; Path=/; HttpOnly; SameSite=Lax; Max-Age=\d+$")

    def test_a_token_works_until_it_is_revoked(self):
        client = self.register("scripter")
        page = client.post("/account/tokens", {"label": "laptop"}).text
        token = re.search(r'id="new-token">(\S+)<', page)[1]
        self.assertNotIn(token, client.get("/account").text)
        revoke = re.search(r'action="(/account/tokens/\d+/revoke)"', page)[1]
        self.tom.post(revoke)
        self.assertEqual(self.server.api("/api/v1" + self.echo, token)[0], 404)
        client.post(revoke)
        self.assertEqual(self.server.api("/api/v1" + self.echo, token)[0], 401)

    def test_api_errors_are_json_with_a_fitting_status(self):
        token = self.tokens["tom"]
        good = {"problem": "sum", "source": ECHO}
        cases = [(None, good, 401), ("wrong", good, 401), (token, [], 400), (token, {"problem": "sum"}, 422),
                 (token, {**good, "source": 1}, 422), (token, {**good, "language": "cobol"}, 422),
                 (token, {**good, "problem": "none"}, 404), (token, {**good, "source": "x" * 2000}, 413)]
        for bearer, body, expected in cases:
            status, reply = self.server.api("/api/v1/submissions", bearer, body)
            self.assertEqual((status, list(reply)), (expected, ["error"]), body)
        for path in ("submissions/999999", "submissions/x", "submissions/" + "9" * 30, "none"):
            self.assertEqual(self.server.api("/api/v1/" + path, token)[0], 404, path)

    def test_metrics_are_for_admins_and_health_for_all(self):
        self.assertEqual(self.visitor.get("/healthz").text, "ok\n")
        self.assertEqual([each.get("/metrics").status for each in (self.visitor, self.mei, self.coach)], [401, 403, 200])
        for name, status in (("mei", 403), ("coach", 200)):
            self.assertEqual(self.visitor.get("/metrics", {"Authorization": "Bearer " + self.tokens[name]}).status, status)
