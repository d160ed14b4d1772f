// Submitting or running a program from a problem's page.
#include "judge/model/permissions.hpp"
#include "judge/service/explain/explanations.hpp"
#include "judge/service/problems/catalogue.hpp"
#include "judge/service/submissions/submissions.hpp"
#include "judge/service/submissions/submitting.hpp"
#include "web/core/errors.hpp"
#include "web/core/page.hpp"
#include "web/pages/call_table.hpp"
#include "web/pages/problem_page.hpp"
#include "web/pages/results.hpp"
#include "web/pages/statement.hpp"
#include "web/routes.hpp"
#include "web/view/quantities.hpp"

namespace gavel::web {
namespace {

Response show_problem(Context& ctx, const Request& request) {
    ProblemForm form{.draft = {.problem = request.param("id")}, .statement = request.query.get("statement")};
    if (const auto& contest = request.query.get("contest"); !contest.empty()) {
        form.draft.contest = contest;
    }
    if (const auto from = parse_number<std::int64_t>(request.query.get("from"))) {
        const SubmissionId earlier{*from};
        form.from = earlier;
        if (Source source = service::submitted_files(ctx.app, ctx.viewer, earlier); !source.is_outputs()) {
            form.draft.source = std::move(source.bytes);
            form.main_file = source.name;
            form.other_files = std::move(source.others);
        }
        const auto view = service::view_submission(ctx.app, ctx.viewer, earlier);
        form.draft.language = view.submission.language;
        if (request.query.get("input") == "counterexample") {
            const auto explanation = service::view_explanation(ctx.app, ctx.viewer, view).explanation;
            form.input = explanation && explanation->example ? explanation->example->input : "";
        }
    }
    return problem_page(ctx, form);
}

// Uploaded files are still on the student's disk, and would not come through a text box byte for byte.
Response problem_page_again(Context& ctx, const ProblemForm& form) {
    ctx.here = problem_address(form.draft.problem, form.draft.contest);
    return problem_page(ctx, form);
}

Response submit_program(Context& ctx, const Request& request) {
    auto form = posted_problem_form(ctx, request);
    try {
        const SubmissionId id = service::submit(ctx.app, ctx.viewer, draft_to_send(ctx, request, form));
        return http::see_other(fmt::format("/submissions/{}", number(id)));
    } catch (const Refused& error) {
        // Her time may just have run out, and taken the problem's page with it.
        if (!service::visible_problem(ctx.app, ctx.viewer, form.draft.problem)) {
            throw;
        }
        form.error = ctx.message(error.refusal);
        return refused(problem_page_again(ctx, form), error.refusal);
    }
}

std::string samples_run_html(Context& ctx, const service::Draft& draft) {
    const auto result = service::run_on_samples(ctx.app, ctx.viewer, draft);
    return render_fragment(ctx, "problems/samples_run",
                           {{"verdict", verdict_data(ctx, result.verdict)},
                            {"passed", result.verdict == Verdict::accepted},
                            {"result", result_data(ctx, result, *service::task_of(ctx.app, draft.problem), true)}});
}

std::string input_run_html(Context& ctx, const service::Draft& draft, const std::string& typed) {
    // Nobody types the last line end, but programs that read by character expect it.
    const auto input = typed.empty() || typed.ends_with('\n') ? typed : typed + '\n';
    const auto run = service::run_on_input(ctx.app, ctx.viewer, draft, input);
    const auto output = excerpt_of(run.echoed.value_or(run.output));
    const bool ran = run.verdict != Verdict::compile_error && run.verdict != Verdict::judge_error;
    const auto task = service::task_of(ctx.app, draft.problem);
    const auto& calls = task->definition.calls;
    return render_fragment(ctx, "problems/input_run",
                           {{"verdict", verdict_data(ctx, run.verdict)},
                            {"clean", run.verdict == Verdict::accepted},
                            {"ran", ran},
                            {"fault", fault_name(ctx, run.fault)},
                            {"detail", ran || may(ctx.viewer, Action::see_faults) ? ctx.message(run.detail) : ""},
                            {"time", duration_text(run.time)},
                            {"memory", size_text(run.memory)},
                            {"calls", calls ? call_table(ctx, *calls, excerpt_of(input), output) : nullptr},
                            {"output", output.text},
                            {"in_terminal", run.echoed.has_value()},
                            {"terminal", run.echoed ? terminal_data(output.text) : List{}},
                            {"cut", output.cut},
                            {"errors", excerpt_of(run.errors).text},
                            {"compile_log", ctx.message(run.compile_log)},
                            {"compile_failed", run.verdict == Verdict::compile_error}});
}

// The page's script asks for the outcome alone; without it, the whole page comes back.
Response run_program(Context& ctx, const Request& request) {
    auto form = posted_problem_form(ctx, request);
    const auto show = [&](const std::string& html) {
        form.run_html = html;
        return request.headers.has("x-fragment") ? http::content(http::html_type, html).with_header("X-Fragment", "run")
                                                 : problem_page_again(ctx, form);
    };
    const auto again = [&](const std::string& error) {
        return show(render_fragment(ctx, "parts/error", {{"error", error}}));
    };
    return act_on_form(ctx, again, [&] {
        const service::Draft draft = draft_to_send(ctx, request, form);
        return show(request.field("run") == "input" ? input_run_html(ctx, draft, form.input)
                                                    : samples_run_html(ctx, draft));
    });
}

// Where a browser lands when the address of a posted form is opened again.
Response back_to_problem(Context& /*ctx*/, const Request& request) {
    return http::see_other(problem_address(request.param("id")));
}

}  // namespace

Routes problem_routes() {
    return {{"GET", "/problems/{id}", show_problem, Access::anyone},
            {"GET", "/problems/{id}/submit", back_to_problem, Access::anyone},
            {"POST", "/problems/{id}/submit", submit_program, Access::user},
            {"GET", "/problems/{id}/run", back_to_problem, Access::anyone},
            {"POST", "/problems/{id}/run", run_program, Access::user, Credentials::session, Lane::runs}};
}

}  // namespace gavel::web
