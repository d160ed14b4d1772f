"""Every form of the site acts once, refuses stale facts and keeps what was typed.

The forms are found by following links, and by sending the forms found so far. None is listed here.
"""

import html
import io
import re
import sqlite3
import sys
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass

from browser import BrowserTest
from client import Client, Reply
from contests import ADD, ADD_POSITIVES, feed, import_problems
from forms import Control, Fields, Files, Form, Page, crawl, open_page, page_after, routes
from harness import PASSWORD, PATIENCE, ROOT, Server, Site, SiteTest, wait_for
from test_explain import PATIENT
from test_explain_plain import DOUBLE, NUMBERS, WRONG_DOUBLE, install
from test_explain_site import explanation

VIEWERS = (None, "mei", "coach")
POSTED_BY_SCRIPTS = {"POST /drafts", "POST /notices/dismiss", "POST /admin/problems/{id}/preview", "POST /admin/problems/{id}/pictures"}
NEED_A_PROVIDER = {"POST /login/school/resume", "POST /account/school", "POST /admin/users/{name}/school"}  # See test_sign_in.
FPS = b"""<fps><item><title>Uploaded</title><time_limit unit="s">1</time_limit><memory_limit unit="mb">64</memory_limit>
<description>Print it.</description><test_input>1</test_input><test_output>1</test_output></item></fps>"""

# What to type where any words will not do: by the field's name, after the end of the form's route if that matters.
VALUES = {
    "/login name": "mei",
    "/users name": "newcomer",
    "/register name": "newcomer",
    "names": "coach",
    "assistant": "newcomer",
    "rows": "username\nnewcomer\n",
    "/save source": "",
    "/publish source": "",
    "/reopen source": "",
    "source": ADD,
    "/run input": "1 2\n",
    "/tests input": "1 2\n",
    "/tests answer": "3\n",
    "/admin/problems id": "uploaded",
    "id": "fresh",
    "/homework due": "+7d",
    "/homework problems": "sum",
    "/contests/new problems": "sum",
    "/ladder problems": "Basics: sum",
    "members": "mei",
    "shift": "7d",
    "line": "1",
    "mark": "80",
}


def zipped_test() -> bytes:
    with zipfile.ZipFile(archive := io.BytesIO(), "w") as files:
        files.writestr("more.in", "5 6\n")
        files.writestr("more.ans", "11\n")
    return archive.getvalue()


FILES: dict[str, tuple[str, bytes]] = {
    "/admin/problems/{id}/tests": ("tests.zip", zipped_test()),
    "/admin/problems": ("uploaded.xml", FPS),
    "/admin/contests/import": ("final.ndjson", feed(["Red"], [(0, "A", 5)]).encode()),
}


def fill_explanations(site: Site, server: Server, token: str) -> None:
    """A problem with an input to flag, a flagged one, and new tests to add."""
    install(site, "double", NUMBERS, {"solution.py": DOUBLE})
    # The tests let this one pass, so hardening finds a test that they lack.
    server.judge(token, "double", WRONG_DOUBLE.replace("% 7", "% 3"), language="python3")
    coach, address = Client(server, "coach"), "/admin/problems/double/harden"
    coach.post(address, {"budget": "900"})
    wait_for(lambda: 'id="findings"' in coach.get(address).text, "the findings")
    for _ in range(2):
        wrong = server.submit(token, "double", WRONG_DOUBLE, language="python3")
        explanation(server, token, wrong)
    Client(server, "mei").post(f"/submissions/{wrong}/flag")


