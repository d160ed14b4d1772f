#include "judge/explain/habits/habits.hpp"

#include <ranges>

#include "judge/explain/habits/extra_output.hpp"
#include "judge/explain/text/reports.hpp"
#include "judge/explain/text/scanning.hpp"
#include "support/size_text.hpp"
#include "support/text.hpp"

namespace gavel::explain {
namespace {

constexpr const char* measure_profile = "measure";
constexpr std::size_t tests_for_a_fix = 3;
constexpr ByteSize largest_read_test = kib(16);

void add_hint(std::optional<Explanation>& hints, const Diagnosis& diagnosis) {
    if (hints) {
        hints->sentences.push_back(diagnosis.sentence);
    } else {
        hints = explanation_of(diagnosis);
    }
}

Explanation hint_of(const Message& sentence, int line) {
    return explanation_of({Cause::habit, sentence, line});
}

// The compiler knows the sizes, however they are spelled.
std::optional<Explanation> oversized_arrays(TaskRunner& runner, const Source& source,
                                            const config::Language& language) {
    if (!language.flags.contains(measure_profile)) {
        return std::nullopt;
    }
    const std::string log = runner.compile(source, measure_profile).log;
    std::map<std::pair<int, std::string>, std::uint64_t> arrays;
    for (const std::string_view line : lines_of(log)) {
        if (holds(line, "-Wlarger-than") && holds(line, "’ ")) {
            const int number = number_after(line, file_name_for(source, language) + ":");
            arrays[{number, std::string{between(line, "‘", "’")}}] =
                std::strtoull(std::string{between(line, "’ ", " ")}.c_str(), nullptr, 10);
        }
    }
    ByteSize total;
    for (const auto& [array, bytes] : arrays) {
        total.bytes += bytes;
    }
    const ByteSize limit = runner.task().definition.memory_limit;
    if (total <= limit) {
        return std::nullopt;
    }
    const auto& [array, bytes] = *std::ranges::max_element(arrays, {}, [](const auto& entry) { return entry.second; });
    return hint_of(
        say("Line {0}: the array `{1}` takes {2}, and all arrays together {3}, "
            "but the memory limit is {4}. Make it smaller.",
            array.first, quotation_of(array.second), size_text(ByteSize{bytes}), size_text(total), size_text(limit)),
        array.first);
}

class Trial {
public:
    Trial(TaskRunner& runner, const Test& failed_test) : runner_{runner}, tests_{runner.load(failed_test)} {
        for (const Test& test : runner.task().tests | std::views::take(tests_for_a_fix)) {
            if (&test != &failed_test) {
                tests_.push_back(runner.load(test));
            }
        }
    }

    [[nodiscard]] const TestFiles& failed() const { return tests_.front(); }

    [[nodiscard]] bool passes(const Executable& program) const {
        return std::ranges::all_of(tests_, [&](auto& test) { return passed(runner_.examine(program, test)); });
    }

    [[nodiscard]] bool passes(const Source& source) const {
        const Build build = runner_.compile(source);
        return build.executable && passes(*build.executable);
    }

