"""gavel under the seccomp profile that its container is given. No container engine is needed, or tried."""

import errno
import json
import subprocess
import unittest

import seccomp

from harness import ROOT, SiteTest

PROFILE = json.loads((ROOT / "config/seccomp.json").read_text())
ACTIONS = {"SCMP_ACT_ALLOW": seccomp.ALLOW, "SCMP_ACT_ERRNO": seccomp.ERRNO(errno.EPERM)}


def under_profile(command, also_refused=(), **options):
    rules = seccomp.SyscallFilter(ACTIONS[PROFILE["defaultAction"]])
    for rule in [*PROFILE["syscalls"], {"action": "SCMP_ACT_ERRNO", "names": also_refused}]:
        conditions = [seccomp.Arg(a["index"], getattr(seccomp, a["op"].removeprefix("SCMP_CMP_")), a["value"]) for a in rule.get("args", [])]
        for name in rule["names"]:
            rules.add_rule(ACTIONS[rule["action"]], name, *conditions)
    return subprocess.run(command, preexec_fn=rules.load, stdin=subprocess.DEVNULL, capture_output=True, text=True, **options)


class SeccompProfile(SiteTest):
    def gavel(self, *arguments, also_refused=()):
        environment = {**self.site.environment, "GAVEL_CGROUPS": "off"}  # A container's cgroup is read-only.
        return json.loads(under_profile(self.site.command(*arguments, "--json"), also_refused, env=environment).stdout)

    def test_a_program_runs_and_is_held_to_its_limit(self):
        program = self.site.write("a.py", "print(len(b'x' * (100 << 20)))")
        self.assertEqual(self.gavel("run", program)["stdout"], f"{100 << 20}\n")
        self.assertEqual(self.gavel("run", program, "--memory-limit", "64")["verdict"], "MLE")

    def test_it_refuses_what_gavel_never_uses(self):
        self.assertIn("Operation not permitted", under_profile(["setarch", "--addr-no-randomize", "true"], env={"PATH": "/usr/bin"}).stderr)

    def test_doctor_blames_a_filter_that_refuses_what_the_engines_defaults_do(self):
        for call, step in {"unshare": "create a user namespace", "sethostname": "set the host name", "pivot_root": "switch to the new root"}.items():
            with self.subTest(call):
                check = self.gavel("doctor", also_refused=[call])["checks"][0]
                self.assertRegex(check["detail"], f"cannot {step}: .* seccomp (filter|profile) refuses this")


if __name__ == "__main__":
    unittest.main()
