#include "judge/cli/cli.hpp"

#include <CLI/CLI.hpp>

#include <csignal>
#include <cstdio>
#include <system_error>

#include "judge/cli/commands.hpp"
#include "judge/cli/output.hpp"

namespace gavel::cli {
namespace {

void declare_parameter(CLI::App& parser, const Parameter& parameter, Invocation::Values& values) {
    const std::string& name = parameter.name;
    if (parameter.kind == Parameter::Kind::flag) {
        parser.add_flag_callback(name, [&values, name] { values[name] = {""}; }, parameter.help);
        return;
    }
    CLI::Option* option =
        parameter.kind == Parameter::Kind::list
            ? parser.add_option_function<std::vector<std::string>>(
                  name, [&values, name](const std::vector<std::string>& given) { values[name] = given; },
                  parameter.help)
            : parser.add_option_function<std::string>(
                  name, [&values, name](const std::string& given) { values[name] = {given}; }, parameter.help);
    option->type_name(parameter.value_name)->required(parameter.kind == Parameter::Kind::required);
}

// The global parameters are declared at every level, so that they work anywhere on the line.
CLI::App& with_globals(CLI::App& parser, Invocation::Values& values) {
    for (const Parameter& parameter : global_parameters) {
        declare_parameter(parser, parameter, values);
    }
    return parser;
}

CLI::App& declare_command(CLI::App& root, const Command& command, Invocation::Values& values) {
    CLI::App* parent = &root;
    std::string word = command.name;
    if (const auto space = word.find(' '); space != std::string::npos) {
        const std::string group = word.substr(0, space);
        word.erase(0, space + 1);
        const auto known = root.get_subcommands([&](const CLI::App* other) { return other->get_name() == group; });
        parent = known.empty() ? &with_globals(*root.add_subcommand(group, group_summary(group)), values) : known[0];
    }
    CLI::App& parser = *parent->add_subcommand(word, command.summary);
    for (const Parameter& parameter : command.parameters) {
        declare_parameter(parser, parameter, values);
    }
    parser.footer("Example:\n  gavel " + command.example);
    return with_globals(parser, values);
}

// The innermost command that the line names, and the words that lead to it.
std::pair<const CLI::App*, std::string> chosen_parser(const CLI::App& root) {
    const CLI::App* parser = &root;
    std::string words = root.get_name();
    while (!parser->get_subcommands().empty()) {
        parser = parser->get_subcommands().front();
        words += " " + parser->get_name();
    }
    return {parser, words};
}

Exit parse_and_run(int argc, char** argv, const WebServer& serve_web) {
    CLI::App root{"An online judge for practice contests.", "gavel"};
    root.set_version_flag("--version", "gavel " GAVEL_VERSION);
    root.require_subcommand(0, 1);
    Invocation::Values values;
    with_globals(root, values);
    const std::vector<Command> commands = all_commands(serve_web);
    std::map<const CLI::App*, const Command*> by_parser;
    for (const Command& command : commands) {
        by_parser[&declare_command(root, command, values)] = &command;
    }

    try {
        root.parse(argc, argv);
    } catch (const CLI::Success& request) {
        root.exit(request);
        return Exit::success;
    } catch (const CLI::ParseError& error) {
        throw bad_input("{}\nSee '{} --help'.", error.what(), chosen_parser(root).second);
    }
    const auto command = by_parser.find(chosen_parser(root).first);
    if (command == by_parser.end()) {
        print_note(root.help());
        return Exit::refused;
    }
    Invocation call{std::move(values)};
    const Exit status = command->second->run(call);
    // Before the invocation ends, which may wait for a precompiled header.
    if (std::fflush(stdout) != 0) {
        throw std::system_error{errno, std::generic_category(), "cannot write the output"};
    }
    return status;
}

}  // namespace

int run(int argc, char** argv, const WebServer& serve_web) {
    // A write past `ulimit -f` then fails as on a full disk. Unlike ignoring it, this does not pass on to children.
    std::ignore = std::signal(SIGXFSZ, [](int) {});
    try {
        return static_cast<int>(parse_and_run(argc, argv, serve_web));
    } catch (const std::exception& error) {
        print_note(fmt::format("gavel: {}", error.what()));
        return static_cast<int>(Exit::refused);
    }
}

}  // namespace gavel::cli
