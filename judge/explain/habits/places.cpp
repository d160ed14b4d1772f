#include "judge/explain/habits/places.hpp"

#include <boost/regex.hpp>

namespace gavel::explain {

// Boost's matcher, unlike the standard one, does not recurse and gives up on a hopeless search.
std::vector<Place> places_of(const std::string& source, std::string_view pattern) {
    constexpr std::size_t most_places = 100;
    const boost::regex regex{pattern.begin(), pattern.end()};
    std::vector<Place> places;
    try {
        for (boost::sregex_iterator match{source.begin(), source.end(), regex}, end;
             match != end && places.size() < most_places; ++match) {
            const std::string_view before{source.begin(), (*match)[0].first};
            const std::string_view on_line = before.substr(before.rfind('\n') + 1);
            const auto starts_character = [](unsigned char byte) { return (byte & 0xc0) != 0x80; };
            places.push_back({.begin = before.size(),
                              .length = static_cast<std::size_t>(match->length()),
                              .line = static_cast<int>(std::ranges::count(before, '\n')) + 1,
                              .column = static_cast<int>(std::ranges::count_if(on_line, starts_character)) + 1,
                              .quote = match->str(match->size() > 1 ? 1 : 0)});
        }
    } catch (const std::runtime_error&) {
        return {};
    }
    return places;
}

std::string with_replaced(const std::string& source, std::string_view pattern, const std::string& by) {
    const boost::regex regex{pattern.begin(), pattern.end()};
    try {
        return boost::regex_replace(source, regex, by);
    } catch (const std::runtime_error&) {
        return source;
    }
}

}  // namespace gavel::explain
