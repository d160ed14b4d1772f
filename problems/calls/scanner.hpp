// The words of the notation: names, numbers, quoted text and punctuation.
#pragma once

#include <string_view>

#include "problems/calls/value.hpp"
#include "support/refusal.hpp"

namespace gavel::problems::calls {

// Each step first skips blanks. Inside brackets, line ends and comments are blanks too.
class Scanner {
public:
    explicit Scanner(std::string_view text) : all_{text}, rest_{text} {}

    [[nodiscard]] std::string_view rest() const { return rest_; }
    // A null character at the end.
    [[nodiscard]] char peek();
    [[nodiscard]] bool accept(char mark);
    void expect(char mark);
    [[nodiscard]] bool open(char bracket);
    [[nodiscard]] bool close(char bracket);
    [[nodiscard]] bool at_line_end();
    // What is left of the line, whose end is skipped.
    std::string_view finish_line();

    // Empty if none stands here.
    [[nodiscard]] std::string_view name();
    // The same, if "=" follows, which is skipped.
    [[nodiscard]] std::string_view name_and_equals();
    [[nodiscard]] std::optional<Value> number();
    [[nodiscard]] std::optional<Value> text();

    // With the number of the line.
    [[nodiscard]] Refused mistake(const Message& what) const;
    // Names what stands here if that is a common slip, and otherwise says what was expected.
    [[nodiscard]] Refused unexpected(const Message& expectation);

private:
    void skip_blanks();
    void read_escape(std::string& bytes);

    std::string_view all_, rest_;
    std::vector<std::string_view> open_;  // The text from each open bracket on.
};

}  // namespace gavel::problems::calls
