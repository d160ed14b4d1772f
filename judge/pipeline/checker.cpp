#include "judge/pipeline/checker.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <sstream>

#include "judge/pipeline/number.hpp"
#include "judge/pipeline/runner.hpp"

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
    return worth > 0 ? std::min(1.0, static_cast<double>(*number) / worth) : 1;
}

// Each of these is empty when the checker has failed.
std::optional<Finding> icpc_finding(const sandbox::Outcome& outcome, const std::filesystem::path& feedback,
                                    double worth) {
    if (outcome.exit_code != 42 && outcome.exit_code != 43) {
        return std::nullopt;
    }
    std::string message = feedback_text(feedback / "judgemessage.txt").value_or("");
    if (message.empty()) {
        message = feedback_text(feedback / "teammessage.txt").value_or(brief(outcome.errors));
    }
    if (outcome.exit_code == 43) {
        return Finding{Verdict::wrong_answer, message};
    }
    const auto multiplier = feedback_text(feedback / "score_multiplier.txt");
    const auto points = multiplier ? multiplier : feedback_text(feedback / "score.txt");
    if (!points) {
        return Finding{Verdict::accepted, message, 1};
    }
    const auto fraction = fraction_of(*points, multiplier ? 1 : worth);
    return fraction ? Finding{Verdict::accepted, message, *fraction}
                    : Finding{Verdict::judge_error, fmt::format("the checker gave the score \"{}\"", *points)};
}

std::optional<Finding> testlib_finding(const sandbox::Outcome& outcome, double worth) {
    const std::string message = brief(outcome.errors);
    switch (outcome.exit_code) {
        case 0:
            return Finding{Verdict::accepted, message, 1};
        case 1:  // Wrong answer.
        case 2:  // Wrong format.
        case 4:  // Extra output.
        case 8:  // Unexpected end.
            return Finding{Verdict::wrong_answer, message};
        case 7: {  // The message is "points 2.5 and a remark".
            std::string label;
            std::string points;
            std::istringstream{message.substr(std::min(message.find("points "), message.size()))} >> label >> points;
            const auto fraction = fraction_of(points, worth);
            if (!fraction) {
                return std::nullopt;
            }
            return Finding{*fraction > 1 - 1e-9 ? Verdict::accepted : Verdict::wrong_answer, message, *fraction};
        }
        default:
            return std::nullopt;
    }
}

Finding hustoj_finding(const sandbox::Outcome& outcome) {
    const bool right = outcome.exit_code == 0;
    return {right ? Verdict::accepted : Verdict::wrong_answer, brief(outcome.errors), right ? 1.0 : 0.0};
}

}  // namespace

Checker::Checker(Workbench& bench, const Task& task, const problems::Checker& definition)
    : bench_{bench},
      convention_{definition.convention},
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
    } else if (interactive_) {
        arguments = {input_path, scratch + interactor_output, answer_path};
        products = {interactor_output};
    } else if (convention_ == Convention::testlib) {
        arguments = {input_path, output_path, answer_path};
    }
    sandbox::Request request = executable_.request(tool_limits, arguments);
    request.mounts.insert(request.mounts.end(), {{test.input, "input"}, {test.answer, "answer"}});
    for (const std::string& name : products) {
        request.products.push_back({name, feedback / name});
    }
    return request;
}

Finding Checker::read_finding(const TestCase& test, const sandbox::Outcome& outcome,
                              const std::filesystem::path& feedback) const {
    std::optional<Finding> finding;
    if (outcome.ending == sandbox::Ending::exited) {
        finding = convention_ == Convention::icpc      ? icpc_finding(outcome, feedback, test.worth)
                  : convention_ == Convention::testlib ? testlib_finding(outcome, test.worth)
                                                       : hustoj_finding(outcome);
    }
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
    Finding finding = read_finding(test, captured.outcome, feedback.path());
    if (finding.detail.empty()) {
        finding.detail = brief(captured.output.text);
    }
    return finding;
}

}  // namespace gavel::pipeline
