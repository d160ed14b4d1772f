"""Opens the database of every release, as scripts/make-format-fixture recorded it, and finds everything whole."""

import json
import lzma
import sqlite3
import unittest
from contextlib import closing

from client import Client
from cluster import RIGHT
from harness import BINARY, ROOT, Site
from interface import interface_of

FIXTURES = sorted((ROOT / "tests/e2e/fixtures/formats").glob("*.json.xz"))


# In the first release's tables: a finished contest of a class, a member who sent nothing, and one who came after it.
OLD_CLASSES = """
    UPDATE contests SET classes = '["初三 1/2", "emptied"]', start = start - 86400000;
    UPDATE users SET class_name = '初三 1/2' WHERE admin;
    INSERT INTO users (name, display_name, class_name, password_hash, created_at)
    VALUES ('idle', 'Idle', '初三 1/2', '', 1), ('later', 'Later', '初三 1/2', '', 1e14), ('visitor', 'V', '', '', 1);
"""
# No search would find this counterexample, so only the stored one can show it.
OLD_EXPLANATION = """
    INSERT INTO explanations (submission, judging, revision, explanation, released)
    SELECT id, judging, 'a hash', '{"kind": "counterexample", "remarks": [{"cause": "exit_status", "arguments": ["3"]},
        {"cause": "habit", "arguments": ["7"], "pattern": "Mend line {0}."}, {"cause": "leftover_state", "arguments": [], "pattern": ""}],
        "line": 0, "example": {"input": "40 2", "expected": "42", "output": "38", "cut": false, "minimal": true},
        "from_hidden_test": true}', 1 FROM submissions WHERE id = 1;
"""
# In the third release's tables: homework that has closed, an account made after that, and a comparison from the time of
# an earlier homework of that id.
OLD_HOMEWORK = """
    UPDATE contests SET kind = 2, classes = '["7A"]', start = start - 86400000, created_at = 2000;
    UPDATE users SET created_at = 1000;
    INSERT INTO users (id, name, display_name, password_hash, created_at)
    VALUES (90, 'idle', 'Idle', '', 3000), (91, 'later', 'Later', '', 1e14);
    INSERT INTO contest_entrants (contest, user) VALUES ('cup', 90), ('cup', 91);
    INSERT INTO jobs (key, kind, subject, started_at, findings)
    VALUES ('old', 'similarity', 'contest/cup', 1999, '{}'), ('own', 'similarity', 'contest/cup', 2001, '{}');
    INSERT INTO rejudges VALUES (90, 'contest cup', 0, 1999), (91, 'problem sum in contest cup', 0, 2001);
"""


def as_far_as(recorded, value):
    """The value without the members that later releases have added."""
    if isinstance(recorded, dict) and isinstance(value, dict):
        return {key: as_far_as(recorded[key], value[key]) for key in recorded if key in value}
    if isinstance(recorded, list) and isinstance(value, list) and len(recorded) == len(value):
        return [as_far_as(*pair) for pair in zip(recorded, value)]
    return value


def recorded_in(file):
    return json.loads(lzma.decompress(file.read_bytes()))


def restore_from(site, script):
    with closing(sqlite3.connect(site.folder / "old.db")) as db:
        db.executescript(script)
    site.run("restore", site.folder / "old.db")


class ReleasedFormats(unittest.TestCase):
    def test_every_release_is_read(self):
        self.assertTrue(FIXTURES)
        for file in FIXTURES:
            with self.subTest(file.name), closing(Site()) as site:
                self.check(site, recorded_in(file))

    def test_the_class_field_becomes_classes_with_their_contests_intact(self):
        with closing(Site()) as site:
            restore_from(site, recorded_in(FIXTURES[0])["sql"] + OLD_CLASSES)
            members = [(row["id"], row["role"]) for row in site.json("class", "members", "初三 1/2")]
            self.assertEqual(members, [("coach", "teacher"), ("idle", "student"), ("later", "student")])
            self.assertEqual(site.json("class", "members", "emptied"), [])
            site.run("user", "import", site.write("next.csv", "username,class\nidle,4A\nada,4A\n"))
            board = {row["id"]: row["class"] for row in site.json("contest", "standings", "cup")}
            self.assertEqual((board["idle"], board["ada"], "later" in board), ("初三 1/2", "", False))
            refused = site.run("user", "import", site.write("taken.csv", "username\nvisitor\n"), status=2)
            self.assertIn("registered themselves", refused.stderr)

    def test_old_homework_keeps_only_what_is_its_own(self):
        with closing(Site()) as site:
            restore_from(site, recorded_in(FIXTURES[2])["sql"] + OLD_HOMEWORK)
            scores = {row["id"]: row["score"] for row in site.json("homework", "grades", "cup")}
            self.assertEqual((scores["idle"], scores["later"]), (0, None))
            with closing(sqlite3.connect(site.data / "gavel.db")) as db:
                self.assertEqual(db.execute("SELECT key FROM jobs WHERE subject = 'contest/cup'").fetchall(), [("own",)])
                self.assertEqual(db.execute("SELECT id FROM rejudges WHERE id >= 90 AND scope LIKE '%cup'").fetchall(), [(91,)])

    def test_an_upgraded_site_is_closed(self):
        with closing(Site()) as site:
            restore_from(site, recorded_in(FIXTURES[2])["sql"])
            stranger, server = site.add_user("stranger"), site.serve()
            contests = [contest["id"] for contest in site.json("contest", "list")]
            self.assertTrue(contests)
            self.assertEqual({Client(server).get(f"/contests/{each}/scoreboard").status for each in contests}, {303})
            self.assertEqual({server.api(f"/api/v1/submissions/{number}", stranger)[0] for number in range(1, 7)}, {404})

    def test_an_explanation_stays_current(self):
        with closing(Site()) as site:
            restore_from(site, recorded_in(FIXTURES[1])["sql"] + OLD_EXPLANATION)
            self.assertRegex(site.run("submission", "explain", "1").stdout, r"(?s)40 2.*42.*38")
            explanation = site.json("submission", "explain", "1")
            self.assertEqual(explanation["cause"], "exit_status")
            self.assertRegex(explanation["message"], r"^Your program ends with exit status 3 instead of 0\. Mend line 7\. Each case passes alone")

    def test_what_the_manual_of_a_release_gave_is_still_there(self):
        released = {line for file in (ROOT / "tests/e2e/fixtures/interfaces").iterdir() for line in file.read_text().splitlines()}
        self.assertIn("gavel judge --explain", released)
        self.assertEqual(sorted(released - set(interface_of(BINARY, ROOT))), [])

    def check(self, site, fixture):
        restore_from(site, fixture["sql"])
        for output in fixture["outputs"]:
            command = output["command"]
            if "json" in output:
                self.assertEqual(as_far_as(output["json"], site.json(*command)), output["json"], command)
            else:
                self.assertEqual(site.run(*command).stdout, output["text"], command)
        self.assertEqual(site.json("rejudge", "--submission", "6")["changes"], [])

        server = site.serve()
        self.assertEqual(Client(server, "mei").get("/submissions/3").status, 200)
        self.assertEqual(server.result(fixture["tokens"]["ada"], 2)["verdict"], "AC")
        following = max(submission["id"] for submission in site.json("submission", "list")) + 1
        result = server.judge(fixture["tokens"]["coach"], "sum", RIGHT, language="c")
        self.assertEqual((result["id"], result["verdict"], len(result["tests"])), (following, "AC", 4))


if __name__ == "__main__":
    unittest.main()
