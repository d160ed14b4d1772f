#include "judge/pipeline/output_judging.hpp"

#include <algorithm>

#include "judge/model/outputs.hpp"
#include "judge/model/score.hpp"
#include "judge/pipeline/check/examiner.hpp"
#include "support/strings.hpp"
#include "support/text.hpp"

namespace gavel::pipeline {
namespace {

// The task with just the tests that it asks outputs for. Without groups, they share the points equally.
Task scored_part_of(const Task& task) {
    Task part{.definition = task.definition, .files = task.files};
    const bool grouped = !task.definition.groups.empty();
    if (!grouped) {
        part.definition.groups = {{"secret", full_score, problems::Aggregation::sum}};
    }
    for (const WantedOutput& output : wanted_outputs(task)) {
        problems::TestInfo& info = part.tests.emplace_back(*output.test).info;
        info.output_name = output.name;
        info.group = grouped ? info.group : part.definition.groups.front().name;
    }
    return part;
}

// Windows saves text with CRLF and a byte-order mark, and PowerShell in UTF-16. An answer that is not plain text
// tells that the bytes matter.
std::string as_answer_is_saved(const std::string& output, std::string_view answer) {
    const bool is_plain = is_utf8(answer) && !answer.starts_with(byte_order_mark) &&
                          answer.find_first_of(std::string_view{"\r\0", 2}) == std::string_view::npos;
    const auto text = is_plain ? to_utf8(output) : std::nullopt;
    return text ? replaced(*text, "\r\n", "\n") : output;
}

Finding check_output(Workbench& bench, const Task& task, const Test& test, double worth, const std::string& bytes) {
    const DataFile input = bench.data(test.input);
    const DataFile answer = bench.data(test.answer);
    const TemporaryDirectory workspace = bench.cache().workspace();
    const auto output = workspace.path() / "output";
    write_file(output, as_answer_is_saved(bytes, read_file(answer.path)));
    share_with_sandbox(output);
    return Examiner{bench, task}.check({input.path, answer.path, test.info.checker_args, worth}, output);
}

// A group that needs others is earned by one submission, together with them.
void note_fractions(const Task& task, Result& result) {
    std::map<std::string, std::map<std::string, double>> by_group;
    for (std::size_t i = 0; i < task.tests.size(); ++i) {
        by_group[task.tests[i].info.group][result.tests[i].name] = result.tests[i].fraction;
    }
    for (std::size_t i = 0; i < result.groups.size(); ++i) {
        const problems::Group& group = task.definition.groups[i];
        if (std::ranges::all_of(group.needs, [](const std::string& need) { return need == "sample"; })) {
            result.groups[i].tests = std::move(by_group[group.name]);
            result.groups[i].aggregation = group.aggregation;
        }
    }
}

void check_outputs(Workbench& bench, const Task& task, const SourceFiles& files, const Options& options,
                   Result& result) {
    if (task.tests.empty()) {
        throw BrokenProblem{say("the problem has no tests")};
    }
    Scorecard scorecard{task, Scorecard::Ungrouped::all_or_nothing};
    std::vector<Message> missing;
    for (const Test& test : task.tests) {
        const std::string& name = test.info.output_name;
        Finding finding{Verdict::wrong_answer, say("{0} was not sent", name)};
        if (const auto file = files.find(name); file != files.end()) {
            finding = check_output(bench, task, test, scorecard.worth(test.info), file->second);
        } else {
            missing.push_back(as_message(name));
        }
        const TestResult& latest = result.tests.emplace_back(TestResult{.name = test.info.name,
                                                                        .verdict = finding.verdict,
                                                                        .fraction = finding.fraction,
                                                                        .detail = std::move(finding.detail),
                                                                        .for_judges = std::move(finding.for_judges)});
        if (options.on_test) {
            options.on_test(latest);
        }
        if (latest.verdict == Verdict::judge_error) {
            throw BrokenProblem{say("on test {0}, {1}", latest.name, latest.detail)};
        }
        scorecard.record(test.info, latest);
        result.verdict = result.verdict == Verdict::accepted ? latest.verdict : result.verdict;
    }
    result.score = scorecard.total();
    result.groups = scorecard.groups();
    note_fractions(task, result);
    if (!missing.empty()) {
        result.compile_log = say("These outputs were not sent: {0}. The best that you have sent for each test counts.",
                                 first_few(missing, ", "));
    }
}

}  // namespace

Result judge_outputs(Workbench& bench, const Task& task, const Source& outputs, const Options& options) {
    Result result{.verdict = Verdict::accepted, .language = outputs.language};
    try {
        check_outputs(bench, scored_part_of(task), outputs.files(), options, result);
    } catch (const BrokenProblem& error) {
        result.verdict = Verdict::judge_error;
        result.error = error.cause;
    }
    return result;
}

}  // namespace gavel::pipeline
