"""Compiles a source to bytecode, so that a syntax error is a compile error."""

import py_compile
import sys

try:
    py_compile.compile(sys.argv[1], sys.argv[2], doraise=True)
except py_compile.PyCompileError as error:
    sys.exit(error.msg)
