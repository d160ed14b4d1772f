#include "judge/explain/habits/extra_output.hpp"

#include <fmt/format.h>

#include <ranges>

#include "judge/explain/habits/places.hpp"
#include "judge/explain/text/scanning.hpp"
#include "judge/model/language_profile.hpp"
#include "support/strings.hpp"

namespace gavel::explain {
namespace {

constexpr std::size_t most_single_removals = 6;

constexpr std::string_view literal = R"("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n]){2,}')";
// What a literal prints as it stands: no quote, escape, format or replacement field.
constexpr std::string_view fixed_words = R"((?:%[-+ #\d.l]*\w|\\.|\{[^}]*\})(*SKIP)(*FAIL)|[^%\\{"']+)";
constexpr std::string_view any_letter = R"([A-Za-z\x80-\xff])";

bool holds_in_order(std::string_view output, const std::vector<std::string>& words) {
    return std::ranges::all_of(words, [&](const std::string& word) {
        const std::size_t at = output.find(word);
        output.remove_prefix(at == std::string_view::npos ? 0 : at + word.size());
        return at != std::string_view::npos;
    });
}

bool holds_as_words(const std::vector<std::string>& output, const std::vector<std::string>& words) {
    auto next = words.begin();
    for (const std::string& word : output) {
        next += next != words.end() && *next == word ? 1 : 0;
    }
    return next == words.end() && output.size() > words.size();
}

// The places must be in order.
std::string without(std::string source, const std::vector<Place>& places, std::string_view in_their_stead) {
    for (const Place& place : std::views::reverse(places)) {
        source.replace(place.begin, place.length, in_their_stead);
    }
    return source;
}

// The words of the statement's literals that were printed and are no part of the answer.
std::vector<Place> stray_words(const Place& statement, std::string_view output, std::string_view answer) {
    std::vector<Place> strays;
    for (const Place& text : places_of(statement.quote, literal)) {
        for (Place words : places_of(text.quote, fixed_words)) {
            words.quote = std::string{trimmed(words.quote)};
            if (!places_of(words.quote, any_letter).empty() && !holds(answer, words.quote) &&
                holds(output, words.quote)) {
                words.begin += statement.begin + text.begin;
                words.line = statement.line + text.line - 1;
                strays.push_back(std::move(words));
            }
        }
    }
    return strays;
}

// Several branches may hold the same words. Then only a run with each place marked tells which printed them.
const Place& first_printed(const std::vector<Place>& words, std::string source, const OutputOfSource& output_of) {
    const auto holds_the_first = [&](const Place& place) { return holds(place.quote, words.front().quote); };
    if (std::ranges::count_if(words, holds_the_first) == 1) {
        return words.front();
    }
    const auto mark_of = [](const Place& place) { return fmt::format("@{}@", place.begin); };
    for (const Place& place : std::views::reverse(words)) {
        source.insert(place.begin, mark_of(place));
    }
    const std::string output = output_of(source);
    const auto printed = std::ranges::find_if(words, [&](const Place& place) { return holds(output, mark_of(place)); });
    return printed == words.end() ? words.front() : *printed;
}

}  // namespace

std::vector<Fix> fixes_for_extra_output(const std::string& source, const config::Language& language,
                                        std::string_view output, std::string_view answer, bool takes_prompts,
                                        const OutputOfSource& output_of) {
    const auto expected = words_of(answer);
    const LanguageProfile& profile = profile_of(language.icpc_code);
    if (profile.print_statement.empty() || expected.empty() || !holds_in_order(output, expected)) {
        return {};
    }
    const std::vector<Place> statements = places_of(source, profile.print_statement);
    std::vector<Place> words;
    std::vector<Place> wordy;
    for (const Place& statement : statements) {
        const auto strays = stray_words(statement, output, answer);
        words.insert(words.end(), strays.begin(), strays.end());
        if (!strays.empty()) {
            wordy.push_back(statement);
        }
    }

    std::vector<Fix> fixes;
    if (!words.empty()) {
        const Place& printed = first_printed(words, source, output_of);
        const int line = printed.line;
        const auto quote = quotation_of(printed.quote);
        const Message sentence =
            takes_prompts ? say("The answer is right, but line {0} prints `{1}` with it. A prompt may stand only where "
                                "the samples have one, and must not end its line.",
                                line, quote)
                          : say("The answer is right, but line {0} prints the prompt or label `{1}` "
                                "with it. Print nothing but the answer.",
                                line, quote);
        fixes.push_back({without(source, words, " "), {Cause::habit, sentence, line}});
    }
    const auto remove = [&](const std::vector<Place>& places) {
        fixes.push_back({without(source, places, profile.empty_statement),
                         {Cause::habit,
                          say("The answer is right, but line {0} prints more than the answer. "
                              "Check when that line should run. "
                              "If it is for debugging, remove it or send it to standard error.",
                              places.front().line),
                          places.front().line}});
    };
    if (!wordy.empty() && wordy.size() < statements.size()) {
        remove(wordy);
    }
    if (statements.size() > 1 && holds_as_words(words_of(output), expected)) {
        for (const Place& statement : statements | std::views::take(most_single_removals)) {
            remove({statement});
        }
        if (statements.size() > 2) {
            remove({statements.begin(), statements.end() - 1});
        }
    }
    return fixes;
}

}  // namespace gavel::explain
