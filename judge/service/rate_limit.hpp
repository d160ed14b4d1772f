// Counts what each user or address did in the last minute.
#pragma once

#include <deque>
#include <mutex>
#include <string>
#include <unordered_map>

#include "judge/model/time.hpp"
#include "support/refusal.hpp"

namespace gavel::service {

class RateLimit {
public:
    // Counts one use, or refuses it and says when to come back.
    void take(const std::string& key, int per_minute, Time now);
    // Takes back the last use, when it turns out not to count.
    void give_back(const std::string& key);

private:
    std::mutex mutex_;
    std::unordered_map<std::string, std::deque<Time>> uses_;
    Time swept_at_;
};

}  // namespace gavel::service
