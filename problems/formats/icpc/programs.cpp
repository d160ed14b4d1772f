// The programs that judge: checkers, input validators, included files and the tools of gavel.yaml.
#include <boost/describe/enum_from_string.hpp>

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "problems/formats/extras.hpp"
#include "problems/formats/foreign.hpp"
#include "problems/formats/icpc/context.hpp"
#include "problems/names.hpp"

namespace gavel::problems::icpc {
namespace {

Convention convention_in(const Setting& setting) {
    Convention convention = Convention::icpc;
    if (setting && !boost::describe::enum_from_string(setting.text().c_str(), convention)) {
        throw bad_input("{0} must name a checker's convention, such as icpc or testlib", setting.where());
    }
    return convention;
}

Program program_at(Context& context, const Setting& path) {
    Program program = context.add_program(entry_at(context.root, path));
    program.rules = build_rules_of(context, path.text());
    return program;
}

Checker named_checker(Context& context, const Setting& named, bool interactive) {
    Checker checker{program_at(context, named["path"]), convention_in(named["convention"]), interactive};
    if (named["scale"] && !boost::describe::enum_from_string(named["scale"].text().c_str(), checker.scale)) {
        throw bad_input("{0} must be points, percent or fraction", named["scale"].where());
    }
    if (const Setting processes = named["processes"]; processes && interactive) {
        return manager_of(checker.program, processes, named["fifo_arguments"].is_true());
    }
    checker.whole_points = named["whole_points"].is_true();
    if (checker.convention == Convention::testlib && !checker.program.files.contains("testlib.h") &&
        checker.program.files.contains(checker.program.name)) {
        context.draft.add_testlib(checker.program, context.root);
    }
    return checker;
}

std::optional<Entry> find_output_validator(Context& context) {
    for (const char* name : {"output_validator", "output_validators"}) {
        std::vector<Entry> entries = context.root.children_of(name);
        std::erase_if(entries, [](const Entry& entry) {
            return entry.name().ends_with(".template") || entry.name() == "README.md";
        });
        const auto folders = std::ranges::count_if(entries, &Entry::is_folder);
        if (entries.size() == 1) {
            return entries.front();
        }
        // Loose files are one program, such as a source with its header.
        if (folders > 0 && std::string_view{name}.ends_with('s')) {
            throw bad_input("output_validators/ holds {0} programs; more than one output validator is not supported",
                            entries.size());
        }
        if (!entries.empty()) {
            return context.root.get(name);
        }
    }
    return std::nullopt;
}

std::optional<Checker> read_checker(Context& context) {
    if (const Setting named = context.extras["checker"]) {
        return named_checker(context, named, context.interactive);
    }
    const std::string validation = lower_case(context.metadata["validation"].text());
    const auto entry = find_output_validator(context);
    if (!entry) {
        if (validation.starts_with("custom")) {
            throw bad_input(
                "problem.yaml says `validation: {0}`, but the package has no validator in output_validators/",
                validation);
        }
        if (context.interactive) {
            throw bad_input("the problem is interactive, but the package has no validator in output_validator/");
        }
        return std::nullopt;
    }
    if (context.legacy && !validation.starts_with("custom") && !context.interactive &&
        entry->where().starts_with("output_validators")) {
        if (validation.empty()) {
            throw bad_input(
                "{0} is there, but problem.yaml does not say whether to use it: add `validation: custom` or "
                "`validation: default`",
                entry->where());
        }
        context.draft.leave_out(say("{0} is not used, since problem.yaml says `validation: default`.", entry->where()));
        return std::nullopt;
    }
    return Checker{.program = context.add_program(*entry), .interactive = context.interactive};
}

// A .ctd file, or a folder of nothing else.
bool is_checktestdata(const Entry& entry) {
    return std::ranges::all_of(entry.files(), [](const auto& file) { return extension_of(file.first) == ".ctd"; });
}

void read_grammars(Context& context) {
    Definition& definition = context.draft.definition;
    for (const char* folder : {"input_validators", "input_format_validators"}) {
        for (const Entry& entry : context.root.children_of(folder)) {
            if (is_checktestdata(entry)) {
                definition.package_grammars.merge(context.add_folder(entry));
            }
        }
    }
}

void read_validators(Context& context) {
    auto& validators = context.draft.definition.validators;
    if (const Setting named = context.extras["validators"]) {
        for (const Setting& item : named.items()) {
            validators.push_back({program_at(context, item["path"]), convention_in(item["convention"])});
        }
        return;
    }
    for (const char* folder : {"input_validators", "input_format_validators"}) {
        Folder headers;
        const std::size_t first = validators.size();
        for (const Entry& entry : context.root.children_of(folder)) {
            const std::string extension = extension_of(entry.name());
            if (extension == ".viva") {
                context.draft.leave_out(say("{0} is not run: VIVA validators are not supported.", entry.where()));
            } else if (extension == ".h" || extension == ".hpp") {
                headers.merge(context.add_folder(entry));
            } else if (extension != ".md" && extension != ".txt" && !is_checktestdata(entry)) {
                validators.push_back({.program = context.add_program(entry)});
            }
        }
        for (std::size_t i = first; i < validators.size(); ++i) {
            if (extension_of(validators[i].program.name).starts_with(".c")) {
                validators[i].program.files.insert(headers.begin(), headers.end());
            }
        }
    }
}

}  // namespace

void read_programs(Context& context) {
    Definition& definition = context.draft.definition;
    definition.checker = read_checker(context);
    if (const Setting named = context.extras["second_checker"]) {
        definition.second_checker = named_checker(context, named, false);
    }
    if (definition.checker) {
        definition.checker->default_points = context.extras["default_points"].number();
        definition.checker->passes = context.passes;
    }
    if (context.passes > 1 && !definition.checker) {
        context.draft.leave_out(say("There is no output validator to ask for a second pass, so programs run once."));
    } else if (context.passes > 1 && definition.checker->convention != Convention::icpc) {
        throw bad_input("a multi-pass problem needs an output validator in the ICPC convention");
    }
    for (const auto& [key, folder] : {std::pair{"prepend", &definition.prepended}, {"append", &definition.appended}}) {
        for (const auto& [language, path] : context.extras[key].entries()) {
            (*folder)[language] = context.draft.add(entry_at(context.root, path));
        }
    }
    read_validators(context);
    read_grammars(context);
    read_extras(context.draft, context.extras, [&](const Setting& path) { return program_at(context, path); },
                {"checker", "second_checker", "validators", "verdicts", "names", "prepend", "append", "default_points",
                 "point_groups", "line_by_line", "comparison", "tolerance", "comparison_flags", "test_rules",
                 "group_rules", "build_rules", "grader"});
    for (const Entry& language : context.root.children_of("include")) {
        if (language.is_folder()) {
            definition.included[language.name()] = context.add_folder(language);
        }
    }
}

}  // namespace gavel::problems::icpc
