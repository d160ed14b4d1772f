// Places in a source that compiles which are often mistakes, mostly by the compiler's warnings. Right programs have
// some too, so only trying a change tells.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "judge/explain/text/diagnosis.hpp"
#include "support/marks.hpp"

namespace gavel::explain {

struct Suspect {
    Span place;
    std::string change;  // What should stand there.
    Diagnosis diagnosis;
    bool never_meant = false;  // No right program does this on purpose.
};

// All are in the order of the source. `log` is GCC's, for the source under the name `file`.
[[nodiscard]] std::vector<Suspect> suspects_in_warnings(std::string_view log, std::string_view file,
                                                        const std::string& source);
// As in `for (…);` before a block.
[[nodiscard]] std::vector<Suspect> stray_semicolons(const std::string& source);
// Each `return` of `main` that gives something else than 0.
[[nodiscard]] std::vector<Suspect> returns_of_main(const std::string& source);
// What Python reads and keeps as text.
[[nodiscard]] std::vector<Suspect> unconverted_inputs(const std::string& source);
// The closing braces that a function with a result can reach. They have no change.
[[nodiscard]] std::vector<Suspect> ends_without_return(std::string_view log, std::string_view file,
                                                       const std::string& source);

[[nodiscard]] std::string with_changes(std::string source, std::vector<Suspect> suspects);

}  // namespace gavel::explain
