"""Archiving, exporting and deleting a class."""

import csv
import io
import unittest
import zipfile

from client import Client
from contests import ADD, MULTIPLY, import_problems
from forms import open_page
from harness import SiteTest
from test_grade_book import send_form
from test_grades import words_on


def rows_in(archive: zipfile.ZipFile, name: str) -> list[dict[str, str]]:
    return list(csv.DictReader(io.StringIO(archive.read(name).decode("utf-8-sig"))))


class TermEnd(SiteTest):
    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        import_problems(cls.site)
        cls.server = cls.site.serve()
        cls.tokens = {name: cls.site.add_user(name) for name in ("wang", "li")}
        cls.wang, cls.li = (Client(cls.server, name) for name in cls.tokens)

    def new_class(self, name: str, *students: str, teacher: str = "wang") -> str:
        """With the homework NAME-hw. Returns the code for joining."""
        code = self.site.json("class", "create", name)["code"]
        self.tokens |= {student: self.site.add_user(student) for student in students if student not in self.tokens}
        self.site.run("class", "add", name, teacher, "--role", "teacher")
        self.site.run("class", "add", name, *students)
        self.site.run("homework", "create", f"{name}-hw", "--class", name, "--problems", "sum,product", "--due", "+1d")
        return code

    def send(self, student: str, source: str, problem: str = "sum") -> int:
        return self.server.judge(self.tokens[student], problem, source, language="python3")["id"]

    def test_an_archived_class_keeps_its_grades_until_it_is_taken_out(self) -> None:
        site, wang = self.site, self.wang
        code = self.new_class("old", "ann")
        self.send("ann", ADD)
        site.run("user", "import", site.write("before.csv", "username,class\nann,old\n"))
        site.run("contest", "create", "final", "--classes", "old", "--start", "now", "--duration", "1h", "--problems", "pushbox")
        self.assertEqual(site.json("class", "archive", "old", "--dry-run"), {"closing": ["old-hw"], "in_the_way": ["final"], "unreleased": [], "shared": []})
        self.assertIn("End it or delete it first", site.run("class", "archive", "old", status=2).stderr)
        site.run("contest", "end", "final")
        before = site.json("class", "grades", "old")
        self.assertEqual(send_form(wang, "/classes/old/end", "POST /classes/{id}/end").status, 303)

        self.send("ann", MULTIPLY, "product")
        # Next year, the site's roster moves her on, and the problem changes.
        site.run("user", "import", site.write("after.csv", "username,class\nann,older\n"))
        site.run("test", "add", "sum", site.write("odd.in", "1 1\n"), "--answer", site.write("odd.ans", "3\n"), "--name", "odd")
        site.run("rejudge", "--problem", "sum")
        site.run("test", "remove", "sum", "odd")
        self.assertEqual(site.json("class", "grades", "old"), before)
        ann = Client(self.server, "ann")
        self.assertNotIn("old-hw", ann.get("/").text)
        self.assertIn("Archived old", words_on(ann, "/classes"))
        self.assertRegex(words_on(ann, "/classes/old/students/ann"), "is archived.*old-hw.* 50")
        self.assertNotIn("/release", wang.get("/homework/old-hw/marking").text)
        self.assertIn("is archived", self.li.post("/join", {"code": code}).text)
        for change in (
            "class add old li",
            "class edit old --drop-lowest 1",
            "homework create more --class old --problems sum --due +1d",
            "homework override old-hw ann --grade 1",
            "homework delete old-hw",
            "contest extend final 2h",
            "contest edit final --weight 3",
            "contest mark final ann disqualified",
            "contest create more --classes old --start now --duration 1h --problems sum",
            "rejudge --contest old-hw",
        ):
            self.assertIn("is archived", site.run(*change.split(), status=2).stderr, change)
        site.run("class", "create", "new")
        site.run("homework", "copy", "old-hw", "--class", "new", "--shift", "26w")
        site.run("contest", "copy", "final", "final2", "--classes", "new", "--start", "+100d")

        site.run("class", "unarchive", "old")
        self.assertEqual(site.json("class", "grades", "old")[0]["open"], {"old-hw": 100})

    def test_the_export_holds_what_its_teacher_may_read(self) -> None:
        site = self.site
        self.new_class("zip", "con")
        self.new_class("other", "eve", teacher="li")
        site.run("contest", "create", "both", "--classes", "zip,other", "--start", "now", "--duration", "1h", "--problems", "pushbox")
        site.run("homework", "edit", "zip-hw", "--hand-share", "50")
        counted, wrong = self.send("con", ADD), self.send("con", MULTIPLY)
        for student in ("con", "eve"):
            self.send(student, "print('for both')", "pushbox")
        site.run("contest", "end", "both")
        site.run("homework", "mark", "zip-hw", "con", "--mark", "80")
        self.assertEqual(self.wang.post(f"/submissions/{counted}/comments", {"line": "1", "text": "Tidy, 好"}).status, 303)

        self.assertEqual(self.li.get("/classes/zip/export.zip").status, 404)
        with zipfile.ZipFile(io.BytesIO(self.wang.get("/classes/zip/export.zip").body)) as archive:
            folder = "students/%63on/zip-hw/sum"
            sheets = {"members.csv", "term.csv", "work.csv", *(f"work/zip-hw/{name}.csv" for name in ("grades", "submissions", "comments"))}
            self.assertEqual(set(archive.namelist()), sheets | {f"{folder}/{counted}-counted.py", f"{folder}/{wrong}.py"})
            self.assertEqual(archive.read(f"{folder}/{counted}-counted.py").decode(), ADD)
            self.assertEqual([(row["score"], row["mark"]) for row in rows_in(archive, "work/zip-hw/grades.csv")], [("65", "80")])
            self.assertEqual([row["comment"] for row in rows_in(archive, "work/zip-hw/comments.csv")], ["Tidy, 好"])
        site.run("class", "export", "zip", site.folder / "zip.zip")
        with zipfile.ZipFile(site.folder / "zip.zip") as archive:
            for sheet in ("grades", "submissions"):
                self.assertEqual([row["id"] for row in rows_in(archive, f"work/both/{sheet}.csv")], ["con"])

    def test_deleting_takes_only_what_is_the_teachers(self) -> None:
        site, wang = self.site, self.wang
        code = self.new_class("gone", "amy", "twice", "rival", "helper", "wanted")
        self.new_class("kept", "twice", teacher="li")
        self.assertIn("are invited", self.li.post("/classes/kept/roster", {"rows": "First name,Last name,Email address\nwanted,,wanted@school.example\n"}).text)
        site.run("class", "add", "gone", "helper", "--role", "assistant")
        site.run("class", "add", "gone", "helper")
        self.assertEqual(wang.post("/classes/gone/roster", {"rows": "username\nmade\n"}).status, 200)
        # Neither a new password nor a way through another class of hers makes this account hers.
        site.add_user("walker")
        Client(self.server, "walker").post("/join", {"code": code})
        site.run("class", "create", "detour")
        site.run("class", "add", "detour", "wang", "--role", "teacher")
        steps = [("gone/password", {"name": "walker"}), ("detour/members", {"names": "walker", "role": "student"}), ("gone/remove", {"name": "walker"})]
        for form, fields in (*steps, ("gone/members", steps[1][1]), ("detour/remove", steps[2][1])):
            self.assertLess(wang.post(f"/classes/{form}", fields).status, 400, form)
        site.run("contest", "create", "cup", "--classes", "gone,kept", "--start", "now", "--duration", "1h", "--problems", "pushbox")
        in_cup = self.send("rival", "print(0)", "pushbox")
        site.run("contest", "end", "cup")
        self.send("twice", ADD)
        others_grades = site.json("class", "grades", "kept")

        address, kind = "/classes/gone/end/delete", "POST /classes/{id}/end/delete"
        self.assertEqual(self.li.get(address).status, 404)
        self.assertNotIn("an empty one", words_on(wang, address))
        self.assertRegex(
            words_on(wang, address),
            "Accounts that are deleted amy amy made made Accounts that stay wang wang Is or was .* helper helper Is or was .* "
            "rival rival Has work, .* twice twice Is in another class walker walker Was not made by your roster.* "
            "wanted wanted Is invited to another class",
        )
        self.assertEqual(site.json("class", "delete", "gone", "--with-students", "--dry-run")["accounts"], ["amy", "made", "walker"])
        old = open_page(wang, address).form(kind)
        sent = self.send("amy", ADD)
        self.assertEqual(old.send(wang, [*old.untouched(), ("confirmed", "on")]).status, 409)
        self.assertIn("tick the box", send_form(wang, address, kind).text)
        self.assertIn("still has homework", site.run("class", "delete", "gone", status=2).stderr)
        self.assertEqual(send_form(wang, address, kind, confirmed="on").status, 303)

        names = {user["name"] for user in site.json("user", "list")}
        self.assertEqual(names & {"amy", "made", "twice", "rival", "helper", "walker"}, {"twice", "rival", "helper", "walker"})
        site.run("submission", "show", str(sent), status=2)
        self.assertEqual(site.json("class", "grades", "kept"), others_grades)
        self.assertEqual(self.li.post("/classes", {"id": "gone"}).status, 303)
        self.assertEqual(self.li.get(f"/submissions/{in_cup}").status, 404)
        # Its list of classes holds only real ones, and saving that list gives it to nobody.
        self.assertEqual(site.json("contest", "show", "cup")["classes"], ["kept"])
        site.run("contest", "edit", "cup", "--classes", "kept")
        self.assertEqual(self.li.get(f"/submissions/{in_cup}").status, 404)
        self.assertEqual(site.json("class", "delete", "kept", "--with-students", "--dry-run")["shared"], ["cup"])
        self.assertEqual(site.json("homework", "list", "--class", "gone"), [])
        self.assertNotIn("cup", words_on(self.li, "/classes/gone/grades"))
        site.run("class", "delete", "gone")
        site.run("contest", "delete", "cup")
        self.assertEqual(self.li.get(f"/submissions/{in_cup}").status, 404)

    def test_a_teacher_who_deletes_her_only_class_can_teach_next_term(self) -> None:
        self.site.add_user("solo")
        code = self.new_class("only", "last", teacher="solo")
        solo, address = Client(self.server, "solo"), "/classes/only/end/delete"
        self.assertIn("an empty one of the same name", words_on(solo, address))
        self.assertEqual(send_form(solo, address, "POST /classes/{id}/end/delete", confirmed="on").status, 303)
        self.assertEqual([member["role"] for member in self.site.json("class", "members", "only")], ["teacher"])
        self.assertEqual(self.site.json("homework", "list", "--class", "only"), [])
        self.assertIn("No class has this code", self.li.post("/join", {"code": code}).text)
        self.assertIn("no longer be a teacher", solo.post("/classes/only/delete").text)
        self.assertEqual(solo.post("/classes", {"id": "spring"}).status, 303)
        self.assertEqual(solo.post("/classes/only/delete").status, 303)


if __name__ == "__main__":
    unittest.main()
