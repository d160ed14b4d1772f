"""One Java or Python program on one slot, and a search that finds nothing.

Java's driver and archives exist. strace counts the starts of python3 in one `judge --explain` of a program that fails
only a hidden test, with those of the reference solution and of shrinking. Its baseline has no run_batch.
"""

import re
import subprocess
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from harness import Site

from .maximum import JAVA, PYTHON, TESTS, Language, install
from .measuring import Command, Row, Samples, expect, side_by_side, spawn

BUFFERED_JAVA = replace(
    JAVA,
    solution=JAVA.solution.replace(
        "Scanner in = new Scanner(System.in);",
        "BufferedReader in = new BufferedReader(new InputStreamReader(System.in));",
    )
    .replace("[in.nextInt()];", "[Integer.parseInt(in.readLine())];\nvar words = new StringTokenizer(in.readLine());")
    .replace("in.nextInt()", "Integer.parseInt(words.nextToken())"),
)
WITHOUT_BATCHES = '[[language]]\nid = "python3"\nlike = "python3"\nrun_batch = []\n'


def beside_plain_runs(site: Site, rounds: int, language: Language, inputs: list[Path]) -> list[Samples]:
    file = site.write(f"plain/{language.file}", language.solution)
    is_java = language.id == JAVA.id
    run: Command = ["/usr/bin/java", "-cp", file.parent, file.stem] if is_java else ["/usr/bin/python3", file]

    def judge() -> None:
        expect(site.json("judge", "maximum", site.write(language.file, language.source()), "--slots", "1"), "AC")

    def plain() -> None:
        if is_java:
            spawn(["/usr/bin/javac", file])
        for test in inputs:
            spawn(run, test)

    judge()  # Fills the cache with the tests, and with what the language's programs share.
    return side_by_side(rounds, judge, plain)


def interpreter_starts(site: Site, source: Path) -> Samples:
    """Those of judging it are not counted."""

    def starts(*options: str) -> int:
        trace = site.folder / "trace"
        tracer = ["strace", "--follow-forks", "--seccomp-bpf", "--successful-only", "--trace=execve", "--output", trace]
        command = site.command("judge", "maximum", source, "--slots", "1", "--json", *options)
        result = subprocess.run([*tracer, *command], capture_output=True, text=True, env=site.environment)
        if '"verdict":"WA"' not in result.stdout or (options and '"from_hidden_test":true' not in result.stdout):
            raise RuntimeError(f"expected a failure on a hidden test alone, got {result}")
        return len(re.findall(r'execve\("/usr/bin/python3"', trace.read_text()))

    site.run("judge", "maximum", source, status=1)  # Compiles it.
    return Samples([starts("--explain") - starts()], "starts")


def measure(site: Site, rounds: int) -> Iterator[Row]:
    inputs = install(site, "maximum", PYTHON)
    for reader, java in (("Scanner", JAVA), ("BufferedReader", BUFFERED_JAVA)):
        ours, plain = beside_plain_runs(site, min(rounds, 3), java, inputs)
        figure = f"A Java program with a `{reader}` on {TESTS} tests"
        yield Row(figure, ours, plain, f"`javac` and {TESTS} runs of `java`", at_most=0.7)
    ours, plain = beside_plain_runs(site, rounds, PYTHON, inputs)
    yield Row(f"A Python program on {TESTS} tests", ours, plain, f"{TESTS} runs of `python3`", at_most=1.23)

    # No generated input holds the first three numbers of a random test, in their order.
    rare = [int(word) for word in inputs[4].read_text().split()[1:4]]
    source = site.write("rare.py", PYTHON.source(("print(best)", f"print(best + (a[:3] == {rare}))")))
    batched = interpreter_starts(site, source)
    yield Row("A search that finds nothing for a Python program, with all that follows it", batched, at_most=250)
    site.write("gavel.toml", f'languages = "{site.write("languages.toml", WITHOUT_BATCHES)}"')
    yield Row("The same beside its baseline", batched, interpreter_starts(site, source), "a start for each input")