def fill_site(site: Site, server: Server) -> None:
    """Puts the site into the states in which its pages show forms."""
    import_problems(site)
    site.write("sum/2.in", "1 1\n")
    site.write("sum/2.ans", "2\n")
    # The solution fails this one, so it is held back.
    site.write("sum/3.in", "2 2\n")
    site.write("sum/3.ans", "5\n")
    site.run("problem", "import", "--visible", site.write("sum/solution.py", ADD).parent, "--id", "sum")
    # Its rules can be reopened.
    site.run("problem", "rules", "product", "--confirm")
    # It can be published. The upload takes its id and shares no test with it, so both are kept.
    site.run("problem", "import", site.write("uploaded.xml", FPS.decode().replace("test_input>1", "test_input>2")), "--id", "uploaded", "--hidden")
    site.add_user("coach", admin=True)
    mei = site.add_user("mei")
    # The first class and the first user can be deleted.
    site.add_user("ada")
    for name in ("1A", "3A"):
        VALUES["code"] = site.json("class", "create", name)["code"]
        site.run("class", "add", name, "mei")
    site.run("class", "invite", "3A", "mei")
    site.run("homework", "create", "loops", "--class", "3A", "--problems", "sum", "--due", "+7d", "--hand-share", "20")
    site.run("ladder", "create", "steps", "--class", "3A", "--problems", "Basics: sum")
    site.run("team", "create", "red", "--members", "mei")
    site.run("team", "allow", "3A", "3")
    site.run("contest", "create", "week", "--start", "now", "--duration", "3h", "--freeze", "1h", "--problems", "sum")
    site.run("contest", "create", "own", "--start", "now", "--duration", "4h", "--own-time", "1h", "--problems", "nightmare")
    site.run("contest", "create", "next", "--start", "+7d", "--duration", "3h", "--problems", "pushbox")
    site.run("contest", "import", "-", "--id", "old", stdin=feed(["Red"], [(0, "A", 250)]))
    for problem in ("sum", "product", "product"):
        server.judge(mei, problem, ADD_POSITIVES, language="python3")
    site.run("submission", "ignore", "2", "--reason", "Copied")
    site.run("submission", "override", "2", "AC", "--reason", "Copied")
    fill_explanations(site, server, mei)
    server.api("/api/contests/week/clarifications", mei, {"text": "Can a number be negative?"})
    Client(server, "mei").post("/homework/loops/clarifications", {"text": "Can a number be negative?"})


def sensible(form: Form, control: Control) -> str:
    """What a user might leave in a control that is not a checkbox."""
    route = form.kind.split()[1]
    known = [value for key, value in VALUES.items() if f"{route} {control.name}".endswith(key if " " in key else f" {key}")]
    if control.kind == "password":
        return PASSWORD
    if control.kind == "select":
        return control.value or control.options[-1]
    if control.kind == "hidden" or (control.value and control.kind != "textarea" and control.name != "title"):
        return control.value
    wanted = "required" in control.attributes or control.name in ("reason", "title", "text")
    # A text that is there already may be a program or a grammar, which a comment leaves valid.
    if control.kind == "textarea" and control.value and control.name != "problems":
        return control.value + "\n# Some words\n"
    return known[0] if known else control.value + ("Some words" if wanted else "")


def sensible_fields(form: Form) -> Fields:
    """Changes something, so that a form which edits shows itself as one."""
    fields = [(control.name, sensible(form, control)) for control in form.controls if control.is_sent]
    for name in dict.fromkeys(control.name for control in form.controls if control.kind == "checkbox"):
        group = [control for control in form.controls if control.name == name]
        wanted = name in ("problems", "homework") or "required" in group[0].attributes
        if wanted and not any(control.is_sent for control in group):
            fields.append((name, group[0].value))
    boxes = [control for control in form.controls if control.kind == "checkbox"]
    if boxes and fields + form.button == form.untouched():
        box = (boxes[0].name, boxes[0].value)
        fields = [field for field in fields if field != box] if box in fields else [*fields, box]
    return fields + form.button


def odd_fields(form: Form) -> Fields:
    """A different text in each box, which few forms will take."""
    typed = [(each.name, f'<"odd" {n}>' if each.is_text else each.value) for n, each in enumerate(form.controls) if each.is_sent]
    return typed + form.button


def lost_from(reply: Reply, fields: Fields) -> list[str]:
    """The names of the odd fields that no form of the reply holds."""
    held = {control.value for form in Page("/", reply.text).forms for control in form.controls}
    return [name for name, value in fields if '"odd"' in value and value not in held]


def files_for(form: Form) -> Files:
    file = FILES.get(form.kind.split()[1])
    return {next(each.name for each in form.controls if each.kind == "file" and each.name != "pictures"): file} if file else {}


def complaint(reply: Reply) -> str:
    return f"{reply.status} " + html.unescape(" ".join(re.findall(r'role="alert"><p>(.*?)</p>', reply.text)))


@dataclass
class Way:
    """How a viewer comes to a form: opens a page, and sends the forms of these kinds but the last."""

    viewer: str | None
    page: str
    kinds: list[str]


