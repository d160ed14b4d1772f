#include "judge/pipeline/checker.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <fstream>

#include "judge/pipeline/number.hpp"
#include "judge/pipeline/runner.hpp"
#include "support/strings.hpp"

namespace gavel::pipeline {
namespace {

using problems::Convention;

constexpr const char* input_path = "/in/input";
constexpr const char* answer_path = "/in/answer";
constexpr const char* output_path = "/in/output";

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
    return Finding{full ? Verdict::accepted : Verdict::wrong_answer, message, full ? 1 : *fraction};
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

// Each of these is empty when the checker has failed.
std::optional<Finding> icpc_finding(const sandbox::Outcome& outcome, const std::filesystem::path& feedback,
                                    double worth, std::optional<double> default_points) {
    if (outcome.exit_code != 42 && outcome.exit_code != 43) {
        return std::nullopt;
    }
    Finding finding{outcome.exit_code == 42 ? Verdict::accepted : Verdict::wrong_answer,
                    feedback_text(feedback / "teammessage.txt").value_or("")};
    finding.for_judges = feedback_text(feedback / "judgemessage.txt").value_or("");
    if (finding.for_judges.empty() && finding.detail.empty()) {
        finding.for_judges = brief(outcome.errors);
    }
    if (finding.verdict != Verdict::accepted) {
        return finding;
    }
    const auto multiplier = feedback_text(feedback / "score_multiplier.txt");
    const std::string points = multiplier.value_or(
        feedback_text(feedback / "score.txt").value_or(fmt::format("{}", default_points.value_or(worth))));
    const auto fraction = fraction_of(points, multiplier ? 1 : worth);
    if (!fraction) {
        return Finding{Verdict::judge_error, fmt::format("the checker gave the score \"{}\"", points)};
    }
    finding.fraction = worth > 0 ? *fraction : 1;
    return finding;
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
        const bool is_fraction = scale == problems::PointScale::fraction && decimal_number(*points) <= 1;
        return scored_finding(fraction_of(*points, scale == problems::PointScale::points ? worth
                                                   : is_fraction                         ? 1
                                                                                         : 100),
                              message);
    }
    // DMOJ's checkers for COCI say "partial 3/10".
    if (const auto ratio = word_after("partial ", outcome.errors); ratio && status == 7) {
        return scored_finding(fraction_in(*ratio), message);
    }
    switch (status) {
        case 0:
            return scored_finding(1, message);
        case 1:  // Wrong answer.
        case 2:  // Wrong format.
        case 4:  // Extra output.
        case 8:  // Unexpected end.
            return scored_finding(0, message);
        default:
            return std::nullopt;
    }
}

// Lemon's checkers take and give whole points.
double lemon_worth(const TestCase& test) {
    return std::max(std::round(test.worth), 1.0);
}

}  // namespace

Checker::Checker(Workbench& bench, const Task& task, const problems::Checker& definition)
    : bench_{bench},
      convention_{definition.convention},
      scale_{definition.scale},
      default_points_{definition.default_points},
      interactive_{definition.interactive},
      role_{interactive_ ? "the interactor" : "the checker"},
      executable_{bench.tool(task, definition.program, role_)} {}

sandbox::Request Checker::request(const TestCase& test, const std::filesystem::path& feedback) const {
    const std::string scratch = fmt::format("{}/", sandbox::scratch_directory);
    config::Words arguments{input_path, answer_path, output_path};
    std::vector<std::string> products;
    if (convention_ == Convention::icpc) {
        arguments = {input_path, answer_path, scratch};
        arguments.insert(arguments.end(), test.checker_args.begin(), test.checker_args.end());
        products = {"judgemessage.txt", "teammessage.txt", "score.txt", "score_multiplier.txt"};
    } else if (convention_ == Convention::dmoj) {
        arguments = {input_path, answer_path};
    } else if (interactive_) {
        arguments = {input_path, scratch + interactor_output, answer_path};
        products = {interactor_output};
    } else if (convention_ == Convention::testlib) {
        arguments = {input_path, output_path, answer_path};
    } else if (convention_ == Convention::qduoj) {
        arguments = {input_path, output_path};
    } else if (convention_ == Convention::lemon) {
        arguments = {input_path,        output_path,       answer_path, fmt::format("{}", lemon_worth(test)),
                     scratch + "score", scratch + "report"};
        products = {"score", "report"};
    }
    sandbox::Request request = executable_.request(tool_limits, arguments);
    if (convention_ == Convention::syzoj) {
        request.command.insert(
            request.command.begin(),
            {"sh", "-c", R"(ln -s /in/input /in/answer . && ln -s /in/output user_out && : >code && exec "$@")", "sh"});
    }
    request.mounts.insert(request.mounts.end(), {{test.input, "input"}, {test.answer, "answer"}});
    for (const std::string& name : products) {
        request.products.push_back({name, feedback / name});
    }
    return request;
}

std::optional<Finding> Checker::interpret(const TestCase& test, const sandbox::Outcome& outcome,
                                          const std::filesystem::path& feedback, std::string_view printed) const {
    const auto scored = [&](std::string_view points, double full, const std::string& message) {
        return outcome.exit_code == 0 ? scored_finding(fraction_of(first_word(points), full), message) : std::nullopt;
    };
    switch (convention_) {
        case Convention::icpc:
            return icpc_finding(outcome, feedback, test.worth, default_points_);
        case Convention::testlib:
        case Convention::dmoj:
            return testlib_finding(outcome, test.worth, scale_);
        case Convention::cms:
            return scored(printed, 1, brief(outcome.errors));
        case Convention::syzoj:
            return scored(printed, 100, brief(outcome.errors));
        case Convention::lemon:
            return scored(feedback_text(feedback / "score").value_or("0"), lemon_worth(test),
                          feedback_text(feedback / "report").value_or(""));
        case Convention::hustoj:
        case Convention::qduoj:
            break;
    }
    return scored_finding(outcome.exit_code == 0 ? 1 : 0, brief(outcome.errors));
}

Finding Checker::read_finding(const TestCase& test, const sandbox::Outcome& outcome,
                              const std::filesystem::path& feedback, std::string_view printed) const {
    const auto finding =
        outcome.ending == sandbox::Ending::exited ? interpret(test, outcome, feedback, printed) : std::nullopt;
    return finding ? *finding : Finding{Verdict::judge_error, describe_failure(role_, outcome, executable_.language())};
}

Finding Checker::check(const TestCase& test, const std::filesystem::path& output) const {
    const TemporaryDirectory feedback = bench_.cache().workspace();
    sandbox::Request run = request(test, feedback.path());
    if (convention_ == Convention::icpc) {
        run.input = output;
    } else {
        run.mounts.push_back({output, "output"});
    }
    const Captured captured = capture(bench_.slot(), run);
    Finding finding = read_finding(test, captured.outcome, feedback.path(), captured.output.text);
    if (finding.detail.empty() && finding.for_judges.empty()) {
        (convention_ == Convention::icpc ? finding.for_judges : finding.detail) = brief(captured.output.text);
    }
    return finding;
}

}  // namespace gavel::pipeline
