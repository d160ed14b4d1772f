"""A crowd on a site with 100,000 submissions, beside nginx serving the same pages as files.

It has 1,000 users and 50 contests of 200 entrants, copied in SQL from real submissions. Each page is timed beside a
server with only the running contest, and then `wrk -t1 -c32` reads a student's scoreboard. In the last minute, each
page view is timed from when it was due. The clients share the server's cores.
"""

import html
import re
import resource
import shutil
import statistics
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial

from cluster import Nginx, free_port, is_listening
from harness import Server, Site, solution, wait_for

from .crowd import history
from .crowd.history import CONTEST, secret_of
from .crowd.traffic import Headers, at_steady_rate, event_streams, requests_per_second, view
from .measuring import Row, Samples, side_by_side, unique_comment
from .memory import is_idle, mebibytes
from .sizing import cpu_ms

STORED = 100_000
STREAMS = SUBMISSIONS = 1000
SECONDS = 60
VIEWS_PER_SECOND = 40
SCOREBOARD = f"/contests/{CONTEST}/scoreboard"
PAGES = [SCOREBOARD, f"/contests/{CONTEST}", "/", "/problems/nightmare", "/submissions"]
MORE_PAGES = ["/problems", "/submissions?user=s0", "/submissions?verdict=WA", f"/submissions?contest={CONTEST}", "/account"]
MORE_PAGES += ["/submissions?verdict=MLE", "/submissions?problem=pushbox&language=java", "/contests"]
ADMIN_PAGES = ["/admin", "/metrics", "/submissions?problem=pushbox&verdict=MLE"]


def session(user: int) -> Headers:
    return {"Cookie": f"gavel_session={secret_of(user)}"}


def growth(short: Server, long: Server, admin: Headers) -> Iterator[Row]:
    times = {}
    for pages, headers in [(PAGES + MORE_PAGES, session(0)), (ADMIN_PAGES, admin)]:
        for page in pages:
            times[page] = side_by_side(25, *(partial(view, server.url + page, headers) for server in (long, short)))
    for page in sorted(times, key=lambda page: times[page][1].median() - times[page][0].median())[:3]:
        figure = f"Among the three of {len(times)} pages that gain most with {STORED:,} submissions: `{page}`"
        yield Row(figure, *times[page], f"with {history.PER_CONTEST:,}", at_most=1.5)


def throughput(server: Server, nginx: str, rounds: int) -> Iterator[Row]:
    ours, ceiling = Samples([], "a second"), Samples([], "a second")
    for _ in range(min(rounds, 3)):
        ours.values.append(requests_per_second(server.url + SCOREBOARD, session(0), 3))
        ceiling.values.append(requests_per_second(f"{nginx}/0", session(0), 3))
    size = len(view(server.url + SCOREBOARD, session(0))) // 1024
    yield Row(f"Scoreboard pages ({history.ENTRANTS} rows, {size} KiB) for a student", ours, at_least=5000)
    yield Row("The same beside its ceiling", ours, ceiling, "nginx")


def last_minute(server: Server, nginx: str) -> Iterator[Row]:
    """Real programs, so every slot is busy throughout."""
    source = solution("nightmare").read_text()

    def submit(n: int) -> None:
        server.submit(secret_of(n % history.ENTRANTS), "nightmare", source + unique_comment(), contest=CONTEST)

    live = html.unescape(re.findall(r'data-live="([^"]+)"', view(server.url + SCOREBOARD, session(0)).decode())[0])
    views = SECONDS * VIEWS_PER_SECOND
    loads = [
        (views, lambda n: view(server.url + PAGES[n % len(PAGES)], session(n % history.ENTRANTS))),
        (views, lambda n: view(f"{nginx}/{n % len(PAGES)}", {})),
        (SUBMISSIONS, submit),
    ]
    with event_streams(server.url + live, [session(n)["Cookie"] for n in range(STREAMS)]) as received:
        cpu_before = cpu_ms(server.process.pid)
        with ThreadPoolExecutor() as pool:
            delays = list(pool.map(lambda load: at_steady_rate(load[0], SECONDS, load[1]), loads))
        cores = (cpu_ms(server.process.pid) - cpu_before) / 1000 / SECONDS
    pages, ceiling, submitting = (Samples([statistics.quantiles(times, n=100)[98]]) for times in delays)
    crowd = f"{STREAMS:,} scoreboard streams and {SUBMISSIONS:,} submissions in a minute"
    yield Row(f"Page latency at the 99th percentile, with {crowd}", pages, at_most=100)
    yield Row("The same beside its ceiling", pages, ceiling, "nginx")
    yield Row("Time to acknowledge a submission then, at the 99th percentile", submitting)
    yield Row("What each stream brought in that minute", Samples([count / 1024 for count in received], "KiB"))
    yield Row("The server's own CPU in that minute, without the judging", Samples([cores], "cores"))
    yield Row("The server's peak memory", Samples([mebibytes(server.process.pid, "VmHWM")], "MiB"), at_most=200)


def measure(site: Site, rounds: int) -> Iterator[Row]:
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    history.start_contest(site)
    with closing(Site()) as young:
        shutil.copytree(site.data, young.data)
        for n in range(1, STORED // history.PER_CONTEST):
            history.add_contest(site, f"week{n}", hours_ago=7 * 24 * n)
        server, young_server = site.serve(), young.serve("--slots", "1")
        for started in (server, young_server):
            wait_for(partial(is_idle, started.process.pid), "the server to fall idle")
        yield from growth(young_server, server, {"Cookie": f"gavel_session={history.ADMIN_SESSION}"})

    for n, page in enumerate(PAGES):
        site.write(f"pages/{n}", view(server.url + page, session(0)))
    port = free_port()
    nginx = Nginx(site, f"sendfile on; server {{ listen 127.0.0.1:{port}; root {site.folder}/pages; }}").start()
    try:
        wait_for(lambda: is_listening(port), "nginx")
        yield from throughput(server, f"http://127.0.0.1:{port}", rounds)
        yield from last_minute(server, f"http://127.0.0.1:{port}")
    finally:
        nginx.stop()
