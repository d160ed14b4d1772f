// A class's grades as the grade imports of Canvas and Moodle read them.
#pragma once

#include <boost/describe/enum.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "judge/model/user.hpp"
#include "judge/service/app.hpp"
#include "support/refusal.hpp"

namespace gavel::service {

BOOST_DEFINE_ENUM_CLASS(Platform, canvas, moodle)

// Throws Refused for any other name.
[[nodiscard]] Platform platform_named(std::string_view name);

struct PlatformSheet {
    std::optional<std::string> csv;  // Empty if it would hold no grade.
    std::string work_title;          // Empty for the whole term.
    Message instructions;
    std::vector<Message> warnings;  // Who and what is left out, and whom the platform may not find.

    // Throws Refused if there is none.
    [[nodiscard]] const std::string& file() const;
};

// For the class's teachers, as it holds addresses and ids. An empty `work` is the whole term. It has no grade that its
// student may not know yet, since the platform would show it to her.
[[nodiscard]] PlatformSheet platform_sheet(App& app, const Viewer& viewer, std::string_view class_id,
                                           std::string_view work, Platform platform);

}  // namespace gavel::service
