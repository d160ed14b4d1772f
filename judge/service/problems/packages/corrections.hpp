// Recognises a package that corrects a problem although its id is new, as that of "sum (1).zip" is.
#pragma once

#include <optional>
#include <string_view>

#include "judge/model/user.hpp"
#include "judge/service/app.hpp"
#include "problems/package.hpp"

namespace gavel::service {

// Whether it is the name that a browser or a file manager gives to a second file of one name.
[[nodiscard]] bool is_name_of_a_copy(std::string_view file_name);

// One of the admin's problems whose id begins the package's, if the package comes from a copy, or has the problem's
// title or one of its inputs.
[[nodiscard]] std::optional<ProblemId> problem_corrected_by(App& app, const Viewer& admin,
                                                            const problems::Package& package, bool from_a_copy);

// The package's id, with a number if another problem has that. One with the package's title and one of its inputs is
// no other, so importing again makes no copies.
[[nodiscard]] ProblemId id_beside_others(App& app, const problems::Package& package);

}  // namespace gavel::service
