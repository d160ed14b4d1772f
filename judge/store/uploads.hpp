// Uploaded packages that would replace a problem, and wait for the admin's word.
#pragma once

#include <chrono>
#include <string>
#include <string_view>
#include <vector>

#include "judge/model/ids.hpp"
#include "judge/store/database.hpp"

namespace gavel::store {

// No revision refers to an upload's contents yet, so this is well within the time for which unused ones are kept.
inline constexpr std::chrono::hours upload_life{12};

// Also drops the uploads that are too old. `package` is JSON.
void save_upload(Database& db, std::string_view token, const ProblemId& problem, std::string_view package, Time now);
// The problems that still wait, in the order in which they came.
[[nodiscard]] std::vector<ProblemId> problems_in_upload(Database& db, std::string_view token, Time now);
[[nodiscard]] std::optional<std::string> uploaded_package(Database& db, std::string_view token,
                                                          const ProblemId& problem);
void delete_upload(Database& db, std::string_view token, const ProblemId& problem);

}  // namespace gavel::store
