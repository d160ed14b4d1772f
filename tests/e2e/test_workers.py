"""Judging on workers, through a real nats-server."""

import itertools
import json
import signal
import socket
import unittest
import urllib.error
from contextlib import closing

from browser import Browser
from client import Client
from cluster import (
    RIGHT,
    SLOW,
    WRONG,
    Nats,
    SumSiteTest,
    adder,
    fetch,
    free_port,
    hashes_query,
    import_sum,
    is_listening,
    make_certificate,
    metric,
    start_slow_job,
)
from harness import PATIENCE, wait_for
from nats_identities import operator_mode
from test_output_only import install_cms_task, listed, right_outputs
from test_several_files import PYTHON


class Tap:
    """A bare NATS client, to watch the test's own server or to play a worker."""

    def __init__(self, port):
        self.socket = socket.create_connection(("127.0.0.1", port), PATIENCE)
        self.lines = self.socket.makefile()
        self.inboxes = itertools.count()
        self.send('CONNECT {"verbose": false}')

    def close(self):
        self.lines.close()
        self.socket.close()

    def send(self, *lines):
        self.socket.sendall("".join(f"{line}\r\n" for line in lines).encode())

    def subscribe(self, subject):
        self.send(f"SUB {subject} {next(self.inboxes)}", "PING")
        next(line for line in self.lines if line.startswith("PONG"))

    def receive(self):
        """Returns a message's reply subject, if it has one, and its line of text."""
        head = next(line for line in self.lines if line.startswith(("MSG", "HMSG"))).split()
        return head[3] if head[0] == "MSG" and len(head) == 5 else None, next(self.lines)

    def request(self, subject, text):
        inbox = f"inbox{next(self.inboxes)}"
        self.subscribe(inbox)
        self.send(f"PUB {subject} {inbox} {len(text)}", text)
        return self.receive()

    def heartbeat(self, release):
        beat = dict(id="1", name="mock", release=release, languages=["c"], slots=1, tickets=[], trouble="", leaving=False)
        return json.loads(self.request("gavel.server.heartbeat", json.dumps(beat))[1])


class ClusterTest(SumSiteTest):
    def start(self, deadline=2, nats_config=""):
        self.site = self.new_site(f"[nats]\ndeadline_seconds = {deadline}")
        self.nats = self.site.keep(Nats(self.site, nats_config)).start()
        self.serve_arguments = ("--slots", "0", "--nats", self.nats.url)
        self.server = self.site.serve(*self.serve_arguments)

    def add_worker(self, name="one", *arguments, **options):
        return self.site.worker(name, self.nats.url, *arguments, **options).start()

    def tap(self):
        self.site.wait_for_log("connected to NATS")
        return closing(Tap(self.nats.port))

    def wait_for_workers(self, count):
        wait_for(lambda: metric(self.site, self.server, "workers") == count, f"{count} workers")

    def submit(self, source, language="c", problem="sum"):
        return self.server.submit(self.site.admin, problem, source, language=language)

    def verdict(self, submission):
        return self.server.result(self.site.admin, submission)["verdict"]

    def assert_accepted_at_first_try(self, submission):
        self.assertEqual(self.verdict(submission), "AC")
        judgings = self.site.sql("SELECT verdict, failures FROM judgings WHERE submission = ?", submission)
        self.assertEqual(judgings, [("AC", 0)])


