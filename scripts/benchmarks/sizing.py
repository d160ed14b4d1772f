"""What one submission costs a worker, the server, NATS and the disk; and what a login costs.

Accepted C++ submissions pass through a server without slots, NATS and a worker with one slot.
"""

import os
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from client import Client
from cluster import Nats, SumSite
from harness import Site, solution, wait_for

from .measuring import Row, Samples, expect, side_by_side, unique_comment
from .memory import is_idle

PROBLEM = "nightmare"
SUBMISSIONS = 60


def cpu_ms(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return 1000 * (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def measure(_site: Site, rounds: int) -> Iterator[Row]:
    source = solution(PROBLEM).read_text()
    with closing(SumSite()) as site:
        nats = site.keep(Nats(site)).start()
        server = site.serve("--slots", "0", "--nats", nats.url)
        worker = site.worker("one", nats.url, languages="cpp", cache=site.environment["GAVEL_CACHE"]).start()
        expect(server.judge(site.admin, PROBLEM, source), "AC")
        wait_for(lambda: is_idle(worker.process.pid), "the worker to fall idle")

        def counters() -> list[float]:
            stored = site.sql("SELECT page_count * page_size / 1024.0 FROM pragma_page_count, pragma_page_size")[0][0]
            return [1000 * time.perf_counter(), cpu_ms(server.process.pid), cpu_ms(nats.process.pid), stored]

        before = counters()
        for _ in range(SUBMISSIONS):
            server.submit(site.admin, PROBLEM, source + unique_comment())
        submitted = 1000 * time.perf_counter()
        worker.wait_for_log("verdict=AC", 1 + SUBMISSIONS)
        slot, server_cpu, nats_cpu, disk = ((end - start) / SUBMISSIONS for start, end in zip(before, counters()))
        (login,) = side_by_side(rounds, lambda: Client(server, "ada"))

    yield Row(f"A worker's slot for one accepted C++ submission to `{PROBLEM}`", Samples([slot]))
    yield Row("The server's CPU for it, from the request to the stored result", Samples([server_cpu]))
    yield Row("NATS's CPU for it", Samples([nats_cpu]))
    yield Row("Acknowledging it, with one sync of the disk", Samples([(submitted - before[0]) / SUBMISSIONS]))
    yield Row("Its room in the database", Samples([disk], "KiB"))
    yield Row("One login", login)
