// The list of problems, and what is done to whole packages: import, verify and export.
#include <boost/json/value_from.hpp>

#include <algorithm>

#include "judge/model/json.hpp"
#include "judge/service/problems/catalogue.hpp"
#include "judge/service/problems/exporting.hpp"
#include "judge/service/problems/verifying.hpp"
#include "web/admin/jobs.hpp"
#include "web/admin/page.hpp"
#include "web/admin/problem_page.hpp"
#include "web/admin/routes.hpp"
#include "web/core/errors.hpp"
#include "web/pages/results.hpp"
#include "web/view/quantities.hpp"

namespace gavel::web {
namespace {

List text_list(const std::vector<std::string>& texts) {
    return boost::json::value_from(texts).as_array();
}

service::Reporter quoting(const service::JobProgress& report) {
    return [&report](std::string_view line) { report(as_message(line)); };
}

Response packages_page(Context& ctx, const Request& request, const std::string& error) {
    List problems;
    for (const auto& [problem, progress] : service::list_problems(ctx.app, ctx.viewer)) {
        problems.push_back(Data{{"id", problem.id},
                                {"title", title_of(problem, ctx.locale)},
                                {"time_limit", duration_text(problem.time_limit)},
                                {"memory_limit", size_text(problem.memory_limit)},
                                {"tests", problem.tests},
                                {"hidden", problem.hidden}});
    }
    const Data typed{{"error", error},
                     {"id", request.field("id")},
                     {"time_limit", request.field("time_limit")},
                     {"memory_limit", request.field("memory_limit")},
                     {"hidden", request.form.has("hidden")}};
    return render_admin_page(ctx, "/admin/problems", {.name = "admin/problems", .title = ctx.tr("Problems")},
                             {{"problems", problems}, {"import", typed}});
}

Response show_packages(Context& ctx, const Request& request) {
    return packages_page(ctx, request, "");
}

// The browser's names are the package's paths, so each must stay below the folder.
bool is_inner_path(const std::filesystem::path& path) {
    return path.has_filename() && path.is_relative() && path.native().find('\0') == std::string::npos &&
           std::ranges::none_of(path, [](const auto& part) { return part == ".." || part == "."; });
}

// Gives the uploads their own names again, and returns the one file or folder that they make up.
OrRefusal<std::filesystem::path> uploaded_source(const Request& request) {
    if (request.uploads.empty()) {
        return refuse(Refusal::Kind::invalid, "Choose a file or a folder.");
    }
    const auto top_of = [](const http::Upload& file) { return file.filename.substr(0, file.filename.find('/')); };
    const std::string top = top_of(request.uploads.front());
    const auto root = request.spool->path() / "package";
    for (const http::Upload& file : request.uploads) {
        std::error_code failure;
        const bool fits = is_inner_path(file.filename) && top_of(file) == top;
        if (fits) {
            std::filesystem::create_directories((root / file.filename).parent_path(), failure);
            std::filesystem::rename(file.path, root / file.filename, failure);
        }
        if (!fits || failure) {
            return refuse(Refusal::Kind::invalid, "{0} is not part of one file or one folder.", file.filename);
        }
    }
    return root / top;
}

std::string import_report_html(Context& ctx, const store::JobRecord& job) {
    const auto report = decode<service::ImportReport>(job.findings);
    List imported;
    for (const auto& problem : report.imported) {
        imported.push_back(Data{{"id", problem.id},
                                {"title", problem.title},
                                {"format", problem.format},
                                {"tests", problem.tests},
                                {"time_limit", duration_text(problem.time_limit)},
                                {"memory_limit", size_text(problem.memory_limit)},
                                {"replaced", problem.replaced},
                                {"hidden", problem.hidden},
                                {"contents", fmt::format("{}", fmt::join(problem.contents, ", "))},
                                {"notes", text_list(problem.notes)}});
    }
    return render_fragment(ctx, "admin/imported", {{"imported", imported}, {"refusals", text_list(report.refusals)}});
}

Response import_package(Context& ctx, const Request& request) {
    const auto limits = typed_limits(request);
    const auto source = limits ? uploaded_source(request) : limits.error();
    if (!source) {
        return refused(packages_page(ctx, request, ctx.message(source.error())), source.error());
    }
    const std::string id{http::trimmed(request.field("id"))};
    const service::ImportOptions options{.id = id.empty() ? std::nullopt : std::optional{id},
                                         .time_limit = limits->time,
                                         .memory_limit = limits->memory,
                                         .hidden = request.form.has("hidden")};
    return start_admin_job(
        ctx, import_job, source->filename().string(),
        [&app = ctx.app, admin = ctx.viewer, spool = request.spool, path = *source, options](const auto& report,
                                                                                             const auto& /*stop*/) {
            return encode(service::import_problems(app, admin, path, options, quoting(report)).value());
        });
}

Data verified_solution_line(Context& ctx, const service::VerifiedSolution& solution) {
    List tests;
    for (const TestResult& test : solution.result.tests) {
        tests.push_back(
            Data{{"number", tests.size() + 1}, {"name", test.name}, {"verdict", verdict_data(ctx, test.verdict)}});
    }
    return {{"file", solution.file},
            {"expected", solution.expected},
            {"as_claimed", solution.ok},
            {"verdict", verdict_data(ctx, solution.result.verdict)},
            {"time", duration_text(solution.result.time)},
            {"tests", tests}};
}

std::string verification_html(Context& ctx, const store::JobRecord& job) {
    const auto verification = decode<service::Verification>(job.findings);
    List solutions;
    for (const auto& solution : verification.solutions) {
        solutions.push_back(verified_solution_line(ctx, solution));
    }
    const auto with_remarks = [](const std::vector<std::string>& texts, const std::vector<service::Remark>& remarks) {
        List lines = text_list(texts);
        for (const auto& [subject, text] : remarks) {
            lines.emplace_back(fmt::format("{}: {}", subject, text));
        }
        return lines;
    };
    const auto& derived = verification.derived_time_limit;
    return render_fragment(ctx, "admin/verified",
                           {{"ok", verification.ok()},
                            {"has_solutions", !solutions.empty()},
                            {"solutions", solutions},
                            {"derived", derived ? duration_text(*derived) : ""},
                            {"errors", with_remarks(verification.errors, verification.invalid_inputs)},
                            {"warnings", with_remarks(verification.warnings, verification.skipped)}});
}

Response verify_package(Context& ctx, const Request& request) {
    const Problem problem = admin_problem(ctx, request);
    return start_admin_job(ctx, verification_job, problem.id,
                           [&app = ctx.app, problem](const auto& report, const auto& /*stop*/) {
                               return encode(service::verify_problem(app, problem, quoting(report)));
                           });
}

Response export_package(Context& ctx, const Request& request) {
    const Problem problem = admin_problem(ctx, request);
    const TemporaryDirectory folder = service::package_workspace(ctx.app);
    const auto file = folder.path() / (problem.id + ".zip");
    service::export_problem(ctx.app, problem, file).value();
    return http::file_content("application/zip", file).as_download(file.filename().string());
}

}  // namespace

const JobKind import_job{"import", translatable("Import of {0}"),
                         [](const store::JobRecord&) -> std::string { return "/admin/problems"; }, import_report_html};
const JobKind verification_job{"verification", translatable("Verification of {0}"),
                               [](const store::JobRecord& job) { return admin_address({.id = job.subject}); },
                               verification_html};

Routes admin_package_routes() {
    constexpr auto admin = Access::admin;
    constexpr auto session = Credentials::session;
    return {{"GET", "/admin/problems", show_packages},
            {"POST", "/admin/problems", import_package, admin, session, Lane::jobs, Body::upload},
            {"POST", "/admin/problems/{id}/verify", verify_package},
            {"GET", "/admin/problems/{id}/package.zip", export_package, admin, session, Lane::jobs}};
}

}  // namespace gavel::web
