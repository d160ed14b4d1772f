#include "judge/cli/commands/contest_changes.hpp"

#include "judge/cli/output.hpp"
#include "support/text.hpp"

namespace gavel::cli {

void print_effect(const service::Effect& effect) {
    for (const auto& warning : effect.warnings) {
        print_note(warning.english());
    }
    for (const auto& [name, before, after] : effect.changes) {
        print_note(fmt::format("{}: {} -> {}", one_line(name), service::result_of(before).english(),
                               service::result_of(after).english()));
    }
}

bool change_contest(Invocation& call, const std::string& id,
                    const std::function<void(service::App&, const Admin&)>& change) {
    // The app comes first, because setting up a new data directory must not make "now" stale.
    auto& app = call.app();
    const auto judge = the_judge();
    const auto effect = service::effect_of(app, judge, id, [&] { change(app, judge); });
    print_effect(effect);
    if (call.flag("--dry-run")) {
        print_note(effect.changes.empty() ? "No result would change." : "Nothing is changed yet.");
        return false;
    }
    change(app, judge);
    return true;
}

}  // namespace gavel::cli
