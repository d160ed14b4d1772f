"""The crowd's side: page views, event streams and wrk."""

import http.client
import multiprocessing
import re
import selectors
import socket
import subprocess
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from multiprocessing.connection import Connection
from urllib.parse import urlsplit

from cluster import system_program
from harness import PATIENCE

Headers = dict[str, str]


def view(url: str, headers: Headers) -> bytes:
    """On a new connection, as a visitor's first request is."""
    parts = urlsplit(url)
    connection = http.client.HTTPConnection(parts.netloc, timeout=PATIENCE)
    try:
        connection.request("GET", f"{parts.path}?{parts.query}".rstrip("?"), headers=headers)
        reply = connection.getresponse()
        if reply.status != 200:
            raise RuntimeError(f"{url} answered {reply.status}")
        return reply.read()
    finally:
        connection.close()


def requests_per_second(url: str, headers: Headers, seconds: int) -> float:
    options = [part for name, value in headers.items() for part in ("-H", f"{name}: {value}")]
    command = [system_program("wrk"), "-t1", "-c32", f"-d{seconds}", *options, url]
    report = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    if "Non-2xx" in report or "Socket errors" in report:
        raise RuntimeError(report)
    return float(re.findall(r"Requests/sec:\s*(\S+)", report)[0])


def at_steady_rate(count: int, seconds: float, act: Callable[[int], object]) -> list[float]:
    """Returns how many ms after its due time each act ended, so that a stall counts for all whom it holds up."""
    start = time.perf_counter()

    def timed(n: int, due: float) -> float:
        act(n)
        return 1000 * (time.perf_counter() - due)

    with ThreadPoolExecutor(32) as pool:
        acts = []
        for n in range(count):
            due = start + n * seconds / count
            time.sleep(max(0, due - time.perf_counter()))
            acts.append(pool.submit(timed, n, due))
        return [done.result() for done in acts]


def _follow(url: str, cookies: list[str], parent: Connection) -> None:
    parts = urlsplit(url)
    target = f"{parts.path}?{parts.query}".rstrip("?")
    selector, buffer = selectors.DefaultSelector(), bytearray(1 << 20)
    for n, cookie in enumerate(cookies):
        stream = socket.create_connection((parts.hostname, parts.port), PATIENCE)
        stream.sendall(f"GET {target} HTTP/1.1\r\nHost: {parts.netloc}\r\nCookie: {cookie}\r\n\r\n".encode())
        if not stream.recv(4096).startswith(b"HTTP/1.1 200"):
            raise RuntimeError(f"stream {n} was refused")
        selector.register(stream, selectors.EVENT_READ, n)
    selector.register(parent, selectors.EVENT_READ)
    parent.send("open")
    received = [0] * len(cookies)
    while True:
        for key, _ in selector.select():
            if key.data is None:
                parent.send(received)
                return
            if not (count := key.fileobj.recv_into(buffer)):
                raise RuntimeError(f"stream {key.data} was closed")
            received[key.data] += count


@contextmanager
def event_streams(url: str, cookies: list[str]) -> Iterator[list[int]]:
    """Another process reads a stream for each cookie. Afterwards the list holds the bytes that each has brought."""
    ours, theirs = multiprocessing.Pipe()
    reader = multiprocessing.Process(target=_follow, args=(url, cookies, theirs), daemon=True)
    reader.start()
    theirs.close()
    ours.recv()
    received: list[int] = []
    yield received
    ours.send("stop")
    received += ours.recv()
    reader.join()
