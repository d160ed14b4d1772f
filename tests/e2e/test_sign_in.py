"""Logging in through a provider that lies, changes its keys or is down, and whose account that opens."""

import html
import re
import subprocess
import time
import unittest
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlencode

from client import Client
from harness import PASSWORD, Site, SiteTest, wait_for
from provider import SECRET, Key, Provider, free_port, settings

UNVERIFIED = "could not be verified"
EXPIRED = "has expired, was used already"
DOWN = "cannot be reached just now"


def person(name, **changes):
    return {"sub": f"id-of-{name}", "email": f"{name}@school.example", "email_verified": True, **changes}


def user_of(client):
    found = re.search(r'data-viewer="([^"]*)"', client.get("/contests").text)
    return found and found[1]


class SignInTest(SiteTest):
    more_settings = ""

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.provider = Provider()
        cls.addClassCleanup(cls.provider.stop)
        port = free_port()
        cls.site.write("gavel.toml", settings(cls.provider.issuer, port, cls.more_settings))
        cls.site.add_user("coach", admin=True)
        cls.server = cls.site.serve("--listen", f"127.0.0.1:{port}")

    def enrol(self, *names):
        self.site.run("user", "import", "-", stdin="username,email\n" + "".join(f"{name},{name}@school.example\n" for name in names))

    def teacher_of(self, class_id):
        name = f"teacher-{class_id}"
        self.site.add_user(name)
        self.site.run("class", "create", class_id)
        self.site.run("class", "add", class_id, name, "--role", "teacher")
        return Client(self.server, name)

    def begin(self, client, claims, sign=None, page="/"):
        return self.provider.authorize(client.get("/login/school?" + urlencode({"next": page})).headers["Location"], claims, sign)

    def come_back(self, client, query):
        return client.get("/login/school/callback?" + urlencode(query))

    def log_in(self, claims, name, sign=None):
        client = Client(self.server)
        reply = self.come_back(client, self.begin(client, claims, sign))
        self.assertEqual((reply.status, user_of(client)), (303, name), self.server.log.read_text())
        return client

    def check_refused(self, client, query, words):
        reply = self.come_back(client, query)
        self.assertEqual((reply.status, user_of(client)), (403, None))
        self.assertIn(words, html.unescape(reply.text))
        return reply

    def refuse(self, claims, words, sign=None):
        client = Client(self.server)
        return self.check_refused(client, self.begin(client, claims, sign), words)

    def begin_connecting(self, client, claims):
        reply = client.post("/account/school", {"password": PASSWORD})
        return self.provider.authorize(reply.headers["Refresh"].removeprefix("0; url="), claims)

    def connected(self):
        return {tie["name"]: tie["subject"] for tie in self.site.json("user", "connections")}


