// A change that an admin makes, with its line in the record.
#pragma once

#include <string_view>
#include <type_traits>

#include "judge/service/app.hpp"
#include "judge/store/admin_actions.hpp"
#include "support/refusal.hpp"

namespace gavel::service {

// Does `work` and records the action in one transaction, or else neither.
template <typename Work>
auto as_admin_action(App& app, const Viewer& admin, std::string_view action, const Work& work) {
    store::Transaction transaction{app.db()};
    const auto finish = [&] {
        store::record_action(app.db(), admin, action);
        transaction.commit();
    };
    if constexpr (std::is_void_v<std::invoke_result_t<Work>>) {
        work();
        finish();
    } else {
        auto outcome = work();
        finish();
        return outcome;
    }
}

}  // namespace gavel::service
