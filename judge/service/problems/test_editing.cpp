#include "judge/service/problems/test_editing.hpp"

#include <algorithm>

#include "judge/service/problems/deleting.hpp"
#include "judge/service/problems/revisions/editing_steps.hpp"
#include "judge/service/problems/revisions/revisions.hpp"
#include "judge/store/problems.hpp"

namespace gavel::service {
namespace {

Test& test_named(ProblemState& state, const Problem& problem, std::string_view name) {
    for (Test& test : state.task.tests) {
        if (test.info.name == name) {
            return test;
        }
    }
    for (HeldTest& held : state.held) {
        if (held.test.info.name == name) {
            return held.test;
        }
    }
    throw Refused{refuse(Refusal::Kind::not_found, "The problem {0} has no test {1}.", problem.id, name)};
}

}  // namespace

Test find_test(App& app, const Problem& problem, std::string_view name) {
    ProblemState state = state_of(app, problem.id);
    return Test{test_named(state, problem, name)};
}

void remove_test(App& app, const Viewer& admin, const EditableProblem& problem, std::string_view name) {
    const std::string action = fmt::format("test remove {} {}", problem.id, name);
    revise_problem(app, admin, problem, action, [&](ProblemState& next) {
        std::ignore = test_named(next, problem, name);
        std::erase_if(next.held, [&](const HeldTest& held) { return held.test.info.name == name; });
        const auto removed = std::erase_if(next.task.tests, [&](const Test& test) { return test.info.name == name; });
        // A draft that nobody can submit to may be left without.
        if (removed > 0 && next.task.tests.empty() &&
            (!store::find_problem(app.db(), problem.id).value().hidden || use_of(app, problem).any())) {
            throw Refused{refuse(Refusal::Kind::conflict, "A problem needs at least one test. Add another first.")};
        }
    });
}

void release_test(App& app, const Viewer& admin, const EditableProblem& problem, std::string_view name) {
    const std::string action = fmt::format("test release {} {}", problem.id, name);
    revise_problem(app, admin, problem, action, [&](ProblemState& next) {
        std::ignore = test_named(next, problem, name);
        const auto held = std::ranges::find_if(next.held, [&](const HeldTest& h) { return h.test.info.name == name; });
        if (held == next.held.end()) {
            throw Refused{refuse(Refusal::Kind::conflict, "The test {0} is not held back.", name)};
        }
        if (!held->has_answer()) {
            throw Refused{refuse(Refusal::Kind::conflict,
                                 "The test {0} has no answer. Add it again with one, or give the problem a solution.",
                                 name)};
        }
        next.task.tests.push_back(held->test);
        next.held.erase(held);
    });
}

void show_test_as_sample(App& app, const Viewer& admin, const EditableProblem& problem, std::string_view name,
                         bool sample) {
    const std::string action = fmt::format("test sample {} {}{}", problem.id, name, sample ? "" : " --secret");
    revise_problem(app, admin, problem, action, [&](ProblemState& next) {
        set_sample(test_named(next, problem, name).info, sample, next.task.definition);
    });
}

}  // namespace gavel::service
