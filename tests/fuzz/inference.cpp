// The pieces between NULs as tests. They are refused, or else their grammar accepts them. Each run is a whole search.
#include <cstdint>
#include <string_view>
#include <vector>

#include "support/strings.hpp"
#include "tests/fuzz/exercising.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using gavel::problems::Grammar;
    std::vector<Grammar::Test> tests;
    for (std::string_view rest{reinterpret_cast<const char*>(data), size}; !rest.empty();) {
        tests.push_back({gavel::take_until(rest, {"\0", 1}), tests.empty()});
    }
    if (const auto grammar = gavel::unless_refused([&] { return Grammar::infer(tests); })) {
        for (const Grammar::Test& test : tests) {
            gavel::tests::require(!grammar->fault_in(test.input));
        }
        gavel::tests::exercise(*grammar, size);
    }
    return 0;
}
