"""Sorting, searching, stacks, grids, graphs and dynamic programming."""

import random

from .exercise import Exercise, array_of, line, lines, matching, numbers, on_rows, rows, within


def make_matrix(r: random.Random, scale: int) -> str:
    height, width = r.randint(1, min(scale, 50)), r.randint(1, min(scale, 50))
    return lines(line(height, width), *(numbers(r, width, -100, 100) for _ in range(height)))


def make_maze(r: random.Random, scale: int) -> str:
    height, width = r.randint(2, min(scale, 40)), r.randint(2, min(scale, 40))
    cells = r.choices(".#", (3, 1), k=height * width)
    start, end = r.sample(range(height * width), 2)
    cells[start], cells[end] = "S", "T"
    return lines(line(height, width), *("".join(cells[i * width : (i + 1) * width]) for i in range(height)))


def is_maze(text: str) -> bool:
    head, *grid = text.split("\n")
    height, width = rows(head)[0]
    shaped = len(grid) == height and all(matching(f"[.#ST]{{{width}}}")(row) for row in grid)
    return shaped and text.count("S") == text.count("T") == 1


def make_tree(r: random.Random, n: int) -> str:
    names = r.sample(range(1, n + 1), n)
    return lines(n, *(line(names[r.randrange(i)], names[i]) for i in range(1, n)))


def is_tree(head: list[int], *edges: list[int]) -> bool:
    reached = {1}
    for _ in edges:
        reached |= {end for edge in edges if reached & set(edge) for end in edge}
        if len(reached) == head[0]:
            break
    return len(edges) == head[0] - 1 and all(len(edge) == 2 for edge in edges) and reached == set(range(1, head[0] + 1))


def make_commands(r: random.Random, n: int) -> str:
    return lines(n, *(r.choice((f"push {r.randint(1, 1000)}", f"push {r.randint(1, 1000)}", "pop", "min")) for _ in range(n)))


