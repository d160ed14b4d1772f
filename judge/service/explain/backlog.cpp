#include "judge/service/explain/backlog.hpp"

#include <algorithm>

namespace gavel::service {

void Backlog::add(Item item) {
    const std::lock_guard lock{mutex_};
    auto& line = item.viewed ? viewed_ : others_;
    if (std::ranges::find(line, item.id) == line.end()) {
        item.viewed ? line.push_back(item.id) : line.push_front(item.id);
        line.resize(std::min(line.size(), capacity));
        changed.ring();
    }
}

std::optional<Backlog::Item> Backlog::take() {
    const std::lock_guard lock{mutex_};
    for (auto* line : {&viewed_, &others_}) {
        const auto next = std::ranges::find_if(*line, [&](SubmissionId id) { return !taken_.contains(id); });
        if (next != line->end()) {
            const Item item{*next, line == &viewed_};
            taken_.insert(item.id);
            line->erase(next);
            return item;
        }
    }
    return std::nullopt;
}

void Backlog::finish(SubmissionId id) {
    const std::lock_guard lock{mutex_};
    taken_.erase(id);
}

}  // namespace gavel::service
