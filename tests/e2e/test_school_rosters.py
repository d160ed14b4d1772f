"""Rosters as Canvas and Moodle export them, the addresses and ids that they bring, and invitations."""

import csv
import io
import re
import sqlite3
import unittest
import zipfile
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing

from client import Client
from harness import PASSWORD, SHARED, Site, needs_shared

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Loops (71),Current Score
,,,,,Manual Posting,
    Points Possible,,,,,10.00,(read only)
"Lee, Ann",11,007,alee,CS1-A,9.00,90.00
"King, Bo, Jr.",12,008,bking@school.example,CS1-A and CS1-B,EX,
"Student, Test",99,,0123456789abcdef0123456789abcdef01234567,CS1-A and CS1-B,,
"""
MOODLE = '\ufeff"First name","Last name","Email address",Groups\n'


def workbook(text):
    """The same cells as .xlsx, with numbers as numbers."""

    def cell(value):
        return f"<c><v>{value}</v></c>" if re.fullmatch(r"[1-9][\d.]*", value) else f'<c t="inlineStr"><is><t>{value}</t></is></c>'

    rows = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in csv.reader(io.StringIO(text)))
    with zipfile.ZipFile(archive := io.BytesIO(), "w") as parts:
        parts.writestr("_rels/.rels", '<Relationships><Relationship Id="r1" Type="a/officeDocument" Target="xl/workbook.xml"/></Relationships>')
        parts.writestr("xl/workbook.xml", '<workbook xmlns:r="r"><sheets><sheet name="Grades" r:id="r1"/></sheets></workbook>')
        parts.writestr("xl/_rels/workbook.xml.rels", '<Relationships><Relationship Id="r1" Type="a/worksheet" Target="sheet.xml"/></Relationships>')
        parts.writestr("xl/sheet.xml", f"<worksheet><sheetData>{rows}</sheetData></worksheet>")
    return archive.getvalue()


class SchoolTest(unittest.TestCase):
    def setUp(self):
        self.site = Site()
        self.addCleanup(self.site.close)

    def load(self, content, *options, status=0):
        return self.site.run("user", "import", "-", *options, stdin=content, status=status).stderr

    def users(self, *fields):
        return {user["name"]: tuple(user[field] for field in fields) for user in self.site.json("user", "list")}

    def members(self, group):
        return {member["id"]: member["role"] for member in self.site.json("class", "members", group)}

    def teach(self, name, group):
        self.site.add_user(name)
        self.site.run("class", "create", group)
        self.site.run("class", "add", group, name, "--role", "teacher")


class Exports(SchoolTest):
    @needs_shared
    def test_both_platforms_give_the_same_accounts(self):
        for name in ("canvas", "moodle"):
            self.load((SHARED / f"inputs/rosters/{name}.csv").read_bytes())
        users = self.users("display_name", "email", "student_number", "platform_id")
        self.assertEqual(list(users), ["ivarga", "tokoye"])
        self.assertEqual(users["ivarga"], ("Ilka Varga", "ivarga@school.example", "730011001", "48113"))

    def test_canvas_gives_students_only_and_sections_take_nobody_out_of_a_class(self):
        self.site.run("class", "create", "CS1")
        self.load(CANVAS, "--class", "CS1")
        self.assertEqual(
            self.users("display_name", "email", "student_number", "platform_id", "classes"),
            {"alee": ("Ann Lee", "", "007", "11", ["CS1"]), "bking": ("Bo King Jr.", "bking@school.example", "008", "12", ["CS1"])},
        )
        self.load("username,class\nalee,Year 1\n")
        self.load(CANVAS)
        self.assertEqual(self.users("classes"), {"alee": (["CS1", "CS1-A", "Year 1"],), "bking": (["CS1", "CS1-A", "CS1-B"],)})

    def test_a_second_import_knows_people_by_their_ids(self):
        self.load(workbook(CANVAS))
        self.load(CANVAS.replace("Lee, Ann", "Wu, Ann").replace("alee", "awu@school.example"))
        self.load(workbook("First name,Surname,ID number,Email address\nBo,King Jr.,008,bo@new.example\n"))
        expected = {"alee": ("Ann Wu", "awu@school.example", "11"), "bking": ("Bo King Jr.", "bo@new.example", "12")}
        self.assertEqual(self.users("display_name", "email", "platform_id"), expected)
        # An address may have passed to a newcomer.
        self.assertIn("Al Wu ≠ Ann Wu", self.load(MOODLE + "Al,Wu,AWU@school.example,\n", status=2))

    def test_a_second_import_names_those_who_left_the_course(self):
        self.teach("wang", "3A")
        self.assertNotIn("not in the file", self.load(CANVAS, "--class", "3A"))
        self.assertIn("stay in the class: alee.", self.load(re.sub('"Lee.*\n', "", CANVAS), "--class", "3A"))
        self.assertNotIn("not in the file", self.load("username\nlate\n", "--class", "3A"))
        self.assertIn("alee", self.members("3A"))

    def test_one_local_part_at_two_domains_is_two_people(self):
        self.load(MOODLE + "Al,One,al@a.example,\nAl,Two,al@b.example,\nCy,O'Neil,cy.o'neil@a.example,\n")
        self.load(MOODLE + "Cy,O'Neil,cy.oneil@b.example,\nAl,Two,al@b.example,\n")
        self.assertEqual(sorted(self.users()), ["al@a.example", "al@b.example", "cy.oneil", "cy.oneil@b.example"])

    def test_an_address_belongs_to_one_account(self):
        notes = self.load("username,email\nann,home@a.example\nbo,HOME@a.example\ncy,n/a\ndee,dee@a.example\n")
        self.assertIn("someone else's: ann, bo, cy.", notes)
        self.assertIn("someone else's: ann.", self.load("username,email\nann,dee@a.example\n"))
        for command in (("edit", "ann"), ("add", "eve")):
            self.assertIn("belongs to dee", self.site.run("user", *command, "--email", "Dee@a.example", status=2).stderr)
        self.site.run("user", "edit", "ann", "--email", "=1+1@a.example", status=2)
        self.site.run("user", "edit", "dee", "--email", "")
        self.site.run("user", "edit", "bo", "--email", "dee@a.example")
        self.assertEqual(self.users("email"), {"ann": ("",), "bo": ("dee@a.example",), "cy": ("",), "dee": ("",)})

    def test_a_class_that_is_archived_during_the_import_takes_nobody(self):
        self.site.run("class", "create", "CS1")
        with ThreadPoolExecutor() as pool, closing(sqlite3.connect(self.site.data / "gavel.db")) as database, database:
            # The import reads the class as it was, and then waits for this transaction.
            database.execute("UPDATE classes SET archived = 1")
            refusal = pool.submit(self.load, "username\nann\n", "--class", "CS1", status=2)
            wait([refusal], timeout=1)
        self.assertIn("is archived", refusal.result())

    def test_numbered_rosters_without_names_share_no_accounts(self):
        for group in ("7A", "7B"):
            self.site.run("class", "create", group)
        for _ in range(2):
            self.load("id\n1\n2027001\n", "--class", "7A")
        refusal = self.load("id\n1\n2\n", "--class", "7B", status=2)
        self.assertRegex(refusal, r"2: 1 \(7A\).*such as 7b-.*--prefix")
        self.load("id,class\n1,7B\n", status=2)
        self.load("id\n1\n", "--class", "7B", "--prefix", "7b-")
        self.load("id\n2027001\n", "--class", "7B")
        self.assertEqual(sorted(self.members("7B")), ["2027001", "7b-1"])
        self.load("id\n1\n", "--class", "7B", "--rename")
        self.assertIn("1", self.members("7B"))


class Teachers(SchoolTest):
    def setUp(self):
        super().setUp()
        self.teach("wang", "3A")
        self.server = self.site.serve()
        self.wang = Client(self.server, "wang")

    def invite(self, name, account):
        return self.wang.post("/classes/3A/assistants", {"assistant": name, "display_name": "Jo Lee", "account": account})

    def test_a_teacher_sets_addresses_only_of_her_students_and_only_she_sees_them(self):
        self.site.add_user("aide")
        self.site.run("class", "add", "3A", "aide", "--role", "assistant")
        self.site.run("user", "edit", "wang", "--display-name", "Li Wang")
        rows = MOODLE + 'Li,Wang,wang@a.example,\nAl,Ng,aide@a.example,\nAnn,Lee,alee@a.example,"X, Y"\n'
        reply = self.wang.post("/classes/3A/roster", {"rows": rows})
        self.assertIn("stay as they are: aide.", reply.text)
        self.assertEqual(self.users("email", "classes"), {"admin": ("", []), "aide": ("", ["3A"]), "alee": ("alee@a.example", ["3A"]), "wang": ("", ["3A"])})
        self.assertIn("alee@a.example", self.wang.get("/classes/3A/members").text)
        self.assertNotIn("alee@a.example", Client(self.server, "aide").get("/classes/3A/members").text)
        Client(self.server).post("/register", {"name": "eve", "password": PASSWORD, "email": "eve@a.example"})
        self.assertEqual(self.users("email")["eve"], ("",))

    def test_an_admin_edits_an_address_and_ids_in_the_browser(self):
        self.site.add_user("coach", admin=True)
        record = {"email": "li@a.example", "student_number": "007", "platform_id": "11"}
        fields = {"name": "wang", **record}
        self.assertEqual(self.wang.post("/admin/users/wang", fields).status, 403)
        Client(self.server, "coach").post("/admin/users/wang", fields)
        self.assertEqual(self.users(*record)["wang"], tuple(record.values()))

    def test_another_teachers_student_joins_only_when_she_accepts(self):
        self.load(f"username,name,email,class,password\nalee,Ann Lee,ann@a.example,3B,{PASSWORD}\n")
        reply = self.wang.post("/classes/3A/roster", {"rows": CANVAS.replace("alee", "ann@a.example"), "new_passwords": "on"})
        self.assertIn("join when they accept: alee.", reply.text)
        self.assertEqual((self.users("platform_id")["alee"], sorted(self.members("3A"))), (("",), ["bking", "wang"]))
        self.assertEqual(self.wang.post("/classes/3A/password", {"name": "alee"}).status, 404)
        ann = Client(self.server, "alee")
        self.assertEqual(ann.post("/invitations", {"class": "3A", "answer": "accept", "role": "assistant"}).status, 404)
        ann.post("/invitations", {"class": "3A", "answer": "accept"})
        self.assertEqual(self.members("3A")["alee"], "student")

    def test_a_new_assistant_is_made_in_one_step(self):
        password = re.search(r'class="password">(.*?)<', self.invite("jo", "new").text)[1]
        self.assertEqual(Client(self.server).post("/login", {"name": "jo", "password": password}).status, 303)
        self.assertEqual(self.members("3A")["jo"], "assistant")
        self.assertEqual(self.invite("JO", "new").status, 409)
        self.assertIn("knows the password", self.site.run("class", "add", "3A", "jo", "--role", "teacher", status=2).stderr)
        self.assertIn("password", self.site.json("class", "invite", "3A", "kim", "--new"))
        self.assertEqual(self.members("3A")["kim"], "assistant")

    def test_an_invitation_gives_the_teacher_nothing(self):
        self.site.add_user("jo")
        self.site.run("user", "edit", "jo", "--display-name", "Private Name")
        jo, accept = Client(self.server, "jo"), {"class": "3A", "answer": "accept", "role": "assistant"}

        def expire():
            with closing(sqlite3.connect(self.site.data / "gavel.db")) as database, database:
                database.execute("UPDATE invitations SET expires_at = expires_at - 30 * 86400000")

        for end in (expire, lambda: self.wang.post("/classes/3A/withdraw", {"name": "jo"}), lambda: jo.post("/invitations", {"class": "3A"})):
            self.assertEqual(self.invite("jo", "existing").status, 303)
            self.assertNotIn("Private Name", self.wang.get("/classes/3A/members").text)
            self.assertIn('href="/invitations"', jo.get("/problems").text)
            end()
            self.assertEqual(jo.post("/invitations", accept).status, 404)
        self.site.run("class", "invite", "3A", "jo")
        self.site.run("class", "archive", "3A")
        self.assertNotIn('href="/invitations"', jo.get("/problems").text)
        self.assertEqual(jo.post("/invitations", accept).status, 404)
        self.site.run("class", "unarchive", "3A")
        self.assertEqual(jo.post("/invitations", accept).status, 303)
        self.assertEqual(jo.get("/classes/3A/grades").status, 200)
        self.wang.post("/classes/3A/members", {"names": "jo", "role": "student"})
        self.assertEqual(self.members("3A")["jo"], "student")
        self.assertEqual(self.wang.post("/classes/3A/password", {"name": "jo"}).status, 404)
        self.assertEqual(jo.post("/invitations", accept).status, 404)
