#include "web/http/fields.hpp"

#include <algorithm>

namespace gavel::web::http {

const std::string& Fields::get(std::string_view name) const {
    static const std::string none;
    const auto found = std::ranges::find(entries_, name, &Entry::first);
    return found == entries_.end() ? none : found->second;
}

std::vector<std::string> Fields::all(std::string_view name) const {
    std::vector<std::string> values;
    for (const auto& [key, value] : entries_) {
        if (key == name) {
            values.push_back(value);
        }
    }
    return values;
}

bool Fields::has(std::string_view name) const {
    return std::ranges::find(entries_, name, &Entry::first) != entries_.end();
}

void Fields::set(std::string name, std::string value) {
    remove(name);
    add(std::move(name), std::move(value));
}

void Fields::remove(std::string_view name) {
    std::erase_if(entries_, [name](const Entry& entry) { return entry.first == name; });
}

}  // namespace gavel::web::http
