#include "judge/explain/errors/names.hpp"

#include <array>
#include <cctype>
#include <set>

#include "judge/explain/habits/places.hpp"
#include "judge/explain/text/scanning.hpp"
#include "judge/model/language_profile.hpp"
#include "support/spelling.hpp"

namespace gavel::explain {
namespace {

constexpr std::size_t most_spellings = 2;
constexpr std::size_t shortest_library_word = 4;  // Unless it is called: `ans` is seldom `abs`.

struct Import {
    std::string_view language;  // By its ICPC code.
    std::string_view names;
    std::string_view statement;  // {0} is the name.
};

constexpr std::array imports{
    Import{"python3", "math sys re itertools collections heapq bisect functools string random", "import {0}"},
    Import{"python3", "sqrt floor ceil gcd pi factorial log sin cos", "from math import {0}"},
    Import{"python3", "deque Counter defaultdict", "from collections import {0}"},
    Import{"java", "Scanner Arrays List ArrayList Map HashMap Set HashSet Collections StringTokenizer Locale",
           "import java.util.{0};"},
    Import{"java", "BufferedReader InputStreamReader IOException PrintWriter", "import java.io.{0};"},
    Import{"java", "BigInteger BigDecimal", "import java.math.{0};"},
};

std::string with_renamed(const std::string& source, Syntax syntax, std::string_view name, std::string_view by) {
    std::string renamed;
    std::size_t copied = 0;
    for (const Token& token : tokens_of(source, syntax)) {
        if (token.text == name) {
            renamed.append(source, copied, token.begin - copied).append(by);
            copied = token.end();
        }
    }
    return renamed.append(source, copied);
}

// `sum` and `num`, or `side1` and `side2`, are two names and no slip.
bool may_be_meant(std::string_view typed, std::string_view meant) {
    const auto digits = [](std::string_view name) {
        return name.substr(std::min(name.find_first_of("0123456789"), name.size()));
    };
    const bool start_alike = lower_case(meant.substr(0, 2)).find(lower_case(typed.substr(0, 1))) != std::string::npos;
    return typed != meant && is_misspelling(typed, meant) && start_alike && digits(typed) == digits(meant);
}

// The source's own words come before the library's.
std::vector<std::string> spellings_of(const std::string& name, const Diagnosis& error, const std::string& source,
                                      const LanguageProfile& profile) {
    std::vector<std::string> words;
    for (const Token& token : tokens_of(source, profile.syntax)) {
        if (token.kind == Token::Kind::word) {
            words.emplace_back(token.text);
        }
    }
    if (name.size() >= shortest_library_word || holds(source, name + "(")) {
        std::ranges::move(words_of(profile.common_names), std::back_inserter(words));
        for (const Place& suggestion : places_of(error.report, R"(id you mean:? (?:‘|')(\w+))")) {
            words.push_back(suggestion.quote);
        }
    }
    std::set<std::string> seen;
    std::erase_if(words,
                  [&](const std::string& word) { return !seen.insert(word).second || !may_be_meant(name, word); });
    std::ranges::stable_sort(words, {}, [&](const std::string& word) { return typos_between(name, word); });
    words.resize(std::min(words.size(), most_spellings));
    return words;
}

Fix respelt(const std::string& source, Syntax syntax, const Diagnosis& error, const std::string& typed,
            const std::string& meant) {
    return {with_renamed(source, syntax, typed, meant),
            error.reworded(Cause::misspelt_name, say("Line {0}: `{1}` is misspelt. Write `{2}`.", error.line,
                                                     quotation_of(typed), quotation_of(meant)))};
}

}  // namespace

std::vector<Fix> fixes_for_name(const std::string& name, const Diagnosis& error, const std::string& source,
                                const config::Language& language) {
    const LanguageProfile& profile = profile_of(language.icpc_code);
    std::vector<Fix> fixes;
    for (const Import& known : imports) {
        // A Python variable may have such a name too, and then is neither called nor asked for a member.
        const bool is_used_so =
            profile.syntax != Syntax::python || holds(source, name + ".") || holds(source, name + "(") || name == "pi";
        if (known.language == language.icpc_code && std::ranges::count(words_of(known.names), name) > 0 && is_used_so) {
            const std::string statement = fmt::format(fmt::runtime(known.statement), name);
            fixes.push_back(
                {statement + (statement.ends_with(';') ? "" : "\n") + source,
                 error.reworded(Cause::missing_include, say("Line {0}: `{1}` must be imported. Put `{2}` at the top.",
                                                            error.line, name, statement))});
        }
    }
    if (holds(error.report, "std::" + name)) {
        fixes.push_back(
            {with_renamed(source, profile.syntax, name, "std::" + name),
             error.reworded(
                 Cause::unknown_name,
                 say("Line {0}: write `std::{1}` for `{1}`, or put `using namespace std;` after the includes.",
                     error.line, name))});
    }
    for (const std::string& meant : spellings_of(name, error, source, profile)) {
        fixes.push_back(respelt(source, profile.syntax, error, name, meant));
    }
    return fixes;
}

std::vector<Fix> fixes_for_main(const Diagnosis& error, const std::string& source) {
    for (const Place& function : places_of(source, R"(\b(?:int|void)\s+\K(\w+)(?=\s*\())")) {
        if (may_be_meant(function.quote, "main")) {
            Diagnosis located = error;
            located.line = function.line;
            return {respelt(source, Syntax::c_like, located, function.quote, "main")};
        }
    }
    return {};
}

}  // namespace gavel::explain
