#include "judge/remote/fleet.hpp"

#include <utility>

#include "judge/pipeline/cache.hpp"
#include "support/log.hpp"

namespace gavel::remote {
namespace {

constexpr std::chrono::hours absent_worker_memory{1};

}  // namespace

PoolId pool_of(const Heartbeat& beat) {
    return pipeline::key_of({beat.languages.begin(), beat.languages.end()}).hex.substr(0, 16);
}

void Fleet::hear(const Heartbeat& beat, Moment now) {
    // One that was started again takes the place of its former self.
    std::erase_if(members_, [&](const auto& entry) {
        return entry.first != beat.id && !entry.second.shown.connected && entry.second.shown.name == beat.name;
    });
    Member& member = members_[beat.id];
    if (member.shown.connected == beat.leaving) {
        log::info("worker {} name={} slots={}", beat.leaving ? "left" : "joined", beat.name, beat.slots);
    }
    member.shown = {.name = beat.name,
                    .languages = {beat.languages.begin(), beat.languages.end()},
                    .slots = beat.slots,
                    .busy = static_cast<int>(beat.tickets.size()),
                    .last_seen = current_time(),
                    .connected = !beat.leaving,
                    .trouble = beat.trouble};
    member.pool = pool_of(beat);
    member.heard = now;
}

void Fleet::drop_silent(Moment cutoff) {
    for (auto& [id, member] : members_) {
        if (member.heard < cutoff && std::exchange(member.shown.connected, false)) {
            member.shown.busy = 0;
            log::warning("worker fell silent name={}", member.shown.name);
        }
    }
    std::erase_if(members_, [&](const auto& entry) { return entry.second.heard + absent_worker_memory < cutoff; });
}

std::map<PoolId, Pool> Fleet::pools() const {
    std::map<PoolId, Pool> pools;
    for (const auto& [id, member] : members_) {
        if (member.shown.working()) {
            Pool& pool = pools[member.pool];
            if (pool.languages.empty()) {
                pool.languages.insert(member.shown.languages.begin(), member.shown.languages.end());
            }
            pool.slots += member.shown.slots;
        }
    }
    return pools;
}

std::vector<service::Worker> Fleet::workers() const {
    std::vector<service::Worker> workers;
    workers.reserve(members_.size());
    for (const auto& [id, member] : members_) {
        workers.push_back(member.shown);
    }
    return workers;
}

}  // namespace gavel::remote
