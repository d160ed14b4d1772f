// Reads XML as a stream, so that a file may be far larger than memory.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/files.hpp"

namespace gavel {

// Names come without their namespace's prefix.
struct Element {
    std::string name;
    std::map<std::string, std::string, std::less<>> attributes;
    std::string text;
    std::filesystem::path file;  // Holds the text instead, for a diverted element.
    std::vector<Element> children;

    // Both are empty when there is none.
    [[nodiscard]] const Element& operator[](std::string_view child) const;
    [[nodiscard]] std::string attribute(std::string_view key) const;

    [[nodiscard]] std::vector<const Element*> all(std::string_view child) const;
    explicit operator bool() const { return !name.empty(); }
};

struct XmlDiversion {
    ChunkSink write;
    std::function<std::filesystem::path()> close;
};

struct XmlStreaming {
    // Says, by an element's name, whether its text goes to a file.
    std::function<std::optional<XmlDiversion>(const std::string& name)> divert;
    // Gets each element that is `take_depth` below the root, which then is not kept.
    std::function<void(const Element&)> take;
    std::size_t take_depth = 1;
};

// Returns the root element of what `produce` passes to its sink. Throws Refused, naming `where` and the line.
Element parse_xml(const std::string& where, const std::function<void(const ChunkSink&)>& produce,
                  const XmlStreaming& streaming = {});

}  // namespace gavel
