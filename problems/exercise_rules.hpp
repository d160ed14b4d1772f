// What an exercise's data files and word rules may be, whether they come in a package or are edited.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "problems/definition.hpp"

namespace gavel::problems {

// Parted by commas or blanks. Throws Refused for too many or too long ones.
[[nodiscard]] std::vector<std::string> rule_words_in(std::string_view list);

// Throws Refused when no program could meet the word rules, or have those data files beside it.
void check_exercise(const Definition& definition, const std::function<ByteSize(const FileKey&)>& size_of);

}  // namespace gavel::problems
