"""What one test costs beyond the program itself.

One `gavel judge` of a compiled, empty C++ program, divided by its tests. That includes starting gavel and its sandbox,
and checking each output. The baseline runs it under `bwrap --unshare-all` with nothing else mounted, no limits and no
checking, and a bare posix_spawn is the floor.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from harness import Site

from .measuring import Command, Row, expect, import_problem, in_bubblewrap, plain_compile, side_by_side, spawn

TESTS = 1000


@contextmanager
def on_one_core() -> Iterator[None]:
    """Children inherit it, so neither side can hide work on an idle core."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def measure(site: Site, rounds: int) -> Iterator[Row]:
    import_problem(site, "empty", [(f"{number}\n", "\n") for number in range(TESTS)])
    source = site.write("empty.cpp", "int main() {}\n")
    program = plain_compile(site, source)
    sandboxed = in_bubblewrap(program)

    def judge() -> None:
        result = site.json("judge", "empty", source)
        expect(result, "AC")
        if len(result["tests"]) < TESTS:
            raise RuntimeError(f"only {len(result['tests'])} tests ran")

    def run_each(command: Command) -> None:
        for _ in range(TESTS):
            spawn(command)

    judge()  # Fills the cache with the program and the tests.
    with on_one_core():
        samples = side_by_side(rounds, judge, lambda: run_each(sandboxed), lambda: run_each([program]))
    gavel, bubblewrap, bare = (total.per(TESTS) for total in samples)
    yield Row("Cost per test of an empty program, on one core", gavel, bubblewrap, "bubblewrap", at_most=0.36)
    yield Row("The same, against the floor", gavel, bare, "a bare spawn")
