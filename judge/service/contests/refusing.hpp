// Lets a use case with many checks be written straight down, and still answer with a value.
#pragma once

#include <string_view>
#include <type_traits>

#include "judge/contest/bad_input.hpp"
#include "judge/service/app.hpp"
#include "judge/service/refusal.hpp"
#include "judge/store/admin_actions.hpp"

namespace gavel::service {

// What `work` returns, or the Refused or BadInput that it throws. Unwinding rolls its transaction back.
template <typename Work>
[[nodiscard]] OrRefusal<std::invoke_result_t<Work>> refusing(const Work& work) {
    try {
        if constexpr (std::is_void_v<std::invoke_result_t<Work>>) {
            work();
            return {};
        } else {
            return work();
        }
    } catch (const Refused& refused) {
        return refused.refusal;
    } catch (const contest::BadInput& input) {
        return Refusal{.pattern = input.pattern, .arguments = input.arguments};
    }
}

// Does `work` and records the action in one transaction, or else neither.
template <typename Work>
[[nodiscard]] auto as_admin_action(App& app, const Viewer& admin, std::string_view action, const Work& work) {
    store::Transaction transaction{app.db()};
    auto outcome = refusing(work);
    if (outcome) {
        store::record_action(app.db(), admin, action);
        transaction.commit();
    }
    return outcome;
}

}  // namespace gavel::service
