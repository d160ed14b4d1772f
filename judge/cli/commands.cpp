#include "judge/cli/commands.hpp"

namespace gavel::cli {

std::vector<Command> all_commands(const WebServer& serve_web) {
    std::vector<Command> all;
    for (const auto& commands : {
             server_commands(serve_web),
             judge_commands(),
             submit_commands(),
             problem_commands(),
             problem_editing_commands(),
             test_commands(),
             user_commands(),
             roster_commands(),
             school_account_commands(),
             class_commands(),
             term_end_commands(),
             team_commands(),
             homework_commands(),
             marking_commands(),
             ladder_commands(),
             contest_setup_commands(),
             contest_commands(),
             contest_entrant_commands(),
             contest_result_commands(),
             submission_commands(),
             explain_commands(),
             similarity_commands(),
             backup_commands(),
         }) {
        all.insert(all.end(), commands.begin(), commands.end());
    }
    return all;
}

std::string group_summary(std::string_view word) {
    static const std::map<std::string_view, std::string> summaries{
        {"class", "Create classes, fill them and read their grades"},
        {"contest", "Set up, run and export contests"},
        {"homework", "Set homework, extend it and grade it"},
        {"ladder", "Set problems without a deadline, and follow the progress"},
        {"problem", "List, import, edit, check and export problems"},
        {"submission", "Inspect, ignore or override a submission"},
        {"team", "Make teams of users, or let students form them"},
        {"test", "Add, list, show and remove a problem's tests"},
        {"user", "Manage accounts, passwords and API tokens"},
    };
    return summaries.at(word);
}

}  // namespace gavel::cli
