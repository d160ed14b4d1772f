#include "judge/service/change_watcher.hpp"

#include "support/log.hpp"

namespace gavel::service {
namespace {

// SQLite cannot signal another process, so its changes are found by looking.
constexpr std::chrono::milliseconds change_poll_period{50};

void watch_changes(const std::stop_token& stop, App& app, store::Serial seen) {
    while (!stop.stop_requested()) {
        const auto mark = app.commits.mark();
        try {
            for (const auto& change : store::changes_after(app.db(), seen)) {
                seen = change.serial;
                app.events.publish(change.topic);
            }
        } catch (const std::exception& error) {
            log::error("cannot follow changes: {}", error.what());
            pause_for(std::chrono::seconds{1}, stop);
        }
        app.commits.wait(mark, stop, change_poll_period);
    }
}

}  // namespace

ChangeWatcher::ChangeWatcher(App& app) : thread_{watch_changes, std::ref(app), store::last_change(app.db())} {}

}  // namespace gavel::service
