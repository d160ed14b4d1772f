"""Standings of large contests, from the start of the command to the end of its JSON.

Each run is cold and reads every submission, whereas a server keeps a board and reads only those that changed.
"""

import json
import random
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from functools import partial

from harness import Site

from .measuring import Row, Samples, import_problem, side_by_side, spawn

ENTRANTS = 5_000
SUBMISSIONS_EACH = 20
PROBLEMS = [f"p{number}" for number in range(12)]
HOURS = 5
GROUP_SCORES = (10, 20, 30, 40)


def fill(site: Site, contest: str, entrants: int, rules: str) -> None:
    """Writes the users and their judged submissions straight into the database: judging them would take hours."""
    settings = ("--start", "-1d", "--duration", f"{HOURS}h", "--problems", ",".join(PROBLEMS), "--rules", rules)
    site.run("contest", "create", contest, *settings)
    chance = random.Random(1)
    with closing(sqlite3.connect(site.data / "gavel.db")) as database, database:

        def insert(table: str, **values: object) -> int | None:
            marks = ", ".join("?" * len(values))
            return database.execute(f"INSERT INTO {table} ({', '.join(values)}) VALUES ({marks})", [*values.values()]).lastrowid

        (start,) = database.execute("SELECT start FROM contests WHERE id = ?", [contest]).fetchone()
        names = [f"{contest}-{number}" for number in range(entrants)]
        users = [insert("users", name=name, display_name=name, password_hash="", created_at=0) for name in names]
        for user in users:
            insert("contest_entrants", contest=contest, user=user)
        for moment in sorted(chance.randrange(HOURS * 3_600_000) for _ in range(entrants * SUBMISSIONS_EACH)):
            groups = [{"name": f"g{most}", "score": most * (chance.random() < 0.7), "max_score": most} for most in GROUP_SCORES]
            score = sum(group["score"] for group in groups)
            outcome = {"verdict": "AC" if score == sum(GROUP_SCORES) else "WA", "score": score}
            time = start + moment
            author = {"user": chance.choice(users), "problem": chance.choice(PROBLEMS), "language": "cpp"}
            submission = insert("submissions", contest=contest, submitted_at=time, **author, **outcome)
            # A stored result of this size spreads the judgings over as many pages as real ones take.
            details = {"groups": json.dumps(groups), "result": json.dumps({"compile_log": " " * 1500})}
            judging = insert("judgings", submission=submission, queued_at=time, finished_at=time, **details, **outcome)
            database.execute("UPDATE submissions SET judging = ? WHERE id = ?", [judging, submission])
            insert("contest_submissions", contest=contest, submission=submission)


def measure(site: Site, rounds: int) -> Iterator[Row]:
    for problem in PROBLEMS:
        import_problem(site, problem, [("1\n", "1\n")])
    sizes = {"icpc": ENTRANTS, "tenth": ENTRANTS // 10, "ioi": ENTRANTS, "empty": 0}
    for contest, entrants in sizes.items():
        fill(site, contest, entrants, "ioi" if contest == "ioi" else "icpc")
    site.run("contest", "import", "-", "--id", "feed", stdin=site.run("contest", "export", "icpc").stdout)
    sizes["feed"] = ENTRANTS
    for contest, entrants in sizes.items():
        rows = site.json("contest", "standings", contest)
        if len(rows) != entrants or (rows and rows[0]["solved"] == 0):
            raise RuntimeError(f"the standings of {contest} are wrong")

    commands = [partial(spawn, site.command("contest", "standings", contest, "--json")) for contest in sizes]
    icpc, tenth, ioi, empty, feed = side_by_side(rounds, *commands)
    size = f"{ENTRANTS:,} entrants and {ENTRANTS * SUBMISSIONS_EACH:,} submissions"
    yield Row(f"Standings of {size}, ICPC rules", icpc, at_most=1000)
    yield Row("The same under IOI rules, with four test groups", ioi, at_most=1000)
    yield Row("The same from an imported feed", feed, at_most=1000)

    def beyond_start(samples: Samples) -> Samples:
        return Samples([value - empty.median() for value in samples.values])

    figure = f"A tenth of that size, less the {empty} of an empty contest"
    yield Row(figure, beyond_start(tenth), beyond_start(icpc), "the full size", at_most=0.15)
