#include <boost/json.hpp>

#include <algorithm>
#include <cmath>
#include <map>

#include "problems/formats/foreign.hpp"
#include "problems/formats/judges.hpp"
#include "problems/unpack.hpp"

namespace gavel::problems::dmoj {
namespace {

// A case has the settings of its batch and of the whole file, unless it has its own.
struct Scope {
    Setting own;
    const Scope* outer = nullptr;

    [[nodiscard]] Setting operator[](std::string_view key) const {
        return own[key] || outer == nullptr ? own[key] : (*outer)[key];
    }
};

std::string checker_name(const Setting& checker) {
    return !checker ? "standard" : (checker.is_map() ? checker["name"] : checker).text();
}

// Empty for a checker that is a program.
std::optional<std::vector<std::string>> comparison_of(const Setting& checker) {
    const std::string name = checker_name(checker);
    const Setting args = checker.is_map() ? checker["args"] : Setting{};
    if (name == "bridged" || name.ends_with(".py")) {
        return std::nullopt;
    }
    if (name == "floats" || name == "floatsabs" || name == "floatsrel") {
        const std::string mode = args["error_mode"].text();
        const char* flag = name == "floatsabs" || mode == "absolute"   ? "float_absolute_tolerance"
                           : name == "floatsrel" || mode == "relative" ? "float_relative_tolerance"
                                                                       : "float_tolerance";
        return {{"case_sensitive", flag, fmt::format("1e{}", -args["precision"].number().value_or(6))}};
    }
    if (name != "standard" && name != "identical" && name != "rstripped") {
        throw unsupported(checker.where() + " " + name);
    }
    return name == "identical" ? exact_comparison : name == "rstripped" ? line_comparison : words_of("case_sensitive");
}

Checker bridged(Foreign& package, const Setting& args, bool interactive) {
    const std::string type = args["type"] ? args["type"].text() : "default";
    if (type != "default" && type != "testlib" && type != "coci") {
        throw unsupported(args["type"].where() + " " + type);
    }
    for (const char* key : {"args_format_string", "flags"}) {
        if (!args[key].items().empty()) {
            throw unsupported(args[key].where());
        }
    }
    const std::vector<Setting> files = args["files"].items();
    Checker checker{package.take_tool(files.empty() ? "checker.cpp" : files.front().text()),
                    type == "testlib" || !interactive ? Convention::testlib : Convention::dmoj, interactive};
    for (const Setting& path : files) {
        const Entry file = package.take(path.text());
        checker.program.files.emplace(file.name(), package.draft.add(file));
    }
    return checker;
}

// A function in a Python file, which a program of ours calls.
Checker scripted(Foreign& package, const Setting& checker) {
    boost::json::object arguments;
    for (const auto& [key, value] : (checker.is_map() ? checker["args"] : Setting{}).entries()) {
        boost::system::error_code error;
        const boost::json::value typed = boost::json::parse(lower_case(value.text()), error);
        arguments[key] = error || typed.is_string() ? boost::json::value(value.text()) : typed;
    }
    Draft& draft = package.draft;
    const Program program{.name = "main.py",
                          .files = {{"main.py", draft.add_bytes("dmoj_checker.py", drivers().at("dmoj_checker.py"))},
                                    {"dmoj_check.py", draft.add(package.take(checker_name(checker)))},
                                    {"arguments.json", draft.add_bytes("arguments.json", serialize(arguments))}}};
    return {program, Convention::testlib, false, PointScale::percent};
}

void read_checker(Foreign& package, const Setting& init) {
    for (const char* key : {"custom_judge", "signature_grader", "output_only", "communication"}) {
        if (init[key]) {
            throw unsupported(init[key].where());
        }
    }
    Definition& definition = package.draft.definition;
    const Setting checker = init["checker"];
    if (init["interactive"]) {
        definition.checker = bridged(package, init["interactive"], true);
    } else if (const auto flags = comparison_of(checker)) {
        definition.checker_args = *flags;
        if (*flags != exact_comparison && *flags != line_comparison) {
            package.compare_words_by_line();
        }
    } else {
        definition.checker =
            checker_name(checker) == "bridged" ? bridged(package, checker["args"], false) : scripted(package, checker);
    }
}

class CaseReader {
public:
    CaseReader(Foreign& package, const Setting& init) : package_{package}, top_{init} {
        if (init["archive"]) {
            archive_ = unpack(package.take(init["archive"].text()));
        }
    }

    std::vector<Subtask> read() && {
        if (!top_.own["test_cases"].is_list()) {
            find_cases(top_.own["test_cases"]);
            return std::move(subtasks_);
        }
        for (const char* key : {"pretest_test_cases", "test_cases"}) {
            for (const Setting& item : top_.own[key].items(limits::tests)) {
                const Scope scope{item, &top_};
                const double points = key == std::string_view{"test_cases"} ? scope["points"].number().value_or(1) : 0;
                std::vector<Case> cases;
                for (const Setting& inner : item["batched"].items(limits::tests)) {
                    cases.push_back(read_case({inner, &scope}));
                }
                add(item["batched"] ? cases : std::vector{read_case(scope)}, item.has("batched"), points);
                for (const Setting& need : item["dependencies"].items()) {
                    subtasks_.back().needs.push_back("batch" + need.text());
                }
            }
        }
        return std::move(subtasks_);
    }

private:
    std::filesystem::path file(const Setting& path) {
        if (!path) {
            return package_.root.workspace().stage("");
        }
        const bool packed = archive_ && !package_.data.find(path.text());
        return (packed ? archive_->get(path.text()) : package_.take(path.text())).file();
    }

