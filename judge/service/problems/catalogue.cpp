#include "judge/service/problems/catalogue.hpp"

#include "judge/model/permissions.hpp"
#include "judge/service/access.hpp"
#include "judge/service/contests/admission.hpp"
#include "judge/store/contents.hpp"
#include "judge/store/problems.hpp"
#include "judge/store/submissions.hpp"

namespace gavel::service {

Progress progress_on(App& app, const Viewer& viewer, const ProblemId& problem) {
    if (!viewer.user || !store::has_tried(app.db(), viewer.user->id, problem)) {
        return Progress::untried;
    }
    const bool solved =
        store::has_solved(app.db(), viewer.user->id, problem) && !withholds_verdicts(app, viewer, problem);
    return solved ? Progress::solved : Progress::tried;
}

std::vector<ListedProblem> list_problems(App& app, const Viewer& viewer) {
    const store::Transaction snapshot{app.db(), store::Transaction::Mode::read};
    std::vector<ListedProblem> listed;
    for (Problem& problem : store::all_problems(app.db())) {
        if (may_see_problem(app, viewer, problem)) {
            const Progress progress = progress_on(app, viewer, problem.id);
            // They would hint at the solution of a problem that only a contest shows.
            if (problem.hidden && !may(viewer, Action::see_all_problems) && is_contested(app, viewer, problem.id)) {
                problem.tags.clear();
                problem.difficulty = 0;
            }
            listed.push_back({std::move(problem), progress});
        }
    }
    return listed;
}

OrRefusal<Problem> find_problem(App& app, const Viewer& viewer, std::string_view id) {
    if (auto problem = store::find_problem(app.db(), id); problem && may_see_problem(app, viewer, *problem)) {
        return std::move(*problem);
    }
    return refuse(Refusal::Kind::not_found, "There is no problem {0}.", id);
}

std::shared_ptr<const Task> task_of(App& app, const ProblemId& id) {
    const store::Transaction snapshot{app.db(), store::Transaction::Mode::read};
    return app.tasks.get(id, store::last_change(app.db(), store::topic::problems),
                         [&] { return std::make_shared<const Task>(store::load_task(app.db(), id)); });
}

ByteSize size_of_content(App& app, const Hash& hash) {
    return store::content_size(app.db(), hash);
}

void stream_content(App& app, const Hash& hash, const ChunkSink& sink) {
    store::stream_content(app.db(), hash, sink);
}

std::string read_content(App& app, const Hash& hash, ByteSize length, ByteSize offset) {
    return store::read_content(app.db(), hash, length, offset);
}

}  // namespace gavel::service
