#include "judge/pipeline/explain/screening.hpp"

#include <span>

namespace gavel::pipeline {
namespace {

bool is_accepted(Lab& lab, std::string_view input, std::string_view answer, std::string_view output) {
    if (output == answer) {
        return true;
    }
    const Specimen specimen = lab.write(input);
    const auto printed = specimen.test.answer.parent_path() / "output";
    write_file(specimen.test.answer, answer);
    write_file(printed, output);
    share_with_sandbox(specimen.test.answer);
    share_with_sandbox(printed);
    Finding finding;
    lab.use([&](Workbench& bench) { finding = Examiner{bench, lab.task()}.check(specimen.test, printed); });
    return finding.verdict == Verdict::accepted;
}

}  // namespace

std::vector<bool> screen(Oracle& oracle, const Executable& program, const std::vector<std::string>& inputs) {
    std::vector<bool> passes(inputs.size());
    if (inputs.empty() || !program.runs_batches()) {
        return passes;
    }
    const auto outputs = oracle.lab().outputs_in_one_start(program, inputs);
    const auto answers = oracle.likely_answers(std::span{inputs}.first(outputs.size()));
    for (std::size_t i = 0; i < outputs.size(); ++i) {
        passes[i] = outputs[i] && answers[i] && is_accepted(oracle.lab(), inputs[i], *answers[i], *outputs[i]);
    }
    return passes;
}

}  // namespace gavel::pipeline
