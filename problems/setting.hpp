// A value in a YAML file, which knows its file and key so that every complaint can name them.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "problems/entry.hpp"
#include "problems/limits.hpp"

namespace YAML {
class Node;
}

namespace gavel::problems {

// The accessors throw Refused for a value of the wrong kind. An absent value is empty, as is everything below it.
class Setting {
public:
    Setting() = default;
    [[nodiscard]] static Setting parse(const std::string& yaml, const std::string& file);
    // Empty when there is no such file.
    [[nodiscard]] static Setting read(const std::optional<Entry>& file);

    explicit operator bool() const { return node_ != nullptr; }
    [[nodiscard]] bool is_map() const;
    [[nodiscard]] bool is_list() const;
    // In quotes, and so text whatever it looks like.
    [[nodiscard]] bool is_quoted() const;
    // Such as "problem.yaml: limits.memory".
    [[nodiscard]] std::string where() const;

    [[nodiscard]] Setting operator[](std::string_view key) const;
    // Even with an empty value.
    [[nodiscard]] bool has(std::string_view key) const;
    // This value, or `other` when it is absent.
    [[nodiscard]] Setting or_else(const Setting& other) const { return *this ? *this : other; }
    [[nodiscard]] std::vector<std::pair<std::string, Setting>> entries() const;
    // A value that is no list counts as a list of one.
    [[nodiscard]] std::vector<Setting> items(std::size_t most = limits::list_length) const;

    [[nodiscard]] std::string text(std::size_t longest = limits::value_length) const;
    // The items of a list, or the words of a text.
    [[nodiscard]] std::vector<std::string> words() const;
    [[nodiscard]] std::optional<double> number() const;
    // A whole number from `least` to `most`. An absent one is `least`.
    [[nodiscard]] int count(int least, int most) const;
    [[nodiscard]] bool is_true() const;

    // A sentence for each key that is not among `known`, with the known one that it may be a slip for.
    [[nodiscard]] std::vector<Message> unknown_keys(const std::vector<std::string_view>& known) const;

private:
    Setting(const YAML::Node& node, std::string file, std::string key);

    std::shared_ptr<const YAML::Node> node_;
    std::string file_;
    std::string key_;
};

}  // namespace gavel::problems
