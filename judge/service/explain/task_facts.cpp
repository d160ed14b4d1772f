#include "judge/service/explain/task_facts.hpp"

#include <algorithm>

#include "judge/explain/task/input_format.hpp"
#include "judge/model/json.hpp"
#include "judge/service/explain/grammars.hpp"
#include "judge/service/problems/catalogue.hpp"
#include "support/strings.hpp"

namespace gavel::service {
namespace {

constexpr ByteSize most_read_of_a_statement = mib(1);
constexpr ByteSize most_read_of_a_report = kib(256);

std::shared_ptr<const explain::TaskFacts> gather_facts(App& app, const Task& task) {
    auto facts = std::make_shared<explain::TaskFacts>();
    const problems::Definition& definition = task.definition;
    if (is_led_by_checker(definition)) {
        return facts;
    }
    facts->written = written_grammars_of(app, task);
    facts->small_tests = small_tests_of(app, task);
    facts->several_answers = lacks_a_checker(app, task);
    if (definition.calls) {
        facts->calls = call_rules_of(app, task);
        for (const Test& test : facts->small_tests) {
            facts->refusals.merge(
                explain::refusals_in(read_content(app, test.input, explain::TaskFacts::largest_small_test),
                                     read_content(app, test.answer, most_read_of_a_report)));
        }
    } else if (!definition.generator || !definition.shrinker) {
        if (const auto found = unless_refused([&] { return grammar_of(app, task); })) {
            facts->grammar = found->grammar;
        }
    }
    const auto fingerprint = [&](const Test& test) {
        const ByteSize size = size_of_content(app, test.input);
        return size > explain::TaskFacts::largest_small_test
                   ? test.input
                   : explain::fingerprint_of(read_content(app, test.input, size));
    };
    // Samples come first, and a hidden test that repeats one is no secret.
    std::set<Hash> samples;
    for (const Test& test : task.tests) {
        facts->blank_answers |= trimmed(read_content(app, test.answer, kib(1))).empty();
        if (const Hash hash = fingerprint(test); !samples.contains(hash)) {
            (test.info.sample ? samples : facts->hidden_inputs).insert(hash);
        }
    }
    return facts;
}

}  // namespace

std::shared_ptr<const explain::TaskFacts> task_facts_of(App& app, const ProblemId& problem, const Task& task) {
    return app.task_facts.get(problem, hash_of(encode(task)), [&] { return gather_facts(app, task); });
}

bool lacks_a_checker(App& app, const Task& task) {
    return !task.definition.checker &&
           std::ranges::any_of(task.definition.statements, [&](const problems::Statement& statement) {
               return statement.format != problems::StatementFormat::pdf &&
                      explain::allows_several_answers(
                          read_content(app, task.files.at(statement.file), most_read_of_a_statement));
           });
}

}  // namespace gavel::service
