#include "judge/service/problems/reference.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "judge/pipeline/workbench.hpp"
#include "judge/service/problems/revisions/editing_steps.hpp"
#include "judge/service/problems/revisions/revisions.hpp"
#include "judge/service/problems/solutions.hpp"
#include "judge/store/contents.hpp"
#include "support/strings.hpp"

namespace gavel::service {
namespace {

// How many times the limit a solution gets, while it is being timed.
constexpr int time_allowance = 3;

Message why_failed(const problems::Program& program, const TestResult& test, std::chrono::milliseconds limit) {
    switch (test.verdict) {
        case Verdict::wrong_answer:
            return say("The solution {0} gives another answer: {1}", program.name, test.detail);
        case Verdict::time_limit:
            return say("The solution {0} needs far more than the time limit of {1} ms.", program.name, limit.count());
        case Verdict::memory_limit:
            return say("The solution {0} runs out of memory.", program.name);
        case Verdict::output_limit:
            return say("The solution {0} prints more than the output limit.", program.name);
        default:
            return say("The solution {0} crashes: {1}", program.name, test.detail);
    }
}

void check_source(const App& app, const Source& source) {
    const config::Language* language = config::find_language(app.environment.languages, source.language);
    if (language == nullptr || !language->installed) {
        throw bad_input("The language {0} is not installed on this server.", source.language);
    }
    if (trimmed(source.bytes).empty()) {
        throw bad_input("Paste a solution first.");
    }
    if (source.bytes.size() > app.settings.limits.source.bytes) {
        throw Refused{refuse(Refusal::Kind::too_large, "A solution may have at most {0} KiB.",
                             app.settings.limits.source.bytes / kib(1).bytes)};
    }
}

void put_solver(const App& app, Task& task, const std::string& language, const Hash& source) {
    problems::Definition& definition = task.definition;
    const std::string extension = config::extension_of(app.languages, language);
    // One that was pasted earlier is a draft of this one. A package's stays among the accepted solutions.
    if (definition.solver) {
        std::erase_if(definition.solutions, [&](const problems::Solution& old) {
            return old.program.files == definition.solver->files && is_edited(old.program.files.begin()->second);
        });
    }
    const std::string name = "solution" + extension;
    definition.solver = {.name = name, .files = {{name, add_edited_file(task, name, source)}}, .language = language};
    put_solution(definition, {.program = *definition.solver, .folder = "accepted"});
}

void check_compiles(App& app, Task task) {
    task.tests.clear();
    const Result result = app.slots.borrow()->judge(task, task.definition.solver.value());
    if (result.verdict == Verdict::compile_error) {
        throw bad_input("The solution does not compile:\n{0}", result.compile_log);
    }
}

// What a new solution made of one test.
struct SolvedTest {
    Test test;
    bool judged = false;  // So far.
    SolutionRun run;
};

void write_answer(App& app, const Task& task, SolvedTest& solved, Time now) {
    const TemporaryDirectory folder = app.cache().workspace();
    const std::vector answer{folder.path() / "answer"};
    pipeline::Pipeline::Complaint complaint;
    write_chunks(answer.front(), [&](const ChunkSink& sink) {
        const auto slot = app.slots.borrow();
        complaint = slot->solve(task, slot->workbench().data(solved.test.input).path, sink);
    });
    if (complaint) {
        solved.run.failure = say("The solution cannot answer it: {0}", *complaint);
    } else {
        solved.test.answer = store::put_contents(app.db(), answer, now).front();
    }
}

std::map<std::string, SolvedTest> solve_tests(App& app, const ProblemState& state, bool rewrite, Time now) {
    std::map<std::string, SolvedTest> solved;
    std::vector<Test> answered;
    const auto add = [&](const Test& test, bool judged) {
        SolvedTest& one = solved[test.info.name] = {test, judged};
        if (rewrite || test.answer.hex.empty()) {
            write_answer(app, state.task, one, now);
        }
        if (!one.run.failure) {
            answered.push_back(one.test);
        } else if (judged) {
            throw bad_input("Nothing is changed, because of the test {0}. {1}", test.info.name, *one.run.failure);
        }
    };
    for (const Test& test : state.task.tests) {
        add(test, true);
    }
    for (const HeldTest& held : state.held) {
        add(held.test, false);
    }
    const auto runs = try_solution(app, state.task, state.task.definition.solver.value(), answered);
    for (auto run = runs.begin(); const Test& test : answered) {
        SolvedTest& one = solved.at(test.info.name);
        one.run = *run++;
        if (one.judged && one.run.failure && !one.run.only_slow) {
            throw bad_input("Nothing is changed, because of the test {0}. {1}", test.info.name, *one.run.failure);
        }
    }
    return solved;
}

// Someone else may have changed tests meanwhile. Those stay as they are.
void take_answers(ProblemState& state, const std::map<std::string, SolvedTest>& solved) {
    state.solution_times.clear();
    const auto take = [&](Test& test) -> const SolutionRun* {
        const auto found = solved.find(test.info.name);
        if (found == solved.end() || found->second.test.input != test.input) {
            return nullptr;
        }
        test.answer = found->second.test.answer;
        found->second.run.note_time(state.solution_times, test);
        return &found->second.run;
    };
    std::ranges::for_each(state.task.tests, take);
    for (HeldTest& held : std::exchange(state.held, {})) {
        const SolutionRun* run = take(held.test);
        if (run != nullptr && !run->failure) {
            state.task.tests.push_back(held.test);
        } else {
            state.held.push_back({held.test, run != nullptr ? *run->failure : held.reason});
        }
    }
}

}  // namespace

const problems::Program* reference_of(const App& app, const problems::Definition& definition) {
    if (definition.solver) {
        return &*definition.solver;
    }
    const auto first = std::ranges::find_if(definition.solutions, [&](const problems::Solution& solution) {
        return solution.folder == "accepted" && !why_not_runnable(app, solution.program);
    });
    return first == definition.solutions.end() ? nullptr : &first->program;
}

std::vector<SolutionRun> try_solution(App& app, Task task, const problems::Program& program,
                                      std::span<const Test> tests) {
    std::vector<SolutionRun> runs(tests.size());
    if (tests.empty()) {
        return runs;
    }
    problems::Definition& definition = task.definition;
    const auto limit = definition.time_limit.value();
    // A solver that claims no verdict only makes answers, and may take its time and room.
    const bool has_limits = std::ranges::any_of(
        definition.solutions, [&](const auto& solution) { return solution.program.files == program.files; });
    definition.time_limit = limit * time_allowance;
    task.tests.assign(tests.begin(), tests.end());
    const Result result = app.slots.borrow()->judge(task, program, {.coverage = pipeline::Coverage::every_test});
    for (auto run = runs.begin(); const TestResult& test : result.tests) {
        if (test.verdict == Verdict::accepted) {
            run->time = weighted_time(app, {.language = result.language, .time = test.time});
            run->only_slow = has_limits && run->time > limit;
            if (run->only_slow) {
                run->failure = say("The solution {0} needs {1} ms, and the time limit is {2} ms.", program.name,
                                   run->time->count(), limit.count());
            }
        } else if (test.verdict == Verdict::wrong_answer || (has_limits && test.verdict != Verdict::judge_error)) {
            run->failure = why_failed(program, test, limit);
        }
        ++run;
    }
    return runs;
}

OrRefusal<> set_solution(App& app, const Viewer& admin, const EditableProblem& problem, const Source& source,
                         bool rewrite) {
    return refusing([&] {
        check_source(app, source);
        ProblemState state = state_of(app, problem.id);
        if (const auto& checker = state.task.definition.checker; checker && checker->interactive) {
            throw bad_input("The solution of an interactive problem comes with its package.");
        }
        const Hash stored = store_bytes(app, source.bytes, admin.now);
        put_solver(app, state.task, source.language, stored);
        check_compiles(app, state.task);
        const auto solved = solve_tests(app, state, rewrite, admin.now);
        const std::string action =
            fmt::format("problem solution {}{}", problem.id, rewrite ? " --rewrite-answers" : "");
        revise_problem(app, admin, problem, action, [&](ProblemState& next) {
            put_solver(app, next.task, source.language, stored);
            take_answers(next, solved);
        }).value();
    });
}

std::optional<TimeAdvice> time_advice(const ProblemState& state) {
    std::optional<std::chrono::milliseconds> needed;
    const auto count = [&](const Test& test) {
        if (const auto time = state.solution_times.find(test.info.name); time != state.solution_times.end()) {
            needed = std::max(needed.value_or(time->second), time->second);
        }
    };
    std::ranges::for_each(state.task.tests, count);
    std::ranges::for_each(state.held, count, &HeldTest::test);
    return needed ? std::optional{TimeAdvice{*needed, limit_for(state.task.definition, *needed)}} : std::nullopt;
}

}  // namespace gavel::service
