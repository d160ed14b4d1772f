// The coach's page for hardening one problem's tests.
#include "judge/service/explain/hardening.hpp"

#include <algorithm>

#include "judge/model/dates.hpp"
#include "judge/model/json.hpp"
#include "judge/service/judging/rejudging.hpp"
#include "judge/service/problems/ownership.hpp"
#include "web/admin/page.hpp"
#include "web/admin/routes.hpp"
#include "web/core/form_version.hpp"
#include "web/http/syntax.hpp"
#include "web/pages/statement.hpp"

namespace gavel::web {
namespace {

service::EditableProblem problem_to_harden(Context& ctx, const Request& request) {
    return service::editable_problem(ctx.app, ctx.viewer, request.param("id"));
}

std::string harden_address(const Problem& problem) {
    return fmt::format("/admin/problems/{}/harden", problem.id);
}

// A later search replaces the findings, and with them the tests that the form would add.
Facts findings_facts(const Context& ctx, const store::JobRecord& job) {
    return {{"search", ctx.tr("Latest search for new tests"), {dates::format_iso(job.started_at)}}};
}

Data findings_data(const service::HardenRun& run) {
    const service::HardenReport& report = run.report.value();
    const explain::Hardening& found = report.findings;
    List exposed;
    List equivalent;
    for (const explain::Survivor& survivor : found.survivors) {
        (survivor.exposed ? exposed : equivalent)
            .push_back(Data{{"file", survivor.solution},
                            {"line", survivor.line},
                            {"before", survivor.before},
                            {"after", survivor.after},
                            {"inputs", survivor.inputs}});
    }
    List wrong;
    for (const SubmissionId id : report.wrongly_accepted) {
        wrong.push_back(Data{{"id", number(id)}});
    }
    return {{"mutants", found.mutants()},
            {"killed", found.killed},
            {"untried", found.untried},
            {"out_of_time", found.out_of_time},
            {"generated", found.inputs},
            {"validated", found.validated},
            {"exposed", exposed},
            {"exposed_count", exposed.size()},
            {"equivalent", equivalent},
            {"equivalent_count", equivalent.size()},
            {"wrong", wrong},
            {"wrong_count", wrong.size()},
            {"applied", run.added_tests.has_value()},
            {"added", run.added_tests.value_or(0)},
            {"held", run.held_tests},
            {"outdated", run.outdated_tests},
            {"proposals", found.proposals.size()}};
}

// For the template explain/harden_run.
Data harden_run_data(Context& ctx, const Problem& problem) {
    const auto job = service::latest_hardening(ctx.app, problem);
    const auto run = job ? decode<service::HardenRun>(job->findings) : service::HardenRun{};
    Data data{{"address", harden_address(problem)},
              {"problem", problem.id},
              {"running", nullptr},
              {"findings", nullptr},
              {"error", job && job->failure ? ctx.message(*job->failure) : ""},
              {"budget", run.budget / std::chrono::seconds{1}},
              {"longest_budget", service::longest_harden_budget.count()}};
    if (job && !job->finished_at) {
        data["running"] =
            Data{{"stage", ctx.message(service::progress_of(ctx.app, *job))},
                 {"elapsed", std::chrono::floor<std::chrono::seconds>(ctx.viewer.now - job->started_at).count()}};
    } else if (job && run.report) {
        data["findings"] = findings_data(run);
        data["findings"].as_object()["form_version"] = version_of(findings_facts(ctx, *job));
    }
    return data;
}

Response show_hardening(Context& ctx, const Request& request) {
    const auto problem = problem_to_harden(ctx, request);
    Data data = harden_run_data(ctx, problem);
    const bool running = !data["running"].is_null();
    data["title"] = title_of(problem, ctx.locale);
    return render_admin_page(ctx, "/admin/problems",
                             {.name = "explain/harden",
                              .title = ctx.tr("Harden the tests"),
                              .live = running ? harden_address(problem) + "/events" : "",
                              .refresh_without_script = running},
                             data);
}

Response follow_hardening(Context& ctx, const Request& request) {
    const auto render = [problem = problem_to_harden(ctx, request)](Context& now) {
        const Data data = harden_run_data(now, problem);
        return LiveView{.regions = {{"hardening", render_fragment(now, "explain/harden_run", data)}},
                        .finished = data.at("running").is_null(),
                        .again_within = std::chrono::seconds{1}};
    };
    return live_admin_page(ctx, {}, render);
}

Response start_hardening(Context& ctx, const Request& request) {
    const auto problem = problem_to_harden(ctx, request);
    const std::chrono::seconds budget{parse_number<int>(request.field("budget")).value_or(0)};
    service::request_hardening(ctx.app, problem, budget);
    return http::see_other(harden_address(problem));
}

Response apply_findings(Context& ctx, const Request& request) {
    const auto problem = problem_to_harden(ctx, request);
    const auto job = service::latest_hardening(ctx.app, problem);
    const auto unchanged = check_version(ctx, request, [&] {
        const auto latest = service::latest_hardening(ctx.app, problem);
        return latest ? findings_facts(ctx, *latest) : Facts{};
    });
    service::apply_hardening_job(ctx.app, ctx.viewer, problem, job);
    return http::see_other(harden_address(problem));
}

Response rejudge_hardened(Context& ctx, const Request& request) {
    const auto problem = problem_to_harden(ctx, request);
    const RejudgeId id = service::start_rejudge(
        ctx.app, ctx.viewer, service::allowed_scope(ctx.app, ctx.viewer, {.problem = problem.id}), true);
    return http::see_other(fmt::format("/admin/rejudges/{}", number(id)));
}

}  // namespace

Routes admin_hardening_routes() {
    return {
        {"GET", "/admin/problems/{id}/harden", show_hardening},
        {"GET", "/admin/problems/{id}/harden/events", follow_hardening},
        {"POST", "/admin/problems/{id}/harden", start_hardening},
        {"POST", "/admin/problems/{id}/harden/apply", apply_findings, Access::admin, Credentials::session, Lane::jobs},
        {"POST", "/admin/problems/{id}/harden/rejudge", rejudge_hardened}};
}

}  // namespace gavel::web
