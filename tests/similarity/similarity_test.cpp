#include <fmt/format.h>
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "judge/similarity/essence.hpp"
#include "judge/similarity/ranking.hpp"
#include "support/strings.hpp"

namespace gavel::similarity {
namespace {

std::string shape_of(std::string_view source, Syntax syntax) {
    std::string shape;
    for (const Word& word : essence_of(source, syntax, {})) {
        shape += (word.chosen ? "_" : std::string{word.text}) + " ";
    }
    return shape;
}

TEST(Essence, SeesThroughEachDisguise) {
    const std::string c = "int main() { int s = 0; for (int i = 0; i < 9; i++) s += i; return s; }";
    for (const std::string disguised : {
             "int main()\n{ /* sum */ long total=0; // start\n for (long k=0; k<9; ++k) { total += k; } return total; "
             "}",
             "int main() { int s = 0; int i = 0; while (i < 9) { s = s + i; i += 1; } return s; }",
             "int spare(int x) { return x * x; }\nint main() { int s = 0; int idle = 4; if (false) { s = 2; }"
             " for (int i = 0; i < 9; i++) s += i; return s; }",
             "#include <cstdio>\nusing namespace std;\nint main() { int s = 0; for (int i = 0; i < 9; i++) s += i; "
             "return s; }",
         }) {
        EXPECT_EQ(shape_of(disguised, Syntax::c_like), shape_of(c, Syntax::c_like)) << disguised;
    }
    EXPECT_EQ(shape_of("import os\ndef spare(x):\n    return x\n'''doc'''\nidle = 1\nt = 7 // 2  # half\nprint(t)",
                       Syntax::python),
              shape_of("s = 7 // 2\nprint(s)", Syntax::python));
    EXPECT_NE(shape_of("int main() { int s = 0; for (int i = 0; i < 9; i++) s *= i; return s; }", Syntax::c_like),
              shape_of(c, Syntax::c_like));
}

TEST(Essence, ReadsOtherLanguagesByTheirOwnRules) {
    const std::vector<std::tuple<Syntax, std::string, std::string>> disguises{
        {Syntax::optional_semicolons,
         "package main\nimport \"fmt\"\nfunc main() {\n s := 7\n s += s * 3\n fmt.Println(s, `a`)\n}",
         "package main\nimport \"os\"\n// sum\nfunc main() {\n var idle = 1\n var t = 7; t = t + t * 3\n "
         "fmt.Println(t, `\n'`) }"},
        {Syntax::rust, "fn main() { let s: &'a str = f(); s += s * 3; }",
         "use std::io;\nfn main() { /* sum */ let mut t: &'b str = f();\n t += t * 3; }"},
        {Syntax::pascal, "var s: longint; begin s := 7; s := s + s * 3; writeln(s, '\\') end.",
         "program x; uses math; { sum } var t: int64; (* a *) begin t := 7; // b\n t += t * 3; write(t, 'a') end."}};
    for (const auto& [syntax, source, disguised] : disguises) {
        EXPECT_THAT(shape_of(source, syntax), testing::HasSubstr("_ += _ * 3")) << source;
        EXPECT_EQ(shape_of(disguised, syntax), shape_of(source, syntax)) << disguised;
    }
}

TEST(Essence, TakesAVariableForOneWhateverItIsCalled) {
    const std::string python =
        "def FUN(ARG, n=2):\n    return ARG[0] + n\nSEQ = [int(x) for x in input().split()]\nACC, k = 0, 1\n"
        "for VAL in SEQ:\n    ACC += max(VAL, k)\nprint(ACC, FUN(SEQ), end='')\n";
    const std::string cpp =
        "struct P { int VAL; }; int FUN(int ARG) { return ARG * 2; } int main() { vector<P> SEQ(3); int ACC = 0;"
        " for (int i = 0; i < SEQ.size(); i++) ACC += std::max(SEQ[i].VAL, 1); cout << FUN(ACC) << endl; }";
    for (const auto& [source, syntax] : {std::pair{python, Syntax::python}, {cpp, Syntax::c_like}}) {
        for (const char* names : {"sum list max size abs", "final var end set sort", "package string min len add"}) {
            const auto name = words_of(names);
            std::string renamed = source;
            for (std::size_t i = 0; const char* own : {"ACC", "SEQ", "VAL", "ARG", "FUN"}) {
                renamed = replaced(renamed, own, name.at(i++));
            }
            EXPECT_EQ(shape_of(renamed, syntax), shape_of(source, syntax)) << renamed;
        }
    }
}

// A long function that differs with the seed.
std::string function_for(unsigned seed, std::string_view name) {
    std::string body;
    for (int i = 0; i < 30; ++i) {
        seed = seed * 1103515245 + 12345;
        body += fmt::format("{0} = {0} {1} {2};\n", name, "^|&/%"[(seed >> 16) % 5], (seed >> 8) % 97);
    }
    return fmt::format("int {0}_of(int {0}) {{\n{1}return {0}; }}\n", name, body);
}

Fingerprint program_of(unsigned first, unsigned second, std::string_view a = "a", std::string_view b = "b") {
    return fingerprint_of(function_for(first, a) + function_for(second, b), Syntax::c_like);
}

TEST(Ranking, FindsACopyAndDiscountsWhatAllShare) {
    std::vector<Fingerprint> programs;
    programs.reserve(31);
    for (unsigned student = 1; student <= 30; ++student) {
        programs.push_back(program_of(0, student));
    }
    programs.push_back(program_of(7, 0, "x", "y"));
    const Ranking ranking = rank(programs, 5);
    ASSERT_EQ(ranking.pairs.size(), 5);
    EXPECT_GT(ranking.pairs[0].score, suspicious_score);
    EXPECT_LT(ranking.pairs[1].score, 0.3);
    EXPECT_THAT(clusters_of(ranking.pairs), testing::ElementsAre(testing::ElementsAre(6, 30)));
    EXPECT_FALSE(ranking.too_simple);
    EXPECT_EQ(rank(programs, std::nullopt).pairs.size(), 31 * 30 / 2);
}

TEST(Ranking, KeepsAFunctionThatOnlyTestsCall) {
    const std::vector<std::string> called{"a_of"};
    const std::string work = function_for(3, "a");
    const std::string copy = work + function_for(4, "b") + "int main() { return b_of(1); }\n";
    const Fingerprint original = fingerprint_of(work, Syntax::c_like, called);
    EXPECT_GT(matching_lines(original, fingerprint_of(copy, Syntax::c_like, called)).size(), 25);
    EXPECT_LT(matching_lines(original, fingerprint_of(copy, Syntax::c_like)).size(), 5);
}

double likeness(const std::string& a, const std::string& b, Syntax syntax) {
    return rank(std::vector{fingerprint_of(a, syntax), fingerprint_of(b, syntax)}, 1).pairs.at(0).score;
}

TEST(Ranking, FindsACopyThatIsBrokenOrSavedOtherwise) {
    const std::string work = function_for(3, "a");
    const std::string c = work + "int main() { return a_of(1); }\n";
    std::string python = "def a_of(a):\n";
    for (const std::string_view line : lines_of(work)) {
        python += line.starts_with("a = ") ? fmt::format("    {}\n", line) : "";
    }
    python += "print(a_of(1))\n";
    for (const auto& [source, syntax] : {std::pair{c, Syntax::c_like}, {python, Syntax::python}}) {
        std::string wide;
        for (const char letter : source) {
            wide += {letter, '\0'};
        }
        std::vector copies{wide, "\xff\xfe" + wide, replaced("# mine\n" + source, "\n", "\r"),
                           replaced(source, "a_of(1)", "CALLED_BY_A_MACRO")};
        for (const char* slip : {"(", "[", "{", "\"", "'", "/*", "\"\"\"", "R\"x("}) {
            copies.push_back(std::string{source}.insert(source.find("a = ") + 4, slip));
        }
        for (const std::string& copy : copies) {
            EXPECT_GT(likeness(source, copy, syntax), suspicious_score) << copy;
        }
    }
}

TEST(Ranking, DiscountsALibraryOnlyWhereAllWhoShareItHaveIt) {
    const Fingerprint shared = fingerprint_of(function_for(0, "a"), Syntax::c_like);
    const auto score_with = [](const std::vector<Fingerprint>& libraries) {
        std::vector programs{program_of(0, 1), program_of(0, 2)};
        discount_libraries(programs, libraries);
        return rank(programs, 1).pairs.at(0).score;
    };
    EXPECT_LT(score_with({shared, shared}), 0.1);
    EXPECT_GE(score_with({{}, program_of(0, 2)}), score_with({{}, {}}));
    EXPECT_GT(score_with({{}, {}}), suspicious_score);
}

TEST(Ranking, LeavesOutGivenCodeAndKnowsWhenItCannotTell) {
    std::vector programs{program_of(0, 1), program_of(0, 2)};
    EXPECT_THAT(matching_lines(programs[0], programs[1]),
                testing::AllOf(testing::Contains(10), testing::Not(testing::Contains(50))));
    for (Fingerprint& program : programs) {
        discount(program, fingerprint_of(function_for(0, "a"), Syntax::c_like));
    }
    EXPECT_LT(rank(programs, 1).pairs.at(0).score, 0.1);

    const Ranking trivial =
        rank(std::vector(9, fingerprint_of("a, b = map(int, input().split())\nprint(a + b)", Syntax::python)), 1);
    EXPECT_TRUE(trivial.too_simple);
    EXPECT_LT(trivial.pairs.at(0).score, suspicious_score);
}

RC_GTEST_PROP(Fingerprint, TakesAnyJumbleOfTokens, ()) {
    const auto pieces = *rc::gen::container<std::vector<std::string>>(
        rc::gen::element<std::string>("for", "if", "else", "def", "(", ")", "{", "}", "[", "]", ";", "x", "main", "++",
                                      "=", "+", "0", "\n", "\"", "import"));
    for (const Syntax syntax : {Syntax::c_like, Syntax::python}) {
        const auto marks = fingerprint_of(fmt::to_string(fmt::join(pieces, " ")), syntax);
        const double score = rank(std::vector(2, marks), 1).pairs.at(0).score;
        RC_ASSERT(score >= 0 && score <= 1);
    }
}

}  // namespace
}  // namespace gavel::similarity
