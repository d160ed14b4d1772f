#include "judge/explain/habits/rules.hpp"

#include <algorithm>

#include "judge/explain/habits/places.hpp"

namespace gavel::explain {

struct HabitRule {
    struct Edit {
        std::string_view pattern;
        std::string by;
    };

    std::vector<std::string_view> languages;  // By their ICPC codes. Empty: all.
    Stage stage = Stage::either;
    std::string_view sentence;  // {0} is the line, {1} the pattern's first group and {2} the column.
    std::vector<Edit> edits;
    std::string_view sign;  // What shows the habit. Empty: any of the edits.
    Cause cause = Cause::habit;
};

namespace {

const std::vector<HabitRule>& habit_rules() {
    using enum Stage;
    static const std::vector<std::string_view> c_family{"c", "cpp"};
    static const std::vector<std::string_view> python{"python3"};
    static const std::string_view uses_streams = translatable(
        "Line {0}: this problem uses standard input and output, not files. Remove `{1}`, and read and print as usual.");
    static const std::string_view is_a_character =
        translatable("Line {0} compares a character with a text. A character has single quotes, as in `'a'`.");
    constexpr std::string_view quoted_character = R"re(([=!]= *)"([^"'\\\n]|\\\w)")re";
    static const std::string_view has_another_length =
        translatable("Line {0}: the length of an array is `length`, and that of a `String` is `length()`.");
    static const std::vector<HabitRule> rules{
        // Pasted from a page or a chat.
        {{},
         compiling,
         translatable("Line {0} starts with a line number, as do the others. Copy the code again without the numbers."),
         {{R"(^[ \t]*\d+[.:|)]?[ \t]?)", ""}},
         R"(^[ \t]*\d+[^\n]*\n\s*\d+[^\n]*\n\s*\d+)"},
        {{},
         compiling,
         translatable("Line {0} holds the backticks that a chat puts around code. Delete them."),
         {{R"(^[ \t]*```[^\r\n]*)", ""}}},
        {{},
         compiling,
         translatable("Line {0} has an invisible character in column {2}, which usually comes from a web page. "
                      "Replace it, and any like it, with a plain space."),
         {{R"(\xC2\xA0|\xE3\x80\x80|\xE2\x80[\x80-\x8A\xAF])", " "},
          {R"(\xE2\x80[\x8B-\x8F]|\xE2\x81\xA0|\xC2\xAD)", ""}}},
        {{},
         compiling,
         translatable("Line {0} has the curly quote `{1}` in column {2}. Type straight quotes instead."),
         {{"“|”|＂", "\""}, {"‘|’|＇", "'"}},
         "",
         Cause::wide_punctuation},
        {{},
         compiling,
         translatable("Line {0} has the full-width or typeset sign `{1}` in column {2}. Type it again with an English "
                      "keyboard layout."),
         {{"；", ";"},    {"，", ","},       {"（", "("},   {"）", ")"}, {"：", ":"},    {"！", "!"},    {"？", "?"},
          {"【|［", "["}, {"】|］", "]"},    {"｛", "{"},   {"｝", "}"}, {"《|＜", "<"}, {"》|＞", ">"}, {"＝", "="},
          {"＋", "+"},    {"－|–|—|−", "-"}, {"＊|×", "*"}, {"／", "/"}, {"％", "%"},    {"＆", "&"},    {"｜", "|"},
          {"＃", "#"},    {"。|．", "."},    {"≤", "<="},   {"≥", ">="}, {"≠", "!="}},
         "",
         Cause::wide_punctuation},
        {{},
         compiling,
         translatable("Line {0} has `{1}`, which is how a web page spells a sign. Type the sign itself."),
         {{"&lt;", "<"}, {"&gt;", ">"}, {"&quot;", "\""}, {"&amp;", "&"}}},

        // From Windows compilers and old textbooks.
        {c_family,
         compiling,
         translatable("Line {0}: `{1}` exists only on Windows. Remove it, and calls such as `getch()`."),
         {{R"(#[ \t]*include[ \t]*[<"]((?i:conio|windows|io|process|dos|direct|tchar|stdafx|pch)\.h)[>"])",
           "#include <stdlib.h>"},
          {R"(\b_?getche?\s*\(\s*\))", "0"}},
         R"(#[ \t]*include[ \t]*[<"]((?i:conio|windows|io|process|dos|direct|tchar|stdafx|pch)\.h)[>"])"},
        {c_family,
         either,
         translatable("Line {0}: `{1}` only keeps a window open on Windows. Remove it."),
         {{R"(\b_?getche?\s*\(\s*\))", "0"}, {R"(\bsystem\s*\(\s*"(?i:pause)[^"\n]*"\s*\))", "0"}}},
        {c_family,
         compiling,
         translatable(
             "Line {0}: `{1}.h` is from before standard C++. Include `<{1}>`, and add `using namespace std;`."),
         {{R"(<(iostream|fstream|iomanip)\.h>)", "<$1>"}}},
        {c_family,
         compiling,
         translatable("Line {0}: `__int64` exists only on Windows. Write `long long`."),
         {{R"(\b__?int64\b)", "long long"}}},
        {c_family,
         running,
         translatable("Line {0}: `%I64{1}` works only on Windows. Write `%ll{1}`."),
         {{R"(%I64([diuxX]))", "%ll$1"}}},
        {c_family,
         either,
         translatable("Line {0}: `main` must return `int`. Write `int main` for `void main`."),
         {{R"(\bvoid(\s+main\s*\())", "int$1"}}},
        {c_family,
         compiling,
         translatable(
             "Line {0}: `{1}_s` exists only in Visual Studio. Write `{1}`, without the sizes that `{1}_s` takes."),
         {{R"(\b(s?scanf|s?printf|strcpy|strcat)_s\b)", "$1"}}},
        {c_family,
         compiling,
         translatable("Line {0}: `{1}` is not part of C++14 and later. Use `fgets` or `getline`."),
         {{R"(\b(gets(?:_s)?)\s*\(([^(),\n]*)[^()\n]*\))", "fgets($2, 2, stdin)"}}},

        // Files, where the judge gives streams.
        {c_family, running, uses_streams, {{R"(\b(freopen)\s*\([^()\n]*\))", "0"}}},
        {c_family,
         running,
         translatable("Line {0}: this problem uses standard input and output, not files. Use `stdin` and `stdout` in "
                      "place of `{1}`, or `scanf` and `printf`."),
         {{R"(\b(fopen)\s*\([^()\n]*,\s*"r[^"\n]*"\s*\))", "stdin"},
          {R"(\b(fopen)\s*\([^()\n]*,\s*"[wa][^"\n]*"\s*\))", "stdout"}}},
        {{"cpp"},
         running,
         uses_streams,
         {{R"((?:std::)?(ifstream)\s+(\w+)\s*[({]\s*"[^"\n]*"\s*[)}])", "std::istream& $2 = std::cin"},
          {R"((?:std::)?(ofstream)\s+(\w+)\s*[({]\s*"[^"\n]*"\s*[)}])", "std::ostream& $2 = std::cout"},
          {R"(\w+\.close\(\))", "0"},
          {R"(\A)", "#include <iostream>\n"}},
         R"(\b([io]fstream)\s+\w+\s*[({]\s*")"},
        {python, running, uses_streams, {{R"(\b(sys\.std(?:in|out)\s*=\s*open)\([^\n]*\))", "pass"}}},
        {python,
         running,
         uses_streams,
         {{R"(\b(open)\((?!\d)[^(),\n]*,\s*["'][wa]\w?["'][^()\n]*\))", "open(1, 'w')"},
          {R"(\b(open)\((?!\d)[^()\n]*\))", "open(0)"}}},
        {{"java"}, running, uses_streams, {{R"(\b(System\.set(?:In|Out))\s*\([^;\n]*\))", ""}}},

        // A line that is read after a number.
        {{"java"},
         running,
         translatable("Line {0}: `nextLine()` gets only the empty rest of the line on which `{1}()` stopped. Call "
                      "`nextLine()` once more before it."),
         {{R"(\.nextLine\(\))", R"(.skip("\\\\s*").nextLine())"}},
         R"(\.(next(?:Int|Long|Double|Float)?)\(\)(?:(?!\.next).)*+\K\.nextLine\(\))"},
        {{"cpp"},
         running,
         translatable("Line {0}: `getline` gets only the empty rest of the line on which `>>` stopped. Write "
                      "`getline(cin >> ws, …)`."),
         {{R"(\bgetline\s*\(\s*((?:std::)?cin)\s*,)", "getline($1 >> std::ws,"}},
         R"(\bcin\s*>>.*?\K\bgetline\s*\(\s*(?:std::)?cin\s*,)"},
        {c_family,
         running,
         translatable("Line {0}: the blank or line end that closes the format makes `scanf` wait for the next input "
                      "too. Remove it."),
         {{R"(\b(scanf\s*\(\s*"[^"\n]*%\w+)(?:\\n| )+")", "$1\""}}},

        // Escapes.
        {{},
         running,
         translatable("Line {0} prints `/n`. A line break is written `\\n`."),
         {{R"((["']|%[\d.l]*[cdfs])/n\b)", R"($1\\n)"}, {R"(/n(?=["']))", R"(\\n)"}}},
        {{},
         running,
         translatable("Line {0} prints `\\b`, which moves back on a screen, but here is one more character of the "
                      "output. Remove it, and do not print what it was to erase."),
         {{R"('\\b')", "' '"}, {R"(,? ?(?:\\b ?)+(?="|\\n))", ""}},
         R"(\\b ?(?=["']|\\n))"},

        // C and its like.
        {{"cpp", "java"}, compiling, is_a_character, {{quoted_character, "$1'$2'"}}},
        {{"c"}, running, is_a_character, {{quoted_character, "$1'$2'"}}},
        {{"c", "cpp", "java"},
         compiling,
         translatable("Line {0}: the three parts of a `for` are parted by `;`, and not by `,`."),
         {{R"(\bfor\s*\(([^;,\n]*)(?|,([^;,\n]*)[;,]|;([^;,\n]*),)(?=[^;,\n]*\)[\s{]*$))", "for ($1;$2;"}}},

        // Java.
        {{"java"}, compiling, has_another_length, {{R"(\.length\b(?!\s*\())", ".length()"}}},
        {{"java"}, compiling, has_another_length, {{R"(\.length\(\))", ".length"}}},
        {{"java"},
         running,
         translatable("Line {0}: `==` asks whether two texts are the same object. Compare them with `equals`."),
         {{R"((\w+)\s*==\s*("[^"\n]*"))", "$1.equals($2)"}, {R"((\w+)\s*!=\s*("[^"\n]*"))", "!$1.equals($2)"}}},

        // Python.
        {python,
         compiling,
         translatable("Line {0} is Python 2. In Python 3, `print` needs parentheses: `print(x)`."),
         {{R"(\bprint[ \t]+([^\s(=][^\r\n#]*))", "print($1)"}}},
        {python,
         compiling,
         translatable("Line {0}: Python writes `elif` for `else if`."),
         {{R"(\belse[ \t]*if\b)", "elif"}}},
        {python,
         compiling,
         translatable("Line {0}: Python has no `{1}`. Write `+= 1` to add one, and `-= 1` to take one away."),
         {{R"((\+\+|--)(?=[ \t;]*$))", " += 1"}}},
        {python,
         compiling,
         translatable("Line {0}: Python writes `and` for `&&`, and `or` for `||`."),
         {{R"(&&|\|\|)", " and "}}},
        {python,
         running,
         translatable("Line {0}: `{1}` is Python 2. Python 3 has `input` for `raw_input`, `range` for `xrange` and "
                      "`int` for `long`."),
         {{R"(\braw_input\b)", "input"}, {R"(\bxrange\b)", "range"}, {R"(\b(long)(?=[(,]))", "int"}}},
        {python,
         running,
         translatable("The answer is right, but `input` on line {0} prints its prompt before it. Write `input()`."),
         {{R"(\binput\s*\(\s*f?(?:"[^"\n]+"|'[^'\n]+')\s*\))", "input()"}}},
        {python,
         running,
         translatable("Line {0}: `{1}` calls itself more deeply than Python allows at first. Put `import sys` and "
                      "`sys.setrecursionlimit(10**6)` at the top."),
         {{R"(\A)", "import sys; sys.setrecursionlimit(10**6)\n"}},
         R"(\bdef (\w+)\((?=[^\n]*\n(?:[ \t][^\n]*\n|\r?\n)*?[ \t][^\n]*\b\1\())"},
    };
    return rules;
}

std::vector<Place> signs_of(const HabitRule& rule, const std::string& source) {
    if (!rule.sign.empty()) {
        return places_of(source, rule.sign);
    }
    std::vector<Place> places;
    for (const auto& edit : rule.edits) {
        std::ranges::move(places_of(source, edit.pattern), std::back_inserter(places));
    }
    std::ranges::sort(places, {}, &Place::begin);
    return places;
}

bool is_commented_out(const std::string& source, const Place& place) {
    const std::string_view before = std::string_view{source}.substr(0, place.begin);
    const std::string_view on_line = before.substr(before.rfind('\n') + 1);
    return on_line.find("//") != std::string_view::npos || on_line.find("# ") != std::string_view::npos;
}

}  // namespace

std::vector<const HabitRule*> habits_in(const std::string& source, const config::Language& language, Stage stage) {
    std::vector<const HabitRule*> found;
    for (const HabitRule& rule : habit_rules()) {
        if ((rule.stage == stage || rule.stage == Stage::either) &&
            (rule.languages.empty() || std::ranges::count(rule.languages, language.icpc_code) > 0) &&
            !signs_of(rule, source).empty()) {
            found.push_back(&rule);
        }
    }
    return found;
}

std::optional<Fix> fix(const HabitRule& rule, const std::string& source, int line) {
    const std::vector<Place> places = signs_of(rule, source);
    const auto place = std::ranges::min_element(
        places, {}, [&](const Place& one) { return std::pair{one.line != line, is_commented_out(source, one)}; });
    if (place == places.end()) {
        return std::nullopt;
    }
    Fix made{source,
             {rule.cause, say(rule.sentence, place->line, quotation_of(place->quote), place->column), place->line}};
    for (const auto& [pattern, by] : rule.edits) {
        made.source = with_replaced(made.source, pattern, by);
    }
    return made;
}

}  // namespace gavel::explain
