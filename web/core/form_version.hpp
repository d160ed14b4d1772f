// Refuses a form that was made from facts which have since changed.
//
// One function lists a form's facts. The page puts `version_of(facts)` into its data as `form_version`, which the
// partial parts/csrf sends back, and the handler holds what `check_version` returns while it acts.
#pragma once

#include <exception>
#include <functional>
#include <string>
#include <vector>

#include "judge/store/database.hpp"
#include "web/core/errors.hpp"

namespace gavel::web {

// Something stored that a form shows, or that its sender relies on.
struct Fact {
    std::string name;                 // The field's, if the form has one for it.
    std::string label;                // Translated.
    std::vector<std::string> values;  // As the untouched field would send them: none for a clear checkbox.
};
using Facts = std::vector<Fact>;

[[nodiscard]] Fact checkbox_fact(std::string name, std::string label, bool checked);

// What the untouched form would send.
[[nodiscard]] http::Fields fields_of(const Facts& facts);

[[nodiscard]] std::string version_of(const Facts& facts);

// Throws StaleForm when a fact differs from the posted version. A form without one, such as a program's, passes.
// It checks now, and again inside the transaction that makes the change, so `read_facts` must read them afresh.
[[nodiscard]] store::Precondition check_version(Context& ctx, const http::Request& request,
                                                std::function<Facts()> read_facts);

// The router answers it with stale_form_page.
struct StaleForm : std::exception {
    struct Change {
        Fact now;
        std::vector<std::string> typed;  // Unless the sender left the field as it was.
    };

    std::vector<Change> changes;
    // Up to date: it has the new version, and the new values in the fields that the sender did not touch.
    KeptForm form;
};

// Says what changed, and offers to send the form again.
[[nodiscard]] http::Response stale_form_page(Context& ctx, const StaleForm& stale);

}  // namespace gavel::web
