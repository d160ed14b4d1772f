// Writes a problem's programs. One that does not follow the ICPC convention gets scripts that make it do so, for other
// judges; gavel.yaml points past them at the program itself.
#include <boost/describe/enum_to_string.hpp>

#include <algorithm>
#include <optional>
#include <string>

#include "problems/names.hpp"
#include "problems/writing/checking_script.hpp"
#include "problems/writing/export.hpp"

namespace gavel::problems::writing {
namespace {

bool is_single_file(const Program& program) {
    return program.files.size() == 1 && program.files.contains(program.name);
}

// Returns its path.
std::string write_program(Export& out, const std::string& folder, const Program& program) {
    std::string path = folder + "/" + program.name;
    out.add_folder(is_single_file(program) ? folder : path, program.files);
    write_build_rules(out, path, program.rules);
    return path;
}

std::string in_shell_quotes(std::string_view word) {
    return "'" + replaced(word, "'", "'\\''") + "'";
}

struct Adapter {
    std::string folder;
    std::string build = "#!/bin/sh\nset -e\n";

    // Writes the program in the subfolder `role`. Returns its entry for gavel.yaml, and sets `command` to what runs it.
    YAML::Node add(Export& out, const std::string& role, const Program& program, Convention convention,
                   std::string& command) {
        YAML::Node entry;
        entry["path"] = write_program(out, folder + "/" + role, program);
        entry["convention"] = boost::describe::enum_to_string(convention, "");
        const std::string inside = role + "/" + (is_single_file(program) ? "" : program.name + "/");
        const std::string extension = extension_of(program.name);
        const BuildRules& rules = program.rules;
        command = rules.resources.empty() ? "" : "env -C \"$here\"/" + in_shell_quotes(inside) + " ";
        if (extension == ".py") {
            command += fmt::format("python3 {}\"$here\"/{}", rules.unbuffered ? "-u " : "",
                                   in_shell_quotes(inside + program.name));
            return entry;
        }
        build += fmt::format("{} -O2 -o {}.bin", extension == ".c" ? "cc" : "c++", role);
        for (const std::string& macro : rules.macros) {
            build += " " + in_shell_quotes("-D" + macro);
        }
        for (const auto& [name, key] : program.files) {
            if (extension_of(name) == extension && std::ranges::count(rules.resources, name) == 0) {
                build += " " + in_shell_quotes(inside + name);
            }
        }
        build += " -lm\n";
        command += fmt::format("{}\"$here\"/{}.bin", rules.unbuffered ? "stdbuf -o0 " : "", role);
        return entry;
    }

