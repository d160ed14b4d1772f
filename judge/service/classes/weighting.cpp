#include "judge/service/classes/weighting.hpp"

#include <cmath>

#include "judge/contest/rights.hpp"
#include "judge/service/admin_action.hpp"
#include "judge/service/contests/admission.hpp"
#include "judge/service/contests/settings.hpp"
#include "judge/store/contests/contests.hpp"

namespace gavel::service {
namespace {

int typed_drops(std::string_view text) {
    constexpr int most_drops = 100;
    const auto count = text.empty() ? 0 : typed_number(text, most_drops);
    if (!count || std::floor(*count) != *count || text.ends_with('%')) {
        throw bad_input("The number of grades to drop is a whole number from 0 to {0}, not \"{1}\".", most_drops, text);
    }
    return static_cast<int>(*count);
}

}  // namespace

double typed_weight(std::string_view text) {
    constexpr double lightest = 0.01;
    constexpr int heaviest = 1000;
    const auto weight = text.empty() ? 1 : typed_number(text, heaviest);
    if (!weight || (*weight > 0 && *weight < lightest)) {
        throw bad_input("A weight in the term is 0, or a number from 0.01 to {0}, not \"{1}\".", heaviest, text);
    }
    return *weight;
}

std::vector<contest::Contest> weighable_work(App& app, const Viewer& viewer, const ClassId& id) {
    auto all = store::contests_of_class(app.db(), id);
    std::erase_if(all, [&](const auto& work) { return work.is_ladder() || !may(viewer, Action::run_contests, work); });
    return all;
}

Class set_weighting(App& app, const Viewer& viewer, const TaughtClass& checked, const WeightingForm& form) {
    auto action = fmt::format("class edit {}", checked.id);
    action += form.drop_lowest ? fmt::format(" --drop-lowest \"{}\"", *form.drop_lowest) : "";
    for (const auto& [id, weight] : form.weights) {
        action += fmt::format(" {}:{}", id, weight);
    }
    return as_admin_action(app, viewer, action, [&] {
        Class changed = taught_class(app, viewer, checked.id);
        auto weighable = weighable_work(app, viewer, changed.id);
        for (const auto& [id, weight] : form.weights) {
            const auto work = std::ranges::find(weighable, id, &contest::Contest::id);
            if (work == weighable.end()) {
                throw Refused{no_such_contest(id)};
            }
            work->term_weight = typed_weight(weight);
            store::save_contest(app.db(), *work, viewer.now);
        }
        changed.drop_lowest = form.drop_lowest ? typed_drops(*form.drop_lowest) : changed.drop_lowest;
        store::save_class(app.db(), changed, viewer.now);
        return changed;
    });
}

}  // namespace gavel::service
