"""Every route, as each kind of viewer, in each phase of a contest whose problem is hidden."""

import json
import subprocess
import time
from dataclasses import dataclass, field
from datetime import datetime, timezone
from urllib.parse import urlencode

from client import Client
from harness import BINARY, SiteTest

VIEWERS = ("visitor", "author", "other", "coach")
PHASES = ("before", "during", "frozen", "after")
SOURCE = '// the-authors-source\n#include <stdio.h>\nint main(void) { puts("7"); }\n'
PACKAGE = {
    "problem.yaml": "problem_format_version: 2025-09\nname: The-Hidden-Title\nlimits: {time_limit: 1}\n",
    "statement/problem.en.md": "The-Hidden-Title asks for 7. ![](seven.svg)\n",
    "statement/seven.svg": '<svg xmlns="http://www.w3.org/2000/svg"/>',
    "solution/solution.en.md": "Print 7.\n",
    "attachments/notes.txt": "notes",
    "data/sample/1.in": "1\n",
    "data/sample/1.ans": "7\n",
    "data/secret/the-secret-test.in": "the-secret-test\n",
    "data/secret/the-secret-test.ans": "7\n",
}

# One letter for each viewer, in the order of VIEWERS: (y)es; the (i)nput was refused, which only someone who is let in
# learns; (l)og in first; (f)orbidden; (n)ot found. One word stands for all phases, or four words for one each.
OUTCOMES = {200: "y", 201: "y", 303: "y", 409: "i", 422: "i", 401: "l", 403: "f", 404: "n"}
ANYONE = "yyyy"
USERS = "lyyy"
ADMINS = "lffy"
ADMINS_FORM = "lffi"  # Posted empty.
ADMINS_MISSING = "lffn"  # Aimed at something that does not exist, so that nothing changes.
FROM_THE_START = "nnny nyyy nyyy nyyy"
OWN = "lyny"


@dataclass
class Row:
    route: str
    expected: str
    address: str = ""  # By default the pattern, with the id of the contest, the problem or the submission.
    fields: dict = field(default_factory=dict)
    fresh_session: bool = False  # For a route that changes its sender's session.

    def expected_in(self, phase):
        words = self.expected.split()
        return words[PHASES.index(phase) if len(words) > 1 else 0]

    def path(self):
        pattern = self.route.split()[1]
        ids = {"contests": "week", "problems": "seven"}
        return self.address or pattern.replace("{id}", next((ids[part] for part in ids if part in pattern), "1"))


