#include "judge/pipeline/explain/oracle.hpp"

#include <algorithm>
#include <array>

#include "support/strings.hpp"

namespace gavel::pipeline {
namespace {

constexpr std::size_t tests_of_a_solution = 12;
constexpr std::size_t tests_of_a_validator = 3;
constexpr int most_second_opinions = 2;
constexpr std::size_t most_quick_tests = 60;
constexpr int most_missing_profiles = 3;
// On an invalid input a solution may never end, which should not cost a generous time limit each time.
constexpr std::chrono::milliseconds time_for_a_short_input{1000};
constexpr ByteSize largest_short_input = kib(4);
constexpr std::chrono::milliseconds time_for_an_instrument{300};

bool is_wrong_or_crashed(Verdict verdict) {
    return verdict == Verdict::wrong_answer || verdict == Verdict::runtime_error;
}

// At most so many, spread over the sizes.
std::vector<const Test*> spread_over(const std::vector<Test>& tests, std::size_t most) {
    std::vector<const Test*> chosen;
    const std::size_t count = std::min(tests.size(), most);
    chosen.reserve(count);
    for (std::size_t i = 0; i < count; ++i) {
        chosen.push_back(&tests[i * tests.size() / count]);
    }
    return chosen;
}

std::optional<std::chrono::milliseconds> solving_time(const Specimen& specimen) {
    return specimen.size() <= largest_short_input ? std::optional{time_for_a_short_input} : std::nullopt;
}

}  // namespace

std::string_view name_of(InputSize size) {
    static constexpr std::array<std::string_view, 3> names{"small", "mixed", "large"};
    return names.at(static_cast<std::size_t>(size));
}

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
        const config::Language* language = language_of(program, languages);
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
        lab_.use([&](Workbench& bench) { solutions_ = right_solutions(lab_.task(), bench.environment().languages); });
    }
    while (!first_ && !solutions_->empty() && !lab_.is_interactive()) {
        if (auto referee = referee_for(0); referee && passes_tests(*referee)) {
            first_ = std::move(referee);
        } else {
            solutions_->erase(solutions_->begin());
        }
    }
    return first_.has_value();
}

std::optional<Oracle::Referee> Oracle::referee_for(std::size_t solution) {
    const problems::Program& program = *solutions_->at(solution);
    Build build = lab_.compile(lab_.sources_of(program));
    if (!build.executable) {
        return std::nullopt;
    }
    return Referee{key_of_files(program.files).hex, {std::make_shared<Executable>(std::move(*build.executable))}};
}

const Instruments& Oracle::instruments() {
    const std::lock_guard lock{mutex_};
    if (!instruments_) {
        instruments_ =
            instruments_for(lab_, lab_.sources_of(*solutions_->front()), first_.value().variant.program->language());
    }
    return *instruments_;
}

bool Oracle::passes_tests(const Referee& referee) {
    return dossier_.notes.decide({"passes", referee.name}, [&] {
        return std::ranges::all_of(spread_over(dossier_.small_tests, tests_of_a_solution), [&](const Test* test) {
            return lab_.try_out(referee.variant, lab_.load(*test)).verdict == Verdict::accepted;
        });
    });
}

std::optional<std::string> Oracle::generate(std::uint64_t seed, InputSize size) {
    const auto& generator = lab_.task().definition.generator;
    return dossier_.notes.recall({"input", std::to_string(seed), std::string{name_of(size)}}, [&] {
        return generator ? lab_.ask(*generator, {std::to_string(seed), std::string{name_of(size)}}, {})
                         : dossier_.grammar.value().generate(seed, size);
    });
}

bool Oracle::works(const problems::Validator& validator) {
    return dossier_.notes.decide({"works", key_of_files(validator.program.files).hex}, [&] {
        const auto tests = spread_over(dossier_.small_tests, tests_of_a_validator);
        return tests.empty() ||
               std::ranges::any_of(tests, [&](const Test* test) { return lab_.accepts(validator, lab_.load(*test)); });
    });
}

bool Oracle::can_validate() {
    const auto& validators = lab_.task().definition.validators;
    return !(validators.empty() && dossier_.written.empty()) &&
           std::ranges::all_of(validators, [&](const problems::Validator& validator) { return works(validator); });
}

Validity Oracle::validity_of(const Specimen& specimen) {
    for (const problems::Grammar& grammar : dossier_.written) {
        if (grammar.fault_in(read_file(specimen.test.input))) {
            return Validity::invalid;
        }
    }
    for (const problems::Validator& validator : lab_.task().definition.validators) {
        if (works(validator) && !dossier_.notes.decide({"valid", key_of_files(validator.program.files).hex,
                                                        specimen.hash.hex, key_of(specimen.info.validator_args).hex},
                                                       [&] { return lab_.accepts(validator, specimen); })) {
            return Validity::invalid;
        }
    }
    return can_validate() ? Validity::valid : Validity::unchecked;
}

Notebook::Value Oracle::answer_to(const Specimen& specimen) {
    return dossier_.notes.recall({"answer", specimen.hash.hex}, [&] {
        return lab_.output_of(first_.value().variant, specimen, solving_time(specimen));
    });
}

