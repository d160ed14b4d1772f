"""The server's memory when idle, and while it judges a large test.

Idle is after 20 submissions: the resident sets of the server and its helpers are added up, so shared pages count in
each. The large test has 50 MB of input and 50 MB of output, and the baseline is the peak before it.
"""

import re
import time
from collections.abc import Iterator
from pathlib import Path

from harness import Site, wait_for

from .measuring import Row, Samples, expect, import_problem

ECHO = "#include <unistd.h>\nchar b[65536];\nint main() { while (long n = read(0, b, sizeof b)) write(1, b, n); }\n"


def family(pid: int) -> list[int]:
    children = [child for task in Path(f"/proc/{pid}/task").glob("*/children") for child in task.read_text().split()]
    return [pid, *(member for child in children for member in family(int(child)))]


def mebibytes(pid: int, field: str) -> float:
    return int(re.findall(rf"{field}:\s*(\d+) kB", Path(f"/proc/{pid}/status").read_text())[0]) / 1024


def is_idle(pid: int) -> bool:
    """True when it starts and ends no process for a second, and runs nothing but its own helpers."""
    try:
        before = family(pid)
        time.sleep(1)
        return family(pid) == before and all(Path(f"/proc/{member}/comm").read_text().startswith("gavel") for member in before)
    except (FileNotFoundError, ProcessLookupError):
        return False


def measure(site: Site, rounds: int) -> Iterator[Row]:
    line = "123456789 " * 9 + "123456789\n"
    import_problem(site, "small", [(line, line)])
    import_problem(site, "large", [(line * 500_000, line * 500_000)])
    token = site.add_user("coach", admin=True)
    server = site.serve()
    pid = server.process.pid

    # Several at once, so that every slot has started its helper.
    for submission in [server.submit(token, "small", ECHO) for _ in range(20)]:
        expect(server.result(token, submission), "AC")
    wait_for(lambda: is_idle(pid), "the server to fall idle")
    idle = Samples([sum(mebibytes(member, "VmRSS") for member in family(pid))], "MiB")
    yield Row("Memory of the idle server with its helpers", idle, at_most=50)

    small = Samples([mebibytes(pid, "VmHWM")], "MiB")
    expect(server.judge(token, "large", ECHO), "AC")
    large = Samples([mebibytes(pid, "VmHWM")], "MiB")
    yield Row("The server's peak memory after 100 MB of input and output", large, small, "after small tests")
