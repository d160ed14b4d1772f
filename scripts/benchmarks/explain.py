"""Explains every wrong solution of the bundled problems, and hardens their tests. It takes about ten minutes.

Hardening has its default budget, first on the full tests and then on the samples alone.
"""

import resource
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from harness import BUNDLED, Site

from .measuring import Row, Samples, share, unique_comment


def wrong_solutions(problem: Path) -> list[Path]:
    return sorted(file for file in problem.glob("submissions/*/*.cpp") if file.parent.name != "accepted")


def children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def is_sound(site: Site, problem: Path, file: Path, found: dict[str, str]) -> bool:
    """Checks a counterexample with other commands than the one that found it. `problem solve` validates too."""
    answer = site.run("problem", "solve", problem.name, stdin=found["input"], status=None)
    limits = next(each for each in site.json("problem", "list") if each["id"] == problem.name)
    options = ["--time-limit", limits["time_limit_ms"] / 1000, "--memory-limit", limits["memory_limit_mib"]]
    run = site.json("run", file, *options, stdin=found["input"], status=None)
    fails = run["verdict"] != "AC" or run["stdout"].split() != answer.stdout.split()
    cases = 2 if file.stem.startswith("leftover") else 1
    return answer.stdout == found["expected"] and fails and bool(found["minimal"]) and answer.stdout.count("\n") == cases


def explain_all(site: Site, problem: Path) -> Iterator[Row]:
    files = wrong_solutions(problem)
    times, sound = Samples([], "s"), 0
    site.json("judge", problem.name, files[0], "--explain", status=1)  # Compiles the package's tools.
    for original in files:
        file = site.write(original.name, original.read_text() + unique_comment())
        start, cpu = time.perf_counter(), children_cpu()
        found = site.json("judge", problem.name, file, "--explain", status=1)["explanation"] or {}
        times.values.append(time.perf_counter() - start)
        note = f"{file.name}: {times.values[-1]:.1f} s, {children_cpu() - cpu:.1f} s of CPU: {found}"
        good = "input" in found and is_sound(site, problem, file, found)
        sound += good
        print("" if good else "UNSOUND ", note, sep="", file=sys.stderr)
    yield Row(f"{problem.name}: `judge --explain`, over {len(files)} wrong solutions", times, at_most=5)
    yield Row(f"{problem.name}: valid, failing and minimal counterexamples", share(sound, len(files)), at_least=100)


def harden(site: Site, problem: Path) -> Iterator[Row]:
    report = site.json("problem", "harden", problem.name)
    yield Row(
        f"{problem.name}: killable survivors of the full tests ({report['killed']} of {report['mutants']} mutants "
        f"killed, {report['untried']} untried, {report['inputs']} inputs searched)",
        Samples([report["exposed"]], "mutants"),
        at_most=0,
    )
    for test in site.json("test", "list", problem.name):
        if not test["sample"]:
            site.run("test", "remove", problem.name, test["name"])
    added = site.json("problem", "harden", problem.name, "--apply")["added_tests"]
    files = wrong_solutions(problem)
    rejected = sum(site.run("judge", problem.name, file, status=None).returncode == 1 for file in files)
    yield Row(
        f"{problem.name}: wrong solutions rejected by the samples and {added} tests from `problem harden --apply`",
        share(rejected, len(files)),
        at_least=90,
    )


def measure(site: Site, _rounds: int) -> Iterator[Row]:
    for problem in sorted(BUNDLED.iterdir()):
        yield from explain_all(site, problem)
        yield from harden(site, problem)
