#include "judge/service/judging/tickets.hpp"

#include "judge/model/json.hpp"
#include "judge/service/accounts/secrets.hpp"

namespace gavel::service {
namespace {

std::shared_ptr<const PackedTask> pack_task(const Task& task) {
    PackedTask packed{.json = encode(task)};
    packed.hash = hash_of(packed.json);
    for (const auto& [key, hash] : task.files) {
        packed.contents.insert(hash);
    }
    for (const Test& test : task.tests) {
        packed.contents.insert({test.input, test.answer});
    }
    return std::make_shared<const PackedTask>(std::move(packed));
}

}  // namespace

std::shared_ptr<const Ticket> issue_ticket(App& app, const Job& job) {
    const auto task = app.packed_tasks.get(job.task, {}, [&] { return pack_task(*job.task); });
    const std::string source = encode(job.source);
    const std::string progress = encode(job.earlier);
    auto ticket = std::make_shared<const Ticket>(Ticket{.secret = random_token(),
                                                        .source = source,
                                                        .source_hash = hash_of(source),
                                                        .progress = progress,
                                                        .progress_hash = hash_of(progress),
                                                        .task = task});
    const auto tickets = app.tickets.lock();
    std::erase_if(*tickets, [](const auto& entry) { return entry.second.expired(); });
    (*tickets)[hash_of(ticket->secret)] = ticket;
    return ticket;
}

std::optional<std::string> open_with_ticket(App& app, std::string_view secret, const Hash& hash) {
    const auto tickets = app.tickets.lock();
    const auto found = tickets->find(hash_of(secret));
    const auto ticket = found == tickets->end() ? nullptr : found->second.lock();
    if (!ticket) {
        throw Refused{refuse(Refusal::Kind::unauthenticated, "Only a worker with a job may fetch this.")};
    }
    if (hash == ticket->source_hash) {
        return std::optional{ticket->source};
    }
    if (hash == ticket->progress_hash) {
        return std::optional{ticket->progress};
    }
    if (hash == ticket->task->hash) {
        return std::optional{ticket->task->json};
    }
    if (!ticket->task->contents.contains(hash)) {
        throw Refused{refuse(Refusal::Kind::forbidden, "Only a worker with a job may fetch this.")};
    }
    return std::optional<std::string>{};
}

}  // namespace gavel::service
