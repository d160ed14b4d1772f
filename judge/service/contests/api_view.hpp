// A contest as the ICPC Contest API shows it.
#pragma once

#include <memory>
#include <string_view>

#include "judge/contest/api/view.hpp"
#include "judge/model/user.hpp"
#include "judge/service/app.hpp"
#include "support/refusal.hpp"

namespace gavel::service {

using ApiView = std::shared_ptr<const contest::api::View>;

// Runs cost a look at each submission, so they are read only for a reply that has them.
enum class Runs { left_out, read };

[[nodiscard]] ApiView api_view(App& app, const Viewer& viewer, std::string_view id, Runs runs = Runs::left_out);
// Without clarifications, accounts and runs. Its staff get the true verdicts.
[[nodiscard]] ApiView resolver_view(App& app, const Viewer& admin, std::string_view id);

}  // namespace gavel::service
