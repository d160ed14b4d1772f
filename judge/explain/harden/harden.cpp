#include "judge/explain/harden/harden.hpp"

#include <boost/algorithm/string/trim.hpp>

#include <algorithm>
#include <atomic>
#include <fstream>
#include <map>

#include "judge/explain/harden/exposing.hpp"
#include "judge/explain/harden/mutant_testing.hpp"
#include "judge/pipeline/check/number.hpp"
#include "support/parallel.hpp"

namespace gavel::explain {
namespace {

constexpr std::size_t most_generated_inputs = 150;
constexpr std::size_t most_proposals = 40;
constexpr ByteSize largest_proposal = mib(16);
// Of the budget. The rest is for finding inputs that expose the survivors.
constexpr int percent_for_testing_mutants = 60;

struct MutatedSolutions {
    std::vector<MutatedSolution> solutions;
    bool out_of_time = false;
};

MutatedSolutions mutate_solutions(TaskRunner& runner, const HardenPlan& plan) {
    std::vector<const problems::Program*> accepted;
    for (const problems::Solution& solution : runner.task().definition.solutions) {
        if (solution.folder == "accepted") {
            accepted.push_back(&solution.program);
        }
    }
    std::vector<std::optional<MutatedSolution>> prepared(accepted.size());
    std::atomic<std::size_t> done{0};
    const bool finished = until_out_of_time([&] {
        for_each_index(accepted.size(), plan.threads, [&](std::size_t i) {
            prepared[i] = mutate_solution(runner, *accepted[i]);
            plan.on_progress({HardenProgress::Stage::compiling, ++done, accepted.size()});
        });
    });
    std::vector<MutatedSolution> solutions;
    for (auto& solution : prepared) {
        if (solution) {
            solutions.push_back(std::move(*solution));
        }
    }
    return {std::move(solutions), !finished};
}

std::string line_at(std::string_view text, std::size_t offset) {
    const std::size_t begin = offset == 0 ? 0 : text.rfind('\n', offset - 1) + 1;
    return boost::trim_copy(std::string{text.substr(begin, text.find('\n', offset) - begin)});
}

Survivor describe_survivor(const Mutant& mutant) {
    const std::string& text = mutant.solution->text();
    const Mutation& mutation = *mutant.mutation;
    return {.solution = mutant.solution->name,
            .line = mutation.line,
            .before = line_at(text, mutation.begin),
            .after = line_at(mutated(text, mutation), mutation.begin)};
}

long double size_of_input(const TestFiles& test) {
    return static_cast<long double>(std::filesystem::file_size(test.input));
}

long double size_of_answer(const TestFiles& test) {
    return static_cast<long double>(std::filesystem::file_size(test.answer));
}

// Where the answer is a length or a count, this is the longest one.
long double greatest_number_in_answer(const TestFiles& test) {
    long double greatest = 0;
    std::ifstream answer{test.answer};
    for (std::string token; answer >> token;) {
        greatest = std::max(greatest, pipeline::decimal_number(token).value_or(0));
    }
    return greatest;
}

// The input that goes furthest beyond the tests by this measure, if any does.
std::optional<std::size_t> record_holder(const std::vector<TestFiles>& tests,
                                         const std::vector<std::optional<TestFiles>>& inputs,
                                         long double (*measure)(const TestFiles&)) {
    long double record = 0;
    for (const TestFiles& test : tests) {
        record = std::max(record, measure(test));
    }
    std::optional<std::size_t> holder;
    for (std::size_t i = 0; i < inputs.size(); ++i) {
        if (const long double value = inputs[i] ? measure(*inputs[i]) : 0; value > record) {
            record = value;
            holder = i;
        }
    }
    return holder;
}

std::vector<Proposal> propose(const std::vector<TestFiles>& tests, const std::vector<Candidate>& candidates,
                              const std::vector<std::optional<TestFiles>>& inputs) {
    using enum Proposal::Reason;
    std::map<std::size_t, Proposal::Reason> chosen;
    for (const Candidate& candidate : candidates) {
        if (candidate.exposed_by && chosen.size() < most_proposals) {
            chosen.emplace(*candidate.exposed_by, candidate.source ? submission : mutant);
        }
    }
    for (const auto& [reason, measure] : {std::pair{largest, &size_of_input},
                                          {longest_answer, &greatest_number_in_answer},
                                          {longest_answer, &size_of_answer}}) {
        if (const auto holder = record_holder(tests, inputs, measure)) {
            chosen.emplace(*holder, reason);
        }
    }
    std::vector<Proposal> proposals;
    for (const auto& [index, reason] : chosen) {
        if (std::filesystem::file_size(inputs[index]->input) <= largest_proposal.bytes) {
            proposals.push_back({reason, read_file(inputs[index]->input), read_file(inputs[index]->answer)});
        }
    }
    return proposals;
}

}  // namespace

Hardening harden(const SlotLender& lender, const Task& task, const TaskFacts& facts, const HardenPlan& plan) {
    TaskRunner runner{lender, task, TaskRunner::Clock::wall};
    Oracle oracle{runner, facts};
    std::vector<TestFiles> tests;
    bool can_generate = false;
    const bool prepared = until_out_of_time([&] {
        can_generate = oracle.format().can_generate() && oracle.can_answer();
        for (const Test& test : task.tests) {
            tests.push_back(runner.load(test));
        }
    });
    runner.allow_until(can_generate ? plan.budget * percent_for_testing_mutants / 100 : plan.budget);
    const MutatedSolutions made = mutate_solutions(runner, plan);
    const std::vector<Mutant> mutants = try_mutants(runner, made.solutions, plan.threads, [&](auto done, auto total) {
        plan.on_progress({HardenProgress::Stage::testing, done, total});
    });

    Hardening report;
    report.out_of_time = !prepared || made.out_of_time;
    std::vector<Candidate> candidates;
    candidates.reserve(plan.submissions.size() + mutants.size());
    for (const Source& source : plan.submissions) {
        candidates.push_back({.source = source});
    }
    for (const Mutant& mutant : mutants) {
        report.killed += mutant.outcome == Mutant::Outcome::killed ? 1 : 0;
        report.untried += mutant.outcome == Mutant::Outcome::untried ? 1 : 0;
        if (mutant.outcome == Mutant::Outcome::survived) {
            report.survivors.push_back(describe_survivor(mutant));
            candidates.push_back({.variant = mutant.variant, .original = mutant.solution->original});
        }
    }
    if (!can_generate) {
        return report;
    }

    runner.allow_until(plan.budget);
    until_out_of_time([&] { report.validated = oracle.format().can_validate(); });
    const auto inputs =
        expose(oracle, candidates, {plan.threads, plan.seed, most_generated_inputs, [&](auto generated, auto exposed) {
                                        plan.on_progress({HardenProgress::Stage::searching, exposed, generated});
                                    }});
    for (std::size_t i = 0; i < candidates.size(); ++i) {
        if (i >= plan.submissions.size()) {
            Survivor& survivor = report.survivors[i - plan.submissions.size()];
            survivor.exposed = candidates[i].exposed_by.has_value();
            survivor.inputs = candidates[i].inputs_passed;
        } else if (candidates[i].exposed_by) {
            report.wrongly_accepted.push_back(i);
        }
    }
    report.inputs =
        static_cast<std::size_t>(std::ranges::count_if(inputs, [](const auto& input) { return input.has_value(); }));
    report.proposals = propose(tests, candidates, inputs);
    return report;
}

}  // namespace gavel::explain
