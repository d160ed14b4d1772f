// The XML files of a package.
#pragma once

#include <functional>
#include <set>
#include <string>

#include "problems/entry.hpp"
#include "problems/formats/table.hpp"
#include "support/xml.hpp"

namespace gavel::problems {

// As parse_xml. The text of the `bulky` elements goes to files in the workspace, and `take` gets each child of the
// root.
Element read_xml(const Entry& file, const std::set<std::string>& bulky = {},
                 const std::function<void(const Element&)>& take = {});

// For a file that holds many problems, as children of its root.
struct XmlItems {
    std::function<bool(const Element&)> is_item;
    std::function<std::string(const Element&)> title_of;
    std::function<Package(const Element&)> read;
};

// Each is accepted or refused on its own. Throws Refused when there is none, or the XML is broken.
void read_items(const Entry& file, const std::set<std::string>& bulky, const ProblemSink& sink, const XmlItems& items);

// These two do not parse, so that they are quick, and only nearly sure.
[[nodiscard]] bool starts_as(const Entry& file, std::string_view root_tag);
[[nodiscard]] std::size_t occurrences(const Entry& file, std::string_view mark);

}  // namespace gavel::problems
