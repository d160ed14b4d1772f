// The judgings that the server has handed to workers, until each has its result or is back in SQLite's queue.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "judge/remote/fleet.hpp"
#include "judge/service/judging/tickets.hpp"

namespace gavel::remote {

struct JobOut {
    store::QueuedJudging judging;
    std::shared_ptr<const service::Ticket> ticket;
    JudgingProgress earlier;
    PoolId pool;
    std::set<std::string> languages;                   // Of that pool.
    std::optional<std::uint64_t> place;                // In the stream; empty when the stream does not hold it.
    Moment last_sign;                                  // When it was published, or a worker last had it in hand.
    std::string run;                                   // The latest delivery, whose progress is shown.
    std::map<std::string, std::string> result_so_far;  // By run.
};

class JobsOut {
public:
    explicit JobsOut(service::App& app) : app_{app} {}

    JobOut& add(const service::Job& job, const PoolId& id, const Pool& pool, Moment now);
    [[nodiscard]] int count_in(const PoolId& pool) const;

    void note_in_hand(const std::string& ticket, Moment now);
    // Returns the answer to it.
    std::string_view note_report(const Report& report, std::string_view body, Moment now);
    // Puts those that `lost` picks back in the queue, which is no failed try. Returns their places in the stream.
    std::vector<std::uint64_t> withdraw(const std::function<bool(const JobOut&)>& lost);
    // For when the stream is made anew. A worker may still finish them.
    void forget_places();

    // What a judging comes to is stored here and nowhere else, so that it survives a full disk or a locked database.
    void settle_later(std::function<void()> store) { unsettled_.push_back(std::move(store)); }
    // Throws store::Unavailable, and keeps what it could not store.
    void settle();

private:
    using Jobs = std::map<std::string, JobOut>;

    void note_result(Jobs::iterator job, const Report& report, std::string_view piece);
    void fail(Jobs::iterator job, std::string cause);
    Jobs::iterator release(Jobs::iterator job);

    service::App& app_;
    Jobs jobs_;  // By ticket.
    std::vector<std::function<void()>> unsettled_;
};

}  // namespace gavel::remote
