// What the buttons of a problem's page do, but for those of its tests.
#include "judge/service/problems/catalogue.hpp"
#include "web/admin/problems/editor.hpp"
#include "web/admin/problems/editor_form.hpp"
#include "web/admin/problems/routes.hpp"

namespace gavel::web {
namespace {

Response show_editor(Context& ctx, const Request& request) {
    return editor_page(ctx, request, {.language = request.query.get("language")});
}

Response save_problem(Context& ctx, const Request& request) {
    return save_editor(ctx, request, {.done = ctx.tr("The problem is saved.")});
}

Response change_visibility(Context& ctx, const Request& request, bool hidden, const std::string& done) {
    const auto change = [&](const service::EditableProblem& problem, EditorView& /*view*/) {
        service::edit_problem(ctx.app, ctx.viewer, problem, {.hidden = hidden});
    };
    // Students do not get to see what is saved on the way to hiding it.
    EditorAction action{.place = "publish", .done = done};
    (hidden ? action.before_saving : action.after_saving) = change;
    return save_editor(ctx, request, action);
}

Response publish_problem(Context& ctx, const Request& request) {
    return change_visibility(ctx, request, false, ctx.tr("The problem is published."));
}

Response hide_problem(Context& ctx, const Request& request) {
    return change_visibility(ctx, request, true, ctx.tr("The problem is hidden."));
}

Response confirm_input_rules(Context& ctx, const Request& request) {
    const auto before = shown_rules(ctx.app, *service::task_of(ctx.app, admin_problem(ctx, request).id));
    const bool were_read = before && digest_of_rules(*before) == request.query.get("seen");
    const auto confirm = [&](const service::EditableProblem& problem, EditorView& view) {
        if (!were_read || !view.added.tests.empty()) {
            throw Refused{
                refuse(Refusal::Kind::conflict,
                       "The tests have changed, and perhaps the rules. Read them again, and then confirm them.")};
        }
        service::confirm_rules(ctx.app, ctx.viewer, problem);
    };
    return save_editor(ctx, request,
                       {.place = "rules", .done = ctx.tr("The rules are confirmed."), .after_saving = confirm});
}

Response reopen_input_rules(Context& ctx, const Request& request) {
    const auto reopen = [&](const service::EditableProblem& problem, EditorView& /*view*/) {
        if (service::are_rules_confirmed(service::task_of(ctx.app, problem.id)->definition)) {
            service::unset_grammar(ctx.app, ctx.viewer, problem);
        }
    };
    return save_editor(ctx, request,
                       {.place = "rules",
                        .done = ctx.tr("The rules follow the tests again, until you confirm them."),
                        .before_saving = reopen});
}

// The page's script sends a picture as soon as it is chosen, since no browser keeps that choice over a reload.
Response add_pictures(Context& ctx, const Request& request) {
    service::edit_problem(ctx.app, ctx.viewer, admin_problem(ctx, request), chosen_pictures(request));
    return http::content(http::html_type, "").with_header("X-Fragment", "pictures");
}

Response preview_statement(Context& ctx, const Request& request) {
    return http::content(http::html_type, preview_html(ctx, admin_problem(ctx, request), request.text_area("text")))
        .with_header("X-Fragment", "preview");
}

}  // namespace

Response save_editor(Context& ctx, const Request& request, const EditorAction& action) {
    const auto problem = admin_problem(ctx, request);
    EditorView view{.language = edited_language(ctx, *service::task_of(ctx.app, problem.id), request.field("shown"))};
    const auto read_facts = [&ctx, &request, language = view.language] {
        const Problem now = admin_problem(ctx, request);
        return editor_facts(ctx, now, *service::task_of(ctx.app, now.id), language);
    };
    const auto unchanged = check_version(ctx, request, read_facts);
    view.refused_at = "form";
    try {
        const service::ProblemEdit edit = typed_edit(request, read_facts(), view.language);
        if (action.before_saving) {
            action.before_saving(problem, view);
        }
        if (edit != service::ProblemEdit{}) {
            service::edit_problem(ctx.app, ctx.viewer, problem, edit);
        }
        view.language = edit.language.value_or(view.language);
        view.refused_at = "adding";
        add_supplied_tests(ctx, request, problem, view);
        view.keeps_new_tests = false;
        view.refused_at = action.place;
        if (action.after_saving) {
            action.after_saving(problem, view);
        }
    } catch (const Refused& error) {
        view.refusal = error.refusal;
        // The page that comes back holds every text, but cannot hold a chosen file.
        if (const auto pictures = chosen_pictures(request); view.refused_at == "form" && !pictures.pictures.empty()) {
            try {
                service::edit_problem(ctx.app, ctx.viewer, problem, pictures);
            } catch (const Refused&) {  // NOLINT(bugprone-empty-catch): the page tells of the first refusal.
            }
        }
    }
    if (view.refusal || !view.added.tests.empty() || !view.warnings.empty()) {
        return editor_page(ctx, request, view);
    }
    ctx.flash(action.done);
    const bool exists = statement_in(*service::task_of(ctx.app, problem.id), view.language) != nullptr;
    const std::string address = http::with_query(admin_address(problem), {{"language", exists ? view.language : ""}});
    return http::see_other(action.place == "form" ? address : fmt::format("{}#{}", address, action.place));
}

Route editor_button(const char* pattern, Handler handler) {
    return {"POST", pattern, handler, Access::staff, Credentials::session, Lane::jobs, Body::upload};
}

Routes admin_problem_routes() {
    constexpr auto staff = Access::staff;
    constexpr auto session = Credentials::session;
    return {{"GET", "/admin/problems/{id}", show_editor, staff},
            editor_button("/admin/problems/{id}/save", save_problem),
            editor_button("/admin/problems/{id}/publish", publish_problem),
            editor_button("/admin/problems/{id}/hide", hide_problem),
            editor_button("/admin/problems/{id}/rules/confirm", confirm_input_rules),
            editor_button("/admin/problems/{id}/rules/reopen", reopen_input_rules),
            {"POST", "/admin/problems/{id}/pictures", add_pictures, staff, session, Lane::changes, Body::upload},
            {"POST", "/admin/problems/{id}/preview", preview_statement, staff, session, Lane::pages}};
}

}  // namespace gavel::web
