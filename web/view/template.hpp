// Templates in Mustache's syntax, filled from JSON. The libraries for it ignore missing keys and parse a partial at
// every use.
//
// {{#t}}English{{/t}} is translated, and {{>folder/name}} included, when a template is first used. Unlike in plain
// Mustache, a key that the data lacks is an error. Null, false, 0, "" and [] skip a section.
//
// A value from time_data() is written as a <time> element, by the keys `rendered_at` and `site_zone`.
#pragma once

#include <boost/json/array.hpp>
#include <boost/json/object.hpp>
#include <boost/json/value.hpp>

#include <string>
#include <string_view>
#include <vector>

#include "support/html.hpp"
#include "web/view/locale.hpp"

namespace gavel::web {

using Data = boost::json::object;
using List = boost::json::array;

class Template {
public:
    // Throws std::logic_error for bad syntax or a missing partial.
    Template(std::string_view text, Locale locale);

    // web/templates/<name>.html, parsed once.
    [[nodiscard]] static const Template& named(std::string_view name, Locale locale);

    // Keys are looked up in `data`, then in `common`. Throws std::logic_error for one that is in neither.
    [[nodiscard]] std::string render(const Data& data, const Data& common = {}) const;

    struct Node {
        enum class Kind { text, escaped, raw, section, inverted };

        Kind kind = Kind::text;
        std::string text;  // Or the key.
        std::vector<Node> children;
    };

private:
    Locale locale_;
    std::vector<Node> nodes_;
};

}  // namespace gavel::web
