// Graders, managers and passes, as each format states them.
#include "support/strings.hpp"
#include "tests/problems/fixture.hpp"

namespace gavel::tests {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Key;

TEST_F(Packages, ReadsATpsTask) {
    const auto package = read(example("tps"));
    const problems::Definition& definition = package.definition;
    EXPECT_EQ(package.id, "relay");
    EXPECT_EQ(definition.checker.value().communication.value().processes, 2);
    EXPECT_FALSE(definition.checker->communication->fifo_arguments);
    EXPECT_THAT(definition.languages, ElementsAre("cpp", "python3"));
    EXPECT_THAT(definition.included.at("cpp"), ElementsAre(Key("relay.h"), Key("stub.cpp")));
    EXPECT_THAT(test_names(package), ElementsAre("secret/samples/0-01", "secret/small/1-01", "secret/full/2-01"));
    EXPECT_THAT(definition.groups.back().needs, ElementsAre("secret/small"));
    EXPECT_THAT(package.tests.back().info.validator_args, ElementsAre("full"));
    EXPECT_EQ(definition.examples.size(), 1);
    EXPECT_EQ(definition.solutions.at(0).folder + " " + definition.solutions.at(1).folder, "accepted rejected");
}

TEST_F(Packages, ATpsTaskMayBeOutputOnly) {
    const auto package = read(example("tps") + Files{{"problem.json", R"({"name": "maze", "type": "OutputOnly"})"}});
    EXPECT_TRUE(package.definition.output_only);
    EXPECT_TRUE(package.definition.included.empty());
    EXPECT_EQ(package.tests.back().info.output_name, "output_2-01.txt");
}

TEST_F(Packages, AMultiPassProblemWithoutAValidatorRunsOnce) {
    const auto package = read(Files{{"problem.yaml", "problem_format_version: 2025-09\ntype: pass-fail multi-pass"},
                                    {"data/secret/1.in", "1\n"},
                                    {"data/secret/1.ans", "1\n"}});
    EXPECT_THAT(in_english(package.left_out), testing::Contains(HasSubstr("programs run once")));
}

TEST_F(Packages, SaysHowToMakeTheTestsOfATpsTask) {
    Files task = example("tps");
    std::erase_if(task, [](const auto& file) { return file.first.starts_with("tests/"); });
    EXPECT_THAT(refusal(inside("one", task) + inside("two", task)), HasSubstr("two: this is a TPS task"));
    EXPECT_THAT(refusal(task), HasSubstr("tps gen"));
}

TEST_F(Packages, ACmsManagerUsesFifosWhereThereIsAStub) {
    const Files managed = example("cms") + Files{{"check/manager.cpp", ""}};
    const auto uses_fifos = [&](const Files& files) {
        return read(files).definition.checker.value().communication.value().fifo_arguments;
    };
    EXPECT_FALSE(uses_fifos(managed));
    Files with_stub = managed + Files{{"sol/stub.java", ""}};
    EXPECT_TRUE(uses_fifos(with_stub));
    with_stub["task.yaml"] += "\nuser_io: std_io\n";
    EXPECT_FALSE(uses_fifos(with_stub));
    with_stub["task.yaml"] += "num_processes: 17\n";
    EXPECT_THAT(refusal(with_stub), HasSubstr("from 1 to 16"));
}

TEST_F(Packages, PolygonGivesAGraderForEachLanguage) {
    Files files = example("polygon") +
                  Files{{"files/grader.cpp", ""}, {"files/grader.py", "from solution import *"}, {"files/sum.h", ""}};
    std::string resources;
    for (const char* name : {"grader.cpp", "grader.py", "sum.h"}) {
        resources +=
            R"(<file path="files/)" + std::string{name} + R"("><assets><asset name="solution"/></assets></file>)";
    }
    files["problem.xml"] = replaced(files["problem.xml"], "</resources>", resources + "</resources>");
    const problems::Definition definition = read(files).definition;
    EXPECT_THAT(definition.languages, ElementsAre("cpp", "python3"));
    EXPECT_THAT(definition.included.at("cpp"), ElementsAre(Key("grader.cpp"), Key("sum.h")));
    EXPECT_EQ(definition.grader_names.submission, "solution");
    EXPECT_FALSE(definition.solver);
}

}  // namespace gavel::tests
