// The one form of a problem's page: what it shows of the problem, and what was changed in it.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "judge/service/explain/grammars.hpp"
#include "judge/service/problems/problem_editing.hpp"
#include "web/core/form_version.hpp"

namespace gavel::web {

// The form holds one statement, which may have yet to be written.
[[nodiscard]] std::string edited_language(const Context& ctx, const Task& task, const std::string& asked);
[[nodiscard]] const problems::Statement* statement_in(const Task& task, const std::string& language);

// Empty where a grammar is written or a generator makes the inputs, and while inferring them would take long.
[[nodiscard]] std::optional<service::InferredRules> shown_rules(service::App& app, const Task& task);
[[nodiscard]] std::string bound_field(const problems::InputRule::Bound& bound);
// The ICPC code for each box of starter code, by its name. While the problem has no language, one box has an empty
// code, and follows the solution's menu.
[[nodiscard]] std::map<std::string, std::string> starter_fields(const Context& ctx, const Task& task);
// Tells the rules that a teacher has read from any others.
[[nodiscard]] std::string digest_of_rules(const service::InferredRules& rules);

[[nodiscard]] std::string seconds_text(std::chrono::milliseconds time);

[[nodiscard]] Facts editor_facts(Context& ctx, const Problem& problem, const Task& task, const std::string& language);

// The fields that differ from the facts. Throws Refused.
[[nodiscard]] service::ProblemEdit typed_edit(const http::Request& request, const Facts& facts,
                                              const std::string& language);
[[nodiscard]] service::ProblemEdit chosen_pictures(const http::Request& request);

}  // namespace gavel::web
