// Marking one student. The page is one form, so that without a script no button loses what was typed elsewhere.
#include <fmt/ranges.h>

#include "judge/store/submissions.hpp"
#include "support/strings.hpp"
#include "web/classes/display.hpp"
#include "web/contests/display.hpp"
#include "web/core/form_version.hpp"
#include "web/marking/marking.hpp"
#include "web/pages/results.hpp"
#include "web/pages/source_files.hpp"
#include "web/review/review.hpp"
#include "web/view/quantities.hpp"

namespace gavel::web {
namespace {

// The class's marking, at the student whom the address names.
struct StudentToMark {
    service::GradeSheet sheet;
    std::vector<service::Marking> markings;
    std::size_t position = 0;

    StudentToMark(Context& ctx, const Request& request)
        : sheet{service::grade_sheet(ctx.app, ctx.viewer, request.param("id"))},
          markings{service::markings_of(ctx.app, sheet)} {
        const auto found = std::ranges::find(sheet.grades, request.param("name"),
                                             [](const contest::Grade& each) { return each.student.id; });
        if (found == sheet.grades.end()) {
            throw_not_found();
        }
        position = found - sheet.grades.begin();
    }

    [[nodiscard]] const contest::Grade& grade() const { return sheet.grades[position]; }
    [[nodiscard]] const service::Marking& marking() const { return markings[position]; }
    [[nodiscard]] std::string typed_mark() const {
        const auto& mark = grade().student.terms.hand_mark;
        return mark ? fmt::to_string(*mark) : "";
    }
    // Empty past either end of the class.
    [[nodiscard]] std::string address_at(std::size_t other) const {
        return other < sheet.grades.size() ? marking_address(sheet.work.id, sheet.grades[other].student.id) : "";
    }
};

Facts marking_facts(const Context& ctx, const StudentToMark& at) {
    return {{"mark", ctx.tr("Mark"), {at.typed_mark()}},
            {"work",
             ctx.tr("Submissions that count"),
             {fmt::to_string(fmt::join(service::counted_submissions(at.grade()), ", "))}}};
}

// A link to what has changed in this problem since the student was marked; empty if nothing has.
std::string changes_since_marked(Context& ctx, const service::Marking& marking, const Submission& counted) {
    for (const std::int64_t id : marking.origin.submissions) {
        const auto marked = store::find_submission(ctx.app.db(), SubmissionId{id});
        if (marked && marked->problem == counted.problem && marked->id != counted.id &&
            counted.language != outputs_language) {
            return fmt::format("/submissions/{}/changes?since={}", number(counted.id), id);
        }
    }
    return "";
}

// Adds each of its files that can take a comment to `files`, as the option "submission/name".
Data counted_work_data(Context& ctx, const Request& request, const StudentToMark& at, std::string_view label,
                       SubmissionId id, List& files) {
    const auto view = service::view_submission(ctx.app, ctx.viewer, id);
    const Source source = service::submitted_files(ctx.app, ctx.viewer, id);
    const auto anchor_start = fmt::format("S{}-", number(id));
    for (const auto& [name, bytes] : source.is_outputs() ? SourceFiles{} : source.files()) {
        files.push_back(option_data(fmt::format("{}/{}", number(id), name),
                                    fmt::format("{}{}{}", label, name.empty() ? "" : " · ", name),
                                    request.field("file")));
    }
    const auto& tests = view.result.tests;
    return {{"id", number(id)},
            {"verdict", verdict_data(ctx, view.submission)},
            {"passed", std::ranges::count(tests, Verdict::accepted, &TestResult::verdict)},
            {"tests", tests.empty() ? 0 : view.total_tests},
            {"changes", changes_since_marked(ctx, at.marking(), view.submission)},
            {"has_previous", false},
            {"code_page", ""},
            {"comments", comment_items(ctx, view, source, anchor_start)},
            {"source", source_data(ctx, id, source, anchor_start)}};
}

List marked_problems(Context& ctx, const Request& request, const StudentToMark& at, List& files) {
    const auto& homework = at.sheet.work;
    List problems;
    for (std::size_t i = 0; i < homework.problems.size(); ++i) {
        const auto& mark = at.grade().marks[i];
        auto problem = contest_problem_data(ctx, homework, i);
        const auto label =
            fmt::format("{} {}", homework.problems[i].label, std::string_view{problem["title"].as_string()});
        problem["score"] = grade_text(mark.score);
        problem["late"] = mark.late;
        problem["tries"] = http::with_query(
            "/submissions",
            {{"contest", homework.id}, {"user", at.grade().student.id}, {"problem", homework.problems[i].id}});
        problem["work"] = nullptr;
        if (mark.submission) {
            problem["work"] = counted_work_data(ctx, request, at, label, SubmissionId{*mark.submission}, files);
        }
        problems.push_back(std::move(problem));
    }
    return problems;
}

Response marking_page(Context& ctx, const Request& request, const std::string& error) {
    const auto homework = service::markable_homework(ctx.app, ctx.viewer, request.param("id"));
    const StudentToMark at{ctx, request};
    const auto& student = at.grade().student;
    List files;
    auto problems = marked_problems(ctx, request, at, files);
    List used;
    for (const auto& [text, uses] : service::used_comments(ctx.app, homework)) {
        used.push_back(Data{{"text", text}, {"uses", uses}});
    }
    const Data data{
        {"action", request.path()},
        {"error", error},
        {"homework_title", homework.title},
        {"name", student.name},
        {"user", student.id},
        {"previous", at.position > 0 ? at.address_at(at.position - 1) : ""},
        {"following", at.address_at(at.position + 1)},
        {"progress", marking_progress_data(homework, service::progress_of(at.markings))},
        {"state", marking_state_data(homework, at.grade(), at.marking())},
        {"parts", grade_parts_data(homework, at.grade())},
        {"still_working", homework.takes_work(student.terms, ctx.viewer.now)},
        {"typed", Data{{"mark", request.form.has("mark") ? request.field("mark") : at.typed_mark()},
                       {"line", request.field("line")},
                       {"text", request.text_area("text")}}},
        {"problems", std::move(problems)},
        {"other_work", commented_work_data(ctx, homework, student.id, service::counted_submissions(at.grade()))},
        {"may_delete", true},
        {"has_files", !files.empty()},
        {"file_options", files},
        {"has_used", !used.empty()},
        {"used", used},
        {"form_version", version_of(marking_facts(ctx, at))}};
    return render_page(ctx,
                       {.name = "marking/student",
                        .title = student.name + " · " + homework.title,
                        .section = "classes",
                        .scripts = {"marking"}},
                       data);
}

Response show_marking(Context& ctx, const Request& request) {
    return marking_page(ctx, request, "");
}

// The typed one, and the one whose button was pressed among those used before.
std::vector<service::MarkingComment> posted_comments(const Request& request) {
    std::string_view file = request.field("file");
    const SubmissionId submission{parse_number<std::int64_t>(take_until(file, "/")).value_or(0)};
    std::vector<service::MarkingComment> comments;
    for (const std::string& text : {request.text_area("text"), request.text_area("used")}) {
        if (!trimmed(text).empty()) {
            comments.push_back({.submission = submission,
                                .file = std::string{file},
                                .line = parse_number<int>(request.field("line")).value_or(0),
                                .text = std::string{trimmed(text)}});
        }
    }
    return comments;
}

Response to_next_student(Context& ctx, const Request& request) {
    const StudentToMark at{ctx, request};
    const auto next = service::next_to_mark(at.markings, at.position + 1);
    const auto& name = at.grade().student.name;
    ctx.flash(at.typed_mark().empty() ? ctx.tr("{0} has no mark.", name)
                                      : ctx.tr("{0} has the mark {1}.", name, at.typed_mark()));
    return http::see_other(next && next != at.position ? at.address_at(*next) : marking_address(at.sheet.work.id));
}

Response post_marking(Context& ctx, const Request& request) {
    const auto homework = service::markable_homework(ctx.app, ctx.viewer, request.param("id"));
    const auto unchanged = check_version(ctx, request, [&] { return marking_facts(ctx, {ctx, request}); });
    const auto& step = request.field("step");
    const bool saves = step == "next" || step == "save";
    service::MarkingForm form{.comments = posted_comments(request)};
    // Only the buttons that save confirm a mark that is left as it was.
    if (const auto mark = request.filled("mark").value_or("");
        request.form.has("mark") && (saves || mark != StudentToMark{ctx, request}.typed_mark())) {
        form.mark = mark;
    }
    if (const auto deleted = parse_number<std::int64_t>(request.field("delete"))) {
        form.deleted = store::CommentId{*deleted};
    }
    const auto again = [&](const std::string& error) { return marking_page(ctx, request, error); };
    return act_on_form(ctx, again, [&] {
        service::mark_student(ctx.app, ctx.viewer, homework, request.param("name"), form);
        if (step == "next") {
            return to_next_student(ctx, request);
        }
        if (saves) {
            ctx.flash(ctx.tr("The mark is saved."));
        }
        const auto place =
            saves || form.comments.empty() ? "" : fmt::format("#comments-{}", number(form.comments.front().submission));
        return http::see_other(marking_address(homework.id, request.param("name")) + place);
    });
}

}  // namespace

Routes marking_page_routes() {
    return {{"GET", "/homework/{id}/marking/{name}", show_marking, Access::staff},
            {"POST", "/homework/{id}/marking/{name}", post_marking, Access::staff}};
}

}  // namespace gavel::web
