"""The shipped nginx configuration in front of a real server, with TLS."""

import http.client
import ssl
import unittest

from client import Client
from cluster import RIGHT, Nats, Nginx, SumSiteTest, adder, free_port, is_listening, make_certificate
from harness import PASSWORD, PATIENCE, ROOT, wait_for


class Proxy(SumSiteTest):
    def setUp(self):
        self.site = self.new_site('server.trusted_proxies = ["127.0.0.1"]\nlimits.failed_logins_per_minute = 1')
        self.certificate, self.key = make_certificate(self.site.folder)
        self.port = free_port()

    def serve(self, *arguments):
        self.server = self.site.serve(*arguments)
        config = (ROOT / "config/nginx.conf").read_text()
        for shipped, here in {
            "listen 443": f"listen 127.0.0.1:{self.port}",
            "/etc/ssl/judge.pem": self.certificate,
            "/etc/ssl/judge.key": self.key,
            "http://127.0.0.1:8080": self.server.url,
        }.items():
            self.assertIn(shipped, config)
            config = config.replace(shipped, str(here))
        self.site.keep(Nginx(self.site, config)).start()
        wait_for(lambda: is_listening(self.port), "nginx")

    def browser(self, address, **headers):
        trust = ssl.create_default_context(cafile=self.certificate)
        browser = Client(self.server, headers={"Origin": f"https://localhost:{self.port}", **headers})
        browser.connect = lambda: http.client.HTTPSConnection(
            "localhost", self.port, timeout=PATIENCE, source_address=(address, 0), context=trust
        )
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

    def test_a_worker_fetches_over_https_from_a_server_that_it_trusts(self):
        nats = self.site.keep(Nats(self.site)).start()
        self.site.write("gavel.toml", f'nats.server_url = "https://localhost:{self.port}/"')
        self.serve("--slots", "0", "--nats", nats.url)
        self.site.worker("wary", nats.url).start().wait_for_log("certificate is not trusted")
        self.site.worker("trusting", nats.url, config=f'nats.server_ca_file = "{self.certificate}"').start()
        self.assertEqual(self.server.judge(self.site.admin, "sum", RIGHT, language="c")["verdict"], "AC")


if __name__ == "__main__":
    unittest.main()
