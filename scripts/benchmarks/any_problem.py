"""Explains the juries' wrong solutions of the contests below a folder. It takes about half an hour.

Each that passes its samples gets one `gavel judge --explain`, timed without its first compiling: with the package
whole, and cut down to its tests, its checker and one accepted solution. Fresh means that the input is no stored test
and was not shrunk from a hidden one. The withheld validators, converted from Python 2 if need be, check what the second
run showed. A package without a time limit gets 3 s, and interactive ones are left out.
"""

import argparse
import hashlib
import json
import re
import sys
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from harness import BINARY, Site

from .contests.packages import Package, packages_in
from .measuring import Row, Samples, share

LONGEST = 200
TARGETS = {"whole": 60, "cut": 45}
FOUND = "found"


@dataclass
class Attempt:
    seconds: float
    explanation: dict[str, Any]
    outcome: str
    valid: bool | None = None


def passes_only_the_samples(site: Site, problem: str, file: Path) -> bool:
    """Remembered beside the data. A program that does not compile, as Python 2 may not, passes no sample."""
    record = site.data / "passes-only-the-samples.json"
    known = json.loads(record.read_text()) if record.exists() else {}
    if str(file) not in known:
        result = site.json("judge", problem, file, status=None)
        samples = {test["name"] for test in site.json("test", "list", problem) if test["sample"]}
        failed = {test["name"] for test in result["tests"] if test["verdict"] != "AC"}
        known[str(file)] = result["verdict"] != "JE" and bool(failed) and not failed & samples
        record.write_text(json.dumps(known))
    return bool(known[str(file)])


def outcome_of(package: Package, explanation: dict[str, Any]) -> str:
    if "input_bytes" not in explanation:
        return "no input"
    if explanation["from_hidden_test"]:
        return "only from a hidden test"
    if explanation["input_bytes"] > LONGEST:
        return f"longer than {LONGEST} bytes"
    tests = (test for test in package.folder.glob("data/**/*.in") if test.is_file() and test.stat().st_size < 2 * LONGEST)
    stored = any(test.read_text(errors="replace").split() == explanation["input"].split() for test in tests)
    return "a stored test" if stored else FOUND


def attempt_on(site: Site, package: Package, problem: str, file: Path) -> Attempt:
    """Remembered beside the data for as long as the binary and its settings stay, so an interrupted run goes on."""
    question = f"{BINARY.stat().st_mtime_ns} {site.config.read_text()} {problem} {file}"
    record = site.data / f"attempt-{hashlib.sha256(question.encode()).hexdigest()}.json"
    if not record.exists():
        start = time.perf_counter()
        explanation = site.json("judge", problem, file, "--explain", status=None)["explanation"] or {}
        record.write_text(json.dumps([time.perf_counter() - start, explanation, outcome_of(package, explanation)]))
    return Attempt(*json.loads(record.read_text()))


def explain_package(site: Site, package: Package, run: str, only: str) -> list[Attempt]:
    stem = re.sub("[^a-z0-9]", "", package.folder.name.lower())
    whole, problem = f"{stem}-whole", f"{stem}-{run}"
    files = [file for file in package.wrong_solutions() if re.search(only, str(file))]
    imported = {each["id"] for each in site.json("problem", "list")}
    if files and whole not in imported and not package.import_whole(site, whole):
        print(f"{package.folder}: not imported", file=sys.stderr)
        return []
    files = [file for file in files if passes_only_the_samples(site, whole, file)]
    if files and run == "cut" and problem not in imported and not package.import_cut(site, problem, whole):
        raise RuntimeError(f"{package.folder} cannot be imported once it is cut down")
    attempts = [attempt_on(site, package, problem, file) for file in files]
    shown = [each for each in attempts if "input" in each.explanation and not each.explanation["from_hidden_test"]]
    if run == "cut" and shown:
        for attempt, valid in zip(shown, package.validate(site, [each.explanation["input"] for each in shown]) or []):
            attempt.valid = valid
    for file, attempt in zip(files, attempts):
        validity = {True: ", valid", False: ", INVALID", None: ""}[attempt.valid]
        start_of_input = attempt.explanation.get("input", "")[:LONGEST]
        print(f"{run} {stem}/{file.name}: {attempt.outcome}{validity}, {attempt.seconds:.1f} s: {start_of_input!r}", file=sys.stderr)
    return attempts


def measure_folder(site: Site, options: argparse.Namespace) -> Iterator[Row]:
    if options.seconds:
        site.config.write_text(f"[limits]\nexplanation_seconds = {options.seconds}\n")
    if options.keep:
        site.data = options.keep
    for run in [options.run] if options.run else TARGETS:
        attempts = [each for package in packages_in(options.folder) for each in explain_package(site, package, run, options.only)]
        if not attempts:
            sys.exit(f"No wrong solution below {options.folder} passes its samples.")
        found = [each for each in attempts if each.outcome == FOUND]
        rest = ", ".join(f"{count} {why}" for why, count in Counter(each.outcome for each in attempts).most_common() if why != FOUND)
        name = "Contests, packages whole" if run == "whole" else "Contests, cut down"
        figure = f"{name}: a fresh counterexample of at most {LONGEST} bytes for {len(found)} of {len(attempts)} ({rest or 'all'})"
        yield Row(figure, share(len(found), len(attempts)), at_least=TARGETS[run])
        if found:
            yield Row(f"{name}: `judge --explain` of those", Samples([each.seconds for each in found], "s"))
        if checked := [each.valid for each in attempts if each.valid is not None]:
            figure = f"{name}: valid by the withheld validators, {sum(checked)} of the {len(checked)} shown inputs that one could check"
            yield Row(figure, share(sum(checked), len(checked)), at_least=95)
