#include "judge/service/explain/grammars.hpp"

#include <algorithm>
#include <set>

#include "judge/explain/task/task_facts.hpp"
#include "judge/model/json.hpp"
#include "judge/pipeline/package/tools.hpp"
#include "judge/service/problems/catalogue.hpp"
#include "judge/service/problems/revisions/revisions.hpp"
#include "judge/service/problems/test_trials.hpp"
#include "support/command_hint.hpp"

namespace gavel::service {
namespace {

// Of the tests that are read at once. Past it, the largest are left out.
constexpr ByteSize most_inferred_from{problems::Grammar::most_inferred};
constexpr ByteSize most_inferred_at_once = mib(1);
constexpr const char* inference_file = "inference.json";
constexpr std::string_view confirmed_file = "confirmed.ctd";

struct CachedInference {
    InferredRules rules;
    std::optional<Message> failure;
};
BOOST_DESCRIBE_STRUCT(CachedInference, (), (rules, failure))

struct SizedTest {
    const Test* test;
    ByteSize size;
};

std::vector<SizedTest> tests_by_size(App& app, const Task& task) {
    std::vector<SizedTest> tests;
    tests.reserve(task.tests.size());
    for (const Test& test : task.tests) {
        tests.push_back({&test, size_of_content(app, test.input)});
    }
    std::ranges::sort(tests, {}, [](const SizedTest& sized) { return std::pair{sized.size, sized.test}; });
    return tests;
}

std::vector<SizedTest> tests_within(App& app, const Task& task, ByteSize total) {
    std::vector<SizedTest> tests = tests_by_size(app, task);
    ByteSize sum;
    tests.erase(std::ranges::find_if(tests, [&](const SizedTest& test) { return (sum = sum + test.size) > total; }),
                tests.end());
    return tests;
}

// The result depends on the code that infers, too.
Hash inference_key(const Task& task) {
    static const auto built = std::filesystem::last_write_time("/proc/self/exe").time_since_epoch().count();
    std::vector<std::string> parts{"grammar", GAVEL_VERSION, std::to_string(built),
                                   encode(task.definition.input_bounds)};
    for (const Test& test : task.tests) {
        parts.push_back((test.info.sample ? "sample " : "") + test.input.hex);
    }
    return pipeline::key_of(parts);
}

// Gives `infer` the smallest tests, up to that total.
template <typename Infer>
auto infer_from_tests(App& app, const Task& task, ByteSize total, const Infer& infer) {
    const std::vector<SizedTest> chosen = tests_within(app, task, total);
    std::vector<std::string> inputs;
    std::vector<problems::Grammar::Test> tests;
    inputs.reserve(chosen.size());
    tests.reserve(chosen.size());
    for (const auto& [test, size] : chosen) {
        tests.push_back({inputs.emplace_back(read_content(app, test->input, size)), test->info.sample});
    }
    return infer(tests);
}

CachedInference infer_grammar(App& app, const Task& task) {
    try {
        const auto found = infer_from_tests(app, task, most_inferred_from, [&](const auto& tests) {
            return problems::infer_rules(tests, task.definition.input_bounds);
        });
        return {{found.grammar.text(), found.rules, found.used_bounds}};
    } catch (const Refused& error) {
        return {.failure = error.refusal};
    }
}

void refuse_calls(const Task& task) {
    if (task.definition.calls) {
        throw bad_input("The tests are calls, so there is no grammar. Their rules are in the problem's editor{0}.",
                        command_hint("gavel problem rules"));
    }
}

void save_admin_grammar(App& app, const Viewer& admin, const EditableProblem& problem, std::string_view checktestdata,
                        std::string_view file, std::string_view action) {
    const Hash stored = store_bytes(app, checktestdata, admin.now);
    const auto apply = [&](Task& task) { task.definition.admin_grammar = add_edited_file(task, file, stored); };
    ProblemState edited = state_of(app, problem.id);
    apply(edited.task);
    const TestTrials trials = retry_held_tests(app, edited, admin.now);
    revise_problem(app, admin, problem, action, [&](ProblemState& next) {
        apply(next.task);
        take_trials(next, trials);
    });
}

}  // namespace

std::vector<Test> small_tests_of(App& app, const Task& task) {
    std::vector<Test> small;
    for (const auto& [test, size] : tests_by_size(app, task)) {
        if (size <= explain::TaskFacts::largest_small_test) {
            small.push_back(*test);
        }
    }
    return small;
}

std::vector<problems::Grammar> written_grammars_of(App& app, const Task& task) {
    const auto read = [&](const Hash& hash) { return read_content(app, hash, explain::TaskFacts::largest_small_test); };
    std::vector<problems::Grammar> grammars = pipeline::written_grammars(task, read);
    if (!grammars.empty() && task.definition.admin_grammar.empty()) {
        const std::vector<Test> tests = small_tests_of(app, task);
        std::erase_if(grammars, [&](const problems::Grammar& grammar) {
            return !tests.empty() && std::ranges::all_of(tests, [&](const Test& test) {
                return grammar.fault_in(read(test.input)).has_value();
            });
        });
    }
    return grammars;
}

problems::calls::CallRules call_rules_of(App& app, const Task& task) {
    return infer_from_tests(app, task, most_inferred_at_once, [&](const auto& tests) {
        return problems::calls::CallRules{tests, task.definition.calls.value(), task.definition.input_bounds};
    });
}

InputGrammar grammar_of(App& app, const Task& task) {
    refuse_calls(task);
    if (const auto written = written_grammars_of(app, task); !written.empty()) {
        return InputGrammar{written.front(),
                            task.definition.admin_grammar.empty() ? GrammarOrigin::package : GrammarOrigin::admin};
    }
    return InputGrammar{problems::Grammar::parse(inferred_rules(app, task).checktestdata)};
}

InferredRules inferred_rules(App& app, const Task& task) {
    if (task.definition.code_tests != problems::CodeTests::none) {
        throw bad_input("Students get no new failing input: the tests are pieces of code.");
    }
    if (task.definition.calls) {
        const auto rules = call_rules_of(app, task);
        const auto words = rules.in_words();
        return {encode(words), words, rules.used_bounds()};
    }
    const auto entry = app.cache().find_or_make(inference_key(task), [&](const std::filesystem::path& draft) {
        write_file(draft / inference_file, encode(infer_grammar(app, task)));
        return true;
    });
    auto inference = decode<CachedInference>(read_file(entry.value().path / inference_file));
    if (inference.failure) {
        throw Refused{{*inference.failure}};
    }
    return std::move(inference.rules);
}

bool is_grammar_at_hand(App& app, const Task& task) {
    return task.definition.calls || app.cache().find(inference_key(task)) || !written_grammars_of(app, task).empty() ||
           tests_within(app, task, most_inferred_at_once).size() == task.tests.size();
}

SavedGrammar set_grammar(App& app, const Viewer& admin, const EditableProblem& problem,
                         std::string_view checktestdata) {
    const auto task = task_of(app, problem.id);
    refuse_calls(*task);
    const problems::Grammar grammar = problems::Grammar::parse(checktestdata);
    if (grammar.is_too_slow()) {
        throw Refused{refuse(Refusal::Kind::too_large,
                             "The grammar takes too long to make even a small input. Shorten its regular "
                             "expressions, or put each ASSERT right after the value that it is about.")};
    }
    const std::vector<SizedTest> tests = tests_within(app, *task, most_inferred_from);
    std::optional<Message> first_fault;
    std::size_t rejected = 0;
    for (const auto& [test, size] : tests) {
        if (const auto fault = grammar.fault_in(read_content(app, test->input, size)); fault && rejected++ == 0) {
            first_fault = say("{0}: {1}", test->info.name, *fault);
        }
    }
    if (first_fault && rejected == tests.size()) {
        throw bad_input("The grammar accepts none of the tests. {0}", *first_fault);
    }
    save_admin_grammar(app, admin, problem, checktestdata, "grammar.ctd",
                       fmt::format("problem spec {} --set", problem.id));
    return first_fault ? SavedGrammar{rejected, say("The grammar is saved, but rejects {0} of the {1} tests. {2}",
                                                    rejected, tests.size(), *first_fault)}
                       : SavedGrammar{};
}

void confirm_rules(App& app, const Viewer& admin, const EditableProblem& problem) {
    const auto task = task_of(app, problem.id);
    if (has_written_rules(task->definition)) {
        throw Refused{
            refuse(Refusal::Kind::conflict, "The rules of this problem's input are written or confirmed already.")};
    }
    save_admin_grammar(app, admin, problem, inferred_rules(app, *task).checktestdata, confirmed_file,
                       fmt::format("problem rules {} --confirm", problem.id));
}

bool are_rules_confirmed(const problems::Definition& definition) {
    return definition.admin_grammar.ends_with(confirmed_file);
}

void unset_grammar(App& app, const Viewer& admin, const EditableProblem& problem) {
    revise_problem(app, admin, problem, fmt::format("problem spec {} --unset", problem.id),
                   [](ProblemState& next) { next.task.definition.admin_grammar.clear(); });
}

}  // namespace gavel::service
