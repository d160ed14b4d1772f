#include "judge/service/problems/revisions/editing_steps.hpp"

#include <algorithm>

namespace gavel::service {

void set_title(problems::Definition& definition, std::string_view title) {
    for (problems::Statement& statement : definition.statements) {
        if (statement.title == definition.title) {
            statement.title = title;
        }
    }
    definition.title = title;
}

void put_statement(problems::Definition& definition, const problems::Statement& statement) {
    const auto old = std::ranges::find(definition.statements, statement.language, &problems::Statement::language);
    if (old == definition.statements.end()) {
        definition.statements.push_back(statement);
    } else {
        *old = {statement.language, old->title, statement.format, statement.file};
    }
}

void put_solution(problems::Definition& definition, const problems::Solution& solution) {
    std::erase_if(definition.solutions, [&](const problems::Solution& old) {
        return old.folder == solution.folder && old.program.name == solution.program.name;
    });
    definition.solutions.push_back(solution);
}

void set_comparison_flags(ProblemState& state, const std::vector<std::string>& flags) {
    state.task.definition.checker_args = flags;
    for (Test& test : state.task.tests) {
        test.info.checker_args = flags;
    }
    for (HeldTest& held : state.held) {
        held.test.info.checker_args = flags;
    }
}

void set_sample(problems::TestInfo& test, bool sample, const problems::Definition& definition) {
    test.sample = sample;
    if (!sample && test.group.empty() && !definition.groups.empty()) {
        test.group = definition.groups.back().name;
    }
}

void put_samples_first(std::vector<Test>& tests) {
    std::vector<Test> secret;
    std::ranges::copy_if(tests, std::back_inserter(secret), [](const Test& test) { return !test.info.sample; });
    std::erase_if(tests, [](const Test& test) { return !test.info.sample; });
    std::ranges::move(secret, std::back_inserter(tests));
}

}  // namespace gavel::service
