#include "web/pages/results.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <vector>

#include "judge/contest/grades.hpp"
#include "judge/model/score.hpp"
#include "judge/pipeline/check/call_comparison.hpp"
#include "judge/pipeline/check/differences.hpp"
#include "judge/store/submissions.hpp"
#include "support/strings.hpp"
#include "web/contests/display.hpp"
#include "web/http/syntax.hpp"
#include "web/pages/call_table.hpp"
#include "web/pages/sentence.hpp"
#include "web/view/quantities.hpp"

namespace gavel::web {
namespace {

// Without marks, `differs` decides: it takes a line of `text` and the same line of `other`.
Data marked_lines(const Excerpt& text, const std::vector<Span>& marks, const Excerpt& other,
                  const std::function<bool(std::string_view, std::string_view)>& differs) {
    const auto lines = lines_of(text.text);
    const auto other_lines = lines_of(other.text);
    List shown;
    for (const MarkedLine& line : marked_lines_of(text.text, marks)) {
        const std::size_t i = shown.size();
        const bool both_whole = !(text.cut && i + 1 == lines.size()) && !(other.cut && i + 1 >= other_lines.size());
        List parts;
        for (const MarkedLine::Part& part : line.parts) {
            parts.push_back(Data{{"text", part.text}, {"marked", part.marked}});
        }
        shown.push_back(Data{
            {"parts", std::move(parts)},
            {"differs", marks.empty() ? both_whole && differs(lines[i], i < other_lines.size() ? other_lines[i] : "")
                                      : line.has_mark}});
    }
    return {{"lines", std::move(shown)}, {"cut", text.cut}};
}

// The service leaves such a test just its verdict and fault, and names it by its number. Any run takes some memory.
bool is_concealed(const TestResult& test) {
    return !test.sample && test.memory.bytes == 0;
}

Data test_data(const Context& ctx, const TestResult& test, std::size_t number) {
    const bool concealed = is_concealed(test);
    return {{"number", number},
            {"name", concealed && !test.name_shown ? "" : test.name},
            {"verdict", verdict_data(ctx, test.verdict)},
            {"fault", fault_name(ctx, test.fault)},
            {"time", concealed ? "" : duration_text(test.time)},
            {"memory", concealed ? "" : size_text(test.memory)},
            {"detail", sentence_html(ctx, test.detail)}};
}

List failed_samples(Context& ctx, const Result& result, const Task& task) {
    List failures;
    const auto samples = samples_of(task);
    const auto numbers = test_numbers(result, task);
    for (std::size_t i = 0; i < result.tests.size(); ++i) {
        const auto& test = result.tests[i];
        if (!(test.sample || test.opened) || test.verdict == Verdict::accepted) {
            continue;
        }
        auto failure = test_data(ctx, test, numbers[i]);
        failure["opened"] = test.opened;
        failure["hint"] = test.hint;
        failure["without_prompts"] =
            !task.definition.prompts.wordings.empty() && !test.answer.empty() && test.verdict == Verdict::wrong_answer;
        failure["comparison"] = nullptr;
        failure["errors"] = test.errors;
        const auto sample = std::ranges::find(samples, test.name, &ShownSample::name);
        const bool shown_sample = sample != samples.end() && sample->input && sample->answer;
        if (shown_sample || !(test.input + test.answer).empty()) {
            const bool mark = !task.definition.checker && test.verdict == Verdict::wrong_answer;
            failure["comparison"] = comparison_data(
                shown_sample ? excerpt_of(ctx.app, *sample->input) : excerpt_of(test.input),
                shown_sample && test.answer.empty() ? excerpt_of(ctx.app, *sample->answer) : excerpt_of(test.answer),
                shown_output(ctx, task, excerpt_of(test.output)), mark ? &task : nullptr);
            if (mark && !task.definition.calls) {
                failure["detail"] = "";  // The marks say the same.
            }
        }
        failures.push_back(std::move(failure));
    }
    return failures;
}

}  // namespace

std::string verdict_name(const Context& ctx, Verdict verdict) {
    static constexpr std::array names{translatable("Accepted"),
                                      translatable("Wrong Answer"),
                                      translatable("Time Limit Exceeded"),
                                      translatable("Memory Limit Exceeded"),
                                      translatable("Output Limit Exceeded"),
                                      translatable("Runtime Error"),
                                      translatable("Compile Error"),
                                      translatable("Judge Error")};
    static_assert(names.size() == verdict_codes.size());
    return ctx.tr(names.at(static_cast<std::size_t>(verdict)));
}

std::string fault_name(const Context& ctx, Fault fault) {
    switch (fault) {
        case Fault::none:
            break;
        case Fault::segmentation_fault:
            return ctx.tr("Invalid memory access");
        case Fault::division_by_zero:
            return ctx.tr("Division by zero");
        case Fault::uncaught_exception:
            return ctx.tr("Uncaught exception");
        case Fault::failed_assertion:
            return ctx.tr("Failed assertion");
        case Fault::failed_allocation:
            return ctx.tr("Failed memory allocation");
        case Fault::aborted:
            return ctx.tr("Aborted");
        case Fault::illegal_instruction:
            return ctx.tr("Illegal instruction");
        case Fault::forbidden_call:
            return ctx.tr("Forbidden system call");
        case Fault::killed:
            return ctx.tr("Killed by a signal");
        case Fault::exit_status:
            return ctx.tr("Non-zero exit status");
    }
    return "";
}

std::string language_name(const Context& ctx, const std::string& id) {
    const auto* language = config::find_language(ctx.app.languages, id);
    return language != nullptr ? language->name : id == outputs_language ? ctx.tr("Outputs") : id;
}

std::string submission_points(const Context& ctx, const Submission& submission) {
    // The problem's groups may have changed since.
    double most = 0;
    for (const auto& group : store::group_scores_of(ctx.app.db(), submission.id)) {
        most += group.max_score;
    }
    return points_text(ctx, contest::rounded_grade(submission.score), most > 0 ? most : full_score);
}

Data verdict_data(const Context& ctx, Verdict verdict) {
    return {{"style", lower_case(code_of(verdict))}, {"label", verdict_name(ctx, verdict)}};
}

Data verdict_data(const Context& ctx, const Submission& submission) {
    if (submission.verdict) {
        return verdict_data(ctx, *submission.verdict);
    }
    if (submission.status == Status::done) {
        return {{"style", "queued"}, {"label", ctx.tr("Received")}};
    }
    const bool judging = submission.status == Status::judging;
    return {{"style", judging ? "judging" : "queued"}, {"label", judging ? ctx.tr("Judging") : ctx.tr("Pending")}};
}

Data comparison_data(const Excerpt& input, const Excerpt& expected, const Excerpt& actual, const Task* task) {
    std::optional<pipeline::ComparisonRules> rules;
    if (task != nullptr && !task->definition.checker && !task->tests.empty()) {
        rules = pipeline::comparison_rules(task->tests.back().info.checker_args);
    }
    const auto is_wrong = [&](std::string_view output, std::string_view answer) {
        if (rules && task->definition.calls) {
            return pipeline::CallComparison{*task->definition.calls, *rules}
                .first_difference(output, answer)
                .has_value();
        }
        return rules && !pipeline::Comparison::accepts(*rules, output, answer);
    };
    const auto is_missed = [&](std::string_view answer, std::string_view output) { return is_wrong(output, answer); };
    const pipeline::Marks marks =
        rules && !task->definition.calls && !expected.cut && !actual.cut
            ? marks_for(differences_between(*rules, actual.text, expected.text), actual.text, expected.text)
            : pipeline::Marks{};
    return {{"input", input.text},
            {"input_cut", input.cut},
            {"expected", marked_lines(expected, marks.answer, actual, is_missed)},
            {"actual", marked_lines(actual, marks.output, expected, is_wrong)}};
}

std::vector<std::size_t> test_numbers(const Result& result, const Task& task) {
    std::map<std::string_view, std::size_t> by_name;
    for (const auto& test : task.tests) {
        by_name.emplace(test.info.name, by_name.size() + 1);
    }
    std::vector<std::size_t> numbers;
    for (const auto& test : result.tests) {
        const auto known = by_name.find(test.name);
        const auto number = is_concealed(test) && !test.name_shown ? parse_number<std::size_t>(test.name).value_or(0)
                            : known != by_name.end()               ? known->second
                                                                   : 0;
        // The problem's tests may have changed since; the numbers still rise.
        numbers.push_back(std::max(number, numbers.empty() ? 1 : numbers.back() + 1));
    }
    return numbers;
}

Data result_data(Context& ctx, const Result& result, const Task& task, bool outputs) {
    List tests;
    for (const auto number : test_numbers(result, task)) {
        tests.push_back(test_data(ctx, result.tests[tests.size()], number));
    }
    List groups;
    for (const auto& group : result.groups) {
        groups.push_back(Data{{"name", group.name},
                              {"score", score_text(group.score)},
                              {"max_score", score_text(group.max_score)},
                              {"full", group.score >= group.max_score}});
    }
    return {{"has_tests", !tests.empty()},
            {"tests", tests},
            {"has_groups", !groups.empty()},
            {"groups", groups},
            {"failed_samples", outputs ? failed_samples(ctx, result, task) : List{}},
            {"compile_log", ctx.message(result.compile_log)},
            {"compile_failed", result.verdict == Verdict::compile_error},
            {"judge_error", ctx.message(result.error)}};
}

}  // namespace gavel::web
