"""Endless loops in homework, on the server's own slot and on a worker's."""

import unittest

from cluster import RIGHT, Nats, SumSiteTest, adder, import_sum

TESTS = {f"secret/{n}": (n, n) for n in range(1, 6)}
LOOP = adder("for (volatile int i = 0; a != 3;) i = a")  # Only the third test ends.


class GivingWay(SumSiteTest):
    def setUp(self):
        self.site = site = self.new_site()
        import_sum(site, "five", TESTS)
        site.run("problem", "edit", "five", "--time-limit", "0.1")
        site.run("problem", "explanations", "five", "--off")
        site.run("class", "create", "3A")
        site.run("class", "add", "3A", "ada")
        site.run("homework", "create", "h", "--class", "3A", "--problems", "five", "--due", "+1d")
        # As each judging ends, how many tests the unfinished ones have had.
        site.sql("CREATE TABLE endings (submission, others)")
        site.sql(
            "CREATE TRIGGER ending AFTER UPDATE OF finished_at ON judgings BEGIN INSERT INTO endings "
            "SELECT new.submission, total(json_array_length(tests_so_far)) FROM judgings; END"
        )

    def submit_all(self, server):
        return [server.submit(self.site.student, "five", source, language="c") for source in (LOOP, LOOP, RIGHT)]

    def check(self, server, submissions):
        *loops, right = (server.result(self.site.student, submission) for submission in submissions)
        self.assertEqual(right["verdict"], "AC")
        self.assertEqual(self.site.sql("SELECT * FROM endings")[0], (submissions[-1], 2))
        for loop in loops:
            self.assertEqual([test["verdict"] for test in loop["tests"]], ["TLE", "TLE", "AC", "TLE", "TLE"])
            self.assertEqual((loop["verdict"], loop["score"]), ("TLE", 20))

    def test_a_right_program_waits_for_one_test_of_each_loop(self):
        idle = self.site.serve("--slots", "0")
        submissions = self.submit_all(idle)
        idle.stop()
        self.check(self.site.serve("--slots", "1"), submissions)

    def test_the_same_on_a_worker(self):
        nats = self.site.keep(Nats(self.site)).start()
        server = self.site.serve("--slots", "0", "--nats", nats.url)
        submissions = self.submit_all(server)
        self.site.worker("one", nats.url).start()
        self.check(server, submissions)


if __name__ == "__main__":
    unittest.main()
