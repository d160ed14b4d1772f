// What must hold on every site, whatever its classes, work and history.
#include <gtest/gtest.h>

#include <cctype>
#include <set>

#include "judge/service/classes/grade_sheets.hpp"
#include "tests/web/random_school.hpp"

namespace gavel::web {
namespace {

struct AnySchool : testing::TestWithParam<unsigned>, RandomSchool {
    AnySchool() : RandomSchool{GetParam()} {}

    std::vector<Person> everyone() {
        std::vector<Person> people{Person{}, stranger};
        people.insert(people.end(), students.begin(), students.end());
        people.insert(people.end(), staff.begin(), staff.end());
        return people;
    }

    std::vector<std::string> all_paths() {
        auto paths = problem_and_submission_paths();
        std::ranges::copy(work_paths(), std::back_inserter(paths));
        return paths;
    }

    // Each page that opens, and each verdict and real name on it.
    std::set<std::string> gained_by(const Person& reader) {
        std::set<std::string> gained;
        for (const std::string& path : problem_and_submission_paths()) {
            const Seen seen = get(reader, path);
            if (seen.status != 200) {
                continue;
            }
            gained.insert(path);
            if (seen.has(R"("score")")) {
                gained.insert("the verdict in " + path);
            }
            for (const Person& student : students) {
                if (seen.has(student.user->display_name)) {
                    gained.insert(student.name() + " in " + path);
                }
            }
        }
        return gained;
    }

    // Of every homework: its sheet, and each student's grade as she sees it.
    std::map<std::string, std::string> homework_grades() {
        std::map<std::string, std::string> grades;
        for (const auto& work : works()) {
            if (work.kind != contest::Kind::homework) {
                continue;
            }
            const Person& teacher = staff.at(work.classes.front() == "A" ? 0 : 1);
            const Seen sheet = get(teacher, "/homework/" + work.id + "/grades.csv");
            EXPECT_EQ(sheet.status, 200);
            grades[work.id] = sheet.body;
            for (const Person& student : students) {
                grades[work.id + " " + student.name()] = std::to_string(
                    service::own_grade(app, viewer_for(student.user, current_time()), work).score().value_or(-1));
            }
        }
        return grades;
    }

    // The staff of a contest know all its entrants, of whatever class.
    bool has_hosted(const Person& reader, const User& student) {
        return reader.user && is_in_pair(student.name) && std::ranges::any_of(hosts_of_team, [&](const ClassId& id) {
                   return reader.user->role_in(id) >= Role::assistant;
               });
    }

    static bool is_in_pair(const std::string& name) { return name == "pupil-a" || name == "pupil-b"; }