class Tokens(SignInTest):
    more_settings = '[server]\ntrusted_proxies = ["127.0.0.1"]'

    def setUp(self):
        self.enrol("mei")

    def test_a_token_with_one_fault_lets_nobody_in(self):
        key = self.provider.key
        self.log_in(person("mei"), "mei")

        def with_other_claims(claims):
            head, _, signature = key.token({**claims, "sub": "another"}).split(".")
            return ".".join([head, key.token(claims).split(".")[1], signature])

        for changes, sign, logged in [
            ({"nonce": "another"}, None, "wrong nonce"),
            ({"nonce": None}, None, "wrong nonce"),
            ({"aud": "another"}, None, "another audience"),
            ({"aud": ["gavel", "another"]}, None, "another audience"),
            ({"azp": "another"}, None, "another audience"),
            ({"iss": self.provider.issuer + "/"}, None, "another issuer"),
            ({"exp": time.time() - 90}, None, "has expired"),
            ({"exp": None}, None, "has expired"),
            ({"auth_time": time.time() - 600}, None, "an earlier login"),
            ({}, Key(key.name, "RS256").token, "fits none"),
            ({}, with_other_claims, "fits none"),
            ({}, lambda claims: key.token(claims, "none"), "signed"),
            ({}, lambda claims: key.token(claims, "none") + "AAAA", "signed"),
            ({}, lambda claims: key.token(claims, "HS256"), "not signed with an RSA"),
            ({}, lambda claims: "", "not a signed token"),
        ]:
            with self.subTest(logged, **changes):
                before = len(self.server.log.read_text())
                self.refuse(person("mei", **changes), UNVERIFIED, sign)
                self.assertIn(logged, self.server.log.read_text()[before:])
        self.assertNotIn(SECRET, self.server.log.read_text())

    def test_a_callback_works_once_and_only_in_the_browser_that_began_it(self):
        client, other = Client(self.server), Client(self.server)
        query = self.begin(client, person("mei"))
        self.check_refused(other, query, EXPIRED)
        own = self.begin(other, person("mei"))
        self.check_refused(other, query, EXPIRED)
        self.check_refused(other, {**own, "code": query["code"]}, UNVERIFIED)  # The proof key is not that code's.
        for state in ("", "0" * 64):
            self.assertNotIn(query["code"], self.check_refused(client, {**query, "state": state}, EXPIRED).text)
        self.begin(client, person("mei"))  # In a second tab.
        other.cookies = dict(client.cookies)
        self.assertEqual((self.come_back(client, query).status, user_of(client)), (303, "mei"))
        self.check_refused(other, query, EXPIRED)

    def test_a_callback_must_name_the_issuer_and_bring_a_code(self):
        client = Client(self.server)
        for changes, words in [({"iss": "https://another.example"}, UNVERIFIED), ({"iss": ""}, UNVERIFIED), ({"error": "access_denied"}, "cancelled")]:
            self.check_refused(client, {**self.begin(client, person("mei")), **changes}, words)

    def test_she_returns_to_her_page_and_never_to_another_site(self):
        for page, expected in [("/problems?tag=a&b=c", "/problems?tag=a&b=c"), ("//evil.example", "/"), ("/\\evil.example", "/"), ("https://evil.example", "/")]:
            client = Client(self.server)
            self.assertEqual(self.come_back(client, self.begin(client, person("mei"), page=page)).headers["Location"], expected)

    def test_an_exam_notices_her_second_address(self):
        self.site.run("contest", "create", "final", "--start", "now", "--duration", "1h", "--problems", "nightmare", "--users", "mei", "--exam")
        self.addCleanup(self.site.run, "contest", "delete", "final")
        coach = Client(self.server, "coach")
        for address, noticed in (("192.0.2.1", False), ("192.0.2.2", True)):
            client = Client(self.server, headers={"X-Forwarded-For": address})
            client.get(self.come_back(client, self.begin(client, person("mei"))).headers["Location"])
            self.assertEqual('id="second-addresses"' in coach.get("/contests/final").text, noticed)

    def test_a_form_outlives_the_session_while_she_logs_in_from_another_tab(self):
        self.enrol("bo")
        client = self.log_in(person("mei"), "mei")
        form = client.get("/account").hidden_fields()
        del client.cookies["gavel_session"]
        waiting = client.post("/account/tokens", {**form, "label": "my-laptop"})
        self.assertIn('formaction="/login/school/resume"', waiting.text)
        kept = waiting.hidden_fields()
        self.assertEqual(client.post("/login/school/resume", kept).status, 401)
        self.assertEqual(self.log_in(person("bo"), "bo").post("/login/school/resume", kept).status, 303)
        self.come_back(client, self.begin(client, person("mei")))
        self.assertEqual(client.post("/login/school/resume", kept, headers={"Origin": "https://evil.example"}).status, 404)
        again = client.post("/login/school/resume", kept).hidden_fields()
        self.assertIn("my-laptop", client.post("/account/tokens", again).text)


class Keys(SignInTest):
    def test_a_change_of_keys_is_followed_but_unknown_keys_cannot_flood_the_provider(self):
        self.provider.metadata = {"token_endpoint_auth_methods_supported": ["client_secret_post"]}
        self.enrol("mei")
        old = self.provider.key
        for _ in range(2):
            self.log_in(person("mei"), "mei")
        self.assertEqual(self.provider.asked.count("/school/keys"), 1)
        self.provider.key = Key("second")
        self.log_in(person("mei"), "mei")
        for key in (old, Key("third"), Key("fourth")):
            self.refuse(person("mei"), UNVERIFIED, key.token)
        self.assertEqual(self.provider.asked.count("/school/keys"), 2)


