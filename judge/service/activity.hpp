// What the judging slots are doing right now. None of it is stored.
#pragma once

#include <array>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "judge/model/ids.hpp"
#include "judge/model/result.hpp"
#include "judge/service/judging/workers.hpp"
#include "support/guarded.hpp"

namespace gavel::service {

// What can be in trouble while the server runs.
enum class Part { sandbox, storage, workers, backups, data_disk, cache_disk };

class Activity {
public:
    struct Totals {
        std::array<std::int64_t, verdict_codes.size()> verdicts{};
        std::chrono::milliseconds waiting{};
        std::chrono::milliseconds judging{};
    };

    void add_test(SubmissionId id, TestResult test);
    void set_tests(SubmissionId id, std::vector<TestResult> tests);
    void forget_tests(SubmissionId id);
    [[nodiscard]] std::vector<TestResult> tests_so_far(SubmissionId id) const;

    void count_judging(Verdict verdict, std::chrono::milliseconds waiting, std::chrono::milliseconds judging);
    [[nodiscard]] Totals totals() const;

    // Returns whether that changed anything. report_trouble() is what tells the operator too.
    bool set_trouble(Part part, const std::optional<Message>& trouble);
    [[nodiscard]] std::optional<Message> trouble(Part part) const;
    [[nodiscard]] std::map<Part, Message> troubles() const;

    // How many slots can judge now, of the server's own and of workers.
    void set_local_slots(int count);
    void set_remote_slots(int count);
    // Why nothing is being judged, with the remedy; empty while some slot can judge.
    [[nodiscard]] std::optional<Message> outage() const;

    Guarded<std::vector<Worker>> workers;  // By name.

    // The port that the web server has bound; zero until then.
    std::atomic<std::uint16_t> port{0};

private:
    mutable std::mutex mutex_;
    std::map<SubmissionId, std::vector<TestResult>> tests_;
    Totals totals_;
    std::map<Part, Message> troubles_;
    int local_slots_ = 0;
    int remote_slots_ = 0;
};

}  // namespace gavel::service