    // Leaves nobody sitting an exam, which would refuse or take what a test sends.
    void end_exams() {
        for (const auto& work : works()) {
            if (work.kind == contest::Kind::exam || work.own_time > contest::Duration::zero()) {
                service::end_contest(app, the_judge(now), service::editable_contest(app, the_judge(now), work.id));
            }
        }
    }
};

bool shares_a_class(const Person& reader, const User& student, Role least) {
    return reader.user && std::ranges::any_of(student.classes, [&](const Membership& in) {
               return reader.user->role_in(in.id) >= least;
           });
}

// Without the readings of clocks, and the keys that each form gets afresh.
std::string lasting_part(std::string page) {
    constexpr std::string_view key = R"(name="once" value=")";
    for (auto at = page.find(key); at != std::string::npos; at = page.find(key, at)) {
        page.erase(at, page.find('"', at + key.size()) - at);
    }
    std::erase_if(page, [](unsigned char c) { return std::isdigit(c) != 0; });
    return page;
}

TEST_P(AnySchool, NoOutsiderGetsANameOrAResult) {
    const auto all = works();
    const bool shares_sources = std::ranges::any_of(all, &contest::Contest::sources_open);
    for (const Person& reader : everyone()) {
        const auto may_see_board = [&](const std::string& path) {
            return std::ranges::any_of(all, [&](const contest::Contest& work) {
                return path.find(work.id) != std::string::npos && (work.board_published || (reader.user && work.open));
            });
        };
        const bool outside = !reader.user || reader.user->classes.empty();
        for (const std::string& path : all_paths()) {
            const Seen seen = get(reader, path);
            ASSERT_LT(seen.status, 500) << reader.name() << " " << path;
            for (const Person& student : students) {
                EXPECT_TRUE(shares_a_class(reader, *student.user, Role::student) || has_hosted(reader, *student.user) ||
                            !seen.has(student.user->display_name))
                    << reader.name() << " reads the name of " << student.name() << " in " << path;
            }
            EXPECT_TRUE(!outside || !seen.has("pupil-") || may_see_board(path) || (reader.user && shares_sources))
                << reader.name() << " meets a student in " << path;
            EXPECT_TRUE(reader.user || !seen.has("Title of hidden") || may_see_board(path)) << path;
        }
        for (const auto& [id, author] : authors) {
            const bool opens = get(reader, fmt::format("/api/v1/submissions/{}", number(id))).status == 200;
            const bool is_mate = sent_for_team.contains(id) && is_in_pair(reader.name());
            if (reader.name() == author.name) {
                EXPECT_TRUE(opens) << number(id);
            } else if (!shares_a_class(reader, author, Role::assistant) && !is_mate && !has_hosted(reader, author) &&
                       !(reader.user && shares_sources)) {
                EXPECT_FALSE(opens) << reader.name() << " opens " << number(id);
            }
        }
    }
}

// Work that still runs is ended first: its limits go with its end, deleted or not.
TEST_P(AnySchool, DeletingWidensNoViewAndTakesNoCodeFromStaff) {
    for (const auto& work : works()) {
        if (work.kind == contest::Kind::homework) {
            service::edit_homework(app, the_judge(now), service::editable_homework(app, the_judge(now), work.id),
                                   {.due = "now", .late_until = ""});
        } else if (!work.is_ladder()) {
            service::end_contest(app, the_judge(now), service::editable_contest(app, the_judge(now), work.id));
        }
    }
    const bool shared_sources = std::ranges::any_of(works(), &contest::Contest::sources_open);
    const auto people = everyone();
    std::vector<std::set<std::string>> before;
    std::ranges::transform(people, std::back_inserter(before), [&](const Person& each) { return gained_by(each); });
    for (const auto& work : works()) {
        if (work.is_homework() || below(3) > 0) {
            remove(work, now);
        }
    }
    for (std::size_t i = 0; i < people.size(); ++i) {
        const auto after = gained_by(people[i]);
        for (const std::string& gained : after) {
            EXPECT_TRUE(before[i].contains(gained)) << people[i].name() << " gains " << gained;
        }
        for (const std::string& had : before[i]) {
            EXPECT_TRUE(had.find("/problems/") != std::string::npos || shared_sources || after.contains(had))
                << people[i].name() << " loses " << had;
        }
    }
}

TEST_P(AnySchool, SchedulingChangesNoPageOfAStudent) {
    const Person student = any_of(students);
    const auto paths = all_paths();
    std::map<std::string, std::string> before;
    for (const std::string& path : paths) {
        before[path] = lasting_part(get(student, path).body);
    }
    for (int count = 0; count < 6; ++count) {
        set_work(now, "+1h", 2);
    }
    for (const std::string& path : paths) {
        EXPECT_EQ(lasting_part(get(student, path).body), before[path]) << student.name() << " " << path;
    }
}

TEST_P(AnySchool, AnExamChangesNoOtherGrade) {
    end_exams();
    const std::string all_problems = fmt::to_string(fmt::join(problems, ","));
    service::create_homework(app, the_judge(now - std::chrono::hours{30}), "late",
                             service::taught_class(app, the_judge(now - std::chrono::hours{30}), "A"),
                             {.problems = all_problems, .due = "+20h", .late_until = "+40h"});
    const auto before = homework_grades();
    const Admin admin = the_judge(now);
    service::ContestForm form{
        .start = "now", .duration = "1h", .problems = all_problems, .classes = "A,B", .exam = true};
    form.rules = any_of<std::string>({"icpc", "oi"});
    const auto exam = service::create_contest(app, as_teacher(admin), "exam", form);
    for (const Person& student : students) {
        for (const ProblemId& problem : problems) {
            ASSERT_TRUE(send(student, current_time(), problem, true));
        }
    }
    EXPECT_EQ(homework_grades(), before);
    remove(exam, now);
    service::edit_homework(app, admin, service::editable_homework(app, admin, "late"), {.title = "Saved again"});
    EXPECT_EQ(homework_grades(), before);
}

TEST_P(AnySchool, ASecondAccountGetsNoMoreThanTheFirst) {
    end_exams();
    service::ContestForm form{.start = "now", .duration = "1h", .problems = "public-x", .classes = "A"};
    form.feedback = any_of<std::string>({"verdicts", "samples"});
    form.exam = below(2) == 0;
    service::create_contest(app, the_judge(now), "exam", form);
    service::create_contest(app, the_judge(now), "open",
                            {.start = "now", .duration = "1h", .problems = "public-x", .feedback = "everything"});
    const auto gained = [&](const Person& account) {
        const auto wrong = send(account, current_time(), "public-x", false).value();
        send(account, current_time(), "public-x", true).value();
        const Seen result = get(account, fmt::format("/api/v1/submissions/{}", number(wrong)));
        return std::map<std::string, bool>{
            {"a verdict", result.has(R"("score")")},
            {"an explanation", result.has(R"("explanation_status":"pending")")},
            {"the editorial", get(account, "/problems/public-x/editorial").status == 200},
            {"a solved mark", get(account, "/api/v1/problems").has(R"("solved")")},
            {"a solve on a board", get(account, "/contests/open/standings.json").has(R"("solved":true)")}};
    };
    const auto first = gained(person("first", {"A"}));
    EXPECT_FALSE(first.at("an explanation") || first.at("the editorial"));
    for (const auto& [what, has] : gained(person("second", {}))) {
        // A board tells an entrant no more than her own verdict does.
        EXPECT_TRUE(!has || first.at(what == "a solve on a board" ? "a verdict" : what)) << what;
    }
}

INSTANTIATE_TEST_SUITE_P(Seeded, AnySchool, testing::Range(1U, 7U));

}  // namespace
}  // namespace gavel::web
