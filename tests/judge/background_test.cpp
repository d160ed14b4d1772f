#include <gmock/gmock.h>

#include <future>

#include "judge/service/operations/jobs.hpp"
#include "tests/support/test_app.hpp"

namespace gavel::tests {
namespace {

TEST(WorkQueue, GoesByPriorityRunsANameOnceAndDropsTheLastInLine) {
    WorkQueue queue{4};
    std::string order;
    std::promise<void> finished;
    const auto add = [&](const std::string& name, int priority) {
        queue.add(name, priority, [&, name](const std::stop_token&) {
            order += name;
            if (order.size() == 4) {
                finished.set_value();
            }
            throw std::runtime_error{"which does not stop the rest"};
        });
    };
    for (const auto& [name, priority] :
         {std::pair{"a", 1}, {"b", 2}, {"c", 2}, {"d", 0}, {"a", 9}, {"b", 1}, {"e", 1}}) {
        add(name, priority);
    }
    const auto crew = queue.start(1);
    finished.get_future().wait();
    EXPECT_EQ(order, "abce");
}

TEST(Memo, MakesAValueAgainOnlyForANewVersionOrAfterItGaveWay) {
    Memo<char, int, int> memo{2};
    int made = 0;
    const auto get = [&](char key, int version) {
        return *memo.get(key, version, [&] { return std::make_shared<int>(++made); });
    };
    const std::vector values{get('a', 0), get('a', 0), get('a', 1), get('b', 0),
                             get('a', 1), get('c', 0), get('a', 1), get('b', 0)};
    EXPECT_THAT(values, testing::ElementsAre(1, 1, 2, 3, 2, 4, 2, 5));
}

struct Jobs : testing::Test, TestApp {
    store::JobRecord finished(const std::string& key) {
        while (!store::find_job(app.db(), key).value().finished_at) {
            std::this_thread::sleep_for(std::chrono::milliseconds{5});
        }
        return store::find_job(app.db(), key).value();
    }
};

TEST_F(Jobs, StoreTheirFindingsOrTheirRefusal) {
    const auto crew = service::serve_jobs(app);
    const auto good = service::start_job(app, {.kind = "a"}, [](auto&, auto&) { return "[1]"; });
    const auto bad =
        service::start_job(app, {.kind = "b"}, [](auto&, auto&) -> std::string { throw bad_input("No {0}.", 7); });
    EXPECT_EQ(finished(good).findings, "[1]");
    EXPECT_EQ(finished(bad).failure, say("No {0}.", 7));
}

TEST_F(Jobs, OneThatAnEarlierServerLeftSaysSo) {
    store::save_job(app.db(), {.key = "left"});
    const auto crew = service::serve_jobs(app);
    EXPECT_THAT(finished("left").failure.value().english(), testing::HasSubstr("The server stopped"));
}

}  // namespace
}  // namespace gavel::tests