std::vector<Notebook::Value> Oracle::likely_answers(std::span<const std::string> inputs) {
    const auto question = [](const std::string& input) { return std::vector<std::string>{"likely answer", input}; };
    const Executable& solution = *first_.value().variant.program;
    std::map<std::string_view, Notebook::Value> found;
    std::vector<std::string> unknown;
    std::ranges::copy_if(inputs, std::back_inserter(unknown),
                         [&](const std::string& input) { return !dossier_.notes.knows(question(input)); });
    if (solution.runs_batches() && !unknown.empty()) {
        auto outputs = lab_.outputs_in_one_start(solution, unknown);
        for (std::size_t i = 0; i < outputs.size(); ++i) {
            found[unknown[i]] = std::move(outputs[i]);
        }
    }
    std::vector<Notebook::Value> answers;
    answers.reserve(inputs.size());
    for (const std::string& input : inputs) {
        const bool batched = found.contains(input) || dossier_.notes.knows(question(input));
        answers.push_back(batched ? dossier_.notes.recall(question(input), [&] { return found[input]; })
                                  : answer_to(lab_.write(input)));
    }
    return answers;
}

std::optional<Specimen> Oracle::answered(std::string_view input, const Specimen* like) {
    if (!can_answer()) {
        return std::nullopt;
    }
    Specimen specimen = lab_.write(input, like);
    const auto answer = answer_to(specimen);
    // A solution that always prints something, and now does not, has probably met an input that it was promised never
    // to.
    if (!answer || (!dossier_.blank_answers && trimmed(*answer).empty())) {
        return std::nullopt;
    }
    write_file(specimen.test.answer, *answer);
    share_with_sandbox(specimen.test.answer);
    return specimen;
}

bool Oracle::confirms(const Specimen& specimen) {
    if (!can_answer()) {
        return false;
    }
    return dossier_.notes.decide({"confirmed", specimen.hash.hex}, [&] {
        const auto verdict_of = [&](const Referee& referee) {
            return lab_.try_out(referee.variant, specimen, solving_time(specimen)).verdict;
        };
        // A checker that knows the rules may reject the solution's own answer to an input that breaks them.
        if (lab_.task().definition.checker && verdict_of(first_.value()) != Verdict::accepted) {
            return false;
        }
        if (const auto& sanitized = instruments().sanitized) {
            const Referee referee{"sanitized", *sanitized};
            if (is_wrong_or_crashed(verdict_of(referee)) && passes_tests(referee)) {
                return false;
            }
        }
        int agreed = 0;
        bool abstained = false;
        for (std::size_t i = 1; i < solutions_->size() && agreed < most_second_opinions; ++i) {
            const auto other = referee_for(i);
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

std::optional<Specimen> Oracle::new_test(std::uint64_t seed, InputSize size) {
    const auto input = generate(seed, size);
    const auto specimen = input ? answered(*input) : std::nullopt;
    // What an author's own generator and validator let through needs no further opinion.
    const Validity validity = specimen ? validity_of(*specimen) : Validity::invalid;
    const bool trusted = validity == Validity::valid && lab_.task().definition.generator;
    return validity != Validity::invalid && (trusted || confirms(*specimen)) ? specimen : std::nullopt;
}

bool Oracle::is_tie(const Specimen& specimen) {
    return can_answer() && dossier_.notes.decide({"tie", specimen.hash.hex}, [&] {
        return std::ranges::any_of(instruments().ties, [&](const Variant& tie) {
            return is_wrong_or_crashed(lab_.try_out(tie, specimen, time_for_an_instrument).verdict) &&
                   survives_tests(tie);
        });
    });
}

bool Oracle::survives_tests(const Variant& tie) {
    return dossier_.notes.decide({"survives", std::to_string(tie.number)}, [&] {
        return std::ranges::all_of(quick_tests().tests, [&](const Test* test) {
            return lab_.try_out(tie, lab_.load(*test), 2 * time_for_an_instrument).verdict == Verdict::accepted;
        });
    });
}

Notebook::Value Oracle::profile_report_on(const Specimen& specimen, std::optional<std::chrono::milliseconds> time) {
    return dossier_.notes.recall({"profile", specimen.hash.hex}, [&] {
        const auto& counting = instruments().counting;
        return counting ? profile_report_in(lab_.try_out(*counting, specimen, time).errors) : std::nullopt;
    });
}

const Oracle::QuickTests& Oracle::quick_tests() {
    std::call_once(profiled_, [&] {
        QuickTests quick;
        int missing = 0;
        for (const Test* test : spread_over(dossier_.small_tests, most_quick_tests)) {
            if (const auto report = profile_report_on(lab_.load(*test), time_for_an_instrument)) {
                quick.tests.push_back(test);
                quick.profiles.push_back(read_profile(*report));
            } else if (++missing == most_missing_profiles) {
                break;  // The larger tests would be too slow as well.
            }
        }
        quick_tests_ = std::move(quick);
    });
    return quick_tests_;
}

Likeness Oracle::likeness_of(const Specimen& specimen) {
    if (!can_answer() || !instruments().counting || quick_tests().tests.empty()) {
        return Likeness::like;
    }
    const auto report = profile_report_on(specimen, solving_time(specimen));
    if (!report) {
        return Likeness::unknown;
    }
    return departs_from(quick_tests().profiles, read_profile(*report)) ? Likeness::unlike : Likeness::like;
}

}  // namespace gavel::pipeline
