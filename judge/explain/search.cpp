#include "judge/explain/search.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "judge/explain/text/cuts.hpp"
#include "judge/explain/text/remix.hpp"

namespace gavel::explain {
namespace {

// The pool: the same inputs for every program, so that their answers are cached and equal mistakes get equal
// counterexamples. Authors make their tests from small seeds, which these are not.
constexpr std::uint64_t first_search_seed = 0x9e3779b97f4a7c15;
constexpr std::size_t pool_size = 1200;
constexpr std::size_t most_neighbours_of_a_sample = 30;
constexpr std::size_t tests_for_the_line_end = 5;
constexpr ByteSize largest_varied_sample = kib(4);
// A counterexample that is not handy may be a poor local minimum, so the search goes on among the next few small
// inputs.
constexpr std::size_t rounds_for_a_shorter_one = 150;
// Inputs are screened in groups that double in size, so that an early failure wastes little.
constexpr std::size_t fewest_screened = 4;
constexpr std::size_t most_screened = 128;
constexpr ByteSize most_screened_bytes = mib(1);

// Batches of small, mixed and large inputs. The later ones have no large ones, which cost most and differ least.
constexpr std::size_t batch_size = 50;
InputSize size_of_round(std::size_t round) {
    constexpr std::size_t small = 32;
    constexpr std::size_t large = 2;
    constexpr std::size_t batches_with_large = 8;
    const std::size_t place = round % batch_size;
    if (place >= batch_size - large && round / batch_size < batches_with_large) {
        return InputSize::large;
    }
    return place < small ? InputSize::small : InputSize::mixed;
}

bool is_accepted(TaskRunner& runner, std::string_view input, std::string_view answer, std::string_view output) {
    if (output == answer) {
        return true;
    }
    const TestFiles test = runner.write(input);
    const auto printed = test.answer.parent_path() / "output";
    write_file(test.answer, answer);
    write_file(printed, output);
    pipeline::share_with_sandbox(test.answer);
    pipeline::share_with_sandbox(printed);
    pipeline::Finding finding;
    runner.use([&](Workbench& bench) { finding = pipeline::Examiner{bench, runner.task()}.check(test, printed); });
    return finding.verdict == Verdict::accepted;
}

// For each input, whether the program was seen to pass it in a batch. That pays where starting a runtime is most of a
// run. Nothing that comes of it is shown: the inputs that are left get runs of their own.
std::vector<bool> screen(Oracle& oracle, const Executable& program, const std::vector<std::string>& inputs) {
    std::vector<bool> passes(inputs.size());
    if (!oracle.runner().runs_batches(program)) {
        return passes;
    }
    const auto outputs = oracle.runner().outputs_in_one_start(program, inputs);
    const auto answers = oracle.likely_answers(std::span{inputs}.first(outputs.size()));
    for (std::size_t i = 0; i < outputs.size(); ++i) {
        passes[i] = outputs[i] && answers[i] && is_accepted(oracle.runner(), inputs[i], *answers[i], *outputs[i]);
    }
    return passes;
}

// Many a teacher's editor saves them so, and a program that reads by character may depend on it.
bool tests_lack_last_line_end(TaskRunner& runner, const TaskFacts& facts) {
    return !facts.calls && facts.results.decide({"lack last line end"}, [&] {
        const auto tests = facts.some_small_tests(tests_for_the_line_end);
        const auto lacking = std::ranges::count_if(
            tests, [&](const Test* test) { return !read_file(runner.load(*test).input).ends_with('\n'); });
        return 2 * lacking > std::ssize(tests);
    });
}

class Searcher {
public:
    Searcher(Oracle& oracle, const Executable& program, const Deadlines& deadlines)
        : oracle_{oracle}, runner_{oracle.runner()}, program_{program}, deadlines_{deadlines} {}

    void run(const std::vector<std::string>& known) {
        ends_open_ = tests_lack_last_line_end(runner_, oracle_.facts());
        for (const std::string& input : known) {
            add_input(input);
        }
        try_added_inputs();
        for (const Test& test : runner_.task().tests) {
            if (test.info.sample && !is_done()) {
                const TestFiles sample = runner_.load(test);
                if (Failure failure{sample, runner_.examine(program_, sample)}; is_wrong(failure)) {
                    start_from(failure);
                }
                if (oracle_.facts().grammar && sample.input_size() <= largest_varied_sample) {
                    varied_samples_.push_back(read_file(sample.input));
                }
            }
        }
        if (!oracle_.format().can_generate() || is_done() || !oracle_.can_answer()) {
            return;
        }
        for (std::size_t round = 0, last = pool_size; round < last && !is_done(); ++round) {
            if (round == batch_size) {
                try_neighbours_of_samples();
            }
            if (search.failure) {
                last = std::min(last, round + rounds_for_a_shorter_one);
            }
            const InputSize size = search.failure && !has_cases() ? InputSize::small : size_of_round(round);
            if (const auto input = oracle_.format().generate(first_search_seed + round, size)) {
                add_input(*input);
                if (round >= batch_size && size == InputSize::small) {
                    try_remix(*input, round);
                }
            }
        }
        try_added_inputs();
    }