class Accounts(SignInTest):
    more_settings = 'account_claim = "campus_id"'

    def refuse(self, claims, words, sign=None):
        self.provider.user_info = {"sub": claims["sub"]}
        super().refuse(claims, words, sign)

    def log_in(self, claims, name, sign=None):
        self.provider.user_info = {"sub": claims["sub"]}
        return super().log_in(claims, name, sign)

    def test_only_an_address_that_is_vouched_for_finds_an_account(self):
        self.enrol("ana")
        before = self.site.json("user", "list")
        for verified in (False, None, "false"):
            self.refuse(person("ana", email_verified=verified), "does not confirm an e-mail address")
        self.refuse(person("nobody"), "There is no account here for nobody@school.example")
        self.assertEqual(self.site.json("user", "list"), before)
        self.assertNotIn("ana", self.connected())
        self.log_in(person("ana", email="Ana@School.example", email_verified=None, xms_edov=True), "ana")

    def test_user_info_counts_only_for_the_same_subject(self):
        self.enrol("ida")
        self.provider.user_info = person("ida")
        super().refuse({"sub": "another"}, UNVERIFIED)
        super().log_in({"sub": "id-of-ida"}, "ida")

    def test_a_tie_follows_the_subject_and_not_the_address(self):
        self.enrol("bo")
        client = self.log_in(person("bo"), "bo")
        self.log_in(person("bo", email="married@school.example"), "bo")
        self.refuse(person("bo", sub="newcomer"), "connected to another school account")
        self.site.run("user", "passwd", "bo")
        self.refuse(person("bo", sub="newcomer"), "connected to another school account")
        client = self.log_in(person("bo"), "bo")
        self.site.run("user", "disconnect", "bo")
        self.assertIsNone(user_of(client))
        self.log_in(person("bo", sub="newcomer"), "bo")

    def test_disabled_and_deleted_accounts_stay_closed(self):
        self.enrol("cy", "di")
        self.log_in(person("cy"), "cy")
        for name in ("cy", "di"):
            self.site.run("user", "disable", name)
            self.refuse(person(name), "disabled")
        self.assertNotIn("di", self.connected())
        self.site.run("user", "delete", "cy")
        self.refuse(person("cy"), "There is no account here")

    def test_the_named_claim_finds_a_name_or_a_number_but_no_squatter(self):
        self.enrol("ed", "flo", "gus")
        self.site.run("user", "edit", "flo", "--student-number", "4711")
        Client(self.server).post("/register", {"name": "squatted", "password": PASSWORD})
        self.refuse({"sub": "1", "campus_id": "squatted"}, "There is no account here for squatted")
        self.refuse({"sub": "1", "preferred_username": "ed"}, "does not confirm")
        self.refuse(person("gus", campus_id="ed"), "More than one account")
        self.log_in({"sub": "1", "campus_id": "ed"}, "ed")
        self.log_in({"sub": "2", "campus_id": 4711}, "flo")

    def test_an_admin_is_connected_only_by_herself_and_until_her_password_changes(self):
        self.site.add_user("head", admin=True)
        self.site.run("user", "edit", "head", "--email", "head@school.example")
        for claims in (person("head"), {"sub": "3", "campus_id": "head"}):
            self.refuse(claims, "Log in with your password first")
        self.provider.user_info = {"sub": "id-of-head"}
        client = Client(self.server, "head")
        self.assertEqual(client.post("/account/school", {"password": "a guess"}).status, 422)
        left = self.begin_connecting(client, person("head"))
        client.post("/logout")
        self.check_refused(client, left, EXPIRED)
        self.assertNotIn("head", self.connected())

        client = Client(self.server, "head")
        self.come_back(client, self.begin_connecting(client, person("head")))
        self.log_in(person("head"), "head")
        coach = Client(self.server, "coach")
        self.assertEqual(self.come_back(coach, self.begin_connecting(coach, person("head"))).status, 409)
        self.site.run("user", "passwd", "head")
        self.refuse(person("head"), "Log in with your password first")

    def test_an_address_that_a_teacher_typed_opens_no_colleagues_account(self):
        teacher = self.teacher_of("3A")
        self.site.run("class", "create", "3B")
        teacher.post("/classes/3A/roster", {"rows": "username,email\nhal,hal@school.example\njo,jo@school.example"})
        self.log_in(person("hal"), "hal")
        for name in ("hal", "jo"):
            self.site.run("user", "passwd", name)
        self.site.run("class", "add", "3A", "hal", "--role", "assistant")
        self.assertIn("confirm", self.site.run("class", "add", "3B", "hal", "--role", "teacher", status=2).stderr)
        self.site.run("user", "edit", "hal", "--admin", status=2)
        self.site.run("class", "add", "3B", "jo", "--role", "teacher")
        self.refuse(person("jo"), "Log in with your password first")

        self.assertEqual(teacher.post("/admin/users/hal/school", {"action": "confirm"}).status, 403)
        coach = Client(self.server, "coach")
        seen = re.search(r'id="school-account".*?name="form_version" value="([^"]*)"', coach.get("/admin/users/hal").text, re.S)[1]
        self.site.run("user", "edit", "hal", "--student-number", "12")
        self.assertEqual(coach.post("/admin/users/hal/school", {"action": "confirm", "form_version": html.unescape(seen)}).status, 409)
        coach.post("/admin/users/hal/school", {"action": "confirm"})
        self.site.run("class", "add", "3B", "hal", "--role", "teacher")
        self.site.run("user", "confirm", "jo")
        self.log_in(person("jo"), "jo")

        # The named claim makes a user name as good as an address.
        teacher.post("/classes/3A/roster", {"rows": "username\nkit\n"})
        teacher.post("/classes/3A/assistants", {"assistant": "lou", "account": "new"})
        self.log_in({"sub": "5", "campus_id": "kit"}, "kit")
        for name in ("kit", "lou"):
            self.site.run("user", "passwd", name)
        self.assertIn("confirm", self.site.run("user", "edit", "kit", "--admin", status=2).stderr)
        self.site.run("class", "add", "3B", "lou", "--role", "teacher")
        self.refuse({"sub": "6", "campus_id": "lou"}, "Log in with your password first")
        self.assertIn('value="confirm"', coach.get("/admin/users/lou").text)
        self.site.run("user", "confirm", "lou")
        self.log_in({"sub": "6", "campus_id": "lou"}, "lou")


