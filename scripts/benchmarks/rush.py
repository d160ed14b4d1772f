"""A hundred students submit within 20 s, each with their own includes, and ten of them an endless loop.

Explanations are off. The baseline is the same arrivals in a simulated queue, at their costs on the idle server.
"""

import os
import random
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

from harness import Site

from .measuring import Row, Samples, expect, import_problem, unique_comment

STUDENTS = 100
WINDOW = 20.0
HEADERS = ["algorithm", "cmath", "cstdio", "cstring", "map", "queue", "set", "string", "vector"]


def source_of(student: int) -> tuple[str, str]:
    """With its verdict."""
    chance = random.Random(student)
    headers = ["iostream", *chance.sample(HEADERS, chance.randrange(5))]
    chance.shuffle(headers)
    body = "for (volatile int i = 0;;) i = a;" if student % 10 == 9 else 'std::cout << a + b << "\\n";'
    includes = "".join(f"#include <{name}>\n" for name in headers)
    text = f"{includes}int main() {{ int a, b; std::cin >> a >> b; {body} }}{unique_comment()}"
    return text, "TLE" if student % 10 == 9 else "AC"


def least_waits(costs: list[float], slots: int) -> list[float]:
    """In the order of arrival, if each cost only what it costs alone."""
    free_at = [0.0] * slots
    waits = []
    for student, cost in enumerate(costs):
        arrival = student * WINDOW / STUDENTS
        free_at.sort()
        free_at[0] = max(free_at[0], arrival) + cost
        waits.append(free_at[0] - arrival)
    return waits


def measure(site: Site, rounds: int) -> Iterator[Row]:
    import_problem(site, "sum", [(f"{n} {n}\n", f"{2 * n}\n") for n in range(10)])
    site.run("problem", "edit", "sum", "--time-limit", "1")
    site.run("problem", "explanations", "sum", "--off")
    site.run("doctor", "--warm-up", status=None)
    token = site.add_user("coach", admin=True)
    server = site.serve()

    def wait_of(student: int, not_before: float = 0) -> float:
        text, verdict = source_of(student)
        time.sleep(max(not_before - time.perf_counter(), 0))
        start = time.perf_counter()
        path = f"/api/v1/submissions/{server.submit(token, 'sum', text)}"
        while (result := server.api(path, token)[1])["status"] != "done":
            time.sleep(0.5 if not_before and result["status"] == "queued" else 0.05)
        expect(result, verdict)
        return time.perf_counter() - start

    alone = [wait_of(student) for student in range(STUDENTS, STUDENTS + 10)]
    least = least_waits([alone[student % 10] for student in range(STUDENTS)], len(os.sched_getaffinity(0)))
    start = time.perf_counter()
    with ThreadPoolExecutor(STUDENTS) as crowd:
        waits = list(crowd.map(lambda student: wait_of(student, start + student * WINDOW / STUDENTS), range(STUDENTS)))
    baseline = "the least that the work allows"
    yield Row("A class of 100 at once: the wait for a verdict", Samples(waits, "s"), Samples(least, "s"), baseline)
    yield Row("The worst of those waits", Samples([max(waits)], "s"), Samples([max(least)], "s"), baseline)
