// What a recorder saw of one run of a program, in any language. The program could have written it, so it is believed
// only about that program. task/recorder.hpp makes one.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace gavel::explain {

struct SourceLine {
    std::string file;  // As the compiler was given it: `main.c` for a submission of one file.
    int line = 0;      // From 1.

    auto operator<=>(const SourceLine&) const = default;
};

// How often each statement ran, by its file and a number that is the same in every run. A missing one never ran.
using StepCounts = std::map<std::pair<std::string, int>, std::int64_t>;

struct Recording {
    struct Variable {
        std::string name;
        bool is_list = false;
        std::vector<std::string> values;  // One, unless it is a list. `?` stands for no value yet.
    };

    // A function that has been called and has not returned. Depth 0 holds the global variables.
    struct Call {
        int depth = 0;
        std::string function;
        std::vector<Variable> variables;
    };

    // A line has just run, or has run up to a call.
    struct Step {
        SourceLine at;
        std::size_t read = 0;  // Bytes so far, as are the next.
        std::size_t printed = 0;
        bool after_gap = false;   // Steps before it were left out.
        std::vector<Call> calls;  // Outermost first. The middle of a deep stack is left out.

        // The innermost of that name that the running function can see, or null.
        [[nodiscard]] const Variable* variable(std::string_view name) const;
    };

    // In C and C++, the use of a variable or of a part of one that has no value yet.
    struct UnsetUse {
        SourceLine at;
        std::string variable;    // Such as `v`.
        std::string element;     // Such as `v[3]`, or `v` again.
        int declared_on = 0;     // 0 unless it is a whole variable of the function that uses it.
        bool allocated = false;  // It is what the variable points to.
        bool in_text = false;    // A string function met it where the text should have ended.
    };

    struct FailedRead {
        SourceLine at;
        std::size_t offset = 0;  // In the input.
        bool checked = false;  // The program asks whether its reads succeed, as a loop up to the end of the file does.
    };

    // `stopped`: the recorder's time or room ran out. `unknown`: the run was killed, so only the steps are known.
    enum class Ending { unknown, exited, crashed, stopped };

    // The first ones; after those, only such as print; and the last. Empty if only a summary was asked for.
    std::vector<Step> steps;
    std::string output;  // Its start.

    Ending ending = Ending::unknown;
    std::set<SourceLine> lines;  // All that ran.
    StepCounts counts;
    std::size_t read = 0;                   // Bytes of standard input that it had taken by the end.
    std::optional<FailedRead> failed_read;  // The first.
    std::vector<UnsetUse> unset_uses;       // The first of each variable, in order.
    // For a run that was stopped: the top line of what it kept repeating, and a read in that which kept failing.
    std::optional<SourceLine> loop;
    std::optional<SourceLine> failing_read_in_loop;

    // An empty `file` stands for any.
    [[nodiscard]] bool ran(int line, std::string_view file = "") const;
    // The index of the step that printed this byte of `output`. Empty when no kept step did.
    [[nodiscard]] std::optional<std::size_t> step_printing(std::size_t byte) const;
    // What it left of its input, without the blanks around that.
    [[nodiscard]] std::string_view unread(std::string_view input) const;
    // Takes off the start of each line of `output` what the same line of the judged output does not have.
    void leave_out_prompts(std::string_view judged);
};

}  // namespace gavel::explain
