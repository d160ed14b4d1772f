#include "web/pages/explain/watching.hpp"

#include <algorithm>

#include "judge/pipeline/check/differences.hpp"
#include "judge/service/explain/watching.hpp"
#include "judge/service/problems/catalogue.hpp"
#include "support/strings.hpp"
#include "support/text.hpp"
#include "web/core/errors.hpp"
#include "web/core/page.hpp"
#include "web/routes.hpp"

namespace gavel::web {
namespace {

using explain::Recording;

constexpr std::size_t longest_watched_output = kib(4).bytes;

// Where the output first goes wrong, in it and in the answer. Either may be empty, where something is missing.
struct FirstWrong {
    Span output;
    Span answer;
};

Span character_at(std::string_view text, std::size_t byte) {
    const std::size_t begin = cut_to(text, byte).size();
    std::size_t end = std::min(begin + 1, text.size());
    while (cut_to(text, end).size() < end) {
        ++end;
    }
    return {begin, end};
}

// Empty too where a checker may accept other answers.
std::optional<FirstWrong> first_wrong_in(const service::WatchedRun& run, const Task& task) {
    if (task.definition.checker || task.tests.empty()) {
        return std::nullopt;
    }
    const std::string_view output = cut_to(run.recording.output, longest_watched_output);
    const std::string_view answer = run.example.expected;
    const auto rules = pipeline::comparison_rules(task.tests.back().info.checker_args);
    if (pipeline::Comparison::accepts(rules, output, answer)) {
        return std::nullopt;
    }
    const auto differences = pipeline::differences_between(rules, output, answer);
    const pipeline::Difference first =
        differences.empty() ? pipeline::Difference{.output = {0, output.size()}, .answer = {0, answer.size()}}
                            : differences.front();
    const std::string_view printed = first.output.in(output);
    const auto alike =
        static_cast<std::size_t>(std::ranges::mismatch(printed, first.answer.in(answer)).in1 - printed.begin());
    return FirstWrong{character_at(output, first.output.begin + alike),
                      character_at(answer, first.answer.begin + alike)};
}

// What is missing, or was printed by a driver, shows at the last step before it.
std::size_t step_of_byte(const Recording& recording, std::size_t byte, bool has_driver) {
    const auto printing = recording.step_printing(byte);
    if (!printing) {
        return recording.steps.size() - 1;
    }
    return has_driver && *printing > 0 ? *printing - 1 : *printing;
}

// For the partial explain/stream: the text up to `end`, in parts that are `done` before the step, `fresh` in it, or
// `wrong`.
List stream_data(std::string_view text, Span fresh, std::size_t end, Span wrong) {
    std::vector<std::size_t> cuts{0, fresh.begin, fresh.end, wrong.begin, wrong.end, end};
    for (std::size_t& cut : cuts) {
        cut = cut_to(text, std::min(cut, end)).size();
    }
    std::ranges::sort(cuts);
    List parts;
    for (std::size_t i = 1; i < cuts.size(); ++i) {
        const Span part{cuts[i - 1], cuts[i]};
        const bool is_wrong = part.begin >= wrong.begin && part.begin < wrong.end;
        if (!part.empty()) {
            parts.push_back(Data{{"text", is_wrong ? with_visible_blanks(part.in(text)) : std::string{part.in(text)}},
                                 {"ends_line", is_wrong && part.in(text) == "\n"},
                                 {"wrong", is_wrong},
                                 {"state", part.begin < fresh.begin ? "done"
                                           : part.begin < fresh.end ? "fresh"
                                                                    : ""}});
        }
    }
    return parts;
}

// Null for one that is new. A name may stand twice, for a variable that hides another.
const Recording::Variable* earlier_state(const Recording::Step* before, const Recording::Call& call,
                                         std::size_t index) {
    if (before == nullptr) {
        return nullptr;
    }
    const auto same = std::ranges::find(before->calls, call.depth, &Recording::Call::depth);
    if (same == before->calls.end() || same->function != call.function) {
        return nullptr;
    }
    const std::string& name = call.variables[index].name;
    auto hidden = std::ranges::count(std::span{call.variables}.first(index), name, &Recording::Variable::name);
    const auto found = std::ranges::find_if(
        same->variables, [&](const Recording::Variable& variable) { return variable.name == name && hidden-- == 0; });
    return found == same->variables.end() ? nullptr : &*found;
}

Data variable_data(const Recording::Variable& variable, const Recording::Variable* earlier) {
    List values;
    for (std::size_t i = 0; i < variable.values.size(); ++i) {
        const std::string& value = variable.values[i];
        const bool was_there = earlier != nullptr && i < earlier->values.size();
        const bool changed = value != "?" && value != "…" && (!was_there || earlier->values[i] != value);
        values.push_back(Data{{"text", value}, {"index", value == "…" ? "" : std::to_string(i)}, {"changed", changed}});
    }
    const bool is_new = earlier == nullptr && (variable.values.empty() || variable.values.front() != "?");
    return {{"name", variable.name},
            {"is_list", variable.is_list},
            {"differs", is_new || (earlier != nullptr && earlier->values != variable.values)},
            {"values", values}};
}

// The innermost first, since that is where the step is.
List calls_data(const Recording::Step& step, const Recording::Step* before) {
    List calls;
    for (auto call = step.calls.rbegin(); call != step.calls.rend(); ++call) {
        List variables;
        for (std::size_t i = 0; i < call->variables.size(); ++i) {
            variables.push_back(variable_data(call->variables[i], earlier_state(before, *call, i)));
        }
        if (call->depth > 0 || !variables.empty()) {
            const auto outer = std::next(call);
            calls.push_back(
                Data{{"function", call->function},
                     {"is_global", call->depth == 0 && step.calls.size() > 1},
                     {"skipped", outer == step.calls.rend() ? 0 : std::max(call->depth - outer->depth - 1, 0)},
                     {"variables", variables}});
        }
    }
    return calls;
}

Data code_data(const Context& ctx, const Source& source, const explain::SourceLine& at) {
    // Built here rather than by the template, which would need an object for each line.
    std::string html;
    int number = 0;
    for (const std::string_view line : lines_of(without_byte_order_mark(source.file(at.file)))) {
        const bool is_current = ++number == at.line;
        html += fmt::format("<span class=\"line{}\"{}>{}\n</span>", is_current ? " marked" : "",
                            is_current ? " id=\"now\"" : "", escape_html(line));
    }
    const config::Language* language = config::find_language(ctx.app.languages, source.language);
    return {{"file", source.name.empty() ? "" : at.file},
            {"mode", language != nullptr ? language->editor_mode : ""},
            {"lines", html}};
}

std::string ending_text(const Context& ctx, Recording::Ending ending) {
    switch (ending) {
        case Recording::Ending::exited:
            return ctx.tr("Then the program ended.");
        case Recording::Ending::crashed:
            return ctx.tr("Here the program failed.");
        default:
            return ctx.tr("The program was still running, so the recording stops here.");
    }
}

Data step_data(const Context& ctx, const service::WatchedRun& run, std::size_t index,
               const std::optional<FirstWrong>& wrong, bool has_driver) {
    const Recording& recording = run.recording;
    const Recording::Step& step = recording.steps[index];
    const Recording::Step* before = index > 0 ? &recording.steps[index - 1] : nullptr;
    const bool is_last = index + 1 == recording.steps.size();
    // A driver reports a call after its last step.
    const std::size_t printed = is_last      ? recording.output.size()
                                : has_driver ? recording.steps[index + 1].printed
                                             : step.printed;
    const Span fresh_output{has_driver ? step.printed : before != nullptr ? before->printed : 0, printed};
    const Span fresh_input = has_driver ? Span{} : Span{before != nullptr ? before->read : 0, step.read};
    const bool has_gone_wrong = wrong && (wrong->output.begin < printed || is_last);
    const std::string& input = run.example.input;
    const std::string& expected = run.example.expected;
    return {{"line", step.at.line},
            {"code", code_data(ctx, run.source, step.at)},
            {"after_gap", step.after_gap},
            {"ending", is_last ? ending_text(ctx, recording.ending) : ""},
            {"calls", calls_data(step, before)},
            {"input", stream_data(input, fresh_input, input.size(), {})},
            {"expected", stream_data(expected, {}, expected.size(), has_gone_wrong ? wrong->answer : Span{})},
            {"output", stream_data(recording.output, fresh_output, std::min(printed, longest_watched_output),
                                   wrong ? wrong->output : Span{})},
            {"output_cut", printed > longest_watched_output},
            {"is_another_run", is_last && recording.ending == Recording::Ending::exited && !has_driver &&
                                   !run.example.cut && recording.output != run.example.output}};
}

Response show_run(Context& ctx, const Request& request) {
    const auto id = id_param<SubmissionId>(request, "id");
    const service::WatchedRun run = service::watch_run(ctx.app, ctx.viewer, id);
    const bool projector = request.query.get("projector") == "1";
    const std::size_t count = run.recording.steps.size();
    Data data{{"id", number(id)}, {"projector", projector}, {"count", count}, {"step", nullptr}};
    if (count > 0) {
        const std::size_t index =
            std::clamp<std::size_t>(parse_number<std::size_t>(request.query.get("step")).value_or(1), 1, count) - 1;
        const auto address = [&](std::size_t step, bool on_projector) {
            return fmt::format("/submissions/{}/watch?step={}{}", number(id), step + 1,
                               on_projector ? "&projector=1" : "");
        };
        const auto task = service::task_of(ctx.app, run.problem);
        const bool has_driver = task->definition.calls.has_value();
        const auto wrong = first_wrong_in(run, *task);
        data["step"] = step_data(ctx, run, index, wrong, has_driver);
        data["number"] = index + 1;
        data["first"] = address(0, projector);
        data["previous"] = address(index > 0 ? index - 1 : 0, projector);
        data["next"] = address(std::min(index + 1, count - 1), projector);
        data["last"] = address(count - 1, projector);
        data["first_wrong"] =
            wrong ? address(step_of_byte(run.recording, wrong->output.begin, has_driver), projector) : "";
        data["other_view"] = address(index, !projector);
    }
    return render_page(
        ctx, {.name = "explain/watch", .title = ctx.tr("Watch it run"), .scripts = {"source", "watch"}, .wide = true},
        data);
}

}  // namespace

std::string watch_address(Context& ctx, const Submission& submission, const Counterexample& example) {
    return service::can_watch(ctx.app, submission, example)
               ? fmt::format("/submissions/{}/watch", number(submission.id))
               : "";
}

Routes watching_routes() {
    return {{"GET", "/submissions/{id}/watch", show_run, Access::user}};
}

}  // namespace gavel::web
