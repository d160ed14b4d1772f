"""Runs a compiled Python program and writes the recording that judge/explain/record/recording_format.hpp describes.

Its arguments are the paths of the source files to record, and then the program.
"""

from __future__ import annotations

import atexit
import collections
import io
import itertools
import os
import runpy
import signal
import sys
import threading
from types import FrameType
from typing import Any, Callable, Iterable

MOST_STEPS = int(os.environ["GAVEL_STEPS"])
MOST_BYTES = int(os.environ["GAVEL_BYTES"])
OUTPUT_NAME = os.environ["GAVEL_OUTPUT"]  # Of the file to print to, or empty.
SECONDS = int(os.environ["GAVEL_TIME_MS"]) / 1000
MOST_ITEMS = 24
MOST_INNER_ITEMS = 12
MOST_INNER_CALLS = 5
MOST_VARIABLES_OF_A_CALL = 30
DEEPEST_VALUE = 3
LONGEST_TEXT = 80
LARGEST_NUMBER = 10**LONGEST_TEXT
AND_MORE = "…"
BRACKETS = {list: "[]", collections.deque: "[]", tuple: "()", set: "{}", frozenset: "{}"}
COMPREHENSIONS = {"<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>"}

*FILES, PROGRAM = sys.argv[1:]


def first_of(items: Iterable[str], most: int) -> list[str]:
    first = list(itertools.islice(items, most + 1))
    return first if len(first) <= most else [*first[:most], AND_MORE]


def text_of(value: Any, depth: int = 0) -> str:
    """Like repr(), but short, and without running the program's own methods."""
    kind = type(value)
    if kind in (str, bytes):
        return repr(value[:LONGEST_TEXT]) + AND_MORE * (len(value) > LONGEST_TEXT)
    if kind is int:
        return str(value) if abs(value) < LARGEST_NUMBER else AND_MORE
    if value is None or kind in (bool, float, complex, range) or kind.__module__ in ("decimal", "fractions"):
        return repr(value)[:LONGEST_TEXT]
    if depth == DEEPEST_VALUE:
        return AND_MORE
    if isinstance(value, dict):
        brackets, items = "{}", (f"{text_of(k, depth + 1)}: {text_of(v, depth + 1)}" for k, v in dict.items(value))
    elif kind in BRACKETS:
        brackets, items = BRACKETS[kind], (text_of(item, depth + 1) for item in value)
    elif hasattr(value, "__dict__") and not callable(value) and not isinstance(value, io.IOBase):
        brackets, items = (f"{kind.__name__}(", ")"), (f"{k}={text_of(v, depth + 1)}" for k, v in vars(value).items())
    else:
        return f"<{kind.__name__}>"
    return brackets[0] + ", ".join(first_of(items, MOST_INNER_ITEMS >> depth or 1)) + brackets[1]


def words_of(name: str, value: Any) -> str:
    if type(value) in (list, collections.deque):
        return "\t".join(["list", name, *first_of((text_of(item) for item in value), MOST_ITEMS)]) + "\n"
    return f"value\t{name}\t{text_of(value)}\n"


class Input(io.RawIOBase):
    """Standard input, of which no buffer gets more than a line, so that the file's position tells what was read."""

    def readable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 0

    def readinto(self, buffer: Any) -> int:
        start = os.lseek(0, 0, os.SEEK_CUR)
        line, end, _ = os.pread(0, len(buffer), start).partition(b"\n")
        size = len(line + end)
        buffer[:size] = line + end
        os.lseek(0, size, os.SEEK_CUR)
        recorder.note_read(size)
        return size


