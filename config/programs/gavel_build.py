"""Compiles a source to bytecode, so that a syntax error in it, or in a file that it imports, is a compile error."""

import os
import py_compile
import sys

ROOT = os.path.dirname(__file__)

# Starts a main file that lies in a folder, so that it imports from beside itself, from the top, and by relative names.
LAUNCHER = """
__import__("sys").path.insert(0, {folder!r})
__file__, __package__ = {path!r}, {package!r}
exec(compile(open(__file__, "rb").read(), __file__, "exec"))
"""


def compile_to(product: str, path: str) -> None:
    try:
        py_compile.compile(path, product, doraise=True)
    except py_compile.PyCompileError as error:
        sys.exit(error.msg)


def check_imports(main: str, unchecked: set[str]) -> None:
    """A file that nothing imports may be broken without harm."""
    import ast  # Too slow to load for a program in one file.

    waiting = [main]
    while waiting:
        with open(waiting.pop(), "rb") as source:
            nodes = list(ast.walk(ast.parse(source.read())))
        names = [node.name for node in nodes if isinstance(node, ast.alias)]
        names += [node.module or "" for node in nodes if isinstance(node, ast.ImportFrom)]
        files = {part + ".py" for name in names for part in name.split(".")}
        for path in sorted(path for path in unchecked if os.path.basename(path) in files):
            unchecked.remove(path)
            compile_to("checked.pyc", path)
            waiting.append(path)


def build(main: str, product: str, *sources: str) -> None:
    if os.path.basename(main) == "gavel_calls.py":  # It loads the program's own files only as it runs.
        for path in sources:
            compile_to(product, path)
    compile_to(product, main)
    if others := set(sources) - {main}:
        check_imports(main, others)
    folder = os.path.dirname(main)
    if folder != ROOT:
        package = os.path.relpath(folder, ROOT).replace("/", ".")
        with open("launcher.py", "w", encoding="utf-8") as launcher:
            launcher.write(LAUNCHER.format(folder=folder, path=main, package=package))
        compile_to(product, "launcher.py")


build(*sys.argv[1:])
