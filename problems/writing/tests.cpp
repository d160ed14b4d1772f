// Writes data/. The format orders tests by name and allows few characters, so some are filed under other names, and
// gavel.yaml keeps the real ones.
#include <algorithm>
#include <array>
#include <cctype>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "problems/comparison_flags.hpp"
#include "problems/line_rules.hpp"
#include "problems/names.hpp"
#include "problems/writing/export.hpp"

namespace gavel::problems::writing {
namespace {

using Tests = std::vector<const PackageTest*>;
using FiledNames = std::map<std::string, std::string>;  // By the real name.

bool is_allowed_name(const std::string& name) {
    constexpr std::size_t longest = 200;
    const auto allowed = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c == '-' || c == '.'; };
    return !name.empty() && name.size() <= longest && name[0] != '.' && name[0] != '-' &&
           std::ranges::all_of(name, allowed) && name != "test_group" && name != "testdata" &&
           !name.ends_with(".files");
}

// Their own names for as long as those lie in `folder` and are in order, then numbered ones.
FiledNames file_in(Export& out, const std::string& folder, const std::vector<std::string>& names,
                   bool allow_subfolders) {
    const auto fits = [&](const std::string& name) {
        const std::filesystem::path below = name.substr(std::min(folder.size() + 1, name.size()));
        return name.starts_with(folder + "/") && !below.empty() && (allow_subfolders || !below.has_parent_path()) &&
               below.lexically_normal().native() == below.native() &&
               std::ranges::all_of(below, [](const auto& part) { return is_allowed_name(part); });
    };
    // Usually only the last ones, which were added by hand, need a number.
    const std::string tail = folder + "/zz-";
    const auto as_path = [](const std::string& name) { return std::filesystem::path{name}; };
    const auto ordered = std::ranges::is_sorted_until(names, {}, as_path);
    const auto kept = static_cast<std::size_t>(
        std::find_if_not(names.begin(), ordered, [&](const auto& name) { return fits(name) && name < tail; }) -
        names.begin());
    const std::string prefix = kept > 0 ? tail : folder + "/";
    FiledNames filed;
    for (std::size_t i = 0; i < names.size(); ++i) {
        const std::string last = names[i].substr(names[i].rfind('/') + 1);
        filed[names[i]] =
            i < kept ? names[i] : prefix + padded(i + 1, names.size()) + (is_allowed_name(last) ? "-" + last : "");
        if (i >= kept) {
            out.extras["names"][filed[names[i]]] = names[i];
        }
    }
    return filed;
}

// As the format has them. The adapter of a checker also learns the points that are full for a test.
std::vector<std::string> written_args(const Export& out, std::vector<std::string> args, const Group* group,
                                      std::size_t tests) {
    if (numbers_in(args) == Numbers::by_value && tolerance_in(args).empty()) {
        args.insert(args.end(), {"float_tolerance", "1e-5"});  // The nearest to six digits.
    }
    std::erase_if(args, [](const std::string& flag) { return flag == "line_by_line" || numbers_named(flag); });
    const Definition& definition = out.package.definition;
    std::erase_if(args, is_foreign_flag);
    if (definition.checker && definition.checker->convention != Convention::icpc && !definition.groups.empty()) {
        const double share =
            group != nullptr && group->aggregation == Aggregation::sum ? static_cast<double>(tests) : 1;
        constexpr double step = 1e-6;
        args.push_back(
            fmt::format("worth={:f}", std::max(step, (group == nullptr ? 0 : group->max_score) / share - step)));
    }
    return args;
}

FiledNames write_test_files(Export& out, const std::string& folder, const Tests& tests, const Group* group = nullptr) {
    std::vector<std::string> names;
    for (const PackageTest* test : tests) {
        names.push_back(test->info.name);
    }
    FiledNames filed = file_in(out, folder, names, true);
    for (const PackageTest* test : tests) {
        const std::string base = "data/" + filed.at(test->info.name);
        out.layout[base + ".in"] = test->input;
        if (test->answer) {
            out.layout[base + ".ans"] = *test->answer;
        }
        YAML::Node settings{YAML::NodeType::Map};
        if (test->info.checker_args != out.package.definition.checker_args) {
            settings["output_validator_args"] = written_args(out, test->info.checker_args, group, tests.size());
        }
        if (test->info.full_feedback) {
            settings["full_feedback"] = true;
        }
        if (!test->info.hint.empty()) {
            settings["hint"] = test->info.hint;
        }
        if (!test->info.validator_args.empty()) {
            settings["input_validator_args"] = test->info.validator_args;
        }
        if (settings.size() > 0) {
            out.add_yaml(base + ".yaml", settings);
        }
    }
    return filed;
}

// Writes the folder's test_group.yaml, unless there is nothing to say.
void write_settings(Export& out, const std::string& folder, const Group* group, const FiledNames& groups,
                    std::size_t tests = 1) {
    YAML::Node settings{YAML::NodeType::Map};
    if (group != nullptr) {
        constexpr std::array aggregations{"pass-fail", "sum", "min", "sum", "min"};  // In the order of Aggregation.
        settings["max_score"] = fmt::format("{}", group->max_score);
        settings["score_aggregation"] = aggregations.at(static_cast<std::size_t>(group->aggregation));
        if (group->aggregation == Aggregation::points) {
            out.extras["point_groups"].push_back(group->name);
            out.warnings.push_back(
                say("Other judges will let each test of {0} earn only an equal share of its points.", group->name));
        }
        for (const std::string& need : group->needs) {
            // A group whose tests were all removed is not written.
            if (need == "sample" || groups.contains(need)) {
                settings["require_pass"].push_back(need == "sample" ? need : groups.at(need));
            }
        }
    }
    if (const auto args = written_args(out, out.package.definition.checker_args, group, tests); !args.empty()) {
        settings["output_validator_args"] = args;
    }
    if (settings.size() > 0) {
        out.add_yaml("data/" + folder + "/test_group.yaml", settings);
    }
}

void write_samples(Export& out, const Tests& samples) {
    const FiledNames filed = write_test_files(out, "sample", samples);
    write_settings(out, "sample", nullptr, {});
    for (const Example& example : out.package.definition.examples) {
        const std::string base = "data/" + (filed.contains(example.name) ? filed.at(example.name) : example.name);
        for (const auto& [ending, key] : {std::pair{".in.statement", example.input},
                                          {".ans.statement", example.output},
                                          {".interaction", example.interaction},
                                          {".in.download", example.input_download},
                                          {".ans.download", example.output_download}}) {
            if (!key.empty()) {
                out.add_file(base + ending, key);
            }
        }
    }
}

void write_groups(Export& out, std::map<std::string, Tests>& by_group) {
    std::vector<Group> groups = out.package.definition.groups;
    std::erase_if(groups, [&](const Group& group) { return !by_group.contains(group.name); });
    // The format has no place for tests outside groups. gavel.yaml gives this group's name as empty, which dissolves
    // it.
    if (by_group.contains("")) {
        groups.emplace_back();
    }
    if (groups.size() == 1 && groups.front().name == "secret") {
        write_settings(out, "secret", &groups.front(), {}, by_group["secret"].size());
        write_test_files(out, "secret", by_group["secret"], &groups.front());
        return;
    }
    Group total{.aggregation = Aggregation::sum};
    std::vector<std::string> names;
    for (const Group& group : groups) {
        total.max_score += group.max_score;
        names.push_back(group.name);
    }
    write_settings(out, "secret", &total, {});
    const FiledNames filed = file_in(out, "secret", names, false);
    for (const Group& group : groups) {
        write_settings(out, filed.at(group.name), &group, filed, by_group[group.name].size());
        write_test_files(out, filed.at(group.name), by_group[group.name], &group);
    }
}

void write_own_comparison(Export& out) {
    const std::vector<std::string>& flags = out.package.definition.checker_args;
    if (const auto numbers = numbers_in(flags)) {
        out.extras["comparison"] = flag_of(*numbers);
        if (const std::string tolerance = tolerance_in(flags); !tolerance.empty()) {
            out.extras["tolerance"] = tolerance;
        }
    } else {
        out.extras["line_by_line"] = true;
    }
    out.warnings.push_back(say("Other judges will compare outputs word by word, not line by line."));
}

}  // namespace

void write_tests(Export& out) {
    Tests samples;
    std::map<std::string, Tests> by_group;
    for (const PackageTest& test : out.package.tests) {
        // A test that was added by hand may have outlived its group.
        const bool grouped = std::ranges::count(out.package.definition.groups, test.info.group, &Group::name) > 0;
        (test.info.sample ? samples : by_group[grouped ? test.info.group : ""]).push_back(&test);
    }
    if (std::ranges::count(out.package.definition.checker_args, "line_by_line") > 0) {
        write_own_comparison(out);
    }
    write_samples(out, samples);
    if (out.package.definition.groups.empty()) {
        write_settings(out, "secret", nullptr, {});
        write_test_files(out, "secret", by_group[""]);
    } else {
        write_groups(out, by_group);
    }
}

}  // namespace gavel::problems::writing