class PasswordsOff(SignInTest):
    more_settings = "student_passwords = false"

    def test_a_student_cannot_use_change_or_get_a_password(self):
        teacher = self.teacher_of("3A")
        token = self.site.add_user("mei")
        self.site.run("user", "edit", "mei", "--email", "mei@school.example")
        self.site.run("class", "add", "3A", "mei")
        visitor = Client(self.server)
        self.assertEqual(visitor.post("/login", {"name": "mei", "password": PASSWORD}).status, 403)
        self.assertEqual(visitor.post("/register", {"name": "new", "password": PASSWORD}).status, 403)
        self.assertNotIn("/register", visitor.get("/login").text)
        self.site.run("user", "registration", "open", status=2)
        self.assertEqual(self.server.api("/api/v1/problems", token)[0], 200)

        client = self.log_in(person("mei"), "mei")
        self.assertNotIn('type="password"', client.get("/account").text)
        self.assertEqual(client.post("/account/password", {"old_password": PASSWORD, "new_password": "another one"}).status, 403)
        self.assertNotIn("Reset password", teacher.get("/classes/3A/members").text)
        self.assertEqual(teacher.post("/classes/3A/password", {"name": "mei"}).status, 403)
        self.site.run("user", "passwd", "mei", status=2)
        self.site.run("user", "passwd", "teacher-3A")

    def test_a_roster_makes_no_slips_and_says_how_students_log_in(self):
        rows = f"username,email,password\nana,ana@school.example,{PASSWORD}\nbo,,\n"
        page = self.teacher_of("3B").post("/classes/3B/roster", {"rows": rows}).text
        self.assertNotIn('class="slip"', page)
        self.assertIn(f"Students log in at {self.server.url} with their school accounts", page)
        self.assertIn("cannot log in yet: bo.", page)
        done = self.site.run("user", "import", "-", "--slips", "--new-passwords", stdin="username\ncy\nbo\n")
        self.assertEqual(done.stdout, "")
        self.assertIn("account_claim: cy, bo.", done.stderr)

        self.log_in(person("ana"), "ana")
        self.site.run("class", "add", "3B", "ana", "--role", "assistant")
        self.assertEqual(Client(self.server).post("/login", {"name": "ana", "password": PASSWORD}).status, 401)
        self.log_in(person("ana"), "ana")
        self.site.run("user", "edit", "bo", "--admin", status=2)
        self.site.run("user", "confirm", "bo")
        self.site.run("user", "edit", "bo", "--admin")

    def test_a_change_of_provider_starts_with_undoing_every_tie(self):
        self.enrol("di")
        client = self.log_in(person("di"), "di")
        self.site.run("user", "disconnect", status=2)
        self.site.run("user", "disconnect", "--all")
        self.assertEqual((self.connected(), user_of(client)), ({}, None))


