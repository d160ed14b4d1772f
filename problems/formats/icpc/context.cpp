#include "problems/formats/icpc/context.hpp"

#include <filesystem>

#include "problems/limits.hpp"
#include "problems/names.hpp"

namespace gavel::problems::icpc {

Setting Context::settings(const std::optional<Entry>& file) const {
    return file ? Setting::parse(with_constants(file->text(limits::settings_size)), file->where()) : Setting{};
}

std::string Context::with_constants(std::string_view text, std::string_view open, std::string_view close) const {
    constexpr std::size_t longest_name = 256;
    std::string result;
    for (auto at = text.find(open); at != std::string_view::npos; at = text.find(open)) {
        const auto after = text.substr(at + open.size(), longest_name);
        const auto length = after.find(close);
        const auto constant =
            length == std::string_view::npos ? constants.end() : constants.find(after.substr(0, length));
        if (constant == constants.end()) {
            result += text.substr(0, at + 1);
            text.remove_prefix(at + 1);
        } else {
            result.append(text.substr(0, at)).append(constant->second);
            text.remove_prefix(at + open.size() + length + close.size());
        }
        if (result.size() > limits::text_size.bytes) {
            throw bad_input("problem.yaml: the constants make a file larger than {0} MB", limits::text_size.in_mib());
        }
    }
    return result.append(text);
}

void Context::fill_constants(const FileKey& key, std::string_view open, std::string_view close) {
    if (constants.empty()) {
        return;
    }
    std::filesystem::path& path = draft.files.at(key);
    const std::string bytes = Entry{root.workspace(), path, key}.bytes(limits::text_size);
    if (const std::string filled = with_constants(bytes, open, close); filled != bytes) {
        path = root.workspace().stage(filled);
    }
}

Folder Context::add_folder(const Entry& entry) {
    Folder folder = draft.add_folder(entry);
    for (const auto& [name, key] : folder) {
        fill_constants(key);
    }
    return folder;
}

Program Context::add_program(const Entry& entry) {
    Program program = draft.add_program(entry);
    for (const auto& [name, key] : program.files) {
        fill_constants(key);
        if (extension_of(name) == ".py") {
            const std::string start = first_bytes(draft.files.at(key));
            if (start.starts_with("#!") && start.find("python2") < start.find('\n')) {
                program.language = "python2";
            }
        }
    }
    return program;
}

}  // namespace gavel::problems::icpc
