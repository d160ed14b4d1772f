// Takes the formulas out of Markdown before it is parsed, and puts them into the HTML afterwards. The parser knows
// only two of the ways to write them, and takes "$5 and $6" for one.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gavel::problems {

class MarkdownMath {
public:
    // Finds $x$, $$$x$$$ and \(x\), and for display $$x$$, $$$$$$x$$$$$$ and \[x\].
    explicit MarkdownMath(std::string_view markdown);

    // With a word in the place of each formula.
    [[nodiscard]] const std::string& text() const { return text_; }
    // Each such word becomes an <x-equation>, or in code and inside a tag what was written. Empty if that would
    // be longer than `most`.
    [[nodiscard]] std::optional<std::string> put_back(std::string_view html, std::size_t most) const;

private:
    struct Formula {
        std::string written;
        std::string tex;
        bool display = false;
    };

    std::string text_;
    std::vector<Formula> formulas_;
};

}  // namespace gavel::problems
