#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "problems/formats/foreign.hpp"
#include "problems/formats/judges.hpp"

namespace gavel::problems::uoj {
namespace {

// Keys, each followed by its value. It remembers which keys were asked for, so that the others can be named.
class Conf {
public:
    explicit Conf(const Entry& file) {
        const std::string text = file.text(limits::settings_size);
        for (std::string_view lines = text; !lines.empty();) {
            const auto words = words_of(take_until(lines, "\n"));
            for (std::size_t i = 0; i + 1 < words.size() && !words[i].starts_with('#'); i += 2) {
                check_words({words[i], words[i + 1]}, file.where());
                values_[words[i]] = words[i + 1];
                unread_.insert(words[i]);
            }
        }
    }

    [[nodiscard]] std::string text(const std::string& key, const std::string& otherwise = "") {
        unread_.erase(key);
        return values_.contains(key) ? values_[key] : otherwise;
    }
    [[nodiscard]] std::optional<double> number(const std::string& key) {
        const auto value = number_in(text(key));
        if (!value && values_.contains(key)) {
            throw bad_input("{0} must be a number, not `{1}`", where(key), text(key));
        }
        return value;
    }
    [[nodiscard]] int count(const std::string& key, int otherwise = 0) {
        const double value = number(key).value_or(otherwise);
        if (value < 0 || value > limits::tests) {
            throw bad_input("{0} must be between 1 and {1}", where(key), limits::tests);
        }
        return static_cast<int>(value);
    }
    // "key_7" where there is such a key, else "key".
    [[nodiscard]] std::string key_for(const std::string& key, int number) const {
        const std::string own = fmt::format("{}_{}", key, number);
        return values_.contains(own) ? own : key;
    }
    [[nodiscard]] std::vector<std::string> unread() const { return {unread_.begin(), unread_.end()}; }
    [[nodiscard]] static std::string where(const std::string& key) { return "problem.conf: " + key; }

private:
    std::map<std::string, std::string> values_;
    std::set<std::string> unread_;
};

void read_limits(Conf& conf, const std::string& prefix, int number, Case& test) {
    if (const std::string key = conf.key_for(prefix + "time_limit", number); conf.number(key)) {
        test.time_limit = time_limit_of(*conf.number(key), Conf::where(key));
    }
    if (const std::string key = conf.key_for(prefix + "memory_limit", number); conf.number(key)) {
        test.memory_limit = size_limit_of(*conf.number(key), Conf::where(key));
    }
}

constexpr double total_points = 100;

double even_share(int parts) {
    return std::floor(total_points / parts);
}

// Whoever passes every test gets 100, whatever the points add up to.
void complete_total(Draft& draft) {
    constexpr double rounding_error = 1e-6;
    std::vector<Group>& groups = draft.definition.groups;
    Group rest{.name = "all tests", .max_score = total_points};
    for (const Group& group : groups) {
        rest.max_score -= group.max_score;
        if (group.name != "secret/extra") {
            rest.needs.push_back(group.name);
        }
    }
    if (rest.max_score > rounding_error) {
        groups.push_back(rest);
    } else if (rest.max_score < -rounding_error) {
        const double sum = total_points - rest.max_score;
        for (Group& group : groups) {
            group.max_score *= total_points / sum;
        }
        draft.leave_out(
            say("The points add up to {0}. They are scaled to 100, which passing every test earns on UOJ.", sum));
    }
}

// Extra tests have negative numbers.
Case read_case(Foreign& package, Conf& conf, int number, int subtask = 0) {
    const auto name = [&](const std::string& side) {
        return fmt::format("{}{}{}.{}", number < 0 ? "ex_" : "", conf.text(side + "_pre", side), std::abs(number),
                           conf.text(side + "_suf", "txt"));
    };
    Case test{.name = std::to_string(std::abs(number)),
              .input = package.take(name("input")).file(),
              .answer = package.take(name("output")).file(),
              .output_name = package.draft.definition.output_only ? name("output") : ""};
    read_limits(conf, "", number, test);
    read_limits(conf, "subtask_", subtask, test);
    read_limits(conf, "test_", number, test);
    return test;
}

Subtask read_subtask(Foreign& package, Conf& conf, int number, int count) {
    const auto key = [&](const char* name) { return conf.key_for(name, number); };
    const std::string type = conf.text(fmt::format("subtask_type_{}", number), "packed");
    if (type != "packed" && type != "min") {
        throw unsupported(Conf::where(key("subtask_type")) + " " + type);
    }
    Subtask subtask{fmt::format("subtask{}", number), type == "min" ? Aggregation::min : Aggregation::all,
                    conf.number(key("subtask_score")).value_or(even_share(count))};
    const std::string dependence = key("subtask_dependence");
    const std::string needed = conf.text(dependence, "0");
    for (int i = 1; needed == "many" && conf.count(fmt::format("{}_{}", dependence, i)) > 0; ++i) {
        subtask.needs.push_back("subtask" + conf.text(fmt::format("{}_{}", dependence, i)));
    }
    if (needed == "strict" && number > 1) {
        subtask.needs.push_back(fmt::format("subtask{}", number - 1));
    } else if (needed != "many" && needed != "strict" && needed != "none" && needed != "0") {
        subtask.needs.push_back("subtask" + needed);
    }
    subtask.capped_by_needs = type == "min";
    const int end = conf.count(fmt::format("subtask_end_{}", number));
    const int last = number == count ? conf.count("n_tests", 10) : end;
    for (int i = conf.count(fmt::format("subtask_end_{}", number - 1)) + 1; i <= last; ++i) {
        subtask.cases.push_back(read_case(package, conf, i, number));
    }
    return subtask;
}

void read_tests(Foreign& package, Conf& conf) {
    std::vector<Subtask> subtasks;
    const int tests = conf.count("n_tests", 10);
    for (int number = 1, count = conf.count("n_subtasks"); number <= count; ++number) {
        subtasks.push_back(read_subtask(package, conf, number, count));
        check_case_count(subtasks);
    }
    if (subtasks.size() == 1 && subtasks.front().aggregation == Aggregation::all) {
        subtasks.front().points = total_points;
    }
    if (subtasks.empty()) {
        Subtask& all = subtasks.emplace_back(Subtask{"tests"});
        for (int number = 1; number <= tests; ++number) {
            all.cases.push_back(read_case(package, conf, number));
            all.cases.back().points =
                conf.number(conf.key_for("point_score", number))
                    .value_or(conf.number(conf.key_for("test_score", number)).value_or(even_share(tests)));
        }
    }
    Subtask extra{"extra", Aggregation::all};
    const int samples = conf.count("n_sample_tests");
    for (int number = 1; number <= conf.count("n_ex_tests"); ++number) {
        Case test = read_case(package, conf, -number);
        if (number > samples) {
            extra.cases.push_back(std::move(test));
        } else {
            package.draft.tests.push_back(
                {{.name = "sample/" + test.name, .sample = true, .checker_args = package.draft.definition.checker_args},
                 test.input,
                 test.answer});
        }
    }
    if (conf.count("n_ex_tests") > 0) {
        package.draft.leave_out(
            say("Failing an extra test changes the verdict, but does not cost 3 points as on UOJ."));
    }
    if (!extra.cases.empty()) {
        subtasks.push_back(std::move(extra));
    }
    add_subtasks(package.draft, subtasks);
    complete_total(package.draft);
}

// A number after the name, as in chk20.cpp, is the standard that it is written in.
Checker take_checker(Foreign& package, Conf& conf, const std::string& name) {
    std::string path = name + ".cpp";
    for (const Entry& file : package.data.find(path) ? std::vector<Entry>{} : package.data.children()) {
        const std::string stem = without_extension(file.name());
        if (is_source_name(file.name()) && stem.substr(0, stem.find_last_not_of("0123456789") + 1) == name) {
            path = file.name();
        }
    }
    Checker checker{.program = package.take_tool(path),
                    .convention = Convention::uoj,
                    .interactive = name == "interactor",
                    .scale = PointScale::fraction,
                    .whole_points = conf.text("score_type", "int") == "int"};
    // UOJ's interactors read the program's output as a checker's. One from Polygon writes to that argument.
    if (checker.interactive &&
        package.take(path).bytes(limits::text_size).find("registerTestlibCmd") == std::string::npos &&
        checker.program.files.contains("testlib.h")) {
        checker.convention = Convention::testlib;
    }
    return checker;
}

void read_programs(Foreign& package, Conf& conf) {
    Definition& definition = package.draft.definition;
    definition.output_only = conf.text("submit_answer") == "on";
    if (conf.text("use_builtin_judger", "on") != "on" || package.data.find("judger.cpp") ||
        conf.text("use_python_judger") == "on" || conf.text("use_python3_judger") == "on") {
        throw bad_input("problem.conf: a judger of the problem's own is not supported");
    }
    const std::string builtin = conf.text("use_builtin_checker");
    if (conf.text("interaction_mode") == "on") {
        definition.checker = take_checker(package, conf, "interactor");
    } else if (builtin.empty()) {
        definition.checker = take_checker(package, conf, "chk");
    } else {
        package.compare_like(builtin, Conf::where("use_builtin_checker"));
    }
    std::vector<Entry> implementers;
    std::vector<Entry> others;
    const bool implemented = conf.text("with_implementer") == "on";
    for (const Entry& file : package.data.children_of("require")) {
        (implemented && without_extension(file.name()) == "implementer" ? implementers : others).push_back(file);
    }
    if (implemented) {
        package.take_grader(implementers, "implementer", {conf.text("answer_unit_name")});
    }
    package.take_submission_resources(others);
    definition.grader_token = conf.text("token");
    if (package.data.find("val.cpp")) {
        package.take_validator("val.cpp");
    }
    for (const Entry& file : package.data.children_of("download")) {
        if (!file.is_folder()) {
            definition.attachments[file.name()] = package.draft.add(package.take("download/" + file.name()));
        }
    }
}

}  // namespace

bool recognise(const Entry& folder) {
    return folder_with(folder, "problem.conf").has_value();
}

Package read(const Entry& folder) {
    Foreign package{folder, folder_with(folder, "problem.conf").value(), "UOJ"};
    Conf conf{package.take("problem.conf")};
    Definition& definition = package.draft.definition;
    definition.time_limit = time_limit_of(conf.number("time_limit").value_or(1), Conf::where("time_limit"));
    definition.memory_limit = size_limit_of(conf.number("memory_limit").value_or(256), Conf::where("memory_limit"));
    definition.output_limit = size_limit_of(conf.number("output_limit").value_or(64), Conf::where("output_limit"));
    package.draft.input_tidying = package.draft.answer_tidying = Tidying::trailing_spaces;
    read_programs(package, conf);
    read_tests(package, conf);
    for (const std::string& key : conf.unread()) {
        package.draft.leave_out(say("{0} has no effect here.", Conf::where(key)));
    }
    return std::move(package).finish();
}

}  // namespace gavel::problems::uoj
