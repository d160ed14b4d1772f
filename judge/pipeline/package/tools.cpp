#include "judge/pipeline/package/tools.hpp"

#include "judge/pipeline/faults.hpp"
#include "judge/pipeline/runner.hpp"

namespace gavel::pipeline {

std::vector<problems::Grammar> written_grammars(const Task& task, const std::function<std::string(const Hash&)>& read) {
    const problems::Definition& definition = task.definition;
    std::vector<problems::Grammar> grammars;
    if (definition.calls) {
        return grammars;  // Its admin's "grammar" only records that the rules were confirmed.
    }
    for (const auto& [name, key] : definition.admin_grammar.empty()
                                       ? definition.package_grammars
                                       : problems::Folder{{"", definition.admin_grammar}}) {
        if (auto grammar = unless_refused([&] { return problems::Grammar::parse(read(task.files.at(key))); })) {
            grammars.push_back(std::move(*grammar));
        }
    }
    return grammars;
}

std::optional<Message> objection_of(Workbench& bench, const Task& task, const problems::Validator& validator,
                                    const problems::TestInfo& test, const std::filesystem::path& input) {
    const Executable program = bench.tool(task, validator.program, say("the validator"));
    sandbox::Request request = program.request(tool_limits, test.validator_args);
    request.input = input;
    const auto [outcome, output] = capture(bench.slot(), request);
    const bool exited = outcome.ending == sandbox::Ending::exited;
    if (exited && outcome.exit_code == (validator.convention == problems::Convention::icpc ? 42 : 0)) {
        return std::nullopt;
    }
    const std::string said = brief(output.text + outcome.errors);
    if (exited && !said.empty()) {
        return as_message(said);
    }
    return exited ? say("the validator {0} rejects it with exit status {1}", validator.program.name, outcome.exit_code)
                  : describe_failure(say("the validator {0}", validator.program.name), outcome, program.language());
}

std::optional<Message> validate_input(Workbench& bench, const Task& task, const problems::TestInfo& test,
                                      const std::filesystem::path& input) {
    for (const problems::Validator& validator : task.definition.validators) {
        if (auto objection = objection_of(bench, task, validator, test, input)) {
            return objection;
        }
    }
    const auto read = [&](const Hash& hash) { return read_file(bench.data(hash).path); };
    for (const problems::Grammar& grammar : written_grammars(task, read)) {
        if (auto fault = grammar.fault_in(read_file(input))) {
            return fault;
        }
    }
    return std::nullopt;
}

void run_tool(Workbench& bench, const Executable& tool, const Message& role, const config::Words& arguments,
              const std::optional<std::filesystem::path>& input, const ChunkSink& output) {
    sandbox::Request request = tool.request(tool_limits, arguments);
    if (input) {
        request.input = *input;
    }
    // A sink cannot take back what a failed or repeated run gave it, so the output waits in a file.
    const TemporaryDirectory workspace = bench.cache().workspace();
    const auto printed = workspace.path() / "output";
    const sandbox::Outcome outcome = run_into_file(bench.slot(), request, printed);
    if (finding_of(outcome, tool.language()).verdict != Verdict::accepted) {
        throw BrokenProblem{describe_failure(role, outcome, tool.language())};
    }
    read_chunks(printed, output);
}

}  // namespace gavel::pipeline
