// Notices that the disk of the data or the cache is full, whether or not anything is being written.
#pragma once

#include <optional>
#include <string>
#include <thread>

#include "judge/service/app.hpp"

namespace gavel::service {

// After the cache has given back what it holds beyond its bound.
[[nodiscard]] bool is_cache_disk_full(const pipeline::Environment& environment);

// Each is empty while that disk has room, and otherwise gives the remedy.
[[nodiscard]] std::optional<Message> data_disk_trouble(const config::Settings& settings);
[[nodiscard]] std::optional<Message> cache_disk_trouble(const pipeline::Environment& environment);

// Keeps both troubles up to date for as long as it lives.
class DiskWatch {
public:
    explicit DiskWatch(App& app);

private:
    std::jthread thread_;
};

}  // namespace gavel::service
