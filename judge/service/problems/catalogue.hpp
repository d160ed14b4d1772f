// Reading problems.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "judge/model/problem.hpp"
#include "judge/model/task.hpp"
#include "judge/model/user.hpp"
#include "judge/service/app.hpp"
#include "support/files.hpp"
#include "support/refusal.hpp"

namespace gavel::service {

BOOST_DEFINE_ENUM_CLASS(Progress, untried, tried, solved)

struct ListedProblem {
    Problem problem;
    Progress progress = Progress::untried;  // The viewer's.
};

// Those that the viewer may see.
[[nodiscard]] std::vector<ListedProblem> list_problems(App& app, const Viewer& viewer);
// A problem that the viewer may not see is like a missing one, so that its name does not leak.
[[nodiscard]] std::optional<Problem> visible_problem(App& app, const Viewer& viewer, std::string_view id);
// The same, for a caller that cannot do without it.
[[nodiscard]] Problem find_problem(App& app, const Viewer& viewer, std::string_view id);
[[nodiscard]] Refusal no_such_problem(std::string_view id);

// The problem's present definition and tests. Of these a student may be shown the statements and their files, the
// attachments and the samples, and nothing else.
[[nodiscard]] std::shared_ptr<const Task> task_of(App& app, const ProblemId& id);

[[nodiscard]] ByteSize size_of_content(App& app, const Hash& hash);
void stream_content(App& app, const Hash& hash, const ChunkSink& sink);
// At most `length` bytes, from `offset` on.
[[nodiscard]] std::string read_content(App& app, const Hash& hash, ByteSize length, ByteSize offset = {});

}  // namespace gavel::service
