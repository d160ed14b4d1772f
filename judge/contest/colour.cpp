#include "judge/contest/colour.hpp"

#include <array>
#include <cmath>

#include "support/strings.hpp"

namespace gavel::contest {

std::string colour_from(std::string_view text) {
    const std::string digits = lower_case(text.substr(text.starts_with('#') ? 1 : 0));
    if (digits.find_first_not_of("0123456789abcdef") != std::string::npos) {
        return "";
    }
    if (digits.size() == 3) {
        return {'#', digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]};
    }
    return digits.size() == 6 ? "#" + digits : "";
}

// By WCAG's relative luminance and contrast ratio.
bool is_light(std::string_view colour) {
    constexpr std::array weights{0.2126, 0.7152, 0.0722};
    constexpr double equal_contrast = 0.179;
    double luminance = 0;
    for (std::size_t i = 0; i < weights.size(); ++i) {
        const double channel = std::stoi(std::string{colour.substr(1 + (2 * i), 2)}, nullptr, 16) / 255.0;
        luminance += weights.at(i) * (channel <= 0.04045 ? channel / 12.92 : std::pow((channel + 0.055) / 1.055, 2.4));
    }
    return luminance > equal_contrast;
}

}  // namespace gavel::contest
