#include "judge/service/problems/revisions/revisions.hpp"

#include "judge/service/admin_action.hpp"
#include "judge/service/problems/answer_numbers.hpp"
#include "judge/service/problems/prompt_finding.hpp"
#include "judge/service/problems/revisions/changes.hpp"
#include "judge/service/problems/revisions/editing_steps.hpp"
#include "judge/store/contents.hpp"
#include "judge/store/problems.hpp"

namespace gavel::service {
namespace {

// Undoes an attempt at a revision, since no program may run under the write lock.
struct SolutionMustRun {
    Task task;
    bool for_numbers = false;
};

struct SolutionFindings {
    std::optional<problems::Numbers> numbers;
    problems::Prompts prompts;
};

// Sets what follows from the answers and the solution, where the revision has changed those.
void derive_rules(App& app, const Task& before, ProblemState& after, const std::optional<SolutionFindings>& found) {
    const bool of_numbers = needs_numbers_decided(before, after.task);
    const bool of_prompts = needs_prompts_found(before, after.task);
    const auto by_answers = of_numbers ? numbers_by_answers(app, after.task) : std::nullopt;
    const bool for_numbers = of_numbers && !by_answers;
    if (!found && (for_numbers || (of_prompts && may_have_prompts(app, after.task)))) {
        throw SolutionMustRun{std::move(after.task), for_numbers};
    }
    if (const auto numbers = for_numbers ? found.value().numbers : by_answers) {
        set_numbers(after, *numbers);
    }
    if (of_prompts) {
        after.task.definition.prompts = found ? found->prompts : problems::Prompts{};
    }
}

}  // namespace

void revise_problem(App& app, const Viewer& admin, const EditableProblem& problem, std::string_view action,
                    const std::function<void(ProblemState&)>& change) {
    std::optional<SolutionFindings> found;
    const auto revise = [&] {
        const ProblemState before = state_of(app, problem.id);
        ProblemState after = before;
        change(after);
        put_samples_first(after.task.tests);
        settle_files(after.task, before.task);
        derive_rules(app, before.task, after, found);
        if (auto changes = changes_between(before, after); !changes.empty()) {
            store::add_revision(app.db(), problem.id, after,
                                {.made_at = admin.now, .author = author_name(admin), .changes = std::move(changes)});
        }
    };
    try {
        return as_admin_action(app, admin, action, revise);
    } catch (const SolutionMustRun& undecided) {
        found = SolutionFindings{.prompts = find_prompts(app, undecided.task)};
        if (undecided.for_numbers) {
            found->numbers = decide_numbers(app, problem.id, undecided.task);
        }
    }
    as_admin_action(app, admin, action, revise);
}

Hash store_bytes(App& app, std::string_view bytes, Time now) {
    const TemporaryDirectory folder;
    const std::vector files{folder.path() / "content"};
    write_file(files.front(), bytes);
    return store::put_contents(app.db(), files, now).front();
}

ProblemState state_of(App& app, const ProblemId& id) {
    if (auto state = store::find_state(app.db(), id)) {
        return std::move(*state);
    }
    throw Refused{refuse(Refusal::Kind::not_found, "There is no problem {0}.", id)};
}

std::vector<Revision> revisions_of(App& app, const Problem& problem, int count) {
    return store::revisions_of(app.db(), problem.id, count);
}

Revision revert_problem(App& app, const Viewer& admin, const EditableProblem& problem,
                        std::optional<RevisionNumber> to) {
    const std::string action = "problem revert " + problem.id + (to ? fmt::format(" --to {}", number(*to)) : "");
    return as_admin_action(app, admin, action, [&] {
        const ProblemState present = state_of(app, problem.id);
        const auto target = to ? to : revisions_of(app, problem, 1).at(0).previous;
        if (!target) {
            throw Refused{refuse(Refusal::Kind::conflict, "The problem {0} has no earlier revision.", problem.id)};
        }
        const auto state = store::find_state(app.db(), problem.id, target);
        if (!state) {
            throw Refused{
                refuse(Refusal::Kind::not_found, "The problem {0} has no revision {1}.", problem.id, number(*target))};
        }
        std::vector<Message> changes = changes_between(present, *state);
        changes.insert(changes.begin(), say("Back to revision {0}", number(*target)));
        // Nobody could be judged on it.
        if (state->task.tests.empty() && !store::find_problem(app.db(), problem.id).value().hidden) {
            store::set_hidden(app.db(), problem.id, true);
            changes.push_back(say("Hidden, because it has no tests"));
        }
        store::add_revision(
            app.db(), problem.id, *state,
            {.made_at = admin.now, .author = author_name(admin), .changes = std::move(changes), .restores = target});
        return revisions_of(app, problem, 1).at(0);
    });
}

}  // namespace gavel::service
