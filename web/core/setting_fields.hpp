// A table of settings in a form.
#pragma once

#include "judge/service/setting.hpp"
#include "support/strings.hpp"
#include "web/core/form_version.hpp"

namespace gavel::web {

template <typename Form, typename Subject>
[[nodiscard]] Facts setting_facts(Context& ctx, const service::SettingTable<Form, Subject>& settings,
                                  const Subject& subject) {
    Facts facts;
    for (const auto& setting : settings) {
        if (!setting.field.empty()) {
            facts.push_back({std::string{setting.field}, ctx.tr(setting.label), setting.value(ctx.app, subject).typed});
        }
    }
    return facts;
}

// For the template, which shows a field's value as {{typed.FIELD}}.
template <typename Form, typename Subject>
[[nodiscard]] Data typed_data(const http::Fields& typed, const service::SettingTable<Form, Subject>& settings) {
    Data data;
    for (const auto& setting : settings) {
        data[setting.field] = typed.get(setting.field);
    }
    return data;
}

// A group of checkboxes gives a line for each that is ticked.
template <typename Form, typename Subject>
[[nodiscard]] Form posted_settings(const http::Fields& typed, const service::SettingTable<Form, Subject>& settings) {
    Form form;
    for (const auto& setting : settings) {
        if (!setting.field.empty()) {
            setting.member.set(form, std::string{trimmed(fmt::to_string(fmt::join(typed.all(setting.field), "\n")))});
        }
    }
    return form;
}

}  // namespace gavel::web
