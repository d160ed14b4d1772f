// The stored and transmitted form of every described struct and enum: JSON under the members' names.
#pragma once

#include <boost/json.hpp>

#include <chrono>
#include <string>
#include <string_view>

#include "judge/model/explanation.hpp"
#include "judge/model/ids.hpp"
#include "support/byte_size.hpp"
#include "support/message.hpp"

namespace boost::json {

inline void tag_invoke(value_from_tag, value& json, std::chrono::milliseconds time) {
    json = time.count();
}

inline std::chrono::milliseconds tag_invoke(value_to_tag<std::chrono::milliseconds>, const value& json) {
    return std::chrono::milliseconds{json.to_number<std::int64_t>()};
}

inline void tag_invoke(value_from_tag, value& json, gavel::ByteSize size) {
    json = size.bytes;
}

inline gavel::ByteSize tag_invoke(value_to_tag<gavel::ByteSize>, const value& json) {
    return {json.to_number<std::uint64_t>()};
}

inline void tag_invoke(value_from_tag, value& json, gavel::SubmissionId id) {
    json = gavel::number(id);
}

inline gavel::SubmissionId tag_invoke(value_to_tag<gavel::SubmissionId>, const value& json) {
    return gavel::SubmissionId{json.to_number<std::int64_t>()};
}

inline void tag_invoke(value_from_tag, value& json, gavel::Cause cause) {
    json = gavel::name_of(cause);
}

inline gavel::Cause tag_invoke(value_to_tag<gavel::Cause>, const value& json) {
    return gavel::cause_named(json.as_string());
}

// A quotation is a plain string.
inline void tag_invoke(value_from_tag, value& json, const gavel::Message& message) {
    if (message.pattern.empty()) {
        json = message.quotation;
    } else {
        json = object{{"pattern", message.pattern}, {"arguments", value_from(message.arguments)}};
    }
}

inline gavel::Message tag_invoke(value_to_tag<gavel::Message>, const value& json) {
    if (json.is_string()) {
        return {.quotation = value_to<std::string>(json)};
    }
    const value* quotation = json.as_object().if_contains("quotation");  // As formats up to 13 stored one.
    return {value_to<std::string>(json.at("pattern")), value_to<std::vector<gavel::Message>>(json.at("arguments")),
            quotation != nullptr ? value_to<std::string>(*quotation) : ""};
}

// A missing member keeps its default and an unknown one is passed over, so that releases can read each other's.
template <typename T>
    requires describe::has_describe_members<T>::value
T tag_invoke(value_to_tag<T>, const value& json) {
    T result{};
    mp11::mp_for_each<describe::describe_members<T, describe::mod_public>>([&](auto member) {
        if (const value* given = json.as_object().if_contains(member.name)) {
            result.*member.pointer = value_to<std::remove_reference_t<decltype(result.*member.pointer)>>(*given);
        }
    });
    return result;
}

}  // namespace boost::json

namespace gavel {

template <typename T>
[[nodiscard]] std::string encode(const T& value) {
    return boost::json::serialize(boost::json::value_from(value));
}

// Strings come back byte for byte, valid UTF-8 or not.
template <typename T>
[[nodiscard]] T decode(std::string_view text) {
    boost::json::parse_options options;
    options.allow_invalid_utf8 = true;
    return boost::json::value_to<T>(boost::json::parse(text, {}, options));
}

}  // namespace gavel
