#include "judge/explain/dialogue.hpp"

#include <algorithm>

#include "judge/pipeline/check/examiner.hpp"
#include "support/text.hpp"

namespace gavel::explain {
namespace {

constexpr std::size_t longest_dialogue = kib(8).bytes;
constexpr std::size_t most_turns = 200;

Dialogue record_dialogue(Workbench& bench, const Task& task, const Executable& program, const TestFiles& sample) {
    const problems::Definition& definition = task.definition;
    Dialogue dialogue;
    std::size_t length = 0;
    const auto note = [&](bool by_program, std::string_view words) {
        const bool new_turn = dialogue.turns.empty() || dialogue.turns.back().by_program != by_program;
        dialogue.cut = dialogue.cut || length == longest_dialogue || (new_turn && dialogue.turns.size() == most_turns);
        if (dialogue.cut) {
            return;
        }
        const std::string_view kept = words.substr(0, longest_dialogue - length);
        (new_turn ? dialogue.turns.emplace_back(Turn{by_program}) : dialogue.turns.back()).words += kept;
        length += kept.size();
        dialogue.cut = kept.size() < words.size();
    };
    std::ignore = pipeline::Examiner{bench, task}.examine(
        program, sample, program.limits(definition.time_limit.value(), definition.memory_limit), note);
    return dialogue;
}

}  // namespace

std::optional<Dialogue> dialogue_on_sample(TaskRunner& runner, const Executable& program, const Result& result) {
    const auto failure = std::ranges::find_if(
        result.tests, [](const TestResult& test) { return test.sample && test.verdict != Verdict::accepted; });
    const bool fails = failure != result.tests.end();
    const auto& tests = runner.task().tests;
    const auto test = std::ranges::find_if(tests, [&](const Test& candidate) {
        return candidate.info.sample && (!fails || candidate.info.name == failure->name);
    });
    // A manager's FIFOs do not pass through the judge.
    if (test == tests.end() || runner.task().definition.checker.value().communication) {
        return std::nullopt;
    }
    const TestFiles sample = runner.load(*test);
    Dialogue dialogue;
    runner.use([&](Workbench& bench) { dialogue = record_dialogue(bench, runner.task(), program, sample); });
    dialogue.fails = fails;
    return dialogue;
}

}  // namespace gavel::explain
