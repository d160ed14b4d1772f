#include "judge/explain/record/recording_format.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "judge/pipeline/compile/executable.hpp"
#include "support/strings.hpp"
#include "support/text.hpp"

namespace gavel::explain {
namespace {

constexpr std::size_t most_steps = 2 * most_early_steps + 1;
constexpr std::size_t most_calls = 8;
constexpr std::size_t most_variables = 30;
constexpr std::size_t most_values = 25;
constexpr std::size_t most_unset_uses = 8;
constexpr std::size_t most_lines = 20'000;
constexpr std::size_t longest_field = 500;

// What is missing or malformed reads as empty, or as 0.
class Fields {
public:
    explicit Fields(std::string_view line) : rest_{line} {}

    [[nodiscard]] bool empty() const { return rest_.empty(); }

    std::string text() { return valid_utf8(take_until(rest_, "\t").substr(0, longest_field)); }

    template <typename Number>
    Number number() {
        return std::max(parse_number<Number>(take_until(rest_, "\t")).value_or(0), Number{0});
    }

    bool flag() { return number<int>() != 0; }

    SourceLine place() {
        const std::string folder = fmt::format("{}/", pipeline::program_directory);
        const std::string path = text();
        return {path.substr(path.starts_with(folder) ? folder.size() : 0), number<int>()};
    }

private:
    std::string_view rest_;
};

class RecordingReader {
public:
    explicit RecordingReader(std::string_view output) { recording_.output = output; }

    void read(Fields fields) {
        const std::string kind = fields.text();
        if (kind == "step") {
            read_step(fields);
        } else if (kind == "call") {
            read_call(fields);
        } else if (kind == "value" || kind == "list") {
            read_variable(fields, kind == "list");
        } else if (kind == "unset" && recording_.unset_uses.size() < most_unset_uses) {
            recording_.unset_uses.push_back(
                {fields.place(), fields.text(), fields.text(), fields.number<int>(), fields.flag(), fields.flag()});
        } else if (kind == "failed" && !recording_.failed_read) {
            recording_.failed_read = {fields.place(), fields.number<std::size_t>(), fields.flag()};
        } else if (kind == "ran" && recording_.lines.size() + recording_.counts.size() < most_lines) {
            read_count(fields);
        } else if (kind == "repeats") {
            read_repetition(fields);
        } else if (kind == "end") {
            read_end(fields);
        }
    }

    Recording finish() { return std::move(recording_); }

private:
    void read_step(Fields& fields) {
        std::vector<Recording::Step>& steps = recording_.steps;
        Recording::Step step{fields.place(), fields.number<std::size_t>(), fields.number<std::size_t>(), fields.flag()};
        step.printed =
            std::min(std::max(step.printed, steps.empty() ? 0 : steps.back().printed), recording_.output.size());
        if (steps.size() == most_steps) {
            steps.pop_back();
            step.after_gap = true;
        }
        steps.push_back(std::move(step));
        call_ = nullptr;
    }

    void read_call(Fields& fields) {
        call_ = nullptr;
        if (!recording_.steps.empty() && recording_.steps.back().calls.size() < most_calls) {
            call_ = &recording_.steps.back().calls.emplace_back(Recording::Call{fields.number<int>(), fields.text()});
        }
    }

    void read_variable(Fields& fields, bool is_list) {
        if (call_ == nullptr || call_->variables.size() == most_variables) {
            return;
        }
        Recording::Variable& variable = call_->variables.emplace_back(Recording::Variable{fields.text(), is_list});
        while (is_list ? !fields.empty() && variable.values.size() < most_values : variable.values.empty()) {
            variable.values.push_back(fields.text());
        }
    }

    void read_count(Fields& fields) {
        const SourceLine at = fields.place();
        const int number = fields.number<int>();
        recording_.lines.insert(at);
        if (const auto count = fields.number<std::int64_t>(); count > 0) {
            recording_.counts[{at.file, number}] = count;
        }
    }

    // The loop is in the outermost call that still moves, and starts at the top of what runs there.
    void read_repetition(Fields& fields) {
        const SourceLine at = fields.place();
        const int depth = fields.number<int>();
        if (!recording_.loop || std::tie(depth, at) < std::tie(loop_depth_, *recording_.loop)) {
            loop_depth_ = depth;
            recording_.loop = at;
        }
        if (fields.flag()) {
            recording_.failing_read_in_loop = at;
        }
    }

    void read_end(Fields& fields) {
        using enum Recording::Ending;
        const std::string ending = fields.text();
        recording_.ending = ending == "exited" ? exited : ending == "stopped" ? stopped : crashed;
        recording_.read = fields.number<std::size_t>();
    }

    Recording recording_;
    Recording::Call* call_ = nullptr;  // The one that variables now go to.
    int loop_depth_ = 0;
};

}  // namespace

std::string with_output(std::string_view recorded, std::string_view output) {
    return fmt::format("{}\n{}{}", output.size(), output, recorded);
}

Recording read_recording(std::string_view text) {
    const std::size_t printed = std::min(parse_number<std::size_t>(take_until(text, "\n")).value_or(0), text.size());
    RecordingReader reader{text.substr(0, printed)};
    text = text.substr(printed, largest_recording.bytes);
    // A run that was killed may have left half a line.
    for (text = text.substr(0, text.rfind('\n') + 1); !text.empty();) {
        reader.read(Fields{take_until(text, "\n")});
    }
    return reader.finish();
}

}  // namespace gavel::explain
