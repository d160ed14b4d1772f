"""Runs the Python solution beside it, and reports how often each line ran; see judge/explain/task/step_counts.hpp."""

import atexit
import os
import trace

PATH = os.path.join(os.path.dirname(__file__), "solution")
tracer = trace.Trace(count=True, trace=False)


# At exit, since a solution may work in a thread that outlives its last line.
@atexit.register
def report() -> None:
    counts = "".join(f" {line} {count}" for (path, line), count in tracer.results().counts.items() if path == PATH)
    os.write(2, f"\ngavel-profile{counts}\n".encode())


with open(PATH, "rb") as source:
    names = {"__name__": "__main__", "__file__": PATH}
    tracer.runctx(compile(source.read(), PATH, "exec"), names, names)
