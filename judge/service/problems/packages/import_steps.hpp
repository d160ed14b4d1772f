// The steps of an import that run programs. They write their files into `folder`, and their remarks into the package.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "judge/model/task.hpp"
#include "judge/service/app.hpp"
#include "problems/package.hpp"
#include "support/refusal.hpp"

namespace gavel::service {

void convert_statements(App& app, problems::Package& package, const std::filesystem::path& folder);

// Leaves out the validators and the solver that this judge has no language for, when the problem can do without.
void drop_foreign_tools(const App& app, problems::Package& package);

// Why the checker or the interactor cannot be built, if so.
[[nodiscard]] std::optional<Message> checker_fault(App& app, const Task& task);

void generate_secret_tests(App& app, const Task& task, problems::Package& package, const std::filesystem::path& folder);
// Refuses an answer that is not UTF-8, unless the import's `encoding` keeps bytes.
void solve_unanswered_tests(App& app, const Task& task, problems::Package& package, const std::filesystem::path& folder,
                            const std::string& encoding);

// For a problem of calls: reads the solver's signatures, and rewrites the inputs into `folder` as drivers read them.
void prepare_calls(App& app, Task& task, problems::Package& package, const std::filesystem::path& folder);

}  // namespace gavel::service
