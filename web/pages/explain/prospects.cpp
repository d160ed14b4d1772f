#include "web/pages/explain/prospects.hpp"

#include "judge/service/explain/flags.hpp"
#include "judge/service/explain/prospects.hpp"

namespace gavel::web {

Data prospects_data(Context& ctx, const Problem& problem) {
    const service::Prospects prospects = service::prospects_of(ctx.app, ctx.viewer, problem);
    Data data{{"address", fmt::format("/admin/problems/{}/explanations", problem.id)},
              {"ability", ctx.message(prospects.ability)},
              {"next_step", prospects.next_step ? ctx.message(*prospects.next_step) : ""},
              {"suggested", nullptr},
              {"flag_count", service::flags_of(ctx.app, problem).size()}};
    if (const auto& submission = prospects.suggested) {
        data["suggested"] = Data{{"submission", number(submission->id)}, {"author", submission->user_display_name}};
    }
    return data;
}

}  // namespace gavel::web
