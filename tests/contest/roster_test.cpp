#include "judge/sheets/roster.hpp"

#include <fmt/ranges.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "judge/sheets/number_format.hpp"
#include "judge/sheets/person_names.hpp"
#include "judge/sheets/spreadsheet.hpp"
#include "support/archive.hpp"
#include "support/refusal.hpp"
#include "support/strings.hpp"
#include "tests/contest/records.hpp"
#include "tests/problems/bundle.hpp"
#include "tests/support/paths.hpp"

namespace gavel::contest {
namespace {

std::string listed(std::string_view bytes, const std::string& encoding = "") {
    std::string text;
    for (const auto& entry : sheets::parse_roster(bytes, encoding).entries) {
        text += fmt::format("[{}|{}|{}]", entry.user, entry.display_name, entry.group.value_or("-"));
    }
    return text;
}

TEST(Roster, ReadsWhatSpreadsheetsSave) {
    for (const std::string_view saved : {
             "username,name,class\nli,\"李雷, Jr\",3A\nbo,,3B",
             "\ufeffusername,name,org\r\nli,\"李雷, Jr\",3A\r\nbo,,3B\r\n",
             "username,name,class\rli,\"李雷, Jr\",3A\rbo,,3B\r",
             "sep=;\nClass;User Name;Display_Name\n3A;li;李雷, Jr\n3B;bo;\n",
             "学号\t姓名\t班级\nli\t李雷, Jr\t3A\nbo\t\t3B\n",
             "Spring, 2027,,\nName\n\n,No.,帳號,姓名,班級,\n,1, li\u00a0,\"李雷, Jr\",3A,\n,,,,\n\n,2,bo,,3B,\n",
             "name,display name,school,class\nli,\"李雷, Jr\",X,3A\nname,display name,school,class\nbo,,X,3B\n",
         }) {
        EXPECT_EQ(listed(saved), "[li|李雷, Jr|3A][bo||3B]") << saved;
    }
    EXPECT_EQ(listed("login,Surname,First name\nal,Lee,\"A \"\"B\"\"\"\n"), "[al|A \"B\" Lee|-]");
    EXPECT_EQ(listed("user,name,class\nal,\"A\r\nB\tC\",3\u00a0A\n"), "[al|A B C|3 A]");
    EXPECT_THAT(sheets::parse_roster("user,phone\nli,x", "").unused_columns, testing::ElementsAre("phone"));
}

TEST(Roster, ReadsWhatPlatformsExport) {
    const std::vector<std::pair<std::string_view, std::string_view>> cases{
        {"Student;ID;SIS Login ID;Section;A (1)\n;;;;Muted\n  Points Possible;;;;1,50\nLee, Al;7;al;Sets and "
         "Logic;1,00\n",
         "al|Al Lee|||7|Sets and Logic"},
        {"LastName,FirstName,ID,SIS User ID,SIS Login ID,Integration ID,Section\n    Points Possible\n"
         "Lee,Al,7,01,,x,S\nAlumno,Un,9,,0123456789abcdef0123456789abcdef01234567,,S\n",
         "01|Al Lee||01|7|S"},
        {"Student,ID,Section\nPoints Possible\n\"李, 雷\",7.0,S\n\"Student, Test\",9,S\n", "7|李雷|||7|S"},
        {"First name,Surname,ID number,Institution,Department,Email address,Quiz: A "
         "(Real)\nAl,Lee,01,,,al@x.example,-\n",
         "al@x.example|Al Lee|al@x.example|01||"},
        {"First name,Last name,Username,Email address,Groups\nAl,Lee,lee,al@x.example,\"A, B and C\"\n",
         "lee|Al Lee|al@x.example|||A/B and C"},
        {"First name,Last name,ID number\nAl,Lee,01\n", "01|Al Lee||01||"},
        {"名字,姓氏,电子邮件地址,小组\n雷,李,li@x.example,一组\n", "li@x.example|李雷|li@x.example|||一组"},
        {"姓氏,名字,學號,電子郵件信箱\n李,雷,01,li@x.example\n", "01|李雷|li@x.example|01||"},
        {"Name,E-mail\nAl Lee,al@x.example\n", "al@x.example|Al Lee|al@x.example|||"},
        {"Name,E-mail\nlee,al@x.example\n", "lee||al@x.example|||"},
        {"username,学号,email\nlee,1,#N/A\n", "lee||?|||"},
    };
    for (const auto& [saved, expected] : cases) {
        const auto entries = sheets::parse_roster(saved, "").entries;
        ASSERT_EQ(entries.size(), 1U) << saved;
        const auto& entry = entries.front();
        EXPECT_EQ(fmt::format("{}|{}|{}|{}|{}|{}", entry.user, entry.display_name, entry.school.email,
                              entry.school.student_number, entry.school.platform_id, fmt::join(entry.sections, "/")),
                  expected);
    }
}

TEST(Roster, ReadsATeamFromEachRowThatHasMemberColumns) {
    const auto teams = [](std::string_view bytes) {
        std::string text;
        for (const auto& team : sheets::parse_roster(bytes, "").teams) {
            text += fmt::format("[{}|{}", team.id, team.name);
            for (const auto& member : team.members) {
                text += fmt::format("|{}{}", member.user, member.display_name);
            }
            text += "]";
        }
        return text;
    };
    for (const std::string_view saved : {
             "team,member1,member2\nRed Pandas,li,bo\nOwls,al,\n",
             "\ufeffTeam Name;Member 1;Member 2\r\nRed Pandas; li;bo\r\n;;\r\nOwls;;al\r\n",
             "队名\t队员\t队员\nRed Pandas\tli\tbo\nOwls\tal\n",
             "name,members\nRed Pandas,\"li, bo\"\nOwls,al\n",
         }) {
        EXPECT_EQ(teams(saved), "[|Red Pandas|li|bo][|Owls|al]") << saved;
    }
    EXPECT_EQ(teams("team,name,member 1,member 1 name\nred,Pandas,li,Lei"), "[red|Pandas|liLei]");
    EXPECT_EQ(listed("username,team,member1\nt1,Owls,Al Lee"), "[t1|Owls|-]");
    EXPECT_THROW(teams("team,member1\nOwls,"), Refused);
    EXPECT_THROW(teams("team,member1\nOwls,al\nowls,bo"), Refused);
}

TEST(Roster, KnowsANameInAnotherSpelling) {
    EXPECT_TRUE(sheets::is_same_name("Zoë Müller", "Zoe\u0308  MÜLLER"));
    EXPECT_TRUE(sheets::is_same_name("李\u3000雷", "李雷"));
    EXPECT_TRUE(sheets::is_same_name("雷 李", "李雷"));
    EXPECT_FALSE(sheets::is_same_name("Kim Lee", "Lee Kim"));
    EXPECT_FALSE(sheets::is_same_name("Zoë Müller", "Zoë Muller"));
}

TEST(Roster, TakesAnyEncodingByName) {
    EXPECT_EQ(listed("user,name\nli,\xc0\xee\xc0\xd7\n", "GBK"), "[li|李雷|-]");
    EXPECT_EQ(listed("user,name\nli,\xa7\xf5\xb9\x70\n", "big5"), "[li|李雷|-]");
    EXPECT_EQ(listed(std::string_view{"\xff\xfei\0d\0\n\0a\0", 10}, "UTF-16"), "[a||-]");
}

std::string workbook_with(std::string_view from = "<>", std::string_view to = "") {
    const TemporaryDirectory folder;
    const std::string parts = read_file(tests::source_directory() / "tests/fuzz/seeds/contest/workbook");
    ZipWriter zip{folder.path() / "class.xlsx"};
    for (const auto& [name, text] : tests::unbundle(replaced(parts, from, to))) {
        zip.add(name, text);
    }
    zip.finish();
    return read_file(folder.path() / "class.xlsx");
}

TEST(Roster, ReadsAWorkbookAsItIsShown) {
    EXPECT_EQ(listed(workbook_with()), "[202700010001|李雷|3A][007|Bo Li|][00042||3B]");
    EXPECT_THAT(sheets::parse_roster(workbook_with(), "").unused_sheets, testing::ElementsAre("Notes"));
    EXPECT_EQ(listed(workbook_with(), "GBK"), listed(workbook_with()));
}

TEST(Roster, AMergedCellBelongsToEachOfItsRows) {
    const std::string_view merged =
        R"(</sheetData><mergeCells><mergeCell ref="A1:D1"/><mergeCell ref="D4:D6"/></mergeCells></w)";
    EXPECT_EQ(listed(workbook_with("</sheetData></w", merged)), "[202700010001|李雷|3A][007|Bo Li|3A][00042||3B]");
}

TEST(Roster, NumbersAreShownByTheirFormat) {
    const std::vector<std::tuple<double, std::string_view, std::string_view>> cases{
        {8.1999999999999993, "General", "8.2"},
        {202700010001, "@", "202700010001"},
        {7, R"("S"000)", "S007"},
        {1234, R"(\S000)", "S1234"},
        {8.1, "0.00_ ", "8.10"},
        {2.5, "0_);[Red](0)", "3"},
        {70012, "00-000", "70-012"},
        {3, R"(General"班")", "3班"},
        {0, "0", "0"},
        {7, "##0", "7"},
        {46082, "yyyymmdd", "?"},
        {46082, "d-mmm", "?"},
        {1234, "#,##0", "?"},
        {0.5, "0%", "?"},
        {3, "[DBNum1]General", "?"},
        {46082, "", "?"}};
    for (const auto& [number, code, shown] : cases) {
        EXPECT_EQ(sheets::formatted_number(number, code).value_or("?"), shown) << code;
    }
    EXPECT_EQ(sheets::formatted_text("7", R"("S"@)"), "S7");
    EXPECT_EQ(sheets::formatted_text("7", R"(General"班")"), "7");
}

TEST(Roster, NamesACellThatItCannotReadAndNeeds) {
    const std::string_view class_cell = R"(<c r="D7" t="str"><v>3B</v></c>)";
    for (const auto& [saved, cell] : std::vector<std::pair<std::string, std::string>>{
             {workbook_with(R"(<xf numFmtId="164"/>)", R"(<xf numFmtId="16"/>)"), "B7"},
             {workbook_with(class_cell, R"(<c r="D7" t="e"><v>#N/A</v></c>)"), "D7"},
             {workbook_with(class_cell, R"(<c r="D7"><f>A1</f></c>)"), "D7"},
             {"id,name\nli,#N/A\n", "B2"}}) {
        EXPECT_THAT(complaint_of([bytes = saved] { return listed(bytes); }), testing::HasSubstr("the cell " + cell));
    }
    EXPECT_EQ(listed(workbook_with(R"(<c r="B5")", R"(<c r="A5" t="e"><v>#N/A</v></c><c r="B5")")),
              listed(workbook_with()));
}

TEST(Roster, RefusesIdsThatASpreadsheetRounded) {
    for (const std::string& saved : {std::string{"id\n2.027E+11\n2.027E+11"}, std::string{"id;name\n2,03E+11;a"},
                                     workbook_with("2.02700010001E11", "110101202701011000")}) {
        EXPECT_THAT([&] { listed(saved); },
                    testing::ThrowsMessage<Refused>(testing::HasSubstr("a spreadsheet rounded")));
    }
    EXPECT_EQ(listed("id\n12e3"), "[12e3||-]");
}

TEST(Roster, NamesWhatIsWrong) {
    const std::vector<std::pair<std::string_view, std::string_view>> cases{
        {"user,name\nli,\xc0\xee\xc0\xd7\n", "--encoding"},
        {std::string_view{"i\0d\0\n\0a\0", 8}, "--encoding"},
        {"li,Li\nbo,Bo\n", "no header row"},
        {"", "no header row"},
        {"user,name\n", "no users"},
        {"user,name,Name\nli,a,b\n", "two columns"},
        {"Title\r\n\r\nuser,name\r\nli,\"two\r\nlines\"\r\n,Bo\r\n", "Line 6: the user name is missing"},
        {"user\nli\nbo\nLI\n", "Line 4: \"LI\" is already on line 2"},
        {"user,name\nli,Li, Jr\n", "Line 2 has more cells"},
        {"user,name\nli,\"Li\nbo,Bo\n", "Line 2: a quotation mark"},
    };
    for (const auto& [bytes, cause] : cases) {
        EXPECT_THAT(complaint_of([text = bytes] { return sheets::parse_roster(text, ""); }), testing::HasSubstr(cause));
    }
    EXPECT_THAT(complaint_of([] { return sheets::parse_roster("user\nli", "nonesuch"); }),
                testing::HasSubstr("not an encoding"));
}

TEST(Spreadsheet, GivesExcelNoFormula) {
    auto record = record_of(2, {tried('a', 'A', 5min, Verdict::wrong_answer), tried('a', 'A', 9min, Verdict::accepted),
                                tried('b', 'B', 9min, {})});
    record.entrants[0].name = "=HYPERLINK(\"x\")";
    record.entrants[1].name = "李雷;=1";
    record.entrants[1].group = " @x";
    EXPECT_EQ(standings_csv(standings(record), record.contest),
              "\ufeffrank,id,name,solved,penalty,score,class,A,B,C\r\n"
              "1,a,\"'=HYPERLINK(\"\"x\"\")\",1,29,1,,9 min (2 tries),,\r\n"
              "2,b,\"李雷;=1\",0,0,0,' @x,,(1 pending),\r\n");
}

}  // namespace
}  // namespace gavel::contest
