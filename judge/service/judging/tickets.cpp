#include "judge/service/judging/tickets.hpp"

#include "judge/model/json.hpp"
#include "judge/service/accounts/secrets.hpp"

namespace gavel::service {
namespace {

struct TicketOffice {
    std::mutex mutex;
    // By the hash of the secret, so that the time of a look-up tells nothing about it.
    std::map<Hash, std::weak_ptr<const Ticket>> tickets;
    std::map<std::weak_ptr<const Task>, std::shared_ptr<const PackedTask>, std::owner_less<>> tasks;
};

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
    auto& office = app.state<TicketOffice>();
    const std::lock_guard lock{office.mutex};
    std::erase_if(office.tickets, [](const auto& entry) { return entry.second.expired(); });
    std::erase_if(office.tasks, [](const auto& entry) { return entry.first.expired(); });
    auto& task = office.tasks[job.task];
    if (!task) {
        task = pack_task(*job.task);
    }
    auto ticket = std::make_shared<const Ticket>(Ticket{
        .secret = random_token(), .source = job.source.bytes, .source_hash = hash_of(job.source.bytes), .task = task});
    office.tickets[hash_of(ticket->secret)] = ticket;
    return ticket;
}

OrRefusal<std::optional<std::string>> open_with_ticket(App& app, std::string_view secret, const Hash& hash) {
    auto& office = app.state<TicketOffice>();
    const std::lock_guard lock{office.mutex};
    const auto found = office.tickets.find(hash_of(secret));
    const auto ticket = found == office.tickets.end() ? nullptr : found->second.lock();
    if (!ticket) {
        return refuse(Refusal::Kind::unauthenticated, "Only a worker with a job may fetch this.");
    }
    if (hash == ticket->source_hash) {
        return std::optional{ticket->source};
    }
    if (hash == ticket->task->hash) {
        return std::optional{ticket->task->json};
    }
    if (!ticket->task->contents.contains(hash)) {
        return refuse(Refusal::Kind::forbidden, "Only a worker with a job may fetch this.");
    }
    return std::optional<std::string>{};
}

}  // namespace gavel::service
