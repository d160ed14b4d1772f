#include "judge/explain/harden/solutions.hpp"

#include <algorithm>
#include <set>

#include "judge/explain/text/scanning.hpp"
#include "judge/model/language_profile.hpp"

namespace gavel::explain {
namespace {

constexpr int most_shared_builds = 4;

Build compile_text(TaskRunner& runner, Sources sources, std::string text) {
    sources.files.begin()->second = std::move(text);
    return runner.compile(sources);
}

std::set<int> lines_with_errors(std::string_view log, const std::string& file) {
    std::set<int> numbers;
    for (const std::string_view line : lines_of(log)) {
        if (holds(line, "error: ") || holds(line, "required from here") || holds(line, "constant expression")) {
            numbers.insert(number_after(line, file + ":"));
        }
    }
    return numbers;
}

// Mutations on the lines that the compiler refuses are moved out, to be compiled one by one.
void build_shared(TaskRunner& runner, MutatedSolution& solution) {
    for (int round = 0; round < most_shared_builds; ++round) {
        Build build = compile_text(runner, solution.sources, all_in_one(solution.text(), solution.shared));
        if (build.executable) {
            solution.original.program = std::make_shared<Executable>(std::move(*build.executable));
            return;
        }
        const std::set<int> refused = lines_with_errors(build.log, solution.sources.files.begin()->first);
        const auto moved = std::ranges::partition(
            solution.shared, [&](const Mutation& mutation) { return !refused.contains(mutation.line); });
        if (moved.empty()) {
            break;
        }
        solution.alone.insert(solution.alone.end(), moved.begin(), moved.end());
        solution.shared.erase(moved.begin(), moved.end());
    }
    solution.alone.insert(solution.alone.end(), solution.shared.begin(), solution.shared.end());
    solution.shared.clear();
}

}  // namespace

std::optional<MutatedSolution> mutate_solution(TaskRunner& runner, const problems::Program& program) {
    MutatedSolution solution{.name = program.name};
    const config::Language* language = nullptr;
    runner.use([&](Workbench& bench) {
        solution.sources = bench.sources(runner.task(), program);
        language = pipeline::language_of(solution.sources, bench.environment().languages);
    });
    if (solution.sources.files.size() != 1 || language == nullptr || !profile_of(language->icpc_code).has_mutants) {
        return std::nullopt;
    }
    Build plain = runner.compile(solution.sources);
    if (!plain.executable) {
        return std::nullopt;
    }
    solution.sources.language = plain.language;
    solution.original.program = std::make_shared<Executable>(std::move(*plain.executable));
    for (Mutation& mutation : mutations_of(solution.text())) {
        (mutation.form == Mutation::Form::alone ? solution.alone : solution.shared).push_back(std::move(mutation));
    }
    build_shared(runner, solution);
    return solution;
}

std::optional<Variant> compile_alone(TaskRunner& runner, const MutatedSolution& solution, const Mutation& mutation) {
    return variant_of(compile_text(runner, solution.sources, mutated(solution.text(), mutation)));
}

}  // namespace gavel::explain
