"""The data or the cache on a small file system that fills up: no false verdict, a reported trouble, and recovery."""

import errno
import json
import os
import shutil
import sqlite3
import subprocess
import unittest
from contextlib import closing
from pathlib import Path

from client import Client
from cluster import RIGHT, SumSiteTest
from harness import wait_for

KIB, MIB = 1 << 10, 1 << 20


def program_of(mib, number=0):
    """A right program that compiles to a file of about this size."""
    return f"char padding[{mib * MIB}] = {{{number + 1}}};\n{RIGHT}"


class SmallDisk:
    """A tmpfs on `folder`, in a mount namespace of its own that the site's commands enter from now on."""

    def __init__(self, test, site, folder):
        folder.mkdir(exist_ok=True)
        as_root, entering = (["--map-root-user"], ["--user", "--preserve-credentials"]) if os.geteuid() else ([], [])
        script = 'mount -t tmpfs -o size=64m,mode=700 none "$0" && echo mounted && exec cat'
        keeper = subprocess.Popen(["unshare", "--mount", *as_root, "sh", "-c", script, folder], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        test.addCleanup(keeper.communicate)
        if not keeper.stdout.readline():
            test.skipTest("this user may not mount a tmpfs")
        self.path = Path(f"/proc/{keeper.pid}/root{folder}")
        plain = site.command
        site.command = lambda *arguments: ["nsenter", f"--target={keeper.pid}", "--mount", *entering, *plain(*arguments)]

    def fill(self, leaving=0):
        with (self.path / "filler").open("ab", buffering=0) as filler:
            try:
                while True:
                    filler.write(bytes(MIB))
            except OSError as error:
                if error.errno != errno.ENOSPC:
                    raise
            filler.truncate(filler.tell() - leaving)

    def free(self):
        (self.path / "filler").unlink()


class FullDisk(SumSiteTest):
    def small_cache(self):
        site = self.new_site('languages = "languages.toml"')
        # A server would prepare Java anew in each empty cache, which takes seconds and much of this one.
        site.write("languages.toml", '[[language]]\nid = "java"\nname = "Java"\nlike = "c"\ntoolchain = ["/absent"]\n')
        site.environment["GAVEL_CACHE"] = str(site.folder / "cache")
        return site, SmallDisk(self, site, site.folder / "cache")

    def small_data(self):
        site = self.new_site()
        disk = SmallDisk(self, site, site.data)
        shutil.copy(site.prepared, disk.path / "gavel.db")
        return site, disk

    def assert_trouble(self, site, server, admin, part):
        trouble = f"The disk of the {part}"
        wait_for(lambda: trouble in admin.get("/admin").text, "the trouble on /admin")
        self.assertEqual(Client(server).get("/healthz").status, 503)
        failed = {check["name"]: check["detail"] for check in site.json("doctor", status=1)["checks"] if not check["ok"]}
        self.assertIn(trouble, failed[f"{part} disk"])
        self.assertLessEqual(set(failed), {f"{part} disk", "server"})

    def assert_recovery(self, site, server, admin, submissions):
        self.assertEqual({server.result(site.admin, each)["verdict"] for each in submissions}, {"AC"})
        wait_for(lambda: Client(server).get("/healthz").status == 200, "readiness")
        self.assertNotRegex(admin.get("/admin").text, "The disk of the|Judging is paused")
        self.assertNotRegex(server.log.read_text(), "judging failed|reinstall")

    def test_the_cache_fills_with_an_empty_queue(self):
        site, disk = self.small_cache()
        disk.fill(leaving=150 * KIB)
        server = site.serve("--slots", "1")
        admin = Client(server, "coach")
        self.assert_trouble(site, server, admin, "cache")
        waiting = [server.submit(site.admin, "sum", f"{RIGHT}// {n}", language="c") for n in range(3)]
        self.assertIn("Submissions are saved", admin.get("/problems").text)
        disk.free()
        self.assert_recovery(site, server, admin, waiting)

    def test_the_cache_fills_during_a_judging(self):
        site, disk = self.small_cache()
        disk.fill(leaving=20 * MIB)
        server = site.serve("--slots", "1")
        admin = Client(server, "coach")
        large = server.submit(site.admin, "sum", program_of(24), language="c")
        wait_for(lambda: "No space left" in admin.get("/admin").text, "the trouble on /admin")
        self.assertEqual(Client(server).get("/healthz").status, 503)
        disk.free()
        self.assert_recovery(site, server, admin, [large])
        self.assertEqual(site.sql("SELECT failures FROM judgings"), [(0,)])

    def test_a_command_gives_no_verdict_wherever_the_room_ends(self):
        site, disk = self.small_cache()
        outcomes = set()
        for leaving in (0, 4, 8, 16, 150, 600, 4000):
            disk.fill(leaving * KIB)
            done = site.run("judge", "sum", site.write("sum.c", f"{RIGHT}// {leaving}"), "--json", status=None)
            outcomes.add(json.loads(done.stdout)["verdict"] if done.stdout else done.stderr.count("No space left"))
        self.assertEqual(outcomes, {1, "AC"})

    def test_the_cache_takes_no_more_than_it_leaves_free(self):
        site, disk = self.small_cache()
        for number in range(5):
            site.run("judge", "sum", site.write("sum.c", program_of(10, number)))
            usage = shutil.disk_usage(disk.path)
            self.assertLessEqual(usage.used, usage.free)
        # What something else needs of the disk, it gives back.
        disk.fill(leaving=8 * MIB)
        site.serve("--slots", "1")
        self.assertGreater(shutil.disk_usage(disk.path).free, 12 * MIB)

    def test_the_data_fills_with_an_empty_queue(self):
        site, disk = self.small_data()
        server = site.serve("--slots", "1")
        admin = Client(server, "coach")
        disk.fill()
        self.assert_trouble(site, server, admin, "data")
        self.assertIn("new submissions may be refused", admin.get("/problems").text)
        status, _ = server.api("/api/v1/submissions", site.admin, {"problem": "sum", "source": RIGHT + " " * 200_000, "language": "c"})
        self.assertEqual(status, 503)
        disk.free()
        self.assert_recovery(site, server, admin, [server.submit(site.admin, "sum", RIGHT, language="c")])

    def test_a_backup_leaves_a_full_disk_however_the_server_ended(self):
        site, disk = self.small_data()
        for count, ending in enumerate(("stopped", "killed", "running"), 1):
            with self.subTest(ending):
                server = site.serve("--slots", "1")
                server.judge(site.admin, "sum", f"{RIGHT}// {ending}", language="c")
                if ending != "running":
                    server.stop(kill=ending == "killed")
                    # It is only an index, and a copied data directory may lack it.
                    (disk.path / "gavel.db-shm").unlink(missing_ok=True)
                disk.fill()
                site.run("backup", site.folder / "copy.db")
                with closing(sqlite3.connect(site.folder / "copy.db")) as copy:
                    self.assertEqual(copy.execute("SELECT verdict FROM judgings").fetchall(), [("AC",)] * count)
                disk.free()


if __name__ == "__main__":
    unittest.main()
