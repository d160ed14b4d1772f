"""Compiling real contest solutions that have their own lists of includes, each on first sight.

One `gavel run` of each, until it prints its result, with only the headers of `gavel doctor --warm-up` built. The
baseline is `g++ -O2 -static`, which runs nothing.
"""

import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

from harness import Site

from .measuring import Row, Samples, outside_folder, unique_comment


def own_includes(folder: Path) -> list[Path]:
    files = [file for file in sorted(folder.rglob("submissions/*/*")) if file.suffix in (".cpp", ".cc")]
    return [file for file in files if file.is_file() and b"bits/stdc++.h" not in file.read_bytes()]


def measure(site: Site, rounds: int) -> Iterator[Row]:
    if not (folder := outside_folder("contests")):
        return
    site.run("doctor", "--warm-up", status=None)
    ours, plain, disagreements = Samples([]), Samples([]), []
    for file in own_includes(folder):
        source = site.write("solution.cpp", file.read_bytes() + unique_comment().encode())
        start = time.perf_counter()
        # Its line comes before any header that this source earns is built.
        command = site.command("run", source, "--time-limit", "0.01", "--json")
        with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, env=site.environment) as run:
            compiled = b'"verdict":"CE"' not in run.stdout.readline()
            elapsed = time.perf_counter() - start

        def plain_gcc(*flags: str) -> bool:
            command = ["g++", "-O2", "-static", "-DONLINE_JUDGE", *flags, source, "-o", site.folder / "program"]
            return subprocess.run(command, capture_output=True).returncode == 0

        start = time.perf_counter()
        if plain_gcc():
            plain.values.append(1000 * (time.perf_counter() - start))
            ours.values.append(1000 * elapsed)
            compiles_there = True
        else:
            compiles_there = any(plain_gcc(f"-std=gnu++{year}") for year in ("20", "14", "11", "98", "23"))
        if compiled != compiles_there:
            disagreements.append(file)
    ratios = Samples([a / b for a, b in zip(ours.values, plain.values)], "×")
    yield Row(f"Compiling and starting {len(ours.values)} real solutions with their own includes", ours, plain, "g++")
    yield Row("The same, solution by solution", ratios, at_most=0.6)
    yield Row("Sources on which gavel and plain g++ disagree" + "".join(f" `{f.name}`" for f in disagreements),
              Samples([len(disagreements)], "sources"), at_most=0)
