// Finds and changes places in a student's source by Perl's regular expressions, on bytes.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gavel::explain {

struct Place {
    std::size_t begin = 0;
    std::size_t length = 0;
    int line = 0;
    int column = 0;     // In characters, from 1.
    std::string quote;  // The pattern's first group, or without one the whole match.
};

// The first hundred. Both find nothing in a source on which the pattern would take too long.
[[nodiscard]] std::vector<Place> places_of(const std::string& source, std::string_view pattern);
[[nodiscard]] std::string with_replaced(const std::string& source, std::string_view pattern, const std::string& by);

}  // namespace gavel::explain
