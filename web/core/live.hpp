// Keeps a page up to date over one stream of Server-Sent Events.
//
// The page names the stream in Page::live. Its script replaces the content of each element whose HTML has changed,
// and holds the stream open only while the page is visible and unfinished: a browser has six connections to a host.
#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "judge/store/changes.hpp"
#include "web/core/context.hpp"
#include "web/http/response.hpp"

namespace gavel::web {

struct LiveView {
    std::map<std::string, std::string> regions;  // HTML, by the id of the element that holds it.
    bool finished = false;
    bool reload = false;                                                // The whole page is out of date.
    std::chrono::milliseconds again_within = std::chrono::seconds{20};  // For what changes by the clock alone.
};

// Calls `render` at once and after each change to a topic, but at most once per `pace`, with the viewer identified
// afresh. When it throws Refused, the stream ends.
[[nodiscard]] http::Response live_page(const Context& ctx, std::vector<store::Topic> topics,
                                       std::function<LiveView(Context&)> render,
                                       std::chrono::milliseconds pace = std::chrono::milliseconds{25});

// For an http::Stream of another format. The subscription lasts as long as the waker.
[[nodiscard]] std::shared_ptr<http::Waker> waker_for(service::App& app, std::vector<store::Topic> topics);

}  // namespace gavel::web
