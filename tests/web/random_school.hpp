// A school with a random past, read through the real routes. Its verdicts are made up, so no program runs.
#pragma once

#include <algorithm>
#include <map>
#include <random>
#include <set>
#include <string>
#include <vector>

#include "judge/service/accounts/sessions.hpp"
#include "judge/service/classes/classes.hpp"
#include "judge/service/classes/homework.hpp"
#include "judge/service/classes/ladders.hpp"
#include "judge/service/contests/admission.hpp"
#include "judge/service/contests/calendar.hpp"
#include "judge/service/contests/directory.hpp"
#include "judge/service/contests/editing.hpp"
#include "judge/service/teams/teams.hpp"
#include "tests/support/test_app.hpp"
#include "web/core/router.hpp"
#include "web/routes.hpp"

namespace gavel::web {

struct Person {
    std::optional<User> user;
    http::Fields headers;

    [[nodiscard]] std::string name() const { return user ? user->name : "a visitor"; }
};

struct Seen {
    int status = 0;
    std::string body;

    [[nodiscard]] bool has(std::string_view text) const { return body.find(text) != std::string::npos; }
};

class RandomSchool : public tests::TestApp {
public:
    explicit RandomSchool(unsigned seed) : chance_{seed} {
        store::Transaction one_write_to_disk{app.db()};
        for (const ClassId& id : classes) {
            service::create_class(app, the_judge(now), id);
            staff.push_back(person("teacher" + id, {id}, "teacher"));
        }
        staff.push_back(person("assistant", {"A"}, "assistant"));
        students = {person("pupil-a", {"A"}), person("pupil-b", {"B"}), person("pupil-ab", {"A", "B"})};
        stranger = person("stranger", {});
        service::create_team(app, the_judge(now), "pair", {.members = "pupil-a,pupil-b"});
        for (const ProblemId& id : problems) {
            Task task = add_problem(id);
            task.definition.title = title_of(id);
            task.definition.editorial = "editorial.md";
            task.files["editorial.md"] = add_content("Add them up.");
            store::add_revision(app.db(), id, {.task = task}, {.made_at = now});
            store::set_hidden(app.db(), id, id.starts_with("hidden"));
        }
        // The minutes keep every clock on a page far from a change of its units.
        for (int hours_ago = 24; hours_ago > 0; --hours_ago) {
            const Time moment = now - std::chrono::hours{hours_ago} + std::chrono::minutes{20};
            if (hours_ago % 4 == 0) {
                set_work(moment, "now", 3 + below(10));
            } else if (below(4) == 0) {
                change_work(moment);
            }
            send(any_of(students), moment, any_of(problems), below(2) == 0);
        }
        if (below(2) == 0) {
            service::create_ladder(app, the_judge(now), "ladder", service::taught_class(app, the_judge(now), "B"),
                                   {.problems = any_of(problems)});
        }
        one_write_to_disk.commit();
    }

    [[nodiscard]] static std::string title_of(const ProblemId& id) { return "Title of " + id; }

    int below(int bound) { return static_cast<int>(chance_() % static_cast<unsigned>(bound)); }
    template <typename T>
    T any_of(const std::vector<T>& choices) {
        return choices.at(below(static_cast<int>(choices.size())));
    }

    Person person(const std::string& name, const std::vector<ClassId>& in, const std::string& role = "student") {
        std::ignore = store::insert_user(app.db(), {.name = name, .display_name = real_name_of(name)}, "none", now);
        for (const ClassId& id : in) {
            service::add_members(app, the_judge(now), service::taught_class(app, the_judge(now), id), name, role);
        }
        const User user = store::find_user(app.db(), name).value();
        return {user,
                {{"cookie", "gavel_session=" + service::start_session(app, user.id, now)},
                 {"authorization", "Bearer " + service::create_token(app, user.id, "test", now)}}};
    }

    // Homework, a contest or an exam, with random policies, on two problems.
    contest::Contest set_work(Time moment, const std::string& start, int hours) {
        const std::string id = fmt::format("work{}", ++works_set_);
        auto chosen = problems;
        std::ranges::rotate(chosen, chosen.begin() + below(static_cast<int>(chosen.size())));
        const std::string list = chosen[0] + "," + chosen[1];
        const auto feedback = any_of<std::string>({"everything", "verdicts", "samples"});
        if (below(5) < 2) {
            return service::create_homework(app, the_judge(moment), id,
                                            service::taught_class(app, the_judge(moment), any_of(classes)),
                                            {.problems = list,
                                             .start = start,
                                             .due = fmt::format("+{}h", hours + 1),
                                             .late_until = fmt::format("+{}h", hours + 2),
                                             .feedback = feedback});
        }
        service::ContestForm form{.start = start, .duration = fmt::format("{}h", hours), .problems = list};
        form.freeze = any_of<std::string>({"0", "2h"});
        form.classes = any_of<std::string>({"A", "B", "A,B", ""});
        form.teams = any_of<std::string>({"", "pair"});
        if (form.teams == "pair") {
            hosts_of_team.insert(*form.classes);
        }
        form.publish_board = below(4) == 0;
        form.feedback = feedback;
        form.exam = below(2) == 0;
        form.own_time = any_of<std::string>({"0", "0", "2h"});
        return service::create_contest(app, the_judge(moment), id, form);
    }

