#include "judge/cli/source_files.hpp"

#include <algorithm>

#include "judge/cli/arguments.hpp"
#include "judge/service/submissions/sent_source.hpp"

namespace gavel::cli {
namespace {

void add_files_below(const std::filesystem::path& folder, std::vector<std::filesystem::path>& paths) {
    for (auto entry = std::filesystem::recursive_directory_iterator{folder}; entry != end(entry); ++entry) {
        if (is_clutter(entry->path().filename().native())) {
            entry.disable_recursion_pending();
        } else if (entry->is_regular_file()) {
            paths.push_back(entry->path());
        }
        if (paths.size() > most_sent_files) {
            throw bad_input("There are more than {0} files.", most_sent_files);
        }
    }
}

// The folder above the one that holds them all, as that one may be a Python package.
std::filesystem::path base_of(const std::vector<std::filesystem::path>& paths) {
    std::filesystem::path common = paths.front().parent_path();
    const auto lies_outside = [&](const auto& path) { return *path.lexically_relative(common).begin() == ".."; };
    while (std::ranges::any_of(paths, lies_outside)) {
        common = common.parent_path();
    }
    return is_clutter(common.filename().native()) ? common : common.parent_path();
}

}  // namespace

SourceFiles files_argument(Invocation& call, std::string_view command) {
    const std::vector<std::string>& arguments = call.list("FILE");
    const config::Limits& limits = call.settings().limits;
    const ByteSize limit = std::max(limits.source, limits.outputs);
    if (arguments.size() == 1 && !std::filesystem::is_directory(arguments.front())) {
        const std::string& only = arguments.front();
        return service::unpack_sent(call.settings(), {{only == "-" ? "" : only, file_bytes(only, limit)}});
    }
    std::vector<std::filesystem::path> paths;
    for (const std::string& argument : arguments) {
        const auto path = std::filesystem::absolute(argument).lexically_normal();
        std::filesystem::is_directory(path) ? add_files_below(path, paths) : paths.push_back(path);
    }
    if (paths.empty()) {
        throw bad_input("Name at least one FILE, or a folder that holds one. See 'gavel {0} --help'.", command);
    }
    const auto base = base_of(paths);
    std::vector<SentFile> sent;
    ByteSize size;
    for (const auto& path : paths) {
        sent.push_back({path.lexically_relative(base), file_bytes(path, limit)});
        size.bytes += sent.back().bytes.size();
        if (size > limit) {
            throw bad_input("Together, the files are larger than {0} MiB.", limit.in_mib());
        }
    }
    return service::unpack_sent(call.settings(), sent);
}

}  // namespace gavel::cli
