#include "problems/testlib.hpp"

#include <cctype>
#include <string>

#include "problems/limits.hpp"
#include "support/files.hpp"
#include "support/strings.hpp"

namespace gavel::problems {
namespace {

bool holds(std::string_view text, std::string_view piece) {
    return text.find(piece) != std::string_view::npos;
}

bool was_changed(std::string_view testlib) {
    return holds(testlib, "ouf.init(argv[3]") || holds(testlib, "ouf.init(args[3]") ||
           holds(testlib, "OK_EXIT_CODE 42");
}

}  // namespace

bool includes_testlib(std::string_view source) {
    // A source with the whole header pasted in names it too, but only in comments.
    while (!source.empty()) {
        std::string line{take_until(source, "\n")};
        std::erase_if(line, [](unsigned char c) { return std::isspace(c) != 0 || c > 0x7f; });
        if (line.starts_with("#include\"testlib.h\"") || line.starts_with("#include<testlib.h>")) {
            return true;
        }
    }
    return false;
}

bool holds_pasted_testlib(std::string_view source) {
    return (holds(source, "ouf.init(argv[2]") || holds(source, "ouf.init(args[2]")) && !was_changed(source);
}

bool is_stock_testlib_file(const std::filesystem::path& file) {
    return std::filesystem::file_size(file) <= limits::settings_size.bytes && !was_changed(read_file(file));
}

std::optional<std::filesystem::path> find_stock_testlib(const std::filesystem::path& folder) {
    namespace fs = std::filesystem;
    std::error_code error;
    for (fs::recursive_directory_iterator at{folder, fs::directory_options::skip_permission_denied, error}, end;
         !error && at != end; at.increment(error)) {
        if (at->path().filename() == "testlib.h" && fs::is_regular_file(at->symlink_status()) &&
            is_stock_testlib_file(at->path())) {
            return at->path();
        }
    }
    return std::nullopt;
}

}  // namespace gavel::problems
