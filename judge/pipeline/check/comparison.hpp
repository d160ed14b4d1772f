// The default comparison of the ICPC package format, and our own rules, as a stream: memory does not grow with the
// data.
#pragma once

#include <filesystem>
#include <fstream>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "judge/pipeline/runner.hpp"
#include "problems/comparison_flags.hpp"
#include "support/refusal.hpp"

namespace gavel::pipeline {

struct ComparisonRules {
    bool case_sensitive = false;
    bool space_change_sensitive = false;
    bool line_by_line = false;  // Our own: white space counts, but not at the end of a line or of the output.
    std::optional<problems::Numbers> numbers;  // Our own too: set by `auto`. A tolerance overrules it.
    std::optional<long double> absolute_tolerance;
    std::optional<long double> relative_tolerance;

    // Other judges' ways. The first three vary line_by_line.
    bool any_spaces = false;  // Within a line.
    bool any_empty_lines = false;
    bool same_line_count = false;         // Line ends count at the end of the output too.
    bool optional_last_line_end = false;  // Where every space counts.
};

// Throws Refused, naming the flag, for one that is unknown or lacks its number.
[[nodiscard]] ComparisonRules comparison_rules(const std::vector<std::string>& flags);

class Comparison {
public:
    Comparison(const ComparisonRules& rules, const std::filesystem::path& answer);

    // The output may be split anywhere.
    void feed(std::string_view output);
    // The first difference in words, or nothing when the output is right.
    [[nodiscard]] std::optional<Message> finish();

    // For texts that are at hand, such as two lines on a page.
    [[nodiscard]] static bool accepts(const ComparisonRules& rules, std::string_view output, std::string_view answer);

private:
    explicit Comparison(const ComparisonRules& rules) : rules_{rules} {}

    // The white space between two tokens, as far as it counts line by line.
    struct Gap {
        std::uint64_t line_ends = 0;
        Excerpt last_line{.limit = kib(16)};
        bool begun = false;

        void add(char blank);
    };

    // The buffered part of the answer that is not yet used; empty only at its end.
    [[nodiscard]] std::string_view answer();
    Gap skip_answer_space();
    [[nodiscard]] bool gaps_match(const Gap& found, const Gap& expected) const;
    void read_rest_of_expected();

    // Each of these takes what it has dealt with off the front of `output`.
    void skip_identical(std::string_view& output);
    void take_space(std::string_view& output);
    void take_token(std::string_view& output);

    // Returns false if the white space before it differs.
    bool begin_token();
    void end_token();
    void differ(const Message& what);

    ComparisonRules rules_;
    std::ifstream file_;
    std::unique_ptr<char[]> buffer_;
    std::string_view unread_;

    std::uint64_t line_ = 1;  // Of the output.
    bool in_token_ = false;
    bool at_line_start_ = true;  // Before `gap_`, both sides have only blanks on their line.
    char last_fed_ = '\n';
    bool same_so_far_ = true;
    Gap gap_;  // Of the output, since its last token.
    Excerpt found_;
    Excerpt expected_;
    std::optional<Message> difference_;
};

}  // namespace gavel::pipeline
