"""The server's side of HTTP: framing, limits, slow clients, streams and proxies."""

import http.client
import re
import signal
import socket
from urllib.parse import urlsplit

from client import Client
from harness import PASSWORD, PATIENCE, SiteTest, wait_for

ENDLESS = "import time\ntime.sleep(1000)\n"
LIMITS = """
slots = 1
[server]
trusted_proxies = ["127.0.0.1"]
[limits]
header_kib = 4
request_kib = 64
connections = 12
event_streams = 2
client_seconds = {client_seconds}
failed_logins_per_minute = 2
"""


class RawTest(SiteTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.token = cls.site.add_user("mei")
        cls.server = cls.site.serve()

    def connect(self, data=b""):
        connection = socket.create_connection(("127.0.0.1", urlsplit(self.server.url).port), PATIENCE)
        self.addCleanup(connection.close)
        connection.sendall(data)
        return connection

    def exchange(self, data):
        """All that the server says before it closes the connection."""
        with self.connect(data) as connection:
            return connection.makefile("rb").read()


class Protocol(RawTest):
    config = LIMITS.format(client_seconds=PATIENCE)

    def test_a_connection_serves_many_requests_and_head_has_no_body(self):
        reply = self.exchange(b"HEAD /healthz HTTP/1.1\r\nHost: a\r\n\r\n" * 2 + b"GET /healthz HTTP/1.0\r\n\r\n")
        self.assertEqual((reply.count(b"Content-Length: 3\r\n"), reply.count(b"ok\n")), (3, 1))

    def test_reads_a_chunked_body_after_100_continue(self):
        head = f"POST /api/v1/submissions HTTP/1.1\r\nHost: a\r\nAuthorization: Bearer {self.token}\r\nExpect: 100-continue\r\n"
        connection = self.connect(f"{head}Transfer-Encoding: chunked\r\nConnection: close\r\n\r\n".encode())
        replies = connection.makefile("rb")
        self.assertEqual(replies.readline(), b"HTTP/1.1 100 Continue\r\n")
        for piece in (b'{"problem": "nowh', b'ere", "source": "x"}', b""):
            connection.sendall(b"%x\r\n%s\r\n" % (len(piece), piece))
        self.assertIn(b"There is no problem nowhere.", replies.read())

    def test_refuses_what_is_malformed_or_too_large(self):
        post = b"POST /login HTTP/1.1\r\nHost: a\r\n"
        cases = [
            (b"not http\r\n\r\n", 400),
            (b"GET / HTTP/1.1\r\n\r\n", 400),
            (b"GET / HTTP/1.1\r\nHost: a\r\nHost: b\r\n\r\n", 400),
            (b"GET ftp://a/ HTTP/1.1\r\nHost: a\r\n\r\n", 400),
            (b"GET /" + b"a" * 5000 + b" HTTP/1.1\r\n\r\n", 431),
            (b"GET / HTTP/1.1\r\n" + b"A: b\r\n" * 2000 + b"\r\n", 431),
            (post + b"Content-Length: 1\r\nContent-Length: 2\r\n\r\nab", 400),
            (post + b"Transfer-Encoding: gzip\r\n\r\nGET / HTTP/1.1\r\n\r\n", 400),
            (post + b"Content-Type: multipart/form-data; boundary=b\r\nContent-Length: 3\r\n\r\n--b", 400),
            (post + b"Content-Length: 3000000\r\n\r\n" + b"a" * 3000000, 413),
            (post + b"Transfer-Encoding: chunked\r\n\r\n" + (b"1000\r\n" + b"a" * 4096 + b"\r\n") * 20, 413),
        ]
        for request, status in cases:
            self.assertEqual(re.findall(rb"HTTP/1.1 (\d+)", self.exchange(request)), [b"%d" % status], request[:70])

    def test_a_target_in_absolute_form_overrules_the_host(self):
        head = "HTTP/1.1\r\nHost: wrong.test\r\nOrigin: http://judge.test:81\r\nConnection: close\r\n\r\n"
        self.assertIn(b"ok\n", self.exchange(f"GET HTTP://judge.test/healthz {head}".encode()))
        self.assertIn(b'value="push"', self.exchange(f"GET http://judge.test?q=push {head}".encode()))
        self.assertIn(b"has expired", self.exchange(f"POST http://judge.test:81/login {head}".encode()))
        self.assertIn(b"from another site", self.exchange(f"POST /login {head}".encode()))

    def test_allow_names_head_and_only_the_contest_api_answers_a_preflight(self):
        client = Client(self.server, headers={"Origin": "http://board.test", "Access-Control-Request-Method": "POST"})
        refused = client.request("DELETE", "/login")
        self.assertEqual((refused.status, refused.headers["Allow"]), (405, "GET, HEAD, OPTIONS, POST"))
        preflight = client.request("OPTIONS", "/api/contests/week/submissions")
        allowed = [preflight.headers[f"Access-Control-Allow-{what}"] for what in ("Origin", "Methods", "Headers")]
        self.assertEqual((preflight.status, allowed), (204, ["*", "GET, HEAD, OPTIONS, POST", "Authorization, Content-Type"]))
        self.assertIsNone(client.request("OPTIONS", "/login").headers["Access-Control-Allow-Origin"])
        with_token = client.request("POST", "/api/contests/week/submissions", "{}", {"Authorization": f"Bearer {self.token}"})
        self.assertEqual(with_token.status, 404)

    def test_too_many_fields_are_named_as_the_cause(self):
        reply = Client(self.server).request("POST", "/login", "a&" * 20_001, {"Content-Type": "application/x-www-form-urlencoded"})
        self.assertEqual(reply.status, 413)
        self.assertIn("at most 20000 fields", reply.text)

    def test_static_files_are_cached_only_under_their_own_version(self):
        client = Client(self.server)
        stylesheet = re.search(r'href="(/static/\w+/app.css)"', client.get("/").text)[1]
        self.assertIn("immutable", client.get(stylesheet).headers["Cache-Control"])
        self.assertEqual(client.get("/static/old/app.css").headers["Cache-Control"], "no-cache")
        self.assertEqual(client.get("/static/old/../templates/layout/page.html").status, 404)

    def test_idle_connections_give_way_at_the_limit(self):
        idle = [self.connect() for _ in range(20)]
        self.assertEqual(Client(self.server).get("/healthz").status, 200)
        self.assertEqual(idle[0].recv(1), b"")

    def test_behind_a_proxy_cookies_are_secure_and_failed_logins_count_by_client(self):
        def log_in(address, password):
            headers = {"X-Forwarded-For": address, "X-Forwarded-Proto": "https"}
            return Client(self.server, headers=headers).post("/login", {"name": "mei", "password": password})

        self.assertEqual([log_in("192.0.2.1", "wrong").status for _ in range(3)], [401, 401, 429])
        self.assertRegex(log_in("192.0.2.2", PASSWORD).headers["Set-Cookie"], "^gavel_session=.*; Secure$")


class SlowClients(RawTest):
    config = LIMITS.format(client_seconds=2)

    def test_silent_and_unfinished_requests_are_dropped(self):
        starts = (b"", b"GET / HTTP/1.1\r\nA: ", b"POST /login HTTP/1.1\r\nHost: a\r\nContent-Length: 9\r\n\r\na")
        for connection in [self.connect(start) for start in starts]:
            self.assertEqual(connection.recv(1), b"")


class Streams(RawTest):
    config = LIMITS.format(client_seconds=PATIENCE)

    def test_streams_are_limited_freed_and_ended_by_sigterm(self):
        # Each sleeps to its wall limit in the only slot, so the last stays pending for minutes.
        last = [self.server.submit(self.token, "pushbox", ENDLESS, language="python3") for _ in range(12)][-1]
        client = Client(self.server, "mei")
        path = f"/submissions/{last}/events"
        first, second = (client.open("GET", path) for _ in range(2))
        self.assertEqual((first.headers["X-Accel-Buffering"], first.readline()), ("no", b"event: region\n"))
        self.assertEqual(client.get(path).status, 503)
        self.assertIn("/submission-events", client.get("/submissions").text)
        first.close()

        def opens():
            with client.open("GET", path) as response:
                return response.status == 200

        wait_for(opens, "the closed stream's place")
        self.server.process.send_signal(signal.SIGTERM)
        with second, self.assertRaises(http.client.IncompleteRead):
            second.read()
        self.assertEqual(self.server.process.wait(PATIENCE), 0)
