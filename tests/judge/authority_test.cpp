// What a change needs before it is made: a checked viewer or problem, and facts that still hold.
#include <gmock/gmock.h>

#include "judge/service/accounts/accounts.hpp"
#include "judge/service/accounts/roster.hpp"
#include "judge/service/classes/homework.hpp"
#include "judge/service/contests/clarifications.hpp"
#include "judge/service/contests/editing.hpp"
#include "judge/service/judging/rejudging.hpp"
#include "judge/service/problems/ownership.hpp"
#include "judge/service/problems/problem_editing.hpp"
#include "judge/service/problems/revisions/revisions.hpp"
#include "judge/service/review/comments.hpp"
#include "tests/support/test_app.hpp"

namespace gavel::tests {
namespace {

template <typename Proof, typename Thing>
constexpr bool needs_its_check = !std::is_default_constructible_v<Proof> && !std::is_constructible_v<Proof, Thing>;

static_assert(needs_its_check<Teacher, Viewer> && needs_its_check<Admin, Teacher>);
static_assert(needs_its_check<service::EditableProblem, Problem>);
static_assert(needs_its_check<service::TaughtClass, service::Class> && needs_its_check<service::ManagedUser, User>);
static_assert(needs_its_check<service::EditableContest, contest::Contest>);
static_assert(needs_its_check<service::EditableHomework, contest::Contest>);
static_assert(needs_its_check<service::AnswerableWork, contest::Contest>);
static_assert(needs_its_check<service::CommentableSubmission, Submission>);
static_assert(needs_its_check<service::AllowedScope, service::RejudgeScope> &&
              needs_its_check<service::OwnRejudge, Rejudge>);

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
        EXPECT_THROW(std::ignore = as_teacher(viewer), Refused);
        EXPECT_THROW(std::ignore = service::managed_user(app, viewer, "ann"), Refused);
        EXPECT_THROW(std::ignore = service::allowed_scope(app, viewer, {.problem = "sum"}), Refused);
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
