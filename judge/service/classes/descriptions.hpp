// What a teacher writes above the problems of homework or a ladder, in Markdown.
#pragma once

#include <string>

#include "judge/contest/contest.hpp"
#include "judge/model/user.hpp"
#include "judge/service/app.hpp"

namespace gavel::service {

// As it is stored. Throws Refused for one that is past the limits.
[[nodiscard]] std::string checked_description(const std::string& typed);

// Safe in a page, and rendered once for all its readers. Empty for one who is sitting an exam: it may hold notes.
[[nodiscard]] std::string description_html(App& app, const Viewer& viewer, const contest::Contest& homework);

}  // namespace gavel::service
