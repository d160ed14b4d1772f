// A coach and two students with two problems, on a clock that the test moves.
#pragma once

#include <gtest/gtest.h>

#include "judge/service/classes/classes.hpp"
#include "judge/service/contests/editing.hpp"
#include "judge/service/contests/scoreboard.hpp"
#include "judge/service/submissions/submissions.hpp"
#include "judge/store/classes.hpp"
#include "tests/contest/records.hpp"
#include "tests/support/test_app.hpp"

namespace gavel::contest {

struct Club : testing::Test, tests::TestApp {
    Club() {
        add_problem("sum");
        add_problem("maze");
    }

    // Time is counted from the usual start, which is an hour after the fixture is made.
    [[nodiscard]] Viewer at(Duration elapsed, Viewer viewer = {}) const {
        viewer.now = now + 1h + elapsed;
        return viewer;
    }

    // Three hours with the last one frozen, and a published board if it is open, unless the form says otherwise.
    Contest create(const std::string& id, service::ContestForm form = {}) {
        form.start = form.start.value_or("+1h");
        form.duration = form.duration.value_or("3h");
        form.freeze = form.freeze.value_or("1h");
        form.problems = form.problems.value_or("sum,maze");
        form.publish_board = form.publish_board.value_or(!form.users && !form.classes);
        return service::create_contest(app, coach, id, form);
    }

    // Creates the class if it is new, and gives the viewer as their next request would have them.
    Viewer enrolled(const Viewer& member, const ClassId& id, const std::string& role = "student") {
        if (!store::find_class(app.db(), id)) {
            service::create_class(app, the_judge(now), id);
        }
        service::add_members(app, the_judge(now), service::taught_class(app, the_judge(now), id), member.user->name,
                             role);
        return viewer_for(store::find_user(app.db(), member.user->name), now);
    }

    SubmissionId try_submit(const Viewer& author, service::Draft draft) {
        draft.source = "int main() {}";
        return service::submit(app, author, draft);
    }

    SubmissionId judged(const Viewer& author, const service::Draft& draft, Verdict verdict = Verdict::accepted) {
        try_submit(author, draft);
        return finish_next({.verdict = verdict, .score = verdict == Verdict::accepted ? 100.0 : 0.0});
    }

    // "name:solved/penalty" for each row.
    std::string board(const Viewer& viewer, const std::string& id = "c") {
        const auto shown = service::scoreboard(app, viewer, id);
        std::string text;
        for (const auto& row : shown->board.rows) {
            text += fmt::format("{}{}:{}/{}", text.empty() ? "" : " ", row.entrant.id, row.total.solved,
                                row.total.penalty.count());
        }
        return text;
    }

    Rights rights(const Viewer& viewer, SubmissionId id) {
        const auto view = unless_refused([&] { return service::view_submission(app, viewer, id); });
        return view ? view->rights : Rights{};
    }

    static std::string why(const std::function<void()>& act) {
        const auto refusal = tests::refusal_of(act);
        return refusal ? refusal->english() : "not refused";
    }

    const Admin coach = as_admin(add_user("coach", true));
    Viewer ann = add_user("ann");
    Viewer bob = add_user("bob");
};

}  // namespace gavel::contest
