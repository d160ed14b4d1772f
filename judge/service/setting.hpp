// One setting of a contest, a homework or a problem. Its flag, form field, stale-form fact, line in the record of
// admins' actions and JSON member all follow from its row in a table.
#pragma once

#include <boost/json/value.hpp>
#include <fmt/ranges.h>

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "judge/service/app.hpp"

namespace gavel::service {

struct SettingFlag {
    std::string name;
    std::string value_name;  // Empty for a switch, which has an opposite flag instead.
    std::string help;
    std::string opposite;
    std::string opposite_help;
};

// What a setting is now.
struct SettingValue {
    std::vector<std::string> typed;  // As its untouched field would send it.
    boost::json::value json;

    SettingValue(const std::string& text, boost::json::value value) : typed{text}, json(std::move(value)) {}
    SettingValue(const std::string& text) : typed{text}, json(text) {}
    SettingValue(const char* text) : typed{text}, json(text) {}
    SettingValue(const std::vector<std::string>& ticked)
        : typed(ticked), json(boost::json::array(ticked.begin(), ticked.end())) {}
    SettingValue(bool on) : typed(on ? 1 : 0, "on"), json(on) {}
};

// An optional member of a form, read and written as text. A switch is off when its text is empty.
template <typename Form>
struct FormMember {
    std::function<std::optional<std::string>(const Form&)> get;
    std::function<void(Form&, const std::string&)> set;

    template <typename T, typename Parse, typename Format>
    FormMember(std::optional<T> Form::* member, Parse parse, Format format)
        : get{[=](const Form& form) {
              return form.*member ? std::optional<std::string>{format(*(form.*member))} : std::nullopt;
          }},
          set{[=](Form& form, const std::string& text) { form.*member = parse(text); }} {}
    FormMember(std::optional<std::string> Form::* member) : FormMember{member, std::identity{}, std::identity{}} {}
    FormMember(std::optional<bool> Form::* member)
        : FormMember{member, [](auto& text) { return !text.empty(); }, [](bool on) { return on ? "on" : ""; }} {}
};

template <typename Form, typename Subject>
struct Setting {
    std::string_view field;  // Empty when the page sets it in another way.
    std::string_view label;
    FormMember<Form> member;
    std::string_view json_name;  // Empty when the JSON has it in another shape, or not at all.
    SettingFlag flag;
    SettingValue (*value)(App&, const Subject&);
};

template <typename Form, typename Subject>
using SettingTable = std::vector<Setting<Form, Subject>>;

// With every setting as it is now.
template <typename Form, typename Subject>
[[nodiscard]] Form filled_form(const SettingTable<Form, Subject>& settings, App& app, const Subject& subject) {
    Form form;
    for (const auto& setting : settings) {
        setting.member.set(form, fmt::to_string(fmt::join(setting.value(app, subject).typed, ", ")));
    }
    return form;
}

// What the form sets, for the record of admins' actions.
template <typename Form, typename Subject>
[[nodiscard]] std::string as_flags(const SettingTable<Form, Subject>& settings, const Form& form) {
    std::string flags;
    for (const auto& setting : settings) {
        const SettingFlag& flag = setting.flag;
        if (const auto text = setting.member.get(form)) {
            flags += flag.opposite.empty() ? fmt::format(" {} \"{}\"", flag.name, *text)
                                           : " " + (text->empty() ? flag.opposite : flag.name);
        }
    }
    return flags;
}

}  // namespace gavel::service
