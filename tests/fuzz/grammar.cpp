// Checktestdata. It is refused, or else prints as it was written.
#include <cstdint>
#include <string_view>

#include "tests/fuzz/exercising.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using gavel::problems::Grammar;
    const std::string_view text{reinterpret_cast<const char*>(data), size};
    if (const auto grammar = gavel::unless_refused([&] { return Grammar::parse(text); })) {
        gavel::tests::require(Grammar::parse(grammar->text()).text() == grammar->text());
        // Giving up on a hopeless grammar takes seconds here, which would leave the parser next to no runs.
        if (const std::uint64_t seed = std::hash<std::string_view>{}(text); seed % 256 == 0) {
            gavel::tests::exercise(*grammar, seed);
        }
    }
    return 0;
}
