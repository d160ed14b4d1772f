#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "web/view/embedded.hpp"
#include "web/view/locale.hpp"
#include "web/view/quantities.hpp"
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

TEST(Messages, AreTranslatedAroundWhatOthersSaid) {
    const Message failure = say("{0} failed: {1}", say("the checker"), say("{0} ({1})", say("aborted"), "SIGABRT"));
    const Message said = say("on test {0}, {1}", "killed", joined({failure, {}, as_message("exit status {0}")}, "\n"));
    EXPECT_EQ(said.translated([](const std::string& english) { return translate(Locale::zh_cn, english); }),
              "在测试点 killed：校验器出错：异常中止（SIGABRT）\nexit status {0}");
    EXPECT_EQ(said.english(), "on test killed, the checker failed: aborted (SIGABRT)\nexit status {0}");
}

TEST(Quantities, ReadNaturally) {
    EXPECT_EQ(duration_text(std::chrono::milliseconds{999}), "999 ms");
    EXPECT_EQ(duration_text(std::chrono::milliseconds{2500}), "2.5 s");
    EXPECT_EQ(size_text(mib(256)), "256 MB");
    EXPECT_EQ(size_text(mib(2048)), "2 GB");
    EXPECT_EQ(size_text(mib(1100)), "1100 MB");
    EXPECT_EQ(size_text(kib(3300)), "3.2 MB");
    EXPECT_EQ(score_text(100.0 / 3), "33.33");
}

}  // namespace
}  // namespace gavel::web
