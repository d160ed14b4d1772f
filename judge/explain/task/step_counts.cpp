#include "judge/explain/task/step_counts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>
#include <vector>

#include "config/built_in.hpp"
#include "judge/explain/text/outline.hpp"

namespace gavel::explain {
namespace {

constexpr std::string_view report_mark = "\ngavel-profile";
// Stands for the program's start, so that "once" is a count like any other.
constexpr int start_step = -1;
// Steps that run in fewer tests than this may well be equal by chance.
constexpr std::ptrdiff_t least_evidence = 3;

std::int64_t count_of(const StepCounts& counts, int step) {
    const auto found = counts.find(step);
    return found == counts.end() ? 0 : found->second;
}

}  // namespace

CountingSource counting_steps(std::string_view source) {
    const Outline outline{source};
    const std::vector<Token>& tokens = outline.tokens();
    std::multimap<std::size_t, std::string> insertions;
    int steps = 0;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        if (const auto condition = outline.condition_at(i)) {
            insertions.emplace(tokens[condition->first].begin, fmt::format("gavel_branch({}, !!(", steps));
            insertions.emplace(tokens[condition->last].end(), "))");
            steps += 2;
        } else if (outline.action_at(i)) {
            insertions.emplace(tokens[i].begin, fmt::format("if (gavel_step({})) {{}} else ", steps++));
        }
    }
    CountingSource counting{.preamble = fmt::format("#define GAVEL_STEPS {}\n{}", steps,
                                                    config::built_in_files().at("programs/count_steps.h"))};
    std::size_t copied = 0;
    for (const auto& [place, text] : insertions) {
        counting.text.append(source.substr(copied, place - copied)).append(text);
        copied = place;
    }
    counting.text += source.substr(copied);
    return counting;
}

pipeline::Sources counting_lines(const pipeline::Sources& sources) {
    return {.language = sources.language,
            .files = {{"count_lines.py", std::string{config::built_in_files().at("programs/count_lines.py")}},
                      {"solution", sources.files.begin()->second}}};
}

pipeline::Sources counting_called_lines(pipeline::Sources sources) {
    sources.files.begin()->second.append("\n").append(
        config::built_in_files().at("programs/calls/count_called_lines.py"));
    return sources;
}

std::optional<std::string> step_report_in(std::string_view errors) {
    const std::size_t mark = errors.rfind(report_mark);
    if (mark == std::string_view::npos || !errors.ends_with('\n')) {
        return std::nullopt;
    }
    return std::string{errors.substr(mark + report_mark.size())};
}

StepCounts read_step_counts(std::string_view report) {
    StepCounts counts{{start_step, 1}};
    std::istringstream numbers{std::string{report}};
    int step = 0;
    for (std::int64_t count = 0; numbers >> step >> count;) {
        counts[step] = count;
    }
    return counts;
}

bool takes_a_new_step(std::span<const StepCounts> tests, const StepCounts& counts) {
    return std::ranges::any_of(counts, [&](const auto& step) {
        return step.second > 0 &&
               std::ranges::none_of(tests, [&](const StepCounts& test) { return count_of(test, step.first) > 0; });
    });
}

bool departs_from(std::span<const StepCounts> tests, const StepCounts& counts) {
    StepCounts steps = counts;
    for (const StepCounts& test : tests) {
        steps.insert(test.begin(), test.end());
    }
    std::map<std::vector<std::int64_t>, std::int64_t> expected{{std::vector<std::int64_t>(tests.size()), 0}};
    return !tests.empty() && std::ranges::any_of(steps, [&](const auto& step) {
        std::vector<std::int64_t> history;
        for (const StepCounts& test : tests) {
            history.push_back(count_of(test, step.first));
        }
        const auto evidence = std::ssize(tests) - std::ranges::count(history, 0);
        const std::int64_t count = count_of(counts, step.first);
        return (evidence == 0 || evidence >= least_evidence) &&
               expected.try_emplace(std::move(history), count).first->second != count;
    });
}

}  // namespace gavel::explain
