"""Runs the `check` function of a DMOJ checker, called and ending as a testlib checker does."""

import json
import runpy
import sys
import types
from pathlib import Path

FULL_POINTS = 100


class CheckerResult:
    def __init__(self, passed: bool, points: float, feedback: str | None = None, extended_feedback: str | None = None):
        self.passed = passed
        self.points = points
        self.feedback = feedback or extended_feedback or ""


def as_bytes(text: str | bytes) -> bytes:
    return text.encode() if isinstance(text, str) else text


def as_text(data: str | bytes, errors: str = "strict") -> str:
    return data.decode(errors=errors) if isinstance(data, bytes) else data


def offer_dmoj_modules() -> None:
    members = {
        "dmoj": {},
        "dmoj.result": {"CheckerResult": CheckerResult},
        "dmoj.utils": {},
        "dmoj.utils.unicode": {"utf8bytes": as_bytes, "utf8text": as_text},
    }
    for name, contents in members.items():
        sys.modules[name] = types.ModuleType(name)
        vars(sys.modules[name]).update(contents)


def check() -> int:
    folder = Path(__file__).resolve().parent
    given, output, answer = (Path(path).read_bytes() for path in sys.argv[1:4])
    offer_dmoj_modules()
    arguments = json.loads((folder / "arguments.json").read_text())
    function = runpy.run_path(str(folder / "dmoj_check.py"))["check"]
    try:
        result = function(output, answer, judge_input=given, point_value=FULL_POINTS, **arguments)
    except UnicodeDecodeError:
        return 1
    if not isinstance(result, CheckerResult):
        return 0 if result else 1
    print(f"points {min(result.points, FULL_POINTS):f} {result.feedback}", file=sys.stderr)
    return 7


if __name__ == "__main__":
    try:
        sys.exit(check())
    except Exception as error:
        # Python's own status for this, 1, would blame the submission.
        print(f"FAIL {error!r}", file=sys.stderr)
        sys.exit(3)
