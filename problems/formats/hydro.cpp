#include <algorithm>
#include <cmath>
#include <map>

#include "problems/formats/foreign.hpp"
#include "problems/formats/hydro_names.hpp"
#include "problems/formats/hydro_statements.hpp"
#include "problems/formats/judges.hpp"

namespace gavel::problems::hydro {
namespace {

std::optional<Entry> config_in(const Entry& data) {
    const auto file = data.find("config.yaml");
    return file ? file : data.find("config.yml");
}

Entry data_of(const Entry& folder) {
    return folder_with(folder, "config.yaml")
        .value_or(folder_with(folder, "config.yml").value_or(folder.find("testdata").value_or(folder)));
}

bool says_nothing(const Entry& file) {
    return unless_refused([&] { return Setting::read(file).entries().empty(); }).value_or(false);
}

// Such as "1.5s" or "256MB". A bare number is in the unit whose factor is 1.
std::optional<double> amount_in(const Setting& setting, const std::map<std::string, double>& units) {
    if (!setting) {
        return std::nullopt;
    }
    const std::string text = lower_case(setting.text());
    const auto unit_at = text.find_last_of("0123456789.") + 1;
    const auto amount = number_in(text.substr(0, unit_at));
    const auto unit = units.find(std::string{trimmed(text.substr(unit_at))});
    if (!amount || unit == units.end()) {
        throw bad_input("{0} must be an amount such as 1s, 500ms or 256m, not `{1}`", setting.where(), setting.text());
    }
    return *amount * unit->second;
}

void read_limits(const Setting& setting, Case& test) {
    if (const auto time = amount_in(setting["time"], {{"", 1}, {"ms", 1}, {"m", 1}, {"s", 1000}, {"us", 0.001}})) {
        test.time_limit = time_limit_of(*time / 1000, setting["time"].where());
    }
    constexpr double k = 1024;
    if (const auto memory =
            amount_in(setting["memory"],
                      {{"", 1}, {"m", 1}, {"mb", 1}, {"mib", 1}, {"k", 1 / k}, {"kb", 1 / k}, {"g", k}, {"gb", k}})) {
        test.memory_limit = size_limit_of(*memory, setting["memory"].where());
    }
}

std::string source_in(const Setting& setting) {
    return (setting.is_map() ? setting["file"] : setting).text();
}

std::vector<Entry> take_listed(Foreign& package, const Setting& list) {
    std::vector<Entry> files;
    std::ranges::transform(list.items(), std::back_inserter(files),
                           [&](const Setting& path) { return package.take(path.text()); });
    return files;
}

void read_checker(Foreign& package, const Setting& config) {
    static const std::map<std::string, Convention> conventions{
        {"testlib", Convention::hydro}, {"kattis", Convention::hydro_kattis}, {"hustoj", Convention::hustoj},
        {"lemon", Convention::lemon},   {"syzoj", Convention::syzoj},         {"qduoj", Convention::qduoj}};
    Definition& definition = package.draft.definition;
    const std::string type = lower_case(config["checker_type"].text());
    const std::string file = source_in(config["checker"]);
    if (lower_case(config["type"].text()) == "interactive") {
        definition.checker = {package.take_tool(source_in(config["interactor"])), Convention::hydro, true};
    } else if (type.empty() || type == "default") {
        definition.checker_args = line_comparison;
    } else if (type == "strict") {
        definition.checker_args = exact_comparison;
        definition.checker_args.emplace_back("optional_last_line_end");
        package.draft.answer_tidying = Tidying::last_line_end;
    } else if (type == "testlib" && file.find('.') == std::string::npos) {
        package.compare_like(file, config["checker"].where());
    } else if (conventions.contains(type)) {
        definition.checker = {package.take_tool(file), conventions.at(type)};
    } else {
        throw unsupported(config["checker_type"].where() + " " + type);
    }
    const std::vector<Entry> extras = take_listed(package, config["judge_extra_files"]);
    if (definition.checker) {
        definition.checker->whole_points = definition.checker->convention != Convention::hydro_kattis;
        package.add_resources(definition.checker->program, extras);
    }
    for (Validator& validator : definition.validators) {
        package.add_resources(validator.program, extras);
    }
}

void read_rules(Foreign& package, const Setting& config) {
    if (const std::string type = lower_case(config["type"].text());
        !type.empty() && type != "default" && type != "interactive" && type != "submit_answer") {
        throw unsupported(config["type"].where() + " " + type);
    }
    if (config["multi_pass"].number().value_or(1) > 1) {
        throw unsupported(config["multi_pass"].where());
    }
    const std::vector<Entry> extras = take_listed(package, config["user_extra_files"]);
    for (const Entry& file : extras) {
        if (file.name() == "compile.sh" || file.name() == "execute.sh") {
            throw unsupported(file.where());
        }
    }
    package.take_submission_resources(extras);
    package.draft.definition.output_only = lower_case(config["type"].text()) == "submit_answer";
    if (const std::string name = config["filename"].text(); !name.empty() && !package.draft.definition.output_only) {
        package.draft.use_files(name + ".in", name + ".out");
    }
    if (config["validator"]) {
        package.take_validator(source_in(config["validator"]));
    }
    for (const char* key : {"langs", "time_limit_rate", "memory_limit_rate", "template"}) {
        if (config[key]) {
            package.draft.leave_out(say("{0} has no effect here.", config[key].where()));
        }
    }
    package.draft.leave_out(config.unknown_keys({"type",
                                                 "time",
                                                 "memory",
                                                 "score",
                                                 "filename",
                                                 "checker_type",
                                                 "checker",
                                                 "interactor",
                                                 "validator",
                                                 "cases",
                                                 "subtasks",
                                                 "user_extra_files",
                                                 "judge_extra_files",
                                                 "langs",
                                                 "time_limit_rate",
                                                 "memory_limit_rate",
                                                 "template",
                                                 "detail",
                                                 "subType",
                                                 "multi_pass"}));
}

// Hydro's own checkers find the number of their test in the environment.
void tell_number(const Foreign& package, Case& test, std::size_t number) {
    if (const auto& checker = package.draft.definition.checker; checker && checker->convention == Convention::hydro) {
        test.checker_args = std::vector{fmt::format("HYDRO_TESTCASE={}", number)};
    }
}

Subtask read_subtask(Foreign& package, const Setting& setting, std::size_t number, const std::string& usual_type) {
    const std::string type = setting["type"] && usual_type == "min" ? lower_case(setting["type"].text()) : usual_type;
    if (type != "min" && type != "sum") {
        throw unsupported(setting["type"].where() + " " + type);
    }
    Subtask subtask{.name = "subtask" + (setting["id"] ? id_from(setting["id"].text()) : std::to_string(number)),
                    .aggregation = type == "sum" ? Aggregation::sum : Aggregation::min,
                    .points = usual_type == "min" ? setting["score"].number().value_or(0) : 0};
    for (const Setting& need : setting["if"].items()) {
        subtask.needs.push_back("subtask" + need.text());
    }
    const auto file = [&](const Setting& path) {
        return path.text().empty() || path.text() == "/dev/null" ? package.root.workspace().stage("")
                                                                 : package.take(path.text()).file();
    };
    for (const Setting& listed : setting["cases"].items(limits::tests)) {
        Case& test = subtask.cases.emplace_back(Case{listed["input"].text(), file(listed["input"]),
                                                     file(listed["output"]), listed["score"].number().value_or(0)});
        read_limits(setting, test);
        read_limits(listed, test);
        tell_number(package, test, parse_number<std::size_t>(listed["id"].text()).value_or(subtask.cases.size()));
    }
    return subtask;
}

// Files that Hydro would pass over are tests all the same, if it would find none at all.
std::vector<Subtask> find_subtasks(Foreign& package, const Setting& config) {
    std::map<int, Subtask> found;
    for (NamedCase& named : take_named_cases(package)) {
        const int id = named.subtask.value_or(1);
        Subtask& subtask = found[id];
        if (subtask.cases.empty()) {
            subtask = {fmt::format("subtask{}", id), named.subtask ? Aggregation::min : Aggregation::sum};
        }
        subtask.cases.push_back(std::move(named.test));
        tell_number(package, subtask.cases.back(), named.number);
    }
    const bool by_hydro = !found.empty();
    // Hydro does not mind stray answers either.
    const auto take_loose = [&] { return package.take_loose_cases(); };
    for (Case& test : by_hydro ? unless_refused(take_loose).value_or(std::vector<Case>{}) : take_loose()) {
        if (lower_case(test.name).starts_with("sample")) {
            package.draft.tests.push_back({{.name = "sample/" + without_extension(test.name),
                                            .sample = true,
                                            .checker_args = package.draft.definition.checker_args},
                                           test.input,
                                           test.answer});
        } else if (by_hydro) {
            package.draft.leave_out(say("{0} is left out, since Hydro would not take it for a test.", test.name));
        } else {
            found.try_emplace(1, Subtask{"subtask1"}).first->second.cases.push_back(std::move(test));
        }
    }
    // Subtasks that are listed without cases still give their points and rules.
    for (const Setting& setting : config["subtasks"].items()) {
        if (const auto same = found.find(parse_number<int>(setting["id"].text()).value_or(-1)); same != found.end()) {
            Subtask subtask = read_subtask(package, setting, 0, "min");
            subtask.cases = same->second.cases;
            for (Case& test : subtask.cases) {
                read_limits(setting, test);
            }
            same->second = subtask;
        }
    }
    std::vector<Subtask> subtasks;
    std::ranges::transform(found, std::back_inserter(subtasks), [](const auto& item) { return item.second; });
    return subtasks;
}

// Gives what the others leave of `total` to those without points, in whole points, with the odd ones to the last.
template <typename Scored>
void share_points(std::vector<Scored>& all, double total) {
    auto left = std::ranges::count(all, 0, &Scored::points);
    for (const Scored& one : all) {
        total = std::max(total - one.points, 0.0);
    }
    for (Scored& one : all) {
        if (one.points == 0) {
            one.points = std::floor(total / static_cast<double>(left--));
            total -= one.points;
        }
    }
}

void read_tests(Foreign& package, const Setting& config) {
    std::vector<Subtask> subtasks;
    if (!config["cases"].items(limits::tests).empty()) {
        subtasks.push_back(read_subtask(package, config, 1, "sum"));
    } else {
        for (const Setting& setting : config["subtasks"].items()) {
            subtasks.push_back(read_subtask(package, setting, subtasks.size() + 1, "min"));
            check_case_count(subtasks);
        }
        std::ranges::sort(subtasks, naturally_before, &Subtask::name);
    }
    if (std::ranges::all_of(subtasks, &std::vector<Case>::empty, &Subtask::cases)) {
        subtasks = find_subtasks(package, config);
    }
    share_points(subtasks, 100);
    for (Subtask& subtask : subtasks) {
        if (subtask.aggregation == Aggregation::sum) {
            share_points(subtask.cases, subtask.points);
        }
        for (Case& test : subtask.cases) {
            subtask.points = test.points > 0 ? std::min(subtask.points, test.points) : subtask.points;
            test.name = test.name.empty() ? "empty" : without_extension(test.name);
        }
    }
    add_subtasks(package.draft, subtasks);
}

void read_description(Foreign& package) {
    const Setting about = Setting::read(package.root.find("problem.yaml"));
    package.rest.erase("problem.yaml");
    Definition& definition = package.draft.definition;
    definition.title = about["title"].or_else(about["name"]).text();
    // The folders of an export are numbered from 1 on every site.
    if (!about["pid"].text().empty()) {
        package.draft.id = id_from(about["pid"].text());
    } else if (parse_number<int>(package.root.name()) && !definition.title.empty()) {
        package.draft.id = id_from(package.root.name() + "-" + definition.title);
    }
    for (const Setting& tag : about["tag"].items()) {
        definition.tags.push_back(tag.text());
    }
    definition.difficulty =
        static_cast<int>(std::clamp<double>(number_in(about["difficulty"].text()).value_or(0), 0, limits::difficulty));
    if (about["hidden"].is_true()) {
        package.draft.leave_out(say("{0} has no effect here.", about["hidden"].where()));
    }
    read_statements(package, about);
    for (const Entry& file : package.root.children_of("std")) {
        // Hydro names them by its own ids of languages, as in "1.cc.cc14o2" or "2.py.py3".
        const std::string name = file.name().substr(0, file.name().find('.', file.name().find('.') + 1));
        if (!file.is_folder()) {
            definition.solutions.push_back({{name, {{name, package.draft.add(file)}}}, "accepted"});
            package.rest.erase(file.where());
        }
    }
}

// `filename` has # for a test's number. Without it, a test's input is the name of its output.
void name_outputs(Draft& draft, const Setting& config) {
    if (config["subType"].text() != "multi") {
        if (draft.tests.size() > 1) {
            throw bad_input("{0}: one answer for several tests is not supported", config["type"].where());
        }
        return;
    }
    const std::string pattern = config["filename"].text();
    for (int number = 0; PackageTest & test : draft.tests) {
        if (!test.info.sample) {
            test.info.output_name = pattern.empty() ? std::string{trimmed(first_bytes(test.input))}
                                                    : replaced(pattern, "#", std::to_string(++number));
        }
    }
}

}  // namespace

bool recognise(const Entry& folder) {
    if (const auto about = folder.find("problem.yaml")) {
        return !folder.find("data/secret") && !folder.find("data/sample") &&
               (folder.find("testdata") || has_any_key(*about, {"pid", "tag", "nSubmit"}));
    }
    const auto config = config_in(data_of(folder));
    return config && (has_any_key(*config, {"time", "memory", "type", "subtasks", "cases", "checker_type", "filename",
                                            "user_extra_files", "judge_extra_files", "langs", "detail"}) ||
                      (config->name() == "config.yaml" && says_nothing(*config)));
}

Package read(const Entry& folder) {
    Foreign package{folder, data_of(folder), "Hydro"};
    const auto file = config_in(package.data);
    const Setting config = Setting::read(file ? std::optional{package.take(file->name())} : std::nullopt);
    if (const auto old = package.data.find("config.ini"); old && !file) {
        throw unsupported(old->where());
    }
    Case usual{.time_limit = std::chrono::seconds{1}, .memory_limit = mib(256)};
    read_limits(config, usual);
    package.draft.definition.time_limit = usual.time_limit;
    package.draft.definition.memory_limit = *usual.memory_limit;

    read_rules(package, config);
    read_description(package);
    read_checker(package, config);
    read_tests(package, config);
    if (package.draft.definition.output_only) {
        name_outputs(package.draft, config);
    }
    return std::move(package).finish();
}

}  // namespace gavel::problems::hydro
