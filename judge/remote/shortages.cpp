#include "judge/remote/shortages.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/remote/connection.hpp"
#include "judge/service/judging/judging.hpp"

namespace gavel::remote {

Message cannot_use_nats(const config::Nats& settings, std::string_view cause) {
    return say("NATS at {0} cannot be used: {1}. Check that 'nats-server -js' runs there, and the [nats] settings.",
               printable_url(settings.url), cause);
}

std::optional<Message> shortages(service::App& app, const std::vector<service::Worker>& workers) {
    if (std::ranges::none_of(workers, &service::Worker::connected)) {
        return say("No worker is connected. Start one with 'gavel worker --nats {0}'.",
                   printable_url(app.settings.nats.url));
    }
    std::set<std::string> uncovered = service::installed_ids(app.languages);
    if (app.settings.slots > 0 && !app.activity.trouble(service::Part::sandbox) &&
        !app.activity.trouble(service::Part::cache_disk)) {
        for (const std::string& language : service::installed_ids(app.environment.languages)) {
            uncovered.erase(language);
        }
    }
    std::vector<Message> sentences;
    for (const service::Worker& worker : workers) {
        if (worker.working()) {
            std::ranges::for_each(worker.languages, [&](const std::string& language) { uncovered.erase(language); });
        } else if (worker.connected) {
            sentences.push_back(say("Worker {0} takes no jobs. {1}", worker.name, worker.trouble));
        }
    }
    if (!uncovered.empty() && std::ranges::any_of(workers, &service::Worker::working)) {
        sentences.insert(sentences.begin(),
                         say("No worker has {0}, so such submissions wait. Install that on a worker and restart it.",
                             fmt::to_string(fmt::join(uncovered, ", "))));
    }
    sentences.erase(std::unique(sentences.begin(), sentences.end()), sentences.end());  // Workers may share a name.
    return sentences.empty() ? std::nullopt : std::optional{joined(sentences, " ")};
}

}  // namespace gavel::remote
