#include "judge/explain/recorded_faults.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "judge/explain/habits/places.hpp"
#include "judge/explain/record/loops.hpp"
#include "judge/explain/record/recording_format.hpp"
#include "judge/explain/text/scanning.hpp"
#include "judge/model/language_profile.hpp"
#include "support/strings.hpp"

namespace gavel::explain {
namespace {

// As numbers they are zero, very large and very negative.
constexpr std::array<unsigned char, 3> fillings{0x00, 0x7F, 0xFE};
constexpr std::size_t most_unset_variables_tried = 3;
constexpr int runs_to_see_a_change = 3;
constexpr int least_endless_depth = 10000;
constexpr std::size_t longest_quoted_input = 40;
constexpr std::string_view more_input = "\n7 7 7 7 7 7 7 7\n";

std::string quoted_input(std::string_view text) {
    const std::string_view start = take_until(text, "\n");
    const bool is_whole = text.empty() && start.size() <= longest_quoted_input;
    return quotation_of(trimmed(start.substr(0, longest_quoted_input))) + (is_whole ? "" : " …");
}

bool has_the_same_result(const Examination& one, const Examination& other) {
    return one.finding.verdict == other.finding.verdict && one.output.text == other.output.text;
}

enum class Bearing { none, on_the_result, on_the_failure };

Bearing bearing_of(TaskRunner& runner, const FailingProgram& failing, const Recording::UnsetUse& use) {
    const Examination& judged = failing.failure.run;
    std::set<std::pair<Verdict, std::string>> results;
    for (const unsigned char filling : fillings) {
        VariantRun run = run_filled(runner, failing.recorded.value(), failing.failure.test, use, filling);
        // How much a run printed before it was stopped is chance.
        const bool ended = run.verdict == Verdict::accepted || run.verdict == Verdict::wrong_answer;
        results.emplace(run.verdict, ended ? std::move(run.output) : "");
    }
    if (results.size() == 1) {
        return Bearing::none;
    }
    const bool can_pass = results.begin()->first == Verdict::accepted;
    return can_pass || !results.contains({judged.finding.verdict, judged.output.text}) ? Bearing::on_the_failure
                                                                                       : Bearing::on_the_result;
}

std::optional<Diagnosis> describe_unset(const Source& source, const Recording::UnsetUse& use) {
    const std::string name = quotation_of(use.element);
    const int line = use.at.line;
    if (use.in_text) {
        return diagnosis_at(source, use.at, Cause::unset_variable,
                            say("Line {0} uses `{1}` as text, but `{2}` has no value yet. End the text with `'\\0'`.",
                                line, quotation_of(use.variable), name));
    }
    if (use.declared_on == 0) {
        return diagnosis_at(source, use.at, Cause::unset_variable,
                            say("`{0}` is used on line {1} before it has a value. Give it one first, or check that it "
                                "is the one you mean.",
                                name, line));
    }
    // The line to point at is the one to change.
    return diagnosis_at(source, {use.at.file, use.declared_on}, Cause::unset_variable,
                        say("`{0}` is used on line {1} before it has a value. It is declared without one on line {2}: "
                            "give it a starting value.",
                            name, line, use.declared_on));
}

std::optional<Diagnosis> first_unset(TaskRunner& runner, const FailingProgram& failing, Bearing least) {
    const auto& uses = failing.recording.value().unset_uses;
    for (std::size_t i = 0; i < std::min(uses.size(), most_unset_variables_tried); ++i) {
        if (bearing_of(runner, failing, uses[i]) >= least) {
            return describe_unset(failing.source, uses[i]);
        }
    }
    return std::nullopt;
}

Loop loop_at(const FailingProgram& failing, const SourceLine& top) {
    return {failing.source.file(top.file), profile_of(failing.program.language().icpc_code).syntax, top};
}

// The optimiser turns many a recursion into a loop, which runs out of time and not of stack.
std::optional<Diagnosis> endless_recursion(const Source& source, const std::vector<Recording::Step>& steps) {
    const auto depth_at = [](const Recording::Step& step) { return step.calls.empty() ? 0 : step.calls.back().depth; };
    const auto entered = std::adjacent_find(steps.rbegin(), steps.rend(), [&](const auto& step, const auto& before) {
        return !step.after_gap && depth_at(step) > depth_at(before);
    });
    if (entered == steps.rend() || depth_at(steps.back()) < least_endless_depth) {
        return std::nullopt;
    }
    const SourceLine& call = std::next(entered)->at;
    return diagnosis_at(source, call, Cause::never_ends,
                        say("Your program never ends on this tiny input: line {0} calls `{1}` again and again, ever "
                            "deeper. Check the case that should stop the recursion.",
                            call.line, quotation_of(entered->calls.back().function)));
}

// With other digits and letters from that offset on.
std::string altered(std::string input, std::size_t from, int shift) {
    for (char& letter : std::span{input}.subspan(from)) {
        for (const auto& [first, count] : {std::pair{'0', 10}, {'a', 26}, {'A', 26}}) {
            if (letter >= first && letter < first + count) {
                letter = static_cast<char>(first + (letter - first + shift) % count);
            }
        }
    }
    return input;
}

}  // namespace

std::optional<Diagnosis> diagnosis_at(const Source& source, const SourceLine& at, Cause cause, Message sentence) {
    const bool is_own = source.name.empty() || at.file == source.name || source.others.contains(at.file);
    if (!is_own || at.line < 1 || at.line > std::ssize(lines_of(source.file(at.file)))) {
        return std::nullopt;
    }
    return Diagnosis{cause, std::move(sentence), at.line, source.name.empty() ? "" : at.file};
}

std::optional<Diagnosis> unset_variable(TaskRunner& runner, const FailingProgram& failing) {
    const auto& recording = failing.recording;
    // A read that fails leaves its variable unset, and is the better reason.
    return !recording || (recording->failed_read && !recording->failed_read->checked)
               ? std::nullopt
               : first_unset(runner, failing, Bearing::on_the_failure);
}

std::optional<Diagnosis> unset_variable_among_faults(TaskRunner& runner, const FailingProgram& failing) {
    return failing.recording ? first_unset(runner, failing, Bearing::on_the_result) : std::nullopt;
}

bool varies_between_runs(TaskRunner& runner, const FailingProgram& failing) {
    const Failure& failure = failing.failure;
    if (!failing.recording || failing.recording->unset_uses.empty() || is_over_a_limit(failure)) {
        return false;
    }
    for (int run = 0; run < runs_to_see_a_change; ++run) {
        if (!has_the_same_result(runner.examine(failing.program, failure.test), failure.run)) {
            return true;
        }
    }
    return false;
}

std::optional<Diagnosis> endless_loop(TaskRunner& runner, const FailingProgram& failing) {
    const Failure& failure = failing.failure;
    if (!failing.recording || !failing.recording->loop || !is_over_a_limit(failure)) {
        return std::nullopt;
    }
    const Recording& recording = *failing.recording;
    const Loop loop = loop_at(failing, *recording.loop);
    if (const auto& read = recording.failing_read_in_loop; read && loop.depends_on(*read)) {
        // Otherwise it is stuck on a piece of the input, which failed_read() names.
        return recording.unread(read_file(failure.test.input)).empty()
                   ? diagnosis_at(failing.source, loop.start(), Cause::reads_past_end,
                                  say("The loop on line {0} reads all of the input and then does not stop: check how "
                                      "it notices the end of the file.",
                                      loop.start().line))
                   : std::nullopt;
    }
    if (const auto values = loop.unchanging_values(recording)) {
        return diagnosis_at(
            failing.source, loop.start(), Cause::never_ends,
            say("The loop on line {0} never ends: `{1}` stays true, with `{2}` round after round. Change that within "
                "the loop.",
                loop.start().line, quotation_of(loop.condition()), quotation_of(*values)));
    }
    // What fills the memory is mostly a recursion, which the sanitizer tells from a loop.
    if (failure.test.input_size() > largest_tiny_input || failure.run.finding.verdict == Verdict::memory_limit) {
        return std::nullopt;
    }
    if (auto recursion = endless_recursion(failing.source, recording.steps)) {
        return recursion;
    }
    // Without steps a run gets much further, and so past loops that are only long.
    const auto later = read_recording(record_run(runner, failing.recorded.value(), failure.test, Detail::summary)).loop;
    if (!later) {
        return std::nullopt;
    }
    const Loop last = loop_at(failing, *later);
    const int line = last.start().line;
    return diagnosis_at(
        failing.source, last.start(), Cause::never_ends,
        last.is_found() ? say("Your program never ends on this tiny input. It was still in the loop on line {0}: check "
                              "what should stop it.",
                              line)
                        : say("Your program never ends on this tiny input. It kept coming back to line {0}.", line));
}

std::optional<Diagnosis> index_past_the_end(const FailingProgram& failing, const Diagnosis& error) {
    const auto& recording = failing.recording;
    if (!recording || recording->ending != Recording::Ending::crashed || recording->steps.empty()) {
        return std::nullopt;
    }
    const Recording::Step& last = recording->steps.back();
    if (last.at.line != error.line || !diagnosis_at(failing.source, last.at, error.cause, error.sentence)) {
        return std::nullopt;
    }
    const std::string code{lines_of(failing.source.file(last.at.file))[static_cast<std::size_t>(error.line - 1)]};
    const auto names = places_of(code, R"((?<![\w.>])(\w+)\[\w+\])");
    if (names.size() != 1 || std::ranges::count(code, '[') != 1) {
        return std::nullopt;
    }
    const std::string subscript = code.substr(names.front().begin, names.front().length);
    const std::string_view index = between(subscript, "[", "]");
    const Recording::Variable* list = last.variable(names.front().quote);
    const Recording::Variable* counter = last.variable(index);
    const auto position =
        parse_number<std::size_t>(counter == nullptr || counter->is_list ? index : counter->values.front());
    if (list == nullptr || !list->is_list || !position || *position < list->values.size() ||
        (!list->values.empty() && holds(list->values.back(), "…"))) {
        return std::nullopt;
    }
    return diagnosis_at(
        failing.source, last.at, error.cause,
        list->values.empty()
            ? say("Line {0} uses `{1}`, but `{2}` is still empty. Give it its size first, or add to its end.",
                  error.line, subscript, list->name)
            : say("Line {0} uses `{1}` with the index {3}, but the indexes of `{2}` go only from 0 to {4}.", error.line,
                  subscript, list->name, *position, list->values.size() - 1));
}

std::optional<Diagnosis> failed_read(TaskRunner& runner, const FailingProgram& failing) {
    const auto& recording = failing.recording;
    if (!recording || !recording->failed_read ||
        (recording->failed_read->checked && !recording->failing_read_in_loop)) {
        return std::nullopt;
    }
    const Recording::FailedRead& read = *recording->failed_read;
    const Failure& failure = failing.failure;
    const std::string input = read_file(failure.test.input);
    if (const auto rest = trimmed(std::string_view{input}.substr(std::min(read.offset, input.size()))); !rest.empty()) {
        return diagnosis_at(failing.source, read.at, Cause::misread_input,
                            say("The read on line {0} fails: the input goes on with `{1}`, which is not what it asks "
                                "for. Check its format and its types.",
                                read.at.line, quoted_input(rest)));
    }
    TestFiles longer = runner.write(input + std::string{more_input}, &failure.test);
    longer.answer = failure.test.answer;
    return is_over_a_limit(failure) || has_the_same_result(runner.examine(failing.program, longer), failure.run)
               ? std::nullopt
               : diagnosis_at(failing.source, read.at, Cause::input_exhausted,
                              say("Line {0} tries to read more than the input holds, and finds nothing. Check how many "
                                  "values there are to read.",
                                  read.at.line));
}

std::optional<Diagnosis> unread_input(TaskRunner& runner, const FailingProgram& failing) {
    const Failure& failure = failing.failure;
    const auto& recording = failing.recording;
    // The recorder sees only standard input, and in a test of functions the driver reads that.
    if (!recording || recording->ending != Recording::Ending::exited || recording->steps.empty() ||
        failure.run.finding.verdict != Verdict::wrong_answer || !runner.task().definition.input_file.empty() ||
        runner.task().definition.calls) {
        return std::nullopt;
    }
    const std::string input = read_file(failure.test.input);
    const std::string_view unread = recording->unread(input);
    const auto changes_the_answer = [&](int shift) {
        const auto other = failing.oracle.answered(altered(input, recording->read, shift), &failure.test);
        return other && read_file(other->answer) != read_file(failure.test.answer) &&
               failing.oracle.format().validity_of(*other) != Validity::invalid;
    };
    if (unread.empty() || std::ranges::none_of(std::array{1, 5, 9}, changes_the_answer)) {
        return std::nullopt;
    }
    if (trimmed(std::string_view{input}.substr(0, recording->read)).empty()) {
        return Diagnosis{Cause::unread_input,
                         say("Your program reads none of its input, although the answer depends on it.")};
    }
    const auto last_read = std::ranges::find_if(
        recording->steps, [&](const Recording::Step& step) { return step.read >= recording->read && !step.after_gap; });
    return last_read == recording->steps.end()
               ? std::nullopt
               : diagnosis_at(
                     failing.source, last_read->at, Cause::unread_input,
                     say("Your program leaves `{0}` unread, although the answer depends on it. Its last read is "
                         "on line {1}: check how much it reads.",
                         quoted_input(unread), last_read->at.line));
}

}  // namespace gavel::explain
