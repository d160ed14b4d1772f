// What workers may fetch. Each job that is out has a secret ticket, which opens that job's data and nothing else.
#pragma once

#include <memory>
#include <set>
#include <string>
#include <string_view>

#include "judge/service/judging/judging.hpp"
#include "support/refusal.hpp"

namespace gavel::service {

// Followed by a hash. The ticket is the bearer token.
inline constexpr std::string_view worker_content_path = "/api/v1/worker/content/";

// A task as workers fetch it.
struct PackedTask {
    std::string json;
    Hash hash;
    std::set<Hash> contents;
};

struct Ticket {
    std::string secret;
    std::string source;  // JSON of the Source.
    Hash source_hash;
    std::string progress;  // JSON of what the judging did before it gave way.
    Hash progress_hash;
    std::shared_ptr<const PackedTask> task;
};

// Valid until the pointer is dropped.
[[nodiscard]] std::shared_ptr<const Ticket> issue_ticket(App& app, const Job& job);

// The bytes of the job's source, progress or task, or nothing for stored content that the ticket opens.
[[nodiscard]] std::optional<std::string> open_with_ticket(App& app, std::string_view secret, const Hash& hash);

}  // namespace gavel::service
