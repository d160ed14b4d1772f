#include "judge/service/problems/solutions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <mutex>

#include "judge/pipeline/compile/sources.hpp"
#include "problems/limits.hpp"
#include "support/parallel.hpp"

namespace gavel::service {

std::string path_of(const problems::Solution& solution) {
    return solution.folder + "/" + solution.program.name;
}

std::optional<Message> why_not_runnable(const App& app, const problems::Program& program) {
    const config::Language* language = pipeline::language_of(program, app.languages);
    if (language == nullptr) {
        return program.language.empty() ? say("its language is not offered")
                                        : say("{0} is not offered", program.language);
    }
    if (!language->installed) {
        return say("{0} needs the package {1}", language->name, language->package);
    }
    return std::nullopt;
}

std::vector<Verdict> expected_verdicts(const problems::Solution& solution) {
    using enum Verdict;
    // The package format knows only four verdicts: to it, running out of memory or output is a crash.
    static const std::vector crashes{runtime_error, memory_limit, output_limit};
    static const std::vector rejections{wrong_answer, time_limit, runtime_error, memory_limit, output_limit};
    static const std::map<std::string, std::vector<Verdict>> by_folder{
        {"accepted", {accepted}},
        {"wrong_answer", {wrong_answer}},
        {"time_limit_exceeded", {time_limit}},
        {"time_limit", {time_limit}},
        {"run_time_error", crashes},
        {"runtime_error", crashes},
        {"memory_limit_exceeded", {memory_limit}},
        {"output_limit_exceeded", {output_limit}},
        {"compile_error", {compile_error}},
        {"rejected", rejections},
        {"brute_force", {time_limit, runtime_error, memory_limit}}};
    std::vector<Verdict> verdicts;
    for (const std::string& code : solution.verdicts) {
        if (const auto verdict = verdict_from(code); verdict == runtime_error) {
            verdicts.insert(verdicts.end(), crashes.begin(), crashes.end());
        } else if (verdict) {
            verdicts.push_back(*verdict);
        }
    }
    return verdicts.empty() && by_folder.contains(solution.folder) ? by_folder.at(solution.folder) : verdicts;
}

std::chrono::milliseconds weighted_time(const App& app, const Result& result) {
    const config::Language* language = config::find_language(app.languages, result.language);
    return std::chrono::ceil<std::chrono::milliseconds>(result.time /
                                                        (language != nullptr ? language->time_factor : 1));
}

std::chrono::milliseconds limit_for(const problems::Definition& definition, std::chrono::milliseconds time) {
    const double steps = std::ceil(time * definition.time_multiplier / definition.time_resolution);
    return std::min<std::chrono::milliseconds>(definition.time_resolution * std::max(std::llround(steps), 1LL),
                                               problems::limits::time_limit);
}

std::optional<DerivedLimit> derive_time_limit(App& app, Task task) {
    constexpr std::chrono::seconds generous{30};
    task.definition.time_limit = generous;
    const auto& solutions = task.definition.solutions;
    std::optional<DerivedLimit> derived;
    std::mutex mutex;
    for_each_index(solutions.size(), app.settings.slots, [&](std::size_t i) {
        if (!solutions[i].sets_time_limit || expected_verdicts(solutions[i]) != std::vector{Verdict::accepted} ||
            why_not_runnable(app, solutions[i].program)) {
            return;
        }
        const Result result = app.slots.borrow()->judge(task, solutions[i].program);
        const auto time = weighted_time(app, result);
        const std::lock_guard lock{mutex};
        if (result.verdict == Verdict::accepted && (!derived || time > derived->time)) {
            derived = {limit_for(task.definition, time), path_of(solutions[i]), time};
        }
    });
    return derived;
}

}  // namespace gavel::service
