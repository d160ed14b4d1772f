// Installs problem packages.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "judge/model/user.hpp"
#include "judge/service/app.hpp"
#include "judge/service/refusal.hpp"
#include "problems/package.hpp"

namespace gavel::service {

// Takes a line that says what is being done.
using Reporter = std::function<void(std::string_view)>;

struct Imported {
    ProblemId id;
    std::string format;
    int tests = 0;
    bool replaced = false;
    std::vector<std::string> left_out;
};

// Makes the secret tests and the missing answers, then stores the problem: all of it or nothing. `bundle` is the
// version of a bundled package.
[[nodiscard]] OrRefusal<Imported> install_package(App& app, const Viewer& admin, problems::Package package,
                                                  const Reporter& report,
                                                  const std::optional<std::string>& bundle = std::nullopt);

}  // namespace gavel::service
