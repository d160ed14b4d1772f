#include "judge/service/operations/health.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "judge/model/json.hpp"
#include "judge/service/judging/workers.hpp"
#include "judge/service/operations/backup.hpp"
#include "judge/store/queue.hpp"
#include "support/log.hpp"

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

std::string worker_metrics(App& app) {
    int working = 0;
    int slots = 0;
    int busy = 0;
    for (const Worker& worker : std::vector{*app.activity.workers.lock()}) {
        if (worker.working()) {
            ++working;
            slots += worker.slots;
            busy += worker.busy;
        }
    }
    return gauge("workers", "Remote workers that take jobs.", working) +
           gauge("worker_slots", "Judging slots of those workers.", slots) +
           gauge("worker_slots_busy", "Those of their slots that are judging.", busy);
}

std::filesystem::path troubles_file(const config::Settings& settings) {
    return settings.data / "troubles.json";
}

}  // namespace

void report_trouble(App& app, Part part, const std::optional<Message>& trouble) {
    static constexpr std::array recoveries{"the sandbox works again",        "results can be stored again",
                                           "judging on workers is in order", "backups work again",
                                           "the data's disk has room again", "the cache's disk has room again"};
    static std::mutex writing;
    const std::lock_guard lock{writing};
    if (!app.activity.set_trouble(part, trouble)) {
        return;
    }
    trouble ? log::error("{}", trouble->english()) : log::info("{}", recoveries.at(static_cast<std::size_t>(part)));
    try {
        const std::filesystem::path draft = troubles_file(app.settings).concat(".new");
        write_file(draft, encode(troubles(app)));
        std::filesystem::rename(draft, troubles_file(app.settings));
    } catch (const std::system_error& error) {
        log::warning("doctor cannot be told: {}", error.what());
    }
}

std::vector<Message> troubles(App& app) {
    std::vector<Message> all;
    for (auto& [part, trouble] : app.activity.troubles()) {
        all.push_back(std::move(trouble));
    }
    return all;
}

void forget_troubles(const config::Settings& settings) {
    std::filesystem::remove(troubles_file(settings));
}

std::optional<Message> troubles_of_server(const config::Settings& settings) {
    std::error_code unreadable;
    if (!std::filesystem::exists(server_lock_file(settings), unreadable) ||
        !FileLock::is_held(server_lock_file(settings))) {
        return std::nullopt;
    }
    const std::filesystem::path file = troubles_file(settings);
    return joined(decode<std::vector<Message>>(std::filesystem::exists(file) ? read_file(file) : "[]"), "\n");
}

std::optional<Message> why_not_ready(App& app) {
    try {
        std::ignore = store::last_change(app.db());
    } catch (const std::exception& error) {
        return as_message(error.what());
    }
    for (const Part disk : {Part::data_disk, Part::cache_disk}) {
        if (auto full = app.activity.trouble(disk)) {
            return full;
        }
    }
    const bool broken =
        app.activity.trouble(Part::storage) || (app.activity.trouble(Part::sandbox) && !uses_workers(app));
    return broken ? app.activity.outage() : std::nullopt;
}

std::string metrics_text(App& app, Time now) {
    const auto next = store::next_in_queue(app.db());
    std::string text =
        gauge("ready", "Whether submissions are being judged.", app.activity.outage() ? 0 : 1) +
        gauge("troubles", "Troubles that the admin page shows.", static_cast<double>(troubles(app).size())) +
        gauge("last_backup_timestamp_seconds", "When the last scheduled backup was taken, or 0.",
              in_seconds(last_scheduled_backup(app.settings).value_or(Time{}).time_since_epoch())) +
        worker_metrics(app) + gauge("slots", "Judging slots of the server itself.", app.settings.slots) +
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
