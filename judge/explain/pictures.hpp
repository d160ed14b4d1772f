// Runs a package's visualizer.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "judge/explain/task/task_runner.hpp"
#include "judge/model/picture.hpp"

namespace gavel::explain {

// One picture for each of the first few cases. Empty when the visualizer fails.
[[nodiscard]] std::vector<Picture> draw_pictures(TaskRunner& runner, std::string_view input, std::string_view language);

[[nodiscard]] std::vector<Picture> read_pictures(std::string_view printed);

}  // namespace gavel::explain
