// A long job's writing, in transactions short enough for submissions to get in between.
#pragma once

#include <algorithm>
#include <chrono>
#include <memory>
#include <thread>

#include "judge/store/database.hpp"

namespace gavel::store {

// Not for use inside a transaction. What was written before an exception may stay.
class LongWrite {
public:
    explicit LongWrite(Database& db) : db_{db} {}

    // Call before each small piece of writing. The piece then goes into one transaction.
    void step() {
        if (transaction_ && Clock::now() - began_ > longest_turn) {
            finish();
            // SQLite keeps no queue of writers. One that waits tries again after a sleep of under half of its wait so
            // far, and of at most 100 ms, so only a pause of that length lets it in.
            std::this_thread::sleep_for(std::min<Clock::duration>((Clock::now() - began_) / 2, longest_pause));
        }
        if (!transaction_) {
            transaction_ = std::make_unique<Transaction>(db_);
            began_ = Clock::now();
        }
    }

    void finish() {
        if (transaction_) {
            transaction_->commit();
            transaction_.reset();
        }
    }

private:
    using Clock = std::chrono::steady_clock;
    static constexpr std::chrono::milliseconds longest_turn{55};
    static constexpr std::chrono::milliseconds longest_pause{105};

    Database& db_;
    std::unique_ptr<Transaction> transaction_;
    Clock::time_point began_;
};

}  // namespace gavel::store
