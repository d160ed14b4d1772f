#include "problems/setting.hpp"

#include <yaml-cpp/yaml.h>

#include <algorithm>

#include "problems/limits.hpp"
#include "problems/strings.hpp"

namespace gavel::problems {

Setting::Setting(const YAML::Node& node, std::string file, std::string key)
    : node_{node.IsDefined() && !node.IsNull() ? std::make_shared<const YAML::Node>(node) : nullptr},
      file_{std::move(file)},
      key_{std::move(key)} {}

Setting Setting::parse(const std::string& yaml, const std::string& file) {
    try {
        return {YAML::Load(yaml), file, ""};
    } catch (const YAML::Exception& error) {
        // Neither shows in an editor.
        const char* hint = yaml.find("\n\t") != std::string::npos     ? "; indent with spaces, not tabs"
                           : yaml.find("\u00a0") != std::string::npos ? "; the file has no-break spaces"
                                                                      : "";
        throw bad_input("{}, line {}: not valid YAML: {}{}", file, error.mark.line + 1, error.msg, hint);
    }
}

bool Setting::is_map() const {
    return node_ && node_->IsMap();
}

bool Setting::is_list() const {
    return node_ && node_->IsSequence();
}

std::string Setting::where() const {
    return key_.empty() ? file_ : file_ + ": " + key_;
}

Setting Setting::operator[](std::string_view key) const {
    if (node_ && !is_map()) {
        throw bad_input("{} must hold keys with values, such as `{}: ...`", where(), key);
    }
    const std::string name{key};
    return {node_ ? (*node_)[name] : YAML::Node{}, file_, key_.empty() ? name : key_ + "." + name};
}

std::vector<std::pair<std::string, Setting>> Setting::entries() const {
    std::vector<std::pair<std::string, Setting>> found;
    if (!node_) {
        return found;
    }
    if (!is_map()) {
        throw bad_input("{} must hold keys with values", where());
    }
    for (const auto& pair : *node_) {
        const std::string name = Setting{pair.first, file_, key_}.text();
        found.emplace_back(name, Setting{pair.second, file_, key_.empty() ? name : key_ + "." + name});
    }
    return found;
}

std::vector<Setting> Setting::items() const {
    if (!is_list()) {
        return node_ ? std::vector{*this} : std::vector<Setting>{};
    }
    if (node_->size() > limits::list_length) {
        throw bad_input("{} has more than {} items", where(), limits::list_length);
    }
    std::vector<Setting> found;
    for (const auto& item : *node_) {
        found.push_back({item, file_, key_});
    }
    return found;
}

std::string Setting::text() const {
    if (!node_) {
        return {};
    }
    if (!node_->IsScalar()) {
        throw bad_input("{} must be a single value", where());
    }
    const std::string& value = node_->Scalar();
    if (value.size() > limits::value_length || value.find('\0') != std::string::npos || !is_utf8(value)) {
        throw bad_input("{} must be text of at most {} bytes", where(), limits::value_length);
    }
    return value;
}

std::vector<std::string> Setting::words() const {
    std::vector<std::string> found = is_list() ? std::vector<std::string>{} : words_of(text());
    for (const Setting& item : is_list() ? items() : std::vector<Setting>{}) {
        found.push_back(item.text());
    }
    check_words(found, where());
    return found;
}

std::optional<double> Setting::number() const {
    const auto value = number_in(text());
    if (node_ && !value) {
        throw bad_input("{} must be a number, not `{}`", where(), text());
    }
    return value;
}

bool Setting::is_true() const {
    bool value = false;
    if (node_ && !YAML::convert<bool>::decode(*node_, value)) {
        throw bad_input("{} must be true or false", where());
    }
    return value;
}

std::vector<std::string> Setting::unknown_keys(std::initializer_list<std::string_view> known) const {
    std::vector<std::string> sentences;
    for (const auto& [key, value] : entries()) {
        if (std::ranges::find(known, key) == known.end()) {
            sentences.push_back(value.where() + " is not a known key, and has no effect.");
        }
    }
    return sentences;
}

}  // namespace gavel::problems
