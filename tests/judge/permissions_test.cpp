#include "judge/model/permissions.hpp"

#include <boost/describe/enum_to_string.hpp>
#include <gtest/gtest.h>

#include <map>
#include <set>

namespace gavel {
namespace {

TEST(Permissions, EachActionIsOpenToItsRolesAlone) {
    using enum Action;
    using enum Role;
    const std::map<Action, std::set<Role>> table{
        {administer, {admin}},
        {see_all_problems, {admin}},
        {see_all_work, {assistant, teacher, admin}},
        {see_practice, {teacher, admin}},
        {see_hidden_tests, {admin}},
        {see_faults, {admin}},
        {run_contests, {teacher, admin}},
        {answer, {assistant, teacher, admin}},
        {manage_class, {teacher, admin}},
        {compete, {student}},
        {exceed_rate_limits, {admin}},
    };
    boost::mp11::mp_for_each<boost::describe::describe_enumerators<Action>>([&](auto action) {
        ASSERT_TRUE(table.contains(action.value)) << action.name;
        for (const Role role : {visitor, student, assistant, teacher, admin}) {
            EXPECT_EQ(may(role, action.value), table.at(action.value).contains(role)) << action.name;
        }
    });
}

TEST(Permissions, ARoleHoldsOnlyInItsOwnClass) {
    using Classes = std::vector<ClassId>;
    Viewer viewer =
        viewer_for(User{.classes = {{"3A", Role::teacher}, {"3B", Role::assistant}, {"club", Role::student}}}, {});
    EXPECT_TRUE(may(viewer, Action::run_contests, Classes{"3A"}));
    EXPECT_FALSE(may(viewer, Action::run_contests, Classes{"3A", "3B"}));
    EXPECT_TRUE(may(viewer, Action::see_all_work, Classes{"3A", "3B"}));
    for (const auto& classes : {Classes{}, Classes{"club"}, Classes{"3A", "4C"}}) {
        EXPECT_FALSE(may(viewer, Action::see_all_work, classes));
    }
    viewer.role = Role::student;
    EXPECT_FALSE(may(viewer, Action::see_all_work, Classes{"3A"}));
}

TEST(Permissions, APreviewGivesUpTheViewersRightsButNotTheAccounts) {
    Viewer viewer = viewer_for(User{.admin = true}, {});
    EXPECT_TRUE(may(viewer, Action::see_all_work));
    viewer.role = Role::student;
    EXPECT_FALSE(may(viewer, Action::see_all_work));
    EXPECT_TRUE(may(*viewer.user, Action::see_all_work));
    EXPECT_FALSE(may(viewer_for(std::nullopt, {}), Action::compete));
}

}  // namespace
}  // namespace gavel