class EveryForm(SiteTest):
    config = PATIENT + "runs_per_minute = 1000\nfailed_logins_per_minute = 1000\nsubmissions_per_minute = 1000\n"
    maxDiff = None

    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        cls.server = cls.site.serve()
        fill_site(cls.site, cls.server)
        cls.cookies = {viewer: Client(cls.server, viewer).cookies for viewer in VIEWERS}
        cls.saved = sqlite3.connect(":memory:")
        with cls.database() as database:
            database.backup(cls.saved)

    @classmethod
    def database(cls) -> closing[sqlite3.Connection]:
        return closing(sqlite3.connect(cls.site.data / "gavel.db", timeout=PATIENCE))

    def fresh_site(self, viewer: str | None) -> Client:
        """Undoes what earlier forms did. The server's caches follow the serials, so those must only grow."""
        with self.database() as database:
            (last,) = database.execute("SELECT max(serial) FROM changes").fetchone()
            (first,) = self.saved.execute("SELECT min(serial) FROM changes").fetchone()
            with self.saved:
                self.saved.execute("UPDATE changes SET serial = serial + ?", (last + 1000 - first,))
            self.saved.backup(database)
        return self.client_with(self.cookies[viewer])

    def client_with(self, cookies: dict[str, str]) -> Client:
        client = Client(self.server)
        client.cookies = dict(cookies)
        return client

    def settled(self, client: Client, form: Form, reply: Reply) -> Page:
        """The page that a form leads to, once the work that it waits for is done."""
        if reply.status != 303:
            return page_after(client, form.action, reply)
        address = reply.headers["Location"].partition("#")[0]
        if address.startswith(("/admin/jobs/", "/admin/rejudges/")):
            wait_for(lambda: b'http-equiv="refresh"' not in client.get(address).body, address)
        return open_page(client, address)

    def reach(self, way: Way) -> tuple[Client, Form]:
        client = self.fresh_site(way.viewer)
        form = open_page(client, way.page).form(way.kinds[0])
        for kind in way.kinds[1:]:
            form = self.settled(client, form, form.send(client, sensible_fields(form), files_for(form))).form(kind)
        return client, form

    def check_typed_text_is_kept(self, way: Way) -> None:
        client, form = self.reach(way)
        fields = odd_fields(form)
        if way.viewer:
            stranger = Client(self.server)
            (login,) = Page(form.action, form.send(stranger, fields).text).forms
            typed = {"name": way.viewer, "password": PASSWORD}
            again = login.send(stranger, [(name, typed.get(name, value)) for name, value in login.untouched()])
            self.assertEqual(lost_from(again, fields), [], "lost with the session")
        reply = form.send(client, fields)
        if reply.status >= 400:
            self.assertLess(reply.status, 500)
            self.assertEqual(lost_from(reply, fields), [], f"lost with the refusal {complaint(reply)}")

    def check_it_acts_once(self, client: Client, form: Form) -> Reply:
        """Returns the first reply, which is a refusal if the form needs values that the test cannot guess."""
        self.assertIn("once", dict(form.untouched()))
        fields, files = sensible_fields(form), files_for(form)
        twin = self.client_with(client.cookies)
        with ThreadPoolExecutor() as pool:
            first, second = pool.map(lambda sender: form.send(sender, fields, files), (client, twin))
        self.assertLess(first.status, 500)
        if first.status >= 400:
            self.assertGreaterEqual(second.status, 400, "one click acted, and the other was refused")
            return first
        # While the test holds the database's lock, a form that acted again would fail.
        with self.database() as database:
            database.execute("BEGIN IMMEDIATE")
            reloaded = form.send(twin, fields, files)
        outcomes = [(reply.status, reply.headers["Location"], reply.body) for reply in (first, second, reloaded)]
        self.assertTrue(outcomes[0] == outcomes[1] == outcomes[2], f"repeated: {complaint(second)}, {complaint(reloaded)}")
        return first

    def check_stale_facts_are_refused(self, client: Client, form: Form) -> bool:
        """After `form` was sent. Returns whether it has facts: it names some, or its page now shows what was sent."""
        now = open_page(client, form.page).form(form.kind)
        if not now or now.action != form.action:
            return False
        before, sent, after = (set(fields) for fields in (form.untouched(), sensible_fields(form), now.untouched()))
        version = dict(form.untouched()).get("form_version")
        cleared = {(name, value) for name, value in before - sent if value == "on"}
        if not ((sent - before) & after or cleared - after or version != dict(after).get("form_version")):
            return False
        fields = [(name, "another tab" if name == "once" else value) for name, value in odd_fields(form)]
        reply = form.send(client, fields)
        self.assertEqual((reply.status, 'id="changes"' in reply.text), (409, True), "it needs check_version()")
        self.assertEqual(lost_from(reply, fields), [], "lost with the stale form")
        return True

    def check_one_of_two_tabs_wins(self, way: Way) -> None:
        client, form = self.reach(way)

        def send(tab: str) -> int:
            fields = [(name, tab if name == "once" else value) for name, value in sensible_fields(form)]
            return form.send(self.client_with(client.cookies), fields, files_for(form)).status

        # While the test holds the database's lock, both find their facts unchanged, and wait to write.
        with ThreadPoolExecutor() as pool, self.database() as database:
            database.execute("BEGIN IMMEDIATE")
            replies = pool.map(send, ("one tab", "another tab"))
            time.sleep(0.15)
            database.rollback()
            statuses = sorted(replies)
        self.assertTrue(statuses[0] < 400 <= statuses[1] < 500, f"two tabs at once got {statuses}")

    def test_every_form(self) -> None:
        ways: dict[str, Way] = {}
        for viewer in VIEWERS:
            # The problem `sum` has a solution, and so the most forms.
            for page in sorted(crawl(self.fresh_site(viewer)), key=lambda page: "/sum" not in page.address):
                for form in page.forms:
                    ways.setdefault(form.kind, Way(viewer, page.address, [form.kind]))
        waiting = list(ways.values())
        with_facts = []
        refused = {}
        for way in waiting:
            with self.subTest(way.kinds[-1], page=way.page):
                client, form = self.reach(way)
                # A trial run changes nothing, and is meant to be repeated.
                if not form.kind.split()[1].endswith("/run"):
                    reply = self.check_it_acts_once(client, form)
                    for found in self.settled(client, form, reply).forms:
                        if found.kind not in ways:
                            ways[found.kind] = Way(way.viewer, way.page, [*way.kinds, found.kind])
                            waiting.append(ways[found.kind])
                    if reply.status >= 400:
                        refused[form.kind] = complaint(reply)
                    elif self.check_stale_facts_are_refused(client, form):
                        with_facts.append(form.kind)
                        self.check_one_of_two_tabs_wins(way)
                if any(control.is_text for control in form.controls):
                    self.check_typed_text_is_kept(way)
        posts = {route for route in routes() if route.startswith("POST") and not route.startswith("POST /api")}
        unmet = posts - {" ".join(kind.split()[:2]) for kind in ways}
        print(f"{len(ways)} forms, {len(with_facts)} with facts; refused: {refused}", file=sys.stderr)
        self.assertLess(len(refused), len(ways) / 10, "VALUES and FILES should have what these forms need")
        self.assertEqual(unmet, POSTED_BY_SCRIPTS | NEED_A_PROVIDER, "fill_site() should make the pages that hold these forms")
        self.assertTrue(with_facts)

    def test_every_template_gives_its_forms_the_shared_fields(self) -> None:
        for path in (ROOT / "web/templates").rglob("*.html"):
            for form in re.findall(r'<form[^\n]*method="post".*?</form>', path.read_text(), re.S):
                self.assertTrue("{{>parts/csrf}}" in form or path.name == "resend.html", path)


