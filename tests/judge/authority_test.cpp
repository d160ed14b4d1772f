// What a change needs before it is made: a checked viewer or problem, and facts that still hold.
#include <gmock/gmock.h>

#include "judge/service/accounts/roster.hpp"
#include "judge/service/problems/ownership.hpp"
#include "judge/service/problems/problem_editing.hpp"
#include "judge/service/problems/revisions/revisions.hpp"
#include "tests/support/test_app.hpp"

namespace gavel::tests {
namespace {

static_assert(!std::is_default_constructible_v<Admin> && !std::is_constructible_v<Admin, Viewer>);
static_assert(!std::is_default_constructible_v<service::EditableProblem> &&
              !std::is_constructible_v<service::EditableProblem, Problem>);

struct Authority : testing::Test, TestApp {
    Authority() { add_problem("sum"); }

    void retitle(const std::string& title) {
        const auto problem = service::editable_problem(app, the_judge(), "sum");
        service::edit_problem(app, the_judge(), problem, {.title = title, .editorial = title});
    }
    std::string title() { return store::find_problem(app.db(), "sum").value().title; }
};

TEST_F(Authority, IsHandedOnlyToThoseWhoPassTheCheck) {
    Viewer previewing = add_user("coach", true);
    EXPECT_NO_THROW(std::ignore = as_admin(previewing));
    previewing.role = Role::student;
    for (const Viewer& viewer : {Viewer{}, add_user("ann"), previewing}) {
        EXPECT_THROW(std::ignore = as_admin(viewer), Refused);
        EXPECT_THROW(std::ignore = service::editable_problem(app, viewer, "sum"), Refused);
        EXPECT_THROW(service::import_roster(app, viewer, "username\nnew\n", {}), Refused);
    }
}

TEST_F(Authority, APreconditionOutlastsStoredFilesAndIsMetByTheChange) {
    const store::Precondition untouched{app.db(), [&] {
                                            if (title() != "sum") {
                                                throw std::logic_error{"stale"};
                                            }
                                        }};
    std::ignore = service::store_bytes(app, "a file", now);
    std::jthread{[&] { retitle("theirs"); }}.join();
    EXPECT_THROW(retitle("ours"), std::logic_error);
    EXPECT_EQ(title(), "theirs");

    std::jthread{[&] { retitle("sum"); }}.join();
    retitle("ours");
    retitle("ours again");
    EXPECT_EQ(title(), "ours again");
}

}  // namespace
}  // namespace gavel::tests
