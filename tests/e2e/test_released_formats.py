"""Opens the database of every release, as scripts/make-format-fixture recorded it, and finds everything whole."""

import json
import lzma
import sqlite3
import unittest
from contextlib import closing

from client import Client
from cluster import RIGHT
from harness import ROOT, Site

FIXTURES = sorted((ROOT / "tests/e2e/fixtures/formats").glob("*.json.xz"))


def as_far_as(recorded, value):
    """The value without the members that later releases have added."""
    if isinstance(recorded, dict) and isinstance(value, dict):
        return {key: as_far_as(recorded[key], value[key]) for key in recorded if key in value}
    if isinstance(recorded, list) and isinstance(value, list) and len(recorded) == len(value):
        return [as_far_as(*pair) for pair in zip(recorded, value)]
    return value


class ReleasedFormats(unittest.TestCase):
    def test_every_release_is_read(self):
        self.assertTrue(FIXTURES)
        for file in FIXTURES:
            with self.subTest(file.name), closing(Site()) as site:
                self.check(site, json.loads(lzma.decompress(file.read_bytes())))

    def check(self, site, fixture):
        with closing(sqlite3.connect(site.folder / "old.db")) as db:
            db.executescript(fixture["sql"])
        site.run("restore", site.folder / "old.db")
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
        result = server.judge(fixture["tokens"]["coach"], "sum", RIGHT, language="c")
        self.assertEqual((result["id"], result["verdict"], len(result["tests"])), (7, "AC", 4))


if __name__ == "__main__":
    unittest.main()
