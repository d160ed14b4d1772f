#include "judge/service/explain/hardening.hpp"

#include <algorithm>
#include <random>

#include "judge/model/json.hpp"
#include "judge/service/explain/explaining.hpp"
#include "judge/service/explain/readiness.hpp"
#include "judge/service/explain/task_facts.hpp"
#include "judge/service/problems/catalogue.hpp"
#include "judge/store/submissions.hpp"

namespace gavel::service {
namespace {

constexpr int most_suspected_submissions = 1000;

constexpr const char* hardening_job = "hardening";

Message stage_of(const explain::HardenProgress& progress) {
    switch (progress.stage) {
        case explain::HardenProgress::Stage::compiling:
            return say("Compiling the accepted solutions and their mutants.");
        case explain::HardenProgress::Stage::testing:
            return say("Testing mutants: {0} of {1}.", progress.done, progress.total);
        default:
            return say("Searching: {0} inputs made, {1} programs exposed.", progress.total, progress.done);
    }
}

Message why_nothing_was_checked(App& app, const Problem& problem) {
    const Readiness readiness = readiness_of(app, the_judge(), problem);
    return readiness.next_step &&
                   (readiness.gap == Readiness::Gap::solution || readiness.gap == Readiness::Gap::grammar)
               ? *readiness.next_step
               : say("No new input turned up that the validator and the solutions accept, or the time ran out.");
}

}  // namespace

HardenReport harden_problem(App& app, const Problem& problem, std::chrono::milliseconds budget,
                            const std::function<void(const explain::HardenProgress&)>& on_progress,
                            const std::stop_token& stop) {
    const auto task = task_of(app, problem.id);
    if (is_led_by_checker(task->definition)) {
        throw bad_input("An interactive problem cannot be hardened.");
    }
    std::mutex reporting;
    std::random_device entropy;
    explain::HardenPlan plan{.budget = budget,
                             .threads = std::max(app.settings.slots, 1),
                             .seed = std::uniform_int_distribution<std::uint64_t>{}(entropy),
                             .on_progress = [&](const explain::HardenProgress& progress) {
                                 const std::lock_guard lock{reporting};
                                 on_progress(progress);
                             }};
    std::map<Hash, std::size_t> distinct;
    std::vector<std::vector<SubmissionId>> senders;
    for (const Submission& submission : store::find_submissions(
             app.db(), {.problem = problem.id, .verdict = Verdict::accepted}, most_suspected_submissions)) {
        Source source = store::load_source(app.db(), submission.id);
        const auto [entry, fresh] = distinct.emplace(hash_of(source.language + '\n' + source.bytes), senders.size());
        if (fresh) {
            plan.submissions.push_back(std::move(source));
            senders.emplace_back();
        }
        senders[entry->second].push_back(submission.id);
    }
    try {
        HardenReport report{
            explain::harden(idle_slots(app, stop), *task, *task_facts_of(app, problem.id, *task), plan)};
        if (const explain::Hardening& found = report.findings;
            found.mutants() + found.untried == 0 && found.inputs == 0) {
            throw bad_input("Nothing could be checked. {0}",
                            found.out_of_time
                                ? say("The time ran out while the solutions were compiled. Give a larger budget.")
                                : why_nothing_was_checked(app, problem));
        }
        for (const std::size_t index : report.findings.wrongly_accepted) {
            report.wrongly_accepted.insert(report.wrongly_accepted.end(), senders[index].begin(), senders[index].end());
        }
        std::ranges::sort(report.wrongly_accepted);
        return report;
    } catch (const pipeline::BrokenProblem& error) {
        throw bad_input("Hardening failed: {0}", error.cause);
    }
}

AppliedHardening apply_hardening(App& app, const Viewer& admin, const EditableProblem& problem,
                                 const HardenReport& report) {
    constexpr std::size_t digits_in_a_name = 8;
    const TemporaryDirectory folder;
    const auto task = task_of(app, problem.id);
    const problems::Definition& definition = task->definition;
    std::vector<NewTest> tests;
    for (const explain::Proposal& proposal : report.findings.proposals) {
        const std::string label = "harden-" + hash_of(proposal.input).hex.substr(0, digits_in_a_name);
        write_file(folder.path() / label, proposal.input);
        NewTest& test = tests.emplace_back(NewTest{.label = label,
                                                   .input = folder.path() / label,
                                                   .may_wait = true,
                                                   .from_inferred_rules = !definition.generator,
                                                   .may_be_dropped = true});
        if (!definition.solver) {
            write_file(test.answer.emplace(folder.path() / (label + ".ans")), proposal.answer);
        }
    }
    const auto added = add_tests(app, admin, problem, tests);
    AppliedHardening applied{.outdated = added.dropped};
    for (const AddedTest& test : added.tests) {
        (test.held ? applied.held : applied.added) += test.duplicate ? 0 : 1;
    }
    return applied;
}

void request_hardening(App& app, const EditableProblem& problem, std::chrono::seconds budget) {
    if (budget < std::chrono::seconds{1} || budget > longest_harden_budget) {
        throw bad_input("The time budget is from 1 to {0} seconds.", longest_harden_budget.count());
    }
    const auto place = app.places.take(hardening_job, 1);
    if (!place) {
        throw Refused{refuse(Refusal::Kind::conflict, "A problem is being hardened. Wait until that ends.")};
    }
    start_job(app, {.kind = hardening_job, .subject = problem.id, .findings = encode(HardenRun{.budget = budget})},
              [&app, problem, budget, place](const JobProgress& report, const std::stop_token& stop) {
                  const auto on_progress = [&](const explain::HardenProgress& progress) { report(stage_of(progress)); };
                  return encode(HardenRun{budget, harden_problem(app, problem, budget, on_progress, stop)});
              });
}

std::optional<store::JobRecord> latest_hardening(App& app, const Problem& problem) {
    return store::latest_job(app.db(), hardening_job, problem.id);
}

AppliedHardening apply_hardening_job(App& app, const Viewer& admin, const EditableProblem& problem,
                                     std::optional<store::JobRecord> job) {
    HardenRun run = job ? decode<HardenRun>(job->findings) : HardenRun{};
    if (!run.report) {
        throw Refused{refuse(Refusal::Kind::conflict, "There are no findings to apply. Harden the problem first.")};
    }
    auto added = apply_hardening(app, admin, problem, *run.report);
    run.added_tests = run.added_tests.value_or(0) + added.added;
    run.held_tests = added.held;
    run.outdated_tests = added.outdated;
    job->findings = encode(run);
    store::save_job(app.db(), *job);
    return added;
}

}  // namespace gavel::service
