#include "judge/service/explain/turns.hpp"

#include <algorithm>
#include <tuple>

namespace gavel::service {

void Turns::join(SubmissionId id, bool viewed) {
    const std::lock_guard lock{mutex_};
    places_.push_back({id, viewed});
}

void Turns::leave(SubmissionId id) {
    const std::lock_guard lock{mutex_};
    std::erase_if(places_, [&](const Place& place) { return place.id == id; });
    changed_.notify_all();
}

void Turns::mark_viewed(SubmissionId id) {
    mark(id, &Place::viewed);
}

void Turns::mark_slow(SubmissionId id) {
    mark(id, &Place::slow);
}

void Turns::mark(SubmissionId id, bool Place::* flag) {
    const std::lock_guard lock{mutex_};
    if (const auto place = std::ranges::find(places_, id, &Place::id); place != places_.end() && !((*place).*flag)) {
        (*place).*flag = true;
        changed_.notify_all();
    }
}

void Turns::await(SubmissionId id, const std::stop_token& stop) {
    std::unique_lock lock{mutex_};
    changed_.wait(lock, stop, [&] { return has_turn(id); });
}

bool Turns::must_yield(SubmissionId id) const {
    const std::lock_guard lock{mutex_};
    const auto place = std::ranges::find(places_, id, &Place::id);
    return place != places_.end() && place->slow && !has_turn(id);
}

bool Turns::has_quick_ones() const {
    const std::lock_guard lock{mutex_};
    return !std::ranges::all_of(places_, &Place::slow);
}

bool Turns::has_turn(SubmissionId id) const {
    const auto rank = [](const Place& place) { return std::tuple{place.slow, !place.viewed, &place}; };
    const auto own = std::ranges::find(places_, id, &Place::id);
    return own == places_.end() ||
           std::ranges::count_if(places_, [&](const Place& other) { return rank(other) < rank(*own); }) < width_;
}

}  // namespace gavel::service
