#include "judge/contest/api/feed.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "tests/contest/records.hpp"

namespace gavel::contest {
namespace {

// Team t submits twice, at 10 and at 30; the second is accepted.
const std::string small_feed = R"(
{"type":"contest","data":{"id":"c","name":"C","start_time":"2027-01-09T20:00:00+08","duration":"5:00:00"}}
{"type":"judgement-types","data":[{"id":"AC","solved":true},{"id":"NO","solved":false,"penalty":true}]}
{"type":"problems","id":"p","data":{"id":"p","label":"A","name":"P"}}
{"type":"teams","id":"t","data":{"id":"t","name":"T","group_ids":["g"]}}
{"type":"submissions","id":"1","data":{"id":"1","team_id":"t","problem_id":"p","contest_time":"0:10:59.999"}}
{"type":"submissions","id":"2","data":{"id":"2","team_id":"t","problem_id":"p","time":"2027-01-09T12:30:00Z"}}
{"type":"judgements","id":"1","data":{"id":"1","submission_id":"1","judgement_type_id":"NO"}}
{"type":"judgements","id":"2","data":{"id":"2","submission_id":"2","judgement_type_id":"AC"}}
)";

TEST(Feed, AppliesEachEvent) {
    struct Case {
        std::string_view rule;
        std::string event;
        std::optional<int> penalty;  // Empty: the team is not on the board.
    };
    const std::string contest = R"({"type":"contests","id":"e9","op":"update","data":{"id":"c","duration":"5:00:00",)";
    const std::vector<Case> cases{
        {"as it is", "", 50},
        {"any line end will do", "\r\n{\"type\":\"runs\"}\r{\"type\":\"runs\"}", 50},
        {"unknown types are skipped", R"({"type":"runs","data":7})", 50},
        {"null deletes", R"({"type":"submissions","id":"1","data":null})", 30},
        {"so does op", R"({"type":"submissions","id":"e9","op":"delete","data":{"id":"1"}})", 30},
        {"an update replaces", R"({"type":"judgements","data":{"id":1,"submission_id":1,"judgement_type_id":"AC"}})",
         10},
        {"a rejudging replaces",
         R"({"type":"judgements","data":{"id":"3","submission_id":"1","judgement_type_id":"AC"}})", 10},
        {"unless it is not current",
         R"({"type":"judgements","data":{"id":"3","submission_id":"1","judgement_type_id":"AC","current":false}})", 50},
        {"or not finished", R"({"type":"judgements","data":{"id":"3","submission_id":"1"}})", 50},
        {"a type may be free", R"({"type":"judgement-types","data":{"id":"NO","solved":false,"penalty":false}})", 30},
        {"a type may solve", R"({"type":"judgement-types","data":{"id":"NO","solved":true}})", 10},
        {"a compile error may cost",
         R"({"type":"judgement-types","data":{"id":"CE","solved":false,"penalty":true}})"
         "\n"
         R"({"type":"judgements","data":{"id":"1","submission_id":"1","judgement_type_id":"CE"}})",
         50},
        {"the penalty in minutes", contest + R"("start_time":"2027-01-09T12:00:00Z","penalty_time":5}})", 35},
        {"the penalty as a time", contest + R"("start_time":"2027-01-09T12:00:00Z","penalty_time":"0:07:00"}})", 37},
        {"a hidden team", R"({"type":"teams","data":{"id":"t","hidden":true}})", {}},
        {"a hidden group", R"({"type":"groups","data":{"id":"g","hidden":true}})", {}},
        {"a list replaces all", R"({"type":"teams","id":null,"data":[]})", {}},
    };
    for (const auto& [rule, event, penalty] : cases) {
        const auto rows = standings(read_feed(small_feed + event).record).rows;
        EXPECT_EQ(rows.empty() ? std::nullopt : std::optional<int>{rows[0].total.penalty.count()}, penalty) << rule;
    }
}

TEST(Feed, NamesWhatIsWrong) {
    const std::vector<std::pair<std::string, std::string_view>> cases{
        {"", "no contest event"},
        {small_feed + R"({"type":"teams","da)", "Line 10 is not a JSON object"},
        {small_feed + R"({"rank":1})", "Line 10: \"type\" is missing"},
        {small_feed + R"({"type":"problems","id":"p","data":null})", "0 problems"},
        {small_feed + R"({"type":"submissions","data":{"id":"1","team_id":"t","problem_id":"p","contest_time":"x"}})",
         "Line 10: \"x\" is not a valid \"contest_time\""},
        {small_feed + R"({"type":"judgements","data":{"id":"1","submission_id":"1","judgement_type_id":"?"}})",
         "judgement_type_id"},
    };
    for (const auto& [feed, cause] : cases) {
        EXPECT_THAT(complaint_of([text = feed] { return read_feed(text); }), testing::HasSubstr(cause));
    }
}

TEST(Feed, IsFinalizedOnlyWhenOverAndJudged) {
    const auto finalized = testing::HasSubstr(R"("finalized":"2027)");
    auto record = record_of(1, {tried('a', 'A', 1h, Verdict::accepted)});
    EXPECT_THAT(exported(record, noon + 5h), finalized);
    EXPECT_THAT(exported(record, noon + 4h), testing::Not(finalized));
    record.attempts[0].verdict.reset();
    EXPECT_THAT(exported(record, noon + 5h), testing::Not(finalized));
}

RC_GTEST_PROP(Feed, ImportedAgainGivesTheSameStandings, ()) {
    const auto record = random_record();
    const auto imported = read_feed(exported(record, noon + 24h)).record;
    RC_ASSERT(contents(standings(imported)) == contents(standings(record, {.until = 5h - 1ms})));
    RC_ASSERT(contents(standings(imported, {.frozen = true})) == contents(standings(record, {.frozen = true})));
}

}  // namespace
}  // namespace gavel::contest
