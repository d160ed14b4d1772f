// Named values in the order they came: headers, a query, a form.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace gavel::web::http {

class Fields {
public:
    using Entry = std::pair<std::string, std::string>;

    Fields() = default;
    Fields(std::initializer_list<Entry> entries) : entries_{entries} {}

    // The first value of that name; empty when there is none.
    [[nodiscard]] const std::string& get(std::string_view name) const;
    [[nodiscard]] std::vector<std::string> all(std::string_view name) const;
    [[nodiscard]] bool has(std::string_view name) const;

    void add(std::string name, std::string value) { entries_.emplace_back(std::move(name), std::move(value)); }
    void set(std::string name, std::string value);
    void remove(std::string_view name);

    [[nodiscard]] std::size_t size() const { return entries_.size(); }
    [[nodiscard]] auto begin() const { return entries_.begin(); }
    [[nodiscard]] auto end() const { return entries_.end(); }
    friend bool operator==(const Fields&, const Fields&) = default;

private:
    std::vector<Entry> entries_;
};

}  // namespace gavel::web::http
