// The package that `problem new` writes: complete, and small enough to read at a glance.
#include <fmt/core.h>

#include <string>

#include "problems/package.hpp"
#include "problems/writing/layout.hpp"

namespace gavel::problems {

void write_starter_package(const std::filesystem::path& destination) {
    using namespace std::string_literals;
    const auto sum_in = [](const char* type) {
        return fmt::format(R"(#include <iostream>

int main() {{
    {} a = 0, b = 0;
    std::cin >> a >> b;
    std::cout << a + b << '\n';
}}
)",
                           type);
    };
    writing::save({{"problem.yaml", R"(problem_format_version: 2025-09
name: Sum of Two
limits:
  time_limit: 1  # Seconds. Without it, twice the time of the slowest accepted solution.
  memory: 256    # MiB.
)"s},
                   {"gavel.yaml", R"(# Makes the answer of any test that has no .ans file.
solver: submissions/accepted/sum.cpp
)"s},
                   {"statement/problem.en.md", R"(Add two integers.

## Input

One line with two integers $a$ and $b$, where $0 \le a, b \le 10^{18}$.

## Output

Print $a + b$.
)"s},
                   {"data/sample/1.in", "1 2\n"s},
                   {"data/sample/1.ans", "3\n"s},
                   {"data/secret/01-zeros.in", "0 0\n"s},
                   {"data/secret/01-zeros.ans", "0\n"s},
                   {"data/secret/02-largest.in", "1000000000000000000 1000000000000000000\n"s},
                   {"data/secret/02-largest.ans", "2000000000000000000\n"s},
                   {"input_validators/validate.cpp", R"(// Exits with 42 for a valid input.
#include <iostream>
#include <iterator>
#include <sstream>
#include <string>

int main() {
    const std::string input(std::istreambuf_iterator<char>(std::cin), {});
    const long long largest = 1000000000000000000;
    long long a = -1, b = -1;
    std::istringstream(input) >> a >> b;
    if (a < 0 || a > largest || b < 0 || b > largest || input != std::to_string(a) + " " + std::to_string(b) + "\n") {
        std::cerr << "expected one line with two integers from 0 to 10^18\n";
        return 43;
    }
    return 42;
}
)"s},
                   {"submissions/accepted/sum.cpp", sum_in("long long")},
                   {"submissions/wrong_answer/overflow.cpp", sum_in("int")}},
                  destination);
}

}  // namespace gavel::problems
