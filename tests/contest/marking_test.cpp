// Marks by hand: what they are worth, who still needs one, and that a student learns nothing before the release.
#include "judge/service/review/marking.hpp"

#include <gmock/gmock.h>

#include <random>

#include "tests/contest/school.hpp"

namespace gavel::contest {
namespace {

using testing::HasSubstr;

struct Marks : School {
    void mark(const std::string& typed, const std::string& student = "ann") { send({.mark = typed}, student); }

    void send(const service::MarkingForm& form, const std::string& student = "ann") {
        service::mark_student(app, aide, service::markable_homework(app, aide, "h"), student, form);
    }

    void comment(SubmissionId id, const std::string& text) {
        send({.comments = {{.submission = id, .line = 1, .text = text}}});
    }

    void release(bool released = true) {
        service::set_marks_released(app, wang, service::editable_homework(app, wang, "h"), released);
    }

    void set_share(const std::string& share) {
        service::edit_homework(app, wang, service::editable_homework(app, wang, "h"), {.hand_share = share});
    }

    Grade grade() { return service::grade_sheet(app, wang, "h").grades.at(0); }

    // "marked/unmarked/outdated"
    std::string progress() {
        const auto counts = service::progress_of(service::markings_of(app, service::grade_sheet(app, wang, "h")));
        return fmt::format("{}/{}/{}", counts.marked, counts.unmarked, counts.outdated);
    }

    std::optional<double> average(const Viewer& viewer) {
        return service::term_sheet(app, at(9h, viewer), "3A", "ann").lines.at(0).average;
    }

    std::vector<std::string> comments(const Viewer& viewer, SubmissionId id) {
        const Viewer later = at(9h, viewer);
        std::vector<std::string> texts;
        for (const auto& each : service::read_comments(app, later, service::view_submission(app, later, id))) {
            texts.push_back(each.text);
        }
        return texts;
    }

