#include "judge/contest/api/feed_objects.hpp"

#include <boost/json/parser.hpp>
#include <boost/json/serialize.hpp>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "support/lines.hpp"
#include "support/refusal.hpp"
#include "support/text.hpp"

namespace gavel::contest {
namespace {

constexpr auto scored_types =
    std::to_array<std::string_view>({"contest", "state", "judgement-types", "problems", "groups", "organizations",
                                     "teams", "submissions", "judgements"});

template <typename Number>
bool take_number(std::string_view& text, Number& number) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    text.remove_prefix(end - text.data());
    return error == std::errc{};
}

bool take_char(std::string_view& text, char expected) {
    const bool found = text.starts_with(expected);
    text.remove_prefix(found ? 1 : 0);
    return found;
}

// Not parse_duration(), whose patterns are too slow for every submission of a large feed.
std::optional<Duration> parse_reltime(std::string_view text) {
    const bool negative = take_char(text, '-');
    unsigned hours = 0;
    unsigned minutes = 0;
    double seconds = 0;
    constexpr int sixty = 60;
    if (!(take_number(text, hours) && take_char(text, ':') && take_number(text, minutes) && take_char(text, ':') &&
          take_number(text, seconds) && text.empty() && minutes < sixty && seconds >= 0 && seconds <= sixty)) {
        return std::nullopt;
    }
    constexpr double per_second = 1e6;
    const auto length = std::chrono::hours{hours} + std::chrono::minutes{minutes} +
                        std::chrono::floor<Duration>(std::chrono::microseconds{std::llround(seconds * per_second)});
    return negative ? -length : length;
}

std::optional<std::string> scalar_text(const boost::json::value& value) {
    if (value.is_string()) {
        return std::string{value.get_string()};
    }
    return value.is_int64() ? std::optional{std::to_string(value.get_int64())} : std::nullopt;
}

}  // namespace

const boost::json::value* FeedObject::find(std::string_view key) const {
    const auto* value = fields.if_contains(key);
    return value == nullptr || value->is_null() ? nullptr : value;
}

void FeedObject::refuse(std::string_view key) const {
    constexpr std::size_t shown = 60;
    if (const auto* value = find(key)) {
        throw bad_input("Line {0}: {1} is not a valid \"{2}\".", line, boost::json::serialize(*value).substr(0, shown),
                        key);
    }
    throw bad_input("Line {0}: \"{1}\" is missing.", line, key);
}

std::string FeedObject::text(std::string_view key) const {
    constexpr std::size_t max_length = 1000;
    const auto* value = find(key);
    auto text = value == nullptr ? "" : scalar_text(*value);
    if (!text || text->size() > max_length) {
        refuse(key);
    }
    return *text;
}

std::vector<std::string> FeedObject::texts(std::string_view key) const {
    std::vector<std::string> texts;
    if (const auto* value = find(key)) {
        if (!value->is_array() ||
            !std::ranges::all_of(value->get_array(), [](auto& item) { return !!scalar_text(item); })) {
            refuse(key);
        }
        for (const auto& item : value->get_array()) {
            texts.push_back(*scalar_text(item));
        }
    }
    return texts;
}

std::optional<bool> FeedObject::flag(std::string_view key) const {
    const auto* value = find(key);
    if (value != nullptr && !value->is_bool()) {
        refuse(key);
    }
    return value == nullptr ? std::nullopt : std::optional{value->get_bool()};
}

std::optional<double> FeedObject::number(std::string_view key) const {
    const auto* value = find(key);
    if (value == nullptr) {
        return std::nullopt;
    }
    double number = NAN;
    if (value->is_number()) {
        number = value->to_number<double>();
    } else if (std::string_view digits = value->is_string() ? value->get_string().subview() : "";
               !take_number(digits, number) || !digits.empty()) {
        refuse(key);
    }
    constexpr double largest = 1e9;
    if (std::isnan(number) || std::abs(number) > largest) {
        refuse(key);
    }
    return number;
}

std::optional<Duration> FeedObject::reltime(std::string_view key) const {
    const auto length = parse_reltime(text(key));
    if (!length && has(key)) {
        refuse(key);
    }
    return length;
}

std::optional<dates::ZonedTime> FeedObject::time(std::string_view key) const {
    const auto typed = text(key);
    if (typed.empty()) {
        return std::nullopt;
    }
    try {
        return dates::parse_time(typed, {}, "UTC");
    } catch (const Refused&) {
        refuse(key);
    }
}

FeedObjects::FeedObjects(std::string_view feed) {
    boost::json::parser parser;
    feed = without_byte_order_mark(feed);
    for (std::size_t line = 1; !feed.empty(); ++line) {
        const auto event = take_line(feed);
        if (event.find_first_not_of(" \t") == std::string_view::npos) {
            continue;
        }
        constexpr std::size_t max_event_mib = 16;
        if (event.size() > max_event_mib << 20U) {
            throw bad_input("Line {0} is longer than {1} MB.", line, max_event_mib);
        }
        boost::json::error_code error;
        parser.reset();
        parser.write(event.data(), event.size(), error);
        auto value = error ? boost::json::value{} : parser.release();
        if (!value.is_object()) {
            throw bad_input(
                "Line {0} is not a JSON object. An event feed is UTF-8 text with one whole event on each line.", line);
        }
        apply({.line = line, .fields = std::move(value.get_object())});
    }
}

void FeedObjects::apply(FeedObject event) {
    if (!event.has("type")) {
        event.refuse("type");
    }
    const auto type = event.text("type") == "contests" ? "contest" : event.text("type");
    if (std::ranges::find(scored_types, type) == scored_types.end()) {
        return;
    }
    const auto id_of = [&](const FeedObject& object) {
        return type == "contest" || type == "state" ? "" : object.id();
    };
    auto& data = event.fields["data"];
    if (data.is_object()) {
        FeedObject object{.line = event.line, .fields = std::move(data.get_object())};
        // Where there is an `op`, the outer id is the event's own.
        if (!object.has("id") && !event.has("op")) {
            object.fields["id"] = event.id();
        }
        const auto id = id_of(object);
        if (event.text("op") == "delete") {
            objects_[type].erase(id);
        } else {
            put(type, id, std::move(object));
        }
    } else if (data.is_array()) {
        objects_[type] = {};
        for (auto& item : data.get_array()) {
            if (!item.is_object()) {
                event.refuse("data");
            }
            FeedObject object{.line = event.line, .fields = std::move(item.get_object())};
            const auto id = id_of(object);
            put(type, id, std::move(object));
        }
    } else if (data.is_null()) {
        objects_[type].erase(id_of(event));
    } else {
        event.refuse("data");
    }
}

void FeedObjects::put(const std::string& type, const std::string& id, FeedObject object) {
    const auto [place, fresh] = objects_[type].try_emplace(id);
    object.appearance = fresh ? ++appearances_ : place->second.appearance;
    place->second = std::move(object);
}

std::vector<const FeedObject*> FeedObjects::all(const std::string& type) const {
    std::vector<const FeedObject*> found;
    if (const auto collection = objects_.find(type); collection != objects_.end()) {
        for (const auto& [id, object] : collection->second) {
            found.push_back(&object);
        }
    }
    std::ranges::sort(found, {}, &FeedObject::appearance);
    return found;
}

const FeedObject* FeedObjects::find(const std::string& type, const std::string& id) const {
    const auto collection = objects_.find(type);
    if (collection == objects_.end()) {
        return nullptr;
    }
    const auto found = collection->second.find(id);
    return found == collection->second.end() ? nullptr : &found->second;
}

}  // namespace gavel::contest
