#include <boost/json/serialize.hpp>
#include <gmock/gmock.h>

#include "judge/service/problems/catalogue.hpp"
#include "judge/service/submissions/result_json.hpp"
#include "tests/support/test_app.hpp"

namespace gavel::tests {
namespace {

struct Privacy : testing::Test, TestApp {
    Privacy() {
        add_problem("sum");
        id = submit(author, "sum");
        finish_next({.verdict = Verdict::runtime_error,
                     .time = std::chrono::milliseconds{777},
                     .memory = kib(4321),
                     .compile_log = as_message("a warning"),
                     .tests = {{.name = "sample/1",
                                .sample = true,
                                .verdict = Verdict::accepted,
                                .time = std::chrono::milliseconds{5},
                                .memory = kib(900)},
                               {.name = "secret/edges",
                                .verdict = Verdict::runtime_error,
                                .fault = Fault::exit_status,
                                .time = std::chrono::milliseconds{777},
                                .detail = as_message("exit status 123")}},
                     .groups = {{.name = "secret/edges"}, {.name = "secret/large"}}});
    }

    std::string seen_by(const Viewer& viewer) {
        return boost::json::serialize(service::submission_json(service::view_submission(app, viewer, id)));
    }

    const Admin coach = as_admin(add_user("coach", true));
    const Viewer author = add_user("author");
    const Viewer other = add_user("other");
    SubmissionId id{};
};

TEST_F(Privacy, AStudentSeesOnlyTheNumberVerdictAndFaultOfAHiddenTest) {
    EXPECT_THAT(seen_by(author), testing::HasSubstr(R"({"name":"2","verdict":"RTE","fault":"exit_status"})"));
    for (const char* secret : {"edges", "large", "777", "4321", "123"}) {
        EXPECT_THAT(seen_by(author), testing::Not(testing::HasSubstr(secret)));
        EXPECT_THAT(seen_by(coach), testing::HasSubstr(secret));
    }
}

TEST_F(Privacy, SourceAndCompilerMessagesAreForTheAuthorAndAdmins) {
    EXPECT_NO_THROW(std::ignore = service::submitted_files(app, author, id));
    EXPECT_NO_THROW(std::ignore = service::submitted_files(app, coach, id));
    EXPECT_THROW(std::ignore = service::submitted_files(app, other, id), Refused);
    EXPECT_THROW(std::ignore = service::submitted_files(app, {.now = now}, id), Refused);
    EXPECT_THAT(seen_by(author), testing::HasSubstr("a warning"));
    EXPECT_THROW(std::ignore = service::view_submission(app, other, id), Refused);
}

TEST_F(Privacy, AFailedSubmissionShowsTheTimeAndMemoryOfTheSamples) {
    const auto usage_for = [&](const Viewer& viewer) {
        const Submission listed = service::list_submissions(app, viewer, {}, 1).submissions.at(0);
        return std::pair{listed.time.count(), static_cast<long>(listed.memory.in_kib())};
    };
    EXPECT_EQ(usage_for(author), std::pair(5L, 900L));
    EXPECT_EQ(usage_for(coach), std::pair(777L, 4321L));
    submit(author, "sum");
    finish_next({.verdict = Verdict::accepted, .time = std::chrono::milliseconds{40}, .memory = kib(1000)});
    EXPECT_EQ(usage_for(author), std::pair(40L, 1000L));
}

TEST_F(Privacy, AHiddenProblemAnswersLikeAMissingOne) {
    store::set_hidden(app.db(), "sum", true);
    EXPECT_EQ(refusal_of([&] { return service::find_problem(app, other, "sum"); }).value().pattern,
              refusal_of([&] { return service::find_problem(app, other, "missing"); }).value().pattern);
    EXPECT_TRUE(service::list_problems(app, other).empty());
    EXPECT_TRUE(service::list_submissions(app, other, {}, 10).submissions.empty());
    EXPECT_THROW(service::submit(app, other, {.problem = "sum", .source = "int main() {}"}), Refused);
    EXPECT_THROW(std::ignore = service::run_on_samples(app, other, {.problem = "sum", .source = "int main() {}"}),
                 Refused);
}

TEST_F(Privacy, PagesCoverEveryMatchingSubmissionOnce) {
    std::vector<SubmissionId> accepted;
    for (int i = 0; i < 14; ++i) {
        const SubmissionId sent = submit(other, "sum");
        finish_next({.verdict = i % 3 == 0 ? Verdict::accepted : Verdict::wrong_answer});
        if (i % 3 == 0) {
            accepted.insert(accepted.begin(), sent);
        }
    }
    for (const Viewer& viewer : {other, Viewer{coach}}) {
        std::vector<SubmissionId> listed;
        SubmissionFilter filter{.user_name = "OTHER", .problem = "sum", .verdict = Verdict::accepted};
        do {
            const auto page = service::list_submissions(app, viewer, filter, 2);
            std::ranges::transform(page.submissions, std::back_inserter(listed), &Submission::id);
            filter.before = page.next;
        } while (filter.before);
        EXPECT_EQ(listed, accepted);
    }
}

}  // namespace
}  // namespace gavel::tests
