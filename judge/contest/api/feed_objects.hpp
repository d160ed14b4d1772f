// The objects that stand at the end of an event feed, once every event is applied.
#pragma once

#include <boost/json/object.hpp>

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "judge/model/dates.hpp"

namespace gavel::contest {

// A missing field and a null one are alike. A field of the wrong kind is a Refused that names it and its line.
struct FeedObject {
    std::size_t line = 0;        // Of its latest event.
    std::size_t appearance = 0;  // Orders objects by their first events.
    boost::json::object fields;

    [[nodiscard]] std::string id() const { return text("id"); }
    [[nodiscard]] bool has(std::string_view key) const { return find(key) != nullptr; }
    [[nodiscard]] std::string text(std::string_view key) const;
    [[nodiscard]] std::vector<std::string> texts(std::string_view key) const;
    [[nodiscard]] std::optional<bool> flag(std::string_view key) const;
    [[nodiscard]] std::optional<double> number(std::string_view key) const;
    [[nodiscard]] std::optional<Duration> reltime(std::string_view key) const;
    [[nodiscard]] std::optional<dates::ZonedTime> time(std::string_view key) const;
    [[noreturn]] void refuse(std::string_view key) const;

private:
    [[nodiscard]] const boost::json::value* find(std::string_view key) const;
};

class FeedObjects {
public:
    explicit FeedObjects(std::string_view feed);

    // In the order of their appearance.
    [[nodiscard]] std::vector<const FeedObject*> all(const std::string& type) const;
    // Null if there is none. The contest and the state have the empty id.
    [[nodiscard]] const FeedObject* find(const std::string& type, const std::string& id = "") const;

private:
    void apply(FeedObject event);
    void put(const std::string& type, const std::string& id, FeedObject object);

    std::map<std::string, std::unordered_map<std::string, FeedObject>> objects_;
    std::size_t appearances_ = 0;
};

}  // namespace gavel::contest
