// Imports problem packages.
#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "judge/model/user.hpp"
#include "judge/service/app.hpp"
#include "support/files.hpp"
#include "support/refusal.hpp"

namespace gavel::service {

// Takes a line that says what is being done.
using Reporter = std::function<void(const Message&)>;

// What the admin says, over what the package says.
struct ImportOptions {
    std::optional<ProblemId> id;  // For a source with one problem.
    std::optional<std::chrono::milliseconds> time_limit;
    std::optional<ByteSize> memory_limit;
    std::optional<bool> visible;  // Unless it is set, a new problem is hidden and a replaced one stays as it is.
    std::string encoding;         // Of what is not UTF-8.
    bool discard_edits = false;   // A problem that is replaced becomes the package and nothing else.
    bool ask_first = false;       // A package whose id is taken waits: see uploads.hpp.
};
BOOST_DESCRIBE_STRUCT(ImportOptions, (), (id, time_limit, memory_limit, visible, encoding, discard_edits, ask_first))

struct Imported {
    ProblemId id;
    std::string title;
    std::string format;
    int tests = 0;
    std::chrono::milliseconds time_limit{};
    ByteSize memory_limit;
    bool replaced = false;
    bool hidden = false;
    bool awaits_publishing = false;  // It is new, and hidden only because nobody has said otherwise.
    std::int64_t revision = 0;
    std::vector<Message> contents;  // What came in besides tests, such as "a checker".
    std::vector<Message> changes;   // To the problem that it replaced.
    std::vector<Message> kept;      // How the admin's edits set it apart from the package.
    std::vector<Message> notes;     // What was left out, made up or needs attention; a sentence each.
};
BOOST_DESCRIBE_STRUCT(Imported, (),
                      (id, title, format, tests, time_limit, memory_limit, replaced, hidden, awaits_publishing,
                       revision, contents, changes, kept, notes))

struct ImportReport {
    std::vector<Imported> imported;
    std::vector<Message> refusals;  // Of single problems among several.
    std::string upload;             // Names the packages that wait, if any do.
};
BOOST_DESCRIBE_STRUCT(ImportReport, (), (imported, refusals, upload))

// Imports every problem in a folder, an archive or an FPS file, one after another, each of them all or nothing.
// Refused when nothing could be imported.
[[nodiscard]] ImportReport import_problems(App& app, const Teacher& admin, const std::filesystem::path& source,
                                           const ImportOptions& options, const Reporter& report);

}  // namespace gavel::service
