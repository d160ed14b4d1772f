#include "judge/service/problems/prompt_finding.hpp"

#include <algorithm>
#include <tuple>

#include "judge/pipeline/check/prompting.hpp"
#include "judge/service/explain/grammars.hpp"
#include "judge/service/problems/catalogue.hpp"
#include "judge/service/problems/revisions/file_keys.hpp"
#include "problems/comparison_flags.hpp"
#include "problems/limits.hpp"
#include "support/log.hpp"

namespace gavel::service {
namespace {

constexpr std::size_t most_tests_for_prompts = 30;

bool allows_prompts(const problems::Definition& definition) {
    return definition.solver && !definition.checker && !definition.calls &&
           definition.code_tests == problems::CodeTests::none && problems::numbers_in(definition.checker_args) &&
           definition.input_file.empty() && definition.output_file.empty();
}

}  // namespace

bool may_have_prompts(App& app, const Task& task) {
    return allows_prompts(task.definition) &&
           std::ranges::any_of(task.definition.solver.value().files, [&](const auto& file) {
               return may_prompt(read_content(app, task.files.at(file.second), problems::limits::text_size));
           });
}

bool needs_prompts_found(const Task& before, const Task& after) {
    const auto input_of = [](const Test& test) { return std::tie(test.input, test.info.name, test.info.sample); };
    return allows_prompts(before.definition) != allows_prompts(after.definition) ||
           !std::ranges::equal(before.tests, after.tests, {}, input_of, input_of) ||
           with_contents(before.definition.solver, before) != with_contents(after.definition.solver, after) ||
           with_contents(before.definition.data_files, before) != with_contents(after.definition.data_files, after);
}

problems::Prompts find_prompts(App& app, const Task& task) {
    if (!may_have_prompts(app, task)) {
        return {};
    }
    Task trial = task;
    trial.tests = small_tests_of(app, task);
    std::ranges::stable_partition(trial.tests, [](const Test& test) { return test.info.sample; });
    trial.tests.resize(std::min(trial.tests.size(), most_tests_for_prompts));
    const auto give_up = [&](const std::exception& error) {
        log::warning("cannot look for prompts in {}: {}", task.definition.title, error.what());
        return problems::Prompts{};
    };
    try {
        return pipeline::find_prompts(app.slots.borrow()->workbench(), trial);
    } catch (const pipeline::BrokenProblem& error) {
        return give_up(error);
    } catch (const sandbox::Failure& error) {
        return give_up(error);  // Some containers keep the kernel's means to hold a read for themselves.
    }
}

}  // namespace gavel::service
