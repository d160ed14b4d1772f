#include "judge/pipeline/explain/shrinking.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "judge/pipeline/explain/cuts.hpp"

namespace gavel::pipeline {
namespace {

constexpr ByteSize largest_shrunk_input = mib(8);
constexpr ByteSize largest_divided_answer = kib(4);
// A failing step that waited for the full time limit would use up the budget, so a program that is out of time gets
// far less until the last step. The second of these is for one that is slow even on tiny inputs.
constexpr std::array short_limits{std::chrono::milliseconds{100}, std::chrono::milliseconds{500}};

bool is_out_of_time(const Examination& run) {
    return run.finding.verdict == Verdict::time_limit;
}

class Descent {
public:
    // Whatever fails under the full limits is recorded in `best` at once.
    Descent(Lab& lab, const Executable& program, Witness& best, std::chrono::milliseconds short_limit)
        : lab_{lab},
          program_{program},
          best_{best},
          short_limit_{short_limit},
          current_{best},
          input_{read_file(best.specimen.test.input)} {}

    // False when the simplest input that is slow turns out to pass, given the full time.
    bool run() {
        if (!descend()) {
            return true;
        }
        if (current_.specimen.test.input != best_.specimen.test.input) {
            current_.run = lab_.examine(program_, current_.specimen);
            if (!failed(current_.run)) {
                return false;
            }
            best_ = current_;
        }
        best_.minimal = true;
        best_.cases = count_cases();
        return true;
    }

private:
    // False when the shrinker fails.
    bool descend() {
        // Candidates that have just passed would mostly pass again, so after a small gain the search goes on from
        // the same place, and comes round to them last.
        std::size_t place = 0;
        while (list_cuts()) {
            const std::size_t size = input_.size();
            std::size_t tried = 0;
            while (tried < cuts_.size() && !take(apply_cut(input_, cuts_[(place + tried) % cuts_.size()]))) {
                ++tried;
            }
            if (tried == cuts_.size()) {
                return true;
            }
            const bool small_gain = 5 * input_.size() > 4 * size;
            place = small_gain ? (place + tried) % cuts_.size() : 0;
        }
        return false;
    }

    bool list_cuts() {
        const auto& shrinker = lab_.task().definition.shrinker;
        if (!shrinker) {
            cuts_ = generic_cuts(input_);
            return true;
        }
        const auto printed = lab_.ask(*shrinker, {}, current_.specimen.test.input);
        cuts_.clear();
        for (std::size_t at = 0, end = 0; printed && (end = printed->find('\0', at)) != std::string::npos;
             at = end + 1) {
            cuts_.push_back({{0, input_.size(), printed->substr(at, end - at)}});
        }
        return printed.has_value();
    }

    // Moves to the candidate if the program fails on it.
    bool take(std::string candidate) {
        const auto [seen, fresh] = answers_.try_emplace(hash_of(candidate));
        if (!fresh) {
            return false;
        }
        const Specimen specimen = lab_.write(candidate, &current_.specimen);
        // A shrinker's candidates are nearly all valid, so only those that fail are worth the validator's time.
        const bool trusted = lab_.task().definition.shrinker.has_value();
        if ((!trusted && !lab_.is_valid(specimen)) || !lab_.solve(specimen)) {
            return false;
        }
        const bool hurried = is_out_of_time(current_.run) || current_.run.outcome.cpu_time > short_limit_;
        const bool short_of_time = hurried && current_.run.finding.verdict != Verdict::wrong_answer &&
                                   current_.run.finding.verdict != Verdict::runtime_error;
        const auto limit = short_of_time ? std::optional{short_limit_} : std::nullopt;
        Examination run = lab_.examine(program_, specimen, limit);
        if (passed(run) && std::filesystem::file_size(specimen.test.answer) <= largest_divided_answer.bytes) {
            seen->second = read_file(specimen.test.answer);
        }
        // A program that fails by chance, as on uninitialised memory, should get an input on which it mostly does.
        if (!failed(run) || (trusted && !lab_.is_valid(specimen)) ||
            (run.outcome.cpu_time < short_limit_ / 2 && !is_out_of_time(run) &&
             !failed(lab_.examine(program_, specimen, limit)))) {
            return false;
        }
        input_ = std::move(candidate);
        current_ = {specimen, std::move(run)};
        if (!limit || !is_out_of_time(current_.run)) {
            best_ = current_;
        }
        return true;
    }

    // No format is known, but an input of two cases has the answers of two passing candidates, one after the other.
    [[nodiscard]] int count_cases() const {
        if (std::filesystem::file_size(best_.specimen.test.answer) > largest_divided_answer.bytes) {
            return 1;
        }
        std::vector<std::string> parts;
        parts.reserve(cuts_.size());
        for (const Cut& cut : cuts_) {
            parts.push_back(answers_.at(hash_of(apply_cut(input_, cut))));
        }
        return count_parts(read_file(best_.specimen.test.answer), parts);
    }

    Lab& lab_;
    const Executable& program_;
    Witness& best_;
    std::chrono::milliseconds short_limit_;
    Witness current_;
    std::string input_;
    std::vector<Cut> cuts_;
    std::map<Hash, std::string> answers_;  // Of every candidate so far; empty unless the program passed it.
};

}  // namespace

Witness shrink(Lab& lab, const Executable& program, Witness witness) {
    const problems::Definition& definition = lab.task().definition;
    if (!lab.can_solve() || (!definition.shrinker && definition.validators.empty()) ||
        std::filesystem::file_size(witness.specimen.test.input) > largest_shrunk_input.bytes) {
        return witness;
    }
    until_out_of_time([&] {
        witness.only_slow = std::ranges::none_of(
            short_limits, [&](auto short_limit) { return Descent{lab, program, witness, short_limit}.run(); });
    });
    return witness;
}

int count_parts(std::string_view whole, const std::vector<std::string>& parts) {
    std::vector<int> most(whole.size() + 1, -1);
    most.front() = 0;
    for (std::size_t at = 0; at < whole.size(); ++at) {
        for (const std::string& part : parts) {
            if (most[at] >= 0 && !part.empty() && whole.substr(at).starts_with(part)) {
                most[at + part.size()] = std::max(most[at + part.size()], most[at] + 1);
            }
        }
    }
    return std::max(most.back(), 1);
}

}  // namespace gavel::pipeline
