"""Follows docs/first-week.md with the packaged program, by pressing the words that it names. No address is typed.

With GAVEL_PICTURES=docs/images, it also takes the guide's pictures.
"""

import csv
import os
import re
import shutil
import subprocess
from pathlib import Path

from browser import Browser, BrowserTest
from classroom import EXERCISES
from harness import BINARY, ROOT, Site, wait_for

GUIDE = " ".join((ROOT / "docs/first-week.md").read_text().split())
PROBLEMS = list(EXERCISES.values())[:10]
STUDENTS = [f"{number:03}" for number in range(1, 7)]
NAMES = [*(f"Student {number}" for number in range(1, 6)), "学生六"]
MAXIMUM = EXERCISES["maximum"]
MARK_BY_WORDS = """const [words, within] = arguments;
document.querySelector('[data-pressed]')?.removeAttribute('data-pressed');
const found = [...document.querySelectorAll(within)].flatMap(part => [...part.querySelectorAll('a, button')])
    .find(each => (each.querySelector('h2') ?? each).textContent.trim() === words);
found?.setAttribute('data-pressed', '');
return !!found;"""


def press(browser: Browser, words: str, within: str = "main") -> None:
    wait_for(lambda: browser.script(MARK_BY_WORDS, words, within), f"{words!r} in {within}")
    browser.follow("[data-pressed]")


def picture(browser: Browser, name: str) -> None:
    if folder := os.environ.get("GAVEL_PICTURES"):
        height = min(browser.script("return document.querySelector('main').getBoundingClientRect().bottom + scrollY"), 820)
        screen = {"width": 1000, "height": round(height), "deviceScaleFactor": 1, "mobile": False}
        browser.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
        browser.driver.execute_cdp_cmd("Emulation.setScrollbarsHidden", {"hidden": True})
        browser.script("scrollTo(0, 0)")
        browser.driver.save_screenshot(str(ROOT / folder / f"{name}.png"))
        browser.driver.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})


def unpack_the_package(site: Site) -> Path:
    subprocess.run(["cpack", "--config", BINARY.parent / "CPackConfig.cmake", "-B", site.folder], check=True, capture_output=True)
    subprocess.run(["dpkg-deb", "--extract", *site.folder.glob("gavel_*.deb"), site.folder / "root"], check=True)
    return site.folder / "root/usr/bin/gavel"


def as_libreoffice_shows(sheet: Path) -> list[list[str]]:
    """It reads the file as its import dialog proposes, formulas included, and writes what the cells show."""
    options = "Text - txt - csv (StarCalc):44,34,76"
    profile = f"-env:UserInstallation={(sheet.parent / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", f"--infilter={options}", "--convert-to", f"csv:{options}"]
    subprocess.run([*command, "--outdir", sheet.parent / "shown", sheet], check=True, capture_output=True)
    return list(csv.reader((sheet.parent / "shown" / sheet.name).read_text("utf-8-sig").splitlines()))


