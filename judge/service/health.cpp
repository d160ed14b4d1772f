#include "judge/service/health.hpp"

#include <fmt/core.h>

#include "judge/store/queue.hpp"

namespace gavel::service {
namespace {

std::string metric_head(std::string_view name, std::string_view type, std::string_view help) {
    return fmt::format("# HELP gavel_{0} {2}\n# TYPE gavel_{0} {1}\n", name, type, help);
}

std::string gauge(std::string_view name, std::string_view help, double value) {
    return metric_head(name, "gauge", help) + fmt::format("gavel_{} {}\n", name, value);
}

double in_seconds(std::chrono::milliseconds time) {
    return std::chrono::duration<double>{time}.count();
}

std::string summary(std::string_view name, std::string_view help, std::chrono::milliseconds sum, std::int64_t count) {
    return metric_head(name, "summary", help) +
           fmt::format("gavel_{0}_sum {1}\ngavel_{0}_count {2}\n", name, in_seconds(sum), count);
}

}  // namespace

std::optional<std::string> why_not_ready(App& app) {
    try {
        std::ignore = store::last_change(app.db());
    } catch (const std::exception& error) {
        return error.what();
    }
    return app.activity.outage();
}

std::string metrics_text(App& app, Time now) {
    const auto next = store::next_in_queue(app.db());
    std::string text = gauge("ready", "Whether submissions are being judged.", why_not_ready(app) ? 0 : 1) +
                       gauge("slots", "Judging slots of the server itself.", app.settings.slots) +
                       gauge("queue_depth", "Judgings that have not finished.", store::queue_depth(app.db())) +
                       gauge("queue_head_wait_seconds", "How long the next judging has waited.",
                             next ? in_seconds(now - next->queued_at) : 0) +
                       metric_head("verdicts_total", "counter", "Judgings finished since the start.");
    const Activity::Totals totals = app.activity.totals();
    std::int64_t count = 0;
    for (std::size_t i = 0; i < verdict_codes.size(); ++i) {
        text += fmt::format("gavel_verdicts_total{{verdict=\"{}\"}} {}\n", verdict_codes.at(i), totals.verdicts.at(i));
        count += totals.verdicts.at(i);
    }
    return text + summary("queue_wait_seconds", "Time from queuing to the start of judging.", totals.waiting, count) +
           summary("judging_seconds", "Time from the start of judging to the verdict.", totals.judging, count);
}

}  // namespace gavel::service
