// What the use cases that change a contest or a homework share. Everything here throws Refused.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "judge/model/permissions.hpp"
#include "judge/service/contests/editing.hpp"

namespace gavel::service {

// One to which the viewer may do that. From the database itself, so it suits a transaction that writes.
[[nodiscard]] contest::Contest stored_contest(App& app, const Viewer& viewer, std::string_view id,
                                              Action action = Action::run_contests);

// The items of a typed list. Chinese commas part them too.
[[nodiscard]] std::vector<std::string> items_of(std::string_view list, std::string_view separators = ",; \t\r\n");

// Of a contest, a homework or a team.
void check_id(std::string_view id);
// Checks the id, and that it is free.
void require_new_contest_id(App& app, std::string_view id);
void require_start(const ContestForm& form);

// Whether a length that is set before the start is the one for copies to take.
enum class Plan { follows, kept };

// Applies the form to `contest`, checks the outcome and stores it, inside the caller's transaction.
void save_with_form(App& app, const Viewer& viewer, contest::Contest& contest, const ContestForm& form,
                    Plan plan = Plan::follows);

// The form's title, problems and feedback, which homework has too.
void apply_contents(App& app, const Viewer& viewer, contest::Contest& contest, const ContestForm& form);
// The named entrants and a time, as a form has them.
[[nodiscard]] std::string entrants_text(App& app, const contest::Contest& contest);
[[nodiscard]] SettingValue time_value(Time time, std::string_view zone);

// Those whom the viewer may not manage are refused like missing ones.
[[nodiscard]] std::vector<User> users_named(App& app, const Viewer& viewer, std::string_view names);

// Such as "12.5", "12,5" or "20%"; empty unless it is from 0 to `most`.
[[nodiscard]] std::optional<double> typed_number(std::string_view text, double most);

}  // namespace gavel::service
