#include "judge/service/classes/class_export.hpp"

#include <boost/describe/enum_to_string.hpp>

#include <algorithm>
#include <limits>
#include <set>

#include "judge/model/dates.hpp"
#include "judge/service/access.hpp"
#include "judge/service/classes/contest_grades.hpp"
#include "judge/service/classes/grade_sheets.hpp"
#include "judge/service/contests/problem_list.hpp"
#include "judge/sheets/spreadsheet.hpp"
#include "judge/store/comments.hpp"
#include "judge/store/contests/contests.hpp"
#include "judge/store/submissions.hpp"
#include "judge/store/users.hpp"
#include "support/archive.hpp"
#include "support/portable_path.hpp"
#include "support/strings.hpp"

namespace gavel::service {
namespace {

using ExportRows = std::vector<std::vector<std::string>>;

// Of a contest that the class shares, only its own students belong in its export.
class ClassShare {
public:
    ClassShare(App& app, const ClassId& id) {
        for (const User& member : store::members_of(app.db(), id)) {
            members_.insert(member.name);
        }
    }

    [[nodiscard]] std::size_t members() const { return members_.size(); }
    [[nodiscard]] bool holds(const contest::Contest& work, const std::string& user) const {
        return work.belongs_to_one_class() || members_.contains(user);
    }

private:
    std::set<std::string> members_;
};

// The earliest first.
std::vector<Submission> exported_submissions(App& app, const contest::Contest& work, const ClassShare& share) {
    auto all = store::find_submissions(app.db(), {.contest = work.id}, std::numeric_limits<int>::max());
    std::erase_if(all, [&](const Submission& each) { return !share.holds(work, each.user_name); });
    std::ranges::reverse(all);
    return all;
}

std::string members_sheet(App& app, const ClassId& id) {
    ExportRows rows{{"id", "name", "role", "email", "student number"}};
    for (const User& member : store::members_of(app.db(), id)) {
        rows.push_back({member.name, member.display_name,
                        boost::describe::enum_to_string(member.role_in(id).value_or(Role::student), ""),
                        member.school.email, member.school.student_number});
    }
    return sheets::write_sheet(rows);
}

class ClassExporter {
public:
    ClassExporter(App& app, const Viewer& viewer, const ClassId& id, const std::filesystem::path& zip)
        : app_{app}, viewer_{viewer}, id_{id}, share_{app, id}, rights_{app, viewer}, archive_{zip} {}

    void write(const std::vector<contest::Contest>& all) {
        archive_.add("members.csv", members_sheet(app_, id_));
        archive_.add("term.csv", grades_csv(term_sheet(app_, viewer_, id_)));
        ExportRows listed{{"id", "title", "kind", "start", "due", "weight", "problems", "folder"}};
        for (const auto& work : all) {
            const auto folder = free_folder(work.id);
            listed.push_back({work.id, work.title, boost::describe::enum_to_string(work.kind, ""),
                              dates::format_time(work.schedule.start, work.zone),
                              work.is_ladder() ? "" : dates::format_time(work.due(), work.zone),
                              work.is_ladder() ? "" : fmt::to_string(work.term_weight), problems_text(work), folder});
            add_work(work, folder);
        }
        archive_.add("work.csv", sheets::write_sheet(listed));
        archive_.finish();
    }

private:
    // Ids that differ only in letter case would be one folder on most desks.
    std::string free_folder(const ContestId& id) {
        auto folder = portable_path(id);
        while (!folders_.insert(lower_case(folder)).second) {
            folder += '+';
        }
        return folder;
    }

    // Returns the submissions that earned the grades.
    std::set<std::int64_t> add_grades(const contest::Contest& work, const std::string& folder) {
        auto sheet = (work.is_homework() ? grade_sheet : contest_grade_sheet)(app_, viewer_, work.id);
        std::erase_if(sheet.grades, [&](const contest::Grade& grade) {
            return std::ranges::none_of(grade.student.people(),
                                        [&](const auto& each) { return share_.holds(work, each.id); });
        });
        archive_.add(fmt::format("work/{}/grades.csv", folder), grades_csv(sheet));
        std::set<std::int64_t> counted;
        for (const auto& grade : sheet.grades) {
            for (const auto& mark : grade.marks) {
                counted.insert(mark.submission.value_or(0));
            }
        }
        return counted;
    }

    // Returns the path of its file, or of the folder of its files.
    std::string add_source(const Submission& sent, const std::string& folder, bool counted) {
        const Source source = store::load_source(app_.db(), sent.id);
        auto path = fmt::format("students/{}/{}/{}/{}{}{}", portable_path(sent.user_name), folder,
                                portable_path(sent.problem), number(sent.id), counted ? "-counted" : "",
                                source.name.empty() ? config::extension_of(app_.languages, sent.language) : "/");
        for (const auto& [name, bytes] : source.files()) {
            archive_.add(path + portable_path(name), bytes);
        }
        return path;
    }

    void add_work(const contest::Contest& work, const std::string& folder) {
        const auto counted = add_grades(work, folder);
        ExportRows index{
            {"submission", "id", "name", "problem", "language", "time", "verdict", "score", "counted", "file"}};
        ExportRows comments{{"submission", "id", "problem", "file", "line", "writer", "time", "comment"}};
        for (const auto& sent : exported_submissions(app_, work, share_)) {
            // Other work that is under way may withhold what came too late for this one.
            const Rights rights = rights_.rights_to(sent);
            const bool counts = counted.contains(number(sent.id));
            const bool judged = rights.verdict && sent.verdict;
            const auto id = std::to_string(number(sent.id));
            index.push_back({id, sent.user_name, sent.user_display_name, sent.problem, sent.language,
                             dates::format_time(sent.submitted_at, work.zone),
                             judged ? std::string{code_of(*sent.verdict)} : "pending",
                             judged ? fmt::to_string(sent.score) : "", counts ? "yes" : "no",
                             rights.source ? add_source(sent, folder, counts) : "withheld"});
            if (!rights.source) {
                continue;
            }
            for (const auto& comment : store::comments_on(app_.db(), sent.id)) {
                comments.push_back({id, sent.user_name, sent.problem, comment.file, std::to_string(comment.line),
                                    comment.writer, dates::format_time(comment.written_at, work.zone), comment.text});
            }
        }
        archive_.add(fmt::format("work/{}/submissions.csv", folder), sheets::write_sheet(index));
        archive_.add(fmt::format("work/{}/comments.csv", folder), sheets::write_sheet(comments));
    }

    App& app_;
    const Viewer& viewer_;
    ClassId id_;
    ClassShare share_;
    RightsReader rights_;
    ZipWriter archive_;
    std::set<std::string> folders_;
};

}  // namespace

ClassExport plan_class_export(App& app, const Viewer& viewer, const OwnClass& checked) {
    const store::Transaction snapshot{app.db(), store::Transaction::Mode::read};
    const ClassShare share{app, checked.id};
    ClassExport plan{.members = share.members()};
    for (auto& work : store::contests_of_class(app.db(), checked.id)) {
        const bool readable = may(viewer, Action::see_all_work, work);
        plan.submissions += readable ? exported_submissions(app, work, share).size() : 0;
        (readable ? plan.work : plan.left_out).push_back(std::move(work));
    }
    return plan;
}

ClassExport export_class(App& app, const Viewer& viewer, const OwnClass& checked, const std::filesystem::path& zip) {
    const store::Transaction snapshot{app.db(), store::Transaction::Mode::read};
    auto plan = plan_class_export(app, viewer, checked);
    ClassExporter{app, viewer, checked.id, zip}.write(plan.work);
    return plan;
}

}  // namespace gavel::service
