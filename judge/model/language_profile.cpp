#include "judge/model/language_profile.hpp"

#include <map>

namespace gavel {

const LanguageProfile& profile_of(std::string_view icpc_code) {
    using enum LanguageProfile::Recorder;
    constexpr std::string_view python_print = R"(\b(?:print|sys\.stdout\.write)\s*\([^\r\n]*\))";
    constexpr std::string_view c_print =
        R"((?:\b(?:std::)?cout\s*<<|\b(?:std::)?(?:printf|puts)\s*\(|\b(?:System\.out\.print\w*|Console\.Write\w*|print(?:ln)?!)\s*\()(?:"(?:\\.|[^"\\\n])*"|[^;"])*+(?=;))";
    constexpr std::string_view one_line_print =
        R"(\b(?:console\.log|fmt\.Print\w*|print(?:ln)?|(?i:write(?:ln)?))\s*\([^\r\n]*\))";
    constexpr std::string_view c_names =
        "printf scanf puts putchar getchar fgets sprintf strlen strcpy strcmp strcat memset malloc free sqrt pow abs "
        "fabs floor ceil return sizeof while switch break continue int long float double char void unsigned NULL EOF "
        "cout cin endl string vector getline sort swap";
    constexpr std::string_view java_names =
        "System String Scanner Math Integer Double Arrays ArrayList print println printf nextInt nextLong nextDouble "
        "nextLine hasNext parseInt length charAt equals substring true false null int long double boolean";
    constexpr std::string_view python_names =
        "print input range int float str len list dict set map sum min max abs round sorted reversed enumerate True "
        "False None append split strip join lower upper replace sort";
    static constexpr LanguageProfile unknown;
    static const std::map<std::string_view, LanguageProfile> profiles{
        {"c",
         {.syntax = Syntax::c_like,
          .recorder = gcc,
          .is_c_or_cpp = true,
          .print_statement = c_print,
          .common_names = c_names}},
        {"cpp",
         {.syntax = Syntax::c_like,
          .recorder = gcc,
          .has_mutants = true,
          .is_c_or_cpp = true,
          .print_statement = c_print,
          .common_names = c_names}},
        {"java",
         {.syntax = Syntax::c_like,
          .print_statement = c_print,
          .print_function = "System.out.print",
          .common_names = java_names,
          .dumps_threads = true}},
        {"python3",
         {.syntax = Syntax::python,
          .recorder = python,
          .imports_files = true,
          .print_statement = python_print,
          .empty_statement = "pass",
          .common_names = python_names}},
        {"csharp", {.syntax = Syntax::c_like, .telltale = "Main(", .print_statement = c_print}},
        {"go", {.syntax = Syntax::optional_semicolons, .telltale = "package main", .print_statement = one_line_print}},
        {"javascript",
         {.syntax = Syntax::optional_semicolons,
          .imports_files = true,
          .telltale = "console.log",
          .print_statement = one_line_print}},
        {"kotlin",
         {.syntax = Syntax::optional_semicolons,
          .telltale = "fun main",
          .print_statement = one_line_print,
          .dumps_threads = true}},
        {"pascal",
         {.syntax = Syntax::pascal, .imports_files = true, .telltale = "end.", .print_statement = one_line_print}},
        {"rust", {.syntax = Syntax::rust, .imports_files = true, .telltale = "fn main", .print_statement = c_print}}};
    const auto found = profiles.find(icpc_code);
    return found == profiles.end() ? unknown : found->second;
}

}  // namespace gavel
