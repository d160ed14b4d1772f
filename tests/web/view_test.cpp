#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <regex>

#include "web/view/embedded.hpp"
#include "web/view/locale.hpp"
#include "web/view/markdown.hpp"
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

TEST(Markdown, RendersAStatement) {
    const std::vector<std::pair<std::string_view, std::string>> cases{
        {"$a_i < b_i * c_i$", "<x-equation>a_i &lt; b_i * c_i</x-equation>"},
        {"$$x$$", R"(<x-equation type="display">x</x-equation>)"},
        {"![map](pictures/a.svg)", R"(<img src="/base/pictures/a.svg" alt="map">)"},
        {"[a](https://example.org/?a=1&b)", R"(<a href="https://example.org/?a=1&amp;b">)"},
        {"# A\n## B", "<h2>A</h2>\n<h3>B</h3>"},
        {"\xEF\xBB\xBF### A\r\ntext\r\n", "<h2>A</h2>\n<p>text</p>"},
        {"a|b\n---|---\n1|2", "<td>2</td>"},
        {"<script>x</script>", "&lt;script&gt;"},
    };
    for (const auto& [markdown, expected] : cases) {
        EXPECT_THAT(markdown_to_html(markdown, "/base/"), HasSubstr(expected));
    }
}

TEST(Markdown, TellsMathFromProseAndCode) {
    // Below, math is between ⟨ ⟩, and display math between ⟪ ⟫.
    const std::vector<std::pair<std::string_view, std::string>> cases{
        {"$$$n$$$ and $$$a_i$$$$$$b_i$$$", "⟨n⟩ and ⟨a_i⟩⟨b_i⟩"},
        {"$$$$$$x$$$$$$", "⟪x⟫"},
        {R"(\(1 \le n\), \(k\), print \[\sum_i a_i\])", R"(⟨1 \le n⟩, ⟨k⟩, print ⟪\sum_i a_i⟫)"},
        {"\\[\nx + y\n\\]", "⟪\nx + y\n⟫"},
        {R"(a\[i\] and \[a\_1, 5\] and \\(x\\))", R"(a[i] and [a_1, 5] and \(x\))"},
        {"One costs $5 and another $6.", "One costs $5 and another $6."},
        {"$5-$6, or $7 for $n$", "$5-$6, or $7 for ⟨n⟩"},
        {"5$ or 6$", "5$ or 6$"},
        {"US$ 5 or US$ 6", "US$ 5 or US$ 6"},
        {R"(\$a\$ and $\$5$)", R"($a$ and ⟨\$5⟩)"},
        {"$ n $ 个数，$5$ 行，第$i$行 $a$$b$", "⟨ n ⟩ 个数，⟨5⟩ 行，第⟨i⟩行 ⟨a⟩⟨b⟩"},
        {R"(3$\times$4 and $2 \le n $)", R"(3⟨\times⟩4 and ⟨2 \le n ⟩)"},
        {"`$a$ < \\(b\\)`, `$` and `$`", "<code>$a$ &lt; \\(b\\)</code>, <code>$</code> and <code>$</code>"},
        {"```\n$x$\n```\n$y$", "$x$\n</code></pre>\n<p>⟨y⟩"},
        {"a $ sign\n\nand $ another", "<p>a $ sign</p>\n<p>and $ another</p>"},
        {"a|b\n---|---\n$|x|$|$5", "<td>⟨|x|⟩</td>\n<td>$5</td>"},
        {"> $$a\n> b$$", "⟪a\n b⟫"},
        {"![$n$](a.png)", R"(alt="$n$")"},
        {"**$n$**个", "<strong>⟨n⟩</strong>个"},
    };
    for (const auto& [markdown, expected] : cases) {
        auto html = markdown_to_html(markdown, "/");
        html = std::regex_replace(html, std::regex{"<x-equation>([^<]*)</x-equation>"}, "⟨$1⟩");
        html = std::regex_replace(html, std::regex{R"(<x-equation type="display">([^<]*)</x-equation>)"}, "⟪$1⟫");
        EXPECT_THAT(html, HasSubstr(expected)) << markdown;
    }
}

TEST(Markdown, BoldBesideChinesePunctuationIsBold) {
    const std::vector<std::pair<std::string_view, std::string>> cases{
        {"**注意：**答案", "<p><strong>注意：</strong>答案</p>"},
        {"输出**“YES”**即可", "<p>输出<strong>“YES”</strong>即可</p>"},
        {"**注意:**答案，**不要**换行。**提示**：无",
         "<p><strong>注意:</strong>答案，<strong>不要</strong>换行。<strong>提示</strong>：无</p>"},
        {"**注：**n 很大", "<p><strong>注：</strong>n 很大</p>"},
        {"用**`long`**存", "<p>用<strong><code>long</code></strong>存</p>"},
        {"~~（旧）~~新", "<p><del>（旧）</del>新</p>"},
        {"`好：**的`", "<p><code>好：**的</code></p>"},
        {"(a)**b and c**(d)", "<p>(a)<strong>b and c</strong>(d)</p>"},
    };
    for (const auto& [markdown, expected] : cases) {
        EXPECT_EQ(markdown_to_html(markdown, "/"), expected + "\n");
    }
}

TEST(Markdown, NoLinkRunsScript) {
    for (const auto* markdown :
         {"[a](javascript:x)", "[a](JavaScript:x)", "[a](java&#115;cript&colon;x)", "<javascript:x>",
          "[a](<java\tscript:x>)", "[a](data:text/html,x)", "[a]\n\n[a]: vbscript:x"}) {
        EXPECT_THAT(markdown_to_html(markdown, "/"), HasSubstr(R"(href="#")")) << markdown;
    }
}

TEST(Markdown, TellsWhenItHoldsHtml) {
    EXPECT_EQ(markdown_with_raw_html("`vector<int>` and $a<b>c$ and 1 < 2"), std::nullopt);
    EXPECT_EQ(markdown_with_raw_html("10<sup>9</sup>"), "<p>10<sup>9</sup></p>\n");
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
