// What the forms of a problem's page do, but for those of its tests.
#include <functional>

#include "judge/service/problems/catalogue.hpp"
#include "judge/service/problems/problem_editing.hpp"
#include "judge/service/problems/reference.hpp"
#include "support/strings.hpp"
#include "web/admin/problems/editor.hpp"
#include "web/admin/problems/routes.hpp"
#include "web/admin/problems/typed_limits.hpp"
#include "web/pages/statement.hpp"
#include "web/view/markdown.hpp"

namespace gavel::web {
namespace {

Response show_editor(Context& ctx, const Request& request) {
    return editor_page(ctx, request);
}

// `act` may throw Refused. Afterwards the page opens at the form again.
Response act_on_form(Context& ctx, const Request& request, std::string_view form, const std::string& done,
                     const std::function<void(const service::EditableProblem&, const Task&)>& act) {
    const auto problem = admin_problem(ctx, request);
    const auto task = service::task_of(ctx.app, problem.id);
    const auto unchanged = check_version(ctx, request, [&] {
        return editor_facts(ctx, request, form, admin_problem(ctx, request), *service::task_of(ctx.app, problem.id));
    });
    if (const auto outcome = refusing([&] { act(problem, *task); }); !outcome) {
        return refused_problem_form(ctx, request, form, outcome.error());
    }
    ctx.flash(done);
    const std::string address =
        http::with_query(admin_address(problem), {{"language", request.filled("language").value_or("")}});
    return http::see_other(fmt::format("{}#{}", address, form));
}

Response save_edit(Context& ctx, const Request& request, std::string_view form,
                   const std::function<service::ProblemEdit(const Task&)>& typed) {
    return act_on_form(ctx, request, form, ctx.tr("The problem is saved."),
                       [&](const service::EditableProblem& problem, const Task& task) {
                           service::edit_problem(ctx.app, ctx.viewer, problem, typed(task)).value();
                       });
}

// The form shows only the nearest to a package's flags, which stay unless another way is chosen.
void read_comparison(const Request& request, const problems::Definition& definition, service::ProblemEdit& edit) {
    if (!request.form.has("compare")) {
        return;
    }
    const auto& flags = definition.checker_args;
    if (const auto compare = service::compare_named(request.field("compare")); compare != service::compare_in(flags)) {
        edit.compare = compare;
    }
    if (const std::string typed = request.filled("tolerance").value_or(""); typed != service::tolerance_in(flags)) {
        edit.tolerance = typed.empty() ? 0 : number_in(replaced(typed, ",", ".")).value_or(-1);
    }
}

Response save_problem_settings(Context& ctx, const Request& request) {
    return save_edit(ctx, request, "settings", [&](const Task& task) {
        service::ProblemEdit edit{.title = request.field("title"),
                                  .time_limit = typed_time_limit(request),
                                  .memory_limit = typed_memory_limit(request),
                                  .hidden = request.form.has("hidden")};
        // Programs written for an earlier release do not send these.
        const auto sent = [&](std::string_view name) {
            return request.form.has(name) ? std::optional{request.field(name)} : std::nullopt;
        };
        edit.tags = sent("tags");
        edit.input_file = sent("input_file");
        edit.output_file = sent("output_file");
        if (request.form.has("difficulty")) {
            edit.difficulty = parse_number<int>(request.field("difficulty")).value_or(-1);
        }
        read_comparison(request, task.definition, edit);
        return edit;
    });
}

Response save_time_limit(Context& ctx, const Request& request) {
    return save_edit(ctx, request, "advice", [&](const Task& /*task*/) {
        return service::ProblemEdit{.time_limit = typed_time_limit(request)};
    });
}

Response save_problem_statement(Context& ctx, const Request& request) {
    return save_edit(ctx, request, "statement", [&](const Task& /*task*/) {
        service::ProblemEdit edit{.language = std::string{trimmed(request.field("language"))}};
        // An empty box stands for a statement in another format, which saving pictures must not wipe out.
        if (request.filled("text")) {
            edit.statement = request.text_area("text");
        }
        for (const http::Upload& picture : request.uploads) {
            edit.pictures[picture.filename] = picture.path;
        }
        return edit;
    });
}

Response save_editorial(Context& ctx, const Request& request) {
    return save_edit(ctx, request, "editorial", [&](const Task& /*task*/) {
        return service::ProblemEdit{.editorial = request.text_area("editorial")};
    });
}

Response save_solution(Context& ctx, const Request& request) {
    return act_on_form(
        ctx, request, "solution", ctx.tr("The solution is saved."),
        [&](const service::EditableProblem& problem, const Task& /*task*/) {
            const Source source{request.field("compiler"), request.text_area("source")};
            service::set_solution(ctx.app, ctx.viewer, problem, source, request.form.has("rewrite")).value();
        });
}

Response publish_problem(Context& ctx, const Request& request) {
    return act_on_form(ctx, request, "publish", ctx.tr("The problem is published."),
                       [&](const service::EditableProblem& problem, const Task& /*task*/) {
                           service::edit_problem(ctx.app, ctx.viewer, problem, {.hidden = false}).value();
                       });
}

Response preview_statement(Context& ctx, const Request& request) {
    const std::string files = problem_address(admin_problem(ctx, request).id) + "/files/";
    return http::content(http::html_type, markdown_to_html(request.text_area("text"), files))
        .with_header("X-Fragment", "preview");
}

}  // namespace

Routes admin_problem_routes() {
    constexpr auto staff = Access::staff;
    constexpr auto session = Credentials::session;
    return {
        {"GET", "/admin/problems/{id}", show_editor, staff},
        {"POST", "/admin/problems/{id}/statement", save_problem_statement, staff, session, Lane::changes, Body::upload},
        {"POST", "/admin/problems/{id}/preview", preview_statement, staff, session, Lane::pages},
        {"POST", "/admin/problems/{id}/solution", save_solution, staff, session, Lane::jobs},
        {"POST", "/admin/problems/{id}/time-limit", save_time_limit, staff},
        {"POST", "/admin/problems/{id}/settings", save_problem_settings, staff},
        {"POST", "/admin/problems/{id}/editorial", save_editorial, staff},
        {"POST", "/admin/problems/{id}/publish", publish_problem, staff}};
}

}  // namespace gavel::web
