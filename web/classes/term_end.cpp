// The end of a class's term: archiving, exporting and deleting it, each with its effect shown first.
#include "judge/service/classes/archiving.hpp"
#include "judge/service/classes/class_deletion.hpp"
#include "judge/service/classes/class_export.hpp"
#include "web/classes/display.hpp"
#include "web/classes/routes.hpp"
#include "web/contests/display.hpp"
#include "web/core/downloads.hpp"
#include "web/core/form_version.hpp"

namespace gavel::web {
namespace {

service::OwnClass class_to_end(Context& ctx, const Request& request) {
    return service::own_class(ctx.app, ctx.viewer, request.param("id"));
}

// For the partial classes/work_links; null for none.
boost::json::value work_links(const std::vector<contest::Contest>& all) {
    List links;
    for (const auto& work : all) {
        links.push_back(Data{{"title", work.title}, {"address", work_address(work)}});
    }
    return all.empty() ? boost::json::value{} : boost::json::value(Data{{"count", all.size()}, {"links", links}});
}

std::vector<std::string> work_titles(const std::vector<contest::Contest>& all) {
    std::vector<std::string> titles;
    std::ranges::transform(all, std::back_inserter(titles), &contest::Contest::title);
    return titles;
}

Facts archiving_facts(const Context& ctx, const service::Class& shown, const service::ArchivingEffect& effect) {
    return {checkbox_fact("was_archived", ctx.tr("Archived"), shown.archived.has_value()),
            {"closing", ctx.tr("Homework that closes now"), work_titles(effect.closing)}};
}

Response term_end_page(Context& ctx, const Request& request, const std::string& error) {
    const store::Transaction snapshot{ctx.app.db(), store::Transaction::Mode::read};
    const auto found = class_to_end(ctx, request);
    const auto effect = service::archiving_effect(ctx.app, ctx.viewer, found);
    const auto exported = service::plan_class_export(ctx.app, ctx.viewer, found);
    return render_class_page(ctx, found.id, "/end", {.name = "classes/term_end", .title = ctx.tr("End of term")},
                             {{"error", error},
                              {"form_version", version_of(archiving_facts(ctx, found, effect))},
                              {"closing", work_links(effect.closing)},
                              {"in_the_way", work_links(effect.in_the_way)},
                              {"shared", work_links(effect.shared)},
                              {"unreleased", work_links(effect.unreleased)},
                              {"members", std::to_string(exported.members)},
                              {"works", std::to_string(exported.work.size())},
                              {"submissions", std::to_string(exported.submissions)},
                              {"left_out", work_links(exported.left_out)}});
}

Response show_term_end(Context& ctx, const Request& request) {
    return term_end_page(ctx, request, "");
}

Response post_archiving(Context& ctx, const Request& request) {
    const auto found = class_to_end(ctx, request);
    const auto unchanged = check_version(ctx, request, [&] {
        const auto current = class_to_end(ctx, request);
        return archiving_facts(ctx, current, service::archiving_effect(ctx.app, ctx.viewer, current));
    });
    const auto again = [&](const std::string& error) { return term_end_page(ctx, request, error); };
    return act_on_form(ctx, again, [&] {
        const bool archived = request.field("archive") == "yes";
        service::set_archived(ctx.app, ctx.viewer, found, archived);
        if (!archived) {
            ctx.flash(ctx.tr("The class is out of the archive."));
        }
        return http::see_other(class_address(found.id, "/end"));
    });
}

Response download_class(Context& ctx, const Request& request) {
    const auto found = class_to_end(ctx, request);
    const TemporaryDirectory folder{spool_folder(ctx.app)};
    const auto path = folder.path() / "class.zip";
    service::export_class(ctx.app, ctx.viewer, found, path);
    return http::file_content("application/zip", path).as_download(found.id + ".zip");
}

Facts class_deletion_facts(const Context& ctx, const service::ClassDeletion& plan) {
    std::vector<std::string> accounts;
    std::ranges::transform(plan.accounts, std::back_inserter(accounts), &User::name);
    std::vector<std::string> kept;
    std::ranges::transform(plan.kept, std::back_inserter(kept), [](const auto& each) { return each.user.name; });
    return {{"work", ctx.tr("Homework, contests and exams"), work_titles(plan.work)},
            {"accounts", ctx.tr("Accounts that are deleted"), accounts},
            {"kept", ctx.tr("Accounts that stay"), kept},
            {"submissions", ctx.tr("Submissions"), {std::to_string(plan.deleted.submissions)}},
            {"comments", ctx.tr("Comments on code"), {std::to_string(plan.deleted.comments)}},
            {"last_change",
             ctx.tr("The latest change to its work or grades"),
             {fmt::format("#{}", static_cast<std::int64_t>(plan.last_change))}}};
}

Response class_deletion_page(Context& ctx, const Request& request, const std::string& error) {
    const auto found = class_to_end(ctx, request);
    const auto plan = service::plan_class_deletion(ctx.app, ctx.viewer, found);
    List accounts;
    for (const User& user : plan.accounts) {
        accounts.push_back(Data{{"id", user.name}, {"name", user.display_name}});
    }
    List kept;
    for (const auto& [user, reason] : plan.kept) {
        kept.push_back(Data{{"id", user.name}, {"name", user.display_name}, {"reason", ctx.message(reason)}});
    }
    return render_class_page(ctx, found.id, "/end",
                             {.name = "classes/deletion", .title = ctx.tr("Delete the class with its students")},
                             {{"error", error},
                              {"form_version", version_of(class_deletion_facts(ctx, plan))},
                              {"work", work_links(plan.work)},
                              {"works", std::to_string(plan.work.size())},
                              {"shared", work_links(plan.shared)},
                              {"account_count", std::to_string(accounts.size())},
                              {"has_accounts", !accounts.empty()},
                              {"accounts", accounts},
                              {"has_kept", !kept.empty()},
                              {"kept", kept},
                              {"submissions", std::to_string(plan.deleted.submissions)},
                              {"comments", std::to_string(plan.deleted.comments)},
                              {"starts_afresh", plan.starts_afresh},
                              {"left", plan.left.submissions}});
}

Response show_class_deletion(Context& ctx, const Request& request) {
    return class_deletion_page(ctx, request, "");
}

Response post_deletion_with_students(Context& ctx, const Request& request) {
    const auto found = class_to_end(ctx, request);
    const auto unchanged = check_version(ctx, request, [&] {
        return class_deletion_facts(ctx, service::plan_class_deletion(ctx.app, ctx.viewer, class_to_end(ctx, request)));
    });
    const auto again = [&](const std::string& error) { return class_deletion_page(ctx, request, error); };
    return act_on_form(ctx, again, [&] {
        // Without a version, it has not come from the page that shows the effect.
        if (!request.form.has("confirmed") || !request.filled("form_version")) {
            throw bad_input("Read what would be deleted, and tick the box to confirm it.");
        }
        const auto done = service::delete_class_with_students(ctx.app, ctx.viewer, found);
        const auto afresh =
            done.starts_afresh ? " " + ctx.tr("An empty class of the same name is ready for next term.") : "";
        ctx.flash(ctx.tr("The class is deleted. Accounts deleted with it: {0}.", done.accounts.size()) + afresh);
        return http::see_other("/classes");
    });
}

}  // namespace

Routes term_end_routes() {
    constexpr auto staff = Access::staff;
    return {{"GET", "/classes/{id}/end", show_term_end, staff},
            {"POST", "/classes/{id}/end", post_archiving, staff},
            {"GET", "/classes/{id}/export.zip", download_class, staff, Credentials::session, Lane::jobs},
            {"GET", "/classes/{id}/end/delete", show_class_deletion, staff},
            {"POST", "/classes/{id}/end/delete", post_deletion_with_students, staff, Credentials::session, Lane::jobs}};
}

}  // namespace gavel::web
