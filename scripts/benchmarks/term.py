"""A teacher's and a student's pages at the end of a large school's term."""

import random
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing
from functools import partial

from cluster import RIGHT, WRONG, import_sum
from harness import Site, wait_for

from .crowd.history import stored_form
from .crowd.traffic import view
from .measuring import Row, side_by_side
from .memory import is_idle

CLASSES = 40
STUDENTS_EACH = 50
WEEKS = 25
PROBLEMS_EACH = 4
TRIES_EACH = 10  # Of one student in one week.
WEEK_MS = 7 * 24 * 3_600_000
PAGES = {
    "teacher0": [
        *("/classes", "/classes/c0", "/classes/c0/members", "/classes/c0/grades", "/classes/c0/grades.csv"),
        *("/classes/c0/students/s0-0", "/homework/c0-hw1/grades", "/homework/c0-hw1/help", "/submissions?contest=c0-hw1"),
    ],
    "s0-0": ["/", "/classes/c0", "/classes/c0/students/s0-0", "/homework/c0-hw1", "/submissions", "/contests"],
}


def add_people(site: Site) -> None:
    with closing(sqlite3.connect(site.data / "gavel.db")) as db, db:
        for number in range(CLASSES):
            db.execute("INSERT INTO classes (id) VALUES (?)", [f"c{number}"])
            for name, role in [(f"teacher{number}", 3), *((f"s{number}-{n}", 1) for n in range(STUDENTS_EACH))]:
                sql = "INSERT INTO users (name, display_name, password_hash, created_at) VALUES (?1, ?1, '', 0)"
                user = db.execute(sql, [name]).lastrowid
                db.execute("INSERT INTO class_members (class, user, role) VALUES (?, ?, ?)", [f"c{number}", user, role])
                db.execute("INSERT INTO sessions VALUES (?, ?, ?)", [stored_form(name), user, 2**60])


def set_homework(site: Site) -> None:
    """The same for every class. The first is this week's."""
    ids = [f"c0-hw{week + 1}" for week in range(WEEKS)]
    for week, name in enumerate(ids):
        problems = ",".join(f"sum{(week + n) % 8}" for n in range(PROBLEMS_EACH))
        times = (f"--start=-{7 * week + 6}d", f"--due={1 - 7 * week:+}d", f"--late-until={3 - 7 * week:+}d")
        site.run("homework", "create", name, "--class", "c0", "--problems", problems, *times, "--late-penalty", "20")
    for number in range(1, CLASSES):
        site.run("homework", "copy", *ids, "--class", f"c{number}")


def add_submissions(site: Site) -> None:
    """Copies of the two real ones, in SQL: judging them would take days. The classes' work is interleaved."""
    dice = random.Random(1)
    with closing(sqlite3.connect(site.data / "gavel.db")) as db, db:
        db.execute("PRAGMA cache_size = -500000")
        outcome = "verdict, score, time, memory, groups, result"
        for week in reversed(range(WEEKS)):
            entrants = db.execute("SELECT contest, user FROM contest_entrants WHERE contest LIKE ?", [f"%-hw{week + 1}"]).fetchall()
            tries = entrants * TRIES_EACH
            dice.shuffle(tries)
            start = int(time.time() * 1000) - week * WEEK_MS - WEEK_MS * 5 // 7
            for number, (homework, user) in enumerate(tries):
                model, at = dice.choice([1, 1, 2]), start + number * 10_000
                submission = db.execute(
                    "INSERT INTO submissions (user, problem, contest, language, submitted_at, verdict, score) "
                    "SELECT ?, ?, ?, language, ?, verdict, iif(verdict = 'AC', 100, 50) FROM submissions WHERE id = ?",
                    (user, f"sum{(week + dice.randrange(PROBLEMS_EACH)) % 8}", homework, at, model),
                ).lastrowid
                judging = db.execute(
                    f"INSERT INTO judgings (submission, queued_at, finished_at, {outcome}) "
                    f"SELECT ?1, ?2, ?2, {outcome} FROM judgings WHERE submission = ?3",
                    (submission, at, model),
                ).lastrowid
                db.execute("UPDATE submissions SET judging = ? WHERE id = ?", (judging, submission))
                db.execute("INSERT INTO sources SELECT ?, bytes FROM sources WHERE submission = ?", (submission, model))
                db.execute("INSERT INTO contest_submissions (contest, submission) VALUES (?, ?)", (homework, submission))


def measure(site: Site, rounds: int) -> Iterator[Row]:
    token = site.add_user("coach", admin=True)
    for number in range(8):
        import_sum(site, f"sum{number}")
    server = site.serve()
    for source in (WRONG, RIGHT):
        server.judge(token, "sum0", source, language="c")
    server.stop()
    add_people(site)
    set_homework(site)
    add_submissions(site)
    if len(site.json("class", "grades", "c0")[0]["grades"]) != WEEKS:
        raise RuntimeError("the term's sheet is wrong")

    server = site.serve()
    pages = [(name, page) for name, own in PAGES.items() for page in own]
    views = [partial(view, server.url + page, {"Cookie": f"gavel_session={name}"}) for name, page in pages]
    # The first look at who needs help asks for explanations, which are made in the background.
    side_by_side(1, *views)
    wait_for(partial(is_idle, server.process.pid), "the server to fall idle")
    times = dict(zip(pages, side_by_side(rounds, *views)))
    size = f"{CLASSES * STUDENTS_EACH:,} students, {CLASSES} classes and {CLASSES * STUDENTS_EACH * WEEKS * TRIES_EACH:,} submissions"
    for name, page in sorted(times, key=lambda key: -times[key].median())[:3]:
        viewer = "a teacher" if name.startswith("teacher") else "a student"
        yield Row(f"Among the three slowest of {len(pages)} class pages with {size}: `{page}` for {viewer}", times[name, page], at_most=300)
