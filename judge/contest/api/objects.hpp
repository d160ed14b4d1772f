// The objects of the Contest API, as JSON.
#pragma once

#include <boost/json/object.hpp>

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "judge/contest/api/view.hpp"

namespace gavel::contest::api {

// An endpoint that is a list. Each object is made when it is asked for, from a view that must outlive this.
struct Collection {
    std::size_t size = 0;
    std::function<std::string(std::size_t)> id;
    std::function<boost::json::object(std::size_t)> object;
    std::function<std::size_t(std::size_t)> digest;  // Changes with the object, and costs far less.

    [[nodiscard]] std::optional<boost::json::object> find(std::string_view wanted) const;
};

struct Endpoint {
    std::string_view type;
    std::vector<std::string_view> properties;  // All that its objects may have.
    Collection (*collect)(const View&);
};

// Each refers only to those before it.
[[nodiscard]] const std::vector<Endpoint>& list_endpoints();

[[nodiscard]] boost::json::object contest_object(const Contest& contest);
[[nodiscard]] boost::json::object state_object(const View& view);
[[nodiscard]] boost::json::object access_object(const View& view);
// The client's own; empty for a visitor.
[[nodiscard]] std::optional<boost::json::object> own_account(const View& view);
// The public board, but for admins. Unofficial entrants are hidden teams, and so not on it.
[[nodiscard]] boost::json::object scoreboard_object(const View& view);
// Also of an attempt that is not among the view's, such as one after the end.
[[nodiscard]] boost::json::object submission_object(const View& view, const Attempt& attempt, const Entrant& author);

}  // namespace gavel::contest::api