class Recorder:
    def __init__(self) -> None:
        self.file = open("gavel-recording", "w", encoding="utf-8", errors="replace")
        self.counts: collections.Counter[tuple[str, int]] = collections.Counter()
        self.latest: dict[tuple[str, int], tuple[int, int]] = {}  # Each line's latest step, and its depth then.
        self.names: set[str] = set()  # Those that the program mentions, unlike most that `import *` brings.
        self.frame: FrameType | None = None
        self.place = ("", 0)
        self.is_raising = False
        self.depth = self.step = self.kept = self.written = self.printed = 0
        self.latest_kept = self.latest_read = -1
        self.failed_reads: set[tuple[str, int]] = set()
        if MOST_STEPS:  # Only a file can tell how much has been printed.
            self.real_output = os.dup(1)
            self.output = open("/tmp/gavel-output", "w+b")
            os.dup2(self.output.fileno(), 1)

    def on_call(self, frame: FrameType, _event: str, _argument: Any) -> Callable[..., Any] | None:
        if frame.f_code.co_filename not in FILES:
            return None
        self.names.update(frame.f_code.co_names)
        if frame.f_code.co_name in COMPREHENSIONS:
            return self.count
        self.end_step()
        self.depth += 1
        if frame.f_code.co_argcount:
            self.frame, self.place = frame, (frame.f_code.co_filename, frame.f_lineno)
        return self.on_event

    def count(self, frame: FrameType, event: str, _argument: Any) -> Callable[..., Any]:
        self.counts[frame.f_code.co_filename, frame.f_lineno] += event == "line"
        return self.count

    def on_event(self, frame: FrameType, event: str, _argument: Any) -> Callable[..., Any]:
        if event == "line":
            self.end_step()
            self.is_raising = False
            self.frame, self.place = frame, (frame.f_code.co_filename, frame.f_lineno)
            self.counts[self.place] += 1
            self.latest[self.place] = self.step, self.depth
        elif event == "exception":
            self.is_raising = True
        elif event == "return" and self.is_raising:  # The step stays on the line that raised.
            self.depth -= 1
        elif event == "return":
            self.depth -= 1
            self.end_step(is_last=self.depth == 0)
            caller = next(self.stack(frame.f_back), None)
            if caller:
                self.frame, self.place = caller, (caller.f_code.co_filename, caller.f_lineno)
        return self.on_event

    def note_read(self, size: int) -> None:
        """Reading all that is left meets the end too, but not as the first thing in its step."""
        if size == 0 and self.latest_read != self.step and self.frame:
            if not self.failed_reads:
                self.write("failed", *self.place, os.lseek(0, 0, os.SEEK_CUR), 1)
            self.failed_reads.add(self.place)
        self.latest_read = self.step

    def write(self, *fields: object) -> None:
        self.written += self.file.write("\t".join(map(str, fields)) + "\n")

    def stack(self, frame: FrameType | None) -> Iterable[FrameType]:
        while frame:
            if frame.f_code.co_filename in FILES and frame.f_code.co_name not in COMPREHENSIONS:
                yield frame
            frame = frame.f_back

    def write_call(self, depth: int, function: str, variables: dict[str, Any]) -> None:
        shown = (
            words_of(name, value)
            for name, value in list(variables.items())
            if not name.startswith("__") and not callable(value) and type(value) is not type(sys)
        )
        self.write("call", depth, function)
        self.written += self.file.write("".join(itertools.islice(shown, MOST_VARIABLES_OF_A_CALL)))

    def end_step(self, is_last: bool = False) -> None:
        frame, self.frame = self.frame, None
        if frame and MOST_STEPS:
            self.write_step(frame, is_last)
        self.step += 1 if frame else 0

    def write_step(self, frame: FrameType, is_last: bool) -> None:
        printed = self.output_position()
        is_early = self.step < MOST_STEPS and self.written < MOST_BYTES
        has_room = self.kept < 2 * MOST_STEPS and self.written < 2 * MOST_BYTES
        if is_early or is_last or (has_room and printed > self.printed):
            self.printed = printed if has_room else self.printed
            read = os.lseek(0, 0, os.SEEK_CUR)
            self.write("step", *self.place, read, self.printed, int(self.step > self.latest_kept + 1))
            self.write_call(0, "", {name: value for name, value in frame.f_globals.items() if name in self.names})
            calls = [call for call in self.stack(frame) if call.f_code.co_name != "<module>"][::-1]
            for depth, call in enumerate(calls, 1):
                if depth == 1 or depth + MOST_INNER_CALLS > len(calls):
                    self.write_call(depth, call.f_code.co_name, call.f_locals)
            self.latest_kept = self.step
            self.kept += 1
        if printed > MOST_BYTES and not is_last:
            self.stop(frame=frame)

    def output_position(self) -> int:
        try:
            sys.stdout.flush()
            return os.stat(OUTPUT_NAME or self.output.fileno()).st_size
        except (OSError, ValueError, RuntimeError):  # It is not open, or the program was stopped within a write.
            return self.printed

    def stop(self, _signal: int = 0, frame: FrameType | None = None) -> None:
        self.frame = self.frame or next(self.stack(frame), None)
        self.finish("stopped")
        os._exit(1)

    def finish(self, ending: str = "") -> None:
        sys.settrace(None)
        signal.setitimer(signal.ITIMER_PROF, 0)
        self.end_step(is_last=True)
        for place, count in self.counts.items():
            self.write("ran", *place, place[1], count)
        for place, (step, depth) in self.latest.items():
            if ending == "stopped" and step > self.step // 2:
                self.write("repeats", *place, depth, int(place in self.failed_reads))
        self.write("end", ending or ("crashed" if hasattr(sys, "last_type") else "exited"), os.lseek(0, 0, os.SEEK_CUR))
        self.file.close()
        if MOST_STEPS:
            self.output_position()
            os.dup2(self.real_output, 1)
            os.write(1, os.pread(self.output.fileno(), MOST_BYTES, 0))


recorder = Recorder()
sys.stdin = sys.__stdin__ = io.TextIOWrapper(io.BufferedReader(Input()), sys.stdin.encoding, sys.stdin.errors)
sys.argv = [PROGRAM]
sys.path[0] = os.path.dirname(PROGRAM)
# At exit, since a program may work in a thread that outlives its last line.
atexit.register(recorder.finish)
signal.signal(signal.SIGPROF, recorder.stop)
signal.setitimer(signal.ITIMER_PROF, SECONDS)
threading.settrace(recorder.on_call)
sys.settrace(recorder.on_call)
runpy.run_path(PROGRAM, run_name="__main__")
