"""Tasks whose inputs are public, and that take outputs in place of a program."""

import re
import unittest

from client import Client
from harness import SiteTest, wait_for
from test_several_files import install_sum, unzipped, zipped

CHECKER = """import sys
right, given = (open(path).read().strip() for path in sys.argv[2:4])
print(1.0 if given == right else 0.5 if given == "half" else 0.0)
"""


def install_cms_task(site, name):
    """Two subtasks of two tests each, worth 40 and 60. The answer to test N is 10 + N."""
    site.write(f"{name}/task.yaml", f"name: {name}\ntitle: Outputs\nn_input: 4\noutput_only: True\n")
    site.write(f"{name}/gen/GEN", "#ST: 40\n0\n1\n#ST: 60\n2\n3\n")
    site.write(f"{name}/check/checker.py", CHECKER)
    for number in range(4):
        site.write(f"{name}/input/input{number}.txt", f"{number}\n")
        site.write(f"{name}/output/output{number}.txt", f"{10 + number}\n")
    site.run("problem", "import", "--visible", site.folder / name)


def right_outputs(*numbers):
    return {f"output_{number:03}.txt": f"{10 + number}\n" for number in numbers}


def listed(files):
    return [{"name": name, "source": text} for name, text in files.items()]


class OutputOnly(SiteTest):
    config = "[limits]\nsubmissions_per_minute = 100\n"

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        for name in ("outputs", "scored", "shared", "steps"):
            install_cms_task(cls.site, name)
        cls.token = cls.site.add_user("ann")
        cls.server = cls.site.serve()
        cls.ann = Client(cls.server, "ann")

    def send(self, files, problem="outputs"):
        status, reply = self.server.api("/api/v1/submissions", self.token, {"problem": problem, "files": listed(files)})
        return self.server.result(self.token, reply["id"]) if status == 201 else reply

    def status(self, problem):
        return next(each["status"] for each in self.server.api("/api/v1/problems", self.token)[1] if each["id"] == problem)

    def test_the_best_of_each_test_counts_in_a_contest_but_not_what_was_sent_before_it(self):
        def score():
            return self.site.json("contest", "standings", "final")[0]["score"]

        self.send(right_outputs(3), "scored")
        self.site.run("contest", "create", "final", "--start", "now", "--duration", "3h", "--problems", "scored",
                      "--rules", "ioi", "--users", "ann")
        first = self.send(right_outputs(0, 2), "scored")
        self.assertEqual((first["verdict"], first["score"], score()), ("WA", 0, 0))
        self.assertIn("were not sent: output_001.txt, output_003.txt.", first["compile_log"])
        self.send({**right_outputs(1), "output_000.txt": "wrong"}, "scored")
        self.assertEqual(score(), 40)
        self.send({"output_003.txt": "half"}, "scored")
        self.assertEqual(score(), 70)
        self.assertIn("Your best so far: 70 of 100", self.ann.get("/problems/scored?contest=final").text)
        self.site.run("rejudge", "--contest", "final")
        wait_for(lambda: len(self.site.json("submission", "show", first["id"])["judgings"]) == 2, "the rejudge")
        self.assertEqual(score(), 70)
        self.site.run("submission", "ignore", first["id"], "--reason", "Not hers.")
        self.assertEqual(score(), 0)

    def test_a_team_shares_its_best_outputs(self):
        mate = self.site.add_user("ben")
        self.site.run("team", "create", "pair", "--members", "ann,ben")
        self.site.run("contest", "create", "pairs", "--start", "now", "--duration", "3h", "--problems", "shared", "--teams", "pair")
        self.send(right_outputs(0, 2), "shared")
        body = {"problem": "shared", "files": listed(right_outputs(1, 3))}
        self.server.result(mate, self.server.api("/api/v1/submissions", mate, body)[1]["id"])
        self.assertEqual(self.site.json("contest", "standings", "pairs")[0]["solved"], 1)
        self.assertIn("Your best so far: 100 of 100", self.ann.get("/problems/shared?contest=pairs").text)
        judgements = self.server.api("/api/contests/pairs/judgements", mate)[1]
        self.assertEqual([each["judgement_type_id"] for each in judgements], ["WA", "AC"])
        self.site.run("contest", "delete", "pairs")
        self.assertEqual(self.status("shared"), "solved")
        self.assertIn("Your best so far: 100 of 100", self.ann.get("/problems/shared").text)

    def test_several_submissions_solve_it_on_the_list_in_a_ladder_and_for_the_teacher(self):
        self.site.run("class", "create", "club")
        self.site.run("class", "add", "club", "ann")
        first = self.send(right_outputs(0, 2), "steps")
        self.assertEqual(self.status("steps"), "tried")
        self.assertIn("Your best so far: 0 of 100</b></p>", self.ann.get(f"/submissions/{first['id']}").text)
        last = self.send(right_outputs(1, 3), "steps")
        self.assertEqual((last["verdict"], self.status("steps")), ("WA", "solved"))
        self.assertRegex(self.ann.get(f"/submissions/{last['id']}").text, "100 of 100</b> <span[^>]*>Solved")
        self.site.run("ladder", "create", "climb", "--class", "club", "--problems", "All: steps")
        self.assertIn("1/1", self.site.run("ladder", "progress", "climb").stdout)
        self.site.add_user("wang")
        self.site.run("class", "add", "club", "wang", "--role", "teacher")
        form = Client(self.server, "wang").get("/admin/contests/new").text
        self.assertRegex(form, r'(?s)solved it: 1\.(?:(?!solved it).)*name="hidden_copy" value="steps"')
        self.site.run("submission", "ignore", first["id"], "--reason", "Not hers.")
        self.assertEqual(self.status("steps"), "tried")

    def test_a_student_downloads_the_inputs_and_sends_a_zip_but_never_sees_an_answer(self):
        inputs = unzipped(self.ann.get("/problems/outputs/inputs.zip").body)
        self.assertEqual(inputs, {f"input_{number:03}.txt": f"{number}\n" for number in range(4)})
        self.assertEqual(self.ann.get("/problems/outputs/inputs/4").text, "3\n")
        work = {**inputs, **right_outputs(0, 1, 2), "OUTPUT_003.TXT": "half", "solve.py": "", ".DS_Store": ""}
        reply = self.ann.post("/problems/outputs/submit", {}, {"file": ("a.zip", zipped({f"out/{n}": t for n, t in work.items()}))})
        self.assertEqual(self.server.result(self.token, reply.headers["Location"].rsplit("/", 1)[1])["score"], 70)
        page = self.ann.get(reply.headers["Location"]).text
        self.assertEqual(re.findall(r">(\d+)%<", page), ["100", "100", "100", "50"])
        install_sum(self.site)
        self.assertEqual([self.ann.get(f"/problems/sum/{path}").status for path in ("inputs.zip", "inputs/1")], [404, 404])

    def test_a_misnamed_file_and_a_program_get_a_plain_sentence(self):
        self.assertEqual(self.send({**right_outputs(0), "output1.txt": "11"})["error"],
                         "This task has no output named output1.txt. Rename that file or leave it out. "
                         "The names are output_000.txt to output_003.txt.")
        self.assertIn("takes your outputs, not a program", self.send({"solve.py": "print(10)"})["error"])
        self.assertEqual(self.send({**right_outputs(0, 1, 2, 3), "notes.txt": ""})["verdict"], "AC")

    def test_outputs_may_be_saved_as_windows_saves_them(self):
        saved = {name: text.replace("\n", "\r\n").encode(encoding)
                 for (name, text), encoding in zip(right_outputs(0, 1, 2, 3).items(), ("ascii", "utf-8-sig", "utf-16", "ascii"))}
        self.assertEqual(self.site.json("judge", "outputs", self.site.write("saved.zip", zipped(saved)))["score"], 100)

    def test_an_export_imports_as_the_same_task(self):
        self.site.run("problem", "export", "outputs", self.site.folder / "again.zip")
        self.site.run("problem", "import", self.site.folder / "again.zip", "--id", "again")
        paths = [self.site.write(f"mine/{name}", text) for name, text in {**right_outputs(0, 1, 2), "output_003.txt": "half"}.items()]
        self.assertEqual(self.site.json("judge", "again", *paths, status=1)["score"], 70)

    def test_outputs_cannot_go_through_several_passes(self):
        files = {"problem.yaml": "problem_format_version: 2025-09\nname: Two\ntype: [submit-answer, multi-pass]\n",
                 "data/secret/1.in": "1\n", "data/secret/1.ans": "1\n", "output_validator/check.py": "exit(43)\n"}
        for name, text in files.items():
            self.site.write(f"two/{name}", text)
        self.assertIn("several passes", self.site.run("problem", "import", self.site.folder / "two", status=2).stderr)

    def test_a_task_with_one_answer_takes_a_file_of_any_name_and_keeps_the_answer_secret(self):
        files = {"problem.yaml": "problem_format_version: 2025-09\nname: One\ntype: pass-fail submit-answer\n",
                 "submissions/accepted/print.py": "print(271828)\n", "submissions/accepted/given.txt": "271828\n",
                 "submissions/wrong_answer/print.py": "print(3)\n"}
        for name, text in files.items():
            self.site.write(f"one/{name}", text)
        self.site.run("problem", "import", "--visible", self.site.folder / "one")
        self.assertEqual([row["verdict"] for row in self.site.json("problem", "verify", "one")["submissions"]], ["AC", "AC", "WA"])
        self.assertEqual(self.server.judge(self.token, "one", "271828")["verdict"], "AC")
        wrong = self.send({"mine.txt": "3"}, "one")
        self.assertEqual(wrong["verdict"], "WA")
        self.assertNotIn("271828", str(wrong) + self.ann.get(f"/submissions/{wrong['id']}").text)


if __name__ == "__main__":
    unittest.main()
