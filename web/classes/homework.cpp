// A homework's page.
#include "judge/service/classes/homework.hpp"

#include "judge/service/classes/descriptions.hpp"
#include "judge/service/classes/grade_sheets.hpp"
#include "judge/service/contests/admission.hpp"
#include "judge/service/contests/problem_list.hpp"
#include "web/classes/display.hpp"
#include "web/classes/ladders.hpp"
#include "web/classes/routes.hpp"
#include "web/http/syntax.hpp"
#include "web/marking/marking.hpp"

namespace gavel::web {
namespace {

Response show_homework(Context& ctx, const Request& request) {
    const auto homework = service::find_homework(ctx.app, ctx.viewer, request.param("id"));
    const bool takes_part = service::is_entrant(ctx.app, ctx.user(), homework);
    auto data = homework_card(ctx, homework);
    const auto own = takes_part ? std::optional{service::own_grade(ctx.app, ctx.viewer, homework)} : std::nullopt;
    data["problems"] = homework_problems(ctx, homework, own);
    data["marking"] = own_marking_data(ctx, homework, own);
    data["description"] = service::description_html(ctx.app, ctx.viewer, homework);
    data["partial"] = homework.is_scored();
    const auto clash = service::language_clash(ctx.app, homework);
    data["language_clash"] = clash ? ctx.message(*clash) : "";
    data["blind"] = homework.is_blind(ctx.viewer.now);
    data["submissions"] =
        http::with_query("/submissions", {{"contest", homework.id}, {"user", takes_part ? ctx.user().name : ""}});
    return homework.is_ladder()
               ? ladder_page(ctx, homework, own, std::move(data))
               : render_homework_page(ctx, homework, "", {.name = "classes/homework", .scripts = {"statement"}},
                                      std::move(data));
}

}  // namespace

Routes homework_routes() {
    return {{"GET", "/homework/{id}", show_homework, Access::user}};
}

}  // namespace gavel::web
