// A program as the set of its short runs of words.
#pragma once

#include <cstdint>
#include <set>
#include <string_view>
#include <vector>

#include "judge/model/tokens.hpp"

namespace gavel::similarity {

struct Mark {
    std::uint64_t hash = 0;
    int first_line = 0;
    int last_line = 0;
    bool named = false;  // It holds the author's own names. Otherwise only their pattern, so renaming keeps it.
};

// In order of hash.
using Fingerprint = std::vector<Mark>;

[[nodiscard]] Fingerprint fingerprint_of(std::string_view source, Syntax syntax);

// Takes out what stands in `given` too, such as a template or the author's own library.
void discount(Fingerprint& fingerprint, const Fingerprint& given);

// The lines of `one` that have a counterpart in `other`.
[[nodiscard]] std::set<int> matching_lines(const Fingerprint& one, const Fingerprint& other);

}  // namespace gavel::similarity
