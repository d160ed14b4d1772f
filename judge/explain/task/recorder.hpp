// Builds a program so that it records its own run, and runs it. The sandbox is the same as for any other run.
#pragma once

#include <optional>
#include <string>

#include "judge/explain/record/recording.hpp"
#include "judge/explain/task/task_runner.hpp"

namespace gavel::explain {

// A student's run is recorded only on an input that she could follow.
inline constexpr ByteSize largest_recorded_input = kib(4);

// Whether the language has a recorder, and the task adds nothing to a run that a student may not see.
[[nodiscard]] bool can_record(const Task& task, const config::Language& language);

// As judging builds it, and in C and C++ with sanitizers; it records only in the runs below. Empty when that fails.
[[nodiscard]] std::optional<Variant> recorded_build(TaskRunner& runner, const Source& source,
                                                    const config::Language& language);

// A summary has no steps, and so none of the program's values.
enum class Detail { summary, steps };

// The next two give a text for read_recording(). This one stops the program after a moment.
[[nodiscard]] std::string record_run(TaskRunner& runner, Variant recorded, const TestFiles& test, Detail detail);
// A summary of a whole run. Empty unless the program ends by itself in time.
[[nodiscard]] std::optional<std::string> summarize_run(TaskRunner& runner, Variant recorded, const TestFiles& test,
                                                       std::optional<std::chrono::milliseconds> time);

// A run in which that variable starts out filled with this byte, and all others that have no value with zeros.
[[nodiscard]] VariantRun run_filled(TaskRunner& runner, Variant recorded, const TestFiles& test,
                                    const Recording::UnsetUse& use, unsigned char filling);

}  // namespace gavel::explain
