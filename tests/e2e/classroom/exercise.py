"""An exercise as a teacher keeps it, and the mistakes that her students make on it."""

import random
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from harness import Site

FRAMES: dict[str, str] = {
    "cpp": "#include <bits/stdc++.h>\nusing namespace std;\nint main() {{\n{}\n}}\n",
    "c": "#include <stdio.h>\n#include <string.h>\nint main(void) {{\n{}\nreturn 0;\n}}\n",
    "py": "{}\n",
    "java": "import java.util.*;\npublic class Main {{ public static void main(String[] args) {{\n"
    "Scanner in = new Scanner(System.in);\n{}\n}} }}\n",
}
SCALES = (3, 5, 8, 10, 30, 100, 500, 1000)

Mistake = tuple[str, str]


@dataclass(frozen=True)
class Program:
    extension: str
    source: str


@dataclass
class Exercise:
    """A mistake replaces some text of the solution or, if it names a language instead, is a whole program."""

    name: str
    language: str
    solution: str
    written: list[str]  # The sample, and then the tests that the teacher typed.
    make: Callable[[random.Random, int], str]  # A random test of about this scale.
    rule: Callable[[str], object]  # The statement's word on what an input is, which gavel never sees.
    mistakes: dict[str, Mistake]
    settings: list[str] = field(default_factory=list)  # For `problem edit`.

    def program(self, mistake: str | None = None) -> Program:
        language, body = self.language, self.solution
        if mistake:
            old, new = self.mistakes[mistake]
            assert old in FRAMES or old in body, f"{self.name}: {mistake} changes nothing"
            language, body = (old, new) if old in FRAMES else (language, body.replace(old, new))
        return Program(language, FRAMES[language].format(body.strip("\n")))

    def inputs(self) -> Iterator[str]:
        generator = random.Random(self.name)
        yield from (text + "\n" for text in self.written)
        yield from (self.make(generator, scale) + "\n" for scale in SCALES)

    def is_valid(self, text: str) -> bool:
        try:
            return bool(self.rule(text.removesuffix("\n")))
        except (ValueError, IndexError, TypeError):
            return False

    def write(self, site: Site, parent: str = ".") -> None:
        """A plain folder: tests and one solution."""
        for number, text in enumerate(self.inputs()):
            assert self.is_valid(text), f"{self.name}: test {number} breaks the rule"
            site.write(f"{parent}/{self.name}/{number or 'sample'}.in", text)
        site.write(f"{parent}/{self.name}/solution.{self.language}", self.program().source)

    def install(self, site: Site) -> None:
        self.write(site)
        site.run("problem", "import", "--visible", site.folder / self.name, "--id", self.name)
        if self.settings:
            site.run("problem", "edit", self.name, *self.settings)

    def write_mistake(self, site: Site, mistake: str) -> Path:
        program = self.program(mistake)
        return site.write(f"mistakes/{self.name}/{mistake}.{program.extension}", program.source)


def line(*values: object) -> str:
    return " ".join(map(str, values))


def lines(*rows: object) -> str:
    return "\n".join(map(str, rows))


def numbers(generator: random.Random, count: int, least: int, most: int) -> str:
    return line(*(generator.randint(least, most) for _ in range(count)))


def rows(text: str) -> list[list[int]]:
    return [[int(token) for token in row.split()] for row in text.split("\n")]


def within(values: list[int], least: int, most: int, count: int | None = None) -> bool:
    return count in (None, len(values)) and all(least <= value <= most for value in values)


def on_rows(rule: Callable[..., object]) -> Callable[[str], object]:
    """The rule takes each line's numbers as one argument."""
    return lambda text: rule(*rows(text))


def array_of(least: int, most: int, shortest: int = 1) -> Callable[[str], object]:
    return on_rows(lambda head, values: within(head, shortest, 10**5, 1) and within(values, least, most, head[0]))


def matching(pattern: str) -> Callable[[str], object]:
    return re.compile(pattern).fullmatch
