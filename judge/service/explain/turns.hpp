// Decides which of the explanations under way may use the slots, so that no slow one holds up quick ones.
#pragma once

#include <condition_variable>
#include <mutex>
#include <stop_token>
#include <vector>

#include "judge/model/ids.hpp"

namespace gavel::service {

// Quick ones go before slow ones, then those that someone is looking at, and then the earliest. Thread-safe.
class Turns {
public:
    // So many run at once.
    explicit Turns(int width) : width_{width} {}

    void join(SubmissionId id, bool viewed);
    void leave(SubmissionId id);
    // These two do nothing for one that has not joined.
    void mark_viewed(SubmissionId id);
    void mark_slow(SubmissionId id);

    // Returns when it may take a step, or a stop is requested.
    void await(SubmissionId id, const std::stop_token& stop);
    // Whether it is slow and its turn has passed to another. A quick one may always finish its step.
    [[nodiscard]] bool must_yield(SubmissionId id) const;
    [[nodiscard]] bool has_quick_ones() const;

private:
    struct Place {
        SubmissionId id{};
        bool viewed = false;
        bool slow = false;
    };

    void mark(SubmissionId id, bool Place::* flag);
    [[nodiscard]] bool has_turn(SubmissionId id) const;

    int width_;
    mutable std::mutex mutex_;
    std::condition_variable_any changed_;
    std::vector<Place> places_;  // In the order that they joined.
};

}  // namespace gavel::service
