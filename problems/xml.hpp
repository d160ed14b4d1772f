// Reads XML as a stream, so that a file may be far larger than memory.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "problems/entry.hpp"

namespace gavel::problems {

struct Element {
    std::string name;
    std::map<std::string, std::string, std::less<>> attributes;
    std::string text;
    std::filesystem::path file;  // Holds the text instead, for a bulky element.
    std::vector<Element> children;

    // Both are empty when there is none.
    [[nodiscard]] const Element& operator[](std::string_view child) const;
    [[nodiscard]] std::string attribute(std::string_view key) const;

    [[nodiscard]] std::vector<const Element*> all(std::string_view child) const;
    explicit operator bool() const { return !name.empty(); }
};

struct XmlStreaming {
    std::set<std::string, std::less<>> bulky;  // The elements whose text goes to a file.
    std::function<void(const Element&)> take;  // Gets each child of the root, which then is not kept.
};

// Returns the root element. Throws Refused, naming the line.
Element read_xml(const Entry& file, const XmlStreaming& streaming = {});

}  // namespace gavel::problems
