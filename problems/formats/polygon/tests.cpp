// The main test set of a Polygon package: its limits, tests, groups and examples.
#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "problems/formats/polygon/parts.hpp"
#include "problems/limits.hpp"
#include "problems/names.hpp"

namespace gavel::problems::polygon {
namespace {

struct ListedTest {
    PackageTest test;
    std::string group;
    double points = 0;
};

double number_of(const Element& testset, const char* name) {
    const auto number = number_in(testset[name].text);
    if (!number) {
        throw bad_input("problem.xml: <{0}> must hold a number", name);
    }
    return *number;
}

// Fills in a pattern such as tests/%02d, which is no business of printf's since the package wrote it.
std::string numbered_path(const Element& pattern, std::size_t number) {
    const std::string_view text = trimmed(pattern.text);
    const auto percent = text.find('%');
    const auto end = text.find('d', percent);
    constexpr std::size_t longest_width = 2;
    if (end == std::string_view::npos || end - percent - 1 > longest_width || text.size() > limits::value_length) {
        throw bad_input("problem.xml: `{0}` is not a path pattern such as tests/%02d", text.substr(0, 80));
    }
    const double width = std::max(number_in(text.substr(percent + 1, end - percent - 1)).value_or(1), 1.0);
    return fmt::format("{}{:0{}}{}", text.substr(0, percent), number, static_cast<int>(width), text.substr(end + 1));
}

const Element& main_testset(Draft& draft, const Element& problem) {
    const Element* main = &problem["judging"]["testset"];
    for (const Element* testset : problem["judging"].all("testset")) {
        main = testset->attribute("name") == "tests" ? testset : main;
    }
    for (const Element* testset : problem["judging"].all("testset")) {
        if (testset != main) {
            draft.leave_out(say("The test set `{0}` is not the main one.", testset->attribute("name")));
        }
    }
    return *main;
}

ListedTest read_listed_test(const Entry& root, const Element& testset, const Element& listing, std::size_t number,
                            std::size_t count) {
    const std::string input_path = numbered_path(testset["input-path-pattern"], number);
    const auto input = root.find(input_path);
    if (!input) {
        throw bad_input("{0} is missing: download the full package for Linux, which holds the generated tests",
                        input_path);
    }
    const bool sample = listing.attribute("sample") == "true";
    constexpr std::size_t two_digits = 10;
    ListedTest listed{.group = listing.attribute("group"),
                      .points = number_in(listing.attribute("points")).value_or(0)};
    listed.test.info = {.name = (sample ? "sample/" : "secret/") + padded(number, std::max(count, two_digits)),
                        .sample = sample};
    if (!listed.group.empty()) {
        listed.test.info.validator_args = {"--testset", testset.attribute("name"), "--group", listed.group};
        check_words(listed.test.info.validator_args, "problem.xml: <test group>");
    }
    listed.test.input = input->file();
    if (const auto answer = root.find(numbered_path(testset["answer-path-pattern"], number))) {
        listed.test.answer = answer->file();
    }
    return listed;
}

// Authors can show something else than a sample's real data, and do so for every interactive problem.
void read_example(Draft& draft, const Entry& root, const PackageTest& test, std::size_t number) {
    auto folder = root.find("statements/english");
    if (const auto folders = root.children_of("statements"); !folder && !folders.empty()) {
        folder = folders.front();
    }
    const bool interactive = draft.definition.checker && draft.definition.checker->interactive;
    const auto shown = [&](const char* ending, const std::optional<std::filesystem::path>& real) {
        const auto file = folder ? folder->find(fmt::format("example.{:02}{}", number, ending)) : std::nullopt;
        if (!file) {
            return FileKey{};
        }
        const std::string text = file->text(limits::text_size);
        const bool same = !interactive && real && std::filesystem::file_size(*real) <= limits::text_size.bytes &&
                          text == Entry{root.workspace(), *real, test.info.name}.text(limits::text_size);
        return same ? FileKey{} : draft.add_bytes(file->where(), text);
    };
    Example example{test.info.name, shown("", test.input), shown(".a", test.answer)};
    if (!example.input.empty() || !example.output.empty()) {
        draft.definition.examples.push_back(std::move(example));
    }
}

// Makes one of Polygon's groups into ours, and returns their names. Its tests share its points equally, so tests of
// different worth each become a group.
std::vector<std::string> add_groups(Draft& draft, const std::string& name, const Element& rules,
                                    const std::vector<ListedTest>& tests, const std::vector<std::string>& needs) {
    const bool whole = rules.attribute("points-policy") == "complete-group";
    const double stated = number_in(rules.attribute("points")).value_or(0);
    std::vector<std::string> names;
    std::vector<ListedTest> scored;
    for (ListedTest listed : tests) {
        if (listed.test.info.sample) {
            draft.tests.push_back(listed.test);
            if (listed.points == 0 && !(whole && stated > 0)) {
                names = {"sample"};
                continue;
            }
            // Samples earn nothing here, so a hidden copy stands for it in the group.
            listed.test.info.sample = false;
            listed.test.info.name = replaced(listed.test.info.name, "sample/", "secret/");
        }
        scored.push_back(std::move(listed));
    }
    const bool together = whole || std::ranges::all_of(scored, [&](const ListedTest& listed) {
                              return listed.points == scored.front().points;
                          });
    auto& groups = draft.definition.groups;
    for (ListedTest& listed : scored) {
        if (!together || &listed == &scored.front()) {
            names.push_back(!together ? listed.test.info.name : name.empty() ? "secret/tests" : "secret/group-" + name);
            groups.push_back({names.back(), 0, whole ? Aggregation::all : Aggregation::sum, needs});
        }
        groups.back().max_score = whole && stated > 0 ? stated : groups.back().max_score + listed.points;
        listed.test.info.group = names.back();
        draft.tests.push_back(listed.test);
    }
    return names;
}

void read_groups(Draft& draft, const Element& testset, const std::vector<ListedTest>& tests) {
    std::vector<std::string> order;
    std::map<std::string, std::vector<ListedTest>> members;
    for (const ListedTest& listed : tests) {
        if (!members.contains(listed.group)) {
            order.push_back(listed.group);
        }
        members[listed.group].push_back(listed);
    }
    std::map<std::string, Element> rules;
    for (const Element* group : testset["groups"].all("group")) {
        rules[group->attribute("name")] = *group;
    }
    std::map<std::string, std::vector<std::string>> became;
    for (const std::string& name : order) {
        std::vector<std::string> needs;
        for (const Element* dependency : rules[name]["dependencies"].all("dependency")) {
            const std::string other = dependency->attribute("group");
            if (members.contains(other) && !became.contains(other)) {
                throw bad_input("problem.xml: the group {0} depends on {1}, whose tests come later", name, other);
            }
            needs.insert(needs.end(), became[other].begin(), became[other].end());
            if (needs.size() > limits::list_length) {
                throw bad_input("problem.xml: the group {0} depends on more than {1} others", name,
                                limits::list_length);
            }
        }
        became[name] = add_groups(draft, name, rules[name], members[name], needs);
    }
}

}  // namespace

void read_tests(Draft& draft, const Entry& root, const Element& problem) {
    const Element& testset = main_testset(draft, problem);
    draft.definition.time_limit = time_limit_of(number_of(testset, "time-limit") / 1000, "problem.xml: <time-limit>");
    draft.definition.memory_limit = size_limit_of(
        number_of(testset, "memory-limit") / static_cast<double>(mib(1).bytes), "problem.xml: <memory-limit>");

    const std::vector<const Element*> listings = testset["tests"].all("test");
    const double stated = number_in(testset["test-count"].text).value_or(0);
    if (stated > limits::tests || listings.size() > limits::tests) {
        throw bad_input("there are more than {0} tests", limits::tests);
    }
    const std::size_t count = std::max(listings.size(), static_cast<std::size_t>(std::max(stated, 0.0)));
    const Element unlisted;
    std::vector<ListedTest> tests;
    std::size_t samples = 0;
    for (std::size_t i = 0; i < count; ++i) {
        tests.push_back(read_listed_test(root, testset, i < listings.size() ? *listings[i] : unlisted, i + 1, count));
        if (tests.back().test.info.sample) {
            read_example(draft, root, tests.back().test, ++samples);
        }
    }

    const bool scored = std::ranges::any_of(tests, [](const ListedTest& listed) { return listed.points != 0; }) ||
                        std::ranges::any_of(testset["groups"].children, [](const Element& group) {
                            return number_in(group.attribute("points")).value_or(0) != 0;
                        });
    if (scored) {
        read_groups(draft, testset, tests);
        return;
    }
    for (ListedTest& listed : tests) {
        draft.tests.push_back(std::move(listed.test));
    }
}

}  // namespace gavel::problems::polygon