    Case read_case(const Scope& scope) {
        if (scope["generator"] && !(scope["in"] && scope["out"])) {
            throw bad_input("{0}: tests that are yet to be generated are not supported", scope["generator"].where());
        }
        if (++count_ > limits::tests) {
            throw bad_input("there are more than {0} tests", limits::tests);
        }
        Case test{std::to_string(count_), file(scope["in"]), file(scope["out"])};
        if (const Setting own = scope["checker"]; own.where() != top_["checker"].where()) {
            test.checker_args = comparison_of(own);
            if (!test.checker_args || package_.draft.definition.checker) {
                throw unsupported(own.where());
            }
        }
        return test;
    }

    // Cases that stand alone join those before them. What is worth nothing must pass for the rest to count.
    void add(std::vector<Case> cases, bool batch, double points) {
        if (batch) {
            subtasks_.push_back(
                {fmt::format("batch{}", ++batches_), Aggregation::min, points, gate_, std::move(cases)});
        } else {
            if (subtasks_.empty() || subtasks_.back().aggregation != Aggregation::sum ||
                (subtasks_.back().cases.back().points == 0) != (points == 0)) {
                subtasks_.push_back(
                    {subtasks_.empty() ? "cases" : "cases" + cases.front().name, Aggregation::sum, 0, gate_});
            }
            cases.front().points = points;
            subtasks_.back().cases.push_back(cases.front());
        }
        if (points == 0) {
            gate_ = {subtasks_.back().name};
        }
        if (count_ > limits::tests) {
            throw bad_input("there are more than {0} tests", limits::tests);
        }
    }

    // Without a list, the files' names tell: "a.2.7.in" is the seventh case of the second batch.
    void find_cases(const Setting& rules) {
        for (const char* key : {"input_format", "output_format"}) {
            if (rules[key]) {
                package_.draft.leave_out(say("{0} has no effect here.", rules[key].where()));
            }
        }
        Foreign loose{archive_.value_or(package_.data), archive_.value_or(package_.data), ""};
        std::map<std::pair<int, int>, std::vector<Case>> found;
        for (Case& test : (archive_ ? loose : package_).take_loose_cases()) {
            const std::string stem = test.name.substr(0, test.name.find_last_of("0123456789") + 1);
            const auto batch = batch_in(stem);
            test.name = std::to_string(++count_);
            found[{batch.value_or(0), batch ? 0 : static_cast<int>(count_)}].push_back(std::move(test));
        }
        package_.draft.leave_out(loose.draft.left_out);
        const std::vector<Setting> points = rules["case_points"].items(limits::tests);
        for (std::size_t i = 0; auto& [place, cases] : found) {
            add(std::move(cases), place.second == 0,
                (i < points.size() ? points[i] : top_["points"]).number().value_or(1));
            ++i;
        }
    }

    Foreign& package_;
    Scope top_;
    std::optional<Entry> archive_;
    std::vector<Subtask> subtasks_;
    std::vector<std::string> gate_;
    std::size_t count_ = 0;
    int batches_ = 0;
};

}  // namespace

bool recognise(const Entry& folder) {
    const auto file = folder.find("init.yml");
    return file && has_any_key(*file, {"test_cases", "archive", "checker", "custom_judge", "points"});
}

Package read(const Entry& folder) {
    Foreign package{folder, folder, "DMOJ"};
    const Setting init = Setting::read(package.take("init.yml"));
    package.draft.leave_out(
        init.unknown_keys({"archive", "test_cases", "pretest_test_cases", "checker", "interactive", "points",
                           "generator", "in", "out", "binary_data", "output_limit_length", "output_prefix_length",
                           "unbuffered", "wall_time_factor", "file_io", "time_limit", "memory_limit"}));
    Definition& definition = package.draft.definition;
    package.draft.exact_line_ends = init["binary_data"].is_true();
    if (package.draft.exact_line_ends) {
        package.draft.test_encoding = as_bytes;
    }
    // DMOJ keeps these two on its site, but some tools write them here.
    if (const Setting time = init["time_limit"]) {
        definition.time_limit = time_limit_of(*time.number(), time.where());
    }
    if (const Setting memory = init["memory_limit"]) {
        definition.memory_limit = size_limit_of(*memory.number() / 1024, memory.where());
    } else {
        package.draft.leave_out(
            say("The package gives no memory limit, so it is {0} MiB.", definition.memory_limit.in_mib()));
    }
    if (const Setting output = init["output_limit_length"]) {
        definition.output_limit = size_limit_of(*output.number() / static_cast<double>(mib(1).bytes), output.where());
    }
    if (const Setting files = init["file_io"]) {
        package.draft.use_files(files["input"].text(), files["output"].text());
    }
    if (init["unbuffered"].is_true()) {
        package.draft.leave_out(say("{0}: here, programs must flush their own output.", init["unbuffered"].where()));
    }
    read_checker(package, init);
    add_subtasks(package.draft, CaseReader{package, init}.read());
    return std::move(package).finish();
}

}  // namespace gavel::problems::dmoj
