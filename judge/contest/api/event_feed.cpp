#include "judge/contest/api/event_feed.hpp"

#include <limits>
#include <utility>

#include "support/json_line.hpp"

namespace gavel::contest::api {

void EventFeed::follow(std::shared_ptr<const View> view) {
    view_ = std::move(view);
    for (const Endpoint& endpoint : list_endpoints()) {
        collections_.push_back(endpoint.collect(*view_));
    }
    endpoint_ = index_ = 0;
    ++pass_;
    add_if_changed("contest", contest_object(view_->contest()), told_contest_);
}

std::string EventFeed::next(std::size_t bytes) {
    while (view_ && text_.size() < bytes) {
        if (endpoint_ == collections_.size()) {
            add_deletions();
            add_if_changed("state", state_object(*view_), told_state_);
            collections_.clear();
            view_.reset();
        } else if (index_ < collections_[endpoint_].size) {
            add_object();
            ++index_;
        } else {
            ++endpoint_;
            index_ = 0;
        }
    }
    return std::exchange(text_, {});
}

void EventFeed::add_object() {
    const std::string_view type = list_endpoints()[endpoint_].type;
    // Clients take a submission for an error until they are told that the contest has started.
    if (type == "submissions" && !told_state_["started"].is_string()) {
        auto started = state_object(*view_);
        for (auto& [key, time] : started) {
            time = key == "started" ? time : boost::json::value{};
        }
        add_if_changed("state", std::move(started), told_state_);
    }
    const Collection& collection = collections_[endpoint_];
    const std::size_t digest = collection.digest(index_);
    const auto [entry, is_new] = told_[endpoint_].try_emplace(collection.id(index_));
    if (std::exchange(entry->second, {digest, pass_}).digest != digest || is_new) {
        add_event(type, boost::json::value(entry->first), collection.object(index_));
    }
}

void EventFeed::add_deletions() {
    for (std::size_t endpoint = told_.size(); endpoint-- > 0;) {
        std::erase_if(told_[endpoint], [&](const auto& entry) {
            const bool gone = entry.second.pass != pass_;
            if (gone) {
                add_event(list_endpoints()[endpoint].type, boost::json::value(entry.first), nullptr);
            }
            return gone;
        });
    }
}

void EventFeed::add_if_changed(std::string_view type, boost::json::object data, boost::json::object& told) {
    if (data != told) {
        told = data;
        add_event(type, nullptr, std::move(data));
    }
}

void EventFeed::add_event(std::string_view type, boost::json::value id, boost::json::value data) {
    boost::json::object event;
    event["type"] = type;
    event["id"] = std::move(id);
    event["data"] = std::move(data);
    event["token"] = std::to_string(++events_);
    text_ += json_line(std::move(event));
}

std::string whole_feed(std::shared_ptr<const View> view) {
    EventFeed feed;
    feed.follow(std::move(view));
    return feed.next(std::numeric_limits<std::size_t>::max());
}

}  // namespace gavel::contest::api
