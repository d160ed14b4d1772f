#include "web/admin/slips.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "judge/service/accounts/accounts.hpp"
#include "judge/service/accounts/secrets.hpp"
#include "web/core/page.hpp"
#include "web/http/syntax.hpp"

namespace gavel::web {

Data roster_form_data(const Context& ctx, const Request& request, const std::string& action, const std::string& error) {
    return {{"action", action},
            {"error", error},
            {"student_passwords", ctx.app.settings.sign_in.student_passwords},
            {"rows", request.text_area("rows")},
            {"encoding", request.field("encoding")},
            {"new_passwords", request.form.has("new_passwords")},
            {"prefix", request.field("prefix")},
            {"rename", request.form.has("rename")},
            {"merge", request.form.has("merge")}};
}

Response import_posted_roster(Context& ctx, const Request& request, const std::optional<ClassId>& into,
                              const std::string& back) {
    const http::Upload* file = request.upload("file");
    const auto imported =
        service::import_roster(ctx.app, ctx.viewer, file != nullptr ? file->bytes : request.text_area("rows"),
                               {.encoding = file != nullptr ? std::string{trimmed(request.field("encoding"))} : "",
                                .new_passwords = request.form.has("new_passwords"),
                                .merge = request.form.has("merge"),
                                .rename = request.form.has("rename"),
                                .prefix = std::string{trimmed(request.field("prefix"))},
                                .into = into});
    std::string remarks;
    for (const auto& [names, sentence] :
         {std::pair{&imported.invited, translatable("These students have accounts from other classes, so they are "
                                                    "invited, and join when they accept: {0}.")},
          {&imported.unlisted,
           translatable("These students are not in the file, and stay in the class until you remove them: {0}.")},
          {&imported.left_alone,
           translatable("These accounts are, or were, those of staff, and stay as they are: {0}.")},
          {&imported.lost_records,
           translatable("An address or id was not kept, as it is malformed or also someone else's: {0}.")},
          {&imported.locked_out,
           translatable("These students have no e-mail address, so they cannot log in yet: {0}. Import their "
                        "addresses, or ask the admin to match school accounts by user name.")},
          {&imported.unused_columns, translatable("These columns were not used: {0}.")},
          {&imported.unused_sheets, translatable("These sheets were not read: {0}.")}}) {
        remarks += names->empty() ? "" : ctx.tr(sentence, fmt::to_string(fmt::join(*names, ", "))) + " ";
    }
    const config::SignIn& sign_in = ctx.app.settings.sign_in;
    const std::string way_in =
        sign_in.student_passwords
            ? ""
            : " " + ctx.tr("Students log in at {0} with their school accounts, so they get no passwords.",
                           sign_in.site_url);
    const std::string teams = imported.teams == 0 ? "" : " " + ctx.tr("Teams saved: {0}.", imported.teams);
    return slips_page(
        ctx, back, ctx.tr("Accounts created: {0}. Updated: {1}.", imported.created, imported.updated) + teams + way_in,
        imported.slips, std::string{trimmed(remarks)});
}

Response give_new_password(Context& ctx, std::string_view name, const std::string& back) {
    const auto user = service::managed_user(ctx.app, ctx.viewer, name);
    const std::string password = service::random_password();
    service::reset_password(ctx.app, ctx.viewer, user, password);
    return slips_page(ctx, back, ctx.tr("The password is reset, and the user's sessions and API tokens have ended."),
                      {{user.name, user.display_name, user.class_name(), password}});
}

Response slips_page(Context& ctx, const std::string& back, const std::string& done,
                    const std::vector<service::Slip>& slips, const std::string& warning) {
    List items;
    for (const auto& slip : slips) {
        items.push_back(Data{{"name", slip.name},
                             {"display_name", slip.display_name},
                             {"class_name", slip.class_name},
                             {"password", slip.password}});
    }
    ctx.here = back;
    const std::string heading = slips.empty() ? ctx.tr("Accounts") : ctx.tr("Passwords");
    // A long address may break anywhere but inside its port.
    const std::string_view host = ctx.client.host;
    const auto port = host.ends_with(']') ? host.size() : std::min(host.rfind(':'), host.size());
    return render_page(ctx, {.name = "admin/slips", .title = heading, .scripts = {"print"}},
                       {{"heading", heading},
                        {"done", done},
                        {"warning", warning},
                        {"has_slips", !items.empty()},
                        {"slips", items},
                        {"site", fmt::format("{}://{}", ctx.client.https ? "https" : "http", host.substr(0, port))},
                        {"port", host.substr(port)}});
}

}  // namespace gavel::web
