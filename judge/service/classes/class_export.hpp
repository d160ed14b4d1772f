// A class's members, grades, sources and comments as one zip. docs/grades.md lists its files.
#pragma once

#include <filesystem>
#include <vector>

#include "judge/contest/contest.hpp"
#include "judge/service/classes/classes.hpp"

namespace gavel::service {

struct ClassExport {
    std::vector<contest::Contest> work;
    std::vector<contest::Contest> left_out;  // Contests whose submissions the viewer may not read.
    std::size_t members = 0;
    std::size_t submissions = 0;
};

// What export_class() would write.
[[nodiscard]] ClassExport plan_class_export(App& app, const Viewer& viewer, const OwnClass& checked);
// Holds one work's lists and one source in memory at a time.
ClassExport export_class(App& app, const Viewer& viewer, const OwnClass& checked, const std::filesystem::path& zip);

}  // namespace gavel::service
