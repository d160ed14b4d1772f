"""backup, restore, scheduled backups, and databases of other formats."""

import itertools
import re
import sqlite3
import stat
import threading
import unittest
from contextlib import closing

from client import Client
from cluster import RIGHT, WRONG, SumSiteTest, metric
from harness import ROOT, Site, wait_for


def query(file, statement):
    with closing(sqlite3.connect(file)) as db:
        return db.execute(statement).fetchall()


class Backup(SumSiteTest):
    def empty_site(self):
        site = Site()
        self.addCleanup(site.close)
        return site

    def test_a_backup_under_load_restores_to_the_same_standings_and_sources(self):
        site = self.new_site("limits.submissions_per_minute = 100000")
        tokens = [site.student, site.add_user("bob")]
        site.run("contest", "create", "cup", "--start", "now", "--duration", "3h", "--problems", "sum")
        server = site.serve("--slots", "1")
        sent, done = {}, threading.Event()

        def submit(token, source, **fields):
            source += f"// {next(serial)}\n"
            sent[server.submit(token, "sum", source, language="c", **fields)] = source

        def keep_submitting():
            while not done.wait(0.005):
                submit(site.admin, RIGHT)

        serial = itertools.count()
        for token, source in [(tokens[0], WRONG), (tokens[0], RIGHT), (tokens[1], WRONG)]:
            submit(token, source, contest="cup")
        server.result(site.admin, 2), server.result(site.admin, 3)
        standings = site.json("contest", "standings", "cup")
        self.assertEqual([(row["id"], row["solved"]) for row in standings], [("ada", 1), ("bob", 0)])

        load = threading.Thread(target=keep_submitting)
        load.start()
        try:
            wait_for(lambda: len(sent) > 10)
            before = set(sent)
            site.run("backup", site.folder / "copy.db")
        finally:
            done.set()
            load.join()
        self.assertGreater(len(sent), len(before))
        server.stop()

        restored = self.empty_site()
        restored.run("restore", site.folder / "copy.db")
        self.assertEqual(restored.json("contest", "standings", "cup"), standings)
        sources = dict(query(restored.data / "gavel.db", "SELECT submission, CAST(bytes AS TEXT) FROM sources"))
        self.assertEqual(sources, {number: sent[number] for number in range(1, max(*sources, *before) + 1)})
        self.assertEqual(query(restored.data / "gavel.db", "SELECT count(*) FROM judgings"), [(len(sources),)])
        self.assertEqual(query(restored.data / "gavel.db", "PRAGMA journal_mode"), [("wal",)])
        self.assertEqual(restored.serve().result(site.admin, max(before))["verdict"], "AC")

    def test_backup_replaces_only_its_own_kind(self):
        site = self.new_site()
        copy, notes = site.folder / "copy.db", site.write("notes.txt", "precious")
        site.run("backup", copy)
        site.run("backup", copy)
        self.assertEqual(stat.S_IMODE(copy.stat().st_mode), 0o600)
        for target in (notes, site.folder, site.folder / "missing/copy.db"):
            site.run("backup", target, status=2)
        site.run("backup", "--force", site.data / "gavel.db", status=2)
        self.assertEqual(notes.read_text(), "precious")
        # As when "backup" is typed for "restore" on a new machine.
        site.sql("UPDATE options SET value = 'another' WHERE name = 'secret_seed'")
        self.assertIn("--force", site.run("backup", copy, status=2).stderr)
        site.run("backup", "--force", copy)

    def test_restore_refuses_a_bad_file_and_creates_nothing(self):
        whole = self.new_site().prepared.read_bytes()
        site = self.empty_site()
        foreign = site.folder / "foreign.db"
        query(foreign, "CREATE TABLE other (x)")
        files = {
            "no file": site.folder / "missing.db",
            "empty": site.write("empty.db", ""),
            "not a database": site.write("text.db", "some text\n" * 100),
            "not gavel's": foreign,
            "malformed": site.write("short.db", whole[: len(whole) // 2]),
            "have changed": site.write("flipped.db", whole.replace(b"Add $a$", b"Add $c$")),
            "newer release": site.write("newer.db", whole[:60] + (999).to_bytes(4, "big") + whole[64:]),
        }
        for cause, file in files.items():
            self.assertIn(cause, site.run("restore", file, status=2).stderr)
            self.assertFalse(site.data.exists(), cause)

    def test_restore_replaces_data_only_when_told_and_keeps_it(self):
        site = self.new_site()
        site.sql("UPDATE users SET display_name = 'Later' WHERE name = 'ada'")
        server = site.serve("--slots", "0")
        self.assertIn("Stop it first", site.run("restore", "--force", site.prepared, status=2).stderr)
        server.submit(site.admin, "sum", RIGHT)
        server.stop(kill=True)  # So the submission is in the log only.
        self.assertIn("--force", site.run("restore", site.prepared, status=2).stderr)

        kept = site.json("restore", "--force", site.prepared)["replaced"]
        state = "SELECT display_name, (SELECT count(*) FROM submissions) FROM users WHERE name = 'ada'"
        self.assertEqual([query(kept, state), site.sql(state)], [[("Later", 1)], [("ada", 0)]])

        (site.data / "gavel.db").write_bytes(b"ruined" * 1000)
        site.run("restore", "--force", site.prepared)
        self.assertEqual(site.sql(state), [("ada", 0)])

    def test_scheduled_backups_keep_the_newest_and_a_failure_is_shown(self):
        site = self.new_site('[backup]\nevery_minutes = 60\nkeep = 2\ndirectory = "copies"')
        old = [site.write(f"copies/scheduled-2020-01-0{day}T00-00-00.000Z.db", "") for day in (1, 2, 3)]
        other = site.write("copies/mine.db", "")
        server = site.serve("--slots", "0")
        wait_for(lambda: not old[1].exists(), "the old backups to go")
        files = sorted(other.parent.iterdir())
        self.assertEqual(files[:-1], [other, old[2]])
        self.assertEqual(query(files[-1], "SELECT count(*) FROM problems WHERE id = 'sum'"), [(1,)])
        self.assertAlmostEqual(metric(site, server, "last_backup_timestamp_seconds"), files[-1].stat().st_mtime, delta=300)
        server.stop()

        site.write("gavel.toml", '[backup]\nevery_minutes = 60\ndirectory = "copies/mine.db"')
        site.serve("--slots", "0")
        site.wait_for_log("The scheduled backup fails")

    def test_by_default_a_backup_is_taken_and_an_admin_can_download_it(self):
        site = self.new_site()
        site.add_user("keeper", admin=True)
        keeper = Client(site.serve("--slots", "0"), "keeper")
        address = wait_for(lambda: re.search(r'href="(/admin/backups/files/scheduled[^"]+)"', keeper.get("/admin/backups").text))[1]
        elsewhere = self.empty_site()
        elsewhere.run("restore", elsewhere.write("download.db", keeper.get(address).body))
        self.assertEqual(elsewhere.json("user", "list"), site.json("user", "list"))
        self.assertEqual(keeper.get("/admin/backups/files/..%2Fgavel.db").status, 404)

    def test_an_upgrade_takes_a_backup_first(self):
        site = self.new_site()
        database = site.data / "gavel.db"
        database.unlink()
        with closing(sqlite3.connect(database)) as db:
            db.executescript(min((ROOT / "judge/store/migrations").iterdir()).read_text())
            db.executescript(f"PRAGMA application_id = {0x6761766C}; PRAGMA user_version = 1")
            db.executescript("INSERT INTO users (name, display_name, password_hash, created_at) VALUES ('old', 'Old', '', 0)")
        self.assertEqual([user["name"] for user in site.json("user", "list")], ["old"])
        (backup,) = (site.data / "backups").iterdir()
        self.assertEqual([query(backup, "PRAGMA user_version"), query(backup, "SELECT name FROM users")], [[(1,)], [("old",)]])

    def test_a_newer_database_is_refused_untouched(self):
        site = self.new_site()
        site.sql("PRAGMA user_version = 999")
        before = (site.data / "gavel.db").read_bytes()
        for command in (["user", "list"], ["serve", "--listen", "127.0.0.1:0"]):
            self.assertIn("newer release", site.run(*command, status=2).stderr)
        self.assertEqual((site.data / "gavel.db").read_bytes(), before)


if __name__ == "__main__":
    unittest.main()
