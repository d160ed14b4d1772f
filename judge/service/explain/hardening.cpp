#include "judge/service/explain/hardening.hpp"

#include <algorithm>
#include <random>

#include "judge/service/explain/explaining.hpp"
#include "judge/service/problems/catalogue.hpp"
#include "judge/store/submissions.hpp"

namespace gavel::service {
namespace {

constexpr int most_suspected_submissions = 1000;

struct HardenRuns {
    std::mutex mutex;
    std::map<ProblemId, HardenRun> latest;
    std::optional<Problem> current;
    Wakeup requested;
};

void change_run(App& app, const Problem& problem, const std::function<void(HardenRun&)>& change) {
    auto& runs = app.state<HardenRuns>();
    {
        const std::lock_guard lock{runs.mutex};
        change(runs.latest[problem.id]);
    }
    app.events.publish(hardening_topic);
}

OrRefusal<HardenReport> carry_out(App& app, const Problem& problem, const std::stop_token& stop) {
    const auto on_progress = [&](const pipeline::HardenProgress& progress) {
        change_run(app, problem, [&](HardenRun& run) { run.progress = progress; });
    };
    try {
        return harden_problem(app, problem, latest_hardening(app, problem)->budget, on_progress, stop);
    } catch (const std::exception& error) {
        return refuse(Refusal::Kind::unavailable, "Hardening failed: {0}", error.what());
    }
}

}  // namespace

OrRefusal<HardenReport> harden_problem(App& app, const Problem& problem, std::chrono::milliseconds budget,
                                       const std::function<void(const pipeline::HardenProgress&)>& on_progress,
                                       const std::stop_token& stop) {
    const auto task = task_of(app, problem.id);
    if (task->definition.checker && task->definition.checker->interactive) {
        return refuse(Refusal::Kind::invalid, "An interactive problem cannot be hardened.");
    }
    std::mutex reporting;
    std::random_device entropy;
    pipeline::HardenPlan plan{.budget = budget,
                              .threads = std::max(app.settings.slots, 1),
                              .seed = std::uniform_int_distribution<std::uint64_t>{}(entropy),
                              .on_progress = [&](const pipeline::HardenProgress& progress) {
                                  const std::lock_guard lock{reporting};
                                  on_progress(progress);
                              }};
    std::map<Hash, std::size_t> distinct;
    std::vector<std::vector<SubmissionId>> senders;
    for (const Submission& submission : store::find_submissions(
             app.db(), {.problem = problem.id, .verdict = Verdict::accepted}, most_suspected_submissions)) {
        Source source{submission.language, store::source_of(app.db(), submission.id)};
        const auto [entry, fresh] = distinct.emplace(hash_of(source.language + '\n' + source.bytes), senders.size());
        if (fresh) {
            plan.submissions.push_back(std::move(source));
            senders.emplace_back();
        }
        senders[entry->second].push_back(submission.id);
    }
    try {
        HardenReport report{pipeline::harden(idle_slots(app, stop), *task, plan)};
        for (const std::size_t index : report.findings.wrongly_accepted) {
            report.wrongly_accepted.insert(report.wrongly_accepted.end(), senders[index].begin(), senders[index].end());
        }
        std::ranges::sort(report.wrongly_accepted);
        return report;
    } catch (const pipeline::BrokenProblem& error) {
        return refuse(Refusal::Kind::invalid, "Hardening failed: {0}", error.what());
    }
}

OrRefusal<int> apply_hardening(App& app, const Viewer& admin, const Problem& problem, const HardenReport& report) {
    constexpr std::size_t digits_in_a_name = 8;
    const TemporaryDirectory folder;
    std::vector<NewTest> tests;
    for (const pipeline::Proposal& proposal : report.findings.proposals) {
        const std::string label = "harden-" + hash_of(proposal.input).hex.substr(0, digits_in_a_name);
        write_file(folder.path() / label, proposal.input);
        tests.push_back({.label = label, .input = folder.path() / label});
    }
    const auto added = add_tests(app, admin, problem, tests);
    if (!added) {
        return added.error();
    }
    return static_cast<int>(std::ranges::count(added->tests, false, &AddedTest::duplicate));
}

OrRefusal<> request_hardening(App& app, const Problem& problem, std::chrono::seconds budget, Time now) {
    if (budget < std::chrono::seconds{1} || budget > longest_harden_budget) {
        return refuse(Refusal::Kind::invalid, "The time budget is from 1 to {0} seconds.",
                      longest_harden_budget.count());
    }
    auto& runs = app.state<HardenRuns>();
    const std::lock_guard lock{runs.mutex};
    if (runs.current && runs.latest[runs.current->id].is_running()) {
        return refuse(Refusal::Kind::conflict, "The problem {0} is being hardened. Wait until that ends.",
                      runs.current->id);
    }
    runs.current = problem;
    runs.latest[problem.id] = {.budget = budget, .started_at = now};
    runs.requested.ring();
    return {};
}

std::optional<HardenRun> latest_hardening(App& app, const Problem& problem) {
    auto& runs = app.state<HardenRuns>();
    const std::lock_guard lock{runs.mutex};
    const auto run = runs.latest.find(problem.id);
    return run == runs.latest.end() ? std::nullopt : std::optional{run->second};
}

OrRefusal<int> apply_latest_hardening(App& app, const Viewer& admin, const Problem& problem) {
    const auto run = latest_hardening(app, problem);
    if (!run || !run->report) {
        return refuse(Refusal::Kind::conflict, "There are no findings to apply. Harden the problem first.");
    }
    const auto added = apply_hardening(app, admin, problem, *run->report);
    if (added) {
        change_run(app, problem, [&](HardenRun& latest) {
            if (latest.report == run->report) {
                latest.added_tests = latest.added_tests.value_or(0) + *added;
            }
        });
    }
    return added;
}

void serve_hardening_requests(App& app, const std::stop_token& stop) {
    auto& runs = app.state<HardenRuns>();
    while (!stop.stop_requested()) {
        const auto mark = runs.requested.mark();
        std::unique_lock lock{runs.mutex};
        const auto problem = runs.current && runs.latest[runs.current->id].is_running() ? runs.current : std::nullopt;
        lock.unlock();
        if (!problem) {
            runs.requested.wait(mark, stop, std::chrono::hours{1});
            continue;
        }
        auto report = carry_out(app, *problem, stop);
        change_run(app, *problem, [&](HardenRun& run) {
            if (report) {
                run.report = std::make_shared<const HardenReport>(std::move(*report));
            } else {
                run.failure = report.error();
            }
        });
    }
}

}  // namespace gavel::service
