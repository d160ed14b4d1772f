#include "judge/service/explain/dossiers.hpp"

#include <algorithm>

#include "judge/model/json.hpp"
#include "judge/service/explain/grammars.hpp"
#include "judge/service/problems/catalogue.hpp"
#include "support/strings.hpp"

namespace gavel::service {
namespace {

constexpr ByteSize most_read_of_a_statement = mib(1);

std::shared_ptr<const pipeline::Dossier> compile_dossier(App& app, const Task& task) {
    auto dossier = std::make_shared<pipeline::Dossier>();
    const problems::Definition& definition = task.definition;
    if (definition.checker && definition.checker->interactive) {
        return dossier;
    }
    dossier->written = written_grammars_of(app, task);
    dossier->small_tests = small_tests_of(app, task);
    dossier->several_answers = lacks_a_checker(app, task);
    if (!definition.generator || !definition.shrinker) {
        if (const auto found = grammar_of(app, task)) {
            dossier->grammar = found->grammar;
        }
    }
    const auto fingerprint = [&](const Test& test) {
        const ByteSize size = size_of_content(app, test.input);
        return size > pipeline::Dossier::largest_small_test
                   ? test.input
                   : pipeline::fingerprint_of(read_content(app, test.input, size));
    };
    // Samples come first, and a hidden test that repeats one is no secret.
    std::set<Hash> samples;
    for (const Test& test : task.tests) {
        dossier->blank_answers |= trimmed(read_content(app, test.answer, kib(1))).empty();
        if (const Hash hash = fingerprint(test); !samples.contains(hash)) {
            (test.info.sample ? samples : dossier->hidden_inputs).insert(hash);
        }
    }
    return dossier;
}

}  // namespace

std::shared_ptr<const pipeline::Dossier> dossier_of(App& app, const ProblemId& problem, const Task& task) {
    return app.dossiers.get(problem, hash_of(encode(task)), [&] { return compile_dossier(app, task); });
}

bool lacks_a_checker(App& app, const Task& task) {
    return !task.definition.checker &&
           std::ranges::any_of(task.definition.statements, [&](const problems::Statement& statement) {
               return statement.format != problems::StatementFormat::pdf &&
                      pipeline::allows_several_answers(
                          read_content(app, task.files.at(statement.file), most_read_of_a_statement));
           });
}

}  // namespace gavel::service
