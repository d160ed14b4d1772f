"""Compiles a source to bytecode, so that a syntax error is a compile error."""

import os
import py_compile
import sys

try:
    folder, name = os.path.split(sys.argv[1])
    if name == "gavel_calls.py":  # It loads the program's own files only as it runs.
        for own in sorted(os.listdir(folder)):
            if own.endswith(".py") and not own.startswith("gavel_"):
                py_compile.compile(os.path.join(folder, own), sys.argv[2], doraise=True)
    py_compile.compile(sys.argv[1], sys.argv[2], doraise=True)
except py_compile.PyCompileError as error:
    sys.exit(error.msg)
