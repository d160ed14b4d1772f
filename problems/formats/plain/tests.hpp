// Loose tests: those of a plain folder, and of the formats that let a folder of files speak for itself.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "problems/draft.hpp"

namespace gavel::problems::plain {

// The files that no part of a reader has taken yet, by their paths.
using Rest = std::map<std::string, Entry>;

// Whether there are tests in the folder, or in subfolders that are not problems of their own.
[[nodiscard]] bool holds_tests(const Entry& folder);

// Moves the tests among `rest` into the draft, in natural order, and returns the path of each one's input. Throws
// Refused for answers without an input.
std::vector<std::string> take_tests(Draft& draft, Rest& rest);

// "tests/01" gives "secret/01", and "samples/1" gives "sample/1".
[[nodiscard]] TestInfo test_info_for(const std::string& stem);

[[nodiscard]] bool is_calls_name(std::string_view name);
// Takes them out of `rest`, in natural order.
[[nodiscard]] std::vector<Entry> take_calls_files(Rest& rest);
// Makes the draft a problem of calls, with the tests in those files. Throws Refused.
void add_calls(Draft& draft, const std::vector<Entry>& files);

// Makes a group of each folder such as subtask1, if the draft's tests lie in such.
void group_by_folder(Draft& draft);

// Names in a note whatever is left.
void note_unused(Draft& draft, const Rest& rest);

}  // namespace gavel::problems::plain
