// Renders templates for a request.
//
// Beside its own data, every template can use `static` (the address of web/static), `here`, `viewer` (null, or name
// and display_name), `is_admin` and, for a user or where the page asks for it, the partial parts/csrf.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "web/core/context.hpp"
#include "web/http/response.hpp"
#include "web/view/template.hpp"

namespace gavel::web {

struct Page {
    std::string_view name;                  // Of the template.
    std::string title;                      // Translated.
    std::string_view section;               // The entry of the navigation bar to mark, such as "problems".
    std::vector<std::string_view> scripts;  // Modules in web/static/js, without the extension.
    std::string live;                       // The address of the page's stream; see live.hpp.
    bool refresh_without_script = false;    // Reloads every few seconds when there is no script to follow the stream.
    bool wide = false;
    bool has_visitor_form = false;     // Gives even a visitor a CSRF token, and the cookie that goes with it.
    std::string banner;                // HTML to show above the template.
    std::optional<ProblemId> problem;  // Whose editor it holds: the page's drafts are then code for that problem.
};

// A template inside the layout.
[[nodiscard]] http::Response render_page(Context& ctx, const Page& page, const Data& data);
// A template by itself.
[[nodiscard]] std::string render_fragment(Context& ctx, std::string_view name, const Data& data);

[[nodiscard]] http::Response json_response(boost::json::value value);

// For the partial parts/option.
[[nodiscard]] Data option_data(std::string_view value, std::string_view label, std::string_view chosen);

}  // namespace gavel::web
