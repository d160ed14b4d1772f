#include <chrono>

#include "problems/names.hpp"
#include "tests/problems/fixture.hpp"

namespace gavel::tests {

using problems::Aggregation;
using problems::Convention;
using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::FieldsAre;
using testing::HasSubstr;
using testing::Key;

namespace {

Files edited(Files files, const std::string& path, const std::string& from, const std::string& to) {
    EXPECT_THAT(files.at(path), HasSubstr(from));
    files[path] = replaced(files[path], from, to);
    return files;
}

std::string fps_item(const std::string& title, const std::string& rest) {
    return "<item><title>" + title + "</title><time_limit>1</time_limit><memory_limit>64</memory_limit>" + rest +
           "</item>";
}

constexpr const char* fps_test = "<test_input>1</test_input><test_output>1</test_output>";

}  // namespace

TEST_F(Packages, ReadsPolygon) {
    const auto package = read(example("polygon"));
    const auto& problem = package.definition;
    EXPECT_EQ(package.id, "two-sum");
    EXPECT_EQ(problem.title, "Two Sum");
    EXPECT_EQ(problem.time_limit, std::chrono::milliseconds{1500});
    EXPECT_EQ(problem.memory_limit, mib(256));
    EXPECT_EQ(problem.checker->convention, Convention::testlib);
    EXPECT_THAT(problem.checker->program.files, ElementsAre(Key("check.cpp"), Key("testlib.h")));
    EXPECT_EQ(problem.solver->name, "a.cpp");
    EXPECT_THAT(problem.solutions.at(1).verdicts, ElementsAre("MLE"));
    EXPECT_THAT(test_names(package), ElementsAre("sample/01", "secret/02", "secret/03", "secret/04"));
    EXPECT_THAT(problem.groups,
                ElementsAre(FieldsAre("secret/group-1", 30, Aggregation::all, ElementsAre("sample"), false),
                            FieldsAre("secret/03", 20, Aggregation::sum, ElementsAre("secret/group-1"), false),
                            FieldsAre("secret/04", 50, Aggregation::sum, ElementsAre("secret/group-1"), false)));
    EXPECT_THAT(problem.examples, ElementsAre(FieldsAre("sample/01", "", HasSubstr("example.01.a"), "", "", "")));
    EXPECT_EQ(file_of(package, problem.statements.at(0).file),
              R"(<h2>Input</h2><P>Read \(a\) <code>fast</code>: \[a+b\]</P><P>Note</P>)");
    EXPECT_THAT(problem.statement_files, ElementsAre(Key("p.png")));
}

TEST_F(Packages, PutsAPolygonInteractorBeforeTheChecker) {
    const auto problem = read(edited(example("polygon"), "problem.xml", "<validators>",
                                     R"(<interactor><source path="files/val.cpp"/></interactor><validators>)"))
                             .definition;
    EXPECT_TRUE(problem.checker->interactive);
    EXPECT_EQ(problem.second_checker->program.name, "check.cpp");
    EXPECT_FALSE(problem.solver);
}

TEST_F(Packages, RefusesPolygonByName) {
    const auto with = [&](const std::string& from, const std::string& to) {
        return refusal(edited(example("polygon"), "problem.xml", from, to));
    };
    EXPECT_THAT(with(">4<", ">5<"), HasSubstr("tests/05 is missing: download the full package"));
    EXPECT_THAT(with("input-file=\"\"", "input-file=\"../input.txt\""), HasSubstr("input.txt"));
    EXPECT_THAT(with("<judging", "<judging run-count=\"2\""), HasSubstr("twice"));
    EXPECT_THAT(with("%02d<", "%s%n<"), HasSubstr("not a path pattern"));
    EXPECT_THAT(with("files/check.cpp", "/etc/passwd"), HasSubstr("leaves the package"));
}

TEST_F(Packages, ReadsFpsAndPairsItsTestsInOrder) {
    const auto package = read(folder(example("fps")) / "set.xml");
    const auto& problem = package.definition;
    EXPECT_EQ(package.id, "set-a-b");
    EXPECT_EQ(problem.time_limit, std::chrono::milliseconds{500});
    EXPECT_EQ(problem.memory_limit, mib(64));
    EXPECT_EQ(problem.checker->convention, Convention::hustoj);
    EXPECT_THAT(test_names(package), ElementsAre("sample/1", "secret/1", "secret/2"));
    EXPECT_EQ(contents(package.tests[1].input), " 2  2 ");
    EXPECT_EQ(contents(package.tests[2].input), "5 < 6");
    EXPECT_EQ(contents(*package.tests[2].answer), "11");
    EXPECT_EQ(problem.statements.at(0).language, "zh-CN");
    EXPECT_THAT(file_of(package, problem.statements[0].file),
                AllOf(HasSubstr("src=\"picture-1.gif\""), HasSubstr("<pre>#include &lt;stdio.h></pre>")));
    EXPECT_EQ(file_of(package, problem.statement_files.at("picture-1.gif")), "GIF89a\x01");
}

TEST_F(Packages, JudgesEachFpsItemOnItsOwn) {
    const std::string test = fps_test;
    const auto reading =
        read_all(folder({{"a.xml", "<fps>" + fps_item("选数", test) + fps_item("Empty", "") +
                                       fps_item("Odd", test + "<test_input/>") + fps_item("选数", test) +
                                       fps_item("Lib", test + "<tpj>#include \"testlib.h\"</tpj>") + "<item><tit"}}));
    ASSERT_EQ(reading.packages.size(), 2U);
    EXPECT_NE(reading.packages[0].id, reading.packages[1].id);
    EXPECT_THAT(reading.packages[0].tests[0].info.checker_args, ElementsAre("case_sensitive"));
    EXPECT_THAT(in_english(reading.refusals),
                ElementsAre(HasSubstr("item 2 \"Empty\": it has no tests"),
                            HasSubstr("item 3 \"Odd\": it has 2 <test_input> but 1 <test_output>"),
                            HasSubstr("testlib.h"), HasSubstr("the rest was not read")));
}

TEST_F(Packages, TakesTestlibFromBesideAnFpsFile) {
    const std::string item = fps_item("A", fps_test + std::string{"<tpj>#include \"testlib.h\"</tpj>"});
    const auto checker = read(Files{{"a.xml", "<fps>" + item + "</fps>"}, {"testlib.h", ""}}).definition.checker;
    EXPECT_EQ(checker->convention, Convention::testlib);
    EXPECT_THAT(checker->program.files, Contains(Key("testlib.h")));
}

TEST_F(Packages, CallsACheckerWithTestlibPastedInAsItExpects) {
    const auto convention = [&](const std::string& output) {
        const std::string pasted = "// include \"testlib.h\" first\nouf.init(" + output + ", _output);";
        return read(edited(example("fps"), "set.xml", "return 0;", pasted)).definition.checker->convention;
    };
    EXPECT_EQ(convention("argv[2]"), Convention::testlib);
    EXPECT_EQ(convention("argv[3]"), Convention::hustoj);
}

TEST_F(Packages, DoesNotJudgeAnFpsSampleWithRemarks) {
    const auto package = read(edited(example("fps"), "set.xml", ">1 2<", ">样例1: 1 2<"));
    EXPECT_THAT(test_names(package), ElementsAre("secret/1", "secret/2"));
    EXPECT_EQ(package.definition.examples.size(), 1U);
}

TEST_F(Packages, RefusesXmlEntities) {
    const Files files{{"a.xml", "<!DOCTYPE fps [<!ENTITY x SYSTEM 'file:///etc/passwd'>]><fps>" +
                                    fps_item("&x;", fps_test) + "</fps>"}};
    EXPECT_THAT(refusal(files), HasSubstr("DOCTYPE"));
}

TEST_F(Packages, ReadsAPlainFolder) {
    const auto package = read(example("plain"));
    const auto& problem = package.definition;
    EXPECT_EQ(problem.title, "Sum of Two");
    EXPECT_EQ(problem.time_limit, std::chrono::seconds{2});
    EXPECT_EQ(problem.memory_limit, mib(256));
    EXPECT_EQ(file_of(package, problem.statements.at(0).file), "Add them. ![](img/a.png)\n");
    EXPECT_THAT(problem.statement_files, ElementsAre(Key("img/a.png")));
    EXPECT_THAT(test_names(package), ElementsAre("sample/sample1", "secret/1", "secret/2", "secret/10"));
    EXPECT_FALSE(package.tests[3].answer);
    EXPECT_EQ(problem.solver->name, "solution.cpp");
    EXPECT_THAT(in_english(package.left_out), ElementsAre(HasSubstr("img/trick.png")));
}

TEST_F(Packages, CleansPlainTestsOfAnySizeButNotBinaryOnes) {
    std::string windows = "\xef\xbb\xbf";
    std::string clean;
    for (int line = 0; line < 100'000; ++line) {
        windows += "7\r\n";
        clean += "7\n";
    }
    windows += "8\r9\r";
    clean += "8\n9\n";
    const std::string binary{"\r\n\0", 3};
    const auto package = read(Files{{"1.in", windows}, {"1.out", binary}});
    EXPECT_TRUE(contents(package.tests[0].input) == clean);
    EXPECT_EQ(contents(*package.tests[0].answer), binary);
}

TEST_F(Packages, RefusesPlainFoldersByName) {
    const Files base{{"1.in", "1"}, {"1.out", "1"}};
    EXPECT_THAT(refusal(base + Files{{"2.in", ""}}), HasSubstr("secret/2 has no answer"));
    EXPECT_THAT(refusal(base + Files{{"2.out", ""}}), HasSubstr("no input: 2.out"));
    EXPECT_THAT(refusal(base + Files{{"check.c", ""}, {"spj.c", ""}}), HasSubstr("one checker"));
    EXPECT_THAT(refusal(base + Files{{"config.yaml", "judge: mine"}}), HasSubstr("another judge's settings"));
}

}  // namespace gavel::tests
