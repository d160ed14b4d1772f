// Writes a problem's programs. One that does not follow the ICPC convention gets scripts that make it do so, for other
// judges; gavel.yaml points past them at the program itself.
#include <boost/describe/enum_to_string.hpp>

#include <optional>
#include <string>

#include "problems/names.hpp"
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
        const std::string source =
            in_shell_quotes(role + "/" + program.name + (is_single_file(program) ? "" : "/" + program.name));
        const std::string extension = extension_of(program.name);
        if (extension == ".py") {
            command = "python3 \"$here\"/" + source;
        } else {
            build += fmt::format("{} -O2 -o {}.bin {} -lm\n", extension == ".c" ? "cc" : "c++", role, source);
            command = fmt::format("\"$here\"/{}.bin", role);
        }
        return entry;
    }

    void finish(Export& out, const std::string& run) const {
        out.layout[folder + "/build"] = build;
        out.layout[folder + "/run"] = "#!/bin/sh\nhere=$(dirname \"$0\")\n" + run + "exit 42\n";
    }
};

// One step of an output validator's `run`, which is called with the input, the answer and the feedback folder.
std::string checking_step(const std::string& command, Convention convention) {
    const bool testlib = convention == Convention::testlib;
    return fmt::format("{} \"$1\" {} 2>>\"$3/judgemessage.txt\"\ncase $? in 0) ;; {} esac\n", command,
                       testlib ? R"("$3/output" "$2")" : R"("$2" "$3/output")",
                       testlib ? "1|2) exit 43 ;; *) exit 1 ;;" : "*) exit 43 ;;");
}

void write_checker(Export& out, const Checker& checker, const std::optional<Checker>& second) {
    if (checker.convention == Convention::icpc) {
        out.add_folder("output_validator", checker.program.files);
        return;
    }
    Adapter adapter{"output_validator"};
    std::string command;
    out.extras["checker"] = adapter.add(out, "first", checker.program, checker.convention, command);
    std::string run = (checker.interactive ? "" : "cat >\"$3/output\"\n") + checking_step(command, checker.convention);
    if (second) {
        out.extras["second_checker"] = adapter.add(out, "second", second->program, second->convention, command);
        run += checking_step(command, second->convention);
    }
    adapter.finish(out, run);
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
    for (const auto& [program, folder, verdicts] : out.package.definition.solutions) {
        write_program(out, "submissions/" + folder, program);
        const std::string name = folder + "/" + program.name;
        if (!program.language.empty()) {
            rules[name]["language"] = program.language;
        }
        if (!program.entry_point.empty()) {
            rules[name]["entrypoint"] = program.entry_point;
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
    out.add_folder("input_validators", definition.admin_grammar.empty()
                                           ? definition.package_grammars
                                           : Folder{{"grammar.ctd", definition.admin_grammar}});
    write_solutions(out);
    for (const auto& [language, files] : definition.included) {
        out.add_folder("include/" + language, files);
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
