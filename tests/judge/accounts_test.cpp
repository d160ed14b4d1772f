#include "judge/service/accounts/accounts.hpp"

#include <gmock/gmock.h>

#include "judge/service/accounts/sessions.hpp"
#include "judge/service/classes/classes.hpp"
#include "tests/support/test_app.hpp"

namespace gavel::tests {
namespace {

struct Accounts : testing::Test, TestApp {
    const Admin coach = as_admin(add_user("coach", true));
    const User student =
        service::register_user(app, {.name = "Student", .password = "open sesame", .admin = true}, "room", now);
};

TEST_F(Accounts, RegisteringMakesAStudentWithAnArgon2idHash) {
    EXPECT_FALSE(student.admin);
    EXPECT_THAT(store::password_hash(app.db(), student.id), testing::StartsWith("$argon2id$"));
    EXPECT_EQ(refusal_of([&] {
                  return service::register_user(app, {.name = "STUDENT", .password = "open sesame"}, "room", now);
              })
                  .value()
                  .kind,
              Refusal::Kind::conflict);
    service::set_registration_open(app, coach, false);
    EXPECT_THROW(service::register_user(app, {.name = "late", .password = "open sesame"}, "room", now), Refused);
}

TEST_F(Accounts, SessionsExpireAndEndWithANewPassword) {
    const std::string session = service::start_session(app, student.id, now);
    EXPECT_TRUE(service::user_of_session(app, session, now));
    EXPECT_FALSE(service::user_of_session(app, session, now + app.settings.session_life));
    EXPECT_THROW(service::change_own_password(app, viewer_for(student, now), "a guess", "new secret"), Refused);
    ASSERT_NO_THROW(service::change_own_password(app, viewer_for(student, now), "open sesame", "new secret"));
    EXPECT_FALSE(service::user_of_session(app, session, now));
    EXPECT_NO_THROW(std::ignore = service::authenticate(app, "student", "new secret", "room", now));
}

TEST_F(Accounts, SecretsAreStoredHashedAndStopWithTheAccount) {
    const std::string session = service::start_session(app, student.id, now);
    const std::string token = service::create_token(app, student.id, "laptop", now);
    const std::string stored =
        read_file(app.settings.data / "gavel.db") + read_file(app.settings.data / "gavel.db-wal");
    EXPECT_NE(stored.find("laptop"), std::string::npos);
    EXPECT_EQ(stored.find(session), std::string::npos);
    EXPECT_EQ(stored.find(token), std::string::npos);

    EXPECT_TRUE(service::user_of_token(app, token));
    ASSERT_NO_THROW(service::edit_user(app, coach, "student", {.disabled = true}));
    EXPECT_FALSE(service::user_of_token(app, token));
    EXPECT_FALSE(service::user_of_session(app, session, now));
    EXPECT_THROW(std::ignore = service::authenticate(app, "student", "open sesame", "room", now), Refused);
}

TEST_F(Accounts, ANewPasswordOrDisablingEndsSessionsAndTokensForGood) {
    const auto outlives = [&](const auto& change) {
        const std::string session = service::start_session(app, student.id, now);
        const std::string token = service::create_token(app, student.id, "laptop", now);
        change();
        return service::user_of_session(app, session, now) || service::user_of_token(app, token);
    };
    EXPECT_TRUE(outlives([&] { service::edit_user(app, coach, "student", {.display_name = "Stu"}); }));
    EXPECT_FALSE(outlives(
        [&] { service::reset_password(app, coach, service::managed_user(app, coach, "student"), "new secret"); }));
    EXPECT_FALSE(outlives([&] {
        service::edit_user(app, coach, "student", {.disabled = true});
        service::edit_user(app, coach, "student", {.disabled = false});
    }));
}

TEST_F(Accounts, NoChangeOfRolesLetsATeacherIntoAColleaguesAccount) {
    add_user("wang");
    add_user("li");
    service::create_class(app, coach, "7A");
    service::add_members(app, coach, service::taught_class(app, coach, "7A"), "wang,li", "teacher");
    service::add_members(app, coach, service::taught_class(app, coach, "7A"), "student", "student");
    const Viewer wang = viewer_for(store::find_user(app.db(), "wang"), now);
    const auto give_role = [&](std::string_view name, std::string_view role) {
        return !refusal_of(
            [&] { service::add_members(app, wang, service::taught_class(app, wang, "7A"), name, role); });
    };

    ASSERT_TRUE(give_role("li", "student"));
    EXPECT_THROW(service::reset_password(app, wang, service::managed_user(app, wang, "li"), "known to wang"), Refused);

    ASSERT_NO_THROW(service::reset_password(app, wang, service::managed_user(app, wang, "student"), "known to wang"));
    EXPECT_FALSE(give_role("student", "teacher"));
    EXPECT_THROW(service::edit_user(app, coach, "student", {.admin = true}), Refused);
    EXPECT_TRUE(give_role("student", "assistant"));
    ASSERT_NO_THROW(service::change_own_password(app, viewer_for(student, now), "known to wang", "her own one"));
    EXPECT_TRUE(give_role("student", "teacher"));
}

TEST_F(Accounts, FailedLoginsLockOneNameAtOneAddressForAMinute) {
    for (int i = 0; i < app.settings.limits.failed_logins_per_minute; ++i) {
        ASSERT_EQ(refusal_of([&] { return service::authenticate(app, "coach", "a guess", "room", now); }).value().kind,
                  Refusal::Kind::unauthenticated);
    }
    const auto kind_at = [&](std::string_view address, Time time) {
        return refusal_of([&] { return service::authenticate(app, "coach", "a guess", address, time); }).value().kind;
    };
    EXPECT_EQ(kind_at("room", now), Refusal::Kind::too_often);
    EXPECT_EQ(kind_at("home", now), Refusal::Kind::unauthenticated);
    EXPECT_NO_THROW(std::ignore = service::authenticate(app, "student", "open sesame", "room", now));
    EXPECT_EQ(kind_at("room", now + std::chrono::minutes{1}), Refusal::Kind::unauthenticated);
}

}  // namespace
}  // namespace gavel::tests
