#include "judge/service/local_judges.hpp"

#include "judge/service/bundled.hpp"
#include "judge/service/judging.hpp"
#include "judge/support/log.hpp"

namespace gavel::service {
namespace {

constexpr std::chrono::seconds sandbox_retry_period{30};
constexpr std::chrono::seconds storage_retry_period{1};
constexpr std::chrono::minutes idle_queue_period{1};

}  // namespace

LocalJudges::LocalJudges(App& app)
    : app_{app}, subscription_{app.events.subscribe([this](const store::Topic& topic) {
          if (topic == store::topic::queue) {
              queue_changed_.ring();
          }
      })} {
    store::Transaction transaction{app.db()};
    store::requeue_all(app.db());
    transaction.commit();
    check_sandbox();
    supervisor_ = std::jthread{[this](const std::stop_token& stop) { supervise(stop); }};
}

bool LocalJudges::check_sandbox() {
    for (const auto& check : sandbox::diagnose({.hidden = app_.environment.hidden})) {
        if (!check.ok) {
            const std::string reason = fmt::format("{}: {}", check.name, check.detail);
            if (app_.activity.outage() != reason) {
                log::error("nothing is judged, because the sandbox does not work. {}", reason);
            }
            app_.activity.set_outage(reason);
            return false;
        }
    }
    return true;
}

void LocalJudges::supervise(const std::stop_token& stop) {
    while (app_.activity.outage() && !stop.stop_requested()) {
        pause_for(sandbox_retry_period, stop);
        try {
            if (!stop.stop_requested() && check_sandbox()) {
                install_bundled_problems(app_, [](std::string_view line) { log::info("{}", line); });
                app_.activity.set_outage(std::nullopt);
                log::info("the sandbox works again");
            }
        } catch (const std::exception& error) {
            log::error("cannot resume judging: {}", error.what());
        }
    }

    std::vector<std::jthread> judges(static_cast<std::size_t>(app_.settings.slots));
    for (auto& judge : judges) {
        judge = std::jthread{[&] { take_from_queue(stop); }};
    }
    try {
        // In a sandbox of its own, so that a first start does not keep submissions from a slot.
        pipeline::Pipeline spare{app_.environment, {}};
        spare.warm_up();
        for (const auto& check : spare.diagnose()) {
            if (!check.ok) {
                log::warning("{}: {}", check.name, check.detail);
            }
        }
    } catch (const std::exception& error) {
        log::warning("cannot prepare the languages: {}", error.what());
    }
}

void LocalJudges::take_from_queue(const std::stop_token& stop) {
    std::optional<store::QueuedJudging> claimed;
    while (!stop.stop_requested()) {
        try {
            if (claimed) {
                release_judging(app_, *claimed);
                claimed.reset();
            }
            const auto mark = queue_changed_.mark();
            if (!store::next_in_queue(app_.db())) {
                queue_changed_.wait(mark, stop, idle_queue_period);
                continue;
            }
            const auto slot = app_.slots.borrow();
            claimed = claim_judging(app_);
            if (claimed) {
                judge_locally(app_, *slot, *claimed, stop);
                claimed.reset();
            }
        } catch (const std::exception& error) {
            log::error("judging waits: {}", error.what());
            pause_for(storage_retry_period, stop);
        }
    }
}

}  // namespace gavel::service
