#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

#include <map>

#include "judge/cli/commands.hpp"
#include "packaging/describe/descriptions.hpp"

namespace gavel::packaging {
namespace {

// Both scripts find the command among the words so far, then offer its options, or its subcommands, or else files.
constexpr std::string_view bash_script = R"script(_gavel() {{
    local -A after=(
{}    )
    local command=gavel previous= word offered=() current=${{COMP_WORDS[COMP_CWORD]}}
    for word in "${{COMP_WORDS[@]:1:COMP_CWORD-1}}"; do
        if [[ $previous != --data && $previous != --config && " ${{after[$command]}} " == *" $word "* && $word != -* ]]; then
            command+=" $word"
        fi
        previous=$word
    done
    [[ $previous == --data || $previous == --config ]] && return
    for word in ${{after[$command]}}; do
        [[ $word == "$current"* && ( $word != -* || $current == -* ) ]] && offered+=("$word")
    done
    COMPREPLY=("${{offered[@]}}")
}}
complete -o default -F _gavel gavel
)script";

constexpr std::string_view zsh_script = R"script(#compdef gavel
local -A after=(
{})
local command=gavel previous= word
for word in "${{(@)words[2,CURRENT-1]}}"; do
    [[ $previous != --(data|config) && -n ${{after[$command $word]-}} ]] && command+=" $word"
    previous=$word
done
local -a offered=("${{(@f)after[$command]}}")
[[ $PREFIX == -* ]] && offered=(${{(M)offered:#-*}}) || offered=(${{offered:#-*}})
if [[ $previous == --(data|config) ]] || (( ! $#offered )); then
    _files
else
    _describe gavel offered
fi
)script";

// The words that may follow a command, with what each is for.
using NextWords = std::map<std::string, std::string>;

std::map<std::string, NextWords> words_after(const std::vector<cli::Command>& commands) {
    std::map<std::string, NextWords> after{{"gavel", {{"--version", "Print the version"}}}};
    const auto add_options = [](NextWords& words, const std::vector<cli::Parameter>& parameters) {
        for (const cli::Parameter& parameter : parameters) {
            if (is_option(parameter)) {
                words[parameter.name] = parameter.help;
            }
        }
    };
    for (const cli::Command& command : commands) {
        const auto space = command.name.find(' ');
        const std::string first = command.name.substr(0, space);
        after["gavel"][first] = space == std::string::npos ? command.summary : cli::group_summary(first);
        if (space != std::string::npos) {
            after["gavel " + first][command.name.substr(space + 1)] = command.summary;
        }
        add_options(after["gavel " + command.name], command.parameters);
    }
    for (auto& [command, words] : after) {
        add_options(words, cli::global_parameters);
        words["--help"] = "Print the help";
    }
    return after;
}

std::string shell_quoted(const std::string& text) {
    return "'" + boost::replace_all_copy(text, "'", R"('\'')") + "'";
}

}  // namespace

std::string bash_completion(const std::vector<cli::Command>& commands) {
    std::string table;
    for (const auto& [command, words] : words_after(commands)) {
        std::string list;
        for (const auto& [word, help] : words) {
            list += (list.empty() ? "" : " ") + word;
        }
        table += fmt::format("        [{}]={}\n", shell_quoted(command), shell_quoted(list));
    }
    return fmt::format(bash_script, table);
}

std::string zsh_completion(const std::vector<cli::Command>& commands) {
    std::string table;
    for (const auto& [command, words] : words_after(commands)) {
        std::string lines;
        for (const auto& [word, help] : words) {
            lines += fmt::format("{}{}:{}", lines.empty() ? "" : "\n", word, help);
        }
        table += fmt::format("{} {}\n", shell_quoted(command), shell_quoted(lines));
    }
    return fmt::format(zsh_script, table);
}

}  // namespace gavel::packaging
