// As much of the template language Twig as randomised questions use: `{{ }}`, `{% set %}`, literals, arithmetic,
// indexing and random(). Every random choice is the middle one, so a question always imports as the same variant.
#pragma once

#include <boost/json/object.hpp>

#include <string>
#include <string_view>

namespace gavel::problems::coderunner {

// Throws Refused for the rest of the language, and for a name that has no value.
[[nodiscard]] std::string render_twig(std::string_view text, boost::json::object variables);

}  // namespace gavel::problems::coderunner
