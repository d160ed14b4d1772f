// The page on which a problem is written. It is one form, and each of its buttons saves all that was typed.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "judge/model/problem.hpp"
#include "judge/model/revision.hpp"
#include "judge/service/problems/ownership.hpp"
#include "judge/service/problems/test_editing.hpp"
#include "web/core/form_version.hpp"
#include "web/core/route.hpp"
#include "web/view/template.hpp"

namespace gavel::web {

// The route's {id}, if the viewer may change that problem.
[[nodiscard]] service::EditableProblem admin_problem(Context& ctx, const Request& request);
[[nodiscard]] std::string admin_address(const Problem& problem);

[[nodiscard]] List message_list(const Context& ctx, const std::vector<Message>& messages);

struct EditorView {
    std::string language;  // Of the statement to show. Empty: the reader's, or the nearest.
    // The page then keeps what was typed, and says why at that place: "form", "adding", "rules" or "publish".
    std::optional<Refusal> refusal;
    std::string_view refused_at;
    bool keeps_new_tests = true;  // With a refusal, unless they were added before it.
    service::AddedTests added;
    std::vector<Message> warnings;  // About the tests that were to be added.
};

[[nodiscard]] Response editor_page(Context& ctx, const Request& request, const EditorView& view);
[[nodiscard]] std::string preview_html(const Context& ctx, const Problem& problem, std::string_view markdown);

// What a button does besides saving. Both steps may throw Refused.
struct EditorAction {
    using Step = std::function<void(const service::EditableProblem&, EditorView&)>;

    std::string_view place = "form";  // Where the page opens afterwards.
    std::string done;
    Step before_saving;
    Step after_saving;
};

// Saves the texts, the solution and the settings as one revision, and then adds the tests that were typed or chosen.
[[nodiscard]] Response save_editor(Context& ctx, const Request& request, const EditorAction& action);
// The route of a button that does so.
[[nodiscard]] Route editor_button(const char* pattern, Handler handler);
// Throws Refused.
void add_supplied_tests(Context& ctx, const Request& request, const service::EditableProblem& problem,
                        EditorView& view);

}  // namespace gavel::web
