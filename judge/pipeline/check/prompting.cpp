#include "judge/pipeline/check/prompting.hpp"

#include <algorithm>
#include <set>

#include "judge/model/json.hpp"
#include "judge/pipeline/runner.hpp"
#include "support/strings.hpp"
#include "support/text.hpp"

namespace gavel::pipeline {
namespace {

constexpr ByteSize largest_typed_input = mib(4);
constexpr ByteSize largest_echoed_output = mib(16);
constexpr ByteSize largest_echoed_sample = kib(8);
constexpr std::chrono::seconds time_for_typing{10};
constexpr std::chrono::seconds time_for_the_solution{10};
// A solution that has printed nothing before a read on so many tests is not run on the others.
constexpr std::size_t tests_of_a_silent_solution = 4;

std::optional<std::string> solutions_echoed_output(Workbench& bench, const Task& task,
                                                   const std::filesystem::path& input) {
    if (!task.definition.solver || std::filesystem::file_size(input) > largest_typed_input.bytes) {
        return std::nullopt;
    }
    problems::Program solver = *task.definition.solver;
    solver.rules.unbuffered = true;
    const Hash key = key_of({"typed run", encode(solver), encode(task.files), encode(task.definition.data_files),
                             hash_of(read_file(input)).hex});
    const auto entry = bench.cache().find(key);
    if (entry) {
        return read_file(entry->path / "echoed");
    }
    const Executable program = bench.tool(task, solver, say("the reference solver"));
    auto echoed = echoed_output(bench, program, input, program.limits(time_for_the_solution, tool_limits.memory));
    if (echoed) {
        bench.cache().make_unless_busy(key, [&](const std::filesystem::path& draft) {
            write_file(draft / "echoed", *echoed);
            return true;
        });
    }
    return echoed;
}

bool leaves_a_line_open(const TypedRun& run) {
    return std::ranges::any_of(run.reads, [](const Exchange& read) { return !read.open_line().empty(); });
}

}  // namespace

std::optional<std::string> echoed_output(Workbench& bench, const Executable& program,
                                         const std::filesystem::path& input, sandbox::Limits limits) {
    if (std::filesystem::file_size(input) > largest_typed_input.bytes) {
        return std::nullopt;
    }
    limits.wall_time += time_for_typing;
    limits.output = largest_echoed_output;
    sandbox::Request request = program.request(limits);
    request.input = input;
    request.wiring.typed = true;
    Captured run = capture(bench.slot(), request, largest_echoed_output);
    return run.succeeded() ? std::optional{std::move(run.output.text)} : std::nullopt;
}

TypedRun typed_run_in(std::string_view echoed) {
    TypedRun run;
    while (echoed.find(sandbox::echo_begin) != std::string_view::npos) {
        Exchange& read = run.reads.emplace_back();
        read.printed = take_until(echoed, {&sandbox::echo_begin, 1});
        read.typed = take_until(echoed, {&sandbox::echo_end, 1});
    }
    run.last_printed = echoed;
    return run;
}

std::optional<PromptedAnswer> prompted_answer(Workbench& bench, const Task& task, const std::filesystem::path& input) {
    const auto& wordings = task.definition.prompts.wordings;
    const auto echoed = wordings.empty() ? std::nullopt : solutions_echoed_output(bench, task, input);
    const TypedRun run = typed_run_in(echoed.value_or(""));
    const ReadPositions prompts = run.reads_prompted_by(wordings);
    if (prompts.empty()) {
        return std::nullopt;
    }
    return PromptedAnswer{run.printed_without({}), run.printed_without(prompts), prompts};
}

problems::Prompts find_prompts(Workbench& bench, const Task& task) {
    problems::Prompts prompts;
    std::vector<TypedRun> runs;
    std::set<Hash> inputs;
    for (const Test& test : task.tests) {
        if (runs.size() == tests_of_a_silent_solution && std::ranges::none_of(runs, leaves_a_line_open)) {
            return {};
        }
        const auto echoed = solutions_echoed_output(bench, task, bench.data(test.input).path);
        if (echoed && inputs.insert(test.input).second) {
            runs.push_back(typed_run_in(*echoed));
        }
        if (echoed && test.info.sample && echoed->size() <= largest_echoed_sample.bytes) {
            prompts.samples[test.info.name] = valid_utf8(*echoed);
        }
    }
    std::string source;
    for (const auto& [name, bytes] : bench.read(task, task.definition.solver.value().files)) {
        source += bytes;
    }
    prompts.wordings = prompt_wordings(runs, source);
    std::erase_if(prompts.wordings, [](const std::string& wording) { return wording != valid_utf8(wording); });
    return prompts.wordings.empty() ? problems::Prompts{} : prompts;
}

}  // namespace gavel::pipeline
