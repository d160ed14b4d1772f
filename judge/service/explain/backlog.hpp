// The submissions that wait for an explanation. It is bounded and not stored: what drops out is asked for again when
// someone looks.
#pragma once

#include <deque>
#include <mutex>
#include <optional>
#include <set>

#include "judge/model/ids.hpp"
#include "support/wakeup.hpp"

namespace gavel::service {

class Backlog {
public:
    static constexpr std::size_t capacity = 512;  // Of each kind.

    struct Item {
        SubmissionId id{};
        bool viewed = false;  // Someone is waiting for it. Otherwise it has only changed.
    };

    void add(Item item);
    // Viewed ones in turn, and then the newest of the others. It is not given out again until finish().
    [[nodiscard]] std::optional<Item> take();
    void finish(SubmissionId id);

    Wakeup changed;

private:
    std::mutex mutex_;
    std::deque<SubmissionId> viewed_;
    std::deque<SubmissionId> others_;
    std::set<SubmissionId> taken_;
};

}  // namespace gavel::service
