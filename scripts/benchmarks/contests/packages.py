"""The packages of public contests: whole, cut down, and reduced to their validators."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from harness import Site

QUICKEST_FIRST = [".cpp", ".cc", ".c", ".py", ".py3", ".java"]
VALIDATORS = ["input_validators", "input_format_validators"]
# For a package that states none. Deriving it would run every accepted solution on every test.
TIME_LIMIT = "3\n"


def programs_in(folder: Path) -> list[Path]:
    files = [file for file in folder.glob("*") if file.suffix in QUICKEST_FIRST and file.is_file()]
    return sorted(files, key=lambda file: (QUICKEST_FIRST.index(file.suffix), file.name))


def remove(path: Path) -> None:
    shutil.rmtree(path, ignore_errors=True)


@dataclass(frozen=True)
class Package:
    folder: Path

    def wrong_solutions(self) -> list[Path]:
        return programs_in(self.folder / "submissions/wrong_answer")

    def is_interactive(self) -> bool:
        lines = (self.folder / "problem.yaml").read_text(errors="replace").splitlines()
        return any("interactive" in line.partition("#")[0] for line in lines if line.startswith(("validation", "type")))

    def copy_to(self, parent: str, *ignored: str) -> Path:
        copy = Path(parent) / self.folder.name
        shutil.copytree(self.folder, copy, ignore=shutil.ignore_patterns(*ignored), ignore_dangling_symlinks=True)
        # A public repository may lack its largest inputs.
        for answer in copy.glob("data/**/*.ans"):
            if not answer.with_suffix(".in").exists():
                answer.unlink()
        settings = "".join(file.read_text(errors="replace") for file in copy.glob("*problem.*") if file.is_file())
        if not (copy / ".timelimit").exists() and "timelimit" not in settings and "time_limit:" not in settings:
            (copy / ".timelimit").write_text(TIME_LIMIT)
        return copy

    def import_whole(self, site: Site, name: str) -> bool:
        with tempfile.TemporaryDirectory() as parent:
            return site.run("problem", "import", "--visible", self.copy_to(parent), "--id", name, status=None).returncode == 0

    def import_cut(self, site: Site, name: str, whole: str) -> bool:
        """The tests, the first solution that passes them, and what judging needs: the checker and its flags."""
        accepted = programs_in(self.folder / "submissions/accepted")
        solution = next((file for file in accepted if site.run("judge", whole, file, status=None).returncode == 0), None)
        with tempfile.TemporaryDirectory() as parent:
            copy = self.copy_to(parent, "submissions", "generators", *VALIDATORS)
            if solution:
                (copy / "submissions/accepted").mkdir(parents=True)
                shutil.copy(solution, copy / "submissions/accepted")
            return site.run("problem", "import", "--visible", copy, "--id", name, status=None).returncode == 0

    def validate(self, site: Site, inputs: list[str]) -> list[bool] | None:
        """Runs the package's validators in the sandbox. None if there are none, or they reject a test of its own."""
        secret = sorted((self.folder / "data/secret").rglob("*.in"))
        if not secret or not any(any((self.folder / name).glob("*")) for name in VALIDATORS):
            return None
        control = min((test for test in secret if test.parent == secret[-1].parent), key=lambda test: test.stat().st_size)
        with tempfile.TemporaryDirectory() as parent:
            copy = self.copy_to(parent, "submissions", "*.in", "*.ans", "*.tex", "*.interaction")
            for number, text in enumerate([control.read_bytes(), *(each.encode() for each in inputs)]):
                test = copy / control.parent.relative_to(self.folder) / f"checked{number}.in"
                test.write_bytes(text)
                test.with_suffix(".ans").write_text("0\n")
            for attempt in ("as written", "from Python 2"):
                if attempt == "from Python 2":
                    subprocess.run([sys.executable, "-m", "lib2to3", "-wn", *copy.glob("input_*validators")], capture_output=True)
                name = f"validators-{os.urandom(4).hex()}"
                if site.run("problem", "import", "--visible", copy, "--id", name, status=None).returncode != 0:
                    continue
                report = site.json("problem", "verify", name, status=None)
                rejected = {invalid["test"].rpartition("checked")[2] for invalid in report["invalid_inputs"]}
                if "0" not in rejected and "not checked" not in " ".join(report["errors"] + report["warnings"]):
                    return [str(number + 1) not in rejected for number in range(len(inputs))]
        return None


def packages_in(root: Path) -> Iterator[Package]:
    """Those with wrong solutions, but for interactive ones and the examples that come with authors' tools."""
    for folder, children, files in os.walk(root, followlinks=True):
        children[:] = sorted(name for name in children if name not in (".git", "testdata_tools") and "problem.yaml" not in files)
        package = Package(Path(folder))
        if "problem.yaml" in files and package.wrong_solutions() and not package.is_interactive():
            yield package
