// Respells the tokens of other languages as C's, so that one set of rules compares them all.
#pragma once

#include <string_view>
#include <vector>

#include "judge/model/tokens.hpp"

namespace gavel::similarity {

// A source in Pascal must be in lower case. One in Python or C keeps its tokens.
[[nodiscard]] std::vector<Token> respelt_tokens(std::string_view source, Syntax syntax);

}  // namespace gavel::similarity
