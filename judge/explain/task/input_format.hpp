// What the search needs of a kind of test: to generate, validate, shrink and show its inputs.
#pragma once

#include "judge/explain/task/task_facts.hpp"
#include "judge/explain/task/task_runner.hpp"

namespace gavel::explain {

using InputSize = problems::Grammar::Size;

// As a generator's mode.
[[nodiscard]] std::string_view name_of(InputSize size);

// `unchecked`: nothing objects, but no validator or written grammar vouches for it.
enum class Validity { invalid, unchecked, valid };

// The caller's side of shrinking.
struct Shrinking {
    const TestFiles& test;  // The simplest that fails so far, and its input. `take` moves both.
    const std::string& input;
    // Moves to the candidate if the program fails on it. A blind one was made without knowing the format.
    std::function<bool(const std::string& candidate, bool blind)> take;
    std::function<bool()> gives_up;
};

// Thread-safe, as far as its runner is.
class InputFormat {
public:
    virtual ~InputFormat() = default;

    [[nodiscard]] virtual bool can_generate() const = 0;
    // The same for the same seed. It has yet to be validated.
    [[nodiscard]] virtual std::optional<std::string> generate(std::uint64_t seed, InputSize size) = 0;

    [[nodiscard]] virtual bool can_validate() = 0;
    [[nodiscard]] virtual Validity validity_of(const TestFiles& test) = 0;

    [[nodiscard]] virtual bool has_authors_shrinker() const = 0;
    // Offers simpler inputs until the caller gives up. Returns whether it has offered all that it knows.
    [[nodiscard]] virtual bool shrink(const Shrinking& caller) = 0;

    // A long input in words.
    [[nodiscard]] virtual Message describe(std::string_view input) const = 0;
};

// For inputs that a program reads as text.
[[nodiscard]] std::unique_ptr<InputFormat> text_format(TaskRunner& runner, const TaskFacts& facts);
// For tests that are calls.
[[nodiscard]] std::unique_ptr<InputFormat> call_format(const TaskFacts& facts);

// The ways in which the calls end without a result: they throw, or return None or a number that is not finite. A
// solution that does so where it does in no test has been given arguments that its author never meant.
[[nodiscard]] std::set<std::string> refusals_in(std::string_view input, std::string_view report);

}  // namespace gavel::explain