    const Viewer aide = at(9h, enrolled(add_user("aide"), "3A", "assistant"));
};

TEST_F(Marks, AGradeIsOpenUntilItIsMarkedAndThenJoinsTestsAndMark) {
    set_homework({.problems = "sum", .hand_share = "30"});
    earning(at(1min, ann), "sum", 60);
    EXPECT_TRUE(grade().awaits_mark());
    EXPECT_EQ(grade().score(), 42);
    EXPECT_EQ(average(wang), std::nullopt);
    EXPECT_EQ(service::class_average(service::grade_sheet(app, wang, "h"), now + 9h), std::nullopt);
    EXPECT_THAT(service::grades_csv(service::grade_sheet(app, wang, "h")), HasSubstr("ann,ann,,no,60,"));

    mark("90");
    EXPECT_EQ(average(wang), 42 + 27);
    EXPECT_THAT(service::grades_csv(service::grade_sheet(app, wang, "h")), testing::EndsWith(",60,90\r\n"));
    set_share("50");
    EXPECT_EQ(average(wang), 75);
    set_share("0");
    EXPECT_EQ(average(wang), 60);
    EXPECT_THAT(why([&] { mark("10"); }), HasSubstr("No share"));
    EXPECT_THAT(why([&] { release(); }), HasSubstr("No share"));
    set_share("100");
    EXPECT_EQ(average(wang), 90);

    mark("");
    EXPECT_EQ(average(wang), std::nullopt);
    service::set_student_terms(app, wang, service::editable_homework(app, wang, "h"), "ann", {.grade = "55"});
    EXPECT_EQ(average(wang), 55);
    EXPECT_EQ(progress(), "0/0/0");
}

TEST_F(Marks, WhoSentNothingNeedsNoMarkButMayGetOne) {
    set_homework({.hand_share = "40"});
    EXPECT_EQ(progress(), "0/0/0");
    EXPECT_EQ(average(wang), 0);
    mark("50");
    EXPECT_EQ(average(wang), 20);
    EXPECT_EQ(average(ann), 0);
}

TEST_F(Marks, OnlyTheTestsLoseTheLatePenalty) {
    set_homework({.hand_share = "50"});
    earning(at(3h, ann), "maze", 0);
    mark("80");
    EXPECT_EQ(sheet(), "ann:40*");
    // A quarter of the weight, at half its worth.
    judged(at(3h, ann), {.problem = "sum"});
    EXPECT_EQ(sheet(), "ann:46.25*");
    service::set_student_terms(app, wang, service::editable_homework(app, wang, "h"), "ann", {.due = "+10h"});
    EXPECT_EQ(sheet(), "ann:52.5");
}

TEST_F(Marks, SendingMoreOrBetterWorkNeverLowersAGrade) {
    Record record{.contest = set_homework(), .entrants = {Entrant{.id = "ann"}}};
    std::seed_seq seed{2027};
    std::mt19937 random{seed};
    const auto percent = [&] { return static_cast<double>(random() % 4 == 0 ? 100 * (random() % 2) : random() % 101); };
    const auto judge = [](Attempt& attempt, double score) {
        attempt.score = score;
        attempt.verdict = score == 100 ? Verdict::accepted : Verdict::wrong_answer;
    };
    for (int round = 0; round < 2000; ++round) {
        record.contest.hand_share = percent();
        record.contest.late_penalty = percent();
        record.contest.problems.at(0).weight = 1 + percent();
        record.entrants.at(0).terms.hand_mark = percent();
        record.attempts.clear();
        double before = grades(record).at(0).earned;
        for (int step = 0; step < 8; ++step) {
            if (record.attempts.empty() || random() % 3 > 0) {
                // In time, late, or after it has closed.
                const std::chrono::minutes sent{random() % 300};
                record.attempts.push_back({.id = step, .problem = random() % 2, .at = sent});
                judge(record.attempts.back(), percent());
            } else {
                auto& improved = record.attempts.at(random() % record.attempts.size());
                judge(improved, std::max(improved.score, percent()));
            }
            const double after = grades(record).at(0).earned;
            ASSERT_GE(after, before) << "round " << round << ", step " << step;
            before = after;
        }
    }
}

TEST_F(Marks, TheClassHasNoAverageWhileAMarkIsMissing) {
    enrolled(bob, "3A");
    set_homework({.problems = "sum", .hand_share = "30"});
    judged(at(1min, ann), {.problem = "sum"});
    const auto class_average = [&] { return service::class_average(service::grade_sheet(app, wang, "h"), now + 9h); };
    // It would be Bob's 0 alone.
    EXPECT_EQ(class_average(), std::nullopt);
    mark("100");
    EXPECT_EQ(class_average(), 50);
}

TEST_F(Marks, WorkThatComesToCountAfterTheMarkAsksForAnotherLook) {
    set_homework({.problems = "sum", .hand_share = "50"});
    judged(at(1min, ann), {.problem = "sum"});
    EXPECT_EQ(progress(), "0/1/0");
    mark("40");
    earning(at(2min, ann), "sum", 10);
    EXPECT_EQ(progress(), "1/0/0");
    const auto tidied = judged(at(3min, ann), {.problem = "sum"});
    EXPECT_EQ(grade().marks.at(0).submission, number(tidied));
    EXPECT_EQ(progress(), "0/0/1");
    EXPECT_EQ(average(wang), 70);
    mark("40");
    EXPECT_EQ(progress(), "1/0/0");
}

TEST_F(Marks, AreReadAsPeopleTypeThem) {
    set_homework({.hand_share = "12,5 %"});
    for (const auto& [typed, value] :
         std::map<std::string, double>{{"7,5", 7.5}, {" 80 %", 80}, {"0", 0}, {"99,25", 99.25}}) {
        mark(typed);
        EXPECT_EQ(grade().student.terms.hand_mark, value) << typed;
    }
    for (const std::string typed : {"1,000", "101", "-1", "-0", "7/10", "7,5,1", "1.234", "nan", "good"}) {
        EXPECT_THAT(why([&] { mark(typed); }), HasSubstr("A mark is a number")) << typed;
    }
    EXPECT_THAT(why([&] { mark("5", "bob"); }), HasSubstr("not in the class"));
    EXPECT_THAT(why([&] { set_share("120"); }), HasSubstr("from 0 to 100"));
}

TEST_F(Marks, AStudentLearnsOfNoMarkOrCommentUntilTheRelease) {
    const auto homework = set_homework({.problems = "sum", .hand_share = "30"});
    const auto id = judged(at(1min, ann), {.problem = "sum"});
    mark("50");
    comment(id, "Held");
    const auto expect_hidden = [&] {
        const auto current = service::find_homework(app, at(9h, ann), "h");
        EXPECT_EQ(service::own_grade(app, at(9h, ann), current).score(), 70);
        EXPECT_EQ(average(ann), std::nullopt);
        EXPECT_FALSE(service::newly_commented(app, at(9h, ann)));
        EXPECT_THAT(comments(ann, id), testing::Not(testing::Contains("Held")));
    };
    expect_hidden();
    service::add_comment(app, aide, service::commentable_submission(app, aide, id), "", 1, "Help");
    EXPECT_EQ(service::newly_commented(app, at(9h, ann)), id);
    EXPECT_THAT(comments(ann, id), testing::ElementsAre("Help"));
    expect_hidden();

    EXPECT_NE(why([&] { (void)service::editable_homework(app, aide, "h"); }), "not refused");
    EXPECT_NE(why([&] { (void)service::markable_homework(app, at(9h, ann), "h"); }), "not refused");
    release();
    EXPECT_EQ(average(ann), 85);
    EXPECT_EQ(service::newly_commented(app, at(9h, ann)), id);
    comment(id, "Later");
    EXPECT_THAT(comments(ann, id), testing::ElementsAre("Held", "Help", "Later"));

    const auto copy = service::copy_homework(app, wang, {"h"}, service::taught_class(app, wang, "3A"), "7d").at(0);
    EXPECT_EQ(copy.hand_share, 30);
    EXPECT_FALSE(copy.marks_released);
    EXPECT_FALSE(service::grade_sheet(app, wang, copy.id).grades.at(0).student.terms.hand_mark);

    release(false);
    expect_hidden();
    service::delete_homework(app, wang, service::editable_homework(app, wang, homework.id));
    EXPECT_THAT(comments(ann, id), testing::ElementsAre("Help"));
    EXPECT_EQ(comments(wang, id).size(), 3U);
}

TEST_F(Marks, CommentsAreOfferedAgainAndARefusedFormSavesNothing) {
    set_homework({.problems = "sum", .hand_share = "30"});
    const auto id = judged(at(1min, ann), {.problem = "sum"});
    for (const char* text : {"Once", "Twice", "Twice", "Latest"}) {
        comment(id, text);
    }
    EXPECT_THAT(why([&] { send({.mark = "x", .comments = {{.submission = id, .line = 1, .text = "Lost"}}}); }),
                HasSubstr("A mark"));
    std::string offered;
    for (const auto& [text, uses] : service::used_comments(app, service::markable_homework(app, aide, "h"))) {
        offered += fmt::format("{}:{} ", text, uses);
    }
    EXPECT_EQ(offered, "Twice:2 Latest:1 Once:1 ");
    const auto others = judged(at(1min, bob), {.problem = "sum"});
    EXPECT_THAT(why([&] { comment(others, "Not hers"); }), HasSubstr("no submission"));
}

TEST(NextToMark, GoesRoundTheClass) {
    using enum service::Marking::State;
    const std::vector<service::Marking> markings{{outdated}, {marked}, {unmarked}, {not_needed}};
    EXPECT_EQ(service::next_to_mark(markings, 1), 2U);
    EXPECT_EQ(service::next_to_mark(markings, 3), 0U);
    EXPECT_EQ(service::next_to_mark(std::span{markings}.subspan(1, 1), 0), std::nullopt);
}

}  // namespace
}  // namespace gavel::contest
