#include "judge/pipeline/check/checker_findings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <fstream>

#include "judge/pipeline/check/number.hpp"
#include "support/strings.hpp"

namespace gavel::pipeline {
namespace {

// Empty when the checker left no such file.
std::optional<std::string> feedback_text(const std::filesystem::path& file) {
    std::ifstream stream{file, std::ios::binary};
    if (!stream) {
        return std::nullopt;
    }
    std::string text(kib(4).bytes, '\0');
    text.resize(stream.read(text.data(), std::ssize(text)).gcount());
    return brief(text);
}

// Empty when `points` is not a number of points.
std::optional<double> fraction_of(const std::string& points, double worth) {
    const auto number = decimal_number(points);
    if (!number || *number < 0) {
        return std::nullopt;
    }
    return worth > 0 ? std::min(1.0, static_cast<double>(*number) / worth) : *number > 0 ? 1 : 0;
}

// Empty unless `ratio` is like "3/10", and from 0 to 1.
std::optional<double> fraction_in(std::string_view ratio) {
    const auto part = number_in(take_until(ratio, "/"));
    const auto whole = number_in(ratio);
    if (!part || !whole || *part < 0 || *whole <= 0 || *part > *whole) {
        return std::nullopt;
    }
    return *part / *whole;
}

// Anything short of full points is a wrong answer.
std::optional<Finding> scored_finding(std::optional<double> fraction, const std::string& message) {
    if (!fraction) {
        return std::nullopt;
    }
    const bool full = *fraction > 1 - 1e-6;
    return Finding{full ? Verdict::accepted : Verdict::wrong_answer, as_message(message), full ? 1 : *fraction};
}

std::string first_word(std::string_view text) {
    text = trimmed(text);
    return std::string{text.substr(0, text.find_first_of(" \t\r\n)"))};
}

// The word after `label` on the first line that starts with it.
std::optional<std::string> word_after(std::string_view label, std::string_view text) {
    while (!text.empty()) {
        if (const std::string_view line = take_until(text, "\n"); line.starts_with(label)) {
            return first_word(line.substr(label.size()));
        }
    }
    return std::nullopt;
}

// Where a checker says apart whether a test passes and what it earns. One that earns nothing does not pass.
std::optional<Finding> ruled_finding(bool passed, std::optional<double> fraction, const std::string& message) {
    if (!fraction) {
        return std::nullopt;
    }
    return Finding{passed && *fraction > 0 ? Verdict::accepted : Verdict::wrong_answer, as_message(message), *fraction};
}

// A number above 1 is a percentage.
std::optional<double> fraction_or_percentage(const std::string& number) {
    return fraction_of(number, decimal_number(number) <= 1 ? 1 : 100);
}

// Each of these is empty when the checker has failed.
std::optional<Finding> icpc_messages(const sandbox::Outcome& outcome, const std::filesystem::path& feedback) {
    if (outcome.exit_code != 42 && outcome.exit_code != 43) {
        return std::nullopt;
    }
    Finding finding{outcome.exit_code == 42 ? Verdict::accepted : Verdict::wrong_answer,
                    as_message(feedback_text(feedback / "teammessage.txt").value_or(""))};
    finding.for_judges = as_message(feedback_text(feedback / "judgemessage.txt").value_or(""));
    if (finding.for_judges.empty() && finding.detail.empty()) {
        finding.for_judges = as_message(brief(outcome.errors));
    }
    return finding;
}

std::optional<Finding> icpc_finding(const sandbox::Outcome& outcome, const std::filesystem::path& feedback,
                                    double worth, std::optional<double> default_points) {
    auto finding = icpc_messages(outcome, feedback);
    if (!finding || finding->verdict != Verdict::accepted) {
        return finding;
    }
    const auto multiplier = feedback_text(feedback / "score_multiplier.txt");
    const std::string points = multiplier.value_or(
        feedback_text(feedback / "score.txt").value_or(fmt::format("{}", default_points.value_or(worth))));
    const auto fraction = fraction_of(points, multiplier ? 1 : worth);
    if (!fraction) {
        return Finding{Verdict::judge_error, say("the checker gave the score {0}", '"' + points + '"')};
    }
    finding->fraction = worth > 0 ? *fraction : 1;
    return finding;
}

std::optional<Finding> finding_by_status(const sandbox::Outcome& outcome) {
    switch (outcome.exit_code) {
        case 0:
            return scored_finding(1, brief(outcome.errors));
        case 1:  // Wrong answer.
        case 2:  // Wrong format.
        case 4:  // Extra output.
        case 8:  // Unexpected end.
            return scored_finding(0, brief(outcome.errors));
        default:
            return std::nullopt;
    }
}

std::optional<Finding> testlib_finding(const sandbox::Outcome& outcome, double worth, problems::PointScale scale) {
    const std::string message = brief(outcome.errors);
    const int status = outcome.exit_code;
    // _pc(n) exits with n, or with 50 more when built for TESTSYS, and so with a status that means something else too.
    const std::string percent = word_after("partially correct (", outcome.errors).value_or("");
    if (const auto number = parse_number<std::uint16_t>(percent);
        number && (status == *number % 256 || status == (*number + 50) % 256)) {
        return scored_finding(fraction_of(percent, 100), message);
    }
    // UOJ's testlib gives points with status 0.
    if (const auto points = word_after("points ", outcome.errors);
        points && (status == 7 || (status == 0 && message.starts_with("points ")))) {
        return scored_finding(scale == problems::PointScale::fraction
                                  ? fraction_or_percentage(*points)
                                  : fraction_of(*points, scale == problems::PointScale::points ? worth : 100),
                              message);
    }
    // DMOJ's checkers for COCI say "partial 3/10".
    if (const auto ratio = word_after("partial ", outcome.errors); ratio && status == 7) {
        return scored_finding(fraction_in(*ratio), message);
    }
    return finding_by_status(outcome);
}

// As testlib's, but the status comes first, and a test with part of its points passes.
std::optional<Finding> dmoj_finding(const sandbox::Outcome& outcome, double worth) {
    if (outcome.exit_code != 7) {
        return finding_by_status(outcome);
    }
    const auto finding = testlib_finding(outcome, worth, problems::PointScale::points);
    return finding ? ruled_finding(true, finding->fraction, finding->detail.quotation) : std::nullopt;
}

// The first word of the message decides, whatever the status.
std::optional<Finding> uoj_finding(const sandbox::Outcome& outcome) {
    const std::string message = brief(outcome.errors);
    const std::vector<std::string> words = words_of(message);
    if (words.empty() || words.front() == "FAIL") {
        return std::nullopt;
    }
    if (words.front() == "points") {
        return scored_finding(words.size() > 1 ? fraction_or_percentage(words[1]) : std::nullopt, message);
    }
    return scored_finding(words.front() == "ok" ? 1 : 0, message);
}

// The 40 of "score(40)", which is taken off the front of the line.
std::optional<std::string> take_command(std::string_view& line, std::string_view name) {
    std::string_view rest = trimmed(line);
    if (take_until(rest, "(") != name || rest.find(')') == std::string_view::npos) {
        return std::nullopt;
    }
    const std::string_view argument = take_until(rest, ")");
    if (!parse_number<unsigned>(argument)) {
        return std::nullopt;
    }
    line = rest;
    return std::string{argument};
}

// The message decides here too, and "score(40)" or "status(2)" at the start of its text or of a line overrules it.
std::optional<Finding> hydro_finding(const sandbox::Outcome& outcome, double worth, bool interactive) {
    const std::string message = brief(outcome.errors);
    std::string_view text = trimmed(outcome.errors);
    if (first_word(text) == "FAIL" || (text.empty() && outcome.exit_code != 0 && !interactive)) {
        return std::nullopt;
    }
    double fraction = first_word(text) == "ok" ? 1 : 0;
    for (const std::string_view label : {"points ", "partially correct ("}) {
        if (text.starts_with(label)) {
            fraction = fraction_or_percentage(first_word(text.substr(label.size()))).value_or(0);
        }
    }
    bool passed = fraction == 1;
    for (const std::string_view label : {"ok ", "wrong answer ", "wrong output format "}) {
        text.remove_prefix(text.starts_with(label) ? label.size() : 0);
    }
    for (std::string_view line : lines_of(text)) {
        for (bool more = true; more;) {
            const auto score = take_command(line, "score");
            const auto status = take_command(line, "status");
            fraction = score ? fraction_of(*score, worth).value() : fraction;
            passed = status ? *status == "1" : passed;
            more = score || status;
        }
    }
    return ruled_finding(passed, fraction, message);
}

// Unlike ICPC's own, it is a rejected test that earns what score.txt says.
std::optional<Finding> hydro_kattis_finding(const CheckerRun& run) {
    auto finding = icpc_messages(run.outcome, run.feedback);
    if (finding) {
        const std::string points = feedback_text(run.feedback / "score.txt").value_or("0");
        finding->fraction = finding->verdict == Verdict::accepted ? 1 : fraction_of(points, run.worth).value_or(0);
    }
    return finding;
}

std::optional<Finding> unrounded_finding(const problems::Checker& checker, const CheckerRun& run) {
    using enum problems::Convention;
    const sandbox::Outcome& outcome = run.outcome;
    const auto scored = [&](std::string_view points, double full, const std::string& message) {
        return outcome.exit_code == 0 ? scored_finding(fraction_of(first_word(points), full), message) : std::nullopt;
    };
    switch (checker.convention) {
        case icpc:
            return icpc_finding(outcome, run.feedback, run.worth, checker.default_points);
        case testlib:
            return testlib_finding(outcome, run.worth, checker.scale);
        case dmoj:
        case dmoj_testlib:
            return dmoj_finding(outcome, run.worth);
        case dmoj_function:
            return ruled_finding(outcome.exit_code == 0, fraction_of(first_word(run.printed), 1),
                                 brief(outcome.errors));
        case uoj:
            return uoj_finding(outcome);
        case hydro:
            return hydro_finding(outcome, run.worth, checker.interactive);
        case hydro_kattis:
            return hydro_kattis_finding(run);
        case cms:
            return scored(run.printed, 1, brief(outcome.errors));
        case syzoj:
            return scored(run.printed, 100, brief(outcome.errors));
        case lemon:
            return scored(feedback_text(run.feedback / "score").value_or("0"), lemon_worth(run.worth),
                          feedback_text(run.feedback / "report").value_or(""));
        case hustoj:
        case qduoj:
            break;
    }
    return scored_finding(outcome.exit_code == 0 ? 1 : 0, brief(outcome.errors));
}

}  // namespace

std::optional<Finding> checker_finding(const problems::Checker& checker, const CheckerRun& run) {
    auto finding = unrounded_finding(checker, run);
    if (finding && checker.whole_points && finding->fraction < 1 && run.worth > 0) {
        constexpr double rounding_error = 1e-9;
        finding->fraction = std::floor(finding->fraction * run.worth + rounding_error) / run.worth;
    }
    return finding;
}

double lemon_worth(double worth) {
    return std::max(std::round(worth), 1.0);
}

}  // namespace gavel::pipeline
