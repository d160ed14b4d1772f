// Makes one statement of the sections and pictures of an FPS item.
#pragma once

#include "problems/draft.hpp"
#include "problems/xml.hpp"

namespace gavel::problems::fps {

void read_statement(Draft& draft, const Element& item);

}  // namespace gavel::problems::fps
