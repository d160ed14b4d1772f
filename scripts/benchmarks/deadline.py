"""Sixty students send their Python or Java homework within 20 s. Half are wrong, some by an endless loop.

Each watches the result. No test is interrupted and a loop runs all twenty, while the baseline charges it only one.
Java's search starts a JVM for each input.
"""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from harness import Server, Site, wait_for

from .maximum import JAVA, PYTHON, TIME_LIMIT, Change, Language, install
from .measuring import Row, Samples
from .memory import is_idle

STUDENTS = 60
WINDOW = 20.0  # Seconds, as are all times here.
SLOTS = 2
LOOPING = (1, 11, 21)
RIGHT: Change = ("", "")
SIMULATED_STEP = 0.01


@dataclass
class Times:
    """Waits from submitting on, or what each part costs in a slot. An endless loop's verdict is its first failure."""

    verdict: float
    explanation: float = 0


def change_of(student: int, language: Language, looping: tuple[int, ...]) -> Change:
    if student in looping:
        return language.endless_loop
    return language.mistakes[student // 2 % len(language.mistakes)] if student % 2 else RIGHT


def arrival_of(student: int) -> float:
    return student * WINDOW / STUDENTS


def watch(server: Server, token: str, problem: str, language: Language, change: Change, period: float) -> Times:
    start = time.perf_counter()
    path = f"/api/v1/submissions/{server.submit(token, problem, language.source(change), language=language.id)}"
    reply = {}

    def wait_until(condition) -> float:
        nonlocal reply
        while not condition(reply := server.api(path, token)[1]):
            time.sleep(period)
        return time.perf_counter() - start

    if change == language.endless_loop:
        waits = Times(wait_until(lambda now: now["status"] == "done" or "first_failure" in now.get("progress", {})))
        wait_until(lambda now: now["status"] == "done")
        as_expected = reply["verdict"] == "TLE"
    elif change == RIGHT:
        waits = Times(wait_until(lambda now: now["status"] == "done"))
        as_expected = reply["verdict"] == "AC"
    else:
        waits = Times(wait_until(lambda now: now["status"] == "done"))
        waits.explanation = wait_until(lambda now: now["explanation_status"] != "pending")
        as_expected = reply["verdict"] in ("WA", "RTE") and reply["explanation"]
    if not as_expected:
        raise RuntimeError(f"unexpected for {change}: {reply}")
    return waits


def costs_alone(server: Server, tokens: list[str], problem: str, language: Language, changes: list[Change]) -> list[Times]:
    """For each student. The first with a mistake pays for the search, whose findings the later ones share."""
    seen = {language.endless_loop: [Times(TIME_LIMIT * language.time_factor)] * 2}
    costs = []
    for token, change in zip(tokens, changes):
        measured = seen.setdefault(change, [])
        if len(measured) < 2:
            waits = watch(server, token, problem, language, change, 0.02)
            measured.append(Times(waits.verdict, max(waits.explanation - waits.verdict, 0)))
        costs.append(measured[-1])
    return costs


def least_waits(costs: list[Times]) -> list[Times]:
    """Verdicts go first, in the order of arrival, and then the explanation with the least left. Switching is free."""
    left = {student: Times(cost.verdict, cost.explanation) for student, cost in enumerate(costs)}
    waits = [Times(0) for _ in costs]
    now = 0.0
    while left:
        arrived = [student for student in left if arrival_of(student) <= now]
        arrived.sort(key=lambda student: (0, student) if left[student].verdict > 0 else (1, left[student].explanation))
        now += SIMULATED_STEP
        for student in arrived[:SLOTS]:
            if left[student].verdict > 0:
                left[student].verdict -= SIMULATED_STEP
                waits[student].verdict = now - arrival_of(student)
            else:
                left[student].explanation -= SIMULATED_STEP
                waits[student].explanation = now - arrival_of(student)
            if left[student].verdict <= 0 and left[student].explanation <= 0:
                del left[student]
    return waits


def idle_server(site: Site, slots: int) -> Server:
    server = site.serve("--slots", str(slots))
    wait_for(lambda: is_idle(server.process.pid), "the server's start")
    return server


def one_class(site: Site, tokens: list[str], language: Language, looping: tuple[int, ...]) -> Iterator[Row]:
    changes = [change_of(student, language, looping) for student in range(STUDENTS)]
    problem = f"{language.id}-{len(looping)}"
    twin = f"{problem}-alone"
    for name in (problem, twin):
        install(site, name, language)
    site.run("homework", "create", f"{problem}-homework", "--class", "3A", "--problems", f"{problem},{twin}", "--due", "+1d")
    server = idle_server(site, 1)
    least = least_waits(costs_alone(server, tokens, twin, language, changes))
    server.stop()

    server = idle_server(site, SLOTS)
    start = time.perf_counter()

    def student(number: int) -> Times:
        time.sleep(max(start + arrival_of(number) - time.perf_counter(), 0))
        return watch(server, tokens[number], problem, language, changes[number], 0.25)

    with ThreadPoolExecutor(STUDENTS) as crowd:
        waits = list(crowd.map(student, range(STUDENTS)))
    server.stop()

    def row(figure: str, part: str, students: list[int], at_most: float | None = None) -> Row:
        ours, baseline = (Samples([getattr(times[n], part) for n in students], "s") for times in (waits, least))
        figure = f"{STUDENTS} {language.name} students, {len(looping)} with an endless loop: the wait for {figure}"
        return Row(figure, ours, baseline, "the least that the work allows", at_most=at_most)

    ending = [number for number in range(STUDENTS) if number not in looping]
    yield row("a verdict", "verdict", ending)
    if looping:
        yield row("a loop's first failure", "verdict", list(looping))
    yield row("an explanation", "explanation", [number for number in ending if number % 2], at_most=2)


def measure(site: Site, _rounds: int) -> Iterator[Row]:
    names = [f"student{number}" for number in range(STUDENTS)]
    with ThreadPoolExecutor(SLOTS) as pool:
        site.run("class", "create", "3A")
        tokens = list(pool.map(site.add_user, names))
    site.run("class", "add", "3A", *names)
    for language, looping in ((PYTHON, ()), (PYTHON, LOOPING), (JAVA, LOOPING)):
        yield from one_class(site, tokens, language, looping)
