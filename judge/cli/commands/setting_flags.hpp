// A table of settings on the command line.
#pragma once

#include "judge/cli/arguments.hpp"
#include "judge/service/setting.hpp"

namespace gavel::cli {

// `parameters`, and then the settings, of which the first `needed` are required.
template <typename Form, typename Subject>
[[nodiscard]] std::vector<Parameter> with_settings(std::vector<Parameter> parameters,
                                                   const service::SettingTable<Form, Subject>& settings,
                                                   std::size_t needed = 0) {
    using Kind = Parameter::Kind;
    for (std::size_t i = 0; i < settings.size(); ++i) {
        const auto& [name, value_name, help, opposite, opposite_help] = settings[i].flag;
        const Kind valued = i < needed ? Kind::required : Kind::optional;
        parameters.push_back({name, value_name.empty() ? Kind::flag : valued, help, value_name});
        if (!opposite.empty()) {
            parameters.push_back({opposite, Kind::flag, opposite_help});
        }
    }
    return parameters;
}

template <typename Form, typename Subject>
[[nodiscard]] Form given_settings(const Invocation& call, const service::SettingTable<Form, Subject>& settings) {
    Form form;
    for (const auto& setting : settings) {
        if (const auto& flag = setting.flag; flag.opposite.empty() && call.flag(flag.name)) {
            setting.member.set(form, call.text(flag.name));
        } else if (const auto on = either_flag(call, flag.name, flag.opposite)) {
            setting.member.set(form, *on ? "on" : "");
        }
    }
    return form;
}

// `object`, and then the settings.
template <typename Form, typename Subject>
[[nodiscard]] boost::json::object settings_json(boost::json::object object,
                                                const service::SettingTable<Form, Subject>& settings, service::App& app,
                                                const Subject& subject) {
    for (const auto& setting : settings) {
        if (!setting.json_name.empty()) {
            object[setting.json_name] = setting.value(app, subject).json;
        }
    }
    return object;
}

}  // namespace gavel::cli
