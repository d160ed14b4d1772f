"""`gavel submit`, and the description of the API that it uses."""

import json
import re
import subprocess
from contextlib import closing

import jsonschema

from client import Client
from cluster import RIGHT, SLOW, adder, free_port, import_sum
from harness import BINARY, PATIENCE, Site, SiteTest, solution, wait_for


class Submitting(SiteTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        for problem in ("sum", "plus"):
            import_sum(cls.site, problem)
        cls.site.run("contest", "create", "week", "--start", "now", "--duration", "1h", "--problems", "plus")
        cls.tokens = {name: cls.site.add_user(name, admin=name == "coach") for name in ("ann", "coach")}
        cls.listen = ("--listen", f"127.0.0.1:{free_port()}")
        cls.server = cls.site.serve(*cls.listen)

    def setUp(self):
        self.laptop = self.enterContext(closing(Site()))
        self.laptop.environment.update(GAVEL_SERVER=self.server.url + "/problems", GAVEL_TOKEN=self.tokens["ann"])

    def test_the_file_names_the_problem_and_the_language(self):
        source = self.laptop.write("sum.c", RIGHT.encode() + b"// \xc4\xe3\r\n")
        result = self.laptop.json("submit", source)
        self.assertEqual((result["problem"], result["language"], result["verdict"]), ("sum", "c", "AC"))
        stored = self.site.run("submission", "show", result["id"], "--source").stdout
        self.assertEqual(stored.encode(errors="surrogateescape"), source.read_bytes())
        self.assertFalse(self.laptop.data.exists())

        labelled = self.laptop.run("submit", self.laptop.write("a.c", adder("if (a > 1) *(volatile int*)0 = 0")), "--contest", "week", "--explain", status=1)
        self.assertIn("it is in a contest", labelled.stderr)
        self.assertRegex(labelled.stdout, r"\n2 +RTE +segmentation fault\nRTE \(score 0, c, ")

    def test_a_failure_is_explained(self):
        wrong = self.laptop.write("nightmare.cpp", solution("nightmare").read_text().replace("to.timer == 0", "to.timer < 0"))
        self.assertRegex(self.laptop.run("submit", wrong, "--explain", status=1).stdout, r"(?s)WA \(.*Input:.*Expected:.*Output:")

    def test_the_verdict_arrives_through_a_restart_of_the_server(self):
        command = self.laptop.command("submit", self.laptop.write("sum.c", SLOW))
        with subprocess.Popen(command, env=self.laptop.environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as student:
            self.assertIn("Judging: 1 of 3 tests done\n", student.stderr)
            self.server.stop(kill=True)
            self.assertIn("Waiting for the server\n", student.stderr)
            type(self).server = self.site.serve(*self.listen)
            self.assertIn("AC (score 100", student.communicate(timeout=PATIENCE)[0])

    def test_each_refusal_names_its_cause(self):
        source = self.laptop.write("sum.c", RIGHT)
        for arguments, cause in [
            ((source, "--token", ""), "set GAVEL_TOKEN"),
            ((source, "--token", "wrong"), "token is not valid"),
            ((source, "--server", "judge"), "must start with http://"),
            ((source, "--server", f"http://127.0.0.1:{free_port()}"), "does not answer"),
            ((self.laptop.write("main.c", RIGHT),), "no problem main"),
            ((self.laptop.write("big/sum.c", "x" * 300_000),), "limit of 256 KB"),
            ((self.laptop.folder / "absent.c",), "absent.c"),
        ]:
            with self.subTest(cause):
                self.assertIn(cause, self.laptop.run("submit", *arguments, status=2).stderr)

    def description(self):
        return json.loads(Client(self.server).get("/api/v1/openapi.json").text)

    def test_the_description_has_every_route_and_no_other(self):
        routes = subprocess.run([BINARY.parent / "tests/list_routes"], capture_output=True, text=True, check=True).stdout
        described = [f"{method.upper()} {path}" for path, methods in self.description()["paths"].items() for method in methods]
        self.assertCountEqual(described, re.findall(r"^\S+ /api/v1/.*", routes, re.M))

    def test_replies_have_the_described_statuses_and_no_other_members(self):
        description = self.description()
        for schema in description["components"]["schemas"].values():
            schema["additionalProperties"] = False
        resolver = jsonschema.RefResolver.from_schema(description)

        def call(path, token, body=None, pattern=None):
            status, reply = self.server.api(path, token, body)
            response = description["paths"][pattern or path]["get" if body is None else "post"]["responses"][str(status)]
            response = resolver.resolve(response["$ref"])[1] if "$ref" in response else response
            jsonschema.Draft202012Validator(response["content"]["application/json"]["schema"], resolver=resolver).validate(reply)
            return status, reply

        token = self.tokens["ann"]
        draft = {"problem": "sum", "source": RIGHT, "language": "c"}
        refused = [(None, draft), (token, []), (token, {}), (token, {**draft, "problem": "x"}), (token, {**draft, "source": "x" * 300_000})]
        self.assertEqual([call("/api/v1/submissions", *each)[0] for each in refused], [401, 400, 422, 404, 413])
        self.assertEqual(call("/api/v1/submissions/999", token, pattern="/api/v1/submissions/{id}")[0], 404)
        for source in (SLOW, "int main( {", adder("*(volatile int*)0 = 0")):
            path = "/api/v1/submissions/%d" % call("/api/v1/submissions", token, {**draft, "source": source})[1]["id"]
            for viewer in self.tokens.values():
                wait_for(lambda: call(path, viewer, pattern="/api/v1/submissions/{id}")[1].get("explanation_status", "pending") != "pending")
