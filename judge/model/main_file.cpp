#include "judge/model/main_file.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <set>
#include <tuple>

#include "judge/model/language_profile.hpp"
#include "judge/model/sent_files.hpp"
#include "support/refusal.hpp"
#include "support/strings.hpp"
#include "support/text.hpp"

namespace gavel {
namespace {

bool is_python(const config::Language& language) {
    return profile_of(language.icpc_code).syntax == Syntax::python;
}

// What follows the # of a preprocessor line. Empty for another line.
std::string_view directive_in(std::string_view line) {
    line = trimmed(line);
    return line.starts_with('#') ? trimmed(line.substr(1)) : "";
}

std::string without_conditional_lines(std::string_view bytes) {
    std::string kept;
    int depth = 0;
    for (const std::string_view line : lines_of(bytes)) {
        depth += directive_in(line).starts_with("if") ? 1 : 0;
        kept.append(depth > 0 ? "" : line).append("\n");
        depth -= directive_in(line).starts_with("endif") ? 1 : 0;
    }
    return kept;
}

bool defines_main(std::string_view bytes, Syntax syntax) {
    static const std::set<std::string_view> before{"int", "void", "signed", "int32_t", "auto", "fn", "func", "fun"};
    const std::vector<Token> tokens = tokens_of(bytes, syntax);
    for (std::size_t i = 1; i + 1 < tokens.size(); ++i) {
        if (lower_case(tokens[i].text) == "main" && tokens[i + 1].text == "(" && before.contains(tokens[i - 1].text)) {
            return true;
        }
    }
    return false;
}

// A call or a block that is neither indented nor a definition.
bool has_statement_at_top(std::string_view bytes) {
    static const std::set<std::string_view> defining{"def", "async", "class", "import", "from"};
    static const std::set<std::string_view> blocks{"if", "for", "while", "try", "with"};
    const std::vector<Token> tokens = tokens_of(bytes, Syntax::python);
    int statement_line = 0;
    return std::ranges::any_of(tokens, [&](const Token& token) {
        const bool at_margin = &token == &tokens.front() || bytes[token.begin - 1] == '\n';
        if (at_margin && token.kind == Token::Kind::word && !defining.contains(token.text)) {
            statement_line = token.line;
        }
        return token.line == statement_line && (token.text == "(" || blocks.contains(token.text));
    });
}

std::string stem_of(std::string_view path) {
    return without_extension(base_name(path));
}

struct MainCandidate {
    std::string path;
    std::string stem;
    const config::Language* language = nullptr;
    bool starts = false;
    bool is_unit_test = false;
    bool named_as_test = false;
    bool has_guard = false;  // Python's `if __name__ == "__main__"`.
    std::set<std::string> uses;

