#include "judge/service/activity.hpp"

namespace gavel::service {

void Activity::add_test(SubmissionId id, TestResult test) {
    const std::lock_guard lock{mutex_};
    tests_[id].push_back(std::move(test));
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

void Activity::set_outage(std::optional<std::string> reason) {
    const std::lock_guard lock{mutex_};
    outage_ = std::move(reason);
}

std::optional<std::string> Activity::outage() const {
    const std::lock_guard lock{mutex_};
    return outage_;
}

}  // namespace gavel::service
