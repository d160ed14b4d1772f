// What holds for every format: zips, links, collections, and files as Windows saves them.
#include <sys/stat.h>

#include "problems/names.hpp"
#include "tests/problems/fixture.hpp"

namespace gavel::tests {

using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;

TEST_F(Packages, SkipsAWrapperFolderAndJunk) {
    const Files junk{
        {"__MACOSX/sum/._1.in", "x"}, {".DS_Store", "x"}, {"sum/.DS_Store", "x"}, {"sum/tests/._1.in", "x"}};
    for (const char* name : {"plain", "icpc-2025", "polygon", "fps", "hydro", "luogu", "uoj", "cms", "dmoj"}) {
        const Files files = example(name);
        const std::string expected = Summary{read(files)}.text;
        EXPECT_EQ(Summary{read(zip(inside("sum", files) + junk))}.text, expected) << name;
        EXPECT_EQ(Summary{read(zip(files))}.text, expected) << name;
    }
    EXPECT_THAT(refusal(zip(junk + Files{{"sum/statement.md", "Add."}})), HasSubstr("no tests"));
}

TEST_F(Packages, ReadsSettingsAsWindowsSavesThem) {
    for (const char* name :
         {"plain", "icpc-2025", "icpc-legacy", "domjudge", "polygon", "fps", "hydro", "luogu", "uoj", "cms", "dmoj"}) {
        Files files = example(name);
        const std::string expected = Summary{read(files)}.text;
        for (auto& [path, content] : files) {
            const std::string extension = extension_of(path);
            if (extension == ".yaml" || extension == ".yml" || extension == ".conf" || extension == ".ini" ||
                extension == ".xml" || extension == ".md") {
                content = "\xef\xbb\xbf" + replaced(content, "\n", "\r\n");
            }
        }
        EXPECT_EQ(Summary{read(files)}.text, expected) << name;
    }
}

TEST_F(Packages, ReadsEachProblemOfACollection) {
    const Files files = inside("contest/a", example("icpc-legacy")) + inside("contest/b", example("plain")) +
                        Files{{"contest/c/problem.yaml", "type: quiz"},
                              {"contest/d.zip", contents(zip(example("domjudge")))},
                              {"contest/sample/a/1.in", "1 2\n"}};
    for (const auto& source : {folder(files), zip(files)}) {
        const auto reading = read_all(source);
        const auto id = &problems::Package::id;
        EXPECT_THAT(reading.packages, ElementsAre(Field(id, "a"), Field(id, "b"), Field(id, "d")));
        EXPECT_THAT(in_english(reading.refusals), ElementsAre(HasSubstr("c: problem.yaml: type `quiz`")));
    }
}

TEST_F(Packages, FindsPackagesInAFolderCalledExamples) {
    EXPECT_EQ(read(inside("examples/a", example("icpc-legacy"))).id, "a");
}

TEST_F(Packages, KeepsATitleToOneLine) {
    const Files files = example("plain") + Files{{"statement.md", std::string{"# A\0B", 5}}};
    EXPECT_EQ(read(files).definition.title, "A B");
}

TEST_F(Packages, FollowsLinksOnlyWithinTheSource) {
    const auto with = [](const Files& links) { return example("icpc-legacy") + links; };
    const Files inner = with({{"data/sample/1.in", "-> ../secret/g2/1.in"}});
    EXPECT_EQ(contents(read(inner).tests[0].input), "0 0\n");
    EXPECT_EQ(contents(read(zip(inner)).tests[0].input), "0 0\n");

    const std::string outside = folder({{"1.in", "private"}, {"1.ans", ""}});
    for (const Files& files :
         {with({{"data/sample/1.in", "-> " + outside + "/1.in"}}), with({{"data/secret/more", "-> " + outside}}),
          with({{"attachments", "-> .."}}), with({{"data/up", "-> .."}, {"attachments", "-> data/up/.."}})}) {
        EXPECT_THAT(refusal(files), HasSubstr("leaves the package"));
        EXPECT_THAT(refusal(zip(files)), HasSubstr("leaves the package"));
    }
    EXPECT_THAT(refusal(with({{"data/secret/loop", "-> ."}})), HasSubstr("32 folders deep"));
}

TEST_F(Packages, RefusesAPipeInsteadOfWaitingOnIt) {
    const auto source = folder({{"1.out", "1"}});
    ASSERT_EQ(::mkfifo((source / "1.in").c_str(), 0600), 0);
    EXPECT_THAT(refusal(source), HasSubstr("neither a file nor a folder"));
}

TEST_F(Packages, RefusesBadArchives) {
    const Files base = example("plain");
    for (const char* path : {"../x", "/tmp/x", "a/../../x", "..\\x"}) {
        EXPECT_THAT(refusal(zip(base + Files{{path, ""}})), HasSubstr("leaves the archive")) << path;
    }
    EXPECT_THAT(refusal(zip(base + Files{{"up", "-> ."}, {"up/x", ""}})), HasSubstr("both as a folder"));
    EXPECT_THAT(refusal(zip(base + Files{{"./solution.cpp", ""}})), HasSubstr("twice"));
    EXPECT_THAT(refusal(zip({{replaced(std::string(40, 'a'), "a", "a/") + "1.in", ""}})), HasSubstr("deep"));
    EXPECT_THAT(refusal(zip({{"a.zip", contents(zip({{"b.zip", contents(zip(base))}}))}})), HasSubstr("nested"));

    std::string bytes = contents(zip({{"1.in", "1"}, {"1.out", "1"}}));
    EXPECT_THAT(refusal(folder({{"a.zip", bytes.substr(0, 50)}}) / "a.zip"), HasSubstr("cannot open a.zip"));
    constexpr std::size_t size_offset = 24;  // Within an entry of the central directory; 22 in a member's header.
    bytes.replace(22, 4, "\xf0\xff\xff\xf0");
    bytes.replace(bytes.find("PK\1\2") + size_offset, 4, "\xf0\xff\xff\xf0");
    EXPECT_THAT(refusal(folder({{"a.zip", bytes}}) / "a.zip"), HasSubstr("more than 2048 MB"));
}

TEST(Names, MakeIdsAndSortNaturally) {
    EXPECT_EQ(problems::id_from("  A+B Problem!"), "a-b-problem");
    EXPECT_NE(problems::id_from("第1题"), problems::id_from("第1天"));
    EXPECT_EQ(problems::id_from(std::string(99, 'a')).size(), 40U);
    EXPECT_TRUE(naturally_before("t2-9", "t2-010"));
    EXPECT_FALSE(naturally_before("10", "9"));
}

}  // namespace gavel::tests
