// A ladder is homework that is never due, and no part of the term's grades. Its problems stand in named sections.
// It is found, listed, copied and deleted as homework is.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/contest/grades.hpp"
#include "judge/service/classes/homework.hpp"

namespace gavel::service {

// As typed. What is not set keeps its value.
struct LadderForm {
    std::optional<std::string> title;
    std::optional<std::string>
        problems;  // "Basics: sum, maze", with a line end or a semicolon before the next section.
    std::optional<std::string> description;  // In Markdown.
};

[[nodiscard]] const SettingTable<LadderForm, contest::Contest>& ladder_settings();

contest::Contest create_ladder(App& app, const Viewer& viewer, std::string_view id, const TaughtClass& checked,
                               const LadderForm& form);
contest::Contest edit_ladder(App& app, const Viewer& viewer, const EditableHomework& checked,
                             const LadderForm& changes);

// Refuses other homework like a missing ladder.
void require_ladder(const contest::Contest& homework);

struct Section {
    std::string name;                    // Empty for the problems before the first name.
    std::vector<std::size_t> positions;  // In Contest::problems.

    [[nodiscard]] int solved_in(const contest::Grade& grade) const;
};

// Without the problems that have been deleted.
[[nodiscard]] std::vector<Section> sections_of(const contest::Contest& ladder);

// Marks what the student has solved before the ladder was set or with a team, by the verdicts that she may see.
void add_other_solves(App& app, const contest::Contest& ladder, contest::Grade& grade, Time now);

}  // namespace gavel::service
