#include "judge/service/problems/catalogue.hpp"

#include "judge/service/access.hpp"
#include "judge/store/contents.hpp"
#include "judge/store/problems.hpp"
#include "judge/store/submissions.hpp"

namespace gavel::service {

std::vector<ListedProblem> list_problems(App& app, const Viewer& viewer) {
    const store::Transaction snapshot{app.db(), store::Transaction::Mode::read};
    RightsReader reader{app, viewer};
    const auto tried = viewer.user ? store::tried_problems(app.db(), viewer.user->id) : std::set<ProblemId>{};
    std::vector<ListedProblem> listed;
    for (Problem& problem : store::all_problems(app.db())) {
        const Rights rights = reader.rights_to(problem);
        if (!rights.statement) {
            continue;
        }
        const Progress progress = !tried.contains(problem.id)     ? Progress::untried
                                  : reader.has_solved(problem.id) ? Progress::solved
                                                                  : Progress::tried;
        problem.hidden = problem.hidden && rights.visibility;
        if (!rights.tags) {
            problem.tags.clear();
            problem.difficulty = 0;
        }
        listed.push_back({std::move(problem), progress});
    }
    return listed;
}

std::optional<Problem> visible_problem(App& app, const Viewer& viewer, std::string_view id) {
    auto problem = store::find_problem(app.db(), id);
    return problem && rights_to(app, viewer, *problem).statement ? std::move(problem) : std::nullopt;
}

Problem find_problem(App& app, const Viewer& viewer, std::string_view id) {
    if (auto problem = visible_problem(app, viewer, id)) {
        return std::move(*problem);
    }
    throw Refused{no_such_problem(id)};
}

Refusal no_such_problem(std::string_view id) {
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
