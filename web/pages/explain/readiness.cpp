#include "web/pages/explain/readiness.hpp"

#include "judge/service/explain/flags.hpp"
#include "judge/service/explain/readiness.hpp"

namespace gavel::web {

Data readiness_data(Context& ctx, const Problem& problem) {
    const service::Readiness readiness = service::readiness_of(ctx.app, ctx.viewer, problem);
    Data data{{"address", fmt::format("/admin/problems/{}/explanations", problem.id)},
              {"ability", ctx.message(readiness.ability)},
              {"next_step", readiness.next_step ? ctx.message(*readiness.next_step) : ""},
              {"suggested", nullptr},
              {"dispute_count", service::disputed_inputs_of(ctx.app, problem).size()},
              {"flag_count", service::flags_of(ctx.app, problem).size()}};
    if (const auto& submission = readiness.suggested) {
        data["suggested"] = Data{{"submission", number(submission->id)}, {"author", submission->user_display_name}};
    }
    return data;
}

}  // namespace gavel::web
