// Writes the event feed: one JSON event a line, for each object that differs from what the client was last told.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "judge/contest/api/objects.hpp"

namespace gavel::contest::api {

class EventFeed {
public:
    // Starts on the events that lead from the previous view to this one. Call it only when caught up.
    void follow(std::shared_ptr<const View> view);
    // The next of those events, up to a little over `bytes`. No event refers to an object that the client lacks.
    [[nodiscard]] std::string next(std::size_t bytes);
    [[nodiscard]] bool is_caught_up() const { return !view_; }

private:
    struct Told {
        std::size_t digest = 0;
        std::size_t pass = 0;  // The last view that had the object.
    };

    void add_event(std::string_view type, boost::json::value id, boost::json::value data);
    void add_if_changed(std::string_view type, boost::json::object data, boost::json::object& told);
    void add_object();
    void add_deletions();

    std::shared_ptr<const View> view_;
    std::vector<Collection> collections_;  // In the order of list_endpoints(), as is told_.
    std::size_t endpoint_ = 0;
    std::size_t index_ = 0;
    std::size_t pass_ = 0;

    std::vector<std::unordered_map<std::string, Told>> told_{list_endpoints().size()};
    boost::json::object told_contest_;
    boost::json::object told_state_;
    std::size_t events_ = 0;
    std::string text_;
};

// All of it at once.
[[nodiscard]] std::string whole_feed(std::shared_ptr<const View> view);

}  // namespace gavel::contest::api
