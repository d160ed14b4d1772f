#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>
#include <string>
#include <utility>
#include <vector>

#include "support/files.hpp"
#include "tests/bundled/package.hpp"

namespace gavel::tests {
namespace {

void expect_refusals(const Package& package, const std::vector<std::pair<std::string, std::string>>& refusals) {
    for (const auto& [input, message] : refusals) {
        const Outcome outcome = package.run("validator", input);
        EXPECT_EQ(outcome.status, input_invalid) << input;
        EXPECT_EQ(outcome.errors, message + "\n") << input;
    }
}

std::string repeated(const std::string& text, int times) {
    std::string result;
    while (times-- > 0) {
        result += text;
    }
    return result;
}

}  // namespace

TEST(Nightmare, ValidatorNamesTheCaseTheLineAndTheRule) {
    const Package nightmare{"nightmare"};
    const std::string maze = "1 2\n2 3\n";
    EXPECT_TRUE(nightmare.accepts("1000\n" + repeated(maze, 1000)));
    expect_refusals(
        nightmare,
        {
            {"", "line 1: expected the number of cases, found the end of the file"},
            {"0\n", "line 1: the number of cases must be from 1 to 1000"},
            {"1001\n" + repeated(maze, 1001), "line 1: the number of cases must be from 1 to 1000"},
            {"18446744073709551617\n" + maze, "line 1: the number of cases must be from 1 to 1000"},
            {"01\n" + maze, "line 1: the number of cases has a leading zero"},
            {"\xEF\xBB\xBF"
             "1\n" +
                 maze,
             "line 1: expected the number of cases, found the byte 0xEF"},
            {"1\r\n" + maze,
             "line 1: expected a newline after the number of cases, found a carriage return (lines end with LF alone)"},
            {"2\n" + maze, "case 2, line 4: expected the number of rows, found the end of the file"},
            {"2\n" + maze + "\n" + maze, "case 2, line 4: expected the number of rows, found the end of the line"},
            {"1\n" + maze + maze, "line 4: expected the end of the file after case 1, the last that line 1 announces"},
            {"1\n9 1\n", "case 1, line 2: the number of rows must be from 1 to 8"},
            {"1\n1 0\n", "case 1, line 2: the number of columns must be from 1 to 8"},
            {"1\n1 3\n2 5 3\n", "case 1, line 3: a cell must be from 0 to 4"},
            {"1\n1 3\n2 -1 3\n", "case 1, line 3: expected a cell, found '-'"},
            {"1\n1 3\n2 3\n", "case 1, line 3: expected a space and another cell, found the end of the line"},
            {"1\n1 2\n2 3 \n", "case 1, line 3: expected a newline after the last cell of the row, found a space"},
            {"1\n1 2\n2 3",
             "case 1, line 3: expected a newline after the last cell of the row, found the end of the file"},
            {"2\n" + maze + "1 3\n2 2 3\n", "case 2, line 4: the maze must have exactly one start (2), but has 2"},
            {"1\n1 2\n2 1\n", "case 1, line 2: the maze must have exactly one exit (3), but has 0"},
        });
}

TEST(PushBox, ValidatorNamesTheCaseTheLineAndTheRule) {
    const Package pushbox{"pushbox"};
    const std::string grid = "2 4\nX***\n@@@#\n";
    EXPECT_TRUE(pushbox.accepts(repeated(grid, 100)));
    expect_refusals(
        pushbox,
        {
            {"", "case 1, line 1: expected the number of rows, found the end of the file"},
            {repeated(grid, 101), "case 101, line 301: a file holds at most 100 cases"},
            {grid + "\n", "case 2, line 4: expected the number of rows, found the end of the line"},
            {"1 8\nX***@@@.\n", "case 1, line 1: the number of rows must be from 2 to 8"},
            {"2 9\n", "case 1, line 1: the number of columns must be from 2 to 8"},
            {"2\t4\n", "case 1, line 1: expected a space and the number of columns, found a tab"},
            {"2 4\nx***\n@@@#\n", "case 1, line 2: expected a cell (one of X * @ # .), found 'x'"},
            {"2 4\nX***\n@@@\n", "case 1, line 3: expected a cell (one of X * @ # .), found the end of the line"},
            {"2 4\nX***.\n@@@#\n", "case 1, line 2: expected a newline after the last cell of the row, found '.'"},
            {grid + "2 4\nX***\n@@@X\n", "case 2, line 4: the grid must have exactly one player (X), but has 2"},
            {"2 4\nX**.\n@@@#\n", "case 1, line 1: the grid must have exactly three boxes (*), but has 2"},
            {"2 4\nX***\n@@@@\n", "case 1, line 1: the grid must have exactly three holes (@), but has 4"},
        });
}

TEST_P(EachPackage, ValidatorSurvivesDamageAndPassesOnlyWhatBothSolversReadAlike) {
    const std::string sample = read_file(package.folder() / "data/sample/1.in");
    std::mt19937 random{1072};
    for (int round = 0; round < 200; ++round) {
        std::string input = sample;
        const char byte = round % 2 == 0 ? static_cast<char>(random()) : sample[random() % sample.size()];
        const auto at = random() % input.size();
        const auto removed = random() % 3;
        input.replace(at, removed, random() % 2, byte);
        SCOPED_TRACE(input);
        if (const Outcome outcome = package.run("validator", input); outcome.status == input_valid) {
            EXPECT_EQ(package.output_of("reference", input), package.output_of("textbook", input));
        } else {
            EXPECT_EQ(outcome.status, input_invalid);
            EXPECT_THAT(outcome.errors, testing::MatchesRegex("(case [0-9]+, )?line [0-9]+: [ -~]+\n"));
        }
    }
}

}  // namespace gavel::tests
