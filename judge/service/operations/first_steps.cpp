#include "judge/service/operations/first_steps.hpp"

#include <algorithm>

#include "judge/service/contests/calendar.hpp"
#include "judge/service/operations/backup.hpp"
#include "judge/store/problems.hpp"
#include "judge/store/users.hpp"

namespace gavel::service {

FirstSteps first_steps(App& app) {
    store::Database& db = app.db();
    const std::string& host = app.settings.listen.host;
    const bool loopback = host.starts_with("127.") || host == "::1" || host == "localhost";
    const auto is_own = [&](const Problem& problem) { return !store::bundle_of(db, problem.id); };
    // Those that the server takes unasked are lost with its disk.
    const auto is_deliberate = [&](const Backup& backup) {
        return backup.occasion == "manual" || app.settings.backup.directory.has_value();
    };
    return {.reachable = !loopback || !app.settings.trusted_proxies.empty(),
            .has_students = store::has_other_than_admins(db),
            .has_own_problem = std::ranges::any_of(store::all_problems(db), is_own),
            .has_work = !calendar_of(app)->all().empty(),
            .backed_up = std::ranges::any_of(list_backups(app.settings), is_deliberate)};
}

}  // namespace gavel::service
