// A program as the set of its short runs of words. Runs of ten have their names blanked out. Runs of fourteen with
// their names add to those, as do runs with a variable that is named after a built-in. It was tuned on C, C++ and Java.
// A language under a new icpc_code is compared with its comments and unused code left in.
#pragma once

#include <cstdint>
#include <set>
#include <span>
#include <string>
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

// `called` names the functions that tests call, which count although the program may never use them.
[[nodiscard]] Fingerprint fingerprint_of(std::string_view source, Syntax syntax,
                                         std::span<const std::string> called = {});

// Takes out what stands in `given` too, such as a template.
void discount(Fingerprint& fingerprint, const Fingerprint& given);

// Takes out what stands in the library of every author who uses it, so that a copier cannot hide a classmate's code by
// putting it into her own. There is a library for each program.
void discount_libraries(std::span<Fingerprint> programs, std::span<const Fingerprint> libraries);

// The lines of `one` that have a counterpart in `other`.
[[nodiscard]] std::set<int> matching_lines(const Fingerprint& one, const Fingerprint& other);

}  // namespace gavel::similarity
