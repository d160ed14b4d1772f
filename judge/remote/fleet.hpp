// The server's picture of its workers, built from their heartbeats. Time is passed in.
#pragma once

#include <chrono>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "judge/remote/protocol.hpp"
#include "judge/service/judging/workers.hpp"

namespace gavel::remote {

// Deadlines must not move when the wall clock is set.
using Moment = std::chrono::steady_clock::time_point;
using PoolId = std::string;

struct Pool {
    std::set<std::string> languages;
    int slots = 0;
};

[[nodiscard]] PoolId pool_of(const Heartbeat& beat);

class Fleet {
public:
    void hear(const Heartbeat& beat, Moment now);
    // Those last heard before `cutoff` are no longer connected.
    void drop_silent(Moment cutoff);

    // Of the workers that take jobs.
    [[nodiscard]] std::map<PoolId, Pool> pools() const;
    [[nodiscard]] std::vector<service::Worker> workers() const;

private:
    struct Member {
        service::Worker shown;
        PoolId pool;
        Moment heard;
    };
    std::map<std::string, Member> members_;
};

}  // namespace gavel::remote