    // For a source whose stray words were taken out, which leaves the blanks and line ends that stood around them.
    [[nodiscard]] bool passes_word_by_word(const Source& source) const {
        Trial lenient = *this;
        for (TestFiles& test : lenient.tests_) {
            std::erase(test.checker_args, "line_by_line");
        }
        return lenient.passes(source);
    }

private:
    TaskRunner& runner_;
    std::vector<TestFiles> tests_;
};

// Habits come in company, so all are fixed at once. Then those that turn out to be harmless are left out again.
std::optional<Explanation> fix_by_rules(const Trial& trial, const Source& source, const config::Language& language) {
    const auto helps = [&](const std::vector<const HabitRule*>& rules) {
        Source fixed = source;
        for (const HabitRule* rule : rules) {
            const auto step = fix(*rule, fixed.bytes);
            fixed.bytes = step ? step->source : fixed.bytes;
        }
        return !rules.empty() && trial.passes(fixed);
    };
    std::vector<const HabitRule*> needed = habits_in(source.bytes, language, Stage::running);
    if (!helps(needed)) {
        return std::nullopt;
    }
    for (const HabitRule* rule : std::vector{needed}) {
        auto others = needed;
        std::erase(others, rule);
        needed = helps(others) ? others : needed;
    }
    std::optional<Explanation> hints;
    for (const HabitRule* rule : needed) {
        const Fix step = fix(*rule, source.bytes).value();
        add_hint(hints, step.diagnosis);
    }
    return hints;
}

std::optional<Explanation> fix_by_files(const Trial& trial, TaskRunner& runner, const Source& source) {
    const problems::Definition& definition = runner.task().definition;
    Build build = runner.compile(source);
    build.executable.value().wiring = {};
    if (!trial.passes(*build.executable)) {
        return std::nullopt;
    }
    const bool both = !definition.input_file.empty() && !definition.output_file.empty();
    return hint_of(say(both ? translatable("The answer is right, but this problem wants it written to the "
                                           "file `{1}`, and its input read from `{0}`.")
                            : translatable("The answer is right, but this problem wants it written to the file `{1}`."),
                       definition.input_file, definition.output_file),
                   0);
}

}  // namespace

std::optional<Explanation> habits_in_compiling(TaskRunner& runner, const Source& source,
                                               const config::Language& language, std::string_view log) {
    if (starts_as_utf16(source.bytes)) {
        return hint_of(say("The file is saved as UTF-16, which the compiler cannot read. Save "
                           "it as UTF-8."),
                       0);
    }
    if (holds(log, "relocation")) {
        return oversized_arrays(runner, source, language);
    }
    std::optional<Explanation> hints;
    Source fixed = source;
    Diagnosis error = read_compile_log(log, file_name_for(source, language), fixed.bytes);
    auto rules = habits_in(source.bytes, language, Stage::compiling);
    until_out_of_time([&] {
        for (std::size_t next = 0; next < rules.size();) {
            const auto step = fix(*rules[next++], fixed.bytes, error.line);
            if (!step || (error.line != 0 && step->diagnosis.line > error.line)) {
                continue;
            }
            const Build build = runner.compile(source.with_bytes(step->source));
            const Diagnosis after = read_compile_log(build.log, file_name_for(source, language), step->source);
            const bool another_on_its_line =
                after.line == error.line && step->diagnosis.line == error.line && after.sentence != error.sentence;
            if (build.executable || after.line > error.line || another_on_its_line) {
                add_hint(hints, step->diagnosis);
                fixed.bytes = step->source;
                error = after;
                rules.erase(rules.begin() + static_cast<std::ptrdiff_t>(next - 1));
                next = build.executable ? rules.size() : 0;
            }
        }
    });
    return hints;
}

std::optional<Explanation> habits_in_running(TaskRunner& runner, const Source& source, const Executable& program,
                                             const Test& failed_test, Verdict verdict) {
    const config::Language& language = program.language();
    const Source compiled = source.in_language(language.id);
    if (verdict == Verdict::memory_limit) {
        return oversized_arrays(runner, compiled, language);
    }
    const Trial trial{runner, failed_test};
    auto hints = fix_by_rules(trial, compiled, language);
    if (!hints && !runner.task().definition.output_file.empty()) {
        hints = fix_by_files(trial, runner, compiled);
    }
    // A program that fails only now and then would seem fixed by anything.
    if (hints || runner.is_interactive()) {
        return hints && failed(runner.examine(program, trial.failed())) ? hints : std::nullopt;
    }
    if (verdict == Verdict::wrong_answer && !runner.task().definition.calls &&
        std::filesystem::file_size(trial.failed().answer) <= largest_read_test.bytes) {
        const Examination run = runner.examine(program, trial.failed());
        const auto output_of = [&](const std::string& changed) {
            const Build build = runner.compile(compiled.with_bytes(changed));
            return build.executable ? runner.examine(*build.executable, trial.failed()).output.text : std::string{};
        };
        for (const Fix& step :
             fixes_for_extra_output(source.bytes, language, run.output.text, read_file(trial.failed().answer),
                                    !runner.task().definition.prompts.wordings.empty(), output_of)) {
            if (failed(run) && trial.passes_word_by_word(compiled.with_bytes(step.source))) {
                return explanation_of(step.diagnosis);
            }
        }
    }
    return std::nullopt;
}

}  // namespace gavel::explain