class Judging(ClusterTest):
    def test_workers_judge_what_they_have_the_language_for_and_the_admin_is_told_the_rest(self):
        self.start()
        self.site.wait_for_log("No worker is connected")
        coach = Client(self.server, "coach")
        self.assertIn("No worker is connected", coach.get("/problems").text)
        self.assertEqual(fetch(f"{self.server.url}/healthz"), "ok\n")
        python = self.submit("print(sum(map(int, input().split())))", "python3")
        right, wrong = self.submit(RIGHT), self.submit(WRONG)

        first = self.add_worker()
        self.assertEqual([self.verdict(right), self.verdict(wrong)], ["AC", "WA"])
        self.assertEqual(self.server.api(f"/api/v1/submissions/{python}", self.site.admin)[1]["status"], "queued")
        self.site.wait_for_log("No worker has")
        report = self.site.json("doctor", "--nats", self.nats.url, status=1)
        checks = {check["name"]: check for check in report["checks"]}
        self.assertTrue(checks["nats"]["ok"])
        for told in (checks["server"]["detail"], coach.get("/admin").text):
            self.assertRegex(told, "No worker has .*python3")

        self.add_worker("snake", languages="python3")
        self.assertEqual(self.verdict(python), "AC")
        self.assertNotIn(f"submission={python} ", first.log.read_text())
        self.wait_for_workers(2)
        self.assertIn("snake", coach.get("/admin").text)
        self.assertFalse((self.site.folder / "no-data").exists())

    def test_a_worker_judges_calls(self) -> None:
        self.start()
        self.site.write("twice/tests.calls", "# a negative number\ntwice(-2)\n")
        self.site.run("problem", "import", self.site.write("twice/solution.c", "int twice(int n) { return 2 * n; }").parent)
        self.add_worker()
        sent = [self.submit(f"int twice(int n) {{ return n {sign} n; }}", problem="twice") for sign in "+*"]
        self.assertEqual([self.verdict(submission) for submission in sent], ["AC", "WA"])

    def test_a_worker_judges_several_files_and_outputs(self):
        self.start()
        install_cms_task(self.site, "outputs")
        self.add_worker("snake", languages="python3")
        for problem, files in (("sum", PYTHON), ("outputs", right_outputs(0, 1, 2, 3))):
            reply = self.server.api("/api/v1/submissions", self.site.admin, {"problem": problem, "files": listed(files)})[1]
            self.assert_accepted_at_first_try(reply["id"])

    def test_the_open_admin_page_follows_a_worker_as_it_comes_works_and_dies(self):
        self.start()
        with closing(Browser(self.server)) as page:
            page.log_in("coach")
            page.open("/admin")
            page.wait_for_text("#workers", "No worker is connected")
            worker = self.add_worker("attic")
            page.wait_for_text("#workers tbody", "Connected")
            self.submit(SLOW)
            page.wait_for_text("#workers tbody", "1 / 1")
            worker.stop()
            page.wait_for_text("#workers tbody", "Gone")
            self.assertEqual(page.texts("#workers tbody td:first-child"), ["attic"])

    def test_a_replaced_test_is_fetched_again(self):
        self.start()
        self.add_worker()
        self.assertEqual(self.verdict(self.submit(WRONG)), "WA")
        import_sum(self.site, tests={"sample/1": (1, 0), "secret/1": (3, 0), "secret/2": (5, 0)})
        self.assertEqual(self.verdict(self.submit(WRONG)), "AC")

    def test_a_source_a_task_and_a_result_may_each_be_larger_than_a_message(self):
        self.start(nats_config="max_payload: 4096")
        import_sum(self.site, "many", {f"secret/{n}": (n, n) for n in range(60)})
        self.add_worker()
        source = RIGHT + "//" + "x" * 200_000
        result = self.server.judge(self.site.admin, "many", source, language="c")
        self.assertEqual((result["verdict"], len(result["tests"])), ("AC", 60))
        self.assertGreater(self.site.sql("SELECT length(result) FROM judgings")[0][0], 4096)

    def test_only_free_slots_get_jobs_so_users_still_take_turns(self):
        self.start()
        worker = self.add_worker()
        slow = start_slow_job(self.site, self.server, adder("if (a == 5) sleep(4)"))  # Too late to give way.
        flood = [self.submit(RIGHT) for _ in range(3)]
        other = self.server.submit(self.site.student, "sum", RIGHT, language="c")
        self.assertEqual(self.nats.jobs_in_stream(), 1)
        self.assertEqual(self.verdict(flood[-1]), "AC")
        order = [row[0] for row in self.site.sql("SELECT submission FROM judgings ORDER BY started_at")]
        self.assertEqual(order, [slow, other, *flood])
        # The slow one took two deadlines, and was still judged once.
        self.assertEqual(worker.log.read_text().count(f"submission={slow} "), 1)
        wait_for(lambda: self.nats.jobs_in_stream() == 0, "an empty stream")

    def test_a_ticket_opens_its_own_job_only_and_only_while_that_is_out(self):
        self.start()
        import_sum(self.site, "other", {"secret/1": (70, 80)})
        self.add_worker()
        self.wait_for_workers(1)
        with self.tap() as tap:
            tap.subscribe("gavel.jobs.*")
            submission = self.submit(SLOW)
            job = json.loads(tap.receive()[1])

        def status(content, token):
            try:
                return fetch(f"{self.server.url}/api/v1/worker/content/{content}", token) and 200
            except urllib.error.HTTPError as refusal:
                with refusal:
                    return refusal.code

        own, foreign = (self.site.sql(hashes_query(p, "answer"))[0][0] for p in ("sum", "other"))
        asked = [(own, job["ticket"]), (foreign, job["ticket"]), (own, self.site.student), (own, None)]
        self.assertEqual([status(*request) for request in asked], [200, 403, 401, 401])
        self.assertEqual(self.verdict(submission), "AC")
        self.assertEqual(status(own, job["ticket"]), 401)

    def test_a_job_that_keeps_failing_is_a_judge_error_and_the_queue_moves_on(self):
        self.start()
        import_sum(self.site, "broken", {"secret/1": (700, 800)})
        self.site.sql(f"DELETE FROM chunks WHERE hash IN ({hashes_query('broken', 'input')})")
        broken, after = self.submit(RIGHT, problem="broken"), self.submit(RIGHT)
        self.add_worker()
        self.assertEqual([self.verdict(broken), self.verdict(after)], ["JE", "AC"])
        self.assertEqual(self.server.log.read_text().count("judging failed"), 3)

    def test_a_worker_that_cannot_reach_the_server_takes_nothing(self):
        self.start()
        submission = self.submit(RIGHT)
        self.add_worker("lost", "--server", f"http://127.0.0.1:{free_port()}")
        self.site.wait_for_log("Worker lost takes no jobs. It cannot fetch")
        self.add_worker()
        self.assert_accepted_at_first_try(submission)


