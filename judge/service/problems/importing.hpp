// Installs problem packages.
#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "judge/model/user.hpp"
#include "judge/service/app.hpp"
#include "problems/package.hpp"
#include "support/files.hpp"
#include "support/refusal.hpp"

namespace gavel::service {

// Takes a line that says what is being done.
using Reporter = std::function<void(std::string_view)>;

// What the admin says, over what the package says.
struct ImportOptions {
    std::optional<ProblemId> id;  // For a source with one problem.
    std::optional<std::chrono::milliseconds> time_limit;
    std::optional<ByteSize> memory_limit;
    bool hidden = false;
};

struct Imported {
    ProblemId id;
    std::string title;
    std::string format;
    int tests = 0;
    std::chrono::milliseconds time_limit{};
    ByteSize memory_limit;
    bool replaced = false;
    bool hidden = false;
    std::vector<std::string> contents;  // What came in besides tests, such as "a checker".
    std::vector<std::string> notes;     // What was left out, made up or needs attention; a sentence each.
};
BOOST_DESCRIBE_STRUCT(Imported, (),
                      (id, title, format, tests, time_limit, memory_limit, replaced, hidden, contents, notes))

struct ImportReport {
    std::vector<Imported> imported;
    std::vector<std::string> refusals;  // Of single problems among several.
};
BOOST_DESCRIBE_STRUCT(ImportReport, (), (imported, refusals))

// Imports every problem in a folder, a zip or an FPS file, each of them all or nothing. A zip without a wrapper
// folder takes its problem's id from its own name. Refused when nothing could be imported.
[[nodiscard]] OrRefusal<ImportReport> import_problems(App& app, const Viewer& admin,
                                                      const std::filesystem::path& source, const ImportOptions& options,
                                                      const Reporter& report);

// Makes what the package lacks (secret tests, answers, a time limit, a statement for the web), then stores the
// problem: all of it or nothing. `bundle` is the version of a bundled package.
[[nodiscard]] OrRefusal<Imported> install_package(App& app, const Viewer& admin, problems::Package package,
                                                  const Reporter& report, bool hidden = false,
                                                  const std::optional<std::string>& bundle = std::nullopt);

// Room for a whole package. It is on the cache's disk, since /tmp may be memory.
[[nodiscard]] TemporaryDirectory package_workspace(const App& app);

}  // namespace gavel::service
