"""Makes the calls on standard input, and reports on each; see problems/calls/report.hpp. gavel adds a call of run()."""

import _ast
import builtins
import os
import sys

FOLDER = os.path.dirname(__file__)
DEEPEST_SHOWN = 40
FUTURE_ANNOTATIONS = 0x1000000
PROGRAM = "program"  # Not "__main__", so that a guarded main stays out.


class Lacking(Exception):
    """The program has nothing of the name that a line uses."""


class Stopped(BaseException):
    """Ends a statement that waits for input outside the functions, even in a loop that asks again."""


def shown(value: object, depth: int = 0) -> str:
    def each(items) -> list[str]:
        return [shown(item, depth + 1) for item in items]

    kind = type(value)
    if depth > DEEPEST_SHOWN:
        return "<endless>"
    if value is None or kind in (bool, int, float, str):
        return repr(value)
    if isinstance(value, list):
        return "[" + ", ".join(each(value)) + "]"
    if isinstance(value, tuple):
        return "(" + ", ".join(each(value)) + (",)" if len(value) == 1 else ")")
    if isinstance(value, (set, frozenset)):
        return "{" + ", ".join(sorted(each(value))) + "}" if value else "set()"
    if isinstance(value, dict):
        return "{" + ", ".join(map("{}: {}".format, each(value), each(value.values()))) + "}"
    for plain in (int, float, str):
        if isinstance(value, plain):
            return repr(plain(value))
    name = kind.__name__ if kind.__name__.isascii() and kind.__name__.isidentifier() else "object"
    if kind.__module__ == "numpy":
        return shown(value.tolist(), depth)
    if hasattr(kind, "__dataclass_fields__"):
        return f"<{name} {shown({field: getattr(value, field) for field in kind.__dataclass_fields__}, depth + 1)}>"
    if hasattr(kind, "__members__"):
        return f"<{name} {value.name!r}>"
    if is_own(kind) or callable(value):
        return f"<{name}>"
    if hasattr(value, "__iter__"):
        return f"<{'iterator' if hasattr(value, '__next__') else name} {shown(list(value), depth + 1)}>"
    return f"<{name} {str(value)!r}>"


def is_own(class_or_module: object) -> bool:
    module = sys.modules.get(class_or_module.__module__) if isinstance(class_or_module, type) else class_or_module
    return (getattr(module, "__file__", None) or "").startswith(FOLDER)


def stop(*prompt: object) -> None:
    raise Stopped


def load(path: str) -> dict:
    """Statement by statement, so that one that reads, fails or exits does not cost the functions after it."""
    module = sys.modules[PROGRAM] = type(sys)(PROGRAM)
    module.__file__ = path
    sys.path.insert(0, os.path.dirname(path))
    with open(path, "rb") as source:
        tree = compile(source.read(), path, "exec", _ast.PyCF_ONLY_AST, dont_inherit=True)
    flags = 0
    module.input = stop
    defined = {}
    for statement in tree.body:
        code = compile(_ast.Module([statement], []), path, "exec", flags, dont_inherit=True)
        flags |= code.co_flags & FUTURE_ANNOTATIONS
        try:
            exec(code, vars(module))
        except (Stopped, SystemExit):
            pass
        except Exception as error:
            print(f"Line {statement.lineno} is left out: {type(error).__name__}: {error}", file=sys.stderr)
        if isinstance(statement, (_ast.FunctionDef, _ast.ClassDef)) and statement.name in vars(module):
            defined[statement.name] = vars(module)[statement.name]
    for name, definition in defined.items():  # `area = area(2, 3)` tries a function out, and loses it.
        if not callable(vars(module).get(name)):
            setattr(module, name, definition)
    if vars(module).get("input") is stop:
        del module.input
    return vars(module)


