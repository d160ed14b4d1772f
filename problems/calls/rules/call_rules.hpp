// What holds in every test of a problem whose tests are calls, and new tests that keep to it. Pure: it runs nothing.
#pragma once

#include <functional>
#include <memory>

#include "problems/calls/interface.hpp"
#include "problems/calls/notation.hpp"
#include "problems/grammar/inference.hpp"

namespace gavel::problems::calls {

struct Usage;

// Immutable, cheap to copy, and safe to share between threads. Inputs are lines in the notation.
class CallRules {
public:
    // Tests that do not parse are left out. A key of the bounds starts with its function, as in "top.k.max".
    CallRules(std::span<const Grammar::Test> tests, const Interface& interface, const GivenBounds& bounds = {});

    // A heading for each function or method, with the rules of its arguments below it.
    [[nodiscard]] std::vector<InputRule> in_words() const;
    [[nodiscard]] std::set<std::string> used_bounds() const;
    // Whether some test keeps an object or a value from one line to the next.
    [[nodiscard]] bool has_state() const;

    // Whether each line is called as in the tests, with arguments that keep the rules.
    [[nodiscard]] bool allows(std::string_view input) const;
    // The same for the same seed, and empty if this seed found none. It has no text that is one hidden test's own.
    [[nodiscard]] std::optional<std::string> generate(std::uint64_t seed, Grammar::Size size,
                                                      Grammar::Values values = Grammar::Values::any) const;
    // Offers `attempt` inputs that it allows, each simpler than the last that failed, until none is left or it says
    // stop. Returns the last that failed.
    [[nodiscard]] std::string shrink(std::string_view input,
                                     const std::function<Grammar::Trial(const std::string&)>& attempt) const;

private:
    std::shared_ptr<const Usage> usage_;
};

}  // namespace gavel::problems::calls