    Search search;

private:
    [[nodiscard]] bool is_wrong(const Failure& failure) const { return is_surely_wrong(oracle_.facts(), failure.run); }

    // Only an author's shrinker is sure to offer each case alone.
    [[nodiscard]] bool has_cases() const {
        return search.failure->cases > 1 && oracle_.format().has_authors_shrinker();
    }

    // Shrinking finds a local minimum. When that is long or has several cases, another start may do better.
    [[nodiscard]] int starts_worth_trying() const {
        if (has_cases()) {
            return search.failure->cases == 2 ? 3 : 10;
        }
        return search.failure->test.input_size() > largest_handy_input && !oracle_.format().has_authors_shrinker() ? 4
                                                                                                                   : 1;
    }

    [[nodiscard]] bool is_done() const {
        return runner_.elapsed() >= deadlines_.looking || (search.failure && starts_ >= starts_worth_trying());
    }

    // Inputs one step from a sample keep the rules that a grammar has missed more often than random ones do.
    void try_neighbours_of_samples() {
        using Trial = problems::Grammar::Trial;
        for (const std::string& sample : varied_samples_) {
            std::size_t tried = 0;
            std::ignore = oracle_.facts().grammar.value().shrink(sample, [&](const std::string& neighbour) {
                add_input(neighbour);
                return is_done() || ++tried == most_neighbours_of_a_sample ? Trial::stop : Trial::passes;
            });
        }
    }

    // Of the generated input and of a sample, in turn.
    void try_remix(const std::string& generated, std::size_t round) {
        if (!varied_samples_.empty()) {
            const std::string& base = round % 2 == 0 ? generated : varied_samples_[round / 2 % varied_samples_.size()];
            add_input(remix(base, varied_samples_, oracle_.facts().grammar.value(), round));
        }
    }

    // It may wait for others to be screened with.
    void add_input(const std::string& made) {
        const std::string input = ends_open_ ? without_last_line_end(made) : made;
        if (is_done() || !seen_.insert(hash_of(input)).second || oracle_.facts().would_give_away(input)) {
            return;
        }
        added_.push_back(input);
        added_bytes_.bytes += input.size();
        if (!runner_.runs_batches(program_) || added_.size() == group_size_ || added_bytes_ >= most_screened_bytes) {
            try_added_inputs();
            group_size_ = std::min(2 * group_size_, most_screened);
        }
    }

    void try_added_inputs() {
        const std::vector<std::string> inputs = std::exchange(added_, {});
        added_bytes_ = {};
        if (inputs.empty() || is_done() || !oracle_.can_answer()) {
            return;
        }
        const std::vector<bool> passes = screen(oracle_, program_, inputs);
        for (std::size_t i = 0; i < inputs.size() && !is_done(); ++i) {
            if (passes[i]) {
                search.passed_generated = true;
            } else {
                try_input(inputs[i]);
            }
        }
    }

    void try_input(const std::string& input) {
        const auto test = oracle_.answered(input);
        if (!test) {
            return;
        }
        const Failure failure{*test, runner_.examine(program_, *test)};
        search.passed_generated |= passed(failure.run);
        if (is_wrong(failure) && oracle_.format().validity_of(*test) != Validity::invalid &&
            is_fair(oracle_, failure)) {
            start_from(failure);
        }
    }

    void start_from(const Failure& start) {
        ++starts_;
        Failure failure = shrink(oracle_, program_, start, deadlines_.shrinking);
        if (!search.failure || (has_cases() ? failure.minimal && failure.cases < search.failure->cases
                                            : failure.test.input_size() < search.failure->test.input_size())) {
            search.failure = std::move(failure);
        }
    }

    Oracle& oracle_;
    TaskRunner& runner_;
    const Executable& program_;
    Deadlines deadlines_;
    std::vector<std::string> varied_samples_;  // None without a grammar.
    std::set<Hash> seen_;
    std::vector<std::string> added_;  // Not tried yet.
    ByteSize added_bytes_;
    std::size_t group_size_ = fewest_screened;
    int starts_ = 0;
    bool ends_open_ = false;
};

}  // namespace

Search search_public_inputs(Oracle& oracle, const Executable& program, const std::vector<std::string>& known,
                            const Deadlines& deadlines) {
    Searcher searcher{oracle, program, deadlines};
    until_out_of_time([&] { searcher.run(known); });
    return searcher.search;
}

}  // namespace gavel::explain
