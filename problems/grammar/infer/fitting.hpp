// Finds the layout that some tests share, and cuts them up by it.
#pragma once

#include <optional>
#include <span>

#include "problems/grammar/grammar.hpp"
#include "problems/grammar/infer/table.hpp"

namespace gavel::problems::grammar {

struct FittedTests {
    // Throws Refused for tests that are empty or not text.
    explicit FittedTests(std::span<const Grammar::Test> tests);

    Corpus corpus;  // The distinct tests, shortest first.
    // Both are empty if the tests share no layout.
    std::optional<Layout> layout;
    std::optional<Table> table;
};

}  // namespace gavel::problems::grammar