class Trouble(unittest.TestCase):
    def setUp(self):
        self.site = Site()
        self.addCleanup(self.site.close)

    def provider(self, certificate=None):
        provider = Provider(certificate)
        self.addCleanup(provider.stop)
        return provider

    def start_at(self, provider):
        """The status with which a new server answers the button."""
        self.site.write("gavel.toml", settings(provider.issuer, 1))
        server = self.site.serve()
        reply = Client(server).get("/login/school")
        server.stop()
        self.assertEqual(DOWN in reply.text, reply.status == 503)
        return reply.status

    def test_a_slow_provider_holds_up_neither_pages_nor_the_admin(self):
        provider = self.provider()
        provider.trickles = True
        self.site.write("gavel.toml", settings(provider.issuer, 1, "student_passwords = false"))
        self.site.add_user("coach", admin=True)
        server = self.site.serve()
        with ThreadPoolExecutor(12) as pool:
            crowd = [pool.submit(Client(server).get, "/login/school") for _ in range(12)]
            wait_for(lambda: provider.asked)
            self.assertEqual(Client(server, "coach").get("/admin/users").status, 200)
            self.assertFalse(any(waiting.done() for waiting in crowd))
        self.assertEqual({(waiting.result().status, DOWN in waiting.result().text) for waiting in crowd}, {(503, True)})
        self.assertEqual(len(provider.asked), 1)

    def test_nobody_is_sent_to_a_provider_that_is_down_or_not_the_one_named(self):
        provider = self.provider()
        self.assertEqual(self.start_at(provider), 303)
        for fault in ({"issuer": provider.issuer + "/other"}, {"authorization_endpoint": "javascript:1"}, {"padding": "x" * 600_000}):
            provider.metadata = fault
            self.assertEqual(self.start_at(provider), 503, list(fault))
        provider.metadata = {}
        provider.stop()
        self.assertEqual(self.start_at(provider), 503)

    def test_https_needs_a_trusted_certificate_of_that_host(self):
        def provider_as(address):
            file = self.site.folder / f"{address}.pem"
            request = f"req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=provider -addext subjectAltName=IP:{address}"
            subprocess.run(["openssl", *request.split(), "-keyout", file, "-out", file], check=True, capture_output=True)
            return self.provider(file), str(file)

        provider, certificate = provider_as("127.0.0.1")
        self.assertEqual(self.start_at(provider), 503)
        self.site.environment["SSL_CERT_FILE"] = certificate
        self.assertEqual(self.start_at(provider), 303)
        provider.metadata = {"token_endpoint": provider.issuer.replace("https", "http")}
        self.assertEqual(self.start_at(provider), 503)
        provider, self.site.environment["SSL_CERT_FILE"] = provider_as("127.0.0.2")
        self.assertEqual(self.start_at(provider), 503)

    def test_unsafe_or_partial_settings_are_refused(self):
        for text, words in [
            (settings("http://id.school.example", 1), "https://"),
            ("[sign_in]\nstudent_passwords = false\n", "needs all of issuer"),
        ]:
            self.site.write("gavel.toml", text)
            self.assertIn(words, self.site.run("user", "list", status=2).stderr)

    def test_doctor_tries_the_secret_and_names_the_address_to_register(self):
        provider = self.provider()
        for secret, ok in ((SECRET, True), ("an expired one", False)):
            self.site.write("gavel.toml", settings(provider.issuer, 1, secret=secret))
            (check,) = [check for check in self.site.json("doctor", status=None)["checks"] if check["name"] == "sign-in"]
            self.assertEqual(check["ok"], ok, check)
            self.assertIn("http://127.0.0.1:1/login/school/callback", check["detail"])
            self.assertNotIn(secret, check["detail"])
