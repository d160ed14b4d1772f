// The grammar of a problem's input: the admin's, else the package's, else one inferred from the tests. For admins and
// the judge's own use, since it tells of hidden tests.
#pragma once

#include <boost/describe/enum.hpp>

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "judge/model/problem.hpp"
#include "judge/model/user.hpp"
#include "judge/service/app.hpp"
#include "judge/service/problems/ownership.hpp"
#include "problems/calls/rules/call_rules.hpp"
#include "problems/grammar/inference.hpp"

namespace gavel::service {

BOOST_DEFINE_ENUM_CLASS(GrammarOrigin, admin, package, inferred)

struct InputGrammar {
    problems::Grammar grammar;
    GrammarOrigin origin = GrammarOrigin::inferred;
};

// The tests that are small enough to try programs and grammars on, smallest first.
[[nodiscard]] std::vector<Test> small_tests_of(App& app, const Task& task);

// The admin's or the package's, less any that accepts none of the small tests.
[[nodiscard]] std::vector<problems::Grammar> written_grammars_of(App& app, const Task& task);

// Inference runs once for each set of tests, and takes seconds when they are large. A refusal says why nothing fits.
[[nodiscard]] InputGrammar grammar_of(App& app, const Task& task);
// Whether grammar_of() will answer at once.
[[nodiscard]] bool is_grammar_at_hand(App& app, const Task& task);

// What takes a grammar's place where the tests are calls. Of more than a MiB of tests, the largest are left out.
[[nodiscard]] problems::calls::CallRules call_rules_of(App& app, const Task& task);

struct InferredRules {
    std::string checktestdata;  // For calls, only a record of the words.
    std::vector<problems::InputRule> in_words;
    std::set<std::string> used_bounds;  // Of the problem's input_bounds.
};
BOOST_DESCRIBE_STRUCT(InferredRules, (), (checktestdata, in_words, used_bounds))

// What the tests and the teacher's bounds suggest, whether or not a grammar is written.
[[nodiscard]] InferredRules inferred_rules(App& app, const Task& task);

struct SavedGrammar {
    std::size_t rejected = 0;  // Of the tests.
    std::optional<Message> warning;
};

// Releases the held tests that it allows and the solution passes. Refuses text that does not parse, that accepts none
// of the tests, or that is too slow to make an input.
[[nodiscard]] SavedGrammar set_grammar(App& app, const Viewer& admin, const EditableProblem& problem,
                                       std::string_view checktestdata);
// Saves the inferred rules in the same way, as a teacher has found that they are the statement's.
void confirm_rules(App& app, const Viewer& admin, const EditableProblem& problem);
[[nodiscard]] bool are_rules_confirmed(const problems::Definition& definition);
// Goes back to the package's grammar, or to inference.
void unset_grammar(App& app, const Viewer& admin, const EditableProblem& problem);

}  // namespace gavel::service
