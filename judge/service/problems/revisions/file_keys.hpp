// The keys by which a definition refers to its files. They are found in its JSON, so a new member needs nothing here.
#pragma once

#include <functional>
#include <string_view>

#include "judge/model/json.hpp"
#include "judge/model/task.hpp"

namespace gavel::service {

// Gives the task a file that no package brought, and returns its key.
[[nodiscard]] problems::FileKey add_edited_file(Task& task, std::string_view name, const Hash& content);
[[nodiscard]] bool is_edited(const problems::FileKey& key);

// Takes from `source` the files that the task refers to and lacks, and drops the edited ones that it no longer uses.
void settle_files(Task& task, const Task& source);

// With each of the task's file keys replaced by the file's hash.
[[nodiscard]] boost::json::value resolve_keys(boost::json::value json, const Task& task);

template <typename Part>
[[nodiscard]] boost::json::value with_contents(const Part& part, const Task& task) {
    return resolve_keys(boost::json::value_from(part), task);
}

}  // namespace gavel::service
