#include "judge/model/language_profile.hpp"

#include <map>

namespace gavel {

const LanguageProfile& profile_of(std::string_view icpc_code) {
    using enum LanguageProfile::Recorder;
    constexpr std::string_view python_print = R"(\b(?:print|sys\.stdout\.write)\s*\([^\r\n]*\))";
    constexpr std::string_view c_print =
        R"((?:\b(?:std::)?cout\s*<<|\b(?:std::)?(?:printf|puts)\s*\(|\bSystem\.out\.print\w*\s*\()(?:"(?:\\.|[^"\\\n])*"|[^;"])*+(?=;))";
    static constexpr LanguageProfile unknown, c_like{.syntax = Syntax::c_like};
    static const std::map<std::string_view, LanguageProfile> profiles{
        {"c", {.syntax = Syntax::c_like, .recorder = gcc, .is_c_or_cpp = true, .print_statement = c_print}},
        {"cpp",
         {.syntax = Syntax::c_like,
          .recorder = gcc,
          .has_mutants = true,
          .is_c_or_cpp = true,
          .print_statement = c_print}},
        {"java", {.syntax = Syntax::c_like, .print_statement = c_print, .dumps_threads = true}},
        {"python3",
         {.syntax = Syntax::python, .recorder = python, .print_statement = python_print, .empty_statement = "pass"}},
        {"csharp", c_like},
        {"go", c_like},
        {"javascript", c_like},
        {"kotlin", c_like},
        {"rust", c_like}};
    const auto found = profiles.find(icpc_code);
    return found == profiles.end() ? unknown : found->second;
}

}  // namespace gavel
