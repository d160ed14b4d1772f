#include "judge/service/problems/packages/corrections.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "judge/service/problems/catalogue.hpp"
#include "judge/service/problems/naming.hpp"
#include "judge/service/problems/ownership.hpp"
#include "judge/store/problems.hpp"
#include "problems/unpack.hpp"
#include "support/strings.hpp"

namespace gavel::service {
namespace {

bool shares_an_input(const problems::Package& package, const Task& task) {
    std::set<Hash> inputs;
    for (const Test& test : task.tests) {
        inputs.insert(test.input);
    }
    return std::ranges::any_of(package.tests,
                               [&](const auto& test) { return inputs.contains(hash_of_file(test.input)); });
}

}  // namespace

bool is_name_of_a_copy(std::string_view file_name) {
    std::string name = lower_case(problems::without_archive_ending(std::string{file_name}));
    name = replaced(replaced(name.ends_with(".xml") ? without_extension(name) : name, "（", "("), "）", ")");
    const auto bracket = name.rfind('(');
    const bool numbered = bracket != std::string::npos && name.ends_with(')') &&
                          parse_number<int>(std::string_view{name}.substr(bracket + 1, name.size() - bracket - 2));
    return numbered || std::ranges::any_of(std::array{" copy", "副本", "複製"},
                                           [&](const char* mark) { return name.ends_with(mark); });
}

std::optional<ProblemId> problem_corrected_by(App& app, const Viewer& admin, const problems::Package& package,
                                              bool from_a_copy) {
    for (ProblemId id = package.id; id.find_last_of("-_") != std::string::npos;) {
        id.resize(id.find_last_of("-_"));
        const auto problem = store::find_problem(app.db(), id);
        if (problem && may_edit_problem(app, admin, id) &&
            (from_a_copy || problem->title == package.definition.title ||
             shares_an_input(package, *task_of(app, id)))) {
            return id;
        }
    }
    return std::nullopt;
}

ProblemId id_beside_others(App& app, const problems::Package& package) {
    return free_problem_id(app, package.id, [&](const ProblemId& id) {
        const auto earlier = store::package_of(app.db(), id);
        return earlier && earlier->definition.title == package.definition.title && shares_an_input(package, *earlier);
    });
}

}  // namespace gavel::service
