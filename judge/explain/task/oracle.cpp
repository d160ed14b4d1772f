#include "judge/explain/task/oracle.hpp"

#include <algorithm>

#include "judge/explain/record/recording_format.hpp"
#include "judge/explain/task/recorder.hpp"
#include "support/strings.hpp"

namespace gavel::explain {
namespace {

constexpr std::size_t tests_of_a_solution = 12;
constexpr int most_second_opinions = 2;
constexpr std::size_t most_quick_tests = 60;
constexpr int most_missing_counts = 3;
// On an invalid input a solution may never end, which should not cost a generous time limit each time.
constexpr std::chrono::milliseconds time_for_a_short_input{1000};
constexpr ByteSize largest_short_input = kib(4);
constexpr std::chrono::milliseconds time_for_an_instrument{300};

bool is_wrong_or_crashed(Verdict verdict) {
    return verdict == Verdict::wrong_answer || verdict == Verdict::runtime_error;
}

std::optional<std::chrono::milliseconds> solving_time(const TestFiles& test) {
    return test.input_size() <= largest_short_input ? std::optional{time_for_a_short_input} : std::nullopt;
}

}  // namespace

std::vector<const problems::Program*> right_solutions(const Task& task,
                                                      const std::vector<config::Language>& languages) {
    const problems::Definition& definition = task.definition;
    // Most runs are on tiny inputs, where a runtime's start is all that counts, and large runtimes start slowly.
    std::multimap<ByteSize, const problems::Program*> by_start;
    std::set<Hash> seen;
    const auto add = [&](const problems::Program& program) {
        // The reference solution is often among the accepted ones, with the tools' headers added.
        const std::size_t known = seen.size();
        for (const auto& [name, key] : program.files) {
            seen.insert(task.files.at(key));
        }
        const config::Language* language = pipeline::language_of(program, languages);
        if (language != nullptr && language->installed && seen.size() > known) {
            by_start.emplace(language->extra_memory, &program);
        }
    };
    if (definition.solver) {
        add(*definition.solver);
    }
    for (const problems::Solution& solution : definition.solutions) {
        if (solution.folder == "accepted") {
            add(solution.program);
        }
    }
    std::vector<const problems::Program*> programs;
    programs.reserve(by_start.size());
    for (const auto& [memory, program] : by_start) {
        programs.push_back(program);
    }
    return programs;
}

bool Oracle::can_answer() {
    const std::lock_guard lock{mutex_};
    if (!solutions_) {
        runner_.use(
            [&](Workbench& bench) { solutions_ = right_solutions(runner_.task(), bench.environment().languages); });
    }
    while (!first_ && !solutions_->empty() && !runner_.is_interactive()) {
        if (auto solver = solver_for(0); solver && passes_tests(*solver)) {
            first_ = std::move(solver);
        } else {
            solutions_->erase(solutions_->begin());
        }
    }
    return first_.has_value();
}

std::optional<Oracle::Solver> Oracle::solver_for(std::size_t solution) {
    const problems::Program& program = *solutions_->at(solution);
    const auto variant = variant_of(runner_.compile(runner_.sources_of(program)));
    return variant ? std::optional{Solver{pipeline::key_of_files(program.files).hex, *variant}} : std::nullopt;
}

const Instruments& Oracle::instruments() {
    const std::lock_guard lock{mutex_};
    if (!instruments_) {
        instruments_ = instruments_for(runner_, runner_.sources_of(*solutions_->front()),
                                       first_.value().variant.program->language());
    }
    return *instruments_;
}

bool Oracle::passes_tests(const Solver& solver) {
    return facts_.results.decide({"passes", solver.name}, [&] {
        return std::ranges::all_of(facts_.some_small_tests(tests_of_a_solution), [&](const Test* test) {
            return runner_.try_out(solver.variant, runner_.load(*test)).verdict == Verdict::accepted;
        });
    });
}

ResultCache::Value Oracle::answer_to(const TestFiles& test) {
    return facts_.results.recall({"answer", test.hash.hex},
                                 [&] { return runner_.output_of(first_.value().variant, test, solving_time(test)); });
}

std::vector<ResultCache::Value> Oracle::likely_answers(std::span<const std::string> inputs) {
    const auto question = [](const std::string& input) { return std::vector<std::string>{"likely answer", input}; };
    const Executable& solution = *first_.value().variant.program;
    std::map<std::string_view, ResultCache::Value> found;
    std::vector<std::string> unknown;
    std::ranges::copy_if(inputs, std::back_inserter(unknown),
                         [&](const std::string& input) { return !facts_.results.knows(question(input)); });
    if (runner_.runs_batches(solution) && !unknown.empty()) {
        auto outputs = runner_.outputs_in_one_start(solution, unknown);
        for (std::size_t i = 0; i < outputs.size(); ++i) {
            found[unknown[i]] = std::move(outputs[i]);
        }
    }
    std::vector<ResultCache::Value> answers;
    answers.reserve(inputs.size());
    for (const std::string& input : inputs) {
        const bool batched = found.contains(input) || facts_.results.knows(question(input));
        answers.push_back(batched ? facts_.results.recall(question(input), [&] { return found[input]; })
                                  : answer_to(runner_.write(input)));
    }
    return answers;
}

std::optional<TestFiles> Oracle::answered(std::string_view input, const TestFiles* like) {
    if (!can_answer()) {
        return std::nullopt;
    }
    TestFiles test = runner_.write(input, like);
    const auto answer = answer_to(test);
    // A solution that always prints something, and now does not, has probably met an input that breaks a promise.
    if (!answer || (!facts_.blank_answers && trimmed(*answer).empty())) {
        return std::nullopt;
    }
    write_file(test.answer, *answer);
    pipeline::share_with_sandbox(test.answer);
    return runner_.without_prompts(std::move(test));
}

bool Oracle::confirms(const TestFiles& test) {
    if (!can_answer()) {
        return false;
    }
    return facts_.results.decide({"confirmed", test.hash.hex}, [&] {
        const auto verdict_of = [&](const Solver& solver) {
            return runner_.try_out(solver.variant, test, solving_time(test)).verdict;
        };
        // A checker that knows the rules may reject the solution's own answer to an input that breaks them.
        if (runner_.task().definition.checker && verdict_of(first_.value()) != Verdict::accepted) {
            return false;
        }
        if (const auto& sanitized = instruments().sanitized) {
            const Solver solver{"sanitized", *sanitized};
            if (is_wrong_or_crashed(verdict_of(solver)) && passes_tests(solver)) {
                return false;
            }
        }
        int agreed = 0;
        bool abstained = false;
        for (std::size_t i = 1; i < solutions_->size() && agreed < most_second_opinions; ++i) {
            const auto other = solver_for(i);
            const Verdict verdict = other ? verdict_of(*other) : Verdict::compile_error;
            if (verdict == Verdict::accepted) {
                ++agreed;
            } else if (other && passes_tests(*other)) {
                if (verdict != Verdict::time_limit) {
                    return false;
                }
                abstained = true;
            }
        }
        return agreed > 0 || !abstained;
    });
}

std::optional<TestFiles> Oracle::new_test(std::uint64_t seed, InputSize size) {
    const auto input = format_->generate(seed, size);
    const auto test = input ? answered(*input) : std::nullopt;
    // What an author's own generator and validator let through needs no further opinion.
    const Validity validity = test ? format_->validity_of(*test) : Validity::invalid;
    const bool trusted = validity == Validity::valid && runner_.task().definition.generator;
    return validity != Validity::invalid && (trusted || confirms(*test)) ? test : std::nullopt;
}

bool Oracle::is_tie(const TestFiles& test) {
    return can_answer() && facts_.results.decide({"tie", test.hash.hex}, [&] {
        return std::ranges::any_of(instruments().ties, [&](const Variant& tie) {
            return is_wrong_or_crashed(runner_.try_out(tie, test, time_for_an_instrument).verdict) &&
                   survives_tests(tie);
        });
    });
}

bool Oracle::survives_tests(const Variant& tie) {
    return facts_.results.decide({"survives", std::to_string(tie.number)}, [&] {
        return std::ranges::all_of(quick_tests().tests, [&](const Test* test) {
            return runner_.try_out(tie, runner_.load(*test), 2 * time_for_an_instrument).verdict == Verdict::accepted;
        });
    });
}

std::optional<Recording> Oracle::summary_on(const TestFiles& test, std::optional<std::chrono::milliseconds> time) {
    const auto text = facts_.results.recall({"summary", test.hash.hex}, [&] {
        const auto& counting = instruments().counting;
        return counting ? summarize_run(runner_, *counting, test, time) : std::nullopt;
    });
    return text ? std::optional{read_recording(*text)} : std::nullopt;
}

const Oracle::QuickTests& Oracle::quick_tests() {
    std::call_once(counted_, [&] {
        QuickTests quick;
        int missing = 0;
        for (const Test* test : facts_.some_small_tests(most_quick_tests)) {
            const TestFiles files = runner_.load(*test);
            if (const auto summary = summary_on(files, time_for_an_instrument)) {
                quick.reading.merge(reading_faults(*summary, read_file(files.input)));
                quick.tests.push_back(test);
                quick.counts.push_back(summary->counts);
            } else if (++missing == most_missing_counts) {
                break;  // The larger tests would be too slow as well.
            }
        }
        quick_tests_ = std::move(quick);
    });
    return quick_tests_;
}

Likeness Oracle::likeness_of(const TestFiles& test) {
    if (!can_answer() || !instruments().counting || quick_tests().tests.empty()) {
        return Likeness::like;
    }
    const auto summary = summary_on(test, solving_time(test));
    if (!summary) {
        return Likeness::unknown;
    }
    if (!std::ranges::includes(quick_tests().reading, reading_faults(*summary, read_file(test.input)))) {
        return Likeness::unlike;
    }
    // Methods that every test calls equally often need not be.
    const auto departs = facts_.calls && facts_.calls->has_state() ? takes_a_new_step : departs_from;
    return departs(quick_tests().counts, summary->counts) ? Likeness::unlike : Likeness::like;
}

}  // namespace gavel::explain
