"""Runs a compiled program on many inputs, each in a fork of this interpreter; languages.toml has the format."""

import atexit
import marshal
import os
import signal
import sys

PYC_HEADER_BYTES = 16
SECONDS_FOR_AN_INPUT = 0.25  # Beside more, a start of the interpreter would cost little.


def unnamed_file():
    file = open("/tmp/gavel-batch", "w+b", buffering=0)
    os.unlink(file.name)
    return file


def fork_for_each_input() -> None:
    """Returns only in the forks, whose standard input and output are then their own."""
    with open(os.dup(0), "rb") as batch:
        inputs = [batch.read(int(length)) for length in iter(batch.readline, b"")]
    with open(os.dup(1), "wb") as report:
        for text in inputs:
            with unnamed_file() as given, unnamed_file() as printed:
                given.write(text)
                given.seek(0)
                if os.fork() == 0:
                    os.dup2(given.fileno(), 0)
                    os.dup2(printed.fileno(), 1)
                    signal.setitimer(signal.ITIMER_PROF, SECONDS_FOR_AN_INPUT)
                    return
                status = os.wait()[1]
                if os.WIFSIGNALED(status):
                    break
                printed.seek(0)
                output = printed.read()
                report.write(b"%d\n%s" % (len(output), output) if status == 0 else b"-\n")
                report.flush()
    sys.exit()


def end_well() -> None:
    """Tearing the interpreter down would cost a fork more than all the rest."""
    sys.stdout.flush()
    vars(program).clear()  # Closes the files that it writes to.
    os._exit(0)


del sys.argv[0]
with open(sys.argv[0], "rb") as compiled:
    code = marshal.loads(compiled.read()[PYC_HEADER_BYTES:])
program = type(sys)("__main__")
program.__file__ = sys.argv[0]
program.__builtins__ = __builtins__
sys.modules["__main__"] = program
fork_for_each_input()
atexit.register(end_well)  # It runs after the program's threads and its own exit functions.
try:
    exec(code, vars(program))
except BaseException as ending:
    if not isinstance(ending, SystemExit) or ending.code not in (None, 0):
        os._exit(1)
