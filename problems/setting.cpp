#include "problems/setting.hpp"

#include <yaml-cpp/depthguard.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "problems/limits.hpp"
#include "problems/names.hpp"
#include "support/spelling.hpp"

namespace gavel::problems {
namespace {

constexpr int deepest_yaml = 400;  // Below the depth at which yaml-cpp gives up.

// yaml-cpp scans all of an open bracket before it counts the depth, at 250 bytes of memory for each.
bool has_deep_brackets(std::string_view yaml) {
    int depth = 0;
    return std::ranges::any_of(yaml, [&](char c) {
        depth = std::max(0, depth + (c == '[' || c == '{' ? 1 : 0) - (c == ']' || c == '}' ? 1 : 0));
        return depth > deepest_yaml;
    });
}

// The map, then those that it takes keys from with `<<`, which yaml-cpp leaves to its user.
std::vector<YAML::Node> with_merged_maps(const YAML::Node& map) {
    constexpr std::size_t most = 32;  // A map can name itself.
    std::vector<YAML::Node> maps{map};
    for (std::size_t i = 0; i < maps.size(); ++i) {
        const YAML::Node merged = std::as_const(maps[i])["<<"];
        const bool several = merged && merged.IsSequence();
        for (std::size_t k = 0; merged && k < (several ? merged.size() : 1) && k < most && maps.size() < most; ++k) {
            if (const YAML::Node one = several ? merged[k] : merged; one.IsMap()) {
                maps.push_back(one);
            }
        }
    }
    return maps;
}

std::optional<YAML::Node> value_in(const YAML::Node& map, const std::string& key) {
    for (const YAML::Node& one : with_merged_maps(map)) {
        if (YAML::Node value = one[key]) {
            return value;
        }
    }
    return std::nullopt;
}

}  // namespace

Setting::Setting(const YAML::Node& node, std::string file, std::string key)
    : node_{node.IsDefined() && !node.IsNull() ? std::make_shared<const YAML::Node>(node) : nullptr},
      file_{std::move(file)},
      key_{std::move(key)} {}

Setting Setting::parse(const std::string& yaml, const std::string& file) {
    const auto too_deep = [&] { return bad_input("{0} is nested more than {1} levels deep", file, deepest_yaml); };
    if (has_deep_brackets(yaml)) {
        throw too_deep();
    }
    try {
        return {YAML::Load(yaml), file, ""};
    } catch (const YAML::DeepRecursion&) {
        throw too_deep();
    } catch (const YAML::Exception& error) {
        // Neither shows in an editor.
        const Message cause =
            yaml.find("\n\t") != std::string::npos     ? say("{0}; indent with spaces, not tabs", error.msg)
            : yaml.find("\u00a0") != std::string::npos ? say("{0}; the file has no-break spaces", error.msg)
                                                       : as_message(error.msg);
        throw bad_input("{0}, line {1}: not valid YAML: {2}", file, error.mark.line + 1, cause);
    }
}

Setting Setting::read(const std::optional<Entry>& file) {
    return file ? parse(file->text(limits::settings_size), file->where()) : Setting{};
}

bool Setting::is_map() const {
    return node_ && node_->IsMap();
}

bool Setting::is_list() const {
    return node_ && node_->IsSequence();
}

bool Setting::is_quoted() const {
    return node_ && node_->Tag() == "!";
}

std::string Setting::where() const {
    return key_.empty() ? file_ : file_ + ": " + key_;
}

Setting Setting::operator[](std::string_view key) const {
    if (node_ && !is_map()) {
        throw bad_input("{0} must hold keys with values, such as `{1}: ...`", where(), key);
    }
    const std::string name{key};
    return {node_ ? value_in(*node_, name).value_or(YAML::Node{}) : YAML::Node{}, file_,
            key_.empty() ? name : key_ + "." + name};
}

bool Setting::has(std::string_view key) const {
    return is_map() && value_in(*node_, std::string{key}).has_value();
}

std::vector<std::pair<std::string, Setting>> Setting::entries() const {
    std::vector<std::pair<std::string, Setting>> found;
    if (!node_) {
        return found;
    }
    if (!is_map()) {
        throw bad_input("{0} must hold keys with values", where());
    }
    std::set<std::string> names{"<<"};
    for (const YAML::Node& map : with_merged_maps(*node_)) {
        for (const auto& pair : map) {
            if (const std::string name = Setting{pair.first, file_, key_}.text(); names.insert(name).second) {
                found.emplace_back(name, Setting{pair.second, file_, key_.empty() ? name : key_ + "." + name});
            }
        }
    }
    return found;
}

std::vector<Setting> Setting::items(std::size_t most) const {
    if (!is_list()) {
        return node_ ? std::vector{*this} : std::vector<Setting>{};
    }
    if (node_->size() > most) {
        throw bad_input("{0} has more than {1} items", where(), most);
    }
    std::vector<Setting> found;
    for (const auto& item : *node_) {
        found.push_back({item, file_, key_});
    }
    return found;
}

std::string Setting::text(std::size_t longest) const {
    if (!node_) {
        return {};
    }
    if (!node_->IsScalar()) {
        throw bad_input("{0} must be a single value", where());
    }
    const std::string& value = node_->Scalar();
    if (value.size() > longest || value.find('\0') != std::string::npos || !is_utf8(value)) {
        throw bad_input("{0} must be text of at most {1} bytes", where(), longest);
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
        throw bad_input("{0} must be a number, not `{1}`", where(), text());
    }
    return value;
}

int Setting::count(int least, int most) const {
    const double value = number().value_or(least);
    if (value < least || value > most || value != std::floor(value)) {
        throw bad_input("{0} must be a whole number from {1} to {2}", where(), least, most);
    }
    return static_cast<int>(value);
}

bool Setting::is_true() const {
    bool value = false;
    if (node_ && !YAML::convert<bool>::decode(*node_, value)) {
        throw bad_input("{0} must be true or false", where());
    }
    return value;
}

std::vector<Message> Setting::unknown_keys(const std::vector<std::string_view>& known) const {
    std::vector<Message> sentences;
    for (const auto& [key, value] : entries()) {
        if (std::ranges::find(known, key) == known.end() && sentences.size() < limits::list_length) {
            const std::string lower = lower_case(key);
            const auto nearest = std::ranges::min(known, {}, [&](auto other) { return typos_between(lower, other); });
            // A slip changes up to a third of the letters.
            const bool is_near = typos_between(lower, nearest) <= (lower.size() + 2) / 3;
            sentences.push_back(is_near
                                    ? say("{0} is not a known key, and has no effect. The nearest known one is {1}.",
                                          value.where(), nearest)
                                    : say("{0} is not a known key, and has no effect.", value.where()));
        }
    }
    return sentences;
}

}  // namespace gavel::problems
