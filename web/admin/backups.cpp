// Listing, taking and downloading backups.
#include "judge/service/operations/backup.hpp"
#include "web/admin/page.hpp"
#include "web/admin/routes.hpp"
#include "web/core/errors.hpp"
#include "web/view/quantities.hpp"

namespace gavel::web {
namespace {

std::string_view occasion_label(std::string_view occasion) {
    return occasion == "scheduled"        ? translatable("Automatic")
           : occasion == "manual"         ? translatable("By hand")
           : occasion == "before-upgrade" ? translatable("Before an upgrade")
                                          : translatable("Before a restore");
}

Response show_backups(Context& ctx, const Request& /*request*/) {
    const auto& settings = ctx.app.settings;
    List backups;
    for (const auto& backup : service::list_backups(settings)) {
        backups.push_back(Data{{"name", backup.file.filename().string()},
                               {"at", time_data(backup.taken_at, settings.time_zone)},
                               {"occasion", ctx.tr(occasion_label(backup.occasion))},
                               {"size", size_text(backup.size)}});
    }
    return render_admin_page(ctx, "/admin/backups", {.name = "admin/backups", .title = ctx.tr("Backups")},
                             {{"scheduled", settings.backup.period.count() > 0},
                              {"keep", settings.backup.keep},
                              {"has_backups", !backups.empty()},
                              {"backups", backups}});
}

Response take_backup(Context& ctx, const Request& /*request*/) {
    ctx.flash(ctx.tr("The backup is in {0}.", service::back_up_for(ctx.app, "manual").string()));
    return http::see_other("/admin/backups");
}

Response download_backup(Context& ctx, const Request& request) {
    const auto& name = request.param("name");
    for (const auto& backup : service::list_backups(ctx.app.settings)) {
        if (backup.file.filename() == name) {
            return http::file_content("application/vnd.sqlite3", backup.file).as_download(name);
        }
    }
    throw_not_found();
}

}  // namespace

Routes admin_backup_routes() {
    return {{"GET", "/admin/backups", show_backups},
            {"POST", "/admin/backups", take_backup, Access::admin, Credentials::session, Lane::jobs},
            {"GET", "/admin/backups/files/{name}", download_backup}};
}

}  // namespace gavel::web