class Driver:
    def __init__(self, program: dict, wanted: list[str]) -> None:
        self.program = program
        self.wanted = wanted
        self.variables: dict = {}
        self.solution = None

    def function(self, name: str) -> object:
        if name in self.program:
            return self.program[name]
        for module in list(sys.modules.values()):
            if is_own(module) and vars(module) is not globals() and hasattr(module, name):
                return getattr(module, name)
        for kind in list(self.program.values()):
            if isinstance(kind, type) and is_own(kind) and name in vars(kind):
                if isinstance(vars(kind)[name], (staticmethod, classmethod)):
                    return getattr(kind, name)
                if kind.__name__ == "Solution":
                    self.solution = self.solution or kind()
                    return getattr(self.solution, name)
        # For str(t) and len(t). Python's own sum() must not pass for the one that the exercise asks for.
        if name not in self.wanted and hasattr(builtins, name):
            return getattr(builtins, name)
        raise Lacking(name)

    def evaluate(self, literals: str) -> object:
        try:
            return eval(literals, {"gavel_arguments": lambda *plain, **named: (plain, named)}, self.variables)
        except NameError as error:  # The line that should have stored it threw.
            raise Lacking(str(error).split("'")[1]) from None

    def outcome(self, line: str) -> tuple[str, str]:
        """How it ended, and which arguments changed."""
        target, _, expression = line.partition(" = ")
        if not target.isidentifier() or not expression:
            target, expression = "", line
        head, bracket, rest = expression.partition("(")
        owner, _, name = head.rpartition(".")
        is_literal = not name.isidentifier() or not (owner.isidentifier() or (bracket and not owner))
        is_literal = is_literal or (head in ("set", "float"))
        before = {}
        try:
            if is_literal:
                result = self.evaluate(expression)
            else:
                result = getattr(self.evaluate(owner), name) if owner else self.function(name)
                if bracket:
                    plain, named = self.evaluate("gavel_arguments(" + rest)
                    arguments = [*plain, *named.values()]
                    before = {i: shown(a) for i, a in enumerate(arguments) if isinstance(a, (list, tuple, dict, set))}
                    result = result(*plain, **named)
            if target:
                self.variables[target] = result
            if target and is_literal:
                return "returns None", ""
            # Showing it would use it up.
            text = "<iterator>" if target and hasattr(result, "__next__") else shown(result)
        except Lacking as lacking:
            return f"lacks {lacking}", ""
        except MemoryError:
            raise
        except BaseException as error:
            return failure(error, name), ""
        after = {i: shown(arguments[i]) for i in before} if result is None else before
        changed = [i for i in before if after[i] != before[i]]
        return f"returns {text}", "".join(f"; argument {i + 1} becomes {after[i]}" for i in changed)


def failure(error: BaseException, name: str) -> str:
    trace = error.__traceback__
    while trace and trace.tb_frame.f_globals is globals():
        trace = trace.tb_next
    if not trace and isinstance(error, (AttributeError, TypeError)):
        return f"lacks {name}" if isinstance(error, AttributeError) else f"refuses {name}"
    kind = type(error)
    sys.__excepthook__(kind, error.with_traceback(trace), trace)
    base = next(parent for parent in kind.__mro__ if parent.__module__ == "builtins")
    return f"throws {kind.__name__}" + ("" if base is kind else f"({base.__name__})")


def run(file: str, wanted: list[str]) -> None:
    lines = sys.stdin.buffer.read().decode().split("\n")[:-1]
    if hasattr(sys, "set_int_max_str_digits"):
        sys.set_int_max_str_digits(0)
    report = open(os.dup(1), "w", encoding="utf-8", errors="backslashreplace")
    prints = os.open("/tmp/gavel-printed", os.O_CREAT | os.O_RDWR | os.O_APPEND)
    os.unlink("/tmp/gavel-printed")
    os.dup2(prints, 1)

    def take_printed() -> str:
        for stream in (sys.stdout, sys.__stdout__):
            if not getattr(stream, "closed", True):
                stream.flush()
        text = os.pread(prints, os.fstat(prints).st_size, 0)
        os.ftruncate(prints, 0)
        return text.decode(errors="surrogateescape")

    driver = Driver(load(os.path.join(FOLDER, file)), wanted)
    take_printed()
    for line in lines:
        ending, changes = driver.outcome(line)
        printed = take_printed()
        print(ending, f"; prints {printed!r}" if printed else "", changes, sep="", file=report, flush=True)
