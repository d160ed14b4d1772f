#include "judge/explain/repairs.hpp"

#include "judge/explain/errors/guesses.hpp"
#include "judge/explain/errors/known_errors.hpp"
#include "judge/explain/errors/names.hpp"
#include "judge/explain/errors/suspects.hpp"
#include "judge/explain/habits/places.hpp"
#include "judge/explain/near_miss.hpp"
#include "judge/explain/text/reports.hpp"
#include "judge/model/language_profile.hpp"

namespace gavel::explain {
namespace {

constexpr std::size_t most_suspects = 6;  // Each may cost a compilation.
constexpr std::size_t most_guesses = 3;
constexpr ByteSize largest_reshaped_input = kib(16);

// Empty when it does not compile.
std::optional<Examination> run_changed(TaskRunner& runner, const FailingProgram& failing, const Source& changed) {
    const Build build = runner.compile(changed.in_language(failing.program.language().id));
    return build.executable ? std::optional{runner.examine(*build.executable, failing.failure.test)} : std::nullopt;
}

// The build with sanitizers, which is needed anyway, also asks for the warnings.
std::string warnings_of(TaskRunner& runner, const FailingProgram& failing) {
    const config::Language& language = failing.program.language();
    return language.flags.contains(sanitize_profile)
               ? runner
                     .compile(failing.source.in_language(language.id), sanitize_profile,
                              failing.recorded ? Recorded::variables : Recorded::nothing)
                     .log
               : "";
}

std::vector<Suspect> suspects_of(TaskRunner& runner, const FailingProgram& failing) {
    const config::Language& language = failing.program.language();
    const std::string& source = failing.source.bytes;
    const LanguageProfile& profile = profile_of(language.icpc_code);
    if (profile.syntax == Syntax::python) {
        // After a crash, the traceback has the better line.
        const bool ended = failing.failure.run.finding.verdict == Verdict::wrong_answer;
        return ended ? unconverted_inputs(source) : std::vector<Suspect>{};
    }
    auto suspects = suspects_in_warnings(warnings_of(runner, failing), file_name_for(failing.source, language), source);
    if (profile.syntax == Syntax::c_like) {
        std::ranges::move(stray_semicolons(source), std::back_inserter(suspects));
    }
    if (const sandbox::Outcome& outcome = failing.failure.run.outcome;
        profile.is_c_or_cpp && outcome.ending == sandbox::Ending::exited && outcome.exit_code != 0) {
        std::ranges::move(returns_of_main(source), std::back_inserter(suspects));
    }
    return suspects;
}

// A program may have a second fault. So of what is never meant, it is enough that the crash or the wrong values go.
bool changes_help(TaskRunner& runner, const FailingProgram& failing, const std::vector<Suspect>& suspects) {
    const auto run =
        run_changed(runner, failing, failing.source.with_bytes(with_changes(failing.source.bytes, suspects)));
    if (!run || passed(*run)) {
        return run.has_value();
    }
    const Failure& failure = failing.failure;
    return std::ranges::all_of(suspects, &Suspect::never_meant) && run->finding.verdict == Verdict::wrong_answer &&
           (failure.run.finding.verdict == Verdict::runtime_error ||
            (is_nearly_right(failure.test, *run) && !is_nearly_right(failure.test, failure.run)));
}

std::optional<Diagnosis> first_needed(TaskRunner& runner, const FailingProgram& failing, std::vector<Suspect> suspects,
                                      std::size_t most) {
    suspects.resize(std::min(suspects.size(), most));
    if (suspects.empty()) {
        return std::nullopt;
    }
    // A mistake is often made twice, and then neither change helps alone. The first that is needed is named.
    if (changes_help(runner, failing, suspects)) {
        while (suspects.size() > 1 && changes_help(runner, failing, {suspects.begin() + 1, suspects.end()})) {
            suspects.erase(suspects.begin());
        }
        return suspects.front().diagnosis;
    }
    const auto alone = std::ranges::find_if(
        suspects, [&](const Suspect& one) { return suspects.size() > 1 && changes_help(runner, failing, {one}); });
    return alone == suspects.end() ? std::nullopt : std::optional{alone->diagnosis};
}

bool passes_with_a_word_per_line(TaskRunner& runner, const FailingProgram& failing) {
    TestFiles test = failing.failure.test;
    if (test.input_size() > largest_reshaped_input) {
        return false;
    }
    const TestFiles reshaped = runner.write(with_replaced(read_file(test.input), R"(\s+)", "\n"));
    test.input = reshaped.input;
    return passed(runner.examine(failing.program, test));
}

}  // namespace

std::optional<Diagnosis> suspect_line(TaskRunner& runner, const FailingProgram& failing) {
    if (failing.failure.only_slow || !failed(failing.failure.run)) {
        return std::nullopt;
    }
    return first_needed(runner, failing, suspects_of(runner, failing), most_suspects);
}

std::optional<Diagnosis> guessed_line(TaskRunner& runner, const FailingProgram& failing) {
    const Failure& failure = failing.failure;
    if (failure.run.finding.verdict != Verdict::wrong_answer ||
        std::filesystem::file_size(failure.test.answer) > longest_shown_output.bytes) {
        return std::nullopt;
    }
    return first_needed(runner, failing,
                        guesses_in(failing.source.bytes, failing.program.language(), failure.run.output.text,
                                   read_file(failure.test.answer)),
                        most_guesses);
}

std::optional<Diagnosis> missing_return(TaskRunner& runner, const FailingProgram& failing) {
    const std::string& source = failing.source.bytes;
    for (Suspect end : ends_without_return(warnings_of(runner, failing),
                                           file_name_for(failing.source, failing.program.language()), source)) {
        const auto ending_with = [&](std::string_view statement) {
            end.change = statement;
            const auto run = run_changed(runner, failing, failing.source.with_bytes(with_changes(source, {end})));
            return run ? std::optional{std::pair{run->finding.verdict, run->output.text}} : std::nullopt;
        };
        const auto with_zero = ending_with("return 0;");
        // A run that differs from itself proves nothing.
        if (with_zero != ending_with("return 12345;") && with_zero == ending_with("return 0;")) {
            return end.diagnosis;
        }
    }
    return std::nullopt;
}

Diagnosis in_plain_words(TaskRunner& runner, const FailingProgram& failing, const Diagnosis& error) {
    if (error.cause == Cause::input_exhausted && error.line > 0 && passes_with_a_word_per_line(runner, failing)) {
        return error.reworded(Cause::shared_line,
                              say("Line {0} finds no line left: your program reads one for each value, but several "
                                  "values share a line. Split the line, as with `split()`.",
                                  error.line));
    }
    const auto known = known_error(error);
    const problems::Definition& definition = runner.task().definition;
    const bool uses_only_streams = definition.input_file.empty() && definition.output_file.empty() &&
                                   definition.data_files.empty() && !definition.calls;
    if (!known || (known->diagnosis.cause == Cause::opens_file && !uses_only_streams)) {
        return error;
    }
    if (known->diagnosis.cause == Cause::unknown_name) {
        const config::Language& language = failing.program.language();
        for (const Fix& fix : fixes_for_name(known->subject, error, failing.source.file(error.file), language)) {
            const Source fixed = failing.source.with_file(error.file, fix.source);
            const auto run = run_changed(runner, failing, fixed);
            const auto next = run ? read_report(run->outcome.errors, fixed, language) : error;
            if (!next || (next->line != error.line && next->report != error.report)) {
                Diagnosis found = fix.diagnosis;
                found.file = error.file;
                return found;
            }
        }
    }
    return known->diagnosis;
}

}  // namespace gavel::explain
