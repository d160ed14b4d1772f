#include "problems/markdown/markdown.hpp"

#include <gmock/gmock.h>

#include <regex>

#include "support/refusal.hpp"

namespace gavel::problems {
namespace {

using testing::HasSubstr;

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
        {"One[^a], not [^0-9].\n[^a]: Note.\n",
         "<p>One<x-equation>{}^{1}</x-equation>, not [^0-9].</p>\n<p><x-equation>{}^{1}</x-equation> Note.</p>"},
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

TEST(Markdown, IsRefusedWhereItWouldGrowPastTheLimit) {
    const auto times = [](int count, const std::string& text) {
        std::string all;
        for (int i = 0; i < count; ++i) {
            all += text;
        }
        return all;
    };
    const std::string long_word(60'000, 'a');
    const std::vector<std::pair<std::string_view, std::string>> cases{
        {"one address for many links", "[x]: http://" + long_word + "\n\n" + times(20'000, "[x] ")},
        {"one title for many pictures", "[x]: a.png '" + long_word + "'\n\n" + times(20'000, "![x] ")},
        {"one formula in many titles", "[x]: a '$" + long_word + "$'\n\n" + times(2'000, "[x] ")},
        {"cells that fill up short rows",
         times(100, "|a") + "|\n" + times(100, "|---") + "|\n" + times(20'000, "|b|\n")},
    };
    for (const auto& [kind, markdown] : cases) {
        EXPECT_THROW(check_markdown(markdown), Refused) << kind;
    }
    EXPECT_NO_THROW(check_markdown(times(2'000, "A *long* statement with [a link](b) and $x^2$.\n\n")));
}

}  // namespace
}  // namespace gavel::problems
