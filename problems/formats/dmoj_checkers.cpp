#include "problems/formats/dmoj_checkers.hpp"

#include <boost/json.hpp>

#include <cmath>

#include "problems/formats/judges.hpp"

namespace gavel::problems::dmoj {
namespace {

std::string checker_name(const Setting& checker) {
    return !checker ? "standard" : (checker.is_map() ? checker["name"] : checker).text();
}

Setting arguments_of(const Setting& checker) {
    return checker.is_map() ? checker["args"] : Setting{};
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
                    type == "testlib" ? Convention::dmoj_testlib : Convention::dmoj, interactive};
    for (const Setting& path : files) {
        const Entry file = package.take(path.text());
        checker.program.files.emplace(file.name(), package.draft.add(file));
    }
    checker.program.rules.unbuffered = interactive && (!args["unbuffered"] || args["unbuffered"].is_true());
    return checker;
}

// As Python's YAML reader gives it. `count` bounds what aliases can spell in a few bytes.
boost::json::value typed_value(const Setting& value, std::size_t& count) {
    if (++count > limits::list_length * 4) {
        throw bad_input("{0} has more than {1} items", "init.yml: checker.args", limits::list_length * 4);
    }
    if (value.is_map()) {
        boost::json::object members;
        for (const auto& [key, member] : value.entries()) {
            members[key] = typed_value(member, count);
        }
        return members;
    }
    if (value.is_list()) {
        boost::json::array items;
        for (const Setting& item : value.items()) {
            items.push_back(typed_value(item, count));
        }
        return items;
    }
    const std::string word = value.is_quoted() ? "" : lower_case(value.text());
    if (word == "true" || word == "yes" || word == "on" || word == "false" || word == "no" || word == "off") {
        return boost::json::value(word == "true" || word == "yes" || word == "on");
    }
    if (const auto whole = parse_number<std::int64_t>(word)) {
        return *whole;
    }
    if (const auto number = number_in(word)) {
        return *number;
    }
    return value ? boost::json::value(value.text()) : boost::json::value();
}

// A function in a Python file, which a program of ours calls.
Checker scripted(Foreign& package, const Setting& checker) {
    std::size_t count = 0;
    Draft& draft = package.draft;
    const std::string arguments = serialize(typed_value(arguments_of(checker), count));
    const Program program{.name = "main.py",
                          .files = {{"main.py", draft.add_bytes("dmoj_checker.py", drivers().at("dmoj_checker.py"))},
                                    {"dmoj_check.py", draft.add(package.take(checker_name(checker)))},
                                    {"arguments.json", draft.add_bytes("arguments.json", arguments)}}};
    return {program, Convention::dmoj_function};
}

}  // namespace

std::optional<std::vector<std::string>> comparison_of(const Setting& checker) {
    const std::string name = checker_name(checker);
    const Setting args = arguments_of(checker);
    if (name == "bridged" || name.ends_with(".py")) {
        return std::nullopt;
    }
    if (name == "identical") {
        return exact_comparison;
    }
    std::vector<std::string> flags = name == "rstripped" ? line_comparison : word_comparison;
    flags.emplace_back(name != "rstripped" || args["filter_new_line"].is_true() ? "any_empty_lines"
                                                                                : "same_line_count");
    if (name == "floats" || name == "floatsabs" || name == "floatsrel") {
        const std::string mode = args["error_mode"].text();
        flags.emplace_back(name == "floatsabs" || mode == "absolute"   ? "float_absolute_tolerance"
                           : name == "floatsrel" || mode == "relative" ? "float_relative_tolerance"
                                                                       : "float_tolerance");
        flags.push_back(fmt::format("1e{}", -std::trunc(args["precision"].number().value_or(6))));
    } else if (name != "standard" && name != "rstripped") {
        throw unsupported(checker.where() + " " + name);
    }
    return flags;
}

void read_checker(Foreign& package, const Setting& init) {
    for (const char* key : {"custom_judge", "output_only", "communication"}) {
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
    } else {
        definition.checker =
            checker_name(checker) == "bridged" ? bridged(package, checker["args"], false) : scripted(package, checker);
    }
}

}  // namespace gavel::problems::dmoj
