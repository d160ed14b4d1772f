"""Judges and explains programs for exercises that call functions.

Below the folder, each exercise has `problem/` to import, programs in `wrong/` and perhaps `right/`, and perhaps a
program `valid` that reads a call and fails if the statement rules it out. A wrong program gets one `gavel judge
--explain`, compiling included. Its call counts if it is short, valid, and was not shrunk from a hidden test.
"""

import argparse
import json
import random
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from harness import Site

from .measuring import Row, Samples, share

LONGEST = 60
SEED = 1


@dataclass
class Judged:
    agrees: bool  # With its folder: a right program is accepted, and a wrong one is not.
    is_wrong: bool
    passes_samples: bool
    is_shown_a_call: bool
    seconds: float


def is_valid(exercise: Path, call: str) -> bool:
    """By the exercise's own check, which knows its statement. Without one, any call is."""
    check = exercise / "valid"
    return not check.exists() or subprocess.run([check], input=call.encode(), capture_output=True).returncode == 0


def judge(site: Site, name: str, exercise: Path, program: Path) -> Judged:
    is_wrong = program.parent.name == "wrong"
    start = time.perf_counter()
    done = site.run("judge", name, program, "--json", *(["--explain"] if is_wrong else []), status=None)
    seconds = time.perf_counter() - start
    result = json.loads(done.stdout) if done.stdout else {"verdict": "JE", "tests": []}
    samples = {test["name"] for test in site.json("test", "list", name) if test["sample"]}
    passed = {test["name"] for test in result["tests"] if test["verdict"] == "AC"}
    found = result.get("explanation") or {}
    call = (found.get("input") or "").strip()
    is_shown = 0 < len(call) <= LONGEST and not found["from_hidden_test"] and is_valid(exercise, call)
    agrees = result["verdict"] != "JE" and (result["verdict"] != "AC") == is_wrong
    if is_wrong or not agrees:
        mark = "DISAGREES " if not agrees else "" if is_shown else "HIDDEN " if found.get("from_hidden_test") else "MISSED "
        note = f"{result['verdict']} {seconds:.1f} s, {call[:100]!r} {found.get('message', done.stderr)[:200]}"
        print(f"{mark}{exercise.name}/{program.name}: {note}", file=sys.stderr, flush=True)
    return Judged(agrees, is_wrong, samples <= passed, is_shown, seconds)


def shown_rows(subject: str, programs: list[Judged]) -> Iterator[Row]:
    if programs:
        shown = sum(program.is_shown_a_call for program in programs)
        figure = f"{subject}: a valid failing call of at most {LONGEST} characters for {shown} of {len(programs)}"
        yield Row(figure, share(shown, len(programs)))
        yield Row(f"{subject}: `judge --explain`", Samples([program.seconds for program in programs], "s"))


def measure_folder(site: Site, options: argparse.Namespace) -> Iterator[Row]:
    exercises = sorted(problem.parent for problem in options.folder.rglob("problem") if problem.is_dir())
    programs = [
        (exercise, program)
        for exercise in exercises
        for program in sorted([*exercise.glob("right/*"), *exercise.glob("wrong/*")])
        if re.search(options.only, str(program))
    ]
    if options.sample:
        programs = sorted(random.Random(SEED).sample(programs, min(options.sample, len(programs))))
    names: dict[Path, str] = {}
    chosen = sorted({exercise for exercise, _ in programs})
    for number, exercise in enumerate(chosen):
        done = site.run("problem", "import", exercise / "problem", "--id", f"p{number}", status=None)
        if done.returncode == 0 and site.json("test", "list", f"p{number}"):
            names[exercise] = f"p{number}"
        else:
            print(f"NOT IMPORTED {exercise.name}: {done.stderr.strip()[:400]}", file=sys.stderr, flush=True)
    yield Row(f"Exercises that import: {len(names)} of {len(chosen)}", share(len(names), len(chosen)))
    judged = [judge(site, names[exercise], exercise, program) for exercise, program in programs if exercise in names]
    if judged:
        agreed = sum(program.agrees for program in judged)
        yield Row(f"Verdicts that agree with the folder: {agreed} of {len(judged)}", share(agreed, len(judged)))
    wrong = [program for program in judged if program.is_wrong]
    yield from shown_rows("Wrong programs", wrong)
    yield from shown_rows("Those that pass the samples", [program for program in wrong if program.passes_samples])
