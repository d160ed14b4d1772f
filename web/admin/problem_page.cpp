#include "web/admin/problem_page.hpp"

#include <cmath>

#include "judge/service/problems/catalogue.hpp"
#include "judge/service/problems/problem_editing.hpp"
#include "web/admin/page.hpp"
#include "web/admin/routes.hpp"
#include "web/core/errors.hpp"
#include "web/pages/statement.hpp"
#include "web/view/quantities.hpp"

namespace gavel::web {
namespace {

List test_lines(Context& ctx, const Task& task) {
    List lines;
    for (const Test& test : task.tests) {
        lines.push_back(Data{{"number", lines.size() + 1},
                             {"name", test.info.name},
                             {"query", http::with_query("", {{"name", test.info.name}})},
                             {"sample", test.info.sample},
                             {"group", test.info.group},
                             {"size", size_text(service::size_of_content(ctx.app, test.input))}});
    }
    return lines;
}

Data stored_statement_form(Context& ctx, const Task& task, std::string_view language) {
    const problems::Statement* statement = choose_statement(task, ctx.locale, language);
    const bool editable = statement != nullptr && statement->format == problems::StatementFormat::markdown;
    return {{"error", ""},
            {"language", statement != nullptr ? statement->language : "en"},
            {"text", editable ? statement_source(ctx.app, task, *statement) : ""}};
}

Response admin_problem_page(Context& ctx, const Request& request, std::string_view refused_form,
                            const std::string& error) {
    const Problem problem = admin_problem(ctx, request);
    const auto task = service::task_of(ctx.app, problem.id);
    List languages;
    for (const auto& statement : task->definition.statements) {
        languages.emplace_back(statement.language);
    }
    List groups;
    for (const auto& group : task->definition.groups) {
        groups.push_back(
            option_data(group.name, group.name,
                        request.form.has("group") ? request.field("group") : task->definition.groups.back().name));
    }
    Data forms{
        {"settings", Data{{"error", ""},
                          {"title", problem.title},
                          {"time_limit", fmt::format("{}", std::chrono::duration<double>{problem.time_limit}.count())},
                          {"memory_limit", problem.memory_limit.in_mib()},
                          {"hidden", problem.hidden}}},
        {"statement", stored_statement_form(ctx, *task, request.query.get("language"))},
        {"test", Data{{"error", ""}, {"input", ""}, {"answer", ""}, {"name", ""}, {"sample", false}}}};
    if (!refused_form.empty()) {
        for (auto& field : forms.at(refused_form).as_object()) {
            field.value() = field.key() == "error" ? error : request.text_area(field.key());
        }
    }
    ctx.here = admin_address(problem);
    return render_admin_page(ctx, "/admin/problems", {.name = "admin/problem", .title = problem.title},
                             {{"id", problem.id},
                              {"heading", title_of(problem, ctx.locale)},
                              {"forms", forms},
                              {"languages", languages},
                              {"has_groups", !groups.empty()},
                              {"groups", groups},
                              {"tests", test_lines(ctx, *task)}});
}

Response show_admin_problem(Context& ctx, const Request& request) {
    return admin_problem_page(ctx, request, "", "");
}

Response save_problem_edit(Context& ctx, const Request& request, std::string_view form,
                           const service::ProblemEdit& edit) {
    const Problem problem = admin_problem(ctx, request);
    if (const auto saved = service::edit_problem(ctx.app, ctx.viewer, problem, edit); !saved) {
        return refused_problem_form(ctx, request, form, saved.error());
    }
    ctx.flash(ctx.tr("The problem is saved."));
    return http::see_other(http::with_query(admin_address(problem), {{"language", edit.language.value_or("")}}));
}

Response save_problem_settings(Context& ctx, const Request& request) {
    const auto limits = typed_limits(request);
    if (!limits) {
        return refused_problem_form(ctx, request, "settings", limits.error());
    }
    return save_problem_edit(ctx, request, "settings",
                             {.title = request.field("title"),
                              .time_limit = limits->time,
                              .memory_limit = limits->memory,
                              .hidden = request.form.has("hidden")});
}

Response save_problem_statement(Context& ctx, const Request& request) {
    service::ProblemEdit edit{.language = std::string{http::trimmed(request.field("language"))}};
    // An empty box stands for a statement in another format, which saving pictures must not wipe out.
    if (!http::trimmed(request.field("text")).empty()) {
        edit.statement = request.text_area("text");
    }
    for (const http::Upload& picture : request.uploads) {
        edit.pictures[picture.filename] = picture.path;
    }
    return save_problem_edit(ctx, request, "statement", edit);
}

}  // namespace

Problem admin_problem(Context& ctx, const Request& request) {
    return service::find_problem(ctx.app, ctx.viewer, request.param("id")).value();
}

std::string admin_address(const Problem& problem) {
    return "/admin/problems/" + problem.id;
}

Response refused_problem_form(Context& ctx, const Request& request, std::string_view form, const Refusal& refusal) {
    return refused(admin_problem_page(ctx, request, form, ctx.message(refusal)), refusal);
}

OrRefusal<TypedLimits> typed_limits(const Request& request) {
    constexpr double longest_seconds = 1e6;
    const auto typed_time = http::trimmed(request.field("time_limit"));
    const auto typed_memory = http::trimmed(request.field("memory_limit"));
    const auto seconds = http::parse_number<double>(typed_time);
    const auto mebibytes = http::parse_number<std::uint32_t>(typed_memory);
    const bool time_fits = seconds && *seconds >= 0 && *seconds <= longest_seconds;
    if ((!typed_time.empty() && !time_fits) || (!typed_memory.empty() && !mebibytes)) {
        return refuse(Refusal::Kind::invalid,
                      "Give the time limit in seconds, such as 1.5, and the memory limit in whole MiB.");
    }
    return TypedLimits{
        .time = seconds ? std::optional{std::chrono::milliseconds{std::lround(*seconds * 1000)}} : std::nullopt,
        .memory = mebibytes ? std::optional{mib(*mebibytes)} : std::nullopt};
}

Routes admin_problem_routes() {
    return {{"GET", "/admin/problems/{id}", show_admin_problem},
            {"POST", "/admin/problems/{id}/settings", save_problem_settings},
            {"POST", "/admin/problems/{id}/statement", save_problem_statement, Access::admin, Credentials::session,
             Lane::changes, Body::upload}};
}

}  // namespace gavel::web
