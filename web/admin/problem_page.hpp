// The admin's page of one problem, which its forms come back to when they are refused.
#pragma once

#include <chrono>
#include <optional>
#include <string>

#include "judge/model/problem.hpp"
#include "web/core/route.hpp"

namespace gavel::web {

[[nodiscard]] Problem admin_problem(Context& ctx, const Request& request);
[[nodiscard]] std::string admin_address(const Problem& problem);

// `form` names the refused one: "settings", "statement" or "test". The page keeps what was typed into it.
[[nodiscard]] Response refused_problem_form(Context& ctx, const Request& request, std::string_view form,
                                            const Refusal& refusal);

struct TypedLimits {
    std::optional<std::chrono::milliseconds> time;
    std::optional<ByteSize> memory;
};

// From the fields time_limit and memory_limit, each of which may be left empty.
[[nodiscard]] OrRefusal<TypedLimits> typed_limits(const Request& request);

}  // namespace gavel::web
