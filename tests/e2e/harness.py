"""Runs the real binary on a data directory of its own."""

import json
import os
import re
import subprocess
import tempfile
import time
import unittest
import urllib.error
import urllib.request
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BINARY = Path(os.environ.get("GAVEL_BINARY", ROOT / "build/gavel"))
CACHE = os.environ.get("GAVEL_CACHE", str(BINARY.parent / "test-cache"))
BUNDLED = ROOT / "problems/bundled"
SHARED = ROOT.parent / "shared"
PATIENCE = 180  # Seconds; only a failure waits this long.
PASSWORD = "correct horse"

needs_shared = unittest.skipUnless(SHARED.is_dir(), "the shared folder is absent")


def solution(problem, name="accepted/textbook.cpp"):
    return BUNDLED / problem / "submissions" / name


def wait_for(condition, what="the condition"):
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting for {what}")
        time.sleep(0.05)
    return value


class Site:
    """A data directory, with the command line that works on it."""

    def __init__(self, config=""):
        self._folder = tempfile.TemporaryDirectory(prefix="gavel-test-")
        self.folder = Path(self._folder.name)
        self.binary = BINARY
        self.data = self.folder / "data"
        self.config = self.write("gavel.toml", config)
        self.environment = {**os.environ, "GAVEL_CACHE": CACHE}
        self._servers = []

    def close(self):
        for server in self._servers:
            server.stop()
        self._folder.cleanup()

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def command(self, *arguments):
        return [str(part) for part in (self.binary, "--data", self.data, "--config", self.config, *arguments)]

    def run(self, *arguments, stdin="", status=0):
        """Returns the finished process, with text output. `status` is the expected one, or None for any."""
        done = subprocess.run(
            self.command(*arguments),
            input=stdin.encode() if isinstance(stdin, str) else stdin,
            capture_output=True,
            env=self.environment,
            timeout=4 * PATIENCE,
        )
        done.stdout, done.stderr = (part.decode(errors="surrogateescape") for part in (done.stdout, done.stderr))
        if status is not None and done.returncode != status:
            raise AssertionError(f"{arguments} ended with {done.returncode}:\n{done.stdout}\n{done.stderr}")
        return done

    def json(self, *arguments, **options):
        return json.loads(self.run(*arguments, "--json", **options).stdout)

    def add_user(self, name, admin=False):
        """Creates an account with PASSWORD, and returns an API token for it."""
        self.run("user", "add", name, "--password-stdin", *(["--admin"] if admin else []), stdin=PASSWORD)
        return self.run("user", "token", name).stdout.strip()

    def serve(self, *arguments):
        self._servers.append(Server(self, arguments))
        return self._servers[-1]


class Server:
    def __init__(self, site, arguments):
        self.log = site.folder / "server.log"
        listen = [] if "--listen" in arguments else ["--listen", "127.0.0.1:0"]
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                site.command("serve", *listen, *arguments),
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=log,
                env=site.environment,
                text=True,
            )
        self.banner = ""
        while not (address := re.search(r"Listening on (http://\S+)", self.banner)):
            line = self.process.stdout.readline()
            if not line:
                raise AssertionError(f"the server did not start:\n{self.log.read_text()}")
            self.banner += line
        self.url = address[1].rstrip("/")

    def stop(self, kill=False):
        if self.process.poll() is None:
            self.process.kill() if kill else self.process.terminate()
        self.process.stdout.close()
        return self.process.wait(PATIENCE)

    def api(self, path, token=None, body=None):
        """Returns the status and the decoded reply. A body makes it a POST."""
        request = urllib.request.Request(self.url + path, None if body is None else json.dumps(body).encode())
        request.add_header("Content-Type", "application/json")
        if token:
            request.add_header("Authorization", f"Bearer {token}")
        try:
            reply = urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=PATIENCE)
        except urllib.error.HTTPError as refusal:
            reply = refusal
        with reply:
            return reply.status, json.load(reply)

    def submit(self, token, problem, source, **fields):
        text = source.read_text() if isinstance(source, Path) else source
        status, reply = self.api("/api/v1/submissions", token, {"problem": problem, "source": text, **fields})
        if status != 201:
            raise AssertionError(f"the submission was refused with {status}: {reply}")
        return reply["id"]

    def result(self, token, submission):
        """Waits until the submission is judged."""

        def done():
            reply = self.api(f"/api/v1/submissions/{submission}", token)[1]
            return reply if reply["status"] == "done" else None

        return wait_for(done, f"submission {submission}")

    def judge(self, token, problem, source, **fields):
        return self.result(token, self.submit(token, problem, source, **fields))


class SiteTest(unittest.TestCase):
    """The tests of one class share a site."""

    config = ""

    @classmethod
    def setUpClass(cls):
        cls.site = Site(cls.config)
        cls.addClassCleanup(cls.site.close)
