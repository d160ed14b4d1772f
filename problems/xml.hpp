// The XML files of a package.
#pragma once

#include <functional>
#include <set>
#include <string>

#include "problems/entry.hpp"
#include "support/xml.hpp"

namespace gavel::problems {

// As parse_xml. The text of the `bulky` elements goes to files in the workspace, and `take` gets each child of the
// root.
Element read_xml(const Entry& file, const std::set<std::string>& bulky = {},
                 const std::function<void(const Element&)>& take = {});

}  // namespace gavel::problems
