#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "web/view/embedded.hpp"
#include "web/view/locale.hpp"
#include "web/view/quantities.hpp"
#include "web/view/reports.hpp"
#include "web/view/template.hpp"

namespace gavel::web {
namespace {

using testing::HasSubstr;

std::string rendered(std::string_view text, const Data& data, Locale locale = Locale::en) {
    return Template{text, locale}.render(data);
}

TEST(Template, EscapesTextAndMarksInvalidUtf8) {
    EXPECT_EQ(rendered("{{a}}|{{{b}}}", {{"a", "<'&\">\xB2中{{b}}"}, {"b", "<i>"}}),
              "&lt;&#39;&amp;&quot;&gt;�中{{b}}|<i>");
}

TEST(Template, AMissingKeyIsAnError) {
    for (const auto* text : {"{{b}}", "{{#b}}{{/b}}", "{{^b}}{{/b}}", "{{a.b}}", "{{>no/such}}", "{{#a}}", "{{/a}}",
                             "{{#a}}{{/b}}", "{{a", "{{#t}}x"}) {
        EXPECT_THROW(rendered(text, {{"a", 1}}), std::logic_error) << text;
    }
}

TEST(Template, SectionsRepeatAndSeeOuterKeys) {
    const Data data{{"unit", "s"}, {"rows", List{Data{{"n", 1}}, Data{{"n", 2.5}}}}, {"words", List{"a", "b", "c"}}};
    EXPECT_EQ(rendered("{{#rows}}{{n}}{{unit}} {{/rows}}{{#words}}{{.}}{{/words}}", data), "1s 2.5s abc");
}

TEST(Template, EmptyValuesSkipASection) {
    for (const auto& value : List{nullptr, false, 0, "", List{}}) {
        EXPECT_EQ(rendered("{{#v}}yes{{/v}}{{^v}}no{{/v}}", {{"v", value}}), "no");
    }
}

TEST(Template, TranslatesAroundItsKeys) {
    EXPECT_EQ(rendered("{{#t}}Sample {{number}}{{/t}}", {{"number", 2}}, Locale::zh_cn), "样例 2");
    EXPECT_EQ(rendered("{{#t}}Sample {{number}}{{/t}}", {{"number", 2}}, Locale::zh_tw), "範例 2");
}

TEST(Template, EveryFileParsesInEveryLanguageAndHasNothingInline) {
    constexpr std::string_view folder = "templates/";
    for (const auto& [path, text] : embedded_files()) {
        if (path.starts_with(folder)) {
            for (const auto& info : locales) {
                EXPECT_NO_THROW(Template(text, info.locale)) << path << " " << info.tag;
            }
            EXPECT_THAT(std::string{text}, Not(testing::ContainsRegex("<script>|<style| style=| on[a-z]+=\""))) << path;
        }
    }
}

TEST(Locale, FollowsTheBrowsersPreference) {
    const std::vector<std::pair<std::string_view, Locale>> cases{
        {"", Locale::en},
        {"de,fr;q=0.9", Locale::en},
        {"zh", Locale::zh_cn},
        {"zh-HK,en;q=0.8", Locale::zh_tw},
        {"zh-Hans-HK", Locale::zh_cn},
        {"ja, en;q=0.5, zh-Hant;q=0.7", Locale::zh_tw},
        {"en-GB,zh-CN", Locale::en},
        {"zh-CN;q=0", Locale::en},
    };
    for (const auto& [header, expected] : cases) {
        EXPECT_EQ(preferred_locale(header), expected) << header;
    }
}

TEST(Reports, AreTranslatedAroundWhatOthersSaid) {
    const std::vector<std::pair<std::string_view, std::string_view>> cases{
        {"uncaught exception (exit status 1)", "未捕获的异常（退出状态 1）"},
        {R"(line 3: expected "killed", found "{0}")", R"(第 3 行：应为 "killed"，实为 "{0}")"},
        {R"(line 1: expected "7", found the end of the output)", R"(第 1 行：应为 "7"，但输出已经结束)"},
        {"on test a, the checker failed: aborted (SIGABRT)\nits words\n",
         "在测试点 a：校验器出错：异常中止（SIGABRT）\nits words\n"},
        {"the checker c.cpp does not compile: c.cpp:1: error", "校验器 c.cpp 无法编译：c.cpp:1: error"},
        {"a.c:1: error (here)\n\n[The compiler reached its time limit of 9 s.]",
         "a.c:1: error (here)\n\n[编译器达到了时间限制（9 秒）。]"},
        {"my own test failed: sorry", "my own test failed: sorry"},
    };
    for (const auto& [english, chinese] : cases) {
        EXPECT_EQ(translate_report(Locale::zh_cn, english), chinese);
        EXPECT_EQ(translate_report(Locale::en, english), english);
    }
}

TEST(Quantities, ReadNaturally) {
    EXPECT_EQ(duration_text(std::chrono::milliseconds{999}), "999 ms");
    EXPECT_EQ(duration_text(std::chrono::milliseconds{2500}), "2.5 s");
    EXPECT_EQ(size_text(mib(256)), "256 MiB");
    EXPECT_EQ(size_text(kib(3300)), "3.2 MiB");
    EXPECT_EQ(score_text(100.0 / 3), "33.33");
    EXPECT_EQ(time_data(Time{std::chrono::hours{1}}, "Asia/Shanghai"),
              (Data{{"iso", "1970-01-01T01:00:00Z"}, {"local", "1970-01-01 09:00:00"}, {"zone", "UTC+08:00"}}));
}

}  // namespace
}  // namespace gavel::web
