#include <fmt/format.h>
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "judge/similarity/essence.hpp"
#include "judge/similarity/ranking.hpp"

namespace gavel::similarity {
namespace {

std::string shape_of(std::string_view source, Syntax syntax) {
    std::string shape;
    for (const Word& word : essence_of(source, syntax)) {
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
