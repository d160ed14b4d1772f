#include "judge/pipeline/explain/search.hpp"

#include <algorithm>

namespace gavel::pipeline {
namespace {

constexpr std::size_t most_generated_inputs = 60;
// The same inputs for every program, so that the cache spares the generator and equal mistakes get equal
// counterexamples. Authors make their tests from small seeds, which these are not.
constexpr std::uint64_t first_search_seed = 0x9e3779b97f4a7c15;

// Shrinking finds a local minimum. When that has several cases, another start may need fewer.
int starts_worth_trying(const Witness& best) {
    return best.cases == 1 ? 1 : best.cases == 2 ? 3 : 10;
}

class Searcher {
public:
    Searcher(Lab& lab, const Executable& program) : lab_{lab}, program_{program} {}

    void run(const std::vector<std::string>& known, Lab::Duration until) {
        for (const std::string& input : known) {
            if (!is_done() && lab_.can_solve()) {
                if (const Specimen specimen = lab_.write(input); lab_.is_valid(specimen) && lab_.solve(specimen)) {
                    try_input(specimen);
                }
            }
        }
        const std::vector<Test>& tests = lab_.task().tests;
        for (const Test& test : tests) {
            if (!is_done() && test.info.sample) {
                try_input(lab_.load(test));
            }
        }
        for (std::size_t round = 0;
             round < most_generated_inputs && lab_.can_generate() && !is_done() && lab_.elapsed() < until; ++round) {
            const auto specimen = lab_.generate_once(first_search_seed + round, mode_of_round(round));
            // A generator that ignores its seed could repeat a hidden test.
            if (specimen && std::ranges::count(tests, hash_of_file(specimen->test.input), &Test::input) == 0) {
                search.passed_generated |= try_input(*specimen);
            }
        }
    }

    Search search;

private:
    [[nodiscard]] bool is_done() const { return search.witness && starts_ >= starts_worth_trying(*search.witness); }

    // Whether the program passes.
    bool try_input(const Specimen& specimen) {
        Examination run = lab_.examine(program_, specimen);
        if (!failed(run)) {
            return passed(run);
        }
        ++starts_;
        Witness witness = shrink(lab_, program_, {specimen, std::move(run)});
        if (!search.witness || (witness.minimal && witness.cases < search.witness->cases)) {
            search.witness = std::move(witness);
        }
        return false;
    }

    Lab& lab_;
    const Executable& program_;
    int starts_ = 0;
};

}  // namespace

Search search_public_inputs(Lab& lab, const Executable& program, const std::vector<std::string>& known,
                            Lab::Duration until) {
    Searcher searcher{lab, program};
    until_out_of_time([&] { searcher.run(known, until); });
    return searcher.search;
}

}  // namespace gavel::pipeline
