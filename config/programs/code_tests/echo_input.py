"""Runs the program beside it with an input() that prints what it reads, as a terminal shows what is typed."""

import builtins
import pathlib
import runpy


def echoing_input(prompt: object = "") -> str:
    line = plain_input(prompt)
    print(line)
    return line


plain_input = builtins.input
builtins.input = echoing_input
runpy.run_path(str(pathlib.Path(__file__).with_name("main.py")), run_name="__main__")
