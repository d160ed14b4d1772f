"""What one server survives: signals, a second server, a full disk, a locked database and its own failures."""

import errno
import os
import resource
import shutil
import sqlite3
import unittest
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from client import Client
from cluster import RIGHT, SumSiteTest, adder, hashes_query, import_sum, start_slow_job
from harness import wait_for

SUBMIT = "/problems/sum/submit"


def form_for(browser, source):
    return {**browser.get("/problems/sum").hidden_fields(), "source": source, "language": "c"}


class Durability(SumSiteTest):
    def test_being_killed_or_stopped_is_no_try_however_often(self):
        site = self.new_site()
        server = site.serve("--slots", "1")
        submission = start_slow_job(site, server)
        for kill in (True, False, True, True):
            self.assertEqual(server.stop(kill), -9 if kill else 0)
            server = site.serve("--slots", "1")
        self.assertEqual(server.result(site.admin, submission)["verdict"], "AC")
        self.assertEqual(site.sql("SELECT verdict, failures FROM judgings"), [("AC", 0)])

    def test_sigterm_does_not_wait_for_a_running_test(self):
        site = self.new_site()
        server = site.serve("--slots", "1")
        start_slow_job(site, server, adder("if (a > 1) pause()"))
        self.assertEqual(server.stop(), 0)
        self.assertEqual(site.sql("SELECT verdict, failures FROM judgings"), [(None, 0)])

    def test_a_second_server_is_refused_and_disturbs_nothing(self):
        site = self.new_site()
        server = site.serve("--slots", "1")
        submission = start_slow_job(site, server)
        started = site.sql("SELECT started_at FROM judgings")
        self.assertIn("Another gavel server", site.run("serve", "--listen", "127.0.0.1:0", status=2).stderr)
        self.assertEqual(server.result(site.admin, submission)["verdict"], "AC")
        self.assertEqual(site.sql("SELECT started_at FROM judgings"), started)

    def test_failing_judging_ends_in_a_judge_error_and_a_double_click_submits_once(self):
        site = self.new_site()
        import_sum(site, "broken", {"secret/1": (os.getpid(), 900)})
        site.sql(f"DELETE FROM chunks WHERE hash IN ({hashes_query('broken', 'input')})")
        server = site.serve("--slots", "1")
        broken = server.submit(site.admin, "broken", RIGHT, language="c")
        browser = Client(server, "ada")
        with ThreadPoolExecutor() as clicks:
            replies = list(clicks.map(browser.post, [SUBMIT] * 4, [form_for(browser, RIGHT)] * 4))
        self.assertEqual({reply.headers["Location"] for reply in replies}, {f"/submissions/{broken + 1}"})
        self.assertEqual([server.result(site.admin, n)["verdict"] for n in (broken, broken + 1)], ["JE", "AC"])
        self.assertEqual(server.log.read_text().count("judging failed"), 3)
        self.assertEqual(site.sql("SELECT count(*) FROM submissions"), [(2,)])

    def test_deleting_the_cache_is_no_try_however_often(self):
        site = self.new_site()
        cache = site.folder / "cache"
        site.environment["GAVEL_CACHE"] = str(cache)
        server = site.serve("--slots", "1")
        submission = start_slow_job(site, server)
        for times in range(1, 5):
            wait_for(lambda: "progress" in (now := server.api(f"/api/v1/submissions/{submission}", site.admin)[1]) and now["progress"]["done"])
            shutil.rmtree(cache, ignore_errors=True)
            site.wait_for_log("the cache was deleted", times)
        self.assertEqual(server.result(site.admin, submission)["verdict"], "AC")
        self.assertEqual(site.sql("SELECT failures FROM judgings"), [(0,)])


class StorageOutage(SumSiteTest):
    def check_outage(self, site, server, begin, cause):
        """`begin` starts the outage, and returns the function that ends it."""
        browser = Client(server, "ada")
        source = RIGHT + "// <typed & kept>\n" * 5000
        form = form_for(browser, source)
        under_way = start_slow_job(site, server)
        end = begin()
        refusal = browser.post(SUBMIT, form)
        self.assertEqual(refusal.status, 503)
        self.assertIn(cause, refusal.text)
        self.assertEqual(refusal.text_areas()["source"], source)
        site.wait_for_log("Judging waits")
        self.assertIn("Judging is paused", browser.get("/problems").text)

        end()
        self.assertEqual(browser.post(SUBMIT, form).headers["Location"], f"/submissions/{under_way + 1}")
        self.assertEqual([server.result(site.admin, n)["verdict"] for n in (under_way, under_way + 1)], ["AC", "AC"])
        self.assertNotIn("Judging is paused", browser.get("/problems").text)
        self.assertNotIn("judging failed", server.log.read_text())

    def test_a_locked_database(self):
        site = self.new_site()
        server = site.serve("--slots", "1")
        with closing(sqlite3.connect(site.data / "gavel.db")) as other:
            self.check_outage(site, server, lambda: other.execute("BEGIN IMMEDIATE") and other.rollback, "locked")

    def test_a_limit_on_the_size_of_files(self):
        site = self.new_site()
        server = site.serve("--slots", "1")

        def limit(size):
            resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

        self.check_outage(site, server, lambda: limit(16384) or (lambda: limit(resource.RLIM_INFINITY)), "not saved")

    def test_a_full_disk(self):
        site = self.new_site()
        small_disk = f"mount -t tmpfs -o size=64m none '{site.data}' && cp '{site.prepared}' '{site.data}/gavel.db'"
        site.run_under(self, "--mount", *(["--map-root-user"] if os.geteuid() else []), script=small_disk)
        server = site.serve("--slots", "1")
        filler = Path(f"/proc/{server.process.pid}/root{site.data}/filler")

        def fill():
            with self.assertRaises(OSError) as full:
                filler.write_bytes(bytes(65 << 20))
            self.assertEqual(full.exception.errno, errno.ENOSPC)
            return filler.unlink

        self.check_outage(site, server, fill, "full")


if __name__ == "__main__":
    unittest.main()
