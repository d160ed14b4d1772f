"""The shipped configurations of nginx and Caddy in front of a real server, with TLS."""

import http.client
import re
import ssl
import unittest
import zipfile

from client import Client
from cluster import RIGHT, Caddy, Nats, Nginx, SumSiteTest, adder, free_port, is_listening, make_certificate
from harness import PASSWORD, PATIENCE, ROOT, wait_for

# As the manual gives them. The tests' --data comes before the folder that they name.
(SETTINGS,) = re.findall(r"```toml\n(.*?)```", (ROOT / "docs/server.md").read_text(), re.S)


def adapted(name, replacements):
    config = (ROOT / "config" / name).read_text()
    for shipped, here in replacements.items():
        assert shipped in config, shipped
        config = config.replace(shipped, str(here))
    return config


class BehindProxy:
    """What holds behind either proxy."""

    def setUp(self):
        self.site = self.new_site(SETTINGS + "[limits]\nfailed_logins_per_minute = 1\n")
        self.certificate, self.key = make_certificate(self.site.folder)
        self.port = free_port()

    def serve(self, *arguments):
        self.server = self.site.serve(*arguments)
        self.site.keep(self.proxy()).start()
        wait_for(lambda: is_listening(self.port), "the proxy")

    def browser(self, address="127.0.0.1", user=None, **headers):
        trust = ssl.create_default_context(cafile=self.certificate)
        browser = Client(self.server, headers={"Origin": f"https://localhost:{self.port}", **headers})
        browser.connect = lambda: http.client.HTTPSConnection(
            "localhost", self.port, timeout=PATIENCE, source_address=(address, 0), context=trust
        )
        if user:
            self.assertEqual(browser.post("/login", {"name": user, "password": PASSWORD}).status, 303)
        return browser

    def test_cookies_are_secure_clients_are_told_apart_and_events_are_not_held_back(self):
        self.serve("--slots", "1")
        guesses = [self.browser("127.0.0.2", **{"X-Forwarded-For": f"192.0.2.{n}"}) for n in (1, 2)]
        self.assertEqual([b.post("/login", {"name": "ada", "password": "no"}).status for b in guesses], [401, 429])
        browser = self.browser("127.0.0.3")
        login = browser.post("/login", {"name": "ada", "password": PASSWORD})
        self.assertRegex(login.headers["Set-Cookie"], "^gavel_session=.*; Secure")

        # It sleeps through its second test, so the news of the first must arrive by itself.
        submission = self.server.submit(self.site.student, "sum", adder("if (a > 1) pause()"), language="c")
        with browser.open("GET", f"/submissions/{submission}/events") as events:
            next(line for line in events if b"1 of 3 tests run" in line)
            status = self.server.api(f"/api/v1/submissions/{submission}", self.site.student)[1]["status"]
        self.assertEqual(status, "judging")

    def test_a_large_upload_arrives_whole_and_slips_carry_the_https_address(self):
        self.serve("--slots", "1")
        coach = self.browser(user="coach")
        large = b"1 " + b"2" * (6 << 20) + b"\n"  # Another request may hold 4 MiB.
        with zipfile.ZipFile(self.site.folder / "tests.zip", "w") as tests:
            tests.writestr("large.in", large)
            tests.writestr("large.ans", "3\n")
        upload = coach.post("/admin/problems/sum/tests", files={"files": ("tests.zip", (self.site.folder / "tests.zip").read_bytes())})
        self.assertEqual(upload.status, 200)
        self.assertTrue(self.site.run("test", "show", "sum", "added/large").stdout.encode() == large)

        slips = coach.post("/admin/roster", {"rows": "username\nbo\n"}).text
        self.assertIn(f"https://localhost:{self.port}", re.sub("<[^>]*>", "", slips))

    def test_strangers_get_no_metrics_and_no_account_until_an_admin_opens_registration(self):
        self.serve("--slots", "1")
        stranger, account = self.browser("127.0.0.2"), {"name": "stranger", "password": PASSWORD}
        self.assertEqual(stranger.get("/metrics").status, 401)
        self.assertIn("gavel_ready", stranger.get("/metrics", {"Authorization": f"Bearer {self.site.admin}"}).text)
        self.assertIn("Registration is closed", stranger.post("/register", account).text)
        self.assertNotIn("stranger", [user["name"] for user in self.site.json("user", "list")])
        self.browser(user="coach").post("/admin/registration", {"state": "open"})
        self.assertEqual(stranger.post("/register", account).status, 303)


class BehindCaddy(BehindProxy, SumSiteTest):
    def proxy(self):
        # It keeps to loopback, asks no authority for a certificate, and leaves the machine's trust store alone.
        self.plain_port = free_port()
        options = ["admin off", "default_bind 127.0.0.1", "local_certs", "skip_install_trust"]
        options += [f"http_port {self.plain_port}", f"https_port {self.port}"]
        replacements = {
            "admin off": "\n".join(options),
            "judge.example.org {": f"localhost {{\nbind 127.0.0.1\ntls {self.certificate} {self.key}",
            "127.0.0.1:8080": self.server.url.removeprefix("http://"),
        }
        return Caddy(self.site, adapted("Caddyfile", replacements))

    def test_browsers_are_sent_to_https_and_told_to_stay(self):
        self.serve("--slots", "1")
        wait_for(lambda: is_listening(self.plain_port), "the plain port")
        plain = Client(self.server)
        plain.address = f"localhost:{self.plain_port}"
        self.assertRegex(plain.get("/login").headers["Location"], r"^https://localhost(:\d+)?/login$")
        self.assertIn("max-age", self.browser().get("/login").headers["Strict-Transport-Security"])


class BehindNginx(BehindProxy, SumSiteTest):
    def proxy(self):
        replacements = {
            "listen 443": f"listen 127.0.0.1:{self.port}",
            "/etc/ssl/judge.pem": self.certificate,
            "/etc/ssl/judge.key": self.key,
            "http://127.0.0.1:8080": self.server.url,
        }
        return Nginx(self.site, adapted("nginx.conf", replacements))

    def test_a_worker_fetches_over_https_from_a_server_that_it_trusts(self):
        nats = self.site.keep(Nats(self.site)).start()
        self.site.write("gavel.toml", f'nats.server_url = "https://localhost:{self.port}/"')
        self.serve("--slots", "0", "--nats", nats.url)
        self.site.worker("wary", nats.url).start().wait_for_log("certificate is not trusted")
        self.site.worker("trusting", nats.url, config=f'nats.server_ca_file = "{self.certificate}"').start()
        self.assertEqual(self.server.judge(self.site.admin, "sum", RIGHT, language="c")["verdict"], "AC")


if __name__ == "__main__":
    unittest.main()
