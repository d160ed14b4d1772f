#include "judge/service/activity.hpp"

#include <utility>

namespace gavel::service {

void Activity::add_test(SubmissionId id, TestResult test) {
    const std::lock_guard lock{mutex_};
    tests_[id].push_back(std::move(test));
}

void Activity::set_tests(SubmissionId id, std::vector<TestResult> tests) {
    const std::lock_guard lock{mutex_};
    tests_[id] = std::move(tests);
}

void Activity::forget_tests(SubmissionId id) {
    const std::lock_guard lock{mutex_};
    tests_.erase(id);
}

std::vector<TestResult> Activity::tests_so_far(SubmissionId id) const {
    const std::lock_guard lock{mutex_};
    const auto found = tests_.find(id);
    return found == tests_.end() ? std::vector<TestResult>{} : found->second;
}

void Activity::count_judging(Verdict verdict, std::chrono::milliseconds waiting, std::chrono::milliseconds judging) {
    const std::lock_guard lock{mutex_};
    ++totals_.verdicts.at(static_cast<std::size_t>(verdict));
    totals_.waiting += waiting;
    totals_.judging += judging;
}

Activity::Totals Activity::totals() const {
    const std::lock_guard lock{mutex_};
    return totals_;
}

bool Activity::set_trouble(Part part, const std::optional<Message>& trouble) {
    const std::lock_guard lock{mutex_};
    return trouble ? std::exchange(troubles_[part], *trouble) != *trouble : troubles_.erase(part) > 0;
}

std::optional<Message> Activity::trouble(Part part) const {
    const std::lock_guard lock{mutex_};
    const auto found = troubles_.find(part);
    return found == troubles_.end() ? std::nullopt : std::optional{found->second};
}

std::map<Part, Message> Activity::troubles() const {
    const std::lock_guard lock{mutex_};
    return troubles_;
}

void Activity::set_local_slots(int count) {
    const std::lock_guard lock{mutex_};
    local_slots_ = count;
}

void Activity::set_remote_slots(int count) {
    const std::lock_guard lock{mutex_};
    remote_slots_ = count;
}

std::optional<Message> Activity::outage() const {
    const std::lock_guard lock{mutex_};
    const int slots = (troubles_.contains(Part::cache_disk) ? 0 : local_slots_) + remote_slots_;
    if (slots > 0 && !troubles_.contains(Part::storage) && !troubles_.contains(Part::data_disk)) {
        return std::nullopt;
    }
    std::vector<Message> causes;
    for (const auto& [part, trouble] : troubles_) {
        if (part != Part::backups) {
            causes.push_back(trouble);
        }
    }
    return causes.empty() ? std::nullopt : std::optional{joined(causes, " ")};
}

}  // namespace gavel::service
