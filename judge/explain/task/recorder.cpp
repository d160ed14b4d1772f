#include "judge/explain/task/recorder.hpp"

#include <fmt/core.h>

#include "judge/explain/record/recording_format.hpp"
#include "judge/model/language_profile.hpp"

namespace gavel::explain {
namespace {

constexpr std::chrono::milliseconds time_until_stopped{500};
constexpr std::chrono::milliseconds time_for_a_recorded_run{3000};  // It may be stopped late, and has to write.
constexpr unsigned char unset_filling = 0xFE;                       // As in config/programs/recorder/values.hpp.

// Without a time, the recorder never stops the program.
void switch_on(Variant& recorded, std::size_t steps, std::chrono::milliseconds time, unsigned char heap_filling) {
    recorded.environment.insert(
        recorded.environment.end(),
        {fmt::format("GAVEL_STEPS={}", steps), "GAVEL_OUTPUT=" + recorded.program->wiring.output,
         fmt::format("GAVEL_BYTES={}", most_early_bytes.bytes), fmt::format("GAVEL_TIME_MS={}", time.count())});
    // No one reads the sanitizers' reports. The recorder learns of a fatal one by the abort.
    recorded.sanitizer_options =
        fmt::format(":symbolize=0:halt_on_error=0:abort_on_error=1:malloc_fill_byte={}", +heap_filling);
}

}  // namespace

bool can_record(const Task& task, const config::Language& language) {
    const problems::Definition& definition = task.definition;
    return profile_of(language.icpc_code).recorder != LanguageProfile::Recorder::none &&
           !is_led_by_checker(definition) && definition.grader_token.empty() &&
           !definition.prepended.contains(language.icpc_code) && !definition.appended.contains(language.icpc_code);
}

std::optional<Variant> recorded_build(TaskRunner& runner, const Source& source, const config::Language& language) {
    if (!can_record(runner.task(), language)) {
        return std::nullopt;
    }
    const bool sanitized = language.flags.contains(sanitize_profile);
    auto built = variant_of(
        runner.compile(source.in_language(language.id), sanitized ? sanitize_profile : "judge", Recorded::variables),
        sanitized);
    return built && built->program->is_recorded() ? built : std::nullopt;
}

std::string record_run(TaskRunner& runner, Variant recorded, const TestFiles& test, Detail detail) {
    switch_on(recorded, detail == Detail::steps ? most_early_steps : 0, time_until_stopped, unset_filling);
    const VariantRun run = runner.run_only(recorded, test, time_for_a_recorded_run);
    return with_output(run.recording, run.output);
}

std::optional<std::string> summarize_run(TaskRunner& runner, Variant recorded, const TestFiles& test,
                                         std::optional<std::chrono::milliseconds> time) {
    switch_on(recorded, 0, {}, 0);
    std::string text = with_output(runner.run_only(recorded, test, time).recording, "");
    return read_recording(text).ending == Recording::Ending::exited ? std::optional{std::move(text)} : std::nullopt;
}

VariantRun run_filled(TaskRunner& runner, Variant recorded, const TestFiles& test, const Recording::UnsetUse& use,
                      unsigned char filling) {
    recorded.environment = {"GAVEL_FILLED=" + (use.allocated ? "" : use.variable),
                            fmt::format("GAVEL_FILLING={}", +filling)};
    switch_on(recorded, 0, time_until_stopped, use.allocated ? filling : 0);
    return runner.try_out(recorded, test, time_for_a_recorded_run);
}

}  // namespace gavel::explain
