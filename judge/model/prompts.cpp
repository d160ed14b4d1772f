#include "judge/model/prompts.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <climits>
#include <map>

#include "judge/model/tokens.hpp"
#include "support/strings.hpp"

namespace gavel {
namespace {

constexpr std::size_t longest_prompt = 500;
constexpr std::array<std::string_view, 6> prompt_signs{":", "?", ">", "=", "：", "？"};

// A prompt may count, as "Number 2: " does.
std::string wording_of_prompt(std::string_view prompt) {
    std::string wording;
    for (const char letter : prompt) {
        if (std::isdigit(static_cast<unsigned char>(letter)) == 0) {
            wording += letter;
        } else if (!wording.ends_with('0')) {
            wording += '0';
        }
    }
    return wording;
}

bool ends_as_a_prompt(std::string_view text) {
    return std::ranges::any_of(prompt_signs, [&](std::string_view sign) { return trimmed(text).ends_with(sign); });
}

bool says_something(std::string_view text) {
    const auto is_letter = [](unsigned char byte) { return std::isalpha(byte) != 0 || byte > SCHAR_MAX; };
    return ends_as_a_prompt(text) || std::ranges::any_of(text, is_letter);
}

// "Case #1: " begins an answer, though many a solution prints it before reading the case.
bool labels_a_case(std::string_view wording) {
    return replaced(replaced(lower_case(wording), " ", ""), "#", "").find("case0") != std::string::npos;
}

bool is_spelt_out_in(std::string_view source, std::string_view wording) {
    while (!wording.empty()) {
        if (source.find(trimmed(take_until(wording, "0"))) == std::string_view::npos) {
            return false;
        }
    }
    return true;
}

struct Sightings {
    std::vector<std::string_view> in_turn;  // The nth time that a run prints it.
    bool numbers_vary = false;
    ReadPositions reads;
    std::set<const TypedRun*> runs;
};

std::map<std::string, Sightings> sightings_in(const std::vector<TypedRun>& runs) {
    std::map<std::string, Sightings> by_wording;
    for (const TypedRun& run : runs) {
        std::map<std::string, std::size_t> turns;
        for (std::size_t read = 0; read < run.reads.size(); ++read) {
            const std::string_view text = run.reads[read].open_line();
            if (text.size() > longest_prompt || !says_something(text)) {
                continue;
            }
            const std::string wording = wording_of_prompt(text);
            Sightings& seen = by_wording[wording];
            const std::size_t turn = turns[wording]++;
            if (turn == seen.in_turn.size()) {
                seen.in_turn.push_back(text);
            }
            seen.numbers_vary = seen.numbers_vary || seen.in_turn[turn] != text;
            seen.reads.insert(read);
            seen.runs.insert(&run);
        }
    }
    return by_wording;
}

// One run proves nothing, except of what comes before any input.
bool is_printed_on_any_input(const std::string& wording, const Sightings& seen, const std::vector<TypedRun>& runs) {
    return (seen.runs.size() > 1 || seen.reads.contains(0)) && std::ranges::all_of(runs, [&](const TypedRun& run) {
               return std::ranges::all_of(seen.reads, [&](std::size_t read) {
                   return read >= run.reads.size() || wording_of_prompt(run.reads[read].open_line()) == wording;
               });
           });
}

}  // namespace

std::string_view Exchange::open_line() const {
    return std::string_view{printed}.substr(printed.rfind('\n') + 1);
}

ReadPositions TypedRun::reads_prompted_by(const std::vector<std::string>& wordings) const {
    ReadPositions positions;
    for (std::size_t read = 0; read < reads.size(); ++read) {
        if (std::ranges::count(wordings, wording_of_prompt(reads[read].open_line())) > 0) {
            positions.insert(read);
        }
    }
    return positions;
}

std::string TypedRun::printed_without(const ReadPositions& prompts) const {
    std::string text;
    for (std::size_t read = 0; read < reads.size(); ++read) {
        const Exchange& exchange = reads[read];
        text.append(exchange.printed, 0,
                    exchange.printed.size() - (prompts.contains(read) ? exchange.open_line().size() : 0));
    }
    return text + last_printed;
}

bool may_prompt(std::string_view source) {
    return std::ranges::any_of(tokens_of(source, Syntax::plain), [](const Token& token) {
        if (token.kind != Token::Kind::literal) {
            return false;
        }
        std::string_view text = token.text.substr(1, token.text.size() - 2);
        if (const std::size_t line_end = text.rfind("\\n"); line_end != std::string_view::npos) {
            text.remove_prefix(line_end + 2);
        }
        return ends_as_a_prompt(text) || says_something(take_until(text, "%"));
    });
}

std::vector<std::string> prompt_wordings(const std::vector<TypedRun>& runs, std::string_view source) {
    std::vector<std::string> wordings;
    for (const auto& [wording, seen] : sightings_in(runs)) {
        // In a menu, the input chooses among prompts, though it does not change them.
        const bool looks_like_one = ends_as_a_prompt(wording) && is_spelt_out_in(source, wording);
        if (!seen.numbers_vary && !labels_a_case(wording) &&
            (looks_like_one || is_printed_on_any_input(wording, seen, runs))) {
            wordings.push_back(wording);
        }
    }
    return wordings;
}

}  // namespace gavel
