#include "judge/explain/text/remix.hpp"

#include <algorithm>
#include <random>
#include <string_view>
#include <vector>

namespace gavel::explain {
namespace {

constexpr int most_remix_tries = 40;
constexpr std::uint64_t most_remixed_pieces = 4;

// Empty if the text has nothing but separators.
std::string_view any_piece(std::string_view text, std::string_view separators, std::mt19937_64& random) {
    std::vector<std::string_view> pieces;
    for (std::size_t begin = text.find_first_not_of(separators); begin != std::string_view::npos;) {
        const std::size_t end = std::min(text.find_first_of(separators, begin), text.size());
        pieces.push_back(text.substr(begin, end - begin));
        begin = text.find_first_not_of(separators, end);
    }
    return pieces.empty() ? std::string_view{} : pieces[random() % pieces.size()];
}

}  // namespace

std::string remix(std::string input, std::span<const std::string> samples, const problems::Grammar& grammar,
                  std::uint64_t seed) {
    std::mt19937_64 random{seed};
    const std::string_view separators = random() % 2 == 0 ? "\r\n" : " \t\r\n";
    std::uint64_t wanted = 1 + random() % most_remixed_pieces;
    for (int tries = 0; tries < most_remix_tries && wanted > 0 && !samples.empty(); ++tries) {
        const std::string_view old_piece = any_piece(input, separators, random);
        const std::string_view new_piece = any_piece(samples[random() % samples.size()], separators, random);
        if (old_piece.empty() || new_piece.empty() || old_piece == new_piece) {
            continue;
        }
        std::string changed = input;
        changed.replace(old_piece.data() - input.data(), old_piece.size(), new_piece);
        if (grammar.could_generate(changed)) {
            input = std::move(changed);
            --wanted;
        }
    }
    return input;
}

}  // namespace gavel::explain
