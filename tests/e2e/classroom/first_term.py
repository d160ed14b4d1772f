"""Conditions, loops, arrays and strings."""

import string

from .exercise import Exercise, array_of, line, lines, matching, numbers, on_rows, within

LEAP = Exercise(
    "leap", "c",
    'int y; scanf("%d", &y);\nputs(y % 4 == 0 && (y % 100 != 0 || y % 400 == 0) ? "yes" : "no");',
    ["2024", "1900", "2000", "1", "3000"],
    lambda r, n: str(r.randint(1, 3000)),
    on_rows(lambda year: within(year, 1, 3000, 1)),
    {
        "no_centuries": (" && (y % 100 != 0 || y % 400 == 0)", ""),
        "no_400": (" || y % 400 == 0", ""),
        "in_python": ("py", "y = int(input())\nprint('yes' if y % 4 == 0 or y % 400 == 0 and y % 100 != 0 else 'no')"),
    },
)
GRADES = Exercise(
    "grades", "py",
    "input()\nfor s in map(int, input().split()):\n    print('A' if s >= 90 else 'B' if s >= 75 else 'C' if s >= 60 else 'F')",
    ["3\n95 61 12", "4\n0 100 59 89"],
    lambda r, n: lines(n, numbers(r, n, 0, 100)),
    array_of(0, 100),
    {
        "strict_pass": ("s >= 60", "s > 60"),
        "forgets_100": ("s >= 90", "90 <= s < 100"),
        "in_c": ("c", 'int n, s; scanf("%d", &n);\nwhile (n--) { scanf("%d", &s); puts(s >= 90 ? "A" : s > 75 ? "B" : s >= 60 ? "C" : "F"); }'),
    },
)
TOTAL = Exercise(
    "total", "cpp",
    "int n; cin >> n;\nvector<int> a(n);\nlong long sum = 0;\nfor (int i = 0; i < n; i++) { cin >> a[i]; sum += a[i]; }\ncout << sum << endl;",
    ["3\n1 2 3", "1\n-7"],
    lambda r, n: lines(n, numbers(r, n, -(10**9), 10**9)),
    array_of(-(10**9), 10**9),
    {
        "overflow": ("long long sum", "int sum"),
        "single_precision": ("cout << sum", "cout << (long long)(float)sum"),
        "in_java": ("java", "int n = in.nextInt(), sum = 0;\nwhile (n-- > 0) sum += in.nextInt();\nSystem.out.println(sum);"),
    },
)
MAXIMUM = Exercise(
    "maximum", "cpp",
    "int n, best = INT_MIN, at = 0; cin >> n;\nfor (int i = 1; i <= n; i++) { int x; cin >> x; if (x > best) best = x, at = i; }\ncout << best << ' ' << at << endl;",
    ["4\n3 9 2 5", "3\n-5 -2 -9", "5\n7 1 7 7 2", "1\n40"],
    lambda r, n: lines(n, numbers(r, n, -1000, 1000)),
    array_of(-1000, 1000),
    {"starts_at_zero": ("INT_MIN", "0"), "last_of_equals": ("x > best", "x >= best"), "skips_the_last": ("i <= n", "i < n")},
)
AVERAGE = Exercise(
    "average", "c",
    'int n; double sum = 0, x; scanf("%d", &n);\nfor (int i = 0; i < n; i++) { scanf("%lf", &x); sum += x; }\nprintf("%.6f\\n", sum / n);',
    ["2\n1.50 2.50", "1\n0.00"],
    lambda r, n: lines(n, line(*(f"{r.uniform(0, 100):.2f}" for _ in range(n)))),
    lambda text: matching(r"\d+\n\d+(\.\d+)?( \d+(\.\d+)?)*")(text) and int(text.split()[0]) == len(text.split()) - 1,
    {
        "whole_sum": ("sum / n", "(int)sum / (double)n"),
        "one_decimal": ("%.6f", "%.1f"),
        "floor_division": ("py", "n = int(input())\nprint(sum(map(float, input().split())) // n)"),
    },
    ["--tolerance", "1e-4"],
)
PRIMES = Exercise(
    "primes", "cpp",
    'int t; cin >> t;\nwhile (t--) {\nint n; cin >> n;\nbool prime = n > 1;\nfor (int d = 2; d * d <= n; d++) if (n % d == 0) prime = false;\nputs(prime ? "Yes" : "No");\n}',
    ["2\n7\n12", "6\n1\n2\n3\n4\n9\n49"],
    lambda r, n: lines(min(n, 100), *(r.randint(1, 10**6) for _ in range(min(n, 100)))),
    on_rows(lambda head, *cases: within(head, 1, 100, 1) and len(cases) == head[0] and all(within(c, 1, 10**6, 1) for c in cases)),
    {
        "one_is_prime": ("n > 1", "true"),
        "misses_squares": ("d * d <= n", "d * d < n"),
        "flag_not_reset": ("while (t--) {\nint n; cin >> n;\nbool prime = n > 1;", "bool prime = true;\nwhile (t--) {\nint n; cin >> n;\nif (n < 2) prime = false;"),
    },
)
MULTIPLE = Exercise(
    "multiple", "cpp",
    "long long a, b;\nwhile (cin >> a >> b) cout << a / __gcd(a, b) * b << endl;",
    ["4 6\n3 5", "1 1"],
    lambda r, n: lines(*(numbers(r, 2, 1, 10**6) for _ in range(n // 3))),
    on_rows(lambda *pairs: all(within(pair, 1, 10**6, 2) for pair in pairs)),
    {"overflow": ("long long", "int"), "one_case_only": ("while", "if"), "product": (" / __gcd(a, b)", "")},
)
DIGITS = Exercise(
    "digits", "py",
    "while n := int(input()):\n    while n >= 10:\n        n = sum(map(int, str(n)))\n    print(n)",
    ["24\n39\n0", "9\n10\n1\n0"],
    lambda r, n: lines(*(r.randint(1, 10**9) for _ in range(n // 2)), 0),
    on_rows(lambda *cases: cases[-1] == [0] and all(within(case, 1, 10**9, 1) for case in cases[:-1])),
    {
        "only_once": ("while n >= 10", "if n >= 10"),
        "stops_at_ten": ("n >= 10", "n > 10"),
        "remainder": ("c", 'int n;\nwhile (scanf("%d", &n) == 1 && n) printf("%d\\n", n % 9);'),
    },
)
PALINDROME = Exercise(
    "palindrome", "cpp",
    'string s; cin >> s;\nint n = s.size(); bool same = true;\nfor (int i = 0; i < n / 2; i++) if (s[i] != s[n - 1 - i]) same = false;\nputs(same ? "YES" : "NO");',
    ["level", "z", "abca", "noon", "abcdxcba", "xbcba"],
    lambda r, n: (lambda half: half + half[:: r.choice((1, -1))])("".join(r.choices(string.ascii_lowercase, k=n // 2))),
    matching("[a-z]{1,1000}"),
    {
        "skips_the_middle": ("i < n / 2", "i < n / 2 - 1"),
        "last_pair_decides": ("if (s[i] != s[n - 1 - i]) same = false", "same = s[i] == s[n - 1 - i]"),
        "ends_only": ("py", "s = input()\nprint('YES' if s[0] == s[-1] else 'NO')"),
    },
)
WORDS = Exercise(
    "words", "py",
    "words = input().split()\nprint(len(words), max(words, key=len))",
    ["the quick brown fox", "hello", "we go to school", "a bb cc d"],
    lambda r, n: line(*("".join(r.choices(string.ascii_lowercase, k=r.randint(1, 9))) for _ in range(min(n, 100)))),
    matching("[a-z]+( [a-z]+)*"),
    {
        "last_in_the_alphabet": (", key=len", ""),
        "last_of_equals": ("max(words, key=len)", "sorted(words, key=len)[-1]"),
        "drops_the_last_word": ("cpp", "string s, word, best; getline(cin, s); int count = 1;\nfor (char c : s) { if (c != ' ') { word += c; continue; }\nif (word.size() > best.size()) best = word;\nword.clear(); count++; }\ncout << count << ' ' << best << endl;"),
    },
)
CAESAR = Exercise(
    "caesar", "c",
    "int k; char s[1005]; scanf(\"%d %s\", &k, s);\nfor (int i = 0; s[i]; i++) { char a = s[i] >= 'a' ? 'a' : 'A'; s[i] = a + (s[i] - a + k) % 26; }\nputs(s);",
    ["3\nhello", "0\nA", "100\nZebra"],
    lambda r, n: lines(r.randint(0, 100), "".join(r.choices(string.ascii_letters, k=n))),
    matching(r"(\d\d?|100)\n[A-Za-z]{1,1000}"),
    {
        "lower_case_only": ("s[i] >= 'a' ? 'a' : 'A'", "'a'"),
        "wraps_once": ("(s[i] - a + k) % 26", "(s[i] - a + k >= 26 ? s[i] - a + k - 26 : s[i] - a + k)"),
        "short_buffer": ("s[1005]", "s[100]"),
    },
)

EXERCISES = [LEAP, GRADES, TOTAL, MAXIMUM, AVERAGE, PRIMES, MULTIPLE, DIGITS, PALINDROME, WORDS, CAESAR]
