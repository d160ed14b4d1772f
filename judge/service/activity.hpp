// What the judging slots are doing right now. None of it is stored.
#pragma once

#include <array>
#include <chrono>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "judge/model/ids.hpp"
#include "judge/model/result.hpp"

namespace gavel::service {

class Activity {
public:
    struct Totals {
        std::array<std::int64_t, verdict_codes.size()> verdicts{};
        std::chrono::milliseconds waiting{};
        std::chrono::milliseconds judging{};
    };

    void add_test(SubmissionId id, TestResult test);
    void forget_tests(SubmissionId id);
    [[nodiscard]] std::vector<TestResult> tests_so_far(SubmissionId id) const;

    void count_judging(Verdict verdict, std::chrono::milliseconds waiting, std::chrono::milliseconds judging);
    [[nodiscard]] Totals totals() const;

    // Why nothing is being judged, with the remedy; empty while all is well.
    void set_outage(std::optional<std::string> reason);
    [[nodiscard]] std::optional<std::string> outage() const;

private:
    mutable std::mutex mutex_;
    std::map<SubmissionId, std::vector<TestResult>> tests_;
    Totals totals_;
    std::optional<std::string> outage_;
};

}  // namespace gavel::service
