"""Kills a server, its workers and NATS at random while submissions arrive, and then checks every one."""

import http.client
import json
import random
import threading
import time
from collections import Counter
from dataclasses import dataclass, field
from types import SimpleNamespace

from client import Client
from cluster import RIGHT, WRONG, Nats, Process, SumSite, adder, free_port
from harness import PATIENCE, wait_for

PROGRAMS = {
    RIGHT: "AC",
    adder("usleep(100000)"): "AC",
    WRONG: "WA",
    adder(answer="a == 5 ? 0 : a + b"): "WA",
    adder("return 3"): "RTE",
    "int main( {\n": "CE",
}


@dataclass
class Outcome:
    kills: Counter = field(default_factory=Counter)
    kills_while_judging: int = 0
    acknowledged: int = 0
    judged_by_workers: int = 0
    lost: int = 0
    doubled: int = 0
    stuck: int = 0
    misjudged: int = 0
    counted_as_tries: int = 0
    seconds: float = 0

    @property
    def faults(self):
        return self.lost + self.doubled + self.stuck + self.misjudged + self.counted_as_tries


def submit_until_acknowledged(client, source, key):
    """As a careful client does: an unanswered request is sent again under the same key."""

    def attempt():
        body = json.dumps({"problem": "sum", "language": "c", "source": source})
        try:
            reply = client.request("POST", "/api/v1/submissions", body, {"Idempotency-Key": key})
        except (OSError, http.client.HTTPException):
            return None
        return json.loads(reply.body)["id"] if reply.status == 201 else None

    return wait_for(attempt, "the server")


def run(seed, kills, submissions):
    """The seed fixes the programs, the victims and the pauses; the machine's timing adds its own variety."""
    site = SumSite("nats.deadline_seconds = 2")
    try:
        return _run(site, random.Random(seed), kills, submissions)
    finally:
        site.close()


def _run(site, dice, kills, submissions):
    began, outcome = time.monotonic(), Outcome()
    address = f"127.0.0.1:{free_port()}"
    nats = site.keep(Nats(site))
    serve = site.command("serve", "--listen", address, "--slots", "1", "--nats", nats.url)
    victims = {
        "server": [site.keep(Process(site.folder / "server.log", serve, site.environment))],
        "worker": [site.worker(name, nats.url, slots=2) for name in ("one", "two")],
        "NATS": [nats],
    }
    for processes in victims.values():
        for process in processes:
            process.start()
    client = Client(SimpleNamespace(url=f"http://{address}"), headers={"Authorization": f"Bearer {site.admin}"})
    programs = [dice.choice(list(PROGRAMS)) for _ in range(submissions)]
    sent = {}

    def send(numbers):
        for n in numbers:
            source = f"{programs[n]}// {n}\n"
            sent[submit_until_acknowledged(client, source, str(n))] = (source, PROGRAMS[programs[n]])

    def count(condition):
        return site.sql(f"SELECT count(*) FROM judgings WHERE {condition}")[0][0]

    # Each kill falls a moment after a batch begins to arrive, so that it meets work at every stage. Before the next
    # batch the queue may be a few batches long, and no longer, so that kills and judging keep step.
    for kill in range(kills):
        batch = range(kill * submissions // kills, (kill + 1) * submissions // kills)
        sender = threading.Thread(target=send, args=[batch])
        sender.start()
        time.sleep(dice.choice([0.02, 0.3, 1]) * dice.random())
        kind = list(victims)[kill % 3] if kill < 3 else dice.choice(list(victims))
        victim = dice.choice(victims[kind])
        outcome.kills_while_judging += count("finished_at IS NULL AND started_at IS NOT NULL") > 0
        assert victim.process.poll() is None, f"the {kind} ended by itself:\n{victim.log.read_text()}"
        victim.stop()
        outcome.kills[kind] += 1
        time.sleep(0.3 * dice.random())
        victim.start()
        sender.join()
        wait_for(lambda: count("finished_at IS NULL") <= 2 * len(batch), "the queue to move")

    deadline = time.monotonic() + PATIENCE
    while (stuck := count("finished_at IS NULL")) and time.monotonic() < deadline:
        time.sleep(0.1)
    rows = site.sql("SELECT id, CAST(bytes AS TEXT), verdict FROM submissions JOIN sources ON submission = id")
    stored = {number: (source, verdict) for number, source, verdict in rows}
    outcome.acknowledged, outcome.stuck = len(sent), stuck
    outcome.lost = submissions - sum(stored.get(n, [None])[0] == source for n, (source, _) in sent.items())
    outcome.doubled = max(count("1") - submissions, 0)
    outcome.misjudged = sum(n in stored and stored[n][1] not in (None, right) for n, (_, right) in sent.items())
    outcome.counted_as_tries = count("failures > 0")
    lines = [line for worker in victims["worker"] for line in worker.log.read_text().splitlines()]
    outcome.judged_by_workers = sum("verdict=" in line and "no longer" not in line for line in lines)
    outcome.seconds = time.monotonic() - began
    return outcome
