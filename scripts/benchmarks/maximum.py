"""The exercise that the areas on Python and Java share: the greatest of some numbers, on twenty tests."""

import random
from dataclasses import dataclass
from pathlib import Path

from harness import Site

from .measuring import unique_comment

TESTS = 20
TIME_LIMIT = 1  # Seconds.

Change = tuple[str, str]


@dataclass(frozen=True)
class Language:
    name: str
    id: str
    file: str
    comment: str
    time_factor: int
    solution: str
    mistakes: list[Change]
    endless_loop: Change

    def source(self, change: Change = ("", "")) -> str:
        """One that no cache holds."""
        assert change[0] in self.solution
        return self.solution.replace(*change) + unique_comment(self.comment)


PYTHON = Language(
    "Python", "python3", "main.py", "#", 3,
    """n = int(input())
a = list(map(int, input().split()))
best = a[0]
i = 0
while i < n:
    best = max(best, a[i])
    i += 1
print(best)
""",
    [("best = a[0]", "best = 0"), ("i < n", "i < n - 1"), ("best = a[0]", "best = a[1]")],
    ("i += 1", "pass"),
)
JAVA = Language(
    "Java", "java", "Main.java", "//", 2,
    """import java.io.*;
import java.util.*;

public class Main {
    public static void main(String[] args) throws IOException {
        Scanner in = new Scanner(System.in);
        int[] a = new int[in.nextInt()];
        for (int i = 0; i < a.length; i++) a[i] = in.nextInt();
        int best = a[0], at = 0;
        while (at < a.length) {
            best = Math.max(best, a[at]);
            at++;
        }
        System.out.println(best);
    }
}
""",
    [("best = a[0]", "best = 0"), ("at < a.length", "at < a.length - 1"), ("best = a[0]", "best = a[1]")],
    ("at++;", ""),
)


def install(site: Site, problem: str, language: Language) -> list[Path]:
    """As a plain folder, with a solution in that language. Returns the inputs."""
    chance = random.Random(0)
    arrays = [[3, 9, 4], [7], [-8, -3, -5], [1, 2, 30]]
    arrays += [[chance.randint(-1000, 1000) for _ in range(5 * n)] for n in range(len(arrays), TESTS)]
    inputs = [
        site.write(f"{problem}/{number or 'sample'}.in", f"{len(array)}\n{' '.join(map(str, array))}\n")
        for number, array in enumerate(arrays)
    ]
    site.write(f"{problem}/solution{Path(language.file).suffix}", language.solution)
    site.run("problem", "import", "--visible", site.folder / problem, "--id", problem)
    site.run("problem", "edit", problem, "--time-limit", TIME_LIMIT)
    return inputs
