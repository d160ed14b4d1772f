"""Contests from the command line: real feeds, and one played through the API."""

import csv
import io
import json
import os
import subprocess
import zipfile

from harness import SHARED, SiteTest, needs_shared, solution


def results(rows):
    return [(row["rank"], row["id"], row["solved"], row["penalty"], row["score"]) for row in rows]


class Contests(SiteTest):
    def standings(self, contest, *options):
        return self.site.json("contest", "standings", contest, *options)

    def assert_export_imports_alike(self, contest):
        feed = self.site.run("contest", "export", contest).stdout
        self.site.run("contest", "import", "-", "--id", f"{contest}-again", stdin=feed)
        self.assertEqual(results(self.standings(f"{contest}-again")), results(self.standings(contest)))
        return [json.loads(line) for line in feed.splitlines()]

    def test_a_feed_over_the_limit_is_refused_unread(self):
        huge = self.site.write("huge.ndjson", "")
        os.truncate(huge, 513 << 20)
        # With less memory than the limit, reading it would fail in another way.
        command = ["prlimit", f"--data={400 << 20}", *self.site.command("contest", "import", huge, "--id", "huge")]
        self.assertIn("limit of 512 MiB", subprocess.run(command, capture_output=True, text=True, env=self.site.environment).stderr)

    @needs_shared
    def test_nwerc_2017_has_its_official_standings(self):
        self.site.run("contest", "import", SHARED / "contests/nwerc2017.ndjson", "--id", "nwerc")
        lines = (SHARED / "contests/nwerc2017-standings.csv").read_text().splitlines()
        official = {row["id"]: [int(row[key]) for key in ("rank", "solved", "penalty")] for row in csv.DictReader(lines)}
        self.assertEqual(len(official), 120)
        ours = {row["id"]: [row["rank"], row["solved"], row["penalty"]] for row in self.standings("nwerc")}
        self.assertEqual(ours, official)
        self.assertTrue(self.assert_export_imports_alike("nwerc")[-1]["data"]["finalized"])

    @needs_shared
    def test_euc_2025_has_its_official_first_solves(self):
        feed = SHARED / "contests/euc2025.ndjson"
        self.site.run("contest", "import", feed, "--id", "euc")
        events = [json.loads(line) for line in feed.read_text().splitlines() if line]
        awards = [event["data"] for event in events if event["type"] == "awards"]
        official = sorted((award["citation"][-1], *award["team_ids"]) for award in awards)
        self.assertEqual(len(official), 11)
        ours = [(cell["label"], row["id"]) for row in self.standings("euc") for cell in row["problems"] if cell.get("first")]
        self.assertEqual(sorted(ours), official)

    def test_a_start_is_stored_in_utc_and_shown_with_its_zone(self):
        self.site.environment["TZ"] = "UTC"
        settings = ("--start", "2127-01-09 09:00+08:00", "--duration", "3h", "--problems", "pushbox")
        self.assertIn("2127-01-09 09:00 UTC+08:00", self.site.run("contest", "create", "zoned", *settings).stdout)
        self.assertEqual(self.site.json("contest", "show", "zoned")["start"], "2127-01-09T01:00:00.000Z")
        self.assertEqual(self.site.json("contest", "extend", "zoned", "15m")["end"], "2127-01-09T04:15:00.000Z")
        self.assertEqual(self.site.json("contest", "copy", "zoned", "copied", "--start", "-1d")["phase"], "ended")
        self.site.run("contest", "delete", "zoned")
        self.assertIn("no contest zoned", self.site.run("contest", "standings", "zoned", status=2).stderr)
        self.assertIn("no contest zoned", self.site.run("rejudge", "--contest", "zoned", status=2).stderr)

    def test_a_frozen_contest_from_the_roster_to_the_exports(self):
        self.site.run("user", "import", "-", stdin="user,name,class\nann,=1+1,3A\nbob,李雷,3A\n")
        ann, bob = (self.site.run("user", "token", name).stdout.strip() for name in ("ann", "bob"))
        server = self.site.serve()
        self.addCleanup(server.stop)
        settings = ("--start", "now", "--duration", "3h", "--freeze", "3h", "--problems", "pushbox", "--classes", "3A")
        self.site.run("contest", "create", "live", *settings)
        right = solution("pushbox", "accepted/reference.cpp")
        self.assertEqual(server.judge(bob, "pushbox", "int main() {}")["verdict"], "WA")
        solved = server.judge(bob, "pushbox", right, contest="live")
        self.assertEqual(solved["verdict"], "AC")

        self.assertNotIn("verdict", server.api(f"/api/v1/submissions/{solved['id']}", ann)[1])
        self.assertEqual(results(self.standings("live", "--public")), [(1, "ann", 0, 0, 0), (1, "bob", 0, 0, 0)])
        winner = self.standings("live")[0]
        self.assertEqual((winner["id"], winner["penalty"] - winner["last_solve"]), ("bob", 20))

        sheet = self.site.run("contest", "standings", "live", "--csv").stdout
        self.assertEqual(sheet[0], "\ufeff")
        self.assertEqual([row["name"] for row in csv.DictReader(io.StringIO(sheet[1:]))], ["李雷", "'=1+1"])
        self.site.run("contest", "export-sources", "live", self.site.folder / "live.zip")
        with zipfile.ZipFile(self.site.folder / "live.zip") as archive:
            self.assertEqual(len(archive.namelist()), 3)
            self.assertEqual(archive.read(f"live/bob/A-{solved['id']}-AC.cpp"), right.read_bytes())
        self.assertEqual(self.site.json("contest", "review", "live")[0]["verdicts"], {"AC": 1, "WA": 1})

        self.site.run("contest", "announce", "live", "Ten minutes left")
        self.assertEqual(self.site.json("contest", "clarifications", "live")[0]["answer"], "Ten minutes left")
        self.site.run("contest", "mark", "live", "bob", "unofficial")
        self.assertEqual([(row["rank"], row["id"]) for row in self.standings("live")], [(None, "bob"), (1, "ann")])
        self.assertIsNone(self.assert_export_imports_alike("live")[-1]["data"]["finalized"])
