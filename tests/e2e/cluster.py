"""A site with a tiny problem, and the processes around it: NATS and workers, all on loopback."""

import atexit
import functools
import json
import shutil
import socket
import sqlite3
import subprocess
import unittest
import urllib.request
from contextlib import closing

from client import Client
from harness import BINARY, PATIENCE, Site, wait_for

TESTS = {"sample/1": (1, 2), "secret/1": (3, 4), "secret/2": (5, 6)}


def adder(before="", answer="a + b"):
    """A C program, which compiles fastest, for the problem `sum`."""
    return (
        "#include <stdio.h>\n#include <unistd.h>\n"
        f'int main() {{ int a, b; scanf("%d %d", &a, &b); {before}; printf("%d\\n", {answer}); }}\n'
    )


RIGHT = adder()
WRONG = adder(answer="a - b")
SLOW = adder("if (a > 1) sleep(2)")  # The sample ends at once; each secret test takes two seconds, but no CPU.


def import_sum(site, problem="sum", tests=TESTS):
    site.write(f"{problem}/problem.yaml", "problem_format_version: 2025-09\nname: Sum\nlimits: {time_limit: 20}\n")
    site.write(f"{problem}/statement/problem.en.md", "Add $a$ and $b$.\n")
    for name, (a, b) in tests.items():
        site.write(f"{problem}/data/{name}.in", f"{a} {b}\n")
        site.write(f"{problem}/data/{name}.ans", f"{a + b}\n")
    site.run("problem", "import", "--visible", site.folder / problem, "--id", problem)


def system_program(name):
    path = shutil.which(name) or shutil.which(name, path="/usr/sbin")
    if not path:
        raise AssertionError(f"{name} is not installed; see scripts/packages.txt")
    return path


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def fetch(url, token=None):
    request = urllib.request.Request(url, headers={"Authorization": f"Bearer {token}"} if token else {})
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=PATIENCE) as reply:
        return reply.read().decode()


def make_certificate(folder):
    """A self-signed one for localhost. Returns its file and its key's."""
    certificate, key = folder / "localhost.pem", folder / "localhost.key"
    subprocess.run(
        ["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-days", "2"]
        + ["-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost", "-keyout", key, "-out", certificate],
        check=True,
        capture_output=True,
    )
    return certificate, key


def hashes_query(problem: str, part: str) -> str:
    """A query for the hashes of each test's "input" or "answer"."""
    tests = "json_each(state, '$.task.tests')"
    return f"SELECT value ->> '$.{part}.hex' FROM revisions, {tests} WHERE problem = '{problem}'"


class Process:
    """A program that can be killed and started again, with its output in a log."""

    def __init__(self, log, command, environment=None):
        self.log, self.command, self.environment = log, [str(part) for part in command], environment
        self.process = None

    def start(self):
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                self.command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, env=self.environment
            )
        return self

    def stop(self, kill=True):
        if self.process:
            self.process.kill() if kill else self.process.terminate()
            return self.process.wait(PATIENCE)

    def wait_for_log(self, text, times=1):
        wait_for(lambda: self.log.read_text().count(text) >= times, f"'{text}' in {self.log.name}")


class Nats(Process):
    def __init__(self, site, config=""):
        self.port, self.monitor = free_port(), free_port()
        self.url = f"nats://127.0.0.1:{self.port}"
        options = ["-a", "127.0.0.1", "-p", self.port, "-m", self.monitor, "-c", site.write("nats.conf", config)]
        super().__init__(site.folder / "nats.log", [system_program("nats-server"), "-js", "-sd", site.folder, *options])

    def jobs_in_stream(self):
        return json.loads(fetch(f"http://127.0.0.1:{self.monitor}/jsz"))["messages"]


class Nginx(Process):
    def __init__(self, site, http_block):
        folder = site.folder / "nginx"
        paths = "".join(f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
        config = site.write(
            "nginx/nginx.conf",
            f"daemon off; master_process off; pid {folder}/pid; events {{ worker_connections 4096; }}\n"
            f"http {{ access_log off; {paths}\n{http_block}\n}}\n",
        )
        super().__init__(folder / "log", [system_program("nginx"), "-e", "stderr", "-c", config])


class Caddy(Process):
    def __init__(self, site, caddyfile):
        config = site.write("caddy/Caddyfile", caddyfile)
        command = [system_program("caddy"), "run", "--config", config, "--adapter", "caddyfile"]
        super().__init__(config.parent / "log", command, {"HOME": str(config.parent)})


@functools.cache
def _prepared():
    site = Site()
    atexit.register(site.close)
    tokens = site.add_user("coach", admin=True), site.add_user("ada")
    import_sum(site)
    site.run("backup", site.folder / "prepared.db")
    return site.folder / "prepared.db", tokens


class SumSite(Site):
    """Has the problem `sum`, the admin `coach` and the student `ada`. Setting that up is paid for once."""

    def __init__(self, config=""):
        super().__init__(config)
        self.prepared, (self.admin, self.student) = _prepared()
        self.data.mkdir(mode=0o700)
        shutil.copy(self.prepared, self.data / "gavel.db")
        self._processes = []

    def close(self):
        for process in self._processes:
            process.stop()
        super().close()

    def keep(self, process):
        """Ends the process with the site."""
        self._processes.append(process)
        return process

    def worker(self, name, url, *arguments, config="", languages="c", slots=1, cache=None):
        """Not started yet. It shares no setting and no data with the server."""
        command = [BINARY, "worker", "--nats", url, "--name", name, "--slots", slots, "--languages", languages]
        command += ["--config", self.write(f"{name}.toml", config), "--data", self.folder / "no-data", *arguments]
        environment = {**self.environment, "GAVEL_CACHE": str(cache or self.folder / "worker-cache")}
        return self.keep(Process(self.folder / f"{name}.log", command, environment))

    def run_under(self, test, *namespaces, script):
        """From now on, each command runs in new namespaces after the shell script. Skips where that is not allowed."""
        prefix = ["unshare", *namespaces, "sh", "-c", f'{script} && exec "$@"', "sh"]
        if subprocess.run([*prefix, "true"], capture_output=True).returncode != 0:
            test.skipTest(f"this user may not run: {script}")
        plain = self.command
        self.command = lambda *arguments: prefix + plain(*arguments)

    def sql(self, statement, *parameters):
        with closing(sqlite3.connect(self.data / "gavel.db", timeout=PATIENCE)) as db, db:
            return db.execute(statement, parameters).fetchall()

    def wait_for_log(self, text, times=1):
        wait_for(lambda: (self.folder / "server.log").read_text().count(text) >= times, f"'{text}' in the log")


class SumSiteTest(unittest.TestCase):
    def new_site(self, config=""):
        site = SumSite(config)
        self.addCleanup(site.close)
        return site


def metric(site, server, name):
    lines = fetch(f"{server.url}/metrics", site.admin).splitlines()
    return next(float(line.split()[1]) for line in lines if line.startswith(f"gavel_{name} "))


def start_slow_job(site, server, source=SLOW):
    """Returns a submission that is being judged, once its page shows the first test."""
    browser = Client(server, "coach")
    submission = server.submit(site.admin, "sum", source, language="c")
    wait_for(lambda: "of 3 tests run" in browser.get(f"/submissions/{submission}").text, "the first test")
    assert server.api(f"/api/v1/submissions/{submission}", site.admin)[1]["status"] == "judging"
    return submission
