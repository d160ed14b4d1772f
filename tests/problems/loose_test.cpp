// Plain folders: how loose files become tests and tools, and what is done to their text.
#include "support/strings.hpp"
#include "tests/problems/fixture.hpp"
#include "tests/support/paths.hpp"

namespace gavel::tests {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::Not;

namespace {

// "#" stands for the number of each test.
Files numbered_tests(const std::string& input, const std::string& answer) {
    Files files;
    for (const std::string number : {"1", "2", "10"}) {
        files[replaced(input, "#", number)] = "in " + number;
        files[replaced(answer, "#", number)] = "out " + number;
    }
    return files;
}

std::vector<std::string> data_of(const problems::Package& package) {
    std::vector<std::string> data;
    data.reserve(package.tests.size());
    for (const auto& test : package.tests) {
        data.push_back(contents(test.input) + ">" + (test.answer ? contents(*test.answer) : "?"));
    }
    return data;
}

const std::string odd_in_gbk = "\xc6\xe6\xca\xfd";
const std::string woman_in_gbk = "\xc5\xae";  // Valid UTF-8 too.

}  // namespace

TEST_F(Packages, PairsFilesThatDifferInAWordForInputOrOutput) {
    for (const auto& [input, answer] :
         std::vector<std::pair<std::string, std::string>>{{"#", "#.a"},
                                                          {"#.in", "#.diff"},
                                                          {"#.dat", "#.ans"},
                                                          {"#.IN", "#.out"},
                                                          {"#.txt", "#_ans.txt"},
                                                          {"#.in", "#.expected_output"},
                                                          {"#.in.txt", "#.out.txt"},
                                                          {"I.#", "O.#"},
                                                          {"sum.i#", "sum.o#"},
                                                          {"sum.in.#a", "sum.out.#a"},
                                                          {"input#.txt", "output#.txt"},
                                                          {"testInput#.txt", "testOutput#.txt"},
                                                          {"data#.txt", "answer#.txt"},
                                                          {"输入#.txt", "输出#.txt"},
                                                          {"input/#.txt", "output/#.txt"},
                                                          {"input/input#.txt", "output/output#.txt"},
                                                          {"in/#.in", "out/#.out"},
                                                          {"tests/#", "answers/#"},
                                                          {"data/in/sum#.txt", "data/ans/sum#.txt"},
                                                          {"Test#/SUM.INP", "Test#/sum.out"},
                                                          {"case #/#.in", "case #/#.out"},
                                                          {"#/input.txt", "#/output.txt"}}) {
        EXPECT_THAT(data_of(read(numbered_tests(input, answer))),
                    ElementsAre("in 1>out 1", "in 2>out 2", "in 10>out 10"))
            << input;
    }
    const Files lettered{{"sum.in.a", "a"},  {"sum.in.i", "i"},  {"sum.in.o", "o"},
                         {"sum.out.a", "A"}, {"sum.out.i", "I"}, {"sum.out.o", "O"}};
    EXPECT_THAT(data_of(read(lettered)), ElementsAre("a>A", "i>I", "o>O"));
    EXPECT_THAT(test_names(read(numbered_tests("input/sum.in.#.txt", "output/sum.out.#.txt"))),
                ElementsAre("secret/sum.1", "secret/sum.2", "secret/sum.10"));
}

TEST_F(Packages, NamesWhatItCannotPairOrCouldPairTwice) {
    const Files base = numbered_tests("#.in", "#.out");
    EXPECT_THAT(in_english(read(base + Files{{"in.txt", ""}, {"a.out", ""}}).left_out),
                Contains("Not used: a.out, in.txt."));
    EXPECT_THAT(refusal(base + Files{{"output7.txt", ""}}), HasSubstr("output7.txt"));
    const auto package = read(base + Files{{"1.ans", "better"}});
    EXPECT_EQ(data_of(package).front(), "in 1>better");
    EXPECT_THAT(in_english(package.left_out), Contains(HasSubstr("Both 1.ans and 1.out")));
}

TEST_F(Packages, TellsSubtasksFromABankOfProblems) {
    const Files tests = numbered_tests("#.in", "#.out");
    const auto package = read(inside("subtask2", tests) + inside("Subtask 10", tests) + inside("samples", tests));
    EXPECT_EQ(package.tests.size(), 9U);
    EXPECT_THAT(package.definition.groups,
                ElementsAre(Field(&problems::Group::max_score, 50), Field(&problems::Group::max_score, 50)));
    EXPECT_NE(package.tests[3].info.group, package.tests[8].info.group);

    const Files one{{"test.in", ""}, {"test.out", ""}};
    for (const Files& bank : {inside("1001", one) + inside("1002", one), inside("1", tests) + inside("2", tests),
                              inside("fill-in", tests) + inside("way-out", tests)}) {
        EXPECT_EQ(read_all(folder(bank)).packages.size(), 2U);
    }
}

TEST_F(Packages, GivesProblemsOneAtATimeAndGoesOnPastABadOne) {
    const Files tests = numbered_tests("#.in", "#.out");
    std::vector<std::string> seen;
    const auto note = [&](const char* outcome) {
        return [&seen, outcome](const auto& /*what*/, problems::ReadingProgress progress) {
            seen.push_back(fmt::format("{}/{} {}", progress.number, progress.total, outcome));
        };
    };
    problems::read_each_package(folder(inside("a", tests) + Files{{"b/1.in", ""}} + inside("c", example("fps"))),
                                folder({}), {}, {.take = note("read"), .skip = note("refused")});
    EXPECT_THAT(seen, ElementsAre("1/3 read", "2/3 refused", "3/3 read"));
}

TEST_F(Packages, TakesNoIdFromAGenericWrapper) {
    const Files tests = numbered_tests("#.in", "#.out");
    for (const char* wrapper :
         {"新建文件夹", "New folder (2)", "untitled folder 3", "TestData", "New folder/data", "1001/1"}) {
        const auto package = read(zip(inside(wrapper, tests), "1001.tar.gz"));
        EXPECT_EQ(package.id, "1001") << wrapper;
        EXPECT_EQ(package.definition.title, "1001") << wrapper;
    }
    EXPECT_EQ(read(zip(inside("maze", tests), "1001.zip")).id, "maze");
}

TEST_F(Packages, ReadsEveryKindOfArchive) {
    const std::string expected = Summary{read(example("plain"))}.text;
    for (const char* name : {"sum.tar", "sum.tar.gz", "sum.tgz", "sum.tar.xz", "sum.tar.bz2", "sum.7z"}) {
        EXPECT_EQ(Summary{read(zip(example("plain"), name))}.text, expected) << name;
        EXPECT_THAT(refusal(zip({{"../1.in", ""}}, name)), HasSubstr("leaves the archive")) << name;
        EXPECT_THAT(refusal(zip({{"1.in", "-> ../x"}}, name)), HasSubstr("leaves the package")) << name;
    }
}

TEST_F(Packages, ReadsRarAndTheLinksOfTar) {
    const auto seeds = source_directory() / "tests/fuzz/seeds/package";
    EXPECT_THAT(data_of(read(seeds / "rar")), ElementsAre("2 3\n>5\n"));
    EXPECT_THAT(data_of(read(seeds / "tar")), ElementsAre("1 2\n>3\n", "1 2\n>3\n"));
}

TEST_F(Packages, DecodesNamesAndStatementsWhenTold) {
    const Files files = inside(odd_in_gbk, numbered_tests("#.in", "#.out") + Files{{"statement.md", odd_in_gbk}});
    for (const auto& source : {folder(files), zip(files)}) {
        options.encoding = "";
        EXPECT_THAT(refusal(source), HasSubstr("--encoding"));
        options.encoding = "gbk";
        const auto package = read(source);
        EXPECT_EQ(package.definition.title, "奇数");
        EXPECT_EQ(file_of(package, package.definition.statements.at(0).file), "奇数");
    }
    options.encoding = "klingon";
    EXPECT_THAT(refusal(files), HasSubstr("not an encoding"));
}

TEST_F(Packages, MakesAnswersThatAProgramCanMatchInEveryFormat) {
    const std::string utf16{
        "\xff\xfe"
        "7\0\r\0\n\0",
        8};
    for (const std::string base : {"", "data/secret/"}) {
        for (const std::string& saved : {std::string{"\ufeff7\n"}, std::string{"7\r\r\n"}, utf16}) {
            EXPECT_THAT(data_of(read(Files{{base + "1.in", "\ufeff1\n"}, {base + "1.ans", saved}})),
                        ElementsAre("1\n>7\n"));
        }
        const Files gbk{
            {base + "1.in", ""}, {base + "1.ans", odd_in_gbk}, {base + "2.in", ""}, {base + "2.ans", woman_in_gbk}};
        options.encoding = "";
        EXPECT_THAT(refusal(gbk), AllOf(HasSubstr("secret/1"), HasSubstr("(--encoding)"), HasSubstr("\"bytes\"")));
        options.encoding = "bytes";
        EXPECT_THAT(data_of(read(gbk)), ElementsAre(">" + odd_in_gbk, ">" + woman_in_gbk));
        EXPECT_THAT(data_of(read(Files{{base + "1.in", ""}, {base + "1.ans", utf16}})), ElementsAre(">7\n"));
        options.encoding = "GBK";
        EXPECT_THAT(data_of(read(gbk)), ElementsAre(">奇数", ">女"));
        EXPECT_THAT(data_of(read(Files{{base + "1.in", ""}, {base + "1.ans", woman_in_gbk}})), ElementsAre(">女"));
        EXPECT_THAT(data_of(read(Files{{base + "1.in", ""}, {base + "1.ans", "\ufeff奇数"}})), ElementsAre(">奇数"));
        EXPECT_THAT(refusal(Files{{base + "1.in", ""}, {base + "1.ans", "\xc6"}}), HasSubstr("not GBK"));
    }
}

TEST_F(Packages, CleansOrNamesWhatRightProgramsWouldTripOver) {
    const auto numbers = read(Files{{"1.in", "2 \r\n 1 2\t"}, {"1.out", "3"}, {"2.in", "1\n1\n"}, {"2.out", "1"}});
    EXPECT_THAT(data_of(numbers), ElementsAre("2\n 1 2>3", "1\n1\n>1"));
    EXPECT_THAT(in_english(numbers.left_out), Contains(HasSubstr("taken out of these inputs: secret/1.")));

    const auto words =
        read(Files{{"1.in", "a \n"}, {"1.out", "2"}, {"2.in", ""}, {"2.out", "0"}, {"3.in", "b"}, {"3.out", ""}});
    EXPECT_EQ(data_of(words).front(), "a \n>2");
    EXPECT_THAT(in_english(words.left_out), AllOf(Contains(HasSubstr("read as text: secret/1.")),
                                                  Contains(HasSubstr("unlike the others: secret/2.")),
                                                  Contains(HasSubstr("print nothing: secret/3."))));
    EXPECT_THAT(in_english(read(Files{{"1.in", ""}, {"1.out", "Hello"}}).left_out), Not(Contains(HasSubstr("empty"))));

    const auto icpc = read(Files{{"data/secret/1.in", "1\r2\r"}, {"data/secret/1.ans", "3\r"}});
    EXPECT_THAT(data_of(icpc), ElementsAre("1\r2\r>3\n"));
    EXPECT_THAT(in_english(icpc.left_out), AllOf(Contains(AllOf(HasSubstr("carriage returns"), HasSubstr("secret/1"))),
                                                 Not(Contains(HasSubstr("out of the tests")))));
}

TEST_F(Packages, TakesToolsByTheirNames) {
    const auto package = read(example("plain") + Files{{"gen.py", ""},
                                                       {"validator.py", "sys.exit(42)"},
                                                       {"checker.py", ""},
                                                       {"brute.cpp", ""},
                                                       {"editorial.md", "Add."},
                                                       {"gavel.yaml", "time_limit: 3\ntags: [math]\nsolvr: x"}});
    const auto& problem = package.definition;
    EXPECT_EQ(problem.generator->name, "gen.py");
    EXPECT_EQ(problem.validators.at(0).convention, problems::Convention::icpc);
    EXPECT_EQ(problem.checker->convention, problems::Convention::testlib);
    EXPECT_EQ(problem.solver->name, "solution.cpp");
    EXPECT_THAT(problem.solutions.at(1).verdicts, ElementsAre("AC", "TLE"));
    EXPECT_EQ(file_of(package, problem.editorial), "Add.");
    EXPECT_EQ(problem.time_limit, std::chrono::seconds{3});
    EXPECT_THAT(problem.tags, ElementsAre("math"));
    EXPECT_THAT(in_english(package.left_out), Contains(AllOf(HasSubstr("solvr"), HasSubstr("one is solver."))));
}

TEST_F(Packages, OneTestlibServesEveryChecker) {
    const std::string header = "ouf.init(argv[2], _output);";
    const Files needy = example("plain") + Files{{"checker.cpp", "#include \"testlib.h\"\n"}};
    EXPECT_THAT(refusal(needy), AllOf(HasSubstr("github.com"), HasSubstr("problem testlib")));
    EXPECT_THAT(refusal(inside("a", needy) + Files{{"z/testlib.h", header + "ouf.init(argv[3]"}}),
                HasSubstr("github.com"));

    const auto package = read(inside("a", needy) + Files{{"z/testlib.h", header}});
    ASSERT_TRUE(package.testlib);
    options.testlib = package.testlib;
    const auto later = read(needy);
    EXPECT_EQ(file_of(later, later.definition.checker->program.files.at("testlib.h")), header);
}

TEST_F(Packages, ReadsTestsAlone) {
    const auto loose = problems::read_loose_tests(
        zip(inside("more", {{"in/2.txt", "2\r\n"}, {"out/2.txt", "4"}, {"in/3.txt", "3"}})), folder({}));
    EXPECT_THAT(data_of({.tests = loose.tests}), ElementsAre("2\n>4", "3>?"));
}

TEST_F(Packages, RefusesDeepYamlByName) {
    for (const std::string& yaml : {std::string(mib(1).bytes, '['), replaced(std::string(5000, '-'), "-", "- ")}) {
        EXPECT_THAT(refusal(Files{{"problem.yaml", yaml}}),
                    AllOf(HasSubstr("problem.yaml is nested"), Not(HasSubstr("bad file"))));
    }
}

}  // namespace gavel::tests