class FirstWeek(BrowserTest):
    @classmethod
    def prepare(cls) -> None:
        cls.site.binary = unpack_the_package(cls.site)

    def test_the_week(self) -> None:
        self.teacher, self.student = self.browser, self.new_browser()
        self.log_in_for_the_first_time()
        self.bring_the_class()
        self.bring_ten_problems()
        self.set_homework()
        self.help_those_who_are_stuck()
        self.mark_by_hand()
        self.hold_an_exam()
        self.export_the_grades()
        self.back_up()

    def follow_the_guide(self, *steps: str, within: str = "main") -> None:
        for words in steps:
            self.assertIn(f"**{words}**", GUIDE)
            press(self.teacher, words, within)

    def open_the_class(self) -> None:
        self.follow_the_guide("Classes", within="header")
        press(self.teacher, "7A")

    def open_the_homework(self) -> None:
        self.open_the_class()
        press(self.teacher, "Loops")

    def steps_done(self) -> list[bool]:
        self.follow_the_guide("Admin", within="header")
        return ["Done" in step for step in self.teacher.texts("#first-steps li")]

    def send(self, name: str, source: str, problem: str = "maximum") -> None:
        token = self.site.run("user", "token", name).stdout.strip()
        self.server.judge(token, problem, source, file_name=f"a.{EXERCISES[problem].language}")

    def log_in_for_the_first_time(self) -> None:
        self.teacher.log_in("admin", re.search(r"Admin password: (\S+)", self.server.banner)[1])
        self.teacher.follow("#welcome a")
        self.assertEqual(self.steps_done(), [False] * 5)
        picture(self.teacher, "first-steps")

    def bring_the_class(self) -> None:
        self.follow_the_guide("Classes", within="header")
        self.teacher.fill(id="7A")
        self.follow_the_guide("Create the class")
        rows = "".join(f"{number};{name}\r\n" for number, name in zip(STUDENTS, NAMES))
        self.teacher.find("#roster [name=file]").send_keys(str(self.site.write("7A.csv", f"\ufeffStudent ID;Name\r\n{rows}")))
        self.follow_the_guide("Import")
        self.passwords = dict(zip(STUDENTS, self.teacher.texts(".slip .password"), strict=True))

    def bring_ten_problems(self) -> None:
        for exercise in PROBLEMS:
            exercise.write(self.site, "bank")
        self.open_the_class()
        self.follow_the_guide("Write or import problems")
        archive = shutil.make_archive(str(self.site.folder / "bank"), "zip", self.site.folder / "bank")
        self.teacher.find("#import [name=file]").send_keys(archive)
        self.follow_the_guide("Import")
        wait_for(lambda: len(self.teacher.texts(".imported")) == 10, "ten problems")

    def set_homework(self) -> None:
        self.open_the_class()
        self.follow_the_guide("New homework")
        self.teacher.fill(title="Loops", description="Read chapter 3 first.", due="Friday", hand_share="20")
        for problem in ("leap", "maximum"):
            self.teacher.click(f"[data-problem={problem}]")
        picture(self.teacher, "new-homework")
        self.follow_the_guide("Save")

    def help_those_who_are_stuck(self) -> None:
        student, teacher = self.student, self.teacher
        wrong = MAXIMUM.program("starts_at_zero").source
        student.log_in("001", self.passwords["001"])
        press(student, "Loops")
        student.follow("#homework-problems tr:last-child a")
        student.write_source(wrong)
        student.follow("#submit button.primary")
        student.wait_for_text(".explanation", "modelled on")
        self.send("002", wrong.replace("best", "top"))
        self.send("003", MAXIMUM.program().source)
        self.send("003", EXERCISES["leap"].program().source, "leap")

        self.open_the_homework()
        self.follow_the_guide("Who needs help")
        teacher.wait_for_text(".shared-mistake:has(pre)", "2 students")
        picture(teacher, "who-needs-help")
        press(teacher, "Student 1", "#stuck")
        teacher.fill(line="4", text="What if every number is negative?")
        self.follow_the_guide("Send to the student")
        press(student, "Problems", "header")
        student.follow("#commented a")
        student.wait_for_text(".comment-text", "every number is negative")
        self.send("001", MAXIMUM.program().source)

    def mark_by_hand(self) -> None:
        self.site.run("homework", "edit", "7a-hw1", "--due", "now")
        self.open_the_homework()
        self.follow_the_guide("Marking", "Mark the next student")
        for _ in STUDENTS[:3]:
            self.teacher.fill(mark="100")
            self.follow_the_guide("Save and next")
        self.follow_the_guide("Release the marks")
        press(self.teacher, "Release the marks", "main form")

    def hold_an_exam(self) -> None:
        teacher = self.teacher
        self.open_the_class()
        self.follow_the_guide("New contest or exam")
        teacher.fill(title="Midterm", start="now", duration="1h")
        teacher.click("[name=rules] [value=ioi]")
        teacher.click("[name=exam]")
        for problem in ("total", "primes"):
            teacher.click(f"[data-problem={problem}]")
        self.follow_the_guide("Create the contest")
        self.send("002", EXERCISES["total"].program().source, "total")
        self.follow_the_guide("Scoreboard")
        teacher.wait_for_text(".board tbody tr:first-child", "Student 2")
        self.follow_the_guide("Manage", "End now", "Go ahead")

    def export_the_grades(self) -> None:
        teacher, downloads = self.teacher, self.site.folder / "downloads"
        self.open_the_class()
        self.follow_the_guide("Grades")
        picture(teacher, "grades")
        self.site.run("user", "edit", STUDENTS[0], "--display-name", "=1+1")
        on_screen = teacher.texts("#grades .grade")
        teacher.driver.execute_cdp_cmd("Browser.setDownloadBehavior", {"behavior": "allow", "downloadPath": str(downloads)})
        teacher.click("main a.icon-download")
        _, *rows = as_libreoffice_shows(wait_for(lambda: next(downloads.glob("*.csv"), None), "the download"))
        self.assertEqual([row[0] for row in rows], STUDENTS)
        self.assertEqual([row[1].lstrip("'") for row in rows], ["=1+1", *NAMES[1:]])
        self.assertEqual([float(cell) for row in rows for cell in row[2:]], [float(grade) for grade in on_screen])
        self.assertEqual([rows[0][2:], rows[2][2:]], [["30", "60", "0"], ["50", "100", "0"]])
        self.follow_the_guide("For Canvas or Moodle")
        teacher.wait_for_text("main", "Download for Moodle")

    def back_up(self) -> None:
        self.follow_the_guide("Admin", within="header")
        self.follow_the_guide("Back up now")
        backup = re.search(r"/\S+\.db", self.teacher.texts(".notice.success")[0])[0]
        self.follow_the_guide("Admin", within="header")
        self.assertEqual(self.steps_done(), [False, True, True, True, True])  # The tests stay on loopback.
        grades = self.site.json("class", "grades", "7A")
        for browser in (self.teacher, self.student):
            browser.driver.get("about:blank")  # A live page would report the lost server.
        self.server.stop()
        self.site.data = self.site.folder / "another-machine"
        self.site.run("restore", backup)
        self.assertEqual(self.site.json("class", "grades", "7A"), grades)