    void finish(Export& out, const std::string& run) const {
        out.layout[folder + "/build"] = build;
        out.layout[folder + "/run"] = "#!/bin/sh\nhere=$(cd \"$(dirname \"$0\")\" && pwd)\n" + run + "exit 42\n";
    }
};

void write_checker(Export& out, const Checker& checker, const std::optional<Checker>& second) {
    if (checker.default_points) {
        out.extras["default_points"] = fmt::format("{}", *checker.default_points);
    }
    if (checker.convention == Convention::icpc) {
        out.add_folder("output_validator", checker.program.files);
        return;
    }
    Adapter adapter{"output_validator"};
    std::string run = checking_prologue(checker);
    const auto add = [&](const char* key, const char* role, const Checker& step) {
        std::string command;
        out.extras[key] = adapter.add(out, role, step.program, step.convention, command);
        out.extras[key]["scale"] = boost::describe::enum_to_string(step.scale, "");
        if (step.whole_points) {
            out.extras[key]["whole_points"] = true;
        }
        run += checking_step(command, step);
    };
    add("checker", "first", checker);
    if (second) {
        add("second_checker", "second", *second);
    }
    if (checker.communication) {
        out.extras["checker"]["processes"] = checker.communication->processes;
        out.extras["checker"]["fifo_arguments"] = checker.communication->fifo_arguments;
        adapter.finish(out, "echo 'This is a manager for CMS. See gavel.yaml.' >&2\nexit 1\n");
        out.warnings.push_back(say("Other judges cannot run the manager of a communication task."));
        return;
    }
    adapter.finish(out, run);
    if (!out.package.definition.groups.empty()) {
        out.warnings.push_back(say("On other judges, a test that the checker gives part of its points earns none."));
    }
}

void write_given_code(Export& out, const std::string& key, const Folder& by_language) {
    for (std::size_t count = 0; const auto& [language, file] : by_language) {
        const std::string path = fmt::format("tools/{}/{}", key, ++count);
        out.add_file(path, file);
        out.extras[key][language] = path;
    }
}

void write_validators(Export& out) {
    YAML::Node entries;
    bool adapted = false;
    for (const auto& [program, convention] : out.package.definition.validators) {
        if (convention == Convention::icpc) {
            YAML::Node entry;
            entry["path"] = write_program(out, "input_validators", program);
            entries.push_back(entry);
            continue;
        }
        Adapter adapter{"input_validators/" + without_extension(program.name)};
        std::string command;
        entries.push_back(adapter.add(out, "validator", program, convention, command));
        adapter.finish(out, command + " \"$@\" || exit 43\n");
        adapted = true;
    }
    if (adapted) {
        out.extras["validators"] = entries;
    }
}

void write_solutions(Export& out) {
    YAML::Node rules{YAML::NodeType::Map};
    for (const auto& [program, folder, verdicts, sets_time_limit] : out.package.definition.solutions) {
        write_program(out, "submissions/" + folder, program);
        const std::string name = folder + "/" + program.name;
        if (!program.language.empty()) {
            rules[name]["language"] = program.language;
        }
        if (!program.entry_point.empty()) {
            rules[name]["entrypoint"] = program.entry_point;
        }
        if (!sets_time_limit) {
            rules[name]["use_for_time_limit"] = false;
        }
        if (!verdicts.empty()) {
            out.extras["verdicts"][name] = verdicts;
        }
    }
    if (rules.size() > 0) {
        out.add_yaml("submissions/submissions.yaml", rules);
    }
}

}  // namespace

void write_programs(Export& out) {
    const Definition& definition = out.package.definition;
    if (definition.checker) {
        write_checker(out, *definition.checker, definition.second_checker);
    }
    write_validators(out);
    out.add_folder("input_validators", definition.admin_grammar.empty() || definition.calls
                                           ? definition.package_grammars
                                           : Folder{{"grammar.ctd", definition.admin_grammar}});
    write_solutions(out);
    for (const auto& [language, files] : definition.included) {
        out.add_folder("include/" + language, files);
    }
    write_given_code(out, "prepend", definition.prepended);
    write_given_code(out, "append", definition.appended);
    if (!definition.prepended.empty() || !definition.appended.empty()) {
        out.warnings.push_back(say("Other judges will not complete submissions with the problem's own code."));
    }
    if (definition.code_tests != CodeTests::none) {
        out.extras["code_tests"] = boost::describe::enum_to_string(definition.code_tests, "");
        out.warnings.push_back(say("Other judges will take the tests' code for input."));
    }
    if (!definition.grader_token.empty()) {
        out.extras["grader_token"] = definition.grader_token;
        out.warnings.push_back(say("Other judges will take the grader's token for a part of the answer."));
    }
    const auto write_tool = [&](const std::string& role, const std::optional<Program>& tool) {
        if (tool) {
            out.extras[role] = write_program(out, "tools/" + role, *tool);
        }
    };
    write_tool("solver", definition.solver);
    write_tool("generator", definition.generator);
    write_tool("shrinker", definition.shrinker);
    write_tool("visualizer", definition.visualizer);
    for (const SecretTest& test : definition.secret_tests) {
        YAML::Node entry;
        entry["name"] = test.name;
        entry["mode"] = test.mode;
        out.extras["secret_tests"].push_back(entry);
    }
}

}  // namespace gavel::problems::writing
