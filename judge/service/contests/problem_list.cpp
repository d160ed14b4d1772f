#include "judge/service/contests/problem_list.hpp"

#include <boost/algorithm/string.hpp>

#include <algorithm>
#include <set>

#include "judge/model/score.hpp"
#include "judge/service/contests/settings.hpp"
#include "judge/service/problems/catalogue.hpp"
#include "judge/service/problems/exercise.hpp"
#include "judge/service/problems/public_problems.hpp"
#include "judge/store/contests/contests.hpp"

namespace gavel::service {
namespace {

using contest::Contest;

// Each has the label that was typed, or none.
std::vector<contest::Problem> typed_problems(App& app, const Viewer& viewer, std::string list) {
    constexpr int heaviest = 1000;
    boost::replace_all(list, "：", ":");
    for (const std::string sign : {"=", ":"}) {
        boost::replace_all(list, " " + sign, sign);
        boost::replace_all(list, sign + " ", sign);
    }
    std::vector<contest::Problem> problems;
    std::set<ProblemId> ids;
    for (auto item : items_of(list)) {
        const auto colon = std::min(item.find(':'), item.size());
        const double weight = colon == item.size() ? 1 : typed_number(item.substr(colon + 1), heaviest).value_or(0);
        if (weight == 0) {
            throw bad_input("A weight is a number above 0 and up to {0}, unlike in \"{1}\".", heaviest, item);
        }
        item.resize(colon);
        const auto equals = item.find('=');
        const bool labelled = equals != std::string::npos;
        const auto problem = find_problem(app, viewer, labelled ? item.substr(equals + 1) : item);
        if (!ids.insert(problem.id).second) {
            throw bad_input("The problem {0} is listed twice.", problem.id);
        }
        problems.push_back({.label = labelled ? item.substr(0, equals) : "",
                            .id = problem.id,
                            .title = problem.title,
                            .weight = weight});
    }
    return problems;
}

void label_problems(std::vector<contest::Problem>& problems) {
    constexpr std::size_t longest_label = 8;
    if (problems.empty() || problems.size() > contest::max_problems) {
        throw bad_input("Choose from 1 to {0} problems.", contest::max_problems);
    }
    std::set<std::string> taken;
    for (const auto& problem : problems) {
        if (problem.label.size() > longest_label || !boost::all(problem.label, boost::is_alnum())) {
            throw bad_input("A label has up to {0} letters and digits, unlike \"{1}\".", longest_label, problem.label);
        }
        if (!problem.label.empty() && !taken.insert(boost::to_upper_copy(problem.label)).second) {
            throw bad_input("The label {0} is used twice.", problem.label);
        }
    }
    for (std::size_t next = 0; auto& problem : problems) {
        while (problem.label.empty()) {
            const auto label = contest::default_label(next++);
            problem.label = taken.contains(label) ? "" : label;
        }
    }
}

void replace_with_hidden_copies(App& app, const Viewer& viewer, Contest& contest, const std::vector<ProblemId>& ids) {
    const auto stored = store::find_contest(app.db(), contest.id);
    for (auto& problem : contest.problems) {
        if (std::ranges::find(ids, problem.id) == ids.end()) {
            continue;
        }
        if (stored && stored->position_of(problem.id) && viewer.now >= stored->first_moment()) {
            throw bad_input("Work on {0} has started, and a copy in its place would lose that work.", problem.id);
        }
        problem.id = make_hidden_copy(app, viewer, problem.id);
    }
}

void keep_colours(const Contest& before, std::vector<contest::Problem>& problems) {
    for (auto& problem : problems) {
        if (const auto position = before.position_of(problem.id)) {
            problem.colour = before.problems[*position].colour;
        }
    }
}

void map_problems(std::vector<contest::Problem>& imported, const std::vector<contest::Problem>& local) {
    for (auto& problem : imported) {
        problem.id.clear();
    }
    for (std::size_t position = 0; position < local.size(); ++position) {
        const auto label = local[position].label.empty() && position < imported.size() ? imported[position].label
                                                                                       : local[position].label;
        const auto found =
            std::ranges::find_if(imported, [&](auto& problem) { return boost::iequals(problem.label, label); });
        if (found == imported.end()) {
            throw bad_input("The imported contest has no problem {0} to map {1} to.",
                            label.empty() ? contest::default_label(position) : label, local[position].id);
        }
        if (!found->id.empty()) {
            throw bad_input("The label {0} is used twice.", label);
        }
        found->id = local[position].id;
    }
}

}  // namespace

void apply_problems(App& app, const Viewer& viewer, Contest& contest, const ContestForm& form) {
    if (form.problems && contest.has_ghosts) {
        map_problems(contest.problems, typed_problems(app, viewer, *form.problems));
    } else if (!contest.has_ghosts) {
        auto problems = form.problems ? typed_problems(app, viewer, *form.problems) : contest.problems;
        keep_colours(contest, problems);
        contest.problems = std::move(problems);
        label_problems(contest.problems);
        replace_with_hidden_copies(app, viewer, contest, form.hidden_copies);
    }
}

std::string problems_text(const Contest& contest) {
    std::vector<std::string> items;
    for (std::size_t position = 0; const auto& problem : contest.problems) {
        const bool plain = problem.label == contest::default_label(position++) && !contest.has_ghosts;
        if (!problem.id.empty()) {
            items.push_back((plain ? "" : problem.label + "=") + problem.id +
                            (problem.weight == 1 ? "" : fmt::format(":{}", problem.weight)));
        }
    }
    return boost::join(items, ", ");
}

double max_score_of(App& app, const contest::Problem& problem) {
    const auto task = problem.id.empty() ? nullptr : task_of(app, problem.id);
    if (!task || task->definition.groups.empty()) {
        return full_score * problem.weight;
    }
    double sum = 0;
    for (const auto& group : task->definition.groups) {
        sum += group.max_score;
    }
    return sum * problem.weight;
}

std::optional<Message> language_clash(App& app, const contest::Contest& work) {
    for (const auto& problem : work.problems) {
        if (work.languages.empty() || problem.id.empty()) {
            continue;
        }
        const auto task = task_of(app, problem.id);
        const auto both_allow = [&](const config::Language& language) {
            return work.allows_language(language.id) && allows_language(task->definition, language.icpc_code);
        };
        if (!task->definition.languages.empty() && std::ranges::none_of(app.languages, both_allow)) {
            return say("Nothing can be submitted to {0}: {1} allows none of its languages ({2}).", problem.id,
                       work.title, language_names(app, task->definition));
        }
    }
    return std::nullopt;
}

}  // namespace gavel::service
