// Every command, by the file that holds it.
#pragma once

#include <vector>

#include "judge/cli/cli.hpp"
#include "judge/cli/command.hpp"

namespace gavel::cli {

[[nodiscard]] std::vector<Command> server_commands(const WebServer& serve_web);
[[nodiscard]] std::vector<Command> judge_commands();
[[nodiscard]] std::vector<Command> submit_commands();
[[nodiscard]] std::vector<Command> problem_commands();
[[nodiscard]] std::vector<Command> problem_editing_commands();
[[nodiscard]] std::vector<Command> test_commands();
[[nodiscard]] std::vector<Command> user_commands();
[[nodiscard]] std::vector<Command> roster_commands();
[[nodiscard]] std::vector<Command> school_account_commands();
[[nodiscard]] std::vector<Command> class_commands();
[[nodiscard]] std::vector<Command> term_end_commands();
[[nodiscard]] std::vector<Command> team_commands();
[[nodiscard]] std::vector<Command> homework_commands();
[[nodiscard]] std::vector<Command> marking_commands();
[[nodiscard]] std::vector<Command> ladder_commands();
[[nodiscard]] std::vector<Command> contest_setup_commands();
[[nodiscard]] std::vector<Command> contest_commands();
[[nodiscard]] std::vector<Command> contest_entrant_commands();
[[nodiscard]] std::vector<Command> contest_result_commands();
[[nodiscard]] std::vector<Command> submission_commands();
[[nodiscard]] std::vector<Command> explain_commands();
[[nodiscard]] std::vector<Command> similarity_commands();
[[nodiscard]] std::vector<Command> backup_commands();

// Every command takes these.
inline const std::vector<Parameter> global_parameters{
    {"--data", Parameter::Kind::optional, "The data directory (default: GAVEL_DATA, or ~/.local/share/gavel)", "DIR"},
    {"--config", Parameter::Kind::optional, "The settings file (default: /etc/gavel/gavel.toml)", "FILE"},
    {"--json", Parameter::Kind::flag, "Print the result as JSON"},
};

// In the order of the help.
[[nodiscard]] std::vector<Command> all_commands(const WebServer& serve_web);

// What the commands that share a first word are for.
[[nodiscard]] std::string group_summary(std::string_view word);

}  // namespace gavel::cli
