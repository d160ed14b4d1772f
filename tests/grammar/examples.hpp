// Grammars of many kinds, and what the tests of this folder do with them.
#pragma once

#include <gmock/gmock.h>

#include <string>
#include <string_view>
#include <vector>

#include "problems/grammar/grammar.hpp"

namespace gavel::problems {

inline Grammar parsed(std::string_view text) {
    return Grammar::parse(text);
}

inline bool accepts(const Grammar& grammar, std::string_view input) {
    return !grammar.fault_in(input);
}

// The first test is the sample.
inline std::vector<Grammar::Test> as_tests(const std::vector<std::string>& inputs) {
    std::vector<Grammar::Test> tests;
    tests.reserve(inputs.size());
    for (const std::string& input : inputs) {
        tests.push_back({input, tests.empty()});
    }
    return tests;
}

inline Grammar inferred(const std::vector<std::string>& inputs) {
    return Grammar::infer(as_tests(inputs));
}

inline const std::vector<std::string_view> written_grammars{
    "INT(-10^9, 10^9) SPACE INT(-10^30, 10^30) NEWLINE",
    "INT(1, 500, n) NEWLINE REP(n, SPACE) INT(-1000, 1000) END NEWLINE",
    "INT(1, 500, n) NEWLINE REPI(i, n, SPACE) INT(1, n, p[i]) END NEWLINE ASSERT(UNIQUE(p))",
    "INT(1, 500, n) NEWLINE SET(low = 0) REP(n, SPACE) INT(low, 9999, x) SET(low = x + 1) END NEWLINE",
    R"(INT(1, 9, t) NEWLINE
       REP(t) INT(1, 20, n) SPACE INT(1, 20, m) NEWLINE REP(n) REP(m, SPACE) INT(0, 9) END NEWLINE END END)",
    R"(INT(2, 20, n) SPACE INT(2, 20, m) NEWLINE REP(n) REGEX("[.#]+", s) ASSERT(STRLEN(s) == m) NEWLINE END)",
    R"(INT(2, 20, n) NEWLINE SET(starts = 0)
       REP(n) REP(n) REGEX("[.#S]", c) IF(c == "S") SET(starts = starts + 1) END END NEWLINE END ASSERT(starts == 1))",
    R"(INT(2, 300, n) NEWLINE REPI(i, n + 1) SET(up[i] = i) END
       REP(n - 1) INT(1, n, u) SPACE INT(1, n, v) NEWLINE
           WHILE(up[u] != u) SET(up[u] = up[up[u]], u = up[u]) END
           WHILE(up[v] != v) SET(up[v] = up[up[v]], v = up[v]) END
           ASSERT(u != v) SET(up[u] = v)
       END)",
    "INT(1, 200, n) SPACE INT(1, 50, q) NEWLINE REP(q) INT(1, n, l) SPACE INT(l, n) NEWLINE END",
    "WHILEI(i, !ISEOF) INT(1, 99) SPACE INT(1, 99) NEWLINE END ASSERT(i >= 1 && i <= 100)",
    R"(INT(1, 30, n) NEWLINE WHILEI(i, n != 0) REP(n, SPACE) INT(1, 99) END NEWLINE INT(0, 30, n) NEWLINE END
       ASSERT(i <= 9))",
    R"(INT(1, 99, n) NEWLINE REP(n) REGEX("add|clear", c) IF(c == "add") SPACE INT(1, 999) END NEWLINE END)",
    "INT(1, 99, n) NEWLINE REP(n) FLOATP(-10, 10, 2, 2, x, FIXED) SPACE FLOATP(0.5, 1000, 0, 3, y, FIXED) NEWLINE END",
    R"(REGEX("[A-Z][a-z]{0,8}( [a-z]{1,9}){0,20}") NEWLINE REGEX("([01][0-9]|2[0-3]):[0-5][0-9]") NEWLINE)",
    R"(INT(1, 40, n) NEWLINE REPI(i, n) REGEX("[a-z]{1,6}", w[i]) NEWLINE END ASSERT(UNIQUE(w))
       REGEX("[a-z]+", q) ASSERT(INARRAY(q, w)) NEWLINE)",
    R"(INT(1, 99, n) NEWLINE REPI(i, n, SPACE) INT(0, 999, l[i]) END NEWLINE REPI(i, n, SPACE) INT(l[i], 999) END
       NEWLINE)",
};

}  // namespace gavel::problems
