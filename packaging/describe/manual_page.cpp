#include <boost/algorithm/string/replace.hpp>
#include <fmt/core.h>

#include "judge/cli/commands.hpp"
#include "packaging/describe/descriptions.hpp"

namespace gavel::packaging {
namespace {

constexpr std::string_view page = R"(.TH GAVEL 1 "" "gavel {version}" "User Commands"
.ad l
.nh
.SH NAME
gavel \- online judge for practice contests
.SH SYNOPSIS
.B gavel
.I COMMAND
.RI [ ARGUMENTS ]
.SH DESCRIPTION
Gavel keeps problems, hidden tests and submissions in one SQLite file, runs submissions in a sandbox, and holds contests.
.B gavel serve
is the web site and the judge.
The other commands are the coach's, and work while the server runs; only
.B gavel submit
is the student's.
.PP
Where gavel is installed as a service, run the coach's commands with
.BR sudo .
Results go to standard output, and progress and errors to standard error.
.SH OPTIONS
{options}.TP
.BR \-\-help ", " \-\-version
Print the help of a command, or the version
.SH COMMANDS
{commands}.SH EXIT STATUS
.TP
.B 0
Success, or an accepted program
.TP
.B 1
Any other verdict, or a failed check
.TP
.B 2
Bad usage, refused input or a judge error
.SH ENVIRONMENT
.TP
.BR GAVEL_DATA ", " GAVEL_CACHE
The data directory and the cache, in place of those in the settings
.TP
.BR GAVEL_SERVER ", " GAVEL_TOKEN
Where and as whom to submit
.SH FILES
.TP
.I /etc/gavel/gavel.toml
The settings, each explained
.TP
.IR /var/lib/gavel ", " /var/cache/gavel
The data and the cache of the service
.TP
.IR \(ti/.local/share/gavel ", " \(ti/.cache/gavel
The same for anyone else
.SH SEE ALSO
The manual, from
.I share/doc/gavel/README.md
below
.I /usr
or
.IR /usr/local .
)";

// The mark at its start keeps a leading dot or quote from being read as a request.
std::string roff_text(std::string text) {
    for (const auto& [plain, escaped] : {std::pair{"\\", "\\e"}, {"-", "\\-"}, {"'", "\\(aq"}, {"~", "\\(ti"}}) {
        boost::replace_all(text, plain, escaped);
    }
    return "\\&" + text;
}

std::string parameter_list(const std::vector<cli::Parameter>& parameters) {
    std::string list;
    for (const cli::Parameter& parameter : parameters) {
        const auto value = parameter.value_name.empty() ? "" : " \\fI" + roff_text(parameter.value_name) + "\\fR";
        list += fmt::format(".TP\n\\f{}{}\\fR{}\n{}\n", is_option(parameter) ? 'B' : 'I', roff_text(parameter.name),
                            value, roff_text(parameter.help));
    }
    return list;
}

std::string synopsis(const cli::Command& command) {
    using enum cli::Parameter::Kind;
    std::string line = "gavel " + command.name;
    for (const cli::Parameter& parameter : command.parameters) {
        if (parameter.kind == required) {
            line += " " + parameter.name + (is_option(parameter) ? " " + parameter.value_name : "");
        } else if (!is_option(parameter)) {
            line += " [" + parameter.name + (parameter.kind == list ? "...]" : "]");
        }
    }
    return line;
}

}  // namespace

std::string manual_page(const std::vector<cli::Command>& commands) {
    std::string sections;
    for (const cli::Command& command : commands) {
        sections +=
            fmt::format(".SS {}\n{}.\n{}.PP\n.EX\n$ gavel {}\n.EE\n", roff_text(synopsis(command)),
                        roff_text(command.summary), parameter_list(command.parameters), roff_text(command.example));
    }
    return fmt::format(page, fmt::arg("version", GAVEL_VERSION),
                       fmt::arg("options", parameter_list(cli::global_parameters)), fmt::arg("commands", sections));
}

}  // namespace gavel::packaging
