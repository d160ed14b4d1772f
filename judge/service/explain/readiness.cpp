#include "judge/service/explain/readiness.hpp"

#include <algorithm>

#include "judge/explain/task/oracle.hpp"
#include "judge/pipeline/compile/other_files.hpp"
#include "judge/service/access.hpp"
#include "judge/service/explain/grammars.hpp"
#include "judge/service/explain/task_facts.hpp"
#include "judge/service/problems/catalogue.hpp"
#include "judge/service/problems/revisions/revisions.hpp"
#include "judge/store/submissions.hpp"

namespace gavel::service {
namespace {

constexpr int most_considered_submissions = 50;

bool is_truly_accepted(const Submission& submission) {
    return submission.verdict == Verdict::accepted && !submission.overridden && !submission.ignored;
}

bool has_file(const Task& task, const Hash& content) {
    return std::ranges::any_of(task.files, [&](const auto& file) { return file.second == content; });
}

// A package's program compiles all of its sources, so those that a submission's build passes over are left out.
SourceFiles files_to_keep(const Source& source, const std::string& lone_name, const config::Language& language) {
    pipeline::Sources sources{.files = {{source.name.empty() ? lone_name : source.name, source.bytes}}};
    pipeline::put_other_files_back(sources, language, source.others, {});
    for (const std::string& name : sources.uncompiled) {
        sources.files.erase(name);
    }
    return sources.files;
}

// The newest in the language that starts most quickly.
std::optional<Submission> suggest_solution(App& app, const Viewer& viewer, const Problem& problem, const Task& task) {
    std::optional<Submission> best;
    ByteSize least_memory;
    RightsReader reader{app, viewer};
    for (Submission& submission : store::find_submissions(
             app.db(), {.problem = problem.id, .verdict = Verdict::accepted}, most_considered_submissions)) {
        const config::Language* language = config::find_language(app.environment.languages, submission.language);
        const Rights rights = reader.rights_to(submission);
        if (rights.source && rights.verdict && rights.name && is_truly_accepted(submission) && language != nullptr &&
            language->installed && (!best || language->extra_memory < least_memory) &&
            !has_file(task, hash_of(store::load_source(app.db(), submission.id).bytes))) {
            least_memory = language->extra_memory;
            best = std::move(submission);
        }
    }
    return best;
}

Readiness find_gap(App& app, const Task& task) {
    using enum Readiness::Gap;
    const problems::Definition& definition = task.definition;
    if (definition.code_tests != problems::CodeTests::none) {
        return {code_tests, say("Students get no new failing input: the tests are pieces of code."),
                say("For that, write the exercise with calls as its tests.")};
    }
    const std::size_t solutions = explain::right_solutions(task, app.environment.languages).size();
    if (definition.output_only) {
        return {none, say("Students have the inputs, and see what each of their outputs earns.")};
    }
    if (is_led_by_checker(definition)) {
        return {interactor, say("Students see their program's dialogue on a sample, and the line of a crash.")};
    }
    if (solutions == 0) {
        return {solution,
                say("Students see the line of a crash, but no new failing input: the problem has no right solution."),
                say("Choose an accepted submission as the right solution.")};
    }
    if (lacks_a_checker(app, task)) {
        return {checker,
                say("Wrong answers get no failing input: the statement allows several answers, and the problem has no "
                    "checker."),
                say("Add a checker, or make the statement ask for one particular answer.")};
    }
    if (definition.calls) {
        return {none, say("Students get a small failing call, modelled on the tests. It may break a rule that only the "
                          "statement gives.")};
    }
    if (!definition.generator && is_grammar_at_hand(app, task) &&
        !unless_refused([&] { return grammar_of(app, task); })) {
        return {grammar, say("Students get no new failing input: no grammar could be inferred from the tests."),
                say("Write the grammar of the input.")};
    }
    if (definition.validators.empty() && written_grammars_of(app, task).empty()) {
        return {validator,
                say("Students get a small failing input, modelled on the tests. It may break a rule that only the "
                    "statement gives."),
                say("Check the grammar of the input, and save it.")};
    }
    const Message ability = say("Students get a small failing input that is known to be valid.");
    if (solutions == 1) {
        return {second_solution, ability, say("Add a second right solution, so that two must agree on each answer.")};
    }
    return {none, ability};
}

}  // namespace

Readiness readiness_of(App& app, const Viewer& viewer, const Problem& problem) {
    const auto task = task_of(app, problem.id);
    Readiness readiness = find_gap(app, *task);
    if (readiness.gap == Readiness::Gap::solution || readiness.gap == Readiness::Gap::second_solution) {
        readiness.suggested = suggest_solution(app, viewer, problem, *task);
    }
    if (readiness.gap == Readiness::Gap::solution && !readiness.suggested) {
        readiness.next_step = say("Submit a right solution. Once one is accepted, you can choose it here.");
    }
    return readiness;
}

void adopt_solution(App& app, const Viewer& admin, const EditableProblem& problem, SubmissionId id) {
    const auto submission = store::find_submission(app.db(), id);
    if (!submission || submission->problem != problem.id || !is_truly_accepted(*submission) ||
        !rights_to(app, admin, *submission).source) {
        throw bad_input("Submission {0} is no accepted solution of this problem.", number(id));
    }
    const config::Language* language = config::find_language(app.environment.languages, submission->language);
    if (language == nullptr || !language->installed) {
        throw bad_input("The language of submission {0} is not installed here.", number(id));
    }
    const Source source = store::load_source(app.db(), id);
    const std::string name =
        fmt::format("submission{}{}", number(id), source.others.empty() ? language->extensions.front() : "");
    std::map<std::string, Hash> files;
    for (const auto& [path, bytes] : files_to_keep(source, name, *language)) {
        files[path] = store_bytes(app, bytes, admin.now);
    }
    const std::string action = fmt::format("problem explanations {} --solution {}", problem.id, number(id));
    revise_problem(app, admin, problem, action, [&](ProblemState& next) {
        auto& solutions = next.task.definition.solutions;
        if (std::ranges::none_of(solutions, [&](const auto& solution) { return solution.program.name == name; })) {
            problems::Program program{
                .name = name, .language = source.others.empty() ? "" : source.language, .entry_point = source.name};
            for (const auto& [path, hash] : files) {
                program.files[path] = add_edited_file(next.task, path, hash);
            }
            solutions.push_back({program, "accepted"});
        }
    });
}

}  // namespace gavel::service
