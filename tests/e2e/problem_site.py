"""A site on which tests import small problems of their own."""

import shutil
from pathlib import Path

from harness import SiteTest

SUM = "print(sum(map(int, input().split())))\n"
PLAIN = {"statement.md": "# Sum\n\nAdd.\n", "1.in": "2 2\n", "1.out": "4\n", "2.in": "3 4\n", "2.out": "7\n"}


class ProblemTest(SiteTest):
    def package(self, name: str, files: dict[str, str]) -> Path:
        shutil.rmtree(self.site.folder / name, ignore_errors=True)
        for path, content in files.items():
            self.site.write(f"{name}/{path}", content)
        return self.site.folder / name

    def install(self, name: str, files: dict[str, str], *options: str) -> dict:
        return self.site.json("problem", "import", "--visible", self.package(name, files), *options)["imported"][0]

    def listed(self, problem: str) -> dict | None:
        return next((item for item in self.site.json("problem", "list") if item["id"] == problem), None)

    def names(self, problem: str, *options: str) -> list[str]:
        return [test["name"] for test in self.site.json("test", "list", problem, *options)]

    def verdict(self, problem: str, source: str = SUM) -> str:
        return self.site.json("judge", problem, self.site.write("program.py", source), status=None)["verdict"]
