#include <algorithm>
#include <cmath>
#include <map>

#include "problems/formats/foreign.hpp"
#include "problems/formats/judges.hpp"

namespace gavel::problems::luogu {
namespace {

constexpr double usual_total = 100;

void read_checker(Foreign& package) {
    const bool interactive = package.data.find("interactive_lib.cpp").has_value();
    // An empty library is how Luogu marks a checker as an interactor.
    if (interactive && (!trimmed(package.take("interactive_lib.cpp").bytes(limits::text_size)).empty() ||
                        !package.data.find("checker.cpp"))) {
        package.take_grader({package.data.get("interactive_lib.cpp")});
    }
    Definition& definition = package.draft.definition;
    if (package.data.find("checker.cpp")) {
        definition.checker = {package.take_tool("checker.cpp"), Convention::testlib,
                              interactive && definition.included.empty(), PointScale::fraction};
    } else {
        definition.checker_args = line_comparison;
    }
    if (package.data.find("validator.cpp")) {
        package.take_validator("validator.cpp");
    }
}

// How a subtask is scored is set on the site, so only the points can tell: where its tests must pass together, each
// of them is given the whole subtask's.
void choose_scoring(Draft& draft, std::vector<Subtask>& subtasks) {
    double summed = 0;
    double bundled = 0;
    bool alike = true;
    for (Subtask& subtask : subtasks) {
        subtask.points = subtask.cases.front().points;
        bundled += subtask.points;
        for (const Case& test : subtask.cases) {
            summed += test.points;
            alike = alike && test.points == subtask.points;
        }
    }
    const bool together = alike && summed > usual_total && std::abs(bundled - usual_total) < 1;
    for (Subtask& subtask : subtasks) {
        subtask.aggregation = together ? Aggregation::min : Aggregation::sum;
    }
    if (together) {
        draft.leave_out(
            say("config.yml does not say how subtasks are scored. Going by its points, each earns them only when all "
                "its tests pass."));
    } else if (summed > usual_total + 1) {
        draft.leave_out(
            say("config.yml does not say how subtasks are scored, and no one rule makes their points 100. Each test "
                "earns its own, {0} in all.",
                summed));
    } else if (subtasks.size() > 1) {
        draft.leave_out(
            say("config.yml does not say how subtasks are scored. Going by its points, each test earns its own."));
    }
}

void read_tests(Foreign& package, const Setting& config) {
    std::map<std::string, Setting> by_input;
    for (const auto& [name, setting] : config.entries()) {
        by_input[without_extension(name)] = setting;
        package.draft.leave_out(setting.unknown_keys({"timeLimit", "memoryLimit", "score", "subtaskId", "isPretest"}));
    }
    std::map<double, Subtask> by_id;
    std::vector<std::pair<double, std::size_t>> unscored;
    double given = 0;
    for (Case& test : package.take_loose_cases()) {
        test.name = without_extension(test.name);
        const auto listed = by_input.extract(test.name);
        const Setting setting = listed ? listed.mapped() : Setting{};
        if (const Setting time = setting["timeLimit"]) {
            test.time_limit = time_limit_of(*time.number() / 1000, time.where());
        }
        if (const Setting memory = setting["memoryLimit"]) {
            test.memory_limit = size_limit_of(*memory.number() / 1024, memory.where());
        }
        const double id = setting["subtaskId"].number().value_or(0);
        if (!setting["score"]) {
            unscored.emplace_back(id, by_id[id].cases.size());
        }
        given += test.points = setting["score"].number().value_or(0);
        by_id[id].name = fmt::format("subtask{}", id);
        by_id[id].cases.push_back(std::move(test));
    }
    if (!by_input.empty()) {
        throw bad_input("{0} names a test that is not in the package", by_input.begin()->second.where());
    }
    for (const auto& [id, index] : unscored) {
        by_id[id].cases[index].points = std::max(usual_total - given, 0.0) / static_cast<double>(unscored.size());
    }
    std::vector<Subtask> subtasks;
    std::ranges::transform(by_id, std::back_inserter(subtasks), [](const auto& item) { return item.second; });
    choose_scoring(package.draft, subtasks);
    add_subtasks(package.draft, subtasks);
}

}  // namespace

bool recognise(const Entry& folder) {
    const auto data = folder_with(folder, "config.yml");
    return data && has_any_key(data->get("config.yml"), {".in", ".out", ".ans"});
}

Package read(const Entry& folder) {
    Foreign package{folder, folder_with(folder, "config.yml").value(), "Luogu"};
    package.draft.definition.time_limit = std::chrono::seconds{1};
    package.draft.definition.memory_limit = mib(128);
    const Setting config = Setting::read(package.take("config.yml"));
    read_checker(package);
    read_tests(package, config);
    return std::move(package).finish();
}

}  // namespace gavel::problems::luogu
