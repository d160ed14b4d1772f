"""A bank of 500 problems: importing it, listing it, and what a class feels of a large import or deletion."""

import os
import random
import sqlite3
import subprocess
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from client import Client
from harness import Server, Site

from .measuring import Row, Samples, side_by_side

PROBLEMS = 500
FEW = 50
TESTS = 10
TAGS = ("loops", "arrays", "strings", "sorting", "graphs", "dynamic programming", "模拟", "贪心")
SUBMISSIONS = 20_000


def write_bank(site: Site, name: str, count: int) -> Path:
    """Each problem has about 400 KB of tests. The one in the middle cannot be read."""
    chance = random.Random(name)
    for number in range(count):
        folder = f"{name}/{name}{number}"
        keywords = ", ".join(chance.sample(TAGS, 2))
        limit = "soon" if number == count // 2 else "1"
        settings = f"problem_format_version: 2025-09\nname: Problem {number}\nkeywords: [{keywords}]\nlimits: {{time_limit: {limit}}}\n"
        site.write(f"{folder}/problem.yaml", settings)
        site.write(f"{folder}/statement/problem.en.md", f"Add the numbers, for the {number}th time.\n" * 40)
        for test in range(TESTS):
            site.write(f"{folder}/data/secret/{test}.in", chance.randbytes(20_000).hex(" ", 4) + "\n")
            site.write(f"{folder}/data/secret/{test}.ans", f"{chance.random()}\n")
    return site.folder / name


def start(site: Site, *arguments: str | Path) -> subprocess.Popen[bytes]:
    with (site.folder / "output").open("wb") as output:
        return subprocess.Popen(site.command(*arguments), stdout=output, stderr=output, env=site.environment)


def import_bank(site: Site, name: str, count: int) -> tuple[Samples, Samples]:
    """The time for each problem, and the peak memory."""
    bank = write_bank(site, name, count)
    began = time.perf_counter()
    # GNU time forks from a small process. A child of Python would count Python's own peak.
    done = subprocess.run(["/usr/bin/time", "-f", "%M", *site.command("problem", "import", "--visible", bank)], capture_output=True, text=True, env=site.environment)
    took = 1000 * (time.perf_counter() - began)
    if f"{count - 1} problems imported, 1 refused" not in done.stdout or f"({count} of {count})" not in done.stderr:
        raise RuntimeError(f"the import went wrong:\n{done.stderr[-2000:]}")
    return Samples([took / count]), Samples([int(done.stderr.split()[-1]) / 1024], "MiB")


def submission_times(server: Server, token: str, beside: subprocess.Popen[bytes] | None) -> list[float]:
    """How long each submission waits to be acknowledged: for as long as the process runs, or else for 20 of them."""
    times: list[float] = []
    while beside.poll() is None if beside else len(times) < 20:
        began = time.perf_counter()
        server.submit(token, "few0", "print(0)", language="python3")
        times.append(1000 * (time.perf_counter() - began))
        time.sleep(0.2)
    if beside and beside.returncode != 0:
        raise RuntimeError(f"{beside.args} failed")
    return times


def add_submissions(site: Site, problem: str) -> None:
    with closing(sqlite3.connect(site.data / "gavel.db", timeout=60)) as db, db:
        for _ in range(SUBMISSIONS):
            row = "INSERT INTO submissions (user, problem, language, submitted_at, verdict) VALUES (1, ?, 'c', 0, 'WA')"
            number = db.execute(row, (problem,)).lastrowid
            db.execute("INSERT INTO sources VALUES (?, randomblob(1000))", (number,))
            db.execute("INSERT INTO judgings (submission, queued_at, finished_at) VALUES (?, 0, 0)", (number,))


def measure(site: Site, rounds: int) -> Iterator[Row]:
    token = site.add_user("coach", admin=True)
    site.add_user("student")
    few_time, few_memory = import_bank(site, "few", FEW)
    all_time, all_memory = import_bank(site, "bank", PROBLEMS)
    yield Row(f"Importing {PROBLEMS} problems, for each", all_time, few_time, f"of {FEW}", at_most=1.5)
    yield Row(f"Peak memory of importing {PROBLEMS} problems", all_memory, few_memory, f"{FEW} problems", at_most=1.5)

    server = site.serve()
    student = Client(server, "student")
    paths = ("/", "/?q=problem+4&tag=loops", "/api/v1/problems")
    for path, times in zip(paths, side_by_side(10 * rounds, *(lambda path=path: student.get(path) for path in paths))):
        if student.get(path).text.count("bank4") < 10:
            raise RuntimeError(f"{path} does not list the bank")
        yield Row(f"A student's `{path}` with {PROBLEMS + FEW} problems", times, at_most=50)

    quiet = Samples([max(submission_times(server, token, None))])
    for number in range(8):
        site.write(f"large/{number}.in", os.urandom(32 << 20).hex())
        site.write(f"large/{number}.out", "0\n")
    waits = submission_times(server, token, start(site, "problem", "import", site.folder / "large"))
    yield Row("Slowest submission to be acknowledged while 512 MiB are imported", Samples([max(waits)]), quiet, "by themselves")
    add_submissions(site, "large")
    waits = submission_times(server, token, start(site, "problem", "delete", "large", "--force"))
    yield Row(f"The same while a problem with {SUBMISSIONS:,} submissions is deleted", Samples([max(waits)]), quiet, "by themselves")