class Failures(ClusterTest):
    def test_jetstream_hands_a_dead_workers_job_to_another(self):
        self.start()
        doomed = self.add_worker("doomed")
        submission = start_slow_job(self.site, self.server)
        self.add_worker()
        self.wait_for_workers(2)
        doomed.stop()
        self.assert_accepted_at_first_try(submission)
        self.wait_for_workers(1)

    def test_a_stopped_worker_gives_its_job_back_without_waiting_for_the_deadline(self):
        self.start(deadline=100_000)
        worker = self.add_worker()
        submission = start_slow_job(self.site, self.server)
        self.assertEqual(worker.stop(kill=False), 0)
        worker.start()
        self.assert_accepted_at_first_try(submission)

    def test_a_late_result_changes_nothing(self):
        self.start()
        # As on another machine: in a shared cache, it could be frozen while it holds a lock that the other needs.
        frozen = self.add_worker("frozen", cache=self.site.folder / "frozen-cache")
        submission = start_slow_job(self.site, self.server)
        frozen.process.send_signal(signal.SIGSTOP)
        self.add_worker()
        self.assertEqual(self.verdict(submission), "AC")
        stored = self.site.sql("SELECT * FROM judgings")
        frozen.process.send_signal(signal.SIGCONT)
        frozen.wait_for_log(f"judged submission={submission}")
        self.assertEqual(self.site.sql("SELECT * FROM judgings"), stored)

    def test_a_job_out_of_deliveries_goes_back_to_the_queue(self):
        self.start(deadline=3)
        submission = self.submit(RIGHT)
        release = self.site.run("--version").stdout.split()[-1]
        tickets = []
        with self.tap() as tap:

            def turn_a_job_down():
                pull = f"$JS.API.CONSUMER.MSG.NEXT.gavel-jobs.{tap.heartbeat(release)['consumer']}"
                reply, job = tap.request(pull, '{"batch": 1, "expires": 200000000}')
                if reply:
                    tickets.append(json.loads(job)["ticket"])
                    tap.send(f"PUB {reply} 4", "-NAK")
                return len(set(tickets)) == 2

            wait_for(turn_a_job_down, "the job to be published anew")
        self.assertEqual(tickets.count(tickets[0]), 3)
        self.assertEqual(self.nats.jobs_in_stream(), 1)
        self.add_worker()
        self.assert_accepted_at_first_try(submission)

    def test_another_release_is_refused_and_nonsense_is_ignored(self):
        self.start()
        with self.tap() as tap:
            for subject in ("heartbeat", "report"):
                tap.send(f"PUB gavel.server.{subject} 3", "[{?")
            self.assertIn("Install the same", tap.heartbeat("0.0.1")["refusal"])
        self.site.wait_for_log("Worker mock takes no jobs")
        self.assertEqual(metric(self.site, self.server, "workers"), 0)

    def test_a_server_whose_sandbox_fails_still_uses_workers(self):
        self.site = self.new_site()
        self.nats = self.site.keep(Nats(self.site)).start()
        # The limit belongs to the new user namespace alone.
        self.site.run_under(self, "--user", "--map-root-user", script="echo 0 > /proc/sys/user/max_pid_namespaces")
        self.server = self.site.serve("--slots", "1", "--nats", self.nats.url)
        self.site.wait_for_log("The sandbox does not work")
        worker = self.add_worker()
        self.assert_accepted_at_first_try(self.submit(RIGHT))
        worker.wait_for_log("verdict=AC")
        wait_for(lambda: metric(self.site, self.server, "ready") == 1, "the outage to end")

    def test_nats_and_the_server_may_start_late_and_restart_mid_job(self):
        self.site = self.new_site("[nats]\ndeadline_seconds = 2")
        self.nats = self.site.keep(Nats(self.site))
        self.add_worker().wait_for_log("cannot be used")
        self.server = self.site.serve("--slots", "0", "--nats", self.nats.url)
        self.site.wait_for_log("cannot be used")
        self.nats.start()

        submission = start_slow_job(self.site, self.server)
        self.nats.stop()
        self.nats.start()
        self.assert_accepted_at_first_try(submission)

        submission = start_slow_job(self.site, self.server)
        self.server.stop(kill=True)
        self.server = self.site.serve("--slots", "0", "--nats", self.nats.url)
        self.assert_accepted_at_first_try(submission)

    def test_two_sites_share_nats_only_under_different_names(self):
        self.start()
        self.site.wait_for_log("connected to NATS")
        clashing, named = self.new_site(), self.new_site('nats.name = "second"')
        clashing.serve(*self.serve_arguments)
        clashing.wait_for_log("another gavel server uses it")
        server = named.serve(*self.serve_arguments)
        self.add_worker(config='nats.name = "second"')
        self.assertEqual(server.judge(named.admin, "sum", RIGHT, language="c")["verdict"], "AC")
        self.assertEqual(metric(self.site, self.server, "workers"), 0)


