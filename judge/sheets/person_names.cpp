#include "judge/sheets/person_names.hpp"

#include <fmt/format.h>
#include <unicode/normalizer2.h>
#include <unicode/uscript.h>

#include "support/strings.hpp"

namespace gavel::sheets {
namespace {

bool starts_in_east_asian_script(std::string_view name) {
    UErrorCode status = U_ZERO_ERROR;
    const auto script = uscript_getScript(icu::UnicodeString::fromUTF8(name).char32At(0), &status);
    return script == USCRIPT_HAN || script == USCRIPT_HANGUL || script == USCRIPT_HIRAGANA ||
           script == USCRIPT_KATAKANA;
}

icu::UnicodeString folded_name(std::string_view name) {
    UErrorCode status = U_ZERO_ERROR;
    const auto* folding = icu::Normalizer2::getNFKCCasefoldInstance(status);
    return folding->normalize(icu::UnicodeString::fromUTF8(name), status).findAndReplace(" ", "");
}

// Turns "雷 李" round, and leaves "Ilka Varga".
std::string in_usual_order(std::string_view name) {
    const auto given = take_until(name, " ");
    return full_name(given, name);
}

}  // namespace

std::string full_name(std::string_view given, std::string_view family) {
    if (starts_in_east_asian_script(given) && starts_in_east_asian_script(family)) {
        return fmt::format("{}{}", family, given);
    }
    return std::string{trimmed(fmt::format("{} {}", given, family))};
}

std::string from_sortable_name(std::string_view name) {
    const auto family = trimmed(take_until(name, ","));
    const auto given = trimmed(take_until(name, ","));
    const auto suffix = trimmed(name);
    return fmt::format("{}{}{}", full_name(given, family), suffix.empty() ? "" : " ", suffix);
}

bool is_same_name(std::string_view a, std::string_view b) {
    const auto same = [](std::string_view one, std::string_view other) {
        return folded_name(one).compare(folded_name(other)) == 0;
    };
    return same(a, b) || same(in_usual_order(a), b) || same(a, in_usual_order(b));
}

}  // namespace gavel::sheets
