#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <map>
#include <sstream>

#include "judge/contest/api/feed.hpp"
#include "judge/contest/api/values.hpp"
#include "tests/contest/records.hpp"

namespace gavel::contest {
namespace {

constexpr WorkRights spectator{.labels = true};
constexpr WorkRights jury{.labels = true, .all_work = true};

// What a client knows after reading events: each object by its type and id.
class Listener {
public:
    void read(const std::string& events) {
        std::istringstream lines{events};
        for (std::string line; std::getline(lines, line);) {
            const auto event = boost::json::parse(line).as_object();
            const auto key = std::pair{serialize(event.at("type")), serialize(event.at("id"))};
            if (event.at("data").is_null()) {
                objects.erase(key);
            } else {
                objects[key] = event.at("data").as_object();
            }
            intact = intact && has_every_reference();
        }
    }

    std::map<std::pair<std::string, std::string>, boost::json::object> objects;
    bool intact = true;

private:
    [[nodiscard]] bool has_every_reference() const {
        return std::ranges::all_of(objects, [&](const auto& entry) {
            return std::ranges::all_of(std::array{"team", "problem", "language", "submission"}, [&](const char* kind) {
                const auto* id = entry.second.if_contains(std::string{kind} + "_id");
                return id == nullptr || objects.contains({std::string{"\""} + kind + "s\"", serialize(*id)});
            });
        });
    }
};

TEST(ContestApi, KeepsANameAsAnIdWhereItMay) {
    for (const std::string& name : {std::string{"a"}, std::string{"_A.b-"}, std::string(36, 'x')}) {
        EXPECT_EQ(api::identifier(name), name);
    }
    for (const std::string& name : {std::string{"a@b.c"}, std::string{"a."}, std::string{"-a"}, std::string(37, 'x')}) {
        const std::string id = api::identifier(name);
        EXPECT_NE(id, name);
        EXPECT_EQ(api::identifier(id), id);
    }
}

TEST(ContestApi, AnImportRestoresANameThatWasNoId) {
    auto record = record_of(1, {tried('a', 'A', 1h, Verdict::accepted)});
    record.entrants[0].id = "ann@example.org";
    EXPECT_EQ(ranking(standings(read_feed(exported(record, noon + 5h)).record)), "1:ann@example.org");
}

RC_GTEST_PROP(ContestApi, TellsASpectatorNothingOfOthersFrozenVerdicts, ()) {
    const auto record = random_record();
    auto other = record;
    for (auto& attempt : other.attempts) {
        if (attempt.at >= 4h && attempt.entrant != 0) {
            attempt = with_random_verdict(attempt);
        }
    }
    const auto now = noon + 4h + 30min * below(4);
    const auto one = view_of(record, {spectator, "a"}, now);
    const auto two = view_of(other, {spectator, "a"}, now);
    RC_ASSERT(api::whole_feed(one) == api::whole_feed(two));
    RC_ASSERT(serialize(api::scoreboard_object(*one)) == serialize(api::scoreboard_object(*two)));
}

RC_GTEST_PROP(ContestApi, AFollowedFeedEndsWhereAFreshOneDoes, ()) {
    const api::Client client{below(2) == 0 ? jury : spectator, "a"};
    auto record = random_record();
    record.attempts.resize(std::min<std::size_t>(record.attempts.size(), 8));
    api::EventFeed feed;
    Listener follower;
    for (int step = 0; step < 3; ++step) {
        // Each is something that an admin can do at any time.
        record.entrants[0].status = static_cast<EntrantStatus>(below(3));
        record.contest.schedule.start = noon + 1h * below(2);
        record.contest.thawed = below(2) == 0;
        if (!record.attempts.empty()) {
            record.attempts.pop_back();
        }
        if (!record.attempts.empty()) {
            record.attempts[0] = with_random_verdict(record.attempts[0]);
        }
        const auto view = view_of(record, client, noon + 45min * below(10));
        for (feed.follow(view); !feed.is_caught_up();) {
            follower.read(feed.next(below(500) + 1));
        }
        Listener fresh;
        fresh.read(api::whole_feed(view));
        RC_ASSERT(follower.objects == fresh.objects);
        RC_ASSERT(follower.intact && fresh.intact);

        feed.follow(view);
        RC_ASSERT(feed.next(1).empty());
    }
}

}  // namespace
}  // namespace gavel::contest