    // Empty if it is refused.
    std::optional<SubmissionId> send(const Person& author, Time moment, const ProblemId& problem, bool right) {
        const Viewer viewer = viewer_for(author.user, moment);
        for (const auto& work : works()) {
            if (work.position_of(problem)) {
                tests::refusal_of([&] { service::open_contest(app, viewer, work.id); });
            }
        }
        if (tests::refusal_of([&] { service::submit(app, viewer, {.problem = problem, .source = "int main() {}"}); })) {
            return std::nullopt;
        }
        const auto id =
            finish_next({.verdict = right ? Verdict::accepted : Verdict::wrong_answer, .score = right ? 100.0 : 0.0});
        authors[id] = author.user.value();
        for (const auto& work : works()) {
            if (work.position_of(problem) && work.schedule.is_live(moment) && service::team_in(app, viewer, work)) {
                sent_for_team.insert(id);
            }
        }
        return id;
    }

    void remove(const contest::Contest& work, Time moment) {
        const Admin judge = the_judge(moment);
        work.is_homework() ? service::delete_homework(app, judge, service::editable_homework(app, judge, work.id))
                           : service::delete_contest(app, judge, service::editable_contest(app, judge, work.id));
    }

    std::vector<contest::Contest> works() { return service::calendar_of(app)->all(); }

    // Of a stream, what it has to send at once.
    Seen get(const Person& reader, const std::string& path) {
        Request request{.method = "GET", .target = path, .headers = reader.headers};
        auto response = router_.respond(request);
        for (bool more = response.stream.has_value(); more;) {
            const auto piece = response.stream->next();
            response.body += piece.bytes;
            more = piece.then == http::Piece::Then::more;
        }
        return {response.status, std::move(response.body)};
    }

    [[nodiscard]] std::vector<std::string> problem_and_submission_paths() const {
        std::vector<std::string> paths{"/api/v1/problems", "/submissions", "/submission-events"};
        for (const ProblemId& id : problems) {
            paths.insert(paths.end(), {"/problems/" + id, "/problems/" + id + "/editorial"});
        }
        for (const auto& [id, author] : authors) {
            const auto page = fmt::format("/submissions/{}", number(id));
            paths.insert(paths.end(), {page, page + "/source", "/api/v1" + page});
        }
        return paths;
    }

    std::vector<std::string> work_paths() {
        std::vector<std::string> paths{"/upsolving"};
        for (const auto& work : works()) {
            if (work.is_homework()) {
                paths.insert(paths.end(), {"/homework/" + work.id, "/homework/" + work.id + "/grades.csv"});
                continue;
            }
            for (const char* rest : {"", "/scoreboard", "/scoreboard/events", "/standings.csv", "/standings.json",
                                     "/clarifications", "/review", "/reveal"}) {
                paths.push_back("/contests/" + work.id + rest);
            }
            paths.push_back("/api/contests/" + work.id + "/event-feed?stream=false");
        }
        return paths;
    }

    const std::vector<ClassId> classes{"A", "B"};
    const std::vector<ProblemId> problems{"public-x", "hidden-x", "public-y", "hidden-y"};
    std::vector<Person> staff;
    std::vector<Person> students;
    Person stranger;
    std::map<SubmissionId, User> authors;
    std::set<ClassId> hosts_of_team;       // Each has had a contest with the team "pair".
    std::set<SubmissionId> sent_for_team;  // While a contest of the team "pair" ran with its problem.

private:
    // It does not hold the user name, nor another's real name.
    static std::string real_name_of(const std::string& name) { return "Real" + hash_of(name).hex.substr(0, 8); }

    void change_work(Time moment) {
        const auto all = works();
        if (all.empty()) {
            return;
        }
        const auto work = any_of(all);
        const Admin admin = the_judge(moment);
        if (below(3) == 0) {
            remove(work, moment);
        } else if (work.is_homework()) {
            service::edit_homework(app, admin, service::editable_homework(app, admin, work.id),
                                   {.due = "+5h", .late_until = "+6h"});
        } else if (below(2) == 0) {
            service::set_sources_open(app, admin, service::editable_contest(app, admin, work.id), true);
        } else {
            service::extend_contest(app, admin, service::editable_contest(app, admin, work.id), "2h");
        }
    }

    std::mt19937 chance_;
    int works_set_ = 0;
    Router router_{app, all_routes()};
};

}  // namespace gavel::web
