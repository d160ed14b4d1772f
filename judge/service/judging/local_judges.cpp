#include "judge/service/judging/local_judges.hpp"

#include "judge/service/judging/header_building.hpp"
#include "judge/service/judging/judging.hpp"
#include "judge/service/judging/workers.hpp"
#include "judge/service/operations/health.hpp"
#include "judge/service/problems/packages/bundled.hpp"
#include "support/log.hpp"

namespace gavel::service {
namespace {

constexpr std::chrono::seconds sandbox_retry_period{30};
constexpr std::chrono::seconds trouble_poll_period{1};
constexpr std::chrono::minutes idle_queue_period{1};
constexpr std::chrono::milliseconds explanation_poll_period{50};

void prepare_languages(pipeline::Pipeline& slot) {
    slot.build_first_header();
    for (const auto& check : slot.diagnose(pipeline::Probes::all)) {
        if (!check.ok) {
            log::warning("{}: {}", check.name, check.detail);
        }
    }
}

bool cannot_judge_here(const Activity& activity) {
    return activity.trouble(Part::sandbox) || activity.trouble(Part::data_disk) || activity.trouble(Part::cache_disk);
}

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
    const auto fault = sandbox_fault(app.environment);
    report_trouble(app, Part::sandbox, fault);
    app.activity.set_local_slots(fault ? 0 : app.settings.slots);
    if (app.settings.slots == 0 && !uses_workers(app)) {
        report_trouble(app, Part::workers, say("The server has no slots and no workers. Give it --slots or --nats."));
    }
    supervisor_ = std::jthread{[this](const std::stop_token& stop) { supervise(stop); }};
}

void LocalJudges::await_sandbox(const std::stop_token& stop) {
    while (app_.activity.trouble(Part::sandbox) && !stop.stop_requested()) {
        app_.activity.set_local_slots(0);
        pause_for(sandbox_retry_period, stop);
        try {
            if (!stop.stop_requested() && !sandbox_fault(app_.environment)) {
                install_bundled_problems(app_, [](const Message& line) { log::info("{}", line.english()); });
                app_.activity.set_local_slots(app_.settings.slots);
                report_trouble(app_, Part::sandbox, std::nullopt);
            }
        } catch (const std::exception& error) {
            log::error("cannot resume judging: {}", error.what());
        }
    }
}

void LocalJudges::supervise(const std::stop_token& stop) {
    await_sandbox(stop);
    std::vector<std::jthread> judges(static_cast<std::size_t>(app_.settings.slots));
    for (auto& judge : judges) {
        judge = std::jthread{[&] { take_from_queue(stop); }};
    }
    const std::jthread preparing{[&] {
        if (!judges.empty()) {
            in_spare_time(app_.slots, stop, prepare_languages);
        }
        build_headers_as_needed(stop, app_.slots);
    }};
    while (!stop.stop_requested()) {
        pause_for(trouble_poll_period, stop);
        await_sandbox(stop);
    }
}

void LocalJudges::take_from_queue(const std::stop_token& stop) {
    // Without workers, a language that has been removed since must end in a judge error, not wait for ever.
    const auto languages =
        uses_workers(app_) ? LanguageChoice{installed_ids(app_.environment.languages)} : std::nullopt;
    std::optional<store::QueuedJudging> claimed;
    while (!stop.stop_requested()) {
        try {
            if (claimed) {
                release_judging(app_, *claimed);
                claimed.reset();
            }
            const auto mark = queue_changed_.mark();
            if (cannot_judge_here(app_.activity)) {
                pause_for(trouble_poll_period, stop);
            } else if (const auto next = next_judging(app_, languages); !next) {
                report_trouble(app_, Part::storage, std::nullopt);
                queue_changed_.wait(mark, stop, idle_queue_period);
            } else if (waits_for_explanations(app_, next->use)) {
                queue_changed_.wait(mark, stop, explanation_poll_period);
            } else {
                const auto slot = app_.slots.borrow();
                claimed = claim_judging(app_, languages);
                if (claimed) {
                    judge_locally(app_, *slot, *claimed, stop, languages);
                    claimed.reset();
                }
            }
        } catch (const std::exception& error) {
            report_stalled_judging(app_, error);
            pause_for(trouble_poll_period, stop);
        }
    }
}

}  // namespace gavel::service
