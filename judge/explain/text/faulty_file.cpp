#include "judge/explain/text/faulty_file.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "judge/explain/text/scanning.hpp"
#include "judge/model/sent_files.hpp"
#include "support/strings.hpp"

namespace gavel::explain {
namespace {

// As in `a.c:3`, `"a.py", line 3` and `(a.py, line 3)`.
bool names_place_in(std::string_view line, const std::string& name) {
    return std::ranges::any_of(std::array{":", "\", line ", ", line "}, [&](const char* after) {
        const std::size_t at = line.find(name + after);
        return at != std::string_view::npos && (at == 0 || holds("/\"( ", line.substr(at - 1, 1))) &&
               number_after(line, name + after) > 0;
    });
}

// Java gives only a file's last name. Among files that share it, the longest path that the line gives wins.
std::optional<std::string> file_named_in(std::string_view line, const SourceFiles& files) {
    std::optional<std::string> found;
    std::size_t longest = 0;
    for (const auto& [path, bytes] : files) {
        for (const std::string& name : {path, base_name(path)}) {
            const bool is_better = name.size() > longest || (name.size() == longest && name == path);
            if (is_better && names_place_in(line, name)) {
                found = path;
                longest = name.size();
            }
        }
    }
    return found;
}

}  // namespace

std::string file_of_first_error(std::string_view log, const Source& source) {
    const SourceFiles files = source.files();
    std::string latest = source.name;
    for (const std::string_view line : lines_of(source.others.empty() ? "" : log)) {
        if (!holds(line, "warning: ") && !holds(line, "note: ")) {
            latest = file_named_in(line, files).value_or(latest);
        }
        if (holds(line, "error: ") && !line.starts_with(' ')) {
            break;
        }
    }
    return latest;
}

std::string file_of_innermost_frame(std::string_view errors, const Source& source) {
    const SourceFiles files = source.files();
    // The report comes after the program's own debugging, which may be megabytes.
    constexpr std::ptrdiff_t most_lines_of_a_report = 2000;
    std::vector<std::string_view> lines = lines_of(source.others.empty() ? "" : errors);
    lines.erase(lines.begin(), lines.end() - std::min(std::ssize(lines), most_lines_of_a_report));
    if (holds(errors, "Traceback (most recent call last)")) {
        std::ranges::reverse(lines);
    }
    for (const std::string_view line : lines) {
        if (auto file = file_named_in(line, files)) {
            return *file;
        }
    }
    return source.name;
}

}  // namespace gavel::explain
