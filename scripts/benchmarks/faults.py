"""The fault test in full: 100 kills of the server, its workers and NATS during 500 submissions.

A seeded generator chooses whom to `kill -9`. There are two workers, and six programs with known verdicts.
"""

from collections.abc import Iterator

import chaos
from harness import Site

from .measuring import Row, Samples

SEED, KILLS, SUBMISSIONS = 1, 100, 500


def measure(_site: Site, _rounds: int) -> Iterator[Row]:
    outcome = chaos.run(SEED, KILLS, SUBMISSIONS)
    victims = ", ".join(f"{kind} {count}" for kind, count in outcome.kills.items())
    yield Row(f"Of {KILLS} kills ({victims}), those during a judging", Samples([outcome.kills_while_judging], "kills"))
    yield Row(f"Of {outcome.acknowledged} submissions, judged by workers", Samples([outcome.judged_by_workers], "of them"))
    faults = {
        "lost": outcome.lost,
        "stored twice": outcome.doubled,
        "stuck": outcome.stuck,
        "wrongly judged": outcome.misjudged,
        "charged a failed try": outcome.counted_as_tries,
    }
    for fault, count in faults.items():
        yield Row(f"Submissions {fault}", Samples([count], "of them"), at_most=0)
