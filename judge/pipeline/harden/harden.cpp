#include "judge/pipeline/harden/harden.hpp"

#include <boost/algorithm/string/trim.hpp>

#include <algorithm>
#include <atomic>
#include <fstream>
#include <map>

#include "judge/pipeline/harden/census.hpp"
#include "judge/pipeline/harden/hunt.hpp"
#include "judge/pipeline/number.hpp"
#include "support/parallel.hpp"

namespace gavel::pipeline {
namespace {

constexpr std::size_t most_hunt_inputs = 150;
constexpr std::size_t most_proposals = 40;
constexpr ByteSize largest_proposal = mib(16);

std::vector<Subject> prepare_subjects(Lab& lab, const HardenPlan& plan) {
    std::vector<const problems::Program*> accepted;
    for (const problems::Solution& solution : lab.task().definition.solutions) {
        if (solution.folder == "accepted") {
            accepted.push_back(&solution.program);
        }
    }
    std::vector<std::optional<Subject>> prepared(accepted.size());
    std::atomic<std::size_t> done{0};
    until_out_of_time([&] {
        for_each_index(accepted.size(), plan.threads, [&](std::size_t i) {
            prepared[i] = prepare_subject(lab, *accepted[i]);
            plan.on_progress({HardenProgress::Stage::compiling, ++done, accepted.size()});
        });
    });
    std::vector<Subject> subjects;
    for (auto& subject : prepared) {
        if (subject) {
            subjects.push_back(std::move(*subject));
        }
    }
    return subjects;
}

std::string line_at(std::string_view text, std::size_t offset) {
    const std::size_t begin = offset == 0 ? 0 : text.rfind('\n', offset - 1) + 1;
    return boost::trim_copy(std::string{text.substr(begin, text.find('\n', offset) - begin)});
}

Survivor describe_survivor(const Mutant& mutant) {
    const std::string& text = mutant.subject->text();
    const Mutation& mutation = *mutant.mutation;
    return {.solution = mutant.subject->name,
            .line = mutation.line,
            .before = line_at(text, mutation.begin),
            .after = line_at(mutated(text, mutation), mutation.begin)};
}

long double size_of_input(const Specimen& specimen) {
    return static_cast<long double>(std::filesystem::file_size(specimen.test.input));
}

long double size_of_answer(const Specimen& specimen) {
    return static_cast<long double>(std::filesystem::file_size(specimen.test.answer));
}

// Where the answer is a length or a count, this is the longest one.
long double greatest_number_in_answer(const Specimen& specimen) {
    long double greatest = 0;
    std::ifstream answer{specimen.test.answer};
    for (std::string token; answer >> token;) {
        greatest = std::max(greatest, decimal_number(token).value_or(0));
    }
    return greatest;
}

// The input that goes furthest beyond the tests by this measure, if any does.
std::optional<std::size_t> record_holder(const std::vector<Specimen>& tests,
                                         const std::vector<std::optional<Specimen>>& inputs,
                                         long double (*measure)(const Specimen&)) {
    long double record = 0;
    for (const Specimen& test : tests) {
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

std::vector<Proposal> propose(const std::vector<Specimen>& tests, const std::vector<Suspect>& suspects,
                              const std::vector<std::optional<Specimen>>& inputs) {
    using enum Proposal::Reason;
    std::map<std::size_t, Proposal::Reason> chosen;
    for (const Suspect& suspect : suspects) {
        if (suspect.exposed_by && chosen.size() < most_proposals) {
            chosen.emplace(*suspect.exposed_by, suspect.source ? submission : mutant);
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
        if (std::filesystem::file_size(inputs[index]->test.input) <= largest_proposal.bytes) {
            proposals.push_back({reason, read_file(inputs[index]->test.input), read_file(inputs[index]->test.answer)});
        }
    }
    return proposals;
}

}  // namespace

Hardening harden(const SlotLender& lender, const Task& task, const Dossier& dossier, const HardenPlan& plan) {
    Lab lab{lender, task, Lab::Clock::wall};
    Oracle oracle{lab, dossier};
    std::vector<Specimen> tests;
    bool can_generate = false;
    until_out_of_time([&] {
        can_generate = oracle.has_generator() && oracle.can_answer();
        for (const Test& test : task.tests) {
            tests.push_back(lab.load(test));
        }
    });
    lab.allow_until(can_generate ? plan.budget * 3 / 5 : plan.budget);
    const std::vector<Subject> subjects = prepare_subjects(lab, plan);
    const std::vector<Mutant> mutants = try_mutants(lab, subjects, plan.threads, [&](auto done, auto total) {
        plan.on_progress({HardenProgress::Stage::testing, done, total});
    });

    Hardening report;
    std::vector<Suspect> suspects;
    suspects.reserve(plan.submissions.size() + mutants.size());
    for (const Source& source : plan.submissions) {
        suspects.push_back({.source = source});
    }
    for (const Mutant& mutant : mutants) {
        report.killed += mutant.fate == Mutant::Fate::killed ? 1 : 0;
        report.untried += mutant.fate == Mutant::Fate::untried ? 1 : 0;
        if (mutant.fate == Mutant::Fate::survived) {
            report.survivors.push_back(describe_survivor(mutant));
            suspects.push_back({.variant = mutant.variant, .original = mutant.subject->original});
        }
    }
    if (!can_generate) {
        return report;
    }

    lab.allow_until(plan.budget);
    until_out_of_time([&] { report.validated = oracle.can_validate(); });
    const auto inputs =
        hunt(oracle, suspects, {plan.threads, plan.seed, most_hunt_inputs, [&](auto made, auto exposed) {
                                    plan.on_progress({HardenProgress::Stage::searching, exposed, made});
                                }});
    for (std::size_t i = 0; i < suspects.size(); ++i) {
        if (i >= plan.submissions.size()) {
            Survivor& survivor = report.survivors[i - plan.submissions.size()];
            survivor.exposed = suspects[i].exposed_by.has_value();
            survivor.inputs = suspects[i].inputs_passed;
        } else if (suspects[i].exposed_by) {
            report.wrongly_accepted.push_back(i);
        }
    }
    report.inputs =
        static_cast<std::size_t>(std::ranges::count_if(inputs, [](const auto& input) { return input.has_value(); }));
    report.proposals = propose(tests, suspects, inputs);
    return report;
}

}  // namespace gavel::pipeline
