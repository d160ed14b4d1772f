"""Explains the mistakes on twenty classroom exercises: one by one, and then for a class of 100 that submits at once.

They are in tests/e2e/classroom/, were written by a model, and have three mistakes each in C, C++, Python or Java. The
exercise's own rule, which gavel never sees, says whether an input is valid.
"""

import random
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

from classroom import EXERCISES
from harness import Server, Site, wait_for

from .measuring import Row, Samples, share, unique_comment
from .memory import is_idle

LONGEST = 100
STUDENTS = 100
SUBMITTING_SECONDS = 20
PROMPT_SECONDS = 15
HOMEWORK = ["maximum", "ranges", "stack", "maze", "brackets"]
COMMENTS = {"py": "#", "c": "//", "cpp": "//", "java": "//"}
LANGUAGES = {"py": "python3", "c": "c", "cpp": "cpp", "java": "java"}


def one_by_one(site: Site) -> Iterator[Row]:
    times, good, missed = Samples([], "s"), 0, []
    for exercise in EXERCISES.values():
        exercise.install(site)
        for mistake in exercise.mistakes:
            file = exercise.write_mistake(site, mistake)
            file.write_text(file.read_text() + unique_comment(COMMENTS[file.suffix[1:]]))
            start = time.perf_counter()
            found = site.json("judge", exercise.name, file, "--explain", status=None)["explanation"] or {}
            times.values.append(time.perf_counter() - start)
            text = found.get("input", "")
            if text and len(text) <= LONGEST and not found["from_hidden_test"] and exercise.is_valid(text):
                good += 1
            else:
                missed.append(f"{exercise.name}/{mistake}")
            note = f"{exercise.name}/{mistake}: {times.values[-1]:.1f} s, {text[:LONGEST]!r} {found.get('message')}"
            print("MISSED " if missed[-1:] == [f"{exercise.name}/{mistake}"] else "", note, sep="", file=sys.stderr)
    total = len(times.values)
    figure = f"Classroom: a fresh, valid counterexample of at most {LONGEST} bytes for {good} of {total} mistakes"
    yield Row(figure + (f" (not {', '.join(missed)})" if missed else ""), share(good, total), at_least=90)
    yield Row("Classroom: `judge --explain`, compiling included", times, at_most=3)


def student(server: Server, token: str, number: int, start: float) -> tuple[float, float, float | None]:
    """When the program was sent and judged and, for a wrong one, when the page had its explanation."""
    choices = random.Random(number)
    exercise = EXERCISES[choices.choice(HOMEWORK)]
    program = exercise.program(choices.choice(list(exercise.mistakes)) if number % 2 else None)
    source = program.source + unique_comment(COMMENTS[program.extension])
    time.sleep(max(start + number * SUBMITTING_SECONDS / STUDENTS - time.monotonic(), 0))
    sent = time.monotonic()
    path = f"/api/v1/submissions/{server.submit(token, exercise.name, source, language=LANGUAGES[program.extension])}"
    while (reply := server.api(path, token)[1])["status"] != "done":
        time.sleep(0.5)
    judged = time.monotonic()
    while reply["explanation_status"] == "pending":
        time.sleep(0.5)
        reply = server.api(path, token)[1]
    if reply["verdict"] == "AC":
        return sent, judged, None
    return sent, judged, time.monotonic() if reply["explanation"] else float("inf")


def submit_as_a_class(server: Server, tokens: list[str]) -> list[tuple[float, float, float | None]]:
    start = time.monotonic()
    with ThreadPoolExecutor(STUDENTS) as pool:
        return list(pool.map(lambda number: student(server, tokens[number], number, start), range(STUDENTS)))


def whole_class(site: Site) -> Iterator[Row]:
    tokens = [site.add_user(f"student{number}") for number in range(STUDENTS)]
    server = site.serve()
    wait_for(lambda: is_idle(server.process.pid), "the server's start")
    runs = []
    for switch in ("--off", "--on"):
        for name in HOMEWORK:
            site.run("problem", "explanations", name, switch)
        runs.append(submit_as_a_class(server, tokens))
    last_verdict = max(judged for _, judged, _ in runs[1])
    waits = [explained - last_verdict for _, _, explained in runs[1] if explained is not None]
    prompt = sum(wait <= PROMPT_SECONDS for wait in waits)
    figure = f"Class of {STUDENTS}: explained within {PROMPT_SECONDS} s of the last verdict, {prompt} of {len(waits)} wrong programs"
    yield Row(figure, share(prompt, len(waits)), at_least=90)
    yield Row("Class: from a verdict to its explanation", Samples([end - judged for _, judged, end in runs[1] if end], "s"))
    without, beside = (Samples([judged - sent for sent, judged, _ in run], "s") for run in runs)
    yield Row("Class: from submitting to the verdict", beside, without, "explanations off")


def large_inference(site: Site) -> Iterator[Row]:
    generator = random.Random()
    for number in range(50):
        count = generator.randint(190_000, 215_000)
        site.write(f"large/{number}.in", f"{count}\n{' '.join(str(generator.randint(1, 10**9)) for _ in range(count))}\n")
        site.write(f"large/{number}.out", "0\n")
    site.run("problem", "import", "--visible", site.folder / "large", "--id", "large")
    times = []
    for _ in ("inferred", "kept"):
        start = time.perf_counter()
        site.run("problem", "spec", "large")
        times.append(Samples([time.perf_counter() - start], "s"))
    yield Row("`problem spec` on 100 MB of tests, the first time", times[0], at_most=10)
    yield Row("The same again", times[1])


def measure(site: Site, _rounds: int) -> Iterator[Row]:
    yield from one_by_one(site)
    yield from whole_class(site)
    yield from large_inference(site)
