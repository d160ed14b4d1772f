// The generators, shrinkers and visualizers.
#include <expat.h>
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <limits>
#include <random>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "support/files.hpp"
#include "tests/bundled/package.hpp"

namespace gavel::tests {
namespace {

constexpr std::string_view end_of_item{"\0", 1};
constexpr std::string_view end_of_case{"\0\0", 2};

// Falls with every step of shrinking: the bytes, then the resets, then the walls.
auto complexity(const std::string& input) {
    return std::tuple{input.size(), std::ranges::count(input, '4'),
                      std::ranges::count(input, '0') + std::ranges::count(input, '#')};
}

// Also checks that the frame is small and well formed.
std::string caption_of(const std::string& frame) {
    XML_Parser parser = XML_ParserCreate(nullptr);
    EXPECT_EQ(XML_Parse(parser, frame.data(), static_cast<int>(frame.size()), XML_TRUE), XML_STATUS_OK) << frame;
    XML_ParserFree(parser);
    EXPECT_LT(frame.size(), 5000U);
    constexpr std::string_view tag = "<title>";
    const auto start = frame.find(tag) + tag.size();
    return frame.substr(start, frame.find("</title>") - start);
}

}  // namespace

TEST_P(EachPackage, GeneratorDependsOnAllOfItsSeedAndNothingElse) {
    constexpr std::uint64_t largest = std::numeric_limits<std::uint64_t>::max();
    const std::string input = package.generate(largest, "small");
    EXPECT_TRUE(package.accepts(input));
    EXPECT_EQ(package.generate(largest, "small"), input);
    EXPECT_NE(package.generate(largest - 1, "small"), input);
    EXPECT_NE(package.generate(largest >> 1, "small"), input);
}

TEST_P(EachPackage, GeneratorRefusesBadArguments) {
    for (const char* command : {"generator", "generator 1", "generator 1 tiny", "generator one small"}) {
        const Outcome outcome = package.run(command);
        EXPECT_EQ(outcome.status, 2) << command;
        EXPECT_THAT(outcome.errors, testing::StartsWith("usage: generator SEED small|mixed|large"));
    }
}

TEST_P(EachPackage, GeneratorMakesSolvableAndUnsolvableCasesAndLongAnswers) {
    const std::vector<int> small = package.answers(package.generate(1, "small"));
    const auto unsolvable = std::ranges::count(small, -1);
    EXPECT_GT(unsolvable, 0);
    EXPECT_LT(unsolvable, std::ssize(small) * 2 / 3);
    EXPECT_GE(std::ranges::max(package.answers(package.generate(1, "large"))), package.id == "nightmare" ? 40 : 105);
}

TEST(PushBox, RandomModeMakesAHundredValidBoards) {
    const Package pushbox{"pushbox"};
    const std::string input = pushbox.generate(1, "random");
    EXPECT_TRUE(pushbox.accepts(input));
    EXPECT_EQ(pushbox.answers(input).size(), 100U);
}

TEST_P(EachPackage, ShrinkerOffersOnlyValidSimplerInputsDownToOneTinyCase) {
    std::mt19937 random{1732};
    for (std::uint64_t seed = 1; seed <= 3; ++seed) {
        std::string input = package.generate(seed, "mixed");
        while (true) {
            const auto candidates = split(package.output_of("shrinker", input), end_of_item);
            if (candidates.empty()) {
                break;
            }
            for (const std::string& candidate : candidates) {
                ASSERT_TRUE(package.accepts(candidate)) << candidate;
                ASSERT_LT(complexity(candidate), complexity(input)) << candidate << "from\n" << input;
            }
            input = candidates[random() % std::min<std::size_t>(candidates.size(), 8)];
        }
        EXPECT_EQ(package.answers(input).size(), 1U) << input;
        EXPECT_LE(input.size(), 30U) << input;
    }
}

TEST(Nightmare, ShrinkerKeepsNeighbouringCasesTogetherAndEditsEach) {
    const std::string first = "1 2\n2 3\n";
    const auto candidates =
        split(Package{"nightmare"}.output_of("shrinker", "2\n" + first + "1 3\n2 4 3\n"), end_of_item);
    EXPECT_THAT(candidates, testing::IsSupersetOf({"1\n" + first, std::string{"1\n1 3\n2 4 3\n"}, "2\n" + first + first,
                                                   "2\n" + first + "1 3\n2 1 3\n"}));
}

TEST_P(EachPackage, VisualizerDrawsOneFrameForEachStepOfTheAnswer) {
    const std::string input = package.generate(2, "small");
    const std::vector<int> answers = package.answers(input);
    const auto pictures = split(package.output_of("visualizer en", input), end_of_case);
    ASSERT_EQ(pictures.size(), answers.size());
    for (std::size_t index = 0; index < answers.size(); ++index) {
        const auto frames = split(pictures[index] + '\0', end_of_item);
        if (answers[index] < 0) {
            // The search, step by step, until nothing new is reached.
            ASSERT_GE(frames.size(), 2) << "case " << index + 1;
            EXPECT_THAT(caption_of(frames.back()), testing::EndsWith("-1"));
            continue;
        }
        ASSERT_EQ(std::ssize(frames), answers[index] + 1) << "case " << index + 1;
        for (std::size_t step = 1; step < frames.size(); ++step) {
            EXPECT_THAT(caption_of(frames[step]), testing::HasSubstr(fmt::format(" {}: ", step)));
        }
    }
}

TEST_P(EachPackage, VisualizerCaptionsInThreeLanguages) {
    const std::string sample = read_file(package.folder() / "data/sample/1.in");
    std::set<std::string> captions;
    for (const char* command : {"visualizer en", "visualizer zh-CN", "visualizer zh-TW"}) {
        captions.insert(caption_of(split(package.output_of(command, sample), end_of_item).at(0)));
    }
    EXPECT_EQ(captions.size(), 3U);
}

TEST(Nightmare, VisualizerShowsTheTimerAtEachStep) {
    const std::string output = Package{"nightmare"}.output_of("visualizer en", "1\n1 4\n2 1 4 3\n");
    const auto frames = split(output, end_of_item);
    ASSERT_EQ(frames.size(), 5U);
    EXPECT_EQ(caption_of(frames[0]), "Minute 0: at the start, timer 6");
    EXPECT_EQ(caption_of(frames[1]), "Minute 1: timer 5");
    EXPECT_EQ(caption_of(frames[2]), "Minute 2: on a reset, timer back to 6");
    EXPECT_EQ(caption_of(frames[3]), "Minute 3: out, with 5 left on the timer");
}

TEST(PushBox, VisualizerShowsThePushes) {
    const std::string output = Package{"pushbox"}.output_of("visualizer en", "3 5\nX.*@.\n..**@\n..@..\n");
    const auto frames = split(output, end_of_item);
    ASSERT_EQ(frames.size(), 6U);
    EXPECT_EQ(caption_of(frames[1]), "Move 1: walk right");
    EXPECT_EQ(caption_of(frames[2]), "Move 2: push a box right");
    EXPECT_EQ(caption_of(frames[3]), "Move 3: push a box down");
    EXPECT_EQ(caption_of(frames[4]), "Move 4: push a box right, and every box is on a hole");
}

// A package must stand alone, so each carries a copy of the code that knows nothing of its rules.
TEST(BundledPackages, CarryTheSameGeneralToolCode) {
    for (const char* file : {"shrinker.cpp", "include/grid.hpp", "include/picture.hpp", "include/random.hpp"}) {
        EXPECT_EQ(read_file(Package{"nightmare"}.folder() / "tools" / file),
                  read_file(Package{"pushbox"}.folder() / "tools" / file))
            << file;
    }
}

}  // namespace gavel::tests
