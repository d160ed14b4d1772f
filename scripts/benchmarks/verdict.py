"""Time from a new source to its verdict.

One `gavel judge`, from its start to its exit, of the package's textbook.cpp, of the same with <bits/stdc++.h>, and of
modern.cpp, whose own templates no header can precompile. Their precompiled headers exist. The compile error is an
undeclared name on the last line, which all five standards reject.
"""

import re
from collections.abc import Iterator
from pathlib import Path

from harness import Site, solution

from .measuring import Row, Samples, expect, in_bubblewrap, plain_compile, side_by_side, spawn, unique_comment

PROBLEM = "nightmare"


def against_plain_tools(site: Site, rounds: int, text: str, verdict: str, inputs: list[Path]) -> list[Samples]:
    def new_source() -> Path:
        return site.write("solution.cpp", text + unique_comment())

    def judge() -> None:
        expect(site.json("judge", PROBLEM, new_source(), status=None), verdict)

    def baseline() -> None:
        command = in_bubblewrap(plain_compile(site, new_source(), status=0 if verdict == "AC" else 1))
        for test_input in inputs:
            spawn(command, test_input)

    for _ in range(2):  # The second source with these includes earns them a precompiled header.
        judge()
    return side_by_side(rounds, judge, baseline)


def measure(site: Site, rounds: int) -> Iterator[Row]:
    inputs = [
        site.write(f"{number}.in", site.run("test", "show", PROBLEM, test["name"]).stdout)
        for number, test in enumerate(site.json("test", "list", PROBLEM))
    ]
    light = solution(PROBLEM, "accepted/textbook.cpp").read_text()
    heavy = re.sub(r"(#include .*\n)+", "#include <bits/stdc++.h>\n", light)
    modern = solution(PROBLEM, "accepted/modern.cpp").read_text()
    broken = modern + "int broken() { return undeclared; }\n"

    for figure, text, target in [
        ("`<bits/stdc++.h>`, textbook", heavy, 0.3),
        ("`<bits/stdc++.h>`, nested vectors and tuples", modern, 0.3),
        ("`<iostream>`, `<queue>`, `<cstring>`", light, 0.7),
    ]:
        gavel, plain = against_plain_tools(site, rounds, text, "AC", inputs)
        yield Row(f"Time to AC with {figure}", gavel, plain, "g++ and bubblewrap", at_most=target)
    gavel, plain = against_plain_tools(site, rounds, broken, "CE", [])
    yield Row("Time to CE with `<bits/stdc++.h>`, five standards", gavel, plain, "one g++", at_most=0.7)
