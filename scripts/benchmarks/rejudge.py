"""How rejudging scales with slots.

`gavel rejudge` of submissions of the reference solution, with no server running.
"""

from collections.abc import Iterator

from harness import Site, solution

from .measuring import Row, expect, side_by_side

PROBLEM = "nightmare"
SUBMISSIONS = 200


def measure(site: Site, rounds: int) -> Iterator[Row]:
    token = site.add_user("coach", admin=True)
    server = site.serve()
    source = solution(PROBLEM, "accepted/reference.cpp")
    for submission in [server.submit(token, PROBLEM, source) for _ in range(SUBMISSIONS)]:
        expect(server.result(token, submission), "AC")
    server.stop()

    def rejudge(slots: int) -> None:
        report = site.json("rejudge", "--problem", PROBLEM, "--slots", slots)
        if report["submissions"] != SUBMISSIONS or report["changes"]:
            raise RuntimeError(f"the rejudge went wrong: {report}")

    two, one = side_by_side(min(rounds, 3), lambda: rejudge(2), lambda: rejudge(1))
    yield Row(f"Rejudging {SUBMISSIONS} submissions on two slots", two, one, "one slot", faster=1.8)
