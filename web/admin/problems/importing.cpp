// The admin's list of problems, and how new ones get there: written, or uploaded.
#include <boost/describe/enum_from_string.hpp>
#include <fmt/ranges.h>

#include "judge/model/json.hpp"
#include "judge/model/permissions.hpp"
#include "judge/service/problems/ownership.hpp"
#include "judge/service/problems/packages/shared_testlib.hpp"
#include "judge/service/problems/packages/uploads.hpp"
#include "judge/service/problems/problem_editing.hpp"
#include "judge/service/problems/typed_limits.hpp"
#include "web/admin/jobs.hpp"
#include "web/admin/page.hpp"
#include "web/admin/problems/editor.hpp"
#include "web/admin/problems/routes.hpp"
#include "web/admin/problems/uploads.hpp"
#include "web/pages/problem_list.hpp"
#include "web/view/quantities.hpp"

namespace gavel::web {
namespace {

// `form` is the refused one, "new" or "import", which keeps what was typed.
Response bank_page(Context& ctx, const Request& request, std::string_view form = {}, const std::string& error = {}) {
    const auto fields = [&](std::string_view name, std::initializer_list<std::string_view> names) {
        Data typed{{"error", name == form ? error : ""}};
        for (const std::string_view field : names) {
            typed[field] = name == form ? request.field(field) : "";
        }
        return typed;
    };
    ctx.here = request.only_reads() ? ctx.here : "/admin/problems";
    Data data = problem_list_data(ctx, request.query, "/admin/problems");
    data["new"] = fields("new", {"title", "id"});
    data["import"] = fields("import", {"id", "time_limit", "memory_limit", "encoding"});
    return render_admin_page(ctx, "/admin/problems", {.name = "admin/problems/list", .title = ctx.tr("Problems")},
                             data);
}

Response show_bank(Context& ctx, const Request& request) {
    return bank_page(ctx, request);
}

Response start_problem(Context& ctx, const Request& request) {
    const auto again = [&](const std::string& error) { return bank_page(ctx, request, "new", error); };
    return act_on_form(ctx, again, [&] {
        const auto id =
            service::create_problem(ctx.app, as_teacher(ctx.viewer), request.field("title"), request.filled("id"));
        return http::see_other(admin_address({.id = id}));
    });
}

Response import_package(Context& ctx, const Request& request) {
    const Teacher teacher = as_teacher(ctx.viewer);
    service::ImportOptions options{
        .id = request.filled("id"), .encoding = request.filled("encoding").value_or(""), .ask_first = true};
    const auto again = [&](const std::string& error) { return bank_page(ctx, request, "import", error); };
    return act_on_form(ctx, again, [&] {
        options.time_limit = service::typed_time_limit(request.filled("time_limit"));
        options.memory_limit = service::typed_memory_limit(request.filled("memory_limit"));
        const auto path = uploaded_source(request);
        if (path.filename() == "testlib.h") {
            service::replace_testlib(ctx.app, ctx.viewer, path);
            ctx.flash(ctx.tr("testlib.h now serves every problem that is imported without it."));
            return http::see_other("/admin/problems");
        }
        return start_admin_job(ctx, import_job, path.filename().string(),
                               [&app = ctx.app, teacher, spool = request.spool, path, options](
                                   const service::JobProgress& report, const std::stop_token& /*stop*/) {
                                   return encode(service::import_problems(app, teacher, path, options, report));
                               });
    });
}

Data imported_data(const Context& ctx, const service::Imported& problem) {
    std::vector<std::string> contents;
    std::ranges::transform(problem.contents, std::back_inserter(contents), std::bind_front(&Context::message, &ctx));
    return {{"id", problem.id},
            {"title", problem.title},
            {"format", translate(ctx.locale, problem.format)},
            {"tests", problem.tests},
            {"time_limit", duration_text(problem.time_limit)},
            {"memory_limit", size_text(problem.memory_limit)},
            {"replaced", problem.replaced},
            {"hidden", problem.hidden},
            {"contents", fmt::to_string(fmt::join(contents, " · "))},
            {"has_changes", !problem.changes.empty()},
            {"changes", message_list(ctx, problem.changes)},
            {"has_kept", !problem.kept.empty()},
            {"kept", message_list(ctx, problem.kept)},
            {"notes", message_list(ctx, problem.notes)}};
}

Facts upload_facts(const Context& ctx, const std::vector<service::WaitingPackage>& waiting) {
    Facts facts;
    for (const auto& package : waiting) {
        const service::Imported& outcome = package.outcome;
        facts.push_back({"revision/" + outcome.id,
                         ctx.tr("Latest revision of {0}", outcome.id),
                         {std::to_string(outcome.revision - 1)}});
    }
    return facts;
}

Data report_data(Context& ctx, const service::ImportReport& report) {
    List imported;
    List unpublished;
    for (auto outcome : report.imported) {
        // The report is stored, and the problem may have been published since.
        const auto problem = unless_refused([&] { return service::editable_problem(ctx.app, ctx.viewer, outcome.id); });
        outcome.hidden = problem ? problem->hidden : outcome.hidden;
        if (problem && outcome.hidden && outcome.awaits_publishing) {
            unpublished.emplace_back(outcome.id);
        }
        imported.push_back(imported_data(ctx, outcome));
    }
    const auto waiting = service::waiting_packages(ctx.app, ctx.viewer, report.upload);
    List questions;
    for (const auto& [outcome, present_title, free_id, another] : waiting) {
        Data question = imported_data(ctx, outcome);
        question["present_title"] = present_title;
        question["free_id"] = free_id;
        question["another"] = another;
        questions.push_back(std::move(question));
    }
    return {{"imported", imported},
            {"refusals", message_list(ctx, report.refusals)},
            {"unpublished", unpublished},
            {"has_unpublished", !unpublished.empty()},
            {"unpublished_count", unpublished.size()},
            {"upload", report.upload},
            {"asks", !questions.empty()},
            {"questions", questions},
            {"form_version", version_of(upload_facts(ctx, waiting))}};
}

std::string import_report_html(Context& ctx, const store::JobRecord& job) {
    return render_fragment(ctx, "admin/problems/imported",
                           report_data(ctx, decode<service::ImportReport>(job.findings)));
}

Response decide_on_upload(Context& ctx, const Request& request) {
    const std::string& upload = request.param("token");
    const auto waiting = service::waiting_packages(ctx.app, ctx.viewer, upload);
    const auto unchanged = check_version(
        ctx, request, [&] { return upload_facts(ctx, service::waiting_packages(ctx.app, ctx.viewer, upload)); });
    std::map<ProblemId, service::UploadChoice> choices;
    for (const auto& package : waiting) {
        const ProblemId& id = package.outcome.id;
        if (service::UploadChoice choice{};
            boost::describe::enum_from_string(request.field("choice/" + id).c_str(), choice)) {
            choices[id] = choice;
        }
    }
    const auto report = service::decide_upload(ctx.app, as_teacher(ctx.viewer), upload, choices);
    if (report.imported.empty()) {
        ctx.flash(ctx.tr("Nothing was replaced."));
        return http::see_other("/admin/problems");
    }
    ctx.here = "/admin/problems";
    return render_admin_page(ctx, "/admin/problems", {.name = "admin/problems/decided", .title = ctx.tr("Imported")},
                             report_data(ctx, report));
}

Response publish_imported(Context& ctx, const Request& request) {
    std::vector<service::EditableProblem> problems;
    for (const std::string& id : request.form.all("problem")) {
        problems.push_back(service::editable_problem(ctx.app, ctx.viewer, id));
    }
    for (const auto& problem : problems) {
        service::edit_problem(ctx.app, ctx.viewer, problem, {.hidden = false});
    }
    ctx.flash(ctx.tr("Problems published: {0}.", problems.size()));
    return http::see_other("/admin/problems");
}

}  // namespace

const JobKind import_job{"import", translatable("Import of {0}"), "/admin/problems",
                         [](const store::JobRecord&) -> std::string { return "/admin/problems"; }, import_report_html};

Routes admin_import_routes() {
    constexpr auto staff = Access::staff;
    constexpr auto session = Credentials::session;
    return {{"GET", "/admin/problems", show_bank, staff},
            {"POST", "/admin/problems/new", start_problem, staff},
            {"POST", "/admin/problems", import_package, staff, session, Lane::jobs, Body::upload},
            {"POST", "/admin/imports/publish", publish_imported, staff, session, Lane::jobs},
            {"POST", "/admin/uploads/{token}", decide_on_upload, staff, session, Lane::jobs}};
}

}  // namespace gavel::web
