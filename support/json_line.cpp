#include "support/json_line.hpp"

#include <boost/json/serialize.hpp>

#include <algorithm>
#include <cmath>

#include "support/text.hpp"

namespace gavel {
namespace {

// One string at a time: repairing the serialised text could take a closing quote for part of a broken character.
void repair_strings(boost::json::value& value) {
    if (auto* text = value.if_string()) {
        *text = valid_utf8(*text);
    } else if (auto* list = value.if_array()) {
        std::ranges::for_each(*list, repair_strings);
    } else if (auto* object = value.if_object()) {
        for (auto& member : *object) {
            repair_strings(member.value());
        }
    }
}

}  // namespace

std::string json_line(boost::json::value value) {
    repair_strings(value);
    return boost::json::serialize(value) + "\n";
}

boost::json::value json_number(double number) {
    const bool whole = number == std::round(number) && std::abs(number) < 1e15;
    return whole ? boost::json::value(static_cast<std::int64_t>(number)) : boost::json::value(number);
}

}  // namespace gavel
