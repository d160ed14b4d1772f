"""Explains students' wrong programs whose faulty lines are labelled, and compares the lines.

Below the folder, each exercise has `problem/`, which gavel can import, and `labelled/`. That holds the programs, each
beside a file NAME.lines with the numbers of its faulty lines, or the word `all` for an answer to another exercise.
"""

import argparse
import json
import random
import re
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from harness import Site

from .measuring import Row, Samples, share

# These say how a run ended, and not why.
NO_CAUSE = {"wrong_output", "crashes", "over_time", "over_memory", "over_output", "first_error"}


@dataclass
class Attempt:
    labels: list[str]
    explanation: dict[str, Any] | None
    seconds: float

    def line(self) -> int | None:
        """Of a cause."""
        return self.explanation.get("line") if self.explanation and self.explanation["cause"] not in NO_CAUSE else None

    def is_labelled(self) -> bool:
        return str(self.line()) in self.labels or "all" in self.labels


def programs_in(folder: Path, only: str, sample: int | None) -> list[Path]:
    programs = sorted(each for each in folder.rglob("labelled/*") if each.suffix != ".lines" and re.search(only, str(each)))
    return sorted(random.Random(1).sample(programs, min(sample, len(programs)))) if sample else programs


def attempts_at(site: Site, programs: list[Path]) -> Iterator[Attempt]:
    """Leaves out those that gavel accepts, and writes a line of JSON for each other one to standard error."""
    problems: dict[Path, str] = {}
    for program in programs:
        exercise = program.parents[1]
        if exercise not in problems:
            problems[exercise] = f"exercise{len(problems)}"
            site.run("problem", "import", exercise / "problem", "--id", problems[exercise])
        start = time.monotonic()
        result = site.json("judge", problems[exercise], program, "--explain", status=None)
        if result["verdict"] != "AC":
            attempt = Attempt(program.with_suffix(".lines").read_text().split(), result["explanation"], time.monotonic() - start)
            print(json.dumps({"program": str(program), **vars(attempt)}, ensure_ascii=False), file=sys.stderr, flush=True)
            yield attempt


def measure_folder(site: Site, options: argparse.Namespace) -> Iterator[Row]:
    programs = programs_in(options.folder, options.only, options.sample)
    attempts = list(attempts_at(site, programs))
    if not attempts:
        sys.exit(f"No labelled program below {options.folder} is rejected.")
    named = [each for each in attempts if each.line()]
    figure = f"Students: a cause with a line for {len(named)} of the {len(attempts)} rejected among {len(programs)} programs"
    yield Row(figure, share(len(named), len(attempts)), at_least=55)
    if named:
        right = sum(each.is_labelled() for each in named)
        yield Row(f"Students: a labelled line, {right} of those {len(named)}", share(right, len(named)), at_least=85)
    nothing = sum(each.explanation is None for each in attempts)
    yield Row(f"Students: no explanation for {nothing}", share(nothing, len(attempts)), at_most=1)
    yield Row("Students: `judge --explain`, compiling included", Samples([each.seconds for each in attempts], "s"))
