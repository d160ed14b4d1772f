#include "judge/service/problems/revisions/file_keys.hpp"

#include <fmt/core.h>

#include <set>

namespace gavel::service {
namespace {

// No key that a reader makes starts like this.
constexpr std::string_view edited_prefix = "/edited/";

void for_each_string(boost::json::value& json, const std::function<void(boost::json::string&)>& visit) {
    if (auto* text = json.if_string()) {
        visit(*text);
    } else if (auto* items = json.if_array()) {
        for (auto& item : *items) {
            for_each_string(item, visit);
        }
    } else if (auto* members = json.if_object()) {
        for (auto& member : *members) {
            for_each_string(member.value(), visit);
        }
    }
}

}  // namespace

problems::FileKey add_edited_file(Task& task, std::string_view name, const Hash& content) {
    problems::FileKey key = fmt::format("{}{}/{}", edited_prefix, content.hex, name);
    task.files[key] = content;
    return key;
}

bool is_edited(const problems::FileKey& key) {
    return key.starts_with(edited_prefix);
}

void settle_files(Task& task, const Task& source) {
    boost::json::value users{boost::json::value_from(task.definition), boost::json::value_from(task.tests)};
    std::set<problems::FileKey> used;
    for_each_string(users, [&](const boost::json::string& text) { used.emplace(text); });
    std::erase_if(task.files, [&](const auto& file) { return is_edited(file.first) && !used.contains(file.first); });
    for (const auto& file : source.files) {
        if (used.contains(file.first)) {
            task.files.insert(file);
        }
    }
}

boost::json::value resolve_keys(boost::json::value json, const Task& task) {
    for_each_string(json, [&](boost::json::string& text) {
        if (const auto file = task.files.find(std::string{text}); file != task.files.end()) {
            text = file->second.hex;
        }
    });
    return json;
}

}  // namespace gavel::service
