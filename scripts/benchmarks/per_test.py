"""What one test costs beyond the program itself."""

from collections.abc import Iterator

from harness import Site

from .measuring import Command, Row, expect, import_problem, in_bubblewrap, plain_compile, side_by_side, spawn

TESTS = 1000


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
    samples = side_by_side(min(rounds, 3), judge, lambda: run_each(sandboxed), lambda: run_each([program]))
    gavel, bubblewrap, bare = (total.per(TESTS) for total in samples)
    yield Row("Cost per test of an empty program", gavel, bubblewrap, "bubblewrap", at_most=0.4)
    yield Row("The same, against the floor", gavel, bare, "a bare spawn")