ROWS = [
    Row("GET /", ANYONE),
    Row("GET /static/{version}/{name...}", ANYONE, "/static/any/app.css"),
    Row("GET /favicon.ico", ANYONE),
    Row("GET /preferences", ANYONE),
    Row("GET /healthz", ANYONE),
    Row("GET /metrics", ADMINS),
    Row("GET /api/v1/worker/content/{hash}", "llll", "/api/v1/worker/content/" + "0" * 64),
    Row("GET /login", ANYONE),
    Row("POST /login", "llll"),
    # This site has no provider. test_sign_in has one.
    *(Row(route, "nnnn") for route in ("GET /login/school", "GET /login/school/callback", "POST /login/school/resume")),
    Row("POST /account/school", "lnnn"),
    Row("POST /admin/users/{name}/school", ADMINS_FORM, "/admin/users/other/school"),
    Row("GET /register", ANYONE),
    Row("POST /register", "iiii"),
    Row("POST /drafts", USERS, fields={"place": "a form"}),
    Row("GET /notices/news", ANYONE),
    Row("POST /notices/dismiss", USERS),
    Row("POST /logout", ANYONE, fresh_session=True),
    Row("GET /account", USERS),
    Row("POST /account/password", "liii"),
    Row("POST /account/tokens", USERS),
    Row("POST /account/tokens/{id}/revoke", USERS, "/account/tokens/999/revoke"),
    Row("GET /problems", ANYONE),
    Row("GET /problems/{id}", FROM_THE_START),
    Row("GET /problems/{id}/statement", FROM_THE_START),
    Row("GET /problems/{id}/files/{name...}", FROM_THE_START, "/problems/seven/files/seven.svg"),
    Row("GET /problems/{id}/attachments/{name...}", FROM_THE_START, "/problems/seven/attachments/notes.txt"),
    Row("GET /problems/{id}/samples/{name}", FROM_THE_START, "/problems/seven/samples/1.in"),
    Row("GET /problems/{id}/samples.zip", FROM_THE_START),
    Row("GET /problems/{id}/inputs/{number}", "lnnn", "/problems/seven/inputs/1"),
    Row("GET /problems/{id}/inputs.zip", "lnnn"),
    Row("GET /problems/{id}/editorial", "nnny nffy nffy nyfy"),
    Row("GET /problems/{id}/submit", ANYONE),
    Row("GET /problems/{id}/run", ANYONE),
    Row("POST /problems/{id}/submit", "lnni liii liii liii"),
    Row("POST /problems/{id}/run", "lnny lyyy lyyy lyyy", fields={"source": SOURCE, "language": "c"}),
    Row("POST /api/v1/submissions", "lnni liii liii liii", fields={"problem": "seven", "source": " "}),
    Row("GET /api/v1/submissions/{id}", OWN),
    Row("GET /api/v1/openapi.json", ANYONE),
    Row("GET /api/v1/problems", ANYONE),
    Row("GET /api", ANYONE),
    Row("GET /api/contests", ANYONE),
    Row("GET /api/contests/{id}", ANYONE),
    Row("GET /api/contests/{id}/access", USERS),
    Row("GET /api/contests/{id}/account", USERS),
    Row("GET /api/contests/{id}/state", USERS),
    Row("GET /api/contests/{id}/scoreboard", USERS),
    Row("GET /api/contests/{id}/event-feed", USERS, "/api/contests/week/event-feed?stream=false"),
    Row("GET /api/contests/{id}/{type}", USERS, "/api/contests/week/judgements"),
    Row("GET /api/contests/{id}/{type}/{object}", "lnny lyyy lyyy lyyy", "/api/contests/week/problems/seven"),
    Row("GET /api/contests/{id}/submissions/{submission}/files", OWN, "/api/contests/week/submissions/1/files"),
    Row("POST /api/contests/{id}/submissions", "liii"),
    Row("POST /api/contests/{id}/clarifications", "liii"),
    Row("GET /team/submission/{id}", ANYONE),
    Row("GET /submissions", USERS),
    Row("GET /submission-events", USERS),
    Row("GET /submissions/{id}", OWN),
    Row("GET /submissions/{id}/events", OWN),
    Row("GET /submissions/{id}/source", OWN),
    Row("GET /submissions/{id}/files.zip", OWN),
    Row("GET /submissions/{id}/changes", OWN),
    Row("POST /submissions/{id}/comments", ADMINS_FORM),
    Row("POST /submissions/{id}/comments/{comment}/delete", ADMINS, "/submissions/1/comments/9/delete"),
    Row("GET /similarity/problem/{id}", ADMINS, "/similarity/problem/seven"),
    Row("POST /similarity/problem/{id}", ADMINS_MISSING, "/similarity/problem/none"),
    Row("GET /similarity/contest/{id}", ADMINS, "/similarity/contest/week"),
    Row("POST /similarity/contest/{id}", ADMINS_MISSING, "/similarity/contest/none"),
    Row("GET /similarity/pair/{a}/{b}", ADMINS, "/similarity/pair/1/1"),
    Row("GET /submissions/{id}/counterexample", "lnnn"),
    Row("GET /submissions/{id}/watch", "lnnn"),
    Row("POST /submissions/{id}/flag", "linf"),
    Row("POST /submissions/{id}/release", ADMINS_FORM, "/submissions/999/release"),
    Row("GET /drawings/{token}/{picture}/{step}", "nnnn", "/drawings/missing/0/0"),
    Row("GET /contests", ANYONE),
    Row("GET /contests/{id}", ANYONE),
    Row("GET /contests/{id}/events", ANYONE),
    Row("GET /contests/{id}/news", ANYONE),
    Row("GET /contests/{id}/scoreboard", USERS),
    Row("GET /contests/{id}/scoreboard/events", ANYONE),
    Row("GET /contests/{id}/standings.csv", USERS),
    Row("GET /contests/{id}/standings.json", USERS),
    Row("GET /contests/{id}/clarifications", ANYONE),
    Row("GET /contests/{id}/clarifications/events", ANYONE),
    Row("POST /contests/{id}/clarifications", "liii"),
    Row("GET /contests/{id}/reveal", "lffi lffi lffi lyyy"),
    Row("GET /contests/{id}/review", "lffy lffy lffy lyyy"),
    Row("POST /contests/{id}/virtual", "lnnn", "/contests/missing/virtual"),
    Row("POST /contests/{id}/open", "lnnn", "/contests/missing/open"),
    Row("GET /contests/{id}/help", ADMINS),
    Row("GET /contests/{id}/help/events", ADMINS),
    *(Row(f"GET /contests/{{id}}/{page}", ADMINS) for page in ("grades", "grades.csv")),
    *(Row(f"{method} /contests/{{id}}/students/{{name}}", ADMINS_MISSING, "/contests/week/students/nobody") for method in ("GET", "POST")),
    Row("POST /preview/end", USERS),
    Row("GET /upsolving", USERS),
    Row("GET /teams", USERS),
    Row("POST /teams", ADMINS_FORM),
    *(Row(route, ADMINS_MISSING) for route in ("GET /teams/{id}", "POST /teams/{id}", "POST /teams/{id}/delete")),
    *(Row(route, "lnnn") for route in ("POST /teams/{id}/members", "POST /classes/{id}/teams")),
    Row("POST /classes/{id}/team-size", ADMINS_MISSING),
    *(Row(f"POST /classes/{{id}}/{form}", ADMINS_MISSING) for form in ("grades", "end", "end/delete")),
    *(Row(f"GET /classes/{{id}}/{page}", ADMINS_MISSING) for page in ("end", "end/delete", "export.zip")),
    *(Row(f"{method} /{owner}/{{id}}/ladder", ADMINS_MISSING) for method in ("GET", "POST") for owner in ("classes", "homework")),
    # test_class_access has the roles within a class.
    Row("GET /classes", USERS),
    Row("GET /invitations", USERS),
    Row("POST /invitations", USERS),
    Row("POST /classes", ADMINS_FORM),
    Row("POST /join", "liii"),
    *(Row(f"GET {page}", "lnnn") for page in ("/classes/{id}", "/classes/{id}/students/{name}", "/homework/{id}")),
    *(Row(f"GET /classes/{{id}}/{page}", ADMINS_MISSING) for page in ("members", "homework", "grades", "grades.csv")),
    *(Row(f"GET /classes/{{id}}/{page}", ADMINS_MISSING) for page in ("platform", "platform.csv")),
    *(
        Row(f"POST /classes/{{id}}/{form}", ADMINS_MISSING)
        for form in ("copy", "members", "assistants", "withdraw", "remove", "code", "password", "roster", "delete", "homework")
    ),
    *(
        Row(f"GET /homework/{{id}}/{page}", ADMINS_MISSING)
        for page in ("edit", "grades", "grades.csv", "students/{name}", "help", "help/events")
    ),
    *(Row(f"POST /homework/{{id}}/{form}", ADMINS_MISSING) for form in ("edit", "delete", "students/{name}", "announcements", "answers")),
    *(Row(f"{method} /homework/{{id}}/clarifications{rest}", "lnnn") for method, rest in (("GET", ""), ("GET", "/events"), ("POST", ""))),
    *(Row(f"{method} /homework/{{id}}/{page}", ADMINS_MISSING) for method in ("GET", "POST") for page in ("marking/{name}", "release")),
    Row("GET /homework/{id}/marking", ADMINS_MISSING),
    Row("GET /admin", ADMINS),
    Row("GET /admin/events", ADMINS),
    Row("GET /admin/actions", ADMINS),
    Row("GET /admin/backups", ADMINS),
    Row("POST /admin/backups", ADMINS),
    Row("GET /admin/backups/files/{name}", ADMINS_MISSING, "/admin/backups/files/gavel.db"),
    Row("GET /admin/jobs/{key}", ADMINS_MISSING, "/admin/jobs/missing"),
    Row("GET /admin/jobs/{key}/events", ADMINS_MISSING, "/admin/jobs/missing/events"),
    Row("GET /admin/users", ADMINS),
    Row("POST /admin/users", ADMINS_FORM),
    Row("POST /admin/users/{name}/password", ADMINS_MISSING, "/admin/users/missing/password"),
    Row("POST /admin/users/{name}/state", ADMINS, "/admin/users/other/state", {"state": "enabled"}),
    Row("GET /admin/users/{name}", ADMINS, "/admin/users/other"),
    Row("POST /admin/users/{name}", ADMINS_FORM, "/admin/users/other"),
    Row("POST /admin/users/{name}/delete", ADMINS_MISSING, "/admin/users/missing/delete"),
    Row("POST /admin/privacy", ADMINS, fields={"state": "off"}),
    Row("POST /admin/roster", ADMINS_FORM),
    Row("POST /admin/registration", ADMINS, fields={"state": "open"}),
    Row("GET /admin/problems", ADMINS),
    Row("POST /admin/problems", ADMINS_FORM),
    Row("GET /admin/problems/{id}", ADMINS),
    Row("POST /admin/problems/{id}/save", ADMINS_FORM, fields={"time_limit": "soon"}),
    Row("POST /admin/problems/{id}/pictures", ADMINS_MISSING, "/admin/problems/missing/pictures"),
    Row("POST /admin/problems/new", ADMINS_FORM),
    Row("POST /admin/imports/publish", ADMINS),
    Row("POST /admin/uploads/{token}", ADMINS_FORM, "/admin/uploads/missing"),
    Row("POST /admin/problems/{id}/preview", ADMINS),
    Row("POST /admin/problems/{id}/rules/confirm", ADMINS_FORM),
    Row("POST /admin/problems/{id}/rules/reopen", ADMINS),
    Row("POST /admin/problems/{id}/hide", ADMINS_MISSING, "/admin/problems/missing/hide"),
    Row("POST /admin/problems/{id}/publish", ADMINS_MISSING, "/admin/problems/missing/publish"),
    Row("POST /admin/problems/{id}/tests/more", ADMINS_FORM),
    Row("POST /admin/problems/{id}/tests/release", ADMINS_FORM, fields={"name": "sample/1"}),
    Row("POST /admin/problems/{id}/tests/sample", ADMINS, fields={"name": "sample/1"}),
    Row("GET /admin/problems/{id}/history", ADMINS),
    Row("POST /admin/problems/{id}/revert", ADMINS_MISSING),
    Row("GET /admin/problems/{id}/delete", ADMINS),
    Row("POST /admin/problems/{id}/delete", ADMINS_FORM),
    Row("POST /admin/problems/{id}/verify", ADMINS),
    Row("GET /admin/problems/{id}/harden", ADMINS),
    Row("GET /admin/problems/{id}/harden/events", ADMINS),
    Row("POST /admin/problems/{id}/harden", ADMINS_FORM),
    Row("POST /admin/problems/{id}/harden/apply", ADMINS_FORM),
    Row("POST /admin/problems/{id}/harden/rejudge", ADMINS_MISSING, "/admin/problems/missing/harden/rejudge"),
    Row("GET /admin/problems/{id}/explanations", ADMINS),
    Row("POST /admin/problems/{id}/explanations/grammar", ADMINS_FORM, fields={"grammar": "INT("}),
    Row("POST /admin/problems/{id}/explanations/solution", ADMINS_FORM),
    Row("POST /admin/problems/{id}/explanations/dismiss", ADMINS_MISSING),
    Row("POST /admin/problems/{id}/explanations", ADMINS, fields={"enabled": "on"}),
    Row("GET /admin/problems/{id}/package.zip", ADMINS),
    Row("POST /admin/problems/{id}/tests", ADMINS_FORM),
    Row("GET /admin/problems/{id}/tests/input", ADMINS, "/admin/problems/seven/tests/input?name=sample/1"),
    Row("GET /admin/problems/{id}/tests/answer", ADMINS, "/admin/problems/seven/tests/answer?name=sample/1"),
    Row("POST /admin/problems/{id}/tests/remove", ADMINS_MISSING, "/admin/problems/missing/tests/remove"),
    Row("GET /admin/rejudges", ADMINS),
    Row("POST /admin/rejudges", ADMINS_FORM),
    Row("GET /admin/rejudges/{id}", ADMINS),
    Row("GET /admin/rejudges/{id}/events", ADMINS),
    Row("POST /admin/rejudges/{id}", ADMINS_FORM),
    Row("GET /admin/submissions/{id}", ADMINS),
    Row("POST /admin/submissions/{id}", ADMINS_FORM),
    Row("GET /admin/contests", ADMINS),
    Row("GET /admin/contests/new", ADMINS),
    Row("POST /admin/contests/new", ADMINS_FORM),
    Row("GET /admin/contests/import", ADMINS),
    Row("POST /admin/contests/import", ADMINS_FORM),
    Row("GET /admin/contests/{id}/edit", ADMINS),
    Row("POST /admin/contests/{id}/edit", ADMINS_FORM),
    Row("GET /admin/contests/{id}/copy", ADMINS),
    Row("POST /admin/contests/{id}/copy", ADMINS_FORM),
    Row("GET /admin/contests/{id}/manage", ADMINS),
    Row("POST /admin/contests/{id}/manage", ADMINS_FORM, fields={"action": "extend"}),
    Row("POST /admin/contests/{id}/delete", ADMINS_MISSING, "/admin/contests/missing/delete"),
    Row("POST /admin/contests/{id}/preview", ADMINS, fresh_session=True),
    Row("POST /admin/contests/{id}/announcements", ADMINS_FORM),
    Row("POST /admin/contests/{id}/answers", ADMINS_FORM),
    Row("GET /admin/contests/{id}/sources.zip", ADMINS),
    Row("GET /admin/contests/{id}/feed.ndjson", ADMINS),
]


