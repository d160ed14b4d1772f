// The reference solvers, held against the textbook ones, the stored answers and the original problems.
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <string>
#include <utility>

#include "support/files.hpp"
#include "tests/bundled/package.hpp"
#include "tests/support/paths.hpp"

namespace gavel::tests {

TEST_P(EachPackage, ReferenceAgreesWithTextbookOnGeneratedInputs) {
    for (const auto& [mode, seeds] : {std::pair{"small", 10U}, {"mixed", 4U}, {"large", 2U}}) {
        for (std::uint64_t seed = 1000; seed < 1000 + seeds; ++seed) {
            SCOPED_TRACE(testing::Message{} << "generator " << seed << ' ' << mode);
            const std::string input = package.generate(seed, mode);
            ASSERT_TRUE(package.accepts(input));
            EXPECT_EQ(package.output_of("reference", input), package.output_of("textbook", input));
        }
    }
}

TEST_P(EachPackage, StoredTestsAreValidAndBothSolversGiveTheirAnswers) {
    int longest = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator{package.folder() / "data"}) {
        if (std::filesystem::path path = entry.path(); path.extension() == ".in") {
            SCOPED_TRACE(path.string());
            const std::string input = read_file(path);
            const std::string answer = read_file(path.replace_extension(".ans"));
            ASSERT_TRUE(package.accepts(input));
            EXPECT_EQ(package.output_of("reference", input), answer);
            EXPECT_EQ(package.output_of("textbook", input), answer);
            longest = std::max(longest, std::ranges::max(package.answers(input)));
        }
    }
    EXPECT_GE(longest, package.id == "nightmare" ? 56 : 416);
}

TEST_P(EachPackage, ReferenceSolvesTheOriginalSamples) {
    const auto folder = shared_directory() / "inputs";
    if (!std::filesystem::exists(folder)) {
        GTEST_SKIP() << folder << " is absent";
    }
    int checked = 0;
    for (const auto& entry : std::filesystem::directory_iterator{folder}) {
        if (std::filesystem::path path = entry.path();
            path.extension() == ".ans" && path.stem().string().starts_with(package.id)) {
            const std::string answer = read_file(path);
            const std::string input = read_file(path.replace_extension(".in"));
            EXPECT_TRUE(package.accepts(input)) << path;
            EXPECT_EQ(package.output_of("reference", input), answer) << path;
            ++checked;
        }
    }
    EXPECT_GT(checked, 0);
}

TEST(Nightmare, FollowsEachRule) {
    const Package nightmare{"nightmare"};
    const auto answer = [&](const std::string& maze) { return nightmare.answers("1\n" + maze).at(0); };
    EXPECT_EQ(answer("1 6\n2 1 1 1 1 3\n"), 5) << "five moves are in time";
    EXPECT_EQ(answer("1 7\n2 1 1 1 1 1 3\n"), -1) << "the exit at 0 is too late";
    EXPECT_EQ(answer("1 8\n2 1 1 1 1 1 4 3\n"), -1) << "a reset at 0 is too late";
    EXPECT_EQ(answer("1 8\n2 1 1 1 1 4 1 3\n"), 7) << "a reset at 1 is in time";
    EXPECT_EQ(answer("2 7\n2 1 1 1 1 1 3\n0 0 4 0 0 0 0\n"), 8) << "a cell may be entered twice";
    EXPECT_EQ(answer("2 8\n0 0 0 0 0 0 0 2\n3 0 0 0 0 0 0 0\n"), -1) << "rows do not wrap around";
}

TEST(PushBox, FollowsEachRule) {
    const Package pushbox{"pushbox"};
    const auto answer = [&](const std::string& grid) { return pushbox.answers(grid).at(0); };
    EXPECT_EQ(answer("3 4\nX*@.\n.**@\n.@..\n"), 3) << "every move may be a push";
    EXPECT_EQ(answer("2 7\nX***@@@\n#######\n"), -1) << "a box does not push another";
    EXPECT_EQ(answer("2 4\n*X*@\n@.*@\n"), -1) << "nothing is pulled";
    EXPECT_EQ(answer("3 6\n@*X*@@\n##.*.#\n######\n"), -1) << "a box stays against its wall";
    EXPECT_GT(answer("4 5\nX@*@.\n#.*@.\n#.*..\n#....\n"), 0) << "the player may cross a hole";
    EXPECT_GT(answer("4 4\nX*@@\n...#\n.**@\n....\n"), 0) << "a box may leave a hole";
}

}  // namespace gavel::tests
