#include "problems/calls/rules/stand_ins.hpp"

#include <unicode/utf8.h>

#include <algorithm>
#include <set>

#include "support/text.hpp"

namespace gavel::problems::calls {
namespace {

// Letters stand for what is not ASCII, and marks for control characters, so that words stay words.
constexpr std::string_view spare_letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
constexpr std::string_view spare_marks = "~`@#%&;=!";

bool is_printable_ascii(std::string_view character) {
    return character.size() == 1 && character.front() >= ' ' && character.front() <= '~';
}

}  // namespace

std::vector<std::string_view> characters_of(std::string_view text) {
    std::vector<std::string_view> characters;
    while (!text.empty()) {
        const auto* const end = std::find_if_not(text.begin() + 1, text.end(), [](char c) { return U8_IS_TRAIL(c); });
        text.remove_prefix(characters.emplace_back(text.begin(), end).size());
    }
    return characters;
}

StandIns::StandIns(std::span<const std::string_view> texts) {
    std::set<std::string_view> used;
    for (const std::string_view text : texts) {
        std::ranges::copy(characters_of(text), std::inserter(used, used.end()));
    }
    for (const std::string_view character : used) {
        if (is_printable_ascii(character)) {
            continue;
        }
        const std::string_view spare = is_ascii(character) ? spare_marks : spare_letters;
        const auto* const unused = std::ranges::find_if(
            spare, [&](const char& c) { return !used.contains({&c, 1}) && !originals_.contains(c); });
        // When none is left, the character is read as another, and never generated.
        stand_ins_.emplace(character, unused == spare.end() ? spare.back() : *unused);
        if (unused != spare.end()) {
            originals_.emplace(*unused, character);
        }
    }
}

std::optional<std::string> StandIns::encoded(std::string_view text) const {
    std::string plain;
    for (const std::string_view character : characters_of(text)) {
        if (const auto found = stand_ins_.find(character); found != stand_ins_.end()) {
            plain += found->second;
        } else if (is_printable_ascii(character) && !originals_.contains(character.front())) {
            plain += character;
        } else {
            return std::nullopt;
        }
    }
    return plain;
}

std::string StandIns::decoded(std::string_view text) const {
    std::string original;
    for (const char c : text) {
        const auto found = originals_.find(c);
        original += found == originals_.end() ? std::string{c} : found->second;
    }
    return original;
}

}  // namespace gavel::problems::calls
