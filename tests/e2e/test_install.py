"""What `cmake --install` and the Debian package hold, and the installed binary at work."""

import os
import re
import subprocess
import unittest

from harness import BINARY, ROOT, SiteTest, solution

NOBODY = 65534


def output_of(*command, **options):
    return subprocess.run([str(part) for part in command], capture_output=True, text=True, check=True, **options)


class Installed(SiteTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.prefix = cls.site.folder / "prefix"
        cls.gavel = cls.prefix / "bin/gavel"
        output_of("cmake", "--install", BINARY.parent, "--prefix", cls.prefix)

    def test_it_judges_from_another_folder_and_holds_no_path_of_the_checkout(self):
        for problem in ("nightmare", "pushbox"):
            command = (self.gavel, "--data", self.site.data, "judge", problem, solution(problem, "accepted/reference.cpp"))
            self.assertIn("\nAC (score 100", output_of(*command, cwd="/", env=self.site.environment).stdout)
        self.assertEqual(re.findall(re.escape(bytes(ROOT)) + rb"/[\w/.]*", self.gavel.read_bytes()), [])

    def test_the_manual_page_has_every_command(self):
        page = output_of("man", "--warnings", "-l", self.prefix / "share/man/man1/gavel.1.gz", env={"MANWIDTH": "120", "PATH": os.defpath})
        self.assertEqual(page.stderr, "")
        for command in re.findall(r"^  ([a-z]+)  ", output_of(self.gavel, "--help").stdout, re.M):
            self.assertIn(f"gavel {command}", page.stdout)
        self.assertIn("gavel contest create ID --start TIME", page.stdout)

    def test_bash_completes_commands_and_options(self):
        script = 'source "$1"; shift; COMP_WORDS=(gavel "$@"); COMP_CWORD=$#; _gavel; echo "${COMPREPLY[*]}"'
        for typed, offered in [
            (["sub"], "submission submit"),
            (["--data", "test", "contest", "st"], "standings"),
            (["contest", "standings", "week1", "--c"], "--config --csv"),
            (["judge", "nightmare", ""], ""),  # Bash then offers files.
            (["--config", ""], ""),
        ]:
            completion = self.prefix / "share/bash-completion/completions/gavel"
            self.assertEqual(output_of("bash", "-c", script, "bash", completion, *typed).stdout.strip(), offered, typed)

    def test_the_package(self):
        output_of("cpack", "--config", BINARY.parent / "CPackConfig.cmake", "-B", self.site.folder)
        (package,) = self.site.folder.glob("gavel_*.deb")
        depends = re.findall(r"(?:^|, )([^ ,\n]+)", output_of("dpkg-deb", "--field", package, "Depends").stdout)
        self.assertLessEqual({"g++", "mold", "libsqlite3-0", "libsodium23"}, set(depends))
        root = self.site.folder / "root"
        output_of("dpkg-deb", "--raw-extract", package, root)
        for path in ("usr/lib/systemd/system/gavel.service", "usr/share/gavel/apparmor-profile", "usr/share/doc/gavel/config/Caddyfile", "DEBIAN/postinst"):
            self.assertTrue((root / path).is_file(), path)

        self.assertEqual((root / "etc/gavel/gavel.toml").stat().st_mode & 0o777, 0o640)
        settings = (root / "etc/gavel/gavel.toml").read_text()
        self.assertEqual(re.findall(r"^\w+ = .*", settings, re.M), ['data = "/var/lib/gavel"'])
        mistyped = self.site.write("mistyped.toml", settings.replace("# listen =", "listne ="))
        refusal = subprocess.run([root / "usr/bin/gavel", "--config", mistyped, "doctor"], capture_output=True, text=True).stderr
        line = settings[: settings.index("# listen =")].count("\n") + 1
        self.assertIn(f"line {line}: unknown key 'server.listne'", refusal)

    @unittest.skipUnless(os.geteuid() == 0, "only root can act as two users")
    def test_root_leaves_a_services_data_to_its_user_and_others_are_told_to_use_sudo(self):
        folder = self.site.folder
        folder.chmod(0o755)
        data, other = folder / "service", self.site.write("roots-own", "")
        data.mkdir(mode=0o700)
        os.chown(data, NOBODY, NOBODY)
        (data / "backups").mkdir()
        (data / "backups/soft").symlink_to(other)
        os.link(other, data / "backups/hard")
        self.site.run("backup", folder / "backup.db")
        for command in (("user", "add", "ann"), ("restore", folder / "backup.db", "--force")):
            output_of(self.gavel, "--data", data, *command, env=self.site.environment)
            self.assertEqual([path.name for path in data.rglob("*") if path.lstat().st_uid != NOBODY], ["hard"])
        self.assertEqual(other.stat().st_uid, 0)

        refusal = subprocess.run([self.gavel, "--data", data, "user", "list"], user=NOBODY - 1, capture_output=True, text=True)
        self.assertIn("belongs to the user nobody. Run this with sudo", refusal.stderr)
