#include "problems/line_rules.hpp"

#include <string>

#include "support/files.hpp"

namespace gavel::problems {
namespace {

// Returns whether it changed anything.
bool tidy_lines(const std::filesystem::path& file, Tidying tidying, const ChunkSink& sink) {
    bool changed = false;
    char last = '\n';
    std::size_t held_spaces = 0;
    read_chunks(file, [&](std::string_view piece) {
        last = piece.empty() ? last : piece.back();
        if (tidying != Tidying::trailing_spaces) {
            sink(piece);
            return;
        }
        std::string kept;
        for (const char c : piece) {
            if (c == ' ') {
                ++held_spaces;
                continue;
            }
            changed = changed || (c == '\n' && held_spaces > 0);
            for (; held_spaces > 0 && c != '\n'; --held_spaces) {
                kept += ' ';
            }
            kept += c;
            held_spaces = 0;
        }
        sink(kept);
    });
    if (last != '\n') {
        sink("\n");
    }
    return changed || last != '\n';
}

}  // namespace

std::filesystem::path tidied(Workspace& workspace, const std::filesystem::path& file, Tidying tidying) {
    if (tidying == Tidying::none || !tidy_lines(file, tidying, [](std::string_view /*piece*/) {})) {
        return file;
    }
    StagedFile copy{workspace};
    tidy_lines(file, tidying, [&](std::string_view piece) { copy.write(piece); });
    return copy.close();
}

}  // namespace gavel::problems
