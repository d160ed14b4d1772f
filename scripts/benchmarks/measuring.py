"""What the areas share: timing, the rows of the table, and the baseline's way to compile and run."""

import os
import re
import shutil
import statistics
import subprocess
import sys
import time
import uuid
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from harness import Site

HEADER = "| Figure | Measured | Baseline | Result | Target | Met |\n|---|---|---|---|---|---|"

Command = Sequence[str | Path]


@dataclass
class Samples:
    values: list[float]
    unit: str = "ms"

    def median(self) -> float:
        return statistics.median(self.values)

    def per(self, count: int) -> "Samples":
        return Samples([value / count for value in self.values], self.unit)

    def __str__(self) -> str:
        digits = 0 if self.median() >= 100 else 1 if self.median() >= 10 else 2
        middle, least, most = (f"{value:,.{digits}f}" for value in (self.median(), min(self.values), max(self.values)))
        return f"{middle} {self.unit}" + (f" ({least} to {most})" if len(self.values) > 1 else "")


@dataclass
class Row:
    """`at_most` and `at_least` bound the ratio to the baseline or, without one, the figure. `faster` is a speed-up."""

    figure: str
    measured: Samples
    baseline: Samples | None = None
    baseline_name: str = ""
    at_most: float | None = None
    at_least: float | None = None
    faster: float | None = None

    def result(self) -> float:
        ratio = self.measured.median() / (self.baseline.median() if self.baseline else 1)
        return 1 / ratio if self.faster else ratio

    def met(self) -> bool:
        least = self.faster or self.at_least
        return (least is None or self.result() >= least) and (self.at_most is None or self.result() <= self.at_most)

    def markdown(self) -> str:
        unit = "× faster" if self.faster else "×" if self.baseline else f" {self.measured.unit}"
        bounds = [("least", self.faster or self.at_least), ("most", self.at_most)]
        target = ", ".join(f"at {side} {bound:g}{unit}" for side, bound in bounds if bound is not None)
        cells = [
            self.figure,
            str(self.measured),
            f"{self.baseline_name}: {self.baseline}" if self.baseline else "",
            f"{self.result():.2f}{unit}" if self.baseline else "",
            target,
            ("yes" if self.met() else "**no**") if target else "",
        ]
        return f"| {' | '.join(cells)} |"


def share(count: int, total: int) -> Samples:
    return Samples([100 * count / total], "%")


def machine() -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    cores = len(os.sched_getaffinity(0))
    return f"{cores} cores of {model[1] if model else os.uname().machine}, load {os.getloadavg()[0]:.1f} at the start"


def side_by_side(rounds: int, *contenders: Callable[[], object]) -> list[Samples]:
    """Wall times. The contenders take turns, so that a change in the machine's load falls on all alike."""
    results = [Samples([]) for _ in contenders]
    for _ in range(rounds):
        for contender, samples in zip(contenders, results):
            start = time.perf_counter()
            contender()
            samples.values.append(1000 * (time.perf_counter() - start))
    return results


def spawn(command: Command, stdin: Path = Path(os.devnull)) -> None:
    """Runs a program by its absolute path, with as little as Python can add, and discards its output."""
    streams = [(os.POSIX_SPAWN_OPEN, 0, stdin, os.O_RDONLY, 0), (os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
    if os.waitpid(os.posix_spawn(command[0], list(command), {}, file_actions=streams), 0)[1] != 0:
        raise RuntimeError(f"{command} failed")


def in_bubblewrap(program: Path) -> Command:
    bwrap = shutil.which("bwrap") or sys.exit("The baseline needs bubblewrap: apt install bubblewrap")
    return [bwrap, "--unshare-all", "--ro-bind", program, "/program", "/program"]


def plain_compile(site: Site, source: Path, status: int = 0) -> Path:
    program = site.folder / f"{source.stem}.program"
    done = subprocess.run(["g++", "-O2", "-static", source, "-o", program], capture_output=True, text=True)
    if done.returncode != status:
        raise RuntimeError(f"g++ ended with {done.returncode} on {source}:\n{done.stderr}")
    return program


def unique_comment(marker: str = "//") -> str:
    """Ends a source that must really be compiled, since the cache outlives a run."""
    return f"\n{marker} {uuid.uuid4()}\n"


def import_problem(site: Site, name: str, tests: Sequence[tuple[str, str]]) -> None:
    """Each test is an input and its answer."""
    site.write(f"{name}/statement.md", f"# {name}\n")
    for number, (test_input, answer) in enumerate(tests, 1):
        site.write(f"{name}/{number}.in", test_input)
        site.write(f"{name}/{number}.out", answer)
    site.run("problem", "import", "--visible", site.folder / name, "--id", name)


def expect(result: dict[str, object], verdict: str) -> None:
    if result["verdict"] != verdict:
        raise RuntimeError(f"expected {verdict}, got {result}")


def outside_folder(name: str) -> Path | None:
    """Public material that is no part of the project, in $GAVEL_OUTSIDE. docs/benchmarks.md says what goes there."""
    folder = Path(os.environ.get("GAVEL_OUTSIDE", "")) / name
    if "GAVEL_OUTSIDE" in os.environ and folder.is_dir():
        return folder.resolve()
    print(f"Skipped: there is no $GAVEL_OUTSIDE/{name}", file=sys.stderr)
    return None
