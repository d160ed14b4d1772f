// The rules of other judges that an export keeps in gavel.yaml.
#include <algorithm>
#include <map>

#include "problems/formats/icpc/context.hpp"

namespace gavel::problems::icpc {
namespace {

void read_test_rules(Context& context) {
    Definition& definition = context.draft.definition;
    const Setting flags = context.extras["comparison_flags"];
    if (flags) {
        definition.checker_args = flags.words();
    }
    const auto entries = context.extras["test_rules"].entries();
    const std::map<std::string, Setting> by_name{entries.begin(), entries.end()};
    for (PackageTest& test : context.draft.tests) {
        const Setting rules = by_name.contains(test.info.name) ? by_name.at(test.info.name) : Setting{};
        if (const Setting own = rules["comparison_flags"].or_else(flags)) {
            test.info.checker_args = own.words();
        }
        test.info.name_shown = rules["name_shown"].is_true();
        test.info.output_name = rules["output_name"].text();
        if (const Setting time = rules["time_limit"]) {
            test.info.time_limit = time_limit_of(*time.number(), time.where());
        }
        if (const Setting memory = rules["memory_limit"]) {
            test.info.memory_limit = size_limit_of(*memory.number(), memory.where());
        }
        if (test.info.time_limit > definition.time_limit || test.info.memory_limit > definition.memory_limit) {
            throw bad_input("{0}: a test's limits must not be above the problem's", rules.where());
        }
    }
}

void read_group_rules(Context& context) {
    std::vector<Group>& groups = context.draft.definition.groups;
    for (const auto& [name, rules] : context.extras["group_rules"].entries()) {
        const auto found = std::ranges::find(groups, name, &Group::name);
        Group& group =
            found != groups.end() ? *found : groups.emplace_back(Group{name, rules["max_score"].number().value_or(0)});
        for (const Setting& need : rules["needs"].items(limits::tests)) {
            group.needs.push_back(need.text());
        }
        group.aggregation = rules["product"].is_true() ? Aggregation::product : group.aggregation;
        group.capped_by_needs = rules["capped_by_needs"].is_true();
    }
}

}  // namespace

BuildRules build_rules_of(const Context& context, const std::string& whose) {
    const Setting rules = context.extras["build_rules"][whose];
    return {rules["macros"].words(), rules["resources"].words(), rules["unbuffered"].is_true()};
}

void read_own_rules(Context& context) {
    read_test_rules(context);
    read_group_rules(context);
    context.draft.definition.submission_rules = build_rules_of(context, "submissions");
    const Setting grader = context.extras["grader"];
    context.draft.definition.grader_names = {grader["main"].text(), grader["submission"].text()};
}

}  // namespace gavel::problems::icpc
