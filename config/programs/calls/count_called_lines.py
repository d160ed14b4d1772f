"""Follows a solution whose functions are called, and reports how often each line ran in the calls; see
judge/explain/task/step_counts.hpp."""


def gavel_count_lines() -> None:
    import atexit
    import os
    import sys

    counts: dict[int, int] = {}

    def count(frame, event: str, _argument: object):
        if event == "line":
            counts[frame.f_lineno] = counts.get(frame.f_lineno, 0) + 1
        return count if frame.f_code.co_filename == __file__ else None

    @atexit.register
    def report() -> None:
        os.write(2, ("\ngavel-profile" + "".join(f" {line} {times}" for line, times in counts.items()) + "\n").encode())

    sys.settrace(count)


gavel_count_lines()
