// The page on which a problem is written. Its forms come back to it when they are refused.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "judge/model/problem.hpp"
#include "judge/model/revision.hpp"
#include "judge/service/problems/ownership.hpp"
#include "web/core/form_version.hpp"
#include "web/core/route.hpp"
#include "web/view/template.hpp"

namespace gavel::web {

// The route's {id}, if the viewer may change that problem.
[[nodiscard]] service::EditableProblem admin_problem(Context& ctx, const Request& request);
[[nodiscard]] std::string admin_address(const Problem& problem);

[[nodiscard]] List message_list(const Context& ctx, const std::vector<Message>& messages);

// `added` says what became of new tests, for the partial admin/problems/added.
[[nodiscard]] Response editor_page(Context& ctx, const Request& request, const Data& added = {});
// `form` names the refused one, such as "settings". The page keeps what was typed into it.
[[nodiscard]] Response refused_problem_form(Context& ctx, const Request& request, std::string_view form,
                                            const Refusal& refusal);

// What a form of the page shows of the problem. The statement's is for the language in the request.
[[nodiscard]] Facts editor_facts(Context& ctx, const Request& request, std::string_view form, const Problem& problem,
                                 const Task& task);

}  // namespace gavel::web
