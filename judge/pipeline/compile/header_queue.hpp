// The precompiled headers that sources have asked for, until a slot has time to build them.
#pragma once

#include <algorithm>
#include <atomic>
#include <deque>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "config/languages.hpp"

namespace gavel::pipeline {

struct WantedHeader {
    std::string language;
    config::Words flags;
    std::vector<std::string> includes;

    bool operator==(const WantedHeader&) const = default;
};

// Thread-safe, so that slots can share one.
class HeaderQueue {
public:
    // Ignored when the queue is full: a later source will ask again.
    void add(const WantedHeader& header) {
        const std::scoped_lock lock{mutex_};
        if (!closed_ && wanted_.size() < capacity && std::ranges::find(wanted_, header) == wanted_.end()) {
            wanted_.push_back(header);
        }
    }
    // It stays until it is removed, since its build may be interrupted.
    [[nodiscard]] std::optional<WantedHeader> first() const {
        const std::scoped_lock lock{mutex_};
        return wanted_.empty() ? std::nullopt : std::optional{wanted_.front()};
    }
    void remove(const WantedHeader& header) {
        const std::scoped_lock lock{mutex_};
        std::erase(wanted_, header);
    }
    // For a process that is stopping, and should build no more.
    void close() {
        const std::scoped_lock lock{mutex_};
        closed_ = true;
        wanted_.clear();
    }

    // Whether a user has sent a source in a language that takes headers. A package's own programs do not count.
    std::atomic<bool> language_in_use{false};

private:
    static constexpr std::size_t capacity = 8;

    mutable std::mutex mutex_;
    std::deque<WantedHeader> wanted_;
    bool closed_ = false;
};

}  // namespace gavel::pipeline
