#include <gtest/gtest.h>

#include <thread>

#include "judge/service/operations/backup.hpp"
#include "judge/store/queue.hpp"
#include "tests/support/test_app.hpp"

namespace gavel::tests {
namespace {

struct ScheduledBackups : testing::Test, TestApp {
    int after_the_next() {
        std::this_thread::sleep_for(std::chrono::milliseconds{2});  // The time names the file.
        service::back_up_if_changed(app);
        return static_cast<int>(service::list_backups(app.settings).size());
    }
};

TEST_F(ScheduledBackups, AreDailyFollowAnyChangeAndAreBounded) {
    EXPECT_EQ(app.settings.backup.period, std::chrono::days{1});
    const Viewer ann = add_user("ann");
    EXPECT_EQ(after_the_next(), 1);
    store::requeue_all(app.db());  // As each start of the server does.
    EXPECT_EQ(after_the_next(), 1);
    store::set_password_hash(app.db(), ann.user->id, "another", std::nullopt);
    EXPECT_EQ(after_the_next(), 2);
    for (int day = 3; day <= app.settings.backup.keep + 2; ++day) {
        add_user("user" + std::to_string(day));
        EXPECT_EQ(after_the_next(), std::min(day, app.settings.backup.keep));
    }
}

}  // namespace
}  // namespace gavel::tests