TYPE_EVERYWHERE = """
const boxes = [...document.querySelectorAll("form[method=post] :is(textarea, input:not([type]), input[type=text])[name]")];
if (arguments[0]) boxes.forEach((box, number) => {
    box.value = `typed ${number}`;
    box.dispatchEvent(new Event("input", {bubbles: true}));
});
return boxes.map(box => [box.name, box.value]);"""


class EveryDraft(BrowserTest):
    def test_what_is_typed_into_any_form_outlives_a_reload(self) -> None:
        # Nobody types into so many forms in a minute. Past the server's rate limit, a draft waits in the browser.
        self.expected_errors = ["/drafts - Failed to load resource: the server responded with a status of 429"]
        fill_site(self.site, self.server)
        kinds: set[str] = set()
        for viewer in VIEWERS[1:]:
            self.browser.log_in(viewer)
            for page in crawl(Client(self.server, viewer)):
                new = {form.kind for form in page.forms if any(control.is_text for control in form.controls)} - kinds
                if new:
                    kinds |= new
                    self.browser.open(page.address)
                    typed = self.browser.script(TYPE_EVERYWHERE, True)
                    self.browser.driver.refresh()
                    with self.subTest(page.address):
                        self.assertEqual(self.browser.script(TYPE_EVERYWHERE, False), typed)
        self.assertGreater(len(kinds), 15)
