"""`gavel user import`."""

import sqlite3
from contextlib import closing

from harness import SHARED, SiteTest, needs_shared


class Roster(SiteTest):
    def load(self, content, *options, status=0):
        return self.site.run("user", "import", self.site.write("roster.csv", content), *options, status=status)

    def users(self):
        return {user["name"]: (user["display_name"], user["class"]) for user in self.site.json("user", "list")}

    def password_hash(self, name):
        with closing(sqlite3.connect(self.site.data / "gavel.db")) as database:
            return database.execute("SELECT password_hash FROM users WHERE name = ?", [name]).fetchone()[0]

    @needs_shared
    def test_names_stay_intact_and_an_empty_one_is_the_user_name(self):
        self.site.run("user", "import", SHARED / "inputs/roster.csv")
        users = self.users()
        self.assertEqual([users[name][0] for name in ("t1", "t2", "t3")], ['The "A" team, jr', "杭电一队", "t3"])

    def test_importing_again_updates_and_keeps_passwords(self):
        slips = self.load("user,name,class,password\nli,李雷,3A,\nbo,Bo,3A,chosen one\n", "--slips").stdout
        self.assertRegex(slips, r"李雷 \(3A\)\n +User name: +li\n +Password: +\w{8,}")
        self.assertNotIn("chosen one", slips)
        before, hashes = self.users(), [self.password_hash(name) for name in ("li", "bo")]

        again = self.load("Password;Class;User\n;4A;LI\nchosen one;4A;bo\n")
        self.assertEqual(again.stdout, "")
        self.assertEqual(self.users(), {**before, "li": ("李雷", "4A"), "bo": ("Bo", "4A")})
        self.assertEqual([self.password_hash(name) for name in ("li", "bo")], hashes)

        self.assertIn("li", self.load("user\nli\n", "--new-passwords").stdout)
        self.assertNotEqual(self.password_hash("li"), hashes[0])

    def test_another_encoding_is_named_with_the_flag(self):
        roster = "学号,姓名\n2027001,韩梅梅\n".encode("gbk")
        self.assertIn("--encoding", self.load(roster, status=2).stderr)
        self.load(roster, "--encoding", "GB18030")
        self.assertEqual(self.users()["2027001"][0], "韩梅梅")

    def test_an_error_gives_its_line_and_nothing_is_imported(self):
        self.site.add_user("coach", admin=True)
        before = self.users()
        for row in ("no spaces,,", "short,,123", "coach,,taken over", 'two,"stray,\nthree,quote",', "fine,,"):
            with self.subTest(row):
                self.assertIn("Line 4", self.load(f"Title\nuser,name,password\nfine,,\n{row}\n", status=2).stderr)
        self.assertEqual(self.users(), before)
