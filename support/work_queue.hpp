// Work that nobody waits for, done in order of priority by a few threads.
#pragma once

#include <condition_variable>
#include <cstdint>
#include <functional>
#include <list>
#include <mutex>
#include <set>
#include <stop_token>
#include <string>
#include <thread>
#include <vector>

namespace gavel {

class WorkQueue {
public:
    using Work = std::function<void(const std::stop_token&)>;
    using Crew = std::vector<std::jthread>;

    // Past the capacity, the last in line is dropped.
    explicit WorkQueue(std::size_t capacity) : capacity_{capacity} {}

    // Higher priorities go first, and equal ones in turn. A name waits once, with the highest priority that it was
    // given, and never runs beside itself. What the work throws is logged under that name.
    void add(std::string name, std::int64_t priority, Work work);

    // Work is done only while a crew lives. Destroying it asks the work under way to stop, and waits.
    [[nodiscard]] Crew start(int threads);

private:
    struct Item {
        std::string name;
        std::int64_t priority = 0;
        Work work;
    };

    void serve(const std::stop_token& stop);

    std::size_t capacity_;
    std::mutex mutex_;
    std::condition_variable_any changed_;
    std::list<Item> waiting_;
    std::set<std::string> running_;
};

}  // namespace gavel
