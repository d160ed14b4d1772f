#include "judge/service/classes/ladders.hpp"

#include <boost/algorithm/string.hpp>

#include "judge/model/score.hpp"
#include "judge/service/access.hpp"
#include "judge/service/accounts/accounts.hpp"
#include "judge/service/admin_action.hpp"
#include "judge/service/classes/descriptions.hpp"
#include "judge/service/contests/settings.hpp"
#include "judge/store/submissions.hpp"
#include "support/strings.hpp"
#include "support/text.hpp"

namespace gavel::service {
namespace {

// Every work has an end. This one is never shown.
constexpr std::chrono::years ladder_length{100};
constexpr std::size_t longest_section_name = 100;

// Each has its id as it was typed, and its section.
std::vector<contest::Problem> typed_steps(const std::string& text) {
    std::vector<contest::Problem> steps;
    std::string section;
    const auto lines = replaced(replaced(replaced(text, "：", ":"), "；", ";"), ";", "\n");
    for (auto line : lines_of(lines)) {
        const auto colon = line.rfind(':');
        if (colon != std::string_view::npos) {
            section = trimmed(line.substr(0, colon));
            line.remove_prefix(colon + 1);
        }
        if (!is_plain_line(section, longest_section_name)) {
            throw bad_input("A name is one line of at most {0} characters.", longest_section_name);
        }
        for (const auto& id : items_of(line)) {
            steps.push_back({.id = id, .section = section});
        }
    }
    return steps;
}

std::string sections_text(const contest::Contest& ladder) {
    std::vector<std::string> lines;
    for (const auto& [name, positions] : sections_of(ladder)) {
        std::vector<ProblemId> ids;
        std::ranges::transform(positions, std::back_inserter(ids), [&](auto at) { return ladder.problems[at].id; });
        lines.push_back((name.empty() && lines.empty() ? "" : name + ": ") + boost::join(ids, ", "));
    }
    return boost::join(lines, "\n");
}

void apply_sections(App& app, const Viewer& viewer, contest::Contest& ladder, const std::string& text) {
    const auto steps = typed_steps(text);
    std::string numbered;
    for (std::size_t number = 0; const auto& step : steps) {
        numbered += fmt::format("{}={},", ++number, step.id);
    }
    apply_contents(app, viewer, ladder, {.problems = numbered});
    for (std::size_t i = 0; i < ladder.problems.size(); ++i) {
        ladder.problems[i].section = steps.at(i).section;
    }
}

contest::Contest save_ladder(App& app, const Viewer& viewer, contest::Contest ladder, const LadderForm& form) {
    if (form.problems) {
        apply_sections(app, viewer, ladder, *form.problems);
    }
    apply_contents(app, viewer, ladder, {.title = form.title});
    if (form.description) {
        ladder.description = checked_description(*form.description);
    }
    return store_homework(app, ladder, viewer.now);
}

}  // namespace

const SettingTable<LadderForm, contest::Contest>& ladder_settings() {
    using Value = SettingValue;
    // clang-format off
    static const SettingTable<LadderForm, contest::Contest> table{
        {"problems", translatable("Problems"), &LadderForm::problems, "",
         {"--problems", "SECTIONS", "Problem ids under their sections' names: \"Basics: sum,max; Search: maze\""},
         [](auto&, auto& ladder) { return Value{sections_text(ladder)}; }},
        {"title", translatable("Title"), &LadderForm::title, "title",
         {"--title", "TEXT", "The title (default: the id)"},
         [](auto&, auto& ladder) { return Value{ladder.title}; }},
        {"description", translatable("Description"), &LadderForm::description, "description",
         {"--description", "TEXT", "What stands above the problems, in Markdown"},
         [](auto&, auto& ladder) { return Value{ladder.description}; }}};
    // clang-format on
    return table;
}

contest::Contest create_ladder(App& app, const Viewer& viewer, std::string_view id, const TaughtClass& checked,
                               const LadderForm& form) {
    const auto action = fmt::format("ladder create {} --class {}{}", id, checked.id, as_flags(ladder_settings(), form));
    return as_admin_action(app, viewer, action, [&] {
        auto ladder = new_homework(app, viewer, id, checked);
        ladder.kind = contest::Kind::ladder;
        ladder.schedule.duration = ladder_length;
        return save_ladder(app, viewer, ladder, form);
    });
}

contest::Contest edit_ladder(App& app, const Viewer& viewer, const EditableHomework& checked,
                             const LadderForm& changes) {
    const auto action = fmt::format("ladder edit {}{}", checked.id, as_flags(ladder_settings(), changes));
    return as_admin_action(app, viewer, action, [&] {
        const auto ladder = editable_homework(app, viewer, checked.id);
        require_ladder(ladder);
        return save_ladder(app, viewer, ladder, changes);
    });
}

void require_ladder(const contest::Contest& homework) {
    if (!homework.is_ladder()) {
        throw Refused{refuse(Refusal::Kind::not_found, "There is no ladder {0}.", homework.id)};
    }
}

int Section::solved_in(const contest::Grade& grade) const {
    return static_cast<int>(std::ranges::count_if(positions, [&](auto at) { return grade.marks.at(at).solved; }));
}

std::vector<Section> sections_of(const contest::Contest& ladder) {
    std::vector<Section> sections;
    for (std::size_t position = 0; position < ladder.problems.size(); ++position) {
        const auto& problem = ladder.problems[position];
        if (problem.id.empty()) {
            continue;
        }
        if (sections.empty() || sections.back().name != problem.section) {
            sections.push_back({.name = problem.section});
        }
        sections.back().positions.push_back(position);
    }
    return sections;
}

void add_other_solves(App& app, const contest::Contest& ladder, contest::Grade& grade, Time now) {
    const User student = find_user(app, grade.student.id);
    const auto tried = store::tried_problems(app.db(), student.id);
    RightsReader reader{app, viewer_for(student, now)};
    for (std::size_t i = 0; i < grade.marks.size(); ++i) {
        const ProblemId& problem = ladder.problems[i].id;
        if (!grade.marks[i].solved && tried.contains(problem) && reader.has_solved(problem)) {
            grade.marks[i] = {.score = full_score, .solved = true};
        }
    }
    grade.earned = contest::earned_by(grade.marks, ladder);
}

}  // namespace gavel::service