def body_of(response, whole=False):
    """All of a reply, or the first event of a stream: with `whole`, all the events that are sent with that one."""
    if "event-stream" not in response.headers.get("Content-Type", ""):
        return response.read().decode(errors="replace")
    text = ""
    while whole and "data:" not in text and (chunk := response.read1(1 << 20)):
        text += chunk.decode(errors="replace")
    while not whole and (line := response.readline().decode()) and not ("data:" in text and line == "\n"):
        text += line
    return text.replace('\\"', '"')


class RouteAccess(SiteTest):
    config = "[limits]\nruns_per_minute = 1000\nfailed_logins_per_minute = 1000\n"
    maxDiff = None

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        for name, text in PACKAGE.items():
            cls.site.write(f"seven/{name}", text)
        cls.site.run("problem", "import", cls.site.folder / "seven", "--hidden")
        cls.tokens = {name: cls.site.add_user(name, admin=name == "coach") for name in VIEWERS[1:]}
        cls.server = cls.site.serve()
        cls.clients = {name: cls.log_in(name) for name in VIEWERS}

    @classmethod
    def log_in(cls, name):
        return Client(cls.server, None if name == "visitor" else name)

    def request(self, row, viewer):
        client = self.log_in(viewer) if row.fresh_session else self.clients[viewer]
        method, body, headers = row.route.split()[0], None, {}
        if "/api/" in row.route:
            headers = {"Authorization": f"Bearer {self.tokens[viewer]}"} if viewer in self.tokens else {}
            body = json.dumps(row.fields) if method == "POST" else None
        elif method == "POST":
            headers = {"Content-Type": "application/x-www-form-urlencoded"}
            body = urlencode({"csrf": client.csrf(), **row.fields})
        with client.open(method, row.path(), body, headers) as response:
            to_login = response.headers.get("Location", "").startswith("/login?")
            return "l" if to_login else OUTCOMES.get(response.status, f"[{response.status}]"), body_of(response)

    def check_phase(self, phase):
        wrong = {}
        seen = {viewer: {} for viewer in VIEWERS}
        for row in ROWS:
            outcomes = ""
            for viewer in VIEWERS:
                outcome, seen[viewer][row.route] = self.request(row, viewer)
                outcomes += outcome
            if outcomes != row.expected_in(phase):
                wrong[row.route] = f"{outcomes}, not {row.expected_in(phase)}"
        with self.subTest(phase):
            self.assertEqual(wrong, {})

        # The author submitted before the contest was moved to the future, so keeps seeing that submission.
        accepted = ('class="verdict ac', 'class="verdict large ac', '"verdict":"AC"', '"solved":1', '"judgement_type_id":"AC"', '"num_solved":1')
        for secrets, allowed in [
            (["the-secret-test"], ["coach"]),
            (["the-authors-source"], ["author", "coach"]),
            (["The-Hidden-Title"], ["coach"] if phase == "before" else VIEWERS[1:]),
            (accepted, ["author", "coach"] if phase in ("before", "frozen") else VIEWERS[1:]),
        ]:
            for viewer in VIEWERS:
                # A trial run shows its own source and verdict to whoever sent it.
                pages = {route: text for route, text in seen[viewer].items() if route != "POST /problems/{id}/run"}
                showing = [route for route, text in pages.items() if any(secret in text for secret in secrets)]
                with self.subTest(phase, secret=secrets[0], viewer=viewer):
                    self.assertEqual(bool(showing), viewer in allowed, showing)

    def move_contest(self, ends_in):
        start = datetime.fromtimestamp(int(time.time()) + ends_in - 3 * 3600, timezone.utc)
        self.site.run("contest", "edit", "week", "--start", start.isoformat())

    def test_every_route_has_a_row(self):
        listed = subprocess.run([BINARY.parent / "tests/list_routes"], capture_output=True, text=True, check=True)
        self.assertCountEqual([row.route for row in ROWS], listed.stdout.splitlines())

    def test_every_route_in_every_phase(self):
        settings = ("--start", "now", "--duration", "3h", "--freeze", "1h", "--problems", "seven")
        self.site.run("contest", "create", "week", *settings)
        self.assertEqual(self.server.judge(self.tokens["author"], "seven", SOURCE, language="c")["verdict"], "AC")
        self.site.run("rejudge", "--contest", "week")
        self.check_phase("during")

        self.move_contest(ends_in=1800)
        self.check_phase("frozen")

        self.move_contest(ends_in=1)
        time.sleep(1)
        self.site.run("contest", "thaw", "week")
        self.check_phase("after")

        self.move_contest(ends_in=4 * 3600)
        self.check_phase("before")
