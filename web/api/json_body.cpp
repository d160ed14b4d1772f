#include "web/api/json_body.hpp"

#include <boost/json/parse.hpp>

namespace gavel::web {

Data json_body(const Context& ctx, const Request& request) {
    boost::json::parse_options options;
    options.allow_invalid_utf8 = true;  // A source is bytes.
    boost::system::error_code error;
    auto body = boost::json::parse(request.body, error, {}, options);
    if (!body.is_object()) {
        throw http::BadRequest{ctx.tr("The body must be a JSON object.")};
    }
    return std::move(body.get_object());
}

std::optional<std::string> optional_member(const Data& object, std::string_view name) {
    const auto* value = object.if_contains(name);
    if (value == nullptr || value->is_null()) {
        return std::nullopt;
    }
    if (!value->is_string()) {
        throw bad_input("\"{0}\" must be a string.", name);
    }
    return std::string{value->get_string()};
}

std::string required_member(const Data& object, std::string_view name) {
    auto value = optional_member(object, name);
    if (!value) {
        throw bad_input("\"{0}\" is missing.", name);
    }
    return std::move(*value);
}

std::vector<const Data*> listed_objects(const Data& object, std::string_view name) {
    std::vector<const Data*> objects;
    if (const auto* list = object.contains(name) ? object.at(name).if_array() : nullptr) {
        std::ranges::transform(*list, std::back_inserter(objects), [](const auto& item) { return item.if_object(); });
    }
    if (objects.empty() || std::ranges::count(objects, nullptr) > 0) {
        throw bad_input("\"{0}\" must be a list of at least one object.", name);
    }
    return objects;
}

}  // namespace gavel::web
