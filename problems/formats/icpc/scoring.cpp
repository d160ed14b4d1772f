// Turns the scoring rules of each version of the format into groups whose scores add up, or refuses them.
#include <algorithm>
#include <numeric>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "problems/formats/icpc/test_folder.hpp"
#include "problems/names.hpp"

namespace gavel::problems::icpc {
namespace {

void add_group(Context& context, const TestFolder& folder, Group group) {
    group.name = folder.name;
    for (std::size_t i = 0; i < folder.test_count; ++i) {
        context.draft.tests[folder.first_test + i].info.group = group.name;
    }
    context.draft.definition.groups.push_back(std::move(group));
}

// The 2023-07 draft nested these keys under `scoring` for a while.
Setting scoring_key(const TestFolder& folder, std::string_view key, std::string_view draft_key) {
    return folder.settings.own()[key].or_else(folder.settings.own()["scoring"][draft_key]);
}

std::optional<double> max_score_of(const TestFolder& folder) {
    const Setting score = scoring_key(folder, "max_score", "score");
    if (score.text() == "unbounded") {
        throw bad_input("{0}: unbounded scores are not supported", score.where());
    }
    return score.number();
}

Group group_of(const TestFolder& folder, double max_score, Aggregation otherwise) {
    Group group{.max_score = max_score, .aggregation = otherwise};
    if (const Setting setting = scoring_key(folder, "score_aggregation", "aggregation")) {
        const std::string name = setting.text();
        if (name != "pass-fail" && name != "sum" && name != "min") {
            throw bad_input("{0} must be pass-fail, sum or min", setting.where());
        }
        group.aggregation = name == "sum" ? Aggregation::sum : name == "min" ? Aggregation::min : Aggregation::all;
    }
    for (const Setting& need : scoring_key(folder, "require_pass", "require_pass").items()) {
        const std::string name = need.text();
        group.needs.push_back(name == "sample" || name.starts_with("secret/") ? name : "secret/" + name);
    }
    return group;
}

void refuse_nested_groups(const TestFolder& folder) {
    for (const TestFolder& subfolder : folder.subfolders) {
        if (max_score_of(subfolder)) {
            throw bad_input("data/{0}: a scored group within a group is not supported", subfolder.name);
        }
        refuse_nested_groups(subfolder);
    }
}

void read_declared_scores(Context& context, const TestFolder& secret) {
    constexpr double default_total = 100;
    const Group whole = group_of(secret, max_score_of(secret).value_or(default_total), Aggregation::sum);
    if (whole.aggregation == Aggregation::all ||
        std::ranges::none_of(secret.subfolders, &TestFolder::has_settings_file)) {
        add_group(context, secret, whole);
        return;
    }
    if (whole.aggregation == Aggregation::min) {
        throw bad_input("data/secret: taking the minimum of the groups' scores is not supported");
    }
    if (secret.own_test_count > 0) {
        throw bad_input("data/secret holds both tests and groups");
    }
    for (const TestFolder& folder : secret.subfolders) {
        const auto max_score = max_score_of(folder);
        if (!max_score) {
            throw bad_input("data/{0} has no max_score, and unbounded scores are not supported", folder.name);
        }
        refuse_nested_groups(folder);
        Group group = group_of(folder, *max_score, Aggregation::all);
        group.needs.insert(group.needs.end(), whole.needs.begin(), whole.needs.end());
        add_group(context, folder, std::move(group));
    }
}

// How the legacy default grader treats one folder.
struct Grader {
    std::string mode = "sum";
    bool forgiving = false;  // A failure inside leaves the rest of the score standing.
};

Grader grader_of(const TestFolder& folder) {
    const Inheritance& settings = folder.settings;
    if (settings["grading"].text() == "custom") {
        throw bad_input("{0}: custom graders are not supported", settings["grading"].where());
    }
    if (settings["reject_score"].number().value_or(0) != 0) {
        throw bad_input("{0}: points for a rejected test are not supported", settings["reject_score"].where());
    }
    Grader grader;
    for (const std::string& flag : settings["grader_flags"].words()) {
        if (flag == "sum" || flag == "avg" || flag == "min" || flag == "max") {
            grader.mode = flag;
        }
        grader.forgiving = grader.forgiving || flag == "always_accept" || flag == "accept_if_any_accepted";
    }
    if (folder.test_count == 1) {
        grader.mode = "min";  // Of one score, every mode gives the same.
    }
    grader.forgiving = grader.forgiving && grader.mode != "min";
    if (grader.forgiving && (grader.mode == "max" || settings["on_reject"].text() != "continue")) {
        throw bad_input("data/{0}: partial scores with `{1}` are not supported", folder.name,
                        grader.mode == "max" ? "grader_flags: max" : "on_reject: break");
    }
    return grader;
}

// What a folder scores when every test in it is accepted.
double full_score(const Context& context, const TestFolder& folder) {
    if (context.checker_scores) {
        const std::vector<std::string> range = folder.settings["range"].words();
        const auto top = range.size() == 2 ? number_in(range[1]) : std::nullopt;
        if (!top) {
            throw bad_input("data/{0} has no upper end to its `range`, and unbounded scores are not supported",
                            folder.name);
        }
        return *top;
    }
    std::vector<double> scores(folder.own_test_count, folder.settings["accept_score"].number().value_or(1));
    for (const TestFolder& subfolder : folder.subfolders) {
        scores.push_back(full_score(context, subfolder));
    }
    const std::string mode = grader_of(folder).mode;
    if (mode == "min" || mode == "max") {
        return mode == "min" ? std::ranges::min(scores) : std::ranges::max(scores);
    }
    return std::accumulate(scores.begin(), scores.end(), 0.0) /
           (mode == "avg" ? static_cast<double>(scores.size()) : 1);
}

bool forgives_below(const TestFolder& folder) {
    return std::ranges::any_of(
        folder.subfolders, [](const TestFolder& below) { return grader_of(below).forgiving || forgives_below(below); });
}

void read_graded_scores(Context& context, const TestFolder& folder, double weight) {
    const Grader grader = grader_of(folder);
    const double max_score = weight * full_score(context, folder);
    if (grader.forgiving && !folder.subfolders.empty()) {
        if (folder.own_test_count > 0) {
            throw bad_input("data/{0}: scoring a folder of both tests and groups is not supported", folder.name);
        }
        const double share = grader.mode == "avg" ? static_cast<double>(folder.subfolders.size()) : 1;
        for (const TestFolder& subfolder : folder.subfolders) {
            read_graded_scores(context, subfolder, weight / share);
        }
        return;
    }
    if (forgives_below(folder)) {
        throw bad_input("data/{0}: partial scores within a group that must pass as a whole are not supported",
                        folder.name);
    }
    Aggregation aggregation = grader.forgiving ? Aggregation::sum : Aggregation::all;
    if (context.checker_scores) {
        // The checker's score is of one test, which only these two cases can take as it is.
        if (weight != 1 || !(grader.mode == "min" || (grader.mode == "sum" && grader.forgiving))) {
            throw bad_input(
                "data/{0}: scores from the checker are supported only with `grader_flags: min`, or with `sum` when "
                "a failed test is forgiven",
                folder.name);
        }
        aggregation = grader.mode == "min" ? Aggregation::min : Aggregation::points;
        if (auto& checker = context.draft.definition.checker) {
            checker->default_points = folder.settings["accept_score"].number().value_or(1);
        }
    }
    add_group(context, folder, {.max_score = max_score, .aggregation = aggregation});
}

bool uses_grader(const TestFolder& folder) {
    return folder.settings["grader_flags"] || folder.settings["accept_score"] || folder.settings["grading"] ||
           std::ranges::any_of(folder.subfolders, uses_grader);
}

}  // namespace

void read_scoring(Context& context, const TestFolder& secret) {
    // Packages of the 2023-07 draft were written both ways.
    if (!context.legacy && !uses_grader(secret)) {
        read_declared_scores(context, secret);
        return;
    }
    read_graded_scores(context, secret, 1);
    if (const Setting& top = secret.settings.files.front(); secret.first_test > 0) {
        const std::string flags = top["grader_flags"].text();
        if (flags.find("ignore_sample") == std::string::npos && flags.find("accept") == std::string::npos) {
            for (Group& group : context.draft.definition.groups) {
                group.needs = {"sample"};
            }
            context.draft.leave_out(say("The samples must pass, but earn no points."));
        } else if (flags.find("ignore_sample") == std::string::npos) {
            context.draft.leave_out(say("The samples earn no points."));
        }
    }
}

}  // namespace gavel::problems::icpc
