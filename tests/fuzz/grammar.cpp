// Bytes with no NUL as Checktestdata, and else the pieces between NULs as tests. They are refused, or else the grammar
// accepts what it generates and shrinks.
#include "problems/grammar/grammar.hpp"

#include <cstdint>
#include <cstdlib>
#include <vector>

namespace {

using gavel::problems::Grammar;

void require(bool holds) {
    if (!holds) {
        std::abort();
    }
}

void exercise(const Grammar& grammar, std::uint64_t seed) {
    require(Grammar::parse(grammar.text()).value().text() == grammar.text());
    const auto input = grammar.generate(seed, Grammar::Size::small);
    if (!input) {
        return;
    }
    require(!grammar.fault_in(*input));
    std::ignore = grammar.describe(*input);
    int attempts = 0;
    std::ignore = grammar.shrink(*input, [&](const std::string& candidate) {
        require(!grammar.fault_in(candidate));
        return ++attempts > 8      ? Grammar::Trial::stop
               : attempts % 2 == 0 ? Grammar::Trial::fails
                                   : Grammar::Trial::passes;
    });
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    std::vector<Grammar::Test> pieces;
    for (std::string_view rest{reinterpret_cast<const char*>(data), size}; !rest.empty();) {
        pieces.push_back({rest.substr(0, rest.find('\0')), pieces.empty()});
        rest.remove_prefix(std::min(pieces.back().input.size() + 1, rest.size()));
    }
    if (pieces.size() == 1) {
        if (const auto grammar = Grammar::parse(pieces[0].input)) {
            exercise(*grammar, size);
        }
    } else if (const auto grammar = Grammar::infer(pieces)) {
        for (const Grammar::Test& test : pieces) {
            require(!grammar->fault_in(test.input));
        }
        exercise(*grammar, size);
    }
    return 0;
}
