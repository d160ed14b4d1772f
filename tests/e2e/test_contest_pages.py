"""The contest pages without JavaScript."""

import csv
import html
import io
import json
import re
import zipfile

from client import Client
from contests import ADD, feed, import_problems
from harness import SiteTest

FORM = {"title": "", "start": "now", "duration": "2h", "freeze": "", "rules": "icpc", "feedback": "verdicts", "problems": "sum, product"}


def names_on(page):
    return [html.unescape(name) for name in re.findall(r'<th class="who" scope="row">(?:<a[^>]*>)?([^<]*)<(?:/a><)?small', page)]


def regions(stream):
    """Yields the id and the HTML of each region that the stream sends."""
    data = []
    for line in stream:
        if line.startswith(b"data: "):
            data.append(line[6:].decode())
        elif line == b"\n" and data:
            yield data[0].strip(), "".join(data[1:])
            data = []


class ContestPages(SiteTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        import_problems(cls.site)
        cls.site.add_user("coach", admin=True)
        cls.tokens = {name: cls.site.add_user(name) for name in ("mei", "bob")}
        cls.server = cls.site.serve()
        cls.coach, cls.mei, cls.visitor = Client(cls.server, "coach"), Client(cls.server, "mei"), Client(cls.server)

    def create(self, contest, **fields):
        reply = self.coach.post("/admin/contests/new", {**FORM, "id": contest, **fields})
        self.assertEqual(reply.status, 303, reply.text)
        self.addCleanup(self.coach.post, f"/admin/contests/{contest}/delete")

    def import_feed(self, contest, text, **fields):
        reply = self.coach.post("/admin/contests/import", fields, {"file": (f"{contest}.ndjson", text.encode())})
        self.assertEqual(reply.status, 200, reply.text)
        self.site.run("contest", "edit", contest, "--publish-board")
        self.addCleanup(self.coach.post, f"/admin/contests/{contest}/delete")

    def manage(self, contest, action, **fields):
        return self.coach.post(f"/admin/contests/{contest}/manage", {"action": action, **fields})

    def solve(self, name):
        self.assertEqual(self.server.judge(self.tokens[name], "sum", ADD, language="python3")["verdict"], "AC")

    def test_a_refused_form_keeps_what_was_typed(self):
        typed = {**FORM, "id": "kept", "title": 'A "title"', "problems": "sum, missing", "rules": "ioi", "language": "c",
                 "users": "mei\r\nbob", "entry": "closed"}
        reply = self.coach.post("/admin/contests/new", typed)
        self.assertEqual(reply.status, 404)
        for kept in ('value="A &quot;title&quot;"', 'value="sum, missing"', 'value="ioi" selected', 'value="c" checked', 'value="closed" checked'):
            self.assertIn(kept, reply.text)
        self.assertEqual(reply.text_areas()["users"], "mei\r\nbob")

        self.create("asking")
        reply = self.mei.post("/contests/asking/clarifications", {"text": "why " * 3000})
        self.assertEqual((reply.status, reply.text_areas()["text"]), (413, "why " * 3000))
        reply = self.manage("asking", "add", names="mei, nobody")
        self.assertEqual(reply.status, 404)
        self.assertIn('value="mei, nobody"', reply.text)

    def test_a_new_contest_starts_from_the_last_one_and_a_copy_from_its_original(self):
        self.create("practice-1", title="Practice 1", duration="95m", rules="ioi", users="mei", entry="closed")
        page = self.coach.get("/admin/contests/new").text
        for default in ('value="Practice 2"', 'value="1h35m"', 'value="ioi" selected', 'name="problems" value=""'):
            self.assertIn(default, page)
        self.assertIn('value="sum, product"', self.coach.get("/admin/contests/practice-1/copy").text)
        self.coach.post("/admin/contests/practice-1/copy", {**FORM, "id": "again", "users": "mei", "entry": "closed"})
        self.assertEqual([client.get("/contests/again").status for client in (self.mei, self.visitor)], [200, 303])
        self.coach.post("/admin/contests/again/delete")
        self.assertEqual(self.coach.get("/contests/again").status, 404)

    def test_an_empty_id_comes_from_the_title(self):
        for contest in ("mid-term", "mid-term-2"):
            reply = self.coach.post("/admin/contests/new", {**FORM, "id": "", "title": "Mid term"})
            self.addCleanup(self.coach.post, f"/admin/contests/{contest}/delete")
            self.assertEqual(reply.headers["Location"], f"/admin/contests/{contest}/manage")

    def test_a_preview_shows_what_a_student_would_see(self):
        self.create("soon", start="+1h")
        self.assertIn("Adding Up", self.coach.get("/contests/soon").text)
        self.coach.post("/admin/contests/soon/preview")
        for path in ("", "/scoreboard", "/clarifications"):
            page = self.coach.get(f"/contests/soon{path}").text
            self.assertIn("End the preview", page)
            self.assertNotIn("Adding Up", page)
        self.assertNotIn("contest-strip", self.coach.get("/problems/sum?contest=soon").text)
        self.assertEqual(self.coach.get("/admin/contests").status, 403)
        self.coach.post("/preview/end")
        self.assertEqual(self.manage("soon", "start").status, 303)
        self.assertEqual(["Adding Up" in client.get("/contests/soon").text for client in (self.mei, self.visitor)], [True, False])

    def test_entrants_are_added_marked_and_exported(self):
        self.create("club", users="mei", entry="closed", rules="ioi")
        self.solve("bob")
        self.assertEqual(names_on(self.mei.get("/contests/club/scoreboard").text), ["mei"])
        self.manage("club", "add", names="bob")
        self.assertEqual(names_on(self.mei.get("/contests/club/scoreboard").text), ["bob", "mei"])
        self.manage("club", "unofficial", name="bob")
        self.assertEqual([row["rank"] for row in json.loads(self.mei.get("/contests/club/standings.json").body)], [None, 1])
        sheet = self.mei.get("/contests/club/standings.csv").body.decode("utf-8-sig")
        self.assertEqual([row["id"] for row in csv.DictReader(io.StringIO(sheet))], ["bob", "mei"])
        with zipfile.ZipFile(io.BytesIO(self.coach.get("/admin/contests/club/sources.zip").body)) as sources:
            self.assertEqual([sources.read(name).decode() for name in sources.namelist() if name.endswith(".py")], [ADD])
        self.assertIn('"submissions"', self.coach.get("/admin/contests/club/feed.ndjson").text)
        self.manage("club", "disqualified", name="mei")
        self.assertEqual(names_on(self.mei.get("/contests/club/scoreboard").text), ["bob"])
        self.assertIn("You are disqualified", self.mei.get("/contests/club").text)

    def test_a_projector_shows_the_public_board_even_to_the_coach(self):
        self.create("cold", freeze="2h")
        self.solve("mei")
        for query, style in (("", "solved first"), ("?view=public", "pending"), ("?projector=1&view=true", "pending")):
            self.assertIn(f'<td class="{style}">', self.coach.get(f"/contests/cold/scoreboard{query}").text)
        self.assertNotIn('<td class="solved', self.mei.get("/contests/cold/scoreboard?view=true").text)
        self.assertEqual(json.loads(self.mei.get("/contests/cold/standings.json?view=true").body)[0]["solved"], 0)

    def test_the_board_shows_what_broke_a_tie(self):
        self.import_feed("tie", feed(["Late", "<Early>"], [(0, "A", 30), (0, "B", 70), (1, "A", 40), (1, "B", 60)]))
        page = self.visitor.get("/contests/tie/scoreboard").text
        self.assertEqual(names_on(page), ["<Early>", "Late"])
        self.assertEqual(re.findall(r"last at (\d+)", page), ["60", "70"])

    def test_a_long_board_is_paged_and_a_change_sends_only_its_rows(self):
        teams = [f"Team {number:03}" for number in range(250)]
        self.import_feed("long", feed(teams, [(number, "A", 0) for number in range(250)]), start="now")
        self.manage("long", "add", names="mei")
        self.assertEqual(names_on(self.visitor.get("/contests/long/scoreboard?page=2").text), teams[100:200])
        self.assertEqual(names_on(self.visitor.get("/contests/long/scoreboard?q=team+24").text), teams[240:])
        self.assertEqual(names_on(self.mei.get("/contests/long/scoreboard").text), ["mei", *teams[:100]])
        self.assertEqual(self.mei.get("/contests/long/scoreboard?page=99").text.count('class="own"'), 1)
        self.assertNotIn('class="own"', self.visitor.get("/contests/long/scoreboard?page=3").text)

        with self.visitor.open("GET", "/contests/long/scoreboard/events") as stream:
            sent = regions(stream)
            next(region for region, _ in sent if region == "rows-9")
            self.manage("long", "unofficial", name="95")
            self.assertEqual(next(region for region, _ in sent if region.startswith("rows")), "rows-10")

    def test_imported_problems_are_mapped_to_local_ones(self):
        self.assertEqual(self.coach.post("/admin/contests/import", {}, {"file": ("notes.txt", b"hello")}).status, 422)
        self.import_feed("final", feed(["Ghosts"], [(0, "B", 250)]))
        self.assertNotIn("/problems/", self.mei.get("/contests/final").text)
        reply = self.coach.post("/admin/contests/final/edit", {**FORM, "start": "2020-01-01 10:00", "duration": "5h", "problem-B": "sum"})
        self.assertEqual(reply.status, 303, reply.text)
        self.assertIn("B. Adding Up", self.mei.get("/problems/sum?contest=final").text)

    def test_every_page_renders_in_every_language(self):
        self.import_feed("all", feed(["Ghosts"], [(0, "A", 10), (0, "B", 250)]))
        self.coach.post("/admin/contests/all/announcements", {"text": "Well done"})
        public = [f"/contests/all{rest}" for rest in ("", "/scoreboard", "/clarifications", "/review", "/reveal?step=1")]
        admin = [f"/admin/contests{rest}" for rest in ("", "/new", "/import", "/all/manage", "/all/edit", "/all/copy")]
        for language, word in (("en", "Contests"), ("zh-CN", "比赛"), ("zh-TW", "比賽")):
            for client, paths in ((self.visitor, public), (self.mei, public), (self.coach, public + admin)):
                for path in ["/contests", *paths]:
                    reply = client.get(path, {"Accept-Language": language})
                    self.assertEqual((path, reply.status, word in reply.text), (path, 200, True))
