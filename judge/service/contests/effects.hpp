// What a change to a contest would do to its official results, so that it can be shown first.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "judge/contest/standings.hpp"
#include "judge/model/user.hpp"
#include "judge/service/app.hpp"
#include "support/refusal.hpp"

namespace gavel::service {

struct RowChange {
    std::string name;
    std::optional<contest::Row> before;  // Empty: not on the board.
    std::optional<contest::Row> after;
};

struct Effect {
    std::vector<Message> warnings;
    std::vector<RowChange> changes;  // Of those whose own result or status changes; others may then move up or down.
};

// Makes the change to the contest of that id, which need not exist yet, and takes it back. Its refusal is thrown.
[[nodiscard]] Effect effect_of(App& app, const Viewer& viewer, std::string_view id,
                               const std::function<void()>& change);

// Such as "rank 3, solved 2, penalty 75".
[[nodiscard]] Message result_of(const std::optional<contest::Row>& row);

}  // namespace gavel::service
