"""One submission's tests on two slots."""

from collections.abc import Iterator

from harness import Site

from .measuring import Row, expect, import_problem, side_by_side

SPINNER = "#include <time.h>\nint main(void) { while (clock() < CLOCKS_PER_SEC / 5) {} }\n"


def measure(site: Site, rounds: int) -> Iterator[Row]:
    import_problem(site, "spin", [(f"{number}\n", "\n") for number in range(20)])
    source = site.write("spin.c", SPINNER)

    def judge(slots: int) -> None:
        expect(site.json("judge", "spin", source, "--slots", str(slots)), "AC")

    judge(2)  # Compiles it.
    two, one = side_by_side(min(rounds, 3), lambda: judge(2), lambda: judge(1))
    yield Row("Twenty tests of 0.2 s on two slots", two, one, "one slot", at_most=0.65)
