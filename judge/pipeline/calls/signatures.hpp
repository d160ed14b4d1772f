// Finds what a source declares, by its tokens alone. What it cannot read is passed over.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "judge/model/tokens.hpp"
#include "problems/calls/interface.hpp"

namespace gavel::pipeline {

using Signatures = std::vector<problems::calls::Signature>;

// Every class has a constructor among them. Templates, and members that C++ hides, are left out.
[[nodiscard]] Signatures signatures_in_python(std::string_view source);
[[nodiscard]] Signatures signatures_in_c_like(std::string_view source, std::string_view icpc_code);

struct Macro {
    std::string_view name;
    std::string_view text;
};
[[nodiscard]] std::vector<Macro> macros_in(std::string_view source);

// Shared by the two readers.

using TokenRun = std::span<const Token>;

// As the source has them, on one line.
[[nodiscard]] std::string spelling_of(TokenRun tokens);
// The place of the first such symbol outside brackets of any kind, or else the number of tokens.
[[nodiscard]] std::size_t find_outside(TokenRun tokens, std::string_view symbol);
[[nodiscard]] std::vector<TokenRun> split_at_commas(TokenRun tokens);
// The place of the bracket that closes the one at `open`, or else the number of tokens.
[[nodiscard]] std::size_t closing_of(TokenRun tokens, std::size_t open);

}  // namespace gavel::pipeline
