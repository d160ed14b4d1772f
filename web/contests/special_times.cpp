#include "web/contests/special_times.hpp"

#include "judge/model/dates.hpp"
#include "judge/service/contests/scoreboard.hpp"
#include "web/classes/display.hpp"
#include "web/contests/display.hpp"
#include "web/view/quantities.hpp"

namespace gavel::web {
namespace {

std::string typed_extra(const contest::Terms& terms) {
    return terms.extra_time > contest::Duration::zero() ? dates::format_whole_seconds(terms.extra_time) : "";
}

std::string typed_sitting(const contest::Contest& contest, const contest::Terms& terms) {
    return terms.sitting_at ? dates::editable_time(*terms.sitting_at, contest.zone) : "";
}

}  // namespace

Facts time_facts(const Context& ctx, const contest::Contest& contest, const contest::Terms& terms) {
    return {{"extra", ctx.tr("Extra time"), {typed_extra(terms)}},
            {"sitting", ctx.tr("Another sitting"), {typed_sitting(contest, terms)}}};
}

service::TimeForm changed_time(const http::Request& request, const contest::Contest& contest,
                               const contest::Terms& terms) {
    // A form sends each back as it was shown, which has lost its milliseconds.
    const auto if_changed = [&](std::string_view field, const std::string& shown) {
        const auto typed = request.filled(field).value_or("");
        return typed == shown ? std::nullopt : std::optional{typed};
    };
    return {.extra = if_changed("extra", typed_extra(terms)),
            .sitting = if_changed("sitting", typed_sitting(contest, terms)),
            .count_late = request.form.has("count_late")};
}

std::string time_sentence(const Context& ctx, const contest::Contest& contest, const contest::Entrant& entrant) {
    const TimeReader reader{ctx.locale, ctx.viewer.now, ctx.app.settings.time_zone};
    const auto shown = [&](Time time) { return time_words(reader, time, contest.zone); };
    return ctx.message(service::time_summary(contest, entrant.name, entrant.terms, shown));
}

Data special_time_data(const Context& ctx, const contest::Terms& terms) {
    return {{"extra", terms.extra_time > contest::Duration::zero() ? length_text(ctx, terms.extra_time) : ""},
            {"sitting", terms.sitting_at.has_value()}};
}

boost::json::value holding_data(Context& ctx, const contest::Contest& work) {
    if (work.special_times.empty()) {
        return nullptr;
    }
    List entrants;
    for (const auto& entrant : service::holding_results(*service::contest_record(ctx.app, work.id), ctx.viewer.now)) {
        entrants.push_back(Data{{"name", entrant.name},
                                {"page", contest_address(work.id, student_path(entrant.id))},
                                {"until", time_data(work.closes(entrant.terms), work.zone)}});
    }
    if (entrants.empty()) {
        return nullptr;
    }
    const bool may_end = may(ctx.viewer, Action::run_contests, work) && ctx.viewer.now > work.schedule.start;
    return Data{{"entrants", std::move(entrants)}, {"end_at", may_end ? manage_address(work.id) : ""}};
}

}  // namespace gavel::web
