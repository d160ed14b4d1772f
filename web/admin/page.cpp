#include "web/admin/page.hpp"

#include <array>
#include <utility>

#include "judge/model/permissions.hpp"

namespace gavel::web {

namespace {

http::Response live_while_allowed(const Context& ctx, Action action, std::vector<store::Topic> topics,
                                  std::function<LiveView(Context&)> render) {
    constexpr std::chrono::milliseconds pace{250};
    return live_page(
        ctx, std::move(topics),
        [action, render = std::move(render)](Context& now) {
            return may_somewhere(now.viewer, action) ? render(now) : LiveView{.finished = true};
        },
        pace);
}

}  // namespace

http::Response render_admin_page(Context& ctx, std::string_view tab, Page page, Data data) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 7> tabs{{
        {"/admin", translatable("Overview")},
        {"/admin/contests", translatable("Contests")},
        {"/admin/problems", translatable("Problems")},
        {"/admin/users", translatable("Users")},
        {"/admin/rejudges", translatable("Rejudges")},
        {"/admin/backups", translatable("Backups")},
        {"/admin/actions", translatable("Admin actions")},
    }};
    List items;
    for (const auto& [address, label] : tabs) {
        if (may(ctx.viewer, Action::administer) || address == "/admin/contests" || address == "/admin/problems" ||
            address == tab) {
            items.push_back(Data{{"address", address}, {"label", ctx.tr(label)}, {"current", address == tab}});
        }
    }
    data["admin_tabs"] = std::move(items);
    page.section = "admin";
    return render_page(ctx, page, data);
}

http::Response live_admin_page(const Context& ctx, std::vector<store::Topic> topics,
                               std::function<LiveView(Context&)> render) {
    return live_while_allowed(ctx, Action::administer, std::move(topics), std::move(render));
}

http::Response live_staff_page(const Context& ctx, std::vector<store::Topic> topics,
                               std::function<LiveView(Context&)> render) {
    return live_while_allowed(ctx, Action::see_all_work, std::move(topics), std::move(render));
}

}  // namespace gavel::web
