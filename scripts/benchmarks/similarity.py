"""Finding copied programs in public labelled sets, beside SIM, and the time that a large course takes."""

import csv
import itertools
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from harness import Site

from .measuring import Row, Samples, outside_folder, side_by_side

Scores = dict[frozenset[str], float]
Labelled = list[tuple[float, bool]]
FOLDS = 5
BETA = 1.5


def gavel_scores(site: Site, files: list[str], top: int = 0) -> Scores:
    pairs = site.json("similarity", *files, "--top", str(top))
    return {frozenset((pair["a"], pair["b"])): pair["score"] for pair in pairs}


def sim_score(a: str, b: str) -> float:
    sim = shutil.which("sim_java") or sys.exit("The baseline needs SIM: apt install similarity-tester")
    report = subprocess.run([sim, "-p", "-e", "-s", "-t", "1", a, b], capture_output=True, text=True).stdout
    return max(map(int, re.findall(r"consists for (\d+) %", report)), default=0) / 100


def f_score(pairs: Labelled, threshold: float) -> float:
    flagged = [copied for score, copied in pairs if score >= threshold]
    return (1 + BETA**2) * sum(flagged) / (BETA**2 * sum(copied for _, copied in pairs) + len(flagged))


def cross_validated(pairs: Labelled) -> Samples:
    """Each fold is judged by the threshold that is best on the others."""
    decided: Labelled = []
    for fold in range(FOLDS):
        others = [pair for index, pair in enumerate(pairs) if index % FOLDS != fold]
        threshold = max((score for score, _ in others), key=lambda candidate: f_score(others, candidate))
        decided += [(score >= threshold, copied) for score, copied in pairs[fold::FOLDS]]
    return Samples([100 * f_score(decided, 1)], "%")


def ranked_right(pairs: Labelled) -> Samples:
    """How often a copy scores above an honest program: the area under the ROC curve."""
    copies, honest = ([score for score, copied in pairs if copied == wanted] for wanted in (True, False))
    wins = sum((copy > other) + (copy == other) / 2 for copy in copies for other in honest)
    return Samples([100 * wins / len(copies) / len(honest)], "%")


def conplag(site: Site, folder: Path) -> Iterator[Row]:
    training = (folder / "train_pairs.csv").read_text().split()
    with (folder / "labels.csv").open() as labels:
        rows = {f"{row['sub1']}_{row['sub2']}": row["verdict"] == "1" for row in csv.DictReader(labels)}
    files = {name: str(folder / "version_1" / pair / f"{name}.java") for pair in training for name in pair.split("_")}
    pairs = [([files[name] for name in pair.split("_")], rows[pair]) for pair in training]
    together = gavel_scores(site, list(files.values()))
    sim = cross_validated([(sim_score(*two), copied) for two, copied in pairs])
    yield Row("ConPlag's raw training pairs, F1.5, all files compared in one run",
              cross_validated([(together[frozenset(two)], copied) for two, copied in pairs]), sim, "SIM", at_least=80 / sim.median())
    yield Row("The same, each pair compared by itself",
              cross_validated([(gavel_scores(site, two)[frozenset(two)], copied) for two, copied in pairs]), sim, "SIM")


def ir_plag(site: Site, folder: Path) -> Iterator[Row]:
    ours: Labelled = []
    sim: Labelled = []
    for case in sorted(folder.glob("case-*")):
        original = str(next(case.glob("original/*.java")))
        others = [str(file) for file in sorted(case.glob("*plagiarized/**/*.java"))]
        scores = gavel_scores(site, [original, *others])
        ours += [(scores[frozenset((original, file))], "non-plagiarized" not in file) for file in others]
        sim += [(sim_score(original, file), "non-plagiarized" not in file) for file in others]
    yield Row("IR-Plag: a copy scores above an honest program", ranked_right(ours), ranked_right(sim), "SIM")


def course(site: Site, folder: Path) -> Iterator[Row]:
    found = total = 0
    for block in (folder / "ground-truth-anon.txt").read_text().split("- ")[1:]:
        task, *groups = block.split()
        if "2016" in task:
            files = {file.stem: str(file) for file in sorted((folder / "src" / task).glob("*")) if file.stat().st_size < 2**16}
            scores = gavel_scores(site, list(files.values()), top=len(files)) if files else {}
            for group in groups:
                for two in itertools.combinations([files[name] for name in group.split(",") if name in files], 2):
                    found += frozenset(two) in scores
                    total += 1
    yield Row(f"The 2016 course: of {total} proven pairs, those among the best n of a task with n programs", Samples([100 * found / total], "%"))

    programs = [str(file.relative_to(folder)) for file in sorted(folder.glob("src/?2016/*/*/*")) if file.stat().st_size < 2**16]
    for count, limit in ((1000, 5000), (10000, 60000)):
        command = site.command("similarity", *programs[:count])
        (times,) = side_by_side(1, lambda: subprocess.run(command, cwd=folder, check=True, capture_output=True))
        yield Row(f"Comparing {count:,} of its programs", times, at_most=limit)


def measure(site: Site, rounds: int) -> Iterator[Row]:
    for name, rows in (("conplag", conplag), ("IR-Plag-Dataset", ir_plag), ("course", course)):
        if folder := outside_folder(name):
            yield from rows(site, folder)
