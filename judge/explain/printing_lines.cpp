#include "judge/explain/printing_lines.hpp"

#include <ranges>
#include <span>

#include "judge/explain/habits/places.hpp"
#include "judge/explain/record/recording_format.hpp"
#include "judge/model/language_profile.hpp"
#include "support/strings.hpp"

namespace gavel::explain {
namespace {

// As far as the recorded run printed the same as the judged one.
std::vector<SourceLine> lines_by_recording(const Recording& recording, std::string_view output) {
    const auto agreeing =
        static_cast<std::size_t>(std::ranges::mismatch(output, recording.output).in1 - output.begin());
    std::vector<SourceLine> lines;
    // A full recording has left out steps that print, and its last step would get their bytes.
    for (const Recording::Step& step :
         std::span{recording.steps}.first(std::min(recording.steps.size(), 2 * most_early_steps))) {
        lines.resize(std::max(lines.size(), std::min(step.printed, agreeing)), step.at);
    }
    return lines;
}

// For a language that is not recorded. Each print statement is made to print \1LINE\2 before it and \3 after it.
std::vector<SourceLine> lines_by_tags(TaskRunner& runner, const FailingProgram& failing,
                                      const LanguageProfile& profile) {
    std::string tagged = failing.source.bytes;
    for (const auto statements = places_of(tagged, profile.print_statement);
         const Place& statement : std::views::reverse(statements)) {
        tagged.replace(statement.begin, statement.length + 1,
                       fmt::format(R"({{{0}("\001{1}\2"); {2}; {0}("\3");}})", profile.print_function, statement.line,
                                   statement.quote));
    }
    const Build build = runner.compile(failing.source.with_bytes(tagged));
    if (!build.executable) {
        return {};
    }
    const Examination run = runner.examine(*build.executable, failing.failure.test);
    std::vector<SourceLine> lines;
    std::vector<int> printing{0};  // An argument may call something that prints.
    std::string untagged;
    for (std::string_view rest = run.output.text; !rest.empty();) {
        const char byte = rest.front();
        rest.remove_prefix(1);
        if (byte == '\1') {
            printing.push_back(parse_number<int>(take_until(rest, "\2")).value_or(0));
        } else if (byte == '\3' && printing.size() > 1) {
            printing.pop_back();
        } else {
            untagged += byte;
            lines.push_back({failing.source.name, printing.back()});
        }
    }
    return failing.failure.run.output.text.starts_with(untagged) ? lines : std::vector<SourceLine>{};
}

}  // namespace

std::vector<SourceLine> printing_lines(TaskRunner& runner, const FailingProgram& failing) {
    if (failing.failure.hidden) {
        return {};
    }
    const LanguageProfile& profile = profile_of(failing.program.language().icpc_code);
    if (failing.recording) {
        return lines_by_recording(*failing.recording, failing.failure.run.output.text);
    }
    return profile.print_function.empty() ? std::vector<SourceLine>{} : lines_by_tags(runner, failing, profile);
}

}  // namespace gavel::explain
