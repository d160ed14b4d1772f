"""A tiny problem, the sum of up to 50 numbers, with programs that are quick to compile."""

RIGHT = """#include <cstdio>
int numbers[50];
int main() {
    int count = 0;
    std::scanf("%d", &count);
    long long sum = 0;
    for (int i = 0; i < count; ++i) {
        std::scanf("%d", &numbers[i]);
        if (numbers[i] != 0) sum += numbers[i];
    }
    std::printf("%lld\\n", sum);
}
"""
VALIDATOR = """#include <cstdio>
int main() {
    int count = 0, number = 0, read = 0;
    if (std::scanf("%d", &count) != 1 || count < 1 || count > 50) return 43;
    while (std::scanf("%d", &number) == 1) ++read;
    return read == count ? 42 : 43;
}
"""
GENERATOR = """#include <cstdio>
#include <cstdlib>
int main(int, char** arguments) {
    std::srand(std::strtoull(arguments[1], nullptr, 10));
    const int count = arguments[2][0] == 'l' ? 50 : 1 + std::rand() % 9;
    std::printf("%d\\n", count);
    for (int i = 0; i < count; ++i) std::printf("%d%c", std::rand() % 21 - 10, i + 1 < count ? ' ' : '\\n');
}
"""
HIDDEN = [31337, 4, 2000000000, 2000000000]


def changed(old, new):
    assert old in RIGHT
    return RIGHT.replace(old, new)


def install(site, name, generator=True):
    files = {
        "problem.yaml": "problem_format_version: 2025-09\nname: Sum\nlimits: {time_limit: 1, memory: 64}\n",
        "gavel.yaml": "solver: submissions/accepted/sum.cpp\n" + ("generator: generator.cpp\n" if generator else ""),
        "statement/problem.en.md": "Print the sum.\n",
        "generator.cpp": GENERATOR,
        "input_validators/validator.cpp": VALIDATOR,
        "submissions/accepted/sum.cpp": RIGHT,
        "data/sample/1.in": "2\n2 3\n",
        "data/sample/1.ans": "5\n",
        "data/secret/1.in": f"{len(HIDDEN)}\n{' '.join(map(str, HIDDEN))}\n",
        "data/secret/1.ans": f"{sum(HIDDEN)}\n",
    }
    for path, text in files.items():
        site.write(f"{name}/{path}", text)
    site.run("problem", "import", "--visible", site.folder / name, "--id", name)
