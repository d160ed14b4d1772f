// What is known of one revision of a task, and what runs on it have shown. All work on that revision shares it.
#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "judge/model/task.hpp"
#include "problems/calls/rules/call_rules.hpp"
#include "problems/grammar/grammar.hpp"

namespace gavel::explain {

// Thread-safe, and bounded: it forgets everything when it is full.
class ResultCache {
public:
    using Value = std::optional<std::string>;

    // What `work` gave for this question before, or else gives now.
    [[nodiscard]] Value recall(const std::vector<std::string>& question, const std::function<Value()>& work);
    [[nodiscard]] bool knows(const std::vector<std::string>& question);
    [[nodiscard]] bool decide(const std::vector<std::string>& question, const std::function<bool()>& work);

private:
    std::mutex mutex_;
    std::map<Hash, Value> known_;
    std::size_t bytes_ = 0;
};

struct TaskFacts {
    // Tests up to this size serve to try the package's programs.
    static constexpr ByteSize largest_small_test = kib(256);

    std::optional<problems::Grammar> grammar;  // Generates and shrinks, where the package has no tool for that.
    std::vector<problems::Grammar> written;    // The admin's or the author's, which validate.
    std::vector<Test> small_tests;             // Smallest first.
    std::set<Hash> hidden_inputs;              // Each one's hash and, if it is small, its fingerprint_of().
    bool several_answers = false;              // The statement allows them, and there is no checker to accept them.
    bool blank_answers = false;                // Some test expects nothing to be printed.
    std::optional<problems::calls::CallRules> calls;  // In place of the grammars, where tests are calls.
    std::set<std::string> refusals;                   // The refusals_in() those tests.
    mutable ResultCache results;

    [[nodiscard]] bool is_hidden_test(std::string_view input) const;
    // A short input may equal a hidden test by chance, and is then as free to show as any. A long one has been copied,
    // as by a generator that ignores its seed.
    [[nodiscard]] bool would_give_away(std::string_view input) const;
    // At most so many, spread over the sizes.
    [[nodiscard]] std::vector<const Test*> some_small_tests(std::size_t most) const;
};

// The same for inputs that differ only in white space.
[[nodiscard]] Hash fingerprint_of(std::string_view input);

// Whether a statement tells programs to print any one of several answers.
[[nodiscard]] bool allows_several_answers(std::string_view statement);

}  // namespace gavel::explain