    // A test may import a program, if that can be imported without running.
    [[nodiscard]] bool is_part_of(const MainCandidate& other) const {
        const bool is_tested = other.named_as_test && starts && (has_guard || !is_python(*language));
        return other.stem != stem && other.uses.contains(stem) && !other.is_unit_test && !is_tested;
    }
};

std::vector<MainCandidate> main_candidates(const SourceFiles& files, const std::vector<config::Language>& languages) {
    std::vector<MainCandidate> candidates;
    for (const auto& [path, bytes] : files) {
        const auto language = std::ranges::find_if(
            languages, [&name = path](const config::Language& one) { return is_in_language(name, one); });
        if (language == languages.end()) {
            continue;
        }
        const std::string stem = stem_of(path);
        candidates.push_back({.path = path,
                              .stem = stem,
                              .language = &*language,
                              .starts = starts_program(bytes, *language),
                              .is_unit_test = uses_test_framework(bytes),
                              .named_as_test = lower_case(path).starts_with("test") ||
                                               lower_case(stem).starts_with("test") || stem.ends_with("_test") ||
                                               stem.ends_with("Test") || stem.ends_with("Tester"),
                              .has_guard = is_python(*language) && bytes.find("__main__") != std::string::npos,
                              .uses = stems_used_by(bytes, *language)});
    }
    return candidates;
}

// The greatest wins, and an earlier sign outweighs all later ones.
auto signs_of_main(const MainCandidate& file, const std::vector<MainCandidate>& all, std::string_view problem) {
    const std::string stem = lower_case(file.stem);
    const bool named_main = stem == "main" || stem == "__main__";
    const bool is_part = std::ranges::any_of(all, [&](const MainCandidate& other) { return file.is_part_of(other); });
    const bool has_parts = std::ranges::any_of(all, [&](const MainCandidate& other) { return other.is_part_of(file); });
    return std::tuple{!file.is_unit_test && stem != "__init__",
                      file.starts && named_main && !file.named_as_test,
                      file.starts && !is_python(*file.language) && !file.named_as_test,
                      !is_part,
                      file.starts,
                      !file.named_as_test,
                      named_main || stem == lower_case(problem) || stem == "solution",
                      has_parts,
                      -std::ranges::count(file.path, '/')};
}

}  // namespace

bool is_header_name(std::string_view name) {
    static const std::set<std::string> extensions{".h", ".hh", ".hpp", ".hxx", ".inc", ".inl", ".ipp", ".tpp"};
    return extensions.contains(extension_of(name));
}

bool is_in_language(std::string_view name, const config::Language& language) {
    return std::ranges::count(language.extensions, std::filesystem::path{name}.extension().string()) > 0;
}

bool starts_program(std::string_view bytes, const config::Language& language) {
    const LanguageProfile& profile = profile_of(language.icpc_code);
    return is_python(language)   ? has_statement_at_top(bytes)
           : profile.is_c_or_cpp ? defines_main(without_conditional_lines(bytes), profile.syntax)
                                 : defines_main(bytes, profile.syntax);
}

bool uses_test_framework(std::string_view bytes) {
    static constexpr std::array openings{"import org.junit", "import static org.junit", "import junit.",
                                         "import unittest",  "from unittest import",    "import pytest",
                                         "#include <gtest/", "#include \"gtest/",       "#include <catch2/"};
    return std::ranges::any_of(lines_of(bytes), [](std::string_view line) {
        return std::ranges::any_of(openings, [&](const char* opening) { return line.starts_with(opening); });
    });
}

std::vector<std::string> quoted_includes(std::string_view bytes) {
    std::vector<std::string> names;
    for (const std::string_view line : lines_of(without_byte_order_mark(bytes))) {
        std::string_view directive = directive_in(line);
        if (trimmed(take_until(directive, "\"")) == "include") {
            names.push_back(base_name(take_until(directive, "\"")));
        }
    }
    return names;
}

std::set<std::string> stems_used_by(std::string_view bytes, const config::Language& language) {
    const LanguageProfile& profile = profile_of(language.icpc_code);
    std::set<std::string> stems;
    if (profile.is_c_or_cpp) {
        std::ranges::transform(quoted_includes(bytes), std::inserter(stems, stems.end()), stem_of);
        return stems;
    }
    int import_line = 0;
    for (const Token& token : tokens_of(bytes, profile.syntax)) {
        import_line = token.text == "import" || token.text == "from" ? token.line : import_line;
        if (token.kind == Token::Kind::word && (!is_python(language) || token.line == import_line)) {
            stems.emplace(token.text);
        } else if (token.kind == Token::Kind::literal && token.text.substr(1).starts_with("./")) {  // JavaScript's.
            stems.insert(stem_of(token.text.substr(1, token.text.size() - 2)));
        }
    }
    return stems;
}

std::string find_main_file(const SourceFiles& files, const std::vector<config::Language>& languages,
                           std::string_view problem) {
    const std::vector<MainCandidate> candidates = main_candidates(files, languages);
    if (candidates.empty()) {
        return "";
    }
    const auto signs = [&](const MainCandidate& file) { return signs_of_main(file, candidates, problem); };
    const auto best = std::ranges::max_element(candidates, {}, signs);
    const auto rival = std::ranges::find(best + 1, candidates.end(), signs(*best), signs);
    if (rival != candidates.end() && best->starts) {
        throw bad_input("Both {0} and {1} could be the main file. Name yours `main`, or leave the other out.",
                        best->path, rival->path);
    }
    return best->path;
}

}  // namespace gavel
