"""The ICPC Contest API, on contests that are played through it."""

import base64
import io
import json
import re
import subprocess
import sys
import time
import zipfile
from datetime import datetime, timezone

from client import Client, multipart
from cluster import RIGHT, WRONG, import_sum
from contests import feed
from harness import PASSWORD, SiteTest
from peers import DOMJUDGE_SUBMIT, SCHEMAS, needs, schema_faults

BOB = "bob@example.org"  # No valid ID.
VIEWERS = (None, "ann", BOB, "coach")


def basic(name, secret=PASSWORD):
    return {"Authorization": "Basic " + base64.b64encode(f"{name}:{secret}".encode()).decode()} if name else {}


def zipped(*texts):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for number, text in enumerate(texts):
            archive.writestr(f"{number}.c", text)
    return [{"data": base64.b64encode(buffer.getvalue()).decode()}]


class ContestApi(SiteTest):
    config = "[limits]\nsubmissions_per_minute = 1000\n"

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.tokens = {name: cls.site.add_user(name, admin=name == "coach") for name in (*VIEWERS[1:], "eve")}
        cls.server = cls.site.serve()
        cls.client = Client(cls.server)

    def create(self, contest, *options):
        """All of it is frozen. Its one problem has the contest's name."""
        import_sum(self.site, contest)
        settings = ("--start", "now", "--duration", "1h", "--freeze", "1h", "--problems", contest, "--publish-board")
        self.site.run("contest", "create", contest, *settings, *options)

    def end(self, contest):
        start = datetime.fromtimestamp(int(time.time()) + 1 - 3600, timezone.utc)
        self.site.run("contest", "edit", contest, "--start", start.isoformat())
        time.sleep(1)

    def get(self, path, viewer=None):
        reply = self.client.get(f"/api/contests/{path}", basic(viewer))
        self.assertEqual(reply.status, 200, reply.text)
        return [json.loads(line) for line in reply.text.splitlines()] if "event-feed" in path else json.loads(reply.text)

    def post(self, path, viewer, **body):
        reply = self.client.request("POST", f"/api/contests/{path}", json.dumps(body), basic(viewer))
        return reply.status, json.loads(reply.text)

    def submit(self, contest, viewer, source):
        status, reply = self.post(f"{contest}/submissions", viewer, problem_id=contest, language_id="c", files=zipped(source))
        self.assertEqual(status, 201, reply)
        self.server.result(self.tokens[viewer], reply["id"])
        return reply

    def play(self, contest, *options):
        self.create(contest, *options)
        sent = [self.submit(contest, *each) for each in (("ann", WRONG), ("ann", RIGHT), (BOB, RIGHT))]
        for asker, public in (("ann", ()), ("eve", ("--public",))):
            status, asked = self.post(f"{contest}/clarifications", asker, text=f"{asker} asks", problem_id=contest)
            self.assertEqual((status, asked["from_team_id"]), (201, asker))
            self.site.run("contest", "answer", contest, asked["id"], f"Yes, {asker}", *public)
        self.site.run("contest", "announce", contest, "加油")
        return sent

    def test_each_role_sees_what_the_freeze_allows(self):
        sent = self.play("roles")
        self.assertEqual(self.get(f"roles/submissions/{sent[0]['id']}", "ann"), sent[0])

        def each(path, read):
            return [[read(item) for item in self.get(f"roles/{path}", viewer)] for viewer in VIEWERS]

        self.assertEqual(each("judgements", lambda it: it["judgement_type_id"]), [[], ["WA", "AC"], ["AC"], ["WA", "AC", "AC"]])
        self.assertEqual(each("submissions", lambda it: len(it["files"])), [[0, 0, 0], [1, 1, 0], [0, 0, 1], [1, 1, 1]])
        public = ["eve asks\n\nYes, eve", "加油"]
        anns = ["ann asks", "Yes, ann"]
        self.assertEqual(each("clarifications", lambda it: it["text"]), [public, anns + public, public, [*anns, "eve asks", *public]])
        self.assertEqual(len(self.get("roles/submissions?team_id=ann")), 2)
        self.assertEqual(len(self.get("roles/clarifications?problem_id=", "coach")), 1)

        def board(viewer):
            rows = self.get("roles/scoreboard", viewer)["rows"]
            return sorted((row["problems"][0]["num_judged"], row["problems"][0]["num_pending"], row["score"]["num_solved"]) for row in rows)

        frozen, true = [(0, 1, 0), (0, 2, 0)], [(1, 0, 1), (2, 0, 1)]
        self.assertEqual([board(viewer) for viewer in VIEWERS], [frozen, frozen, frozen, true])
        self.end("roles")
        self.assertEqual((board(None), self.get("roles/awards")), (frozen, []))
        self.site.run("contest", "thaw", "roles")
        self.assertEqual(board(None), true)
        self.assertEqual(self.get("roles/awards/first-to-solve-roles")["team_ids"], ["ann"])

        source = "/api/" + sent[1]["files"][0]["href"]
        self.assertEqual([self.client.get(source, basic(viewer)).status for viewer in VIEWERS], [401, 200, 404, 200])
        self.assertEqual(zipfile.ZipFile(io.BytesIO(self.client.get(source, basic("ann")).body)).read("roles.c"), RIGHT.encode())

    def test_the_feed_streams_until_the_results_are_out(self):
        self.create("live")
        with self.client.open("GET", "/api/contests/live/event-feed") as stream:
            events = (json.loads(line) for line in stream if line.strip())

            def until(kind):
                return next(event for event in events if event["type"] == kind)

            self.assertIsNotNone(until("state")["data"]["frozen"])
            first = self.submit("live", "ann", WRONG)["id"]
            self.assertEqual(until("submissions")["id"], first)
            self.site.run("submission", "ignore", first, "--reason", "a test")
            self.assertIsNone(until("submissions")["data"])
            second = self.submit("live", "ann", RIGHT)["id"]
            self.end("live")
            for event in events:
                self.assertNotEqual(event["type"], "judgements")
                if event["type"] == "state" and event["data"]["ended"]:
                    break
            self.site.run("contest", "thaw", "live")
            self.assertEqual(until("judgements")["id"], second)
            self.assertIsNotNone(list(events)[-1]["data"]["end_of_updates"])
        self.assertEqual(self.client.get("/api/contests/live/event-feed?since_token=3").status, 400)

    def test_basic_authentication(self):
        token = self.site.add_user("zoe")

        def status(name, secret):
            return self.client.get("/api/contests", basic(name, secret)).status

        self.assertEqual([status("zoe", PASSWORD), status("ZOE", token), status("ann", token), status("zoe", "")], [200, 200, 401, 401])
        self.site.run("user", "passwd", "zoe", "--password-stdin", stdin="with: a colon")
        self.assertEqual([status("zoe", PASSWORD), status("zoe", "with: a colon")], [401, 200])
        # A password that is remembered must not be a way around the limit on guesses.
        self.assertEqual([status("zoe", "a guess") for _ in range(10)][-1], 429)
        self.assertEqual(status("zoe", "with: a colon"), 429)

        refusal = self.client.get("/api/contests", {"Authorization": "Basic !"})
        self.assertIn("Basic", refusal.headers["WWW-Authenticate"])
        self.assertEqual(json.loads(refusal.text).keys(), {"error", "code", "message"})

    def test_bad_submissions_are_refused_with_their_cause(self):
        self.create("strict", "--languages", "c")
        good = {"problem_id": "strict", "language_id": "c", "files": zipped(RIGHT)}
        for change, status, cause in [
            ({"problem_id": "B"}, 422, "no problem B"),
            ({"language_id": "java"}, 422, "only these languages"),
            ({"team_id": "eve"}, 422, "team_id"),
            ({"time": "2020-01-01T00:00:00Z"}, 422, "time"),
            ({"files": []}, 422, "at least one"),
            ({"files": zipped(RIGHT, RIGHT)}, 422, "could be the main file"),
            ({"files": [{"data": ""}]}, 422, "zip archive"),
            ({"files": [{"data": base64.b64encode(RIGHT.encode()).decode()}]}, 422, "zip archive"),
            ({"files": zipped("x" * 300_000)}, 413, "limit of 256 KB"),
            ({"files": zipped("x" * 50_000_000)}, 413, "Unzipped, the files are larger"),
        ]:
            with self.subTest(cause):
                answer, reply = self.post("strict/submissions", "ann", **{**good, **change})
                self.assertEqual(answer, status)
                self.assertIn(cause, reply["message"])
        kind, form = multipart({"problem": "strict", "language": "c"}, {"code[]": ("a.c", RIGHT.encode())})
        headers = {"Content-Type": kind, **basic("ann")}
        forged = self.client.request("POST", "/api/contests/strict/submissions", form, {**headers, "Origin": "http://other.example"})
        self.assertEqual((forged.status, self.get("strict/submissions")), (403, []))
        self.assertEqual(self.client.request("POST", "/api/contests/strict/submissions", form, headers).status, 201)

    def test_a_list_longer_than_one_piece_is_whole(self):
        solves = [(number % 2, "AB"[number % 2], number % 300) for number in range(2500)]
        self.site.run("contest", "import", "-", "--id", "long", "--publish-board", stdin=feed(["Red", "Blue"], solves))
        self.assertEqual(len({submission["id"] for submission in self.get("long/submissions")}), 2500)
        self.assertEqual(len(self.get("long/submissions?team_id=1")), 1250)
        self.assertEqual(sum(event["type"] == "judgements" for event in self.get("long/event-feed")), 2500)

    def test_open_feeds_are_limited_for_all_but_admins(self):
        self.create("crowd")
        streams = [self.client.open("GET", "/api/contests/crowd/event-feed", headers=basic(viewer)) for viewer in [None] * 65 + ["coach"]]
        statuses = [stream.status for stream in streams]
        for stream in streams:
            stream.close()
        self.assertEqual(statuses[-2:], [503, 200])
        self.assertEqual(statuses[:60], [200] * 60)

    def replies_of(self, contest):
        """Yields the name of a schema and a reply, for every endpoint and viewer."""
        for viewer in VIEWERS:
            access = self.get(f"{contest}/access", viewer)
            yield "access", access
            for endpoint in access["endpoints"]:
                kind = endpoint["type"]
                path = {"contest": "", "event-feed": "/event-feed?stream=false"}.get(kind, f"/{kind}")
                reply = self.get(contest + path, viewer)
                yield "event-feed-array" if kind == "event-feed" else kind, reply
                for item in reply if isinstance(reply, list) else [reply]:
                    self.assertLessEqual(item.keys(), set(endpoint["properties"]), kind)
                if isinstance(reply, list) and reply and kind != "event-feed":
                    yield kind.removesuffix("s"), self.get(f"{contest}{path}/{reply[-1]['id']}", viewer)

    @needs(SCHEMAS)
    def test_replies_fit_the_schemas(self):
        replies = [("api_information", json.loads(self.client.get("/api/").text))]
        for contest, rules in (("icpc", "icpc"), ("ioi", "ioi")):
            self.play(contest, "--rules", rules)
            replies += self.replies_of(contest)
            self.end(contest)
            self.site.run("contest", "thaw", contest)
            replies += self.replies_of(contest)
            exported = self.site.run("contest", "export", contest).stdout
            replies.append(("event-feed-array", [json.loads(line) for line in exported.splitlines()]))
        self.site.run("contest", "copy", "icpc", "later", "--start", "+1h", "--publish-board")
        self.site.run("contest", "import", "-", "--id", "ghosts", "--publish-board", stdin=feed(["Red", "Blue"], [(0, "A", 5), (1, "B", 250)]))
        replies += [*self.replies_of("later"), *self.replies_of("ghosts")]
        replies.append(("contests", json.loads(self.client.get("/api/contests").text)))
        # An event may fit any schema at all, so each is also held against that of its type.
        events = [event for name, reply in replies if name == "event-feed-array" for event in reply]
        replies += {json.dumps(event["data"]): (event["type"].removesuffix("s"), event["data"]) for event in events}.values()

        self.assertEqual([fault for reply in replies for fault in schema_faults(*reply)], [])
        self.assertTrue(schema_faults("submission", {**self.get("icpc/submissions")[0], "time": "noon"}))
        print(f"{len(replies)} replies fit {len({name for name, _ in replies})} schemas of 2023-06", file=sys.stderr)

    @needs(DOMJUDGE_SUBMIT)
    def test_domjudges_submit_client_gets_a_verdict(self):
        self.create("peer")
        netrc = self.site.write("netrc", f"machine 127.0.0.1 login ann password {self.tokens['ann']}\n")
        for name, source, expected in (("A.c", RIGHT, ("AC", "c")), ("peer.cpp", WRONG, ("WA", "cpp20"))):
            command = [sys.executable, DOMJUDGE_SUBMIT, "-y", "-u", self.server.url, "-c", "peer", self.site.write(name, source)]
            output = subprocess.run(command, env={"NETRC": str(netrc)}, stdout=subprocess.PIPE, text=True, check=True).stdout
            print(output, file=sys.stderr, end="")
            page = self.client.get(re.search(r"Check http://[^/]+(\S+)", output)[1]).headers["Location"]
            result = self.server.result(self.tokens["ann"], page.removeprefix("/submissions/"))
            self.assertEqual((result["verdict"], result["language"]), expected)