DISTINCT = Exercise(
    "distinct", "java",
    "int n = in.nextInt();\nTreeSet<Integer> all = new TreeSet<>();\nwhile (n-- > 0) all.add(in.nextInt());\nSystem.out.println(all.size());\nfor (int x : all) System.out.print(x + \" \");",
    ["5\n3 1 2 3 1", "1\n0", "4\n7 7 7 7"],
    lambda r, n: lines(n, numbers(r, n, 0, 1000)),
    array_of(0, 1000),
    {
        "sorts_as_text": ("py", "input()\na = sorted(set(input().split()))\nprint(len(a))\nprint(*a)"),
        "unique_before_sort": ("cpp", "int n; cin >> n; vector<int> a(n); for (int& x : a) cin >> x;\na.erase(unique(a.begin(), a.end()), a.end()); sort(a.begin(), a.end());\ncout << a.size() << endl; for (int x : a) cout << x << ' ';"),
        "counts_from_one": ("c", 'int n, x, count = 0, seen[1001] = {0}; scanf("%d", &n);\nwhile (n--) { scanf("%d", &x); count += !seen[x]; seen[x] = 1; }\nprintf("%d\\n", count);\nfor (x = 1; x <= 1000; x++) if (seen[x]) printf("%d ", x);'),
    },
)
SEARCH = Exercise(
    "search", "cpp",
    "int n, q; cin >> n >> q; vector<int> a(n); for (int& x : a) cin >> x;\nwhile (q--) {\nint x, low = 0, high = n; cin >> x;\nwhile (low < high) { int mid = (low + high) / 2; if (a[mid] < x) low = mid + 1; else high = mid; }\ncout << (low < n && a[low] == x ? low + 1 : -1) << endl;\n}",
    ["5 2\n1 3 5 7 9\n3\n4", "1 1\n5\n5", "6 3\n2 2 2 4 4 8\n2\n4\n8"],
    lambda r, n: lines(line(n, n), line(*sorted(r.randint(1, 2 * n) for _ in range(n))), *(r.randint(1, 2 * n) for _ in range(n))),
    on_rows(lambda head, a, *queries: within(a, 1, 2000, head[0]) and a == sorted(a) and len(queries) == head[1] and all(within(x, 1, 2000, 1) for x in queries)),
    {
        "any_of_equals": ("if (a[mid] < x)", "if (a[mid] == x) { low = mid; break; } if (a[mid] < x)"),
        "skips_the_middle": ("high = mid;", "high = mid - 1;"),
        "endless": ("low = mid + 1", "low = mid"),
    },
)
RANGES = Exercise(
    "ranges", "cpp",
    "int n, q; cin >> n >> q; static long long sum[100001];\nfor (int i = 1; i <= n; i++) { cin >> sum[i]; sum[i] += sum[i - 1]; }\nwhile (q--) { int l, r; cin >> l >> r; cout << sum[r] - sum[l - 1] << endl; }",
    ["4 2\n1 2 3 4\n1 2\n1 4", "1 1\n9\n1 1"],
    lambda r, n: lines(line(n, n), numbers(r, n, 1, 10**9), *(line(*sorted(r.choices(range(1, n + 1), k=2))) for _ in range(n))),
    on_rows(lambda head, a, *queries: within(a, 1, 10**9, head[0]) and len(queries) == head[1] and all(1 <= l <= r <= head[0] for l, r in queries)),
    {
        "overflow": ("long long", "int"),
        "off_by_one": ("sum[l - 1]", "(l > 1 ? sum[l] : 0)"),
        "swaps_the_counts": ("py", "n, q = map(int, input().split())\na = list(map(int, input().split()))\nfor _ in range(n):\n    l, r = map(int, input().split())\n    print(sum(a[l - 1:r]))"),
    },
)
BRACKETS = Exercise(
    "brackets", "py",
    "stack, good = [], True\nfor c in input():\n    if c in '([':\n        stack.append(c)\n    elif not stack or stack.pop() + c not in ('()', '[]'):\n        good = False\nprint('YES' if good and not stack else 'NO')",
    ["([])()", "(", "([)]", "())(", "[[]]", "(()"],
    lambda r, n: "".join(r.choices(("()", "[]", "([])", "[()]"), k=n // 3)),
    matching(r"[][()]{1,2000}"),
    {
        "open_at_the_end": (" and not stack else", " else"),
        "pops_nothing": ("not stack or ", ""),
        "counts_only": ("py", "s = input()\nprint('YES' if s.count('(') == s.count(')') and s.count('[') == s.count(']') else 'NO')"),
    },
)
STACK = Exercise(
    "stack", "cpp",
    'int n; cin >> n; vector<int> a, least;\nwhile (n--) {\nstring op; cin >> op;\nif (op == "push") { int x; cin >> x; a.push_back(x); if (least.empty() || x <= least.back()) least.push_back(x); }\nelse if (a.empty()) puts("empty");\nelse if (op == "min") printf("%d\\n", least.back());\nelse { printf("%d\\n", a.back()); if (a.back() == least.back()) least.pop_back(); a.pop_back(); }\n}',
    ["4\npush 5\npush 2\nmin\npop", "1\npop", "6\npush 9\npush 3\npush 3\npop\nmin\npop"],
    make_commands,
    lambda text: matching(r"\d+(\n(push [1-9]\d{0,3}|pop|min))+")(text) and int(text.split()[0]) == text.count("\n"),
    {
        "equal_minimums": ("x <= least.back()", "x < least.back()"),
        "never_empty": ('else if (a.empty()) puts("empty");', ""),
        "stale_minimum": ("if (a.back() == least.back()) least.pop_back();", ""),
    },
)
COLUMNS = Exercise(
    "columns", "c",
    'int n, m, a[50][50]; scanf("%d %d", &n, &m);\nfor (int i = 0; i < n; i++) for (int j = 0; j < m; j++) scanf("%d", &a[i][j]);\nfor (int j = 0; j < m; j++) { int sum = 0; for (int i = 0; i < n; i++) sum += a[i][j]; printf("%d\\n", sum); }',
    ["2 2\n1 2\n3 4", "1 1\n0"],
    make_matrix,
    on_rows(lambda head, *matrix: within(head, 1, 50, 2) and len(matrix) == head[0] and all(within(row, -100, 100, head[1]) for row in matrix)),
    {
        "square_only": ("for (int j = 0; j < m; j++) { int", "for (int j = 0; j < n; j++) { int"),
        "sum_not_reset": ("for (int j = 0; j < m; j++) { int sum = 0;", "int sum = 0; for (int j = 0; j < m; j++) {"),
        "narrow_sum": ("int sum", "signed char sum"),
    },
)
MAZE = Exercise(
    "maze", "cpp",
    "int n, m; cin >> n >> m; vector<string> g(n); for (auto& row : g) cin >> row;\nvector<vector<int>> d(n, vector<int>(m, -1)); deque<pair<int, int>> q; int answer = -1;\nfor (int i = 0; i < n; i++) for (int j = 0; j < m; j++) if (g[i][j] == 'S') d[i][j] = 0, q.push_back({i, j});\nint dx[] = {0, 1, 0, -1}, dy[] = {1, 0, -1, 0};\nwhile (!q.empty()) {\nauto [x, y] = q.front(); q.pop_front();\nif (g[x][y] == 'T') answer = d[x][y];\nfor (int k = 0; k < 4; k++) { int i = x + dx[k], j = y + dy[k];\nif (i >= 0 && j >= 0 && i < n && j < m && g[i][j] != '#' && d[i][j] < 0) d[i][j] = d[x][y] + 1, q.push_back({i, j}); }\n}\ncout << answer << endl;",
    ["3 3\nS..\n.#.\n..T", "2 3\nS#T\n.#."],
    make_maze,
    is_maze,
    {
        "depth_first": ("q.front(); q.pop_front()", "q.back(); q.pop_back()"),
        "right_and_down": ("k < 4", "k < 2"),
        "zero_if_shut": ("answer = -1", "answer = 0"),
    },
)
DEPTH = Exercise(
    "depth", "cpp",
    "int n; cin >> n; vector<vector<int>> next(n + 1);\nfor (int i = 1; i < n; i++) { int u, v; cin >> u >> v; next[u].push_back(v); next[v].push_back(u); }\nfunction<int(int, int)> depth = [&](int u, int from) { int best = 0;\nfor (int v : next[u]) if (v != from) best = max(best, depth(v, u));\nreturn best + 1; };\ncout << depth(1, 0) << endl;",
    ["4\n1 2\n1 3\n3 4", "2\n2 1"],
    make_tree,
    on_rows(is_tree),
    {
        "directed": (" next[v].push_back(u);", ""),
        "last_child": ("max(best, depth(v, u))", "depth(v, u)"),
        "short_array": ("next(n + 1)", "next(n)"),
    },
)
KNAPSACK = Exercise(
    "knapsack", "cpp",
    "int n, room; cin >> n >> room; vector<int> best(room + 1);\nwhile (n--) { int w, v; cin >> w >> v;\nfor (int j = room; j >= w; j--) best[j] = max(best[j], best[j - w] + v); }\ncout << best[room] << endl;",
    ["3 10\n6 30\n3 14\n8 9", "1 1\n1 1", "3 10\n6 13\n5 10\n5 10"],
    lambda r, n: lines(line(min(n, 100), n), *(line(r.randint(1, min(n, 100)), r.randint(1, 100)) for _ in range(min(n, 100)))),
    on_rows(lambda head, *items: within(head, 1, 1000, 2) and len(items) == head[0] and all(within(item, 1, 100, 2) for item in items)),
    {
        "takes_twice": ("for (int j = room; j >= w; j--)", "for (int j = w; j <= room; j++)"),
        "never_full": ("j >= w", "j > w"),
        "greedy": ("py", "n, room = map(int, input().split())\nitems = [tuple(map(int, input().split())) for _ in range(n)]\ntotal = 0\nfor w, v in sorted(items, key=lambda item: item[0] / item[1]):\n    if w <= room:\n        room, total = room - w, total + v\nprint(total)"),
    },
)

EXERCISES = [DISTINCT, SEARCH, RANGES, BRACKETS, STACK, COLUMNS, MAZE, DEPTH, KNAPSACK]
