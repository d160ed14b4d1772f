"""Every route, as every role of two classes: no other class's work and no withheld result gets out, or is changed.

The routes come from the server's own table, so a new one is asked without being listed here.
"""

import itertools
import json
import re
import subprocess
from collections.abc import Iterator
from urllib.parse import urlencode

from client import Client
from contests import ADD_POSITIVES, import_problems, import_thirds
from harness import BINARY, SiteTest
from test_route_access import body_of

MEMBERS = {
    "author": ("A", "student"),
    "classmate": ("A", "student"),
    "aide": ("A", "assistant"),
    "teacher": ("A", "teacher"),
    "other-student": ("B", "student"),
    "other-aide": ("B", "assistant"),
    "other-teacher": ("B", "teacher"),
}
VIEWERS = ("visitor", *MEMBERS, "admin")
STAFF = {"aide", "teacher", "admin"}
# What a route's parameters are tried with; any other gets 1.
VALUES = {
    "id": ["A", "work", "exam", "sum", "thirds", "1", "2"],
    "name": ["author"],
    "submission": ["1", "2"],
    "type": ["submissions", "judgements", "teams", "awards", "clarifications", "persons", "accounts", "runs"],
    "object": ["2", "author"],
}
QUERIES = ["stream=false&view=true&from=1&project=1&with=1&ids=1,2", "stream=false&contest=work", "stream=false&contest=exam&user=author&from=2"]
FIELDS = {
    **{"name": "author", "names": "other-student", "role": "teacher", "rows": "username\nintruder\n", "joining": "open"},
    **{"grade": "1", "due": "+30d", "title": "Changed", "problems": "product", "start": "now", "duration": "1h", "rules": "icpc"},
    **{"homework": "work", "class": "A", "entry": "closed", "action": "end", "id": "fresh", "text": "Changed", "answer": "1"},
    **{"contest": "work", "decision": "apply", "force": "on", "feedback": "verdicts", "marks": "release"},
}


def routes(method: str) -> Iterator[str]:
    """Each address of each route."""
    listed = subprocess.run([BINARY.parent / "tests/list_routes"], capture_output=True, text=True, check=True).stdout
    for pattern in re.findall(rf"^{method} (.*)", listed, re.M):
        names = re.findall(r"\{(\w+)", pattern)
        for values in itertools.product(*(VALUES.get(name, ["1"]) for name in names)):
            yield re.sub(r"\{.*?\}", "{}", pattern).format(*values)


class ClassAccess(SiteTest):
    config = "[limits]\nruns_per_minute = 1000\nfailed_logins_per_minute = 1000\n"
    maxDiff = None

    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        site = cls.site
        import_problems(site)
        import_thirds(site, "thirds")
        cls.tokens = {name: site.add_user(name, admin=name == "admin") for name in VIEWERS[1:]}
        cls.code = site.json("class", "create", "A")["code"]
        site.run("class", "create", "B")
        for name, (group, role) in MEMBERS.items():
            site.run("class", "add", group, name, "--role", role)
        site.run("problem", "give", "thirds", "teacher")
        site.run("user", "edit", "author", "--display-name", "The-Authors-Name")
        for homework, group in (("work", "A"), ("same", "B")):
            site.run("homework", "create", homework, "--class", group, "--title", f"Homework-Of-{group}", "--problems", "sum,thirds", "--due", "+7d", "--hand-share", "20")
        site.run("homework", "override", "work", "author", "--grade", "43.21", "--note", "The-Teachers-Note")
        cls.server = site.serve()
        cls.server.judge(cls.tokens["author"], "sum", "print(0)  # the-homeworks-source\n", language="python3")
        settings = ("--start", "now", "--duration", "3h", "--problems", "thirds", "--rules", "oi", "--classes", "A")
        site.run("contest", "create", "exam", "--title", "The-Exams-Title", *settings)
        cls.server.judge(cls.tokens["author"], "thirds", ADD_POSITIVES + "# the-exams-source\n", language="python3")
        site.run("rejudge", "--contest", "exam")
        cls.clients = {name: Client(cls.server, None if name == "visitor" else name) for name in VIEWERS}
        cls.clients["author"].post("/homework/work/clarifications", {"text": "The-Private-Question"})
        cls.clients["aide"].post("/homework/work/marking/author", {"mark": "87.65", "file": "1/", "line": "1", "text": "The-Held-Comment"})

    def ask(self, viewer: str, method: str, address: str) -> str:
        client = Client(self.server)
        client.cookies = dict(self.clients[viewer].cookies)
        body, headers = None, {}
        if address.startswith("/api"):
            headers = {"Authorization": f"Bearer {self.tokens[viewer]}"} if viewer in self.tokens else {}
            body = json.dumps(FIELDS) if method == "POST" else None
        elif method == "POST":
            headers = {"Content-Type": "application/x-www-form-urlencoded"}
            body = urlencode({"csrf": client.csrf(), **FIELDS})
        with client.open(method, address, body, headers) as response:
            self.assertLess(response.status, 500, f"{viewer} {address}")
            return body_of(response, whole=True)

    def test_each_secret_reaches_only_those_whom_it_is_for(self) -> None:
        members = {"author", "classmate", *STAFF}
        secrets = {
            "the-homeworks-source": {"author", *STAFF},
            "the-exams-source": {"author", *STAFF},
            "The-Private-Question": {"author", *STAFF},
            "The-Teachers-Note": {"author", *STAFF},
            r"43\.21": {"author", *STAFF},
            # The exam's score, and the homework grade that it would give away.
            r"\b(66\.6|33\.3)|6\.66\d*E1": STAFF,
            r"87\.65": STAFF,
            "The-Held-Comment": STAFF,
            "Homework-Of-A": members,
            "The-Exams-Title": members,
            "The-Authors-Name": members,
            self.code: {"teacher", "admin"},
            # A hidden test of the teacher's own problem.
            "secret/3": {"teacher", "admin"},
        }
        # Admins come last and see everything, which would show that a secret's pattern finds nothing.
        for viewer in VIEWERS:
            pages = {}
            for path in routes("GET"):
                for query in QUERIES if "submission" in path or path.startswith("/problems/") else QUERIES[:1]:
                    pages[f"{path}?{query}"] = self.ask(viewer, "GET", f"{path}?{query}")
            for secret, allowed in secrets.items():
                showing = [address for address, text in pages.items() if re.search(secret, text)]
                with self.subTest(secret=secret, viewer=viewer):
                    self.assertEqual(bool(showing), viewer in allowed, showing)

    def test_only_its_teacher_changes_a_class(self) -> None:
        def state() -> list[object]:
            commands = ("class members A", "class code A", "homework list --class A", "homework grades work", "contest show exam", "contest entrants exam", "problem list")
            return [self.site.json(*command.split()) for command in commands]

        # Any teacher may start a problem; after this one its id is taken.
        Client(self.server, "other-teacher").post("/admin/problems/new", FIELDS)
        before = state()
        for viewer in set(VIEWERS) - {"teacher", "admin"}:
            for path in routes("POST"):
                if path != "/logout":
                    self.ask(viewer, "POST", path)
            self.assertEqual(state(), before, viewer)
            # A new password would have ended this session.
            self.assertEqual(self.clients["author"].get("/account").status, 200, viewer)