class Security(SumSiteTest):
    def test_a_password_and_certificates_on_both_sides(self):
        site = self.new_site()
        certificate, key = make_certificate(site.folder)
        tls = f'tls {{ cert_file: "{certificate}", key_file: "{key}", ca_file: "{certificate}", verify: true }}'
        nats = site.keep(Nats(site, f'{tls}\nauthorization {{ user: gavel, password: "s3cret@/:,%" }}')).start()
        wait_for(lambda: is_listening(nats.port))
        trust = f'nats.ca_file = "{certificate}"\n'
        identity = f'nats.certificate_file = "{certificate}"\nnats.key_file = "{key}"\n'
        url = f"tls://gavel:s3cret%40%2F%3A%2C%25@localhost:{nats.port}"
        site.write("gavel.toml", f'{trust}{identity}nats.url = "{url}"')
        server = site.serve("--slots", "0")

        refused = {
            "password": (url.replace("s3cret", "s3cret2"), trust + identity, "Authorization Violation"),
            "authority": (url, identity, "self-signed certificate"),
            "host": (url.replace("localhost", "127.0.0.1"), trust + identity, "mismatch"),
            "anonymous": (url, trust, "cannot be used"),
        }
        for name, (address, config, complaint) in refused.items():
            worker = site.worker(name, address, config=config).start()
            worker.wait_for_log(complaint)
            worker.stop()
        self.assertEqual(metric(site, server, "workers"), 0)

        site.worker("good", url, config=trust + identity).start()
        self.assertEqual(server.judge(site.admin, "sum", RIGHT, language="c")["verdict"], "AC")
        for name in ["server", "good", *refused]:
            self.assertNotIn("s3cret", (site.folder / f"{name}.log").read_text())

    def test_a_credentials_file(self):
        site = self.new_site()
        config, credentials = operator_mode(site.folder)
        nats = site.keep(Nats(site, config)).start()
        setting = f'nats.credentials_file = "{credentials}"'
        site.write("gavel.toml", setting)
        server = site.serve("--slots", "0", "--nats", nats.url)
        site.worker("stranger", nats.url).start().wait_for_log("Authorization Violation")
        site.worker("member", nats.url, config=setting).start()
        self.assertEqual(server.judge(site.admin, "sum", RIGHT, language="c")["verdict"], "AC")


if __name__ == "__main__":
    unittest.main()
