#include "judge/pipeline/check/comparison.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <stdexcept>
#include <utility>

#include "judge/pipeline/check/number.hpp"
#include "judge/pipeline/check/printed_numbers.hpp"

namespace gavel::pipeline {
namespace {

constexpr std::size_t answer_buffer_bytes = 64 * 1024;
constexpr ByteSize longest_number = kib(16);

bool is_blank(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

bool same_letter(char a, char b) {
    const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; };
    return lower(a) == lower(b);
}

std::string_view leading_token(std::string_view text) {
    return {text.begin(), std::ranges::find_if(text, is_blank)};
}

std::string quoted_token(const Excerpt& token) {
    constexpr std::size_t shown = 60;
    return fmt::format("\"{}{}\"", token.text.substr(0, shown), token.length > shown ? "..." : "");
}

bool within_tolerance(const ComparisonRules& rules, long double value, long double target) {
    const long double error = std::abs(value - target);
    return std::isfinite(error) &&
           ((rules.absolute_tolerance && error <= *rules.absolute_tolerance) ||
            (rules.relative_tolerance && error <= *rules.relative_tolerance * std::abs(target)));
}

// For tokens that differ as text.
bool numbers_agree(const ComparisonRules& rules, const Excerpt& found, const Excerpt& expected) {
    if (found.is_cut() || expected.is_cut()) {
        return false;
    }
    const bool tolerant = rules.absolute_tolerance || rules.relative_tolerance;
    const auto value = tolerant ? decimal_number(found.text) : std::nullopt;
    const auto target = tolerant ? decimal_number(expected.text) : std::nullopt;
    if (value && target) {
        return within_tolerance(rules, *value, *target);
    }
    return rules.numbers && same_but_for_numbers(found.text, expected.text,
                                                 [&](const PrintedNumber& given, const PrintedNumber& wanted) {
                                                     return tolerant
                                                                ? within_tolerance(rules, given.value(), wanted.value())
                                                                : same_number(*rules.numbers, given, wanted);
                                                 });
}

}  // namespace

ComparisonRules comparison_rules(const std::vector<std::string>& flags) {
    ComparisonRules rules;
    for (std::size_t i = 0; i < flags.size(); ++i) {
        const std::string& flag = flags[i];
        const auto tolerance = [&] {
            const auto number = ++i < flags.size() ? decimal_number(flags[i]) : std::nullopt;
            if (!number || *number < 0) {
                throw bad_input("the comparison flag {0} needs a number, such as 1e-6", flag);
            }
            return number;
        };
        if (flag == "case_sensitive") {
            rules.case_sensitive = true;
        } else if (flag == "words_by_line") {
            rules.line_by_line = rules.any_spaces = true;
        } else if (flag == "any_empty_lines") {
            rules.any_empty_lines = true;
        } else if (flag == "same_line_count") {
            rules.same_line_count = true;
        } else if (flag == "optional_last_line_end") {
            rules.optional_last_line_end = true;
        } else if (flag == "space_change_sensitive") {
            rules.space_change_sensitive = true;
        } else if (flag == "line_by_line") {
            rules.line_by_line = true;
        } else if (const auto numbers = problems::numbers_named(flag)) {
            rules.numbers = numbers;
        } else if (flag == "float_absolute_tolerance") {
            rules.absolute_tolerance = tolerance();
        } else if (flag == "float_relative_tolerance") {
            rules.relative_tolerance = tolerance();
        } else if (flag == "float_tolerance") {
            rules.absolute_tolerance = rules.relative_tolerance = tolerance();
        } else {
            throw bad_input("the default comparison has no flag {0}", flag);
        }
    }
    return rules;
}

Comparison::Comparison(const ComparisonRules& rules, const std::filesystem::path& answer)
    : rules_{rules},
      file_{answer, std::ios::binary},
      buffer_{std::make_unique_for_overwrite<char[]>(answer_buffer_bytes)} {
    if (!file_) {
        throw std::runtime_error{"cannot open " + answer.string()};
    }
    file_.exceptions(std::ios::badbit);
}

bool Comparison::accepts(const ComparisonRules& rules, std::string_view output, std::string_view answer) {
    Comparison comparison{rules};
    comparison.unread_ = answer;
    comparison.feed(output);
    return !comparison.finish();
}

std::string_view Comparison::answer() {
    if (unread_.empty() && buffer_ && !file_.eof()) {
        file_.read(buffer_.get(), answer_buffer_bytes);
        unread_ = {buffer_.get(), static_cast<std::size_t>(file_.gcount())};
    }
    return unread_;
}

void Comparison::Gap::add(char blank) {
    begun = true;
    if (blank == '\n') {
        ++line_ends;
        last_line = {.limit = last_line.limit};
    } else {
        last_line.add({&blank, 1});
    }
}

bool Comparison::gaps_match(const Gap& found, const Gap& expected) const {
    const bool lines = rules_.any_empty_lines ? at_line_start_ || (found.line_ends > 0) == (expected.line_ends > 0)
                                              : found.line_ends == expected.line_ends;
    return lines && (rules_.any_spaces || (found.last_line.length == expected.last_line.length &&
                                           found.last_line.text == expected.last_line.text));
}

Comparison::Gap Comparison::skip_answer_space() {
    Gap gap;
    while (!rules_.space_change_sensitive && !answer().empty() && is_blank(unread_.front())) {
        gap.add(unread_.front());
        unread_.remove_prefix(1);
    }
    return gap;
}

void Comparison::read_rest_of_expected() {
    for (auto rest = leading_token(answer()); !rest.empty(); rest = leading_token(answer())) {
        expected_.add(rest);
        unread_.remove_prefix(rest.size());
    }
}

void Comparison::feed(std::string_view output) {
    last_fed_ = output.empty() ? last_fed_ : output.back();
    while (!output.empty() && !difference_) {
        if (!in_token_ && !gap_.begun) {
            skip_identical(output);
        }
        if (output.empty()) {
            return;
        }
        if (!is_blank(output.front())) {
            take_token(output);
        } else if (in_token_) {
            end_token();
        } else {
            take_space(output);
        }
    }
}

// Whole tokens that are the same byte for byte pass under every rule, and most right outputs hold nothing else.
void Comparison::skip_identical(std::string_view& output) {
    std::string_view same = output.substr(0, answer().size());
    same = {same.begin(), std::mismatch(same.begin(), same.end(), unread_.begin()).first};
    while (!same.empty() && !is_blank(same.back())) {
        same.remove_suffix(1);
    }
    const auto last_token = std::find_if_not(same.rbegin(), same.rend(), is_blank);
    at_line_start_ =
        std::find(same.rbegin(), last_token, '\n') != last_token || (at_line_start_ && last_token == same.rend());
    line_ += std::count(same.begin(), same.end(), '\n');
    output.remove_prefix(same.size());
    unread_.remove_prefix(same.size());
}

void Comparison::take_space(std::string_view& output) {
    if (rules_.space_change_sensitive) {
        if (!answer().starts_with(output.front())) {
            differ(say("the white space differs"));
            return;
        }
        unread_.remove_prefix(1);
    } else if (rules_.line_by_line) {
        gap_.add(output.front());
    }
    line_ += output.front() == '\n' ? 1 : 0;
    output.remove_prefix(1);
}

bool Comparison::begin_token() {
    const Gap expected = skip_answer_space();
    if (!answer().empty() && is_blank(unread_.front())) {
        differ(say("the white space differs"));
    }
    in_token_ = true;
    same_so_far_ = true;
    found_ = expected_ = {.limit = longest_number};
    const bool matches = !rules_.line_by_line || gaps_match(std::exchange(gap_, {}), expected);
    at_line_start_ = false;
    return matches || (answer().empty() && !rules_.same_line_count);
}

void Comparison::take_token(std::string_view& output) {
    if (!in_token_ && !begin_token()) {
        differ(say("the lines or the spaces in them differ"));
    }
    std::string_view piece = leading_token(output);
    output.remove_prefix(piece.size());
    found_.add(piece);
    while (same_so_far_ && !piece.empty()) {
        const std::string_view wanted = leading_token(answer().substr(0, piece.size()));
        const std::string_view given = piece.substr(0, wanted.size());
        same_so_far_ = !wanted.empty() &&
                       (rules_.case_sensitive ? wanted == given : std::ranges::equal(wanted, given, same_letter));
        expected_.add(wanted);
        unread_.remove_prefix(wanted.size());
        piece.remove_prefix(wanted.size());
    }
}

void Comparison::end_token() {
    in_token_ = false;
    read_rest_of_expected();
    if (expected_.length == 0) {
        differ(say("expected the end of the output, found {0}", quoted_token(found_)));
    } else if (!(same_so_far_ && found_.length == expected_.length) && !numbers_agree(rules_, found_, expected_)) {
        differ(say("expected {0}, found {1}", quoted_token(expected_), quoted_token(found_)));
    }
}

void Comparison::differ(const Message& what) {
    if (!difference_) {
        difference_ = say("line {0}: {1}", line_, what);
    }
}

std::optional<Message> Comparison::finish() {
    if (rules_.optional_last_line_end && last_fed_ != '\n') {
        feed("\n");
    }
    if (in_token_) {
        end_token();
    }
    if (!difference_) {
        const bool same_gap = begin_token();
        read_rest_of_expected();
        if (expected_.length > 0) {
            differ(say("expected {0}, found the end of the output", quoted_token(expected_)));
        } else if (!same_gap) {
            differ(say("the line ends at the end of the output differ"));
        }
    }
    return difference_;
}

}  // namespace gavel::pipeline
