// What is done to a whole package: verifying and exporting it.
#include "judge/model/json.hpp"
#include "judge/service/problems/packages/exporting.hpp"
#include "judge/service/problems/packages/verifying.hpp"
#include "web/admin/jobs.hpp"
#include "web/admin/page.hpp"
#include "web/admin/problems/editor.hpp"
#include "web/admin/problems/routes.hpp"
#include "web/pages/results.hpp"
#include "web/view/quantities.hpp"

namespace gavel::web {
namespace {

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
    const auto with_remarks = [&](const std::vector<Message>& texts, const std::vector<service::Remark>& remarks) {
        List lines = message_list(ctx, texts);
        for (const auto& [subject, text] : remarks) {
            lines.emplace_back(ctx.message(say("{0}: {1}", subject, text)));
        }
        return lines;
    };
    const auto& derived = verification.derived_time_limit;
    return render_fragment(ctx, "admin/problems/verified",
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
                               return encode(service::verify_problem(app, problem, report));
                           });
}

Response export_package(Context& ctx, const Request& request) {
    const Problem problem = admin_problem(ctx, request);
    const TemporaryDirectory folder = ctx.app.cache().workspace();
    const auto file = folder.path() / (problem.id + ".zip");
    service::export_problem(ctx.app, problem, file);
    return http::file_content("application/zip", file).as_download(file.filename().string());
}

}  // namespace

const JobKind verification_job{"verification", translatable("Verification of {0}"), "/admin/problems",
                               [](const store::JobRecord& job) { return admin_address({.id = job.subject}); },
                               verification_html};

Routes admin_package_routes() {
    constexpr auto staff = Access::staff;
    constexpr auto session = Credentials::session;
    return {{"POST", "/admin/problems/{id}/verify", verify_package, staff},
            {"GET", "/admin/problems/{id}/package.zip", export_package, staff, session, Lane::jobs}};
}

}  // namespace gavel::web
