// Writes into gavel.yaml the rules of other judges that the ICPC format cannot say.
#include <algorithm>
#include <set>

#include "problems/line_rules.hpp"
#include "problems/writing/export.hpp"

namespace gavel::problems::writing {
namespace {

void write_test_rules(Export& out) {
    const std::vector<std::string>& usual = out.package.definition.checker_args;
    const auto is_foreign = [](const std::vector<std::string>& flags) {
        return std::ranges::any_of(flags, is_foreign_flag);
    };
    if (is_foreign(usual)) {
        out.extras["comparison_flags"] = usual;
        out.warnings.push_back(say("Other judges will not compare lines as the package's own judge does."));
    }
    bool limited = false;
    YAML::Node by_name{YAML::NodeType::Map};
    for (const PackageTest& test : out.package.tests) {
        const TestInfo& info = test.info;
        YAML::Node rules{YAML::NodeType::Map};
        if (info.time_limit) {
            rules["time_limit"] = fmt::format("{}", std::chrono::duration<double>{*info.time_limit}.count());
        }
        if (info.memory_limit) {
            rules["memory_limit"] = info.memory_limit->in_mib();
        }
        limited = limited || rules.size() > 0;
        if (info.name_shown) {
            rules["name_shown"] = true;
        }
        if (info.checker_args != usual && (is_foreign(usual) || is_foreign(info.checker_args))) {
            rules["comparison_flags"] = info.checker_args;
        }
        if (!info.output_name.empty()) {
            rules["output_name"] = info.output_name;
        }
        if (rules.size() > 0) {
            by_name.force_insert(info.name, rules);  // Without a search among thousands.
        }
    }
    if (by_name.size() > 0) {
        out.extras["test_rules"] = by_name;
    }
    if (limited) {
        out.warnings.push_back(say("Other judges will give every test the largest of the tests' limits."));
    }
}

void write_group_rules(Export& out) {
    std::set<std::string> written{"sample"};
    for (const PackageTest& test : out.package.tests) {
        written.insert(test.info.group);
    }
    for (const Group& group : out.package.definition.groups) {
        YAML::Node rules{YAML::NodeType::Map};
        if (group.aggregation == Aggregation::product) {
            rules["product"] = true;
        }
        if (group.capped_by_needs) {
            rules["capped_by_needs"] = true;
        }
        if (!written.contains(group.name)) {
            std::vector<std::string> needs = group.needs;
            std::erase_if(needs, [&](const std::string& need) { return !written.contains(need); });
            if (needs.empty()) {
                continue;
            }
            rules["max_score"] = fmt::format("{}", group.max_score);
            rules["needs"] = needs;
        }
        if (rules.size() > 0) {
            out.extras["group_rules"][group.name] = rules;
            out.warnings.push_back(say("Other judges will score {0} in another way.", group.name));
        }
    }
}

void write_exercise(Export& out) {
    const Definition& definition = out.package.definition;
    for (const auto& [language, key] : definition.starters) {
        const std::string path = "starters/" + language;
        out.add_file(path, key);
        out.extras["starters"][language] = path;
    }
    if (!definition.data_files.empty()) {
        out.add_folder("data_files", definition.data_files);
        out.extras["data_files"] = "data_files";
        out.warnings.push_back(say("Other judges will not give programs the data files."));
    }
    if (!definition.forbidden_words.empty() || !definition.required_words.empty()) {
        out.extras["forbidden_words"] = definition.forbidden_words;
        out.extras["required_words"] = definition.required_words;
        out.warnings.push_back(say("Other judges will not look for forbidden or required words."));
    }
    if (!definition.prompts.wordings.empty()) {
        out.warnings.push_back(say("Other judges will compare prompts like any other output."));
    }
}

}  // namespace

void write_build_rules(Export& out, const std::string& whose, const BuildRules& rules) {
    if (!rules.macros.empty()) {
        out.extras["build_rules"][whose]["macros"] = rules.macros;
    }
    if (!rules.resources.empty()) {
        out.extras["build_rules"][whose]["resources"] = rules.resources;
    }
    if (rules.unbuffered) {
        out.extras["build_rules"][whose]["unbuffered"] = true;
    }
}

void write_own_rules(Export& out) {
    write_test_rules(out);
    write_group_rules(out);
    if (out.package.definition.calls) {
        out.extras["calls"] = true;
        out.warnings.push_back(say("Only gavel can judge this package, since its tests are calls."));
    }
    write_exercise(out);
    const BuildRules& rules = out.package.definition.submission_rules;
    write_build_rules(out, "submissions", rules);
    const GraderNames& names = out.package.definition.grader_names;
    if (!names.grader.empty()) {
        out.extras["grader"]["main"] = names.grader;
        out.extras["grader"]["submission"] = names.submission;
    }
    if (rules != BuildRules{} || !names.grader.empty()) {
        out.warnings.push_back(say("Other judges will not build submissions as the package's own judge does."));
    }
}

}  // namespace gavel::problems::writing
