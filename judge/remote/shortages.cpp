#include "judge/remote/shortages.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/remote/connection.hpp"
#include "judge/service/judging/judging.hpp"

namespace gavel::remote {

std::string cannot_use_nats(const config::Nats& settings, std::string_view cause) {
    return fmt::format(
        "NATS at {} cannot be used: {}. Check that 'nats-server -js' runs there, and the [nats] settings.",
        printable_url(settings.url), cause);
}

std::optional<std::string> shortages(service::App& app, const std::vector<service::Worker>& workers) {
    if (std::ranges::none_of(workers, &service::Worker::connected)) {
        return fmt::format("No worker is connected. Start one with 'gavel worker --nats {}'.",
                           printable_url(app.settings.nats.url));
    }
    std::set<std::string> uncovered = service::installed_ids(app.languages);
    if (app.settings.slots > 0 && !app.activity.trouble(service::Part::sandbox) &&
        !app.activity.trouble(service::Part::cache_disk)) {
        for (const std::string& language : service::installed_ids(app.environment.languages)) {
            uncovered.erase(language);
        }
    }
    std::set<std::string> sentences;
    for (const service::Worker& worker : workers) {
        if (worker.working()) {
            std::ranges::for_each(worker.languages, [&](const std::string& language) { uncovered.erase(language); });
        } else if (worker.connected) {
            sentences.insert(fmt::format("Worker {} takes no jobs. {}", worker.name, worker.trouble));
        }
    }
    if (!uncovered.empty() && std::ranges::any_of(workers, &service::Worker::working)) {
        sentences.insert(
            fmt::format("No worker has {}, so such submissions wait. Install that on a worker and restart it.",
                        fmt::join(uncovered, ", ")));
    }
    return sentences.empty() ? std::nullopt : std::optional{fmt::to_string(fmt::join(sentences, " "))};
}

}  // namespace gavel::remote
