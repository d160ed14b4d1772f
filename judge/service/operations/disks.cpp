#include "judge/service/operations/disks.hpp"

#include "judge/service/operations/health.hpp"
#include "judge/service/problems/packages/bundled.hpp"
#include "support/disk.hpp"
#include "support/log.hpp"

namespace gavel::service {
namespace {

constexpr std::chrono::seconds disk_check_period{1};

void check_disks(App& app) {
    // The cache goes first, since what it gives back may be room for the data.
    const auto cache = cache_disk_trouble(app.environment);
    report_trouble(app, Part::data_disk, data_disk_trouble(app.settings));
    if (!cache && app.activity.trouble(Part::cache_disk)) {
        // A start on a full disk could not make their secret tests, without which wrong programs would pass.
        install_bundled_problems(app, [](const Message& line) { log::info("{}", line.english()); });
    }
    report_trouble(app, Part::cache_disk, cache);
}

void watch_disks(const std::stop_token& stop, App& app) {
    for (pause_for(disk_check_period, stop); !stop.stop_requested(); pause_for(disk_check_period, stop)) {
        try {
            check_disks(app);
        } catch (const std::exception& error) {
            log::error("cannot check the disks: {}", error.what());
        }
    }
}

}  // namespace

bool is_cache_disk_full(const pipeline::Environment& environment) {
    try {
        pipeline::Cache{environment.cache, environment.cache_limit}.trim();
    } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch)
        // The free space still tells, and a cache that is broken in another way fails where it is used.
    }
    return is_on_full_disk(environment.cache);
}

std::optional<Message> data_disk_trouble(const config::Settings& settings) {
    if (!is_on_full_disk(settings.data)) {
        return std::nullopt;
    }
    return say("The disk of the data, {0}, is full. Free some space there, and judging resumes by itself.",
               settings.data.string());
}

std::optional<Message> cache_disk_trouble(const pipeline::Environment& environment) {
    if (!is_cache_disk_full(environment)) {
        return std::nullopt;
    }
    return say("The disk of the cache, {0}, is full. Free some space there, and judging resumes by itself.",
               environment.cache.string());
}

DiskWatch::DiskWatch(App& app) {
    check_disks(app);
    thread_ = std::jthread{watch_disks, std::ref(app)};
}

}  // namespace gavel::service
