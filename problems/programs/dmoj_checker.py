"""Runs the `check` function of a DMOJ checker.

It takes the input, the output, the answer and then NAME=VALUE for what is known of the test. It prints the fraction of
the points that was earned, and exits with 0 if the test passed. A failure prints no fraction.
"""

import contextlib
import json
import sys
import types
from pathlib import Path

LANGUAGE_KEYS = {"python3": "PY3", "cpp98": "CPP03"}  # The others are gavel's own, in capitals.


class CheckerResult:
    def __init__(self, passed: bool, points: float, feedback: str | None = None, extended_feedback: str | None = None):
        self.passed = passed
        self.points = points
        self.feedback = feedback
        self.extended_feedback = extended_feedback


class InternalError(Exception):
    pass


def as_bytes(text: str | bytes) -> bytes:
    return text.encode() if isinstance(text, str) else text


def as_text(data: str | bytes, errors: str = "strict") -> str:
    return data.decode(errors=errors) if isinstance(data, bytes) else data


def same_words(one: str | bytes, other: str | bytes, **_unused: object) -> bool:
    first, second = ([line.split() for line in as_bytes(text).splitlines() if line.strip()] for text in (one, other))
    return first == second


def offer_dmoj_modules() -> None:
    members = {
        "dmoj": {},
        "dmoj.checkers": {},
        "dmoj.checkers._checker": {"standard": same_words},
        "dmoj.checkers.standard": {"check": same_words},
        "dmoj.error": {"InternalError": InternalError},
        "dmoj.result": {"CheckerResult": CheckerResult},
        "dmoj.utils": {},
        "dmoj.utils.unicode": {"utf8bytes": as_bytes, "utf8text": as_text},
    }
    for name, contents in members.items():
        sys.modules[name] = types.ModuleType(name)
        vars(sys.modules[name]).update(contents)
        package, _, child = name.rpartition(".")
        if package:
            setattr(sys.modules[package], child, sys.modules[name])


def facts_of_test(given: bytes, output: bytes, answer: bytes) -> dict:
    told = dict(argument.split("=", 1) for argument in sys.argv[4:] if "=" in argument)
    source = Path(told.get("source", ""))
    language = told.get("language", "")
    points = json.loads(told.get("point_value", "1"))
    position, batch = int(told.get("case_position", 0)), int(told.get("batch", 0))
    seconds = float(told.get("seconds", 0))
    case = types.SimpleNamespace(
        points=points, position=position, batch=batch, input_data=lambda: given, output_data=lambda: answer
    )
    return {
        "submission_source": source.read_bytes() if source.is_file() else b"",
        "submission_language": LANGUAGE_KEYS.get(language, language.upper()),
        "judge_input": given,
        "point_value": points,
        "case_position": position,
        "batch": batch,
        "binary_data": told.get("binary_data") == "1",
        "execution_time": seconds,
        "problem_id": told.get("problem_id", ""),
        "case": case,
        "result": types.SimpleNamespace(case=case, execution_time=seconds, proc_output=output, result_flag=0),
    }


def check() -> tuple[bool, float]:
    folder = Path(__file__).resolve().parent
    given, output, answer = (Path(path).read_bytes() for path in sys.argv[1:4])
    offer_dmoj_modules()
    facts = facts_of_test(given, output, answer)
    arguments = json.loads((folder / "arguments.json").read_text()) or {}
    module = {"__name__": "dmoj_check", "__file__": str(folder / "dmoj_check.py")}
    exec(compile((folder / "dmoj_check.py").read_bytes(), "checker", "exec"), module)
    try:
        result = module["check"](output, answer, **(arguments | facts))
    except UnicodeDecodeError:
        return False, 0
    if not isinstance(result, CheckerResult):
        return bool(result), 1 if result else 0
    print(result.feedback or result.extended_feedback or "")
    share = max(result.points, 0) / facts["point_value"] if facts["point_value"] else 1
    # Many checkers name the test's worth whatever they find, which a failed test must not earn.
    return result.passed, share if result.passed or share < 1 else 0


if __name__ == "__main__":
    with contextlib.redirect_stdout(sys.stderr):
        passed, fraction = check()
    print(f"{fraction:.12f}")
    sys.exit(0 if passed else 1)
