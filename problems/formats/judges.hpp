// The formats of other judges. Each reader refuses, by name, what would be judged wrongly.
#pragma once

#include <map>
#include <string_view>

#include "problems/entry.hpp"
#include "problems/package.hpp"

namespace gavel::problems {

// problem.yaml with testdata/, or just the test data with its config.yaml.
namespace hydro {
[[nodiscard]] bool recognise(const Entry& folder);
[[nodiscard]] Package read(const Entry& folder);
}  // namespace hydro

// config.yml, whose keys are the tests' files.
namespace luogu {
[[nodiscard]] bool recognise(const Entry& folder);
[[nodiscard]] Package read(const Entry& folder);
}  // namespace luogu

// init.yml
namespace dmoj {
[[nodiscard]] bool recognise(const Entry& folder);
[[nodiscard]] Package read(const Entry& folder);
// The files of problems/programs/.
[[nodiscard]] const std::map<std::string_view, std::string_view>& drivers();
}  // namespace dmoj

// task.yaml, the "Italian" format.
namespace cms {
[[nodiscard]] bool recognise(const Entry& folder);
[[nodiscard]] Package read(const Entry& folder);
}  // namespace cms

// problem.json with subtasks.json
namespace tps {
[[nodiscard]] bool recognise(const Entry& folder);
[[nodiscard]] Package read(const Entry& folder);
}  // namespace tps

// problem.conf
namespace uoj {
[[nodiscard]] bool recognise(const Entry& folder);
[[nodiscard]] Package read(const Entry& folder);
}  // namespace uoj

}  // namespace gavel::problems
