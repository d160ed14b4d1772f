"""Fills a site with users, contests and judged submissions, by copying real ones in SQL."""

import hashlib
import random
import sqlite3
import time
from contextlib import closing

from cluster import RIGHT, WRONG, import_sum
from harness import Site, solution

USERS = 1000
ENTRANTS = 200
PER_CONTEST = 2000
PROBLEMS = ["nightmare", "pushbox", *(f"sum{n}" for n in range(8))]
CONTEST = "final"
ADMIN_SESSION = "secret-of-the-coach"
HOUR_MS = 3_600_000


def secret_of(user: int) -> str:
    """Both the API token and the session of one of the users."""
    return f"secret-of-{user}"


def stored_form(secret: str) -> str:
    return hashlib.blake2b(secret.encode(), digest_size=32).hexdigest()


def start_contest(site: Site) -> None:
    """One that has run for two hours."""
    token = site.add_user("coach", admin=True)
    for problem in PROBLEMS[2:]:
        import_sum(site, problem)
    server = site.serve()
    server.judge(token, "nightmare", solution("nightmare"))
    server.judge(token, "sum0", WRONG, language="c")
    server.judge(token, "sum0", RIGHT, language="c")
    server.stop()
    with closing(sqlite3.connect(site.data / "gavel.db")) as db, db:
        for n in range(USERS):
            user = db.execute(
                "INSERT INTO users (name, display_name, password_hash, created_at) VALUES (?, ?, '', 0)",
                (f"s{n}", f"Student {n}"),
            ).lastrowid
            digest = stored_form(secret_of(n))
            db.execute("INSERT INTO tokens (hash, user, label, created_at) VALUES (?, ?, '', 0)", (digest, user))
            db.execute("INSERT INTO sessions VALUES (?, ?, ?)", (digest, user, 2**60))
        db.execute("INSERT INTO sessions SELECT ?, id, ? FROM users WHERE admin", (stored_form(ADMIN_SESSION), 2**60))
    add_contest(site, CONTEST, hours_ago=2)


def add_contest(site: Site, name: str, hours_ago: int) -> None:
    """Its entrants are the first users, who so get a long history. The very first fills a page of the list."""
    start = int(time.time() * 1000) - hours_ago * HOUR_MS
    site.run("contest", "create", name, "--start", "+1h", "--duration", "5h", "--problems", ",".join(PROBLEMS))
    dice = random.Random(name)
    with closing(sqlite3.connect(site.data / "gavel.db")) as db, db:
        db.execute("UPDATE contests SET start = ? WHERE id = ?", (start, name))
        users = [row[0] for row in db.execute("SELECT id FROM users WHERE NOT admin ORDER BY id LIMIT ?", (ENTRANTS,))]
        db.executemany("INSERT INTO contest_entrants (contest, user) VALUES (?, ?)", [(name, user) for user in users])
        for n in range(PER_CONTEST):
            model, at = dice.choice([1, 2]), start + n * 2 * HOUR_MS // PER_CONTEST
            submission = db.execute(
                "INSERT INTO submissions (user, problem, contest, language, submitted_at, verdict, score) "
                "SELECT ?, ?, ?, language, ?, verdict, score FROM submissions WHERE id = ?",
                (dice.choice(users) if n % 25 else users[0], dice.choice(PROBLEMS), name, at, model),
            ).lastrowid
            outcome = "verdict, score, time, memory, groups, result"
            judging = db.execute(
                f"INSERT INTO judgings (submission, queued_at, started_at, finished_at, {outcome}) "
                f"SELECT ?1, ?2, ?2, ?2, {outcome} FROM judgings WHERE submission = ?3",
                (submission, at, model),
            ).lastrowid
            db.execute("UPDATE submissions SET judging = ? WHERE id = ?", (judging, submission))
            db.execute("INSERT INTO sources SELECT ?, bytes FROM sources WHERE submission = 1", (submission,))
            db.execute("INSERT INTO contest_submissions (contest, submission) VALUES (?, ?)", (name, submission))
