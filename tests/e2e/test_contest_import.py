"""A real contest's folder or archive becomes a contest in one step."""

import html
import shutil
from datetime import datetime, timezone

from client import Client
from contests import ADD, MULTIPLY, feed
from harness import SiteTest, wait_for

CONTEST = "id: autumn\nname: Autumn Final\nstart_time: 2020-01-01T10:00:00+01\nduration: 4:00:00.000\nscoreboard_freeze_duration: 0:30:00\npenalty_time: 10\n"
PROBLEMS = "- {id: times, label: A, rgb: '#FF0', time_limit: 1.5}\n- {id: add, label: X, rgb: '\"><b>', time_limit: 1}\n"
HOUR = 3_600_000


class ContestImport(SiteTest):
    def folder(self, name, files, problems=("add", "times"), base=3):
        for problem in problems:
            self.site.write(f"{name}/{problem}/problem.yaml", f"name: {problem.title()}\n")
            self.site.write(f"{name}/{problem}/data/secret/1.in", f"{base} 4\n")
            self.site.write(f"{name}/{problem}/data/secret/1.ans", f"{base * 4 if problem == 'times' else base + 4}\n")
        for path, text in files.items():
            self.site.write(f"{name}/{path}", text)
        return self.site.folder / name

    def imported(self, folder, *options, **run):
        contest = self.site.json("contest", "import", folder, *options, **run)
        for problem in contest["problems"]:
            if problem["id"]:
                self.addCleanup(self.site.run, "problem", "delete", problem["id"], "--force", status=None)
        self.addCleanup(self.site.run, "contest", "delete", contest["id"])
        return contest

    def time_limits(self):
        return {problem["id"]: problem["time_limit_ms"] for problem in self.site.json("problem", "list")}

    @staticmethod
    def columns(contest):
        return [(problem["label"], problem["id"]) for problem in contest["problems"]]

    def test_the_folder_gives_all_but_the_start(self):
        saved_on_windows = "\ufeff" + PROBLEMS.replace("\n", "\r\n")
        folder = self.folder("whole", {"contest.yaml": CONTEST, "problems.yaml": saved_on_windows}, ("add", "times", "spare"))
        contest = self.imported(folder, "--start", "+1h")
        self.assertEqual(self.columns(contest), [("A", "times"), ("X", "add")])
        settings = {key: contest[key] for key in ("id", "title", "phase", "rules", "duration_ms", "freeze_ms", "penalty")}
        self.assertEqual(settings, {"id": "autumn", "title": "Autumn Final", "phase": "scheduled", "rules": "icpc",
                                    "duration_ms": 4 * HOUR, "freeze_ms": HOUR // 2, "penalty": 10})
        limits = self.time_limits()
        self.assertEqual((limits["times"], limits["add"], "spare" in limits), (1500, 1000, False))
        self.assertEqual(self.site.json("judge", "times", self.site.write("times.py", MULTIPLY))["verdict"], "AC")

    def test_only_a_contest_that_is_still_to_end_waits_for_a_thaw(self):
        folder = self.folder("past", {"contest.yaml": CONTEST, "problems.yaml": PROBLEMS})
        self.assertFalse(self.imported(folder)["frozen"])
        self.assertTrue(self.imported(folder, "--id", "late", "--start", "-225m")["frozen"])

    def test_importing_only_the_problems_takes_their_time_limits_too(self):
        self.site.run("problem", "import", self.folder("bank", {"problems.yaml": "- {id: alone, time_limit: 0.5}\n"}, ("alone", "other")))
        self.assertEqual((self.time_limits()["alone"], self.time_limits()["other"]), (500, 2000))

    def test_cms_gives_the_order_the_length_and_ioi_rules(self):
        listing = "name: camp\ndescription: Day 1\nstart: 1600000000\nstop: 1600010800\ntasks: [times, add]\n"
        contest = self.imported(self.folder("cms", {"contest.yaml": listing}))
        self.assertEqual(self.columns(contest), [("A", "times"), ("B", "add")])
        self.assertEqual((contest["id"], contest["title"], contest["rules"], contest["duration_ms"]), ("camp", "Day 1", "ioi", 3 * HOUR))
        self.assertEqual(datetime.fromisoformat(contest["start"]), datetime.fromtimestamp(1_600_000_000, timezone.utc))

    def test_another_problem_of_the_same_id_is_kept_and_a_second_import_makes_no_copy(self):
        self.imported(self.folder("first", {}, ("add",)), "--start", "+1h")
        second = self.folder("second", {}, ("add",), base=5)
        for contest in ("second", "again"):
            self.assertEqual(self.columns(self.imported(second, "--start", "+1h", "--id", contest)), [("A", "add-2")])
        self.assertEqual(self.site.run("test", "show", "add", "secret/1").stdout, "3 4\n")

    def test_a_missing_problem_is_named_and_the_others_keep_their_labels(self):
        folder = self.folder("gap", {"contest.yaml": CONTEST, "problems.yaml": PROBLEMS}, ("add",))
        self.assertEqual(self.columns(self.imported(folder, status=2)), [("X", "add")])

    def test_a_refused_contest_leaves_no_problems(self):
        folder = self.folder("refused", {}, ("left",))
        self.assertIn("needs a start", self.site.run("contest", "import", folder, status=2).stderr)
        self.assertIn("no class", self.site.run("contest", "import", folder, "--start", "now", "--classes", "none", status=2).stderr)
        self.assertNotIn("left", self.time_limits())

    def test_an_archive_with_a_feed_brings_ghosts_in_the_browser(self):
        listing = PROBLEMS.replace("label: X", "label: B")
        folder = self.folder("packed", {"contest.yaml": CONTEST, "problems.yaml": listing, "event-feed.ndjson": feed(["Red"], [(0, "B", 0)])})
        archive = shutil.make_archive(folder, "zip", folder.parent, folder.name)
        self.site.add_user("coach", admin=True)
        token = self.site.add_user("student")
        server = self.site.serve()
        self.addCleanup(server.stop)
        coach, student = Client(server, "coach"), Client(server, "student")
        with open(archive, "rb") as file:
            job = coach.post("/admin/contests/import", {"id": "race", "start": "+1h"}, {"file": ("packed.zip", file.read())})
        wait_for(lambda: "Imported 1 teams and 1 submissions" in coach.get(job.headers["Location"]).text, "the import")
        self.assertIn('"/admin/contests" aria-current="true"', html.unescape(coach.get(job.headers["Location"]).text))
        for problem in ("add", "times"):
            self.addCleanup(self.site.run, "problem", "delete", problem, "--force")
        self.addCleanup(self.site.run, "contest", "delete", "race")
        self.assertEqual(student.get("/problems/add").status, 404)

        self.site.run("contest", "edit", "race", "--start", "now", "--problems", "A=times,B=add")
        self.assertEqual(server.judge(token, "add", ADD, language="python3", contest="race")["verdict"], "AC")
        self.assertEqual({row["name"]: row["solved"] for row in self.site.json("contest", "standings", "race")}, {"Red": 1, "student": 1})
        board = student.get("/contests/race/scoreboard").text
        self.assertIn('fill="#ffff00"', board)
        self.assertEqual(board.count("<rect"), board.count('fill="#ffff00"'))
