"""The Push Box reference solver against the textbook one.

Both are built by `g++ -O2 -static` and run bare, on seeded boards.
"""

import random
from collections.abc import Iterator

from harness import Site, solution

from .measuring import Row, plain_compile, side_by_side, spawn

BOARDS = 100
SIDE = 8
WALL_CHANCE = 0.2


def random_board(dice: random.Random) -> str:
    cells = list("X***@@@") + ["#" if dice.random() < WALL_CHANCE else "." for _ in range(SIDE * SIDE - 7)]
    dice.shuffle(cells)
    return f"{SIDE} {SIDE}\n" + "".join("".join(cells[at : at + SIDE]) + "\n" for at in range(0, len(cells), SIDE))


def measure(site: Site, rounds: int) -> Iterator[Row]:
    dice = random.Random(1732)
    boards = site.write("boards.in", "".join(random_board(dice) for _ in range(BOARDS)))
    tuned = plain_compile(site, solution("pushbox", "accepted/reference.cpp"))
    plain = plain_compile(site, solution("pushbox", "accepted/textbook.cpp"))
    reference, textbook = side_by_side(min(rounds, 3), lambda: spawn([tuned], boards), lambda: spawn([plain], boards))
    yield Row(f"Push Box reference solver on {BOARDS} random boards", reference, textbook, "textbook", faster=20)
