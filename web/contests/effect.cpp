#include "web/contests/effect.hpp"

#include "judge/service/contests/effects.hpp"

namespace gavel::web {

boost::json::value previewed_effect(Context& ctx, const Request& request, std::string_view id,
                                    const std::function<void()>& change) {
    constexpr std::size_t most_listed = 100;
    if (!request.form.has("preview") || request.form.has("confirmed")) {
        return nullptr;
    }
    const auto effect = service::effect_of(ctx.app, ctx.viewer, id, change);
    if (effect.warnings.empty() && effect.changes.empty()) {
        return nullptr;
    }
    List warnings;
    for (const auto& warning : effect.warnings) {
        warnings.emplace_back(ctx.message(warning));
    }
    List changes;
    for (const auto& [name, before, after] : effect.changes) {
        if (changes.size() < most_listed) {
            changes.push_back(Data{{"name", name},
                                   {"before", ctx.message(service::result_of(before))},
                                   {"after", ctx.message(service::result_of(after))}});
        }
    }
    return Data{{"warnings", warnings}, {"changed", effect.changes.size()}, {"changes", changes}};
}

}  // namespace gavel::web
