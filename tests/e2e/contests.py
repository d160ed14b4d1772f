"""Small problems, programs and event feeds for the tests of contest pages."""

import json

ADD = "print(sum(map(int, input().split())))\n"
ADD_POSITIVES = "print(sum(abs(int(word)) for word in input().split()))\n"
MULTIPLY = "a, b = map(int, input().split())\nprint(a * b)\n"


def import_problems(site):
    """Adds `sum` and `product`. The tests of `sum` have no negative number, so ADD_POSITIVES passes them."""
    for problem, title, answer in (("sum", "Adding Up", 7), ("product", "Times Tables", 12)):
        site.write(f"{problem}/1.in", "3 4\n")
        site.write(f"{problem}/1.ans", f"{answer}\n")
        statement = site.write(f"{problem}/statement.md", f"# {title}\n\nRead two numbers.\n")
        site.run("problem", "import", "--visible", statement.parent, "--id", problem)


def import_thirds(site, problem: str) -> None:
    """Adds numbers too, with a sample and three hidden tests, of which ADD_POSITIVES fails one."""
    tests = {"sample/1": (3, 4), "secret/1": (1, 2), "secret/2": (5, 6), "secret/3": (-5, 2)}
    for name, numbers in tests.items():
        site.write(f"{problem}/data/{name}.in", "{} {}\n".format(*numbers))
        site.write(f"{problem}/data/{name}.ans", f"{sum(numbers)}\n")
    site.write(f"{problem}/statement/problem.en.md", "Add two numbers.\n")
    site.write(f"{problem}/submissions/accepted/add.py", ADD)
    site.write(f"{problem}/problem.yaml", f"problem_format_version: 2025-09\nname: {problem.title()}\nlimits: {{time_limit: 2}}\n")
    site.run("problem", "import", "--visible", site.folder / problem, "--id", problem)


def feed(teams, solves):
    """A finished contest of five hours, frozen for the last. `solves` are (team number, label, minute)."""
    events = [
        ("contest", {"id": "old", "name": "Old Final", "start_time": "2020-01-01T10:00:00Z", "duration": "5:00:00",
                     "scoreboard_freeze_duration": "1:00:00", "penalty_time": 20}),
        ("judgement-types", {"id": "AC", "name": "correct", "solved": True, "penalty": False}),
        *(("problems", {"id": label, "label": label, "name": f"Puzzle {label}", "ordinal": n}) for n, label in enumerate("AB")),
        *(("teams", {"id": str(number), "name": name}) for number, name in enumerate(teams)),
    ]
    for number, (team, label, minute) in enumerate(solves):
        moment = f"{minute // 60}:{minute % 60:02}:00"
        events.append(("submissions", {"id": str(number), "team_id": str(team), "problem_id": label, "contest_time": moment}))
        events.append(("judgements", {"id": str(number), "submission_id": str(number), "judgement_type_id": "AC"}))
    return "".join(json.dumps({"type": kind, "id": data["id"], "data": data}) + "\n" for kind, data in events)
