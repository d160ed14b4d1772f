#include "judge/pipeline/check/checker.hpp"

#include <fmt/core.h>

#include "config/built_in.hpp"
#include "judge/pipeline/check/checker_findings.hpp"
#include "judge/pipeline/runner.hpp"

namespace gavel::pipeline {
namespace {

using problems::Convention;

constexpr const char* input_path = "/in/input";
constexpr const char* answer_path = "/in/answer";
constexpr const char* output_path = "/in/output";
constexpr const char* source_path = "/in/source";
// As keep_feedback.sh names them.
constexpr const char* kept_folder = "feedback/";
constexpr const char* kept_archive = "feedback.tar";

bool reads_standard_input(Convention convention) {
    return convention == Convention::icpc || convention == Convention::hydro_kattis;
}

struct CheckerCall {
    config::Words arguments;
    std::vector<std::string> products;
    std::string folder;  // Of the products, within the working directory.
};

CheckerCall call_of(const problems::Checker& checker, const TestCase& test, const Submitted& submitted) {
    const std::string scratch = fmt::format("{}/", sandbox::scratch_directory);
    const auto with_test_arguments = [&](config::Words arguments) {
        arguments.insert(arguments.end(), test.checker_args.begin(), test.checker_args.end());
        return arguments;
    };
    if (checker.communication) {
        return {};
    }
    if (reads_standard_input(checker.convention)) {
        const std::string folder = checker.passes > 1 ? kept_folder : "";
        return {with_test_arguments({input_path, answer_path, scratch + folder}),
                {"judgemessage.txt", "teammessage.txt", "score.txt", "score_multiplier.txt", Checker::next_input},
                folder};
    }
    if (checker.interactive) {
        return checker.convention == Convention::dmoj ? CheckerCall{{input_path, answer_path}}
               : checker.convention == Convention::uoj
                   ? CheckerCall{{input_path, "/dev/stdin", answer_path}}
                   : CheckerCall{{input_path, scratch + Checker::interactor_output, answer_path},
                                 {Checker::interactor_output}};
    }
    switch (checker.convention) {
        case Convention::hustoj:
        case Convention::cms:
        case Convention::syzoj:
            return {{input_path, answer_path, output_path}};
        case Convention::qduoj:
            return {{input_path, output_path}};
        case Convention::lemon:
            return {{input_path, output_path, answer_path, fmt::format("{}", lemon_worth(test.worth)),
                     scratch + "score", scratch + "report"},
                    {"score", "report"}};
        case Convention::dmoj_function:
            return {with_test_arguments(
                {input_path, output_path, answer_path, fmt::format("source={}", source_path),
                 "language=" + submitted.language,
                 fmt::format("seconds={}", std::chrono::duration<double>{submitted.time}.count())})};
        default:
            return {{input_path, output_path, answer_path}};
    }
}

// These checkers open files in their working directory, by the names that their judge gives them.
void link_test_files(sandbox::Request& request, Convention convention) {
    const bool syzoj = convention == Convention::syzoj;
    const std::string script = fmt::format(
        R"(ln -s /in/input {}; ln -s /in/answer .; ln -s /in/output user_out; cat /in/source >{} 2>&-; exec "$@")",
        syzoj ? "input" : "in", syzoj ? "code" : "user_code");
    request.command.insert(request.command.begin(), {"sh", "-c", script, "sh"});
}

void keep_feedback(sandbox::Request& request, const TestCase& test, const std::filesystem::path& feedback) {
    request.command.insert(request.command.begin(),
                           {"sh", "-c", std::string{config::built_in_files().at("programs/keep_feedback.sh")}, "sh"});
    request.products.push_back({kept_archive, feedback / kept_archive});
    if (!test.earlier_feedback.empty()) {
        request.mounts.push_back({test.earlier_feedback / kept_archive, kept_archive});
    }
}

}  // namespace

Message role_of(const problems::Checker& checker) {
    return checker.communication ? say("the manager")
           : checker.interactive ? say("the interactor")
                                 : say("the checker");
}

Checker::Checker(Workbench& bench, const Task& task, const problems::Checker& definition)
    : bench_{bench},
      definition_{definition},
      role_{role_of(definition)},
      executable_{bench.tool(task, definition.program, role_)} {}

sandbox::Request Checker::request(const TestCase& test, const std::filesystem::path& feedback,
                                  const Submitted& submitted) const {
    const CheckerCall call = call_of(definition_, test, submitted);
    sandbox::Request request = executable_.request(tool_limits, call.arguments);
    const bool hydro = definition_.convention == Convention::hydro;
    const bool opens_by_name = (hydro || definition_.convention == Convention::syzoj) && !is_interactive();
    if (opens_by_name) {
        link_test_files(request, definition_.convention);
    }
    if (hydro) {
        request.environment.insert(request.environment.end(), test.checker_args.begin(), test.checker_args.end());
        request.environment.insert(
            request.environment.end(),
            {fmt::format("HYDRO_TIME_USAGE={}", std::chrono::round<std::chrono::milliseconds>(submitted.time).count()),
             fmt::format("HYDRO_MEMORY_USAGE={}", submitted.memory.in_mib())});
    }
    request.mounts.insert(request.mounts.end(), {{test.input, "input"}, {test.answer, "answer"}});
    if (!submitted.source.empty() && (opens_by_name || definition_.convention == Convention::dmoj_function)) {
        request.mounts.push_back({submitted.source, "source"});
    }
    for (const std::string& name : call.products) {
        request.products.push_back({call.folder + name, feedback / name});
    }
    if (definition_.passes > 1) {
        keep_feedback(request, test, feedback);
    }
    if (definition_.communication) {
        request.input = test.input;
        request.wiring.input = "input.txt";
    }
    return request;
}

Finding Checker::read_finding(const TestCase& test, const sandbox::Outcome& outcome,
                              const std::filesystem::path& feedback, std::string_view printed) const {
    const auto finding = outcome.ending == sandbox::Ending::exited
                             ? checker_finding(definition_, {outcome, feedback, printed, test.worth})
                             : std::nullopt;
    return finding ? *finding : Finding{Verdict::judge_error, describe_failure(role_, outcome, executable_.language())};
}

Finding Checker::check(const TestCase& test, const std::filesystem::path& output, const Submitted& submitted) const {
    const TemporaryDirectory feedback = bench_.cache().workspace();
    return check_into(feedback.path(), test, output, submitted);
}

Finding Checker::check_into(const std::filesystem::path& feedback, const TestCase& test,
                            const std::filesystem::path& output, const Submitted& submitted) const {
    sandbox::Request run = request(test, feedback, submitted);
    const bool icpc = reads_standard_input(definition_.convention);
    if (icpc) {
        run.input = output;
    } else {
        run.mounts.push_back({output, "output"});
    }
    const Captured captured = capture(bench_.slot(), run);
    Finding finding = read_finding(test, captured.outcome, feedback, captured.output.text);
    if (finding.detail.empty() && finding.for_judges.empty() && definition_.convention != Convention::dmoj_function) {
        (icpc ? finding.for_judges : finding.detail) = as_message(brief(captured.output.text));
    }
    return finding;
}

}  // namespace gavel::pipeline
