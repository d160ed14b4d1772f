#include <gmock/gmock.h>

#include "judge/service/judging/rejudging.hpp"
#include "judge/service/submissions/moderation.hpp"
#include "judge/service/submissions/submissions.hpp"
#include "tests/support/test_app.hpp"

namespace gavel::tests {
namespace {

struct Queue : testing::Test, TestApp {
    Queue() { add_problem("sum"); }

    std::optional<Verdict> verdict_of(SubmissionId id) {
        return service::view_submission(app, coach, id).submission.verdict;
    }

    const Admin coach = as_admin(add_user("coach", true));
    const Viewer first = add_user("first");
    const Viewer second = add_user("second");
    const Result right{.verdict = Verdict::accepted, .score = 100};
    const Result wrong{.verdict = Verdict::wrong_answer};
};

TEST_F(Queue, AFloodPutsOneSubmissionAheadOfAnotherUsers) {
    std::vector<SubmissionId> flood(10);
    std::ranges::generate(flood, [&] { return submit(first, "sum"); });
    EXPECT_EQ(finish_next(wrong), flood[0]);
    EXPECT_EQ(finish_next(wrong), flood[1]);
    const SubmissionId other = submit(second, "sum");
    EXPECT_EQ(finish_next(wrong), flood[2]);
    EXPECT_EQ(finish_next(wrong), other);
    EXPECT_EQ(finish_next(wrong), flood[3]);
}

TEST_F(Queue, LiveSubmissionsGoBeforeRejudges) {
    const SubmissionId old = submit(first, "sum");
    finish_next(wrong);
    ASSERT_NO_THROW(service::start_rejudge(app, coach, service::allowed_scope(app, coach, {.problem = "sum"}), false));
    const SubmissionId live = submit(second, "sum");
    EXPECT_EQ(finish_next(right), live);
    EXPECT_EQ(finish_next(right), old);
}

TEST_F(Queue, ThoseThatGaveWayGoOnInTheOrderOfWhatTheyHaveHad) {
    using std::chrono::seconds;
    const auto suspended = [&](const SlotUse& use) {
        const SubmissionId id = submit(first, "sum");
        const auto job = service::load_job(app, service::claim_judging(app).value());
        service::suspend_judging(app, job.judging, {use, {{.name = "sample/1"}}});
        return id;
    };
    const SubmissionId looping = suspended({true, seconds{1}});
    const SubmissionId slowest = suspended({false, seconds{9}});
    const SubmissionId slow = suspended({false, seconds{3}});
    EXPECT_EQ(service::view_submission(app, first, looping).submission.status, Status::judging);
    EXPECT_FALSE(service::is_outranked(app, {}, {false, seconds{4}}, {}));
    EXPECT_TRUE(service::is_outranked(app, {}, {false, seconds{5}}, {}));
    EXPECT_TRUE(service::is_outranked(app, {}, {true, seconds{1}}, {}));
    EXPECT_TRUE(service::is_outranked(app, {.rejudge = RejudgeId{1}}, {false, seconds{2}}, {}));
    EXPECT_FALSE(service::is_outranked(app, {}, {true, seconds{1}}, std::set<std::string>{"java"}));

    // Her correction does not wait for her earlier tries, nor behind later ones of others.
    const SubmissionId corrected = submit(first, "sum");
    const SubmissionId other = submit(second, "sum");
    for (const SubmissionId id : {corrected, other, slow, slowest, looping}) {
        EXPECT_EQ(finish_next(wrong), id);
    }
}

TEST_F(Queue, AJudgingThatGaveWayStartsAfreshOnceItsProblemHasChanged) {
    submit(first, "sum");
    const auto resumed = [&] {
        const auto job = service::load_job(app, service::claim_judging(app).value());
        service::suspend_judging(app, job.judging, {{true, std::chrono::seconds{1}}, {{.name = "sample/1"}}});
        return job.earlier.tests.size();
    };
    EXPECT_EQ(resumed(), 0U);
    EXPECT_EQ(resumed(), 1U);
    add_problem("sum");
    EXPECT_EQ(resumed(), 0U);
}

TEST_F(Queue, TheFirstResultOfAJudgingStands) {
    const SubmissionId id = submit(first, "sum");
    const auto judging = service::claim_judging(app).value();
    service::complete_judging(app, judging, right);
    service::complete_judging(app, judging, wrong);
    EXPECT_EQ(verdict_of(id), Verdict::accepted);
}

TEST_F(Queue, ALateResultDoesNotReplaceANewerJudging) {
    const SubmissionId id = submit(first, "sum");
    const auto slow = service::claim_judging(app).value();
    ASSERT_NO_THROW(service::start_rejudge(app, coach, service::allowed_scope(app, coach, {.submission = id}), false));
    finish_next(right);
    service::complete_judging(app, slow, wrong);
    EXPECT_EQ(verdict_of(id), Verdict::accepted);
}

TEST_F(Queue, RepeatedFailuresBecomeOneJudgeError) {
    const SubmissionId id = submit(first, "sum");
    for (int release = 0; release < 5; ++release) {
        service::release_judging(app, service::claim_judging(app).value());
    }
    int tries = 0;
    while (const auto judging = service::claim_judging(app)) {
        service::fail_judging(app, *judging, "broken");
        ASSERT_LT(++tries, 10);
    }
    EXPECT_EQ(tries, 3);
    EXPECT_EQ(verdict_of(id), Verdict::judge_error);
}

TEST_F(Queue, APreviewChangesNothingUntilItIsApplied) {
    const SubmissionId id = submit(first, "sum");
    finish_next(right);
    const RejudgeId preview =
        service::start_rejudge(app, coach, service::allowed_scope(app, coach, {.problem = "sum"}), true);
    finish_next(wrong);
    EXPECT_EQ(verdict_of(id), Verdict::accepted);
    const auto changes = service::view_rejudge(app, the_judge(), preview).changes;
    ASSERT_EQ(changes.size(), 1U);
    EXPECT_EQ(changes[0].before, Verdict::accepted);
    EXPECT_EQ(changes[0].after, Verdict::wrong_answer);

    ASSERT_NO_THROW(service::decide_rejudge(app, coach, service::own_rejudge(app, coach, preview), true));
    EXPECT_EQ(verdict_of(id), Verdict::wrong_answer);
    const auto history = service::judging_history(app, id);
    ASSERT_EQ(history.size(), 2U);
    EXPECT_EQ(history[0].result.verdict, Verdict::accepted);
    EXPECT_THROW(service::decide_rejudge(app, coach, service::own_rejudge(app, coach, preview), false), Refused);
}

TEST_F(Queue, ADiscardedPreviewLeavesTheQueue) {
    const SubmissionId id = submit(first, "sum");
    finish_next(right);
    const RejudgeId preview =
        service::start_rejudge(app, coach, service::allowed_scope(app, coach, {.problem = "sum"}), true);
    const auto under_way = service::claim_judging(app).value();
    ASSERT_NO_THROW(service::decide_rejudge(app, coach, service::own_rejudge(app, coach, preview), false));
    service::complete_judging(app, under_way, wrong);
    EXPECT_EQ(verdict_of(id), Verdict::accepted);
    EXPECT_FALSE(service::claim_judging(app));
}

TEST_F(Queue, AnOverrideNeedsAReasonAndOutlastsARejudge) {
    const SubmissionId id = submit(first, "sum");
    finish_next(right);
    EXPECT_THROW(service::override_verdict(app, coach, id, Verdict::time_limit, ""), Refused);
    ASSERT_NO_THROW(service::override_verdict(app, coach, id, Verdict::time_limit, "a table of answers"));
    ASSERT_NO_THROW(service::start_rejudge(app, coach, service::allowed_scope(app, coach, {.submission = id}), false));
    finish_next(wrong);
    EXPECT_EQ(verdict_of(id), Verdict::time_limit);
    ASSERT_NO_THROW(service::override_verdict(app, coach, id, std::nullopt, ""));
    EXPECT_EQ(verdict_of(id), Verdict::wrong_answer);
}

TEST_F(Queue, AFormSentTwiceSubmitsOnce) {
    service::Draft draft{.problem = "sum", .source = "int main() {}", .once = "key"};
    const SubmissionId id = service::submit(app, first, draft);
    EXPECT_EQ(service::submit(app, first, draft), id);
    EXPECT_NE(service::submit(app, second, draft), id);
    draft.source += "\n";
    EXPECT_NE(service::submit(app, first, draft), id);
}

TEST_F(Queue, OnlyStudentsHaveARateLimit) {
    for (int i = 0; i < app.settings.limits.submissions_per_minute; ++i) {
        submit(first, "sum");
        submit(coach, "sum");
    }
    const service::Draft draft{.problem = "sum", .source = "int main() {}"};
    const auto refusal = refusal_of([&] { service::submit(app, first, draft); });
    EXPECT_EQ(refusal.value().retry_after, std::chrono::seconds{60});
    EXPECT_NO_THROW(service::submit(app, coach, draft));
    EXPECT_NO_THROW(service::submit(app, viewer_for(first.user, now + std::chrono::minutes{1}), draft));
}

}  // namespace
}  // namespace gavel::tests
