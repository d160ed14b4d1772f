#include "judge/explain/screening.hpp"

#include <span>

namespace gavel::explain {
namespace {

bool is_accepted(TaskRunner& runner, std::string_view input, std::string_view answer, std::string_view output) {
    if (output == answer) {
        return true;
    }
    const TestFiles test = runner.write(input);
    const auto printed = test.answer.parent_path() / "output";
    write_file(test.answer, answer);
    write_file(printed, output);
    pipeline::share_with_sandbox(test.answer);
    pipeline::share_with_sandbox(printed);
    pipeline::Finding finding;
    runner.use([&](Workbench& bench) { finding = pipeline::Examiner{bench, runner.task()}.check(test, printed); });
    return finding.verdict == Verdict::accepted;
}

}  // namespace

std::vector<bool> screen(Oracle& oracle, const Executable& program, const std::vector<std::string>& inputs) {
    std::vector<bool> passes(inputs.size());
    if (inputs.empty() || !program.runs_batches()) {
        return passes;
    }
    const auto outputs = oracle.runner().outputs_in_one_start(program, inputs);
    const auto answers = oracle.likely_answers(std::span{inputs}.first(outputs.size()));
    for (std::size_t i = 0; i < outputs.size(); ++i) {
        passes[i] = outputs[i] && answers[i] && is_accepted(oracle.runner(), inputs[i], *answers[i], *outputs[i]);
    }
    return passes;
}

}  // namespace gavel::explain
