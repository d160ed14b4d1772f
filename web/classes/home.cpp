// The front page: a member's classes and what is due, or else the list of problems.
#include <algorithm>
#include <array>

#include "judge/service/classes/agenda.hpp"
#include "judge/service/classes/descriptions.hpp"
#include "web/classes/cards.hpp"
#include "web/classes/display.hpp"
#include "web/classes/routes.hpp"
#include "web/contests/display.hpp"
#include "web/contests/frame.hpp"
#include "web/pages/problem_list.hpp"
#include "web/view/quantities.hpp"

namespace gavel::web {
namespace {

// A longer one would push the next deadline off a phone's screen.
constexpr std::size_t longest_unfolded_description = 600;

enum class Descriptions { shown, left_out };

Data agenda_card(Context& ctx, const contest::Contest& work, Descriptions descriptions) {
    if (!work.is_homework()) {
        const ContestFrame frame{ctx, work.id};
        const auto own_class =
            std::ranges::find_if(work.classes, [&](const auto& id) { return ctx.user().role_in(id).has_value(); });
        return {{"homework", nullptr},
                {"class", own_class == work.classes.end() ? "" : *own_class},
                {"contest", own_contest_data(ctx, frame)},
                {"clock", clock_data(ctx, frame.clock)},
                {"virtual", false},
                {"waiting", news_data(ctx, work).at("waiting")}};
    }
    auto card = listed_homework(ctx, work);
    if (descriptions == Descriptions::shown) {
        card["description"] = service::description_html(ctx.app, ctx.viewer, work);
        card["folded"] = work.description.size() > longest_unfolded_description;
    }
    return {{"homework", std::move(card)}};
}

List recent_grades(const Context& ctx, const service::Agenda& agenda) {
    List rows;
    for (const auto& [work, class_id, due, score] : agenda.grades) {
        rows.push_back(Data{{"title", work.title},
                            {"address", work_address(work)},
                            {"class", class_id},
                            {"grade", score ? out_of_100(ctx, *score) : ""}});
    }
    return rows;
}

Response home_page(Context& ctx, const service::Agenda& agenda) {
    List classes;
    bool studies = false;
    for (const auto& each : agenda.classes) {
        const bool as_student = ctx.user().role_in(each.id) == Role::student;
        studies = studies || as_student;
        classes.push_back(Data{{"id", each.id},
                               {"address", class_address(each.id)},
                               {"grades", as_student ? class_address(each.id, student_path(ctx.user().name)) : ""},
                               {"students", std::to_string(each.students)}});
    }
    List sections;
    const auto add = [&](std::string_view id, std::string_view heading, const auto& works, Descriptions descriptions) {
        List cards;
        for (const auto& work : works) {
            cards.push_back(agenda_card(ctx, work, descriptions));
        }
        if (!cards.empty()) {
            sections.push_back(Data{{"section", id}, {"heading", ctx.tr(heading)}, {"cards", std::move(cards)}});
        }
    };
    add("overseen", translatable("In the classes that you teach"), agenda.overseen, Descriptions::left_out);
    add("due", translatable("To do"), agenda.to_do, Descriptions::shown);
    add("late", translatable("Late, but it still counts"), agenda.late, Descriptions::shown);
    add("ladders", translatable("Practice, with no deadline"), agenda.ladders, Descriptions::shown);
    add("done", translatable("Nothing left to do"), agenda.done, Descriptions::left_out);
    return render_page(ctx,
                       {.name = "classes/home",
                        .title = ctx.tr("Home"),
                        .section = "home",
                        .scripts = {"contest", "statement"},
                        .banner = welcome_for_an_admin(ctx)},
                       {{"classes", std::move(classes)},
                        {"several_classes", agenda.classes.size() > 1},
                        {"nothing_due", studies && agenda.to_do.empty()},
                        {"nothing_waits", !studies && agenda.overseen.empty()},
                        {"sections", std::move(sections)},
                        {"has_grades", !agenda.grades.empty()},
                        {"recent", recent_grades(ctx, agenda)}});
}

Response show_home(Context& ctx, const Request& request) {
    constexpr std::array<std::string_view, 5> list_filters{"q", "tag", "difficulty", "status", "page"};
    const bool filters = std::ranges::any_of(list_filters, [&](auto name) { return request.query.has(name); });
    const auto agenda = filters ? std::nullopt : service::agenda_of(ctx.app, ctx.viewer);
    return agenda ? home_page(ctx, *agenda) : show_problem_list(ctx, request);
}

}  // namespace

Routes home_routes() {
    return {{"GET", "/", show_home, Access::anyone}};
}

}  // namespace gavel::web
