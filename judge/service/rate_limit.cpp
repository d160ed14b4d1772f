#include "judge/service/rate_limit.hpp"

namespace gavel::service {

void RateLimit::take(const std::string& key, int per_minute, Time now) {
    const Time horizon = now - std::chrono::minutes{1};
    const std::lock_guard lock{mutex_};
    if (swept_at_ <= horizon) {
        std::erase_if(uses_, [&](const auto& entry) { return entry.second.empty() || entry.second.back() <= horizon; });
        swept_at_ = now;
    }
    auto& uses = uses_[key];
    while (!uses.empty() && uses.front() <= horizon) {
        uses.pop_front();
    }
    if (std::ssize(uses) >= per_minute) {
        const auto wait = std::chrono::ceil<std::chrono::seconds>(uses.front() - horizon);
        Refusal refusal = refuse(Refusal::Kind::too_often, "The limit is {0} a minute. Try again in {1} s.", per_minute,
                                 wait.count());
        refusal.retry_after = wait;
        throw Refused{refusal};
    }
    uses.push_back(now);
}

void RateLimit::give_back(const std::string& key) {
    const std::lock_guard lock{mutex_};
    if (const auto found = uses_.find(key); found != uses_.end() && !found->second.empty()) {
        found->second.pop_back();
    }
}

}  // namespace gavel::service
