// data/sample and data/secret: the tests, their arguments, and what the statement shows of the samples.
#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "problems/comparison_flags.hpp"
#include "problems/formats/icpc/test_folder.hpp"
#include "problems/limits.hpp"
#include "problems/names.hpp"

namespace gavel::problems::icpc {
namespace {

// A test's files by what follows its name, such as ".ans".
using TestFiles = std::map<std::string, Entry>;

std::optional<Entry> group_file_in(const Entry& folder) {
    const auto file = folder.find("test_group.yaml");
    return file ? file : folder.find("testdata.yaml");
}

Inheritance extended(Inheritance settings, const Setting& file) {
    settings.files.push_back(file);
    return settings;
}

// An export keeps the problem's rule in gavel.yaml if other judges lack it, and gives them the nearest flags.
std::vector<std::string> with_exported_rule(const Setting& extras, std::vector<std::string> args) {
    if (const auto numbers = numbers_named(extras["comparison"].text())) {
        args = with_numbers(auto_comparison(), *numbers);
        if (const Setting tolerance = extras["tolerance"]) {
            args.insert(args.end(), {"float_tolerance", tolerance.text()});
        }
    } else if (extras["line_by_line"].is_true()) {
        args.emplace_back("line_by_line");
    }
    return args;
}

std::vector<std::string> checker_args_in(const Context& context, const Inheritance& settings,
                                         bool has_own_rule = false) {
    const Setting own = settings["output_validator_args"].or_else(settings["output_validator_flags"]);
    std::vector<std::string> args = context.metadata["validator_flags"].words();
    const std::vector<std::string> more = (own.is_map() ? own["flags"] : own).words();
    args.insert(args.end(), more.begin(), more.end());
    check_words(args, "output_validator_args");
    // An export tells its adapter what each test is worth.
    if (context.extras["checker"]) {
        std::erase_if(args, [](const std::string& arg) { return arg.starts_with("worth="); });
    }
    if (!has_own_rule) {
        args = with_exported_rule(context.extras, std::move(args));
    }
    return args.empty() ? context.draft.definition.checker_args : args;
}

std::vector<std::string> validator_args_in(Context& context, const Inheritance& settings) {
    const Setting args = settings["input_validator_args"].or_else(settings["input_validator_flags"]);
    if (!args.is_map()) {
        return args.words();
    }
    auto& validators = context.draft.definition.validators;
    if (validators.size() == 1) {
        const std::string& name = validators.front().program.name;
        return args["flags"].or_else(args[name]).or_else(args[without_extension(name)]).words();
    }
    if (!validators.empty()) {
        context.draft.leave_out(say("The input validators are not run: arguments for each by name are not supported."));
        validators.clear();
    }
    return {};
}

void read_example(Context& context, const std::string& name, const TestFiles& files) {
    const auto first_of = [&](std::initializer_list<const char*> endings) {
        const auto* found = std::ranges::find_if(endings, [&](const char* ending) { return files.contains(ending); });
        return found == endings.end() ? FileKey{} : context.draft.add(files.at(*found));
    };
    Example example{name,
                    first_of({".in.statement"}),
                    first_of({".ans.statement", ".out"}),
                    first_of({".interaction"}),
                    first_of({".in.download"}),
                    first_of({".ans.download"})};
    if (!(example.input + example.output + example.interaction + example.input_download + example.output_download)
             .empty()) {
        context.draft.definition.examples.push_back(std::move(example));
    }
}

void read_test(Context& context, const std::string& name, TestFiles files, const Inheritance& inherited) {
    const bool sample = name.starts_with("sample/");
    // DOMjudge's own exports once called the answer .out.
    if (context.legacy && !files.contains(".ans") && files.contains(".out")) {
        files.insert({".ans", files.extract(".out").mapped()});
    }
    if (sample) {
        read_example(context, name, files);
    }
    if (!files.contains(".in")) {
        if (files.contains(".ans")) {
            context.draft.leave_out(
                say("{0} is left out: {1}", files.at(".ans").where(), say("{0} is missing", "data/" + name + ".in")));
        }
        return;
    }
    const Inheritance settings =
        files.contains(".yaml") ? extended(inherited, context.settings(files.at(".yaml"))) : inherited;
    if (!settings["args"].words().empty()) {
        throw bad_input("{0}: command-line arguments for submissions are not supported", settings["args"].where());
    }
    const bool has_own_rule = files.contains(".yaml") && settings.own()["output_validator_args"];
    PackageTest test{.info = TestInfo{.name = name,
                                      .sample = sample,
                                      .checker_args = checker_args_in(context, settings, has_own_rule),
                                      .validator_args = validator_args_in(context, settings),
                                      .full_feedback = !sample && settings["full_feedback"].is_true(),
                                      .hint = files.contains(".yaml") ? settings.own()["hint"].text() : ""},
                     .input = files.at(".in").file()};
    if (test.info.full_feedback && std::ranges::any_of(std::array{".in.statement", ".ans.statement", ".interaction"},
                                                       [&](const char* ending) { return files.contains(ending); })) {
        context.draft.leave_out(
            say("A hidden test with full feedback shows its own data, not the files that stand in for it."));
    }
    if (files.contains(".ans")) {
        test.answer = files.at(".ans").file();
    } else if (is_led_by_checker(context.draft.definition)) {
        test.answer = context.root.workspace().stage("");
    }
    context.draft.tests.push_back(std::move(test));
    if (context.draft.tests.size() > limits::tests) {
        throw bad_input("there are more than {0} tests", limits::tests);
    }
}

// A misspelt key, or one for scores in a problem that has none, changes what a submission earns.
void note_idle_keys(Context& context, const Setting& file) {
    context.draft.leave_out(file.unknown_keys({"max_score",
                                               "score_aggregation",
                                               "require_pass",
                                               "static_validation_score",
                                               "scoring",
                                               "args",
                                               "full_feedback",
                                               "input_validator_args",
                                               "output_validator_args",
                                               "static_validator_args",
                                               "input_visualizer_args",
                                               "output_visualizer_args",
                                               "on_reject",
                                               "grading",
                                               "grader_flags",
                                               "input_validator_flags",
                                               "output_validator_flags",
                                               "accept_score",
                                               "reject_score",
                                               "range"}));
    for (const char* key : {"max_score", "accept_score", "score_aggregation", "require_pass"}) {
        if (file[key] && !context.scoring) {
            context.draft.leave_out(
                say("{0} has no effect, since problem.yaml does not say `type: scoring`.", file[key].where()));
        }
    }
}

TestFolder read_test_folder(Context& context, const Entry& entry, const std::string& name, const Inheritance& above) {
    const auto group_file = group_file_in(entry);
    TestFolder folder{.name = name,
                      .settings = extended(above, context.settings(group_file)),
                      .has_settings_file = group_file.has_value(),
                      .first_test = context.draft.tests.size()};

    note_idle_keys(context, folder.settings.own());

    // Tests and subfolders take their turns by name; a subfolder is filed under the empty ending.
    std::map<std::string, TestFiles> items;
    for (const Entry& child : entry.children()) {
        std::string stem = child.is_folder() ? child.name() : without_extension(child.name());
        if (child.name().ends_with(".statement") || child.name().ends_with(".download")) {
            stem = without_extension(stem);
        }
        if (child.is_folder() && stem.ends_with(".files")) {
            throw bad_input("{0}: input files besides standard input are not supported", child.where());
        }
        items[stem].emplace(lower_case(child.name().substr(stem.size())), child);
    }
    for (const auto& [stem, files] : items) {
        const std::size_t before = context.draft.tests.size();
        read_test(context, name + "/" + stem, files, folder.settings);
        folder.own_test_count += context.draft.tests.size() - before;
        if (files.contains("")) {
            TestFolder subfolder = read_test_folder(context, files.at(""), name + "/" + stem, folder.settings);
            if (subfolder.test_count > 0) {
                folder.subfolders.push_back(std::move(subfolder));
            }
        }
    }
    folder.test_count = context.draft.tests.size() - folder.first_test;
    return folder;
}

// A submit-answer problem may ask for just one answer, and give that only as its accepted solution.
void add_test_without_input(Context& context) {
    Definition& definition = context.draft.definition;
    definition.checker_args = checker_args_in(context, {});
    PackageTest test{.info = TestInfo{.name = "secret/answer", .checker_args = definition.checker_args},
                     .input = context.root.workspace().stage("")};
    for (const Solution& solution : definition.solutions) {
        const Folder& files = solution.program.files;
        if (solution.folder != "accepted") {
            continue;
        }
        if (files.size() == 1 && !is_source_name(files.begin()->first)) {
            test.answer = context.draft.files.at(files.begin()->second);
        } else if (!definition.solver) {
            definition.solver = solution.program;
        }
    }
    context.draft.tests.push_back(std::move(test));
    context.draft.leave_out(say("There is no data/, so the one answer is that of the accepted solution."));
}

// An export files tests and groups under names that keep their order, and gives the real ones in gavel.yaml.
void restore_names(Context& context) {
    std::map<std::string, std::string> names;
    for (const auto& [filed, real] : context.extras["names"].entries()) {
        names[filed] = real.text();
    }
    const auto restore = [&](std::string& name) {
        if (const auto real = names.find(name); real != names.end()) {
            name = real->second;
        }
    };
    Definition& definition = context.draft.definition;
    for (PackageTest& test : context.draft.tests) {
        restore(test.info.name);
        restore(test.info.group);
    }
    for (Example& example : definition.examples) {
        restore(example.name);
    }
    for (Group& group : definition.groups) {
        restore(group.name);
        std::ranges::for_each(group.needs, restore);
    }
    std::erase_if(definition.groups, [](const Group& group) { return group.name.empty(); });
}

}  // namespace

Setting Inheritance::operator[](std::string_view key) const {
    Setting found;
    for (const Setting& file : files) {
        found = file[key].or_else(found);
    }
    return found;
}

void read_tests(Context& context) {
    const auto data = context.root.find("data");
    if (!data && context.draft.definition.output_only) {
        add_test_without_input(context);
        return;
    }
    if (!data) {
        throw bad_input("there are no tests: data/secret/ is missing");
    }
    const Inheritance top{{context.settings(group_file_in(*data))}};
    note_idle_keys(context, top.own());
    if (const auto samples = data->find("sample")) {
        read_test_folder(context, *samples, "sample", top);
    }
    const auto secret_entry = data->find("secret");
    const TestFolder secret =
        secret_entry ? read_test_folder(context, *secret_entry, "secret", top) : TestFolder{.settings = top};
    context.draft.definition.checker_args = checker_args_in(context, secret.settings);
    if (secret.test_count == 0 && context.draft.definition.secret_tests.empty()) {
        if (context.root.find("generators") || data->find("generator.sh") || data->find("generator")) {
            throw bad_input("data/secret/ has no tests: run the package's generators first");
        }
        context.draft.leave_out(say("data/secret/ has no tests, so only the samples are judged."));
    }
    if (context.scoring && secret.test_count > 0) {
        read_scoring(context, secret);
    }
    restore_names(context);
    for (const Setting& name : context.extras["point_groups"].items()) {
        for (Group& group : context.draft.definition.groups) {
            group.aggregation = group.name == name.text() ? Aggregation::points : group.aggregation;
        }
    }
}

}  // namespace gavel::problems::icpc
