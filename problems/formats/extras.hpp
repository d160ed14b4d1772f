// The keys of gavel.yaml that mean the same in an ICPC package and in a plain folder.
#pragma once

#include <functional>

#include "problems/draft.hpp"
#include "problems/setting.hpp"

namespace gavel::problems {

// Gives the program whose path is the setting's value.
using ProgramAt = std::function<Program(const Setting& path)>;

// Reads the tools, the secret tests and what describes the problem. Names each key that is neither theirs nor among
// `other_keys`.
void read_extras(Draft& draft, const Setting& extras, const ProgramAt& program_at,
                 std::vector<std::string_view> other_keys);

// Throws Refused when the setting names nothing in `folder`.
[[nodiscard]] Entry entry_at(const Entry& folder, const Setting& path);

}  // namespace gavel::problems
