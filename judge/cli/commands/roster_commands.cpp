// Importing a roster, inviting an assistant, and the slips that hand out their passwords.
#include <boost/asio/ip/host_name.hpp>
#include <boost/json/array.hpp>
#include <boost/json/object.hpp>
#include <fmt/ranges.h>

#include "judge/cli/arguments.hpp"
#include "judge/cli/commands.hpp"
#include "judge/cli/output.hpp"
#include "judge/service/accounts/roster.hpp"
#include "judge/service/classes/invitations.hpp"
#include "judge/sheets/roster.hpp"
#include "support/text.hpp"

namespace gavel::cli {
namespace {

std::string slips_text(const std::vector<service::Slip>& slips, const std::string& site) {
    constexpr std::size_t slips_per_page = 9;
    const std::string cut = fmt::format("{:-<60}\n", "");
    std::string text;
    for (std::size_t count = 0; const auto& slip : slips) {
        text +=
            fmt::format("{}\n  {}{}\n  User name:  {}\n  Password:   {}\n  Address:    {}\n", cut, slip.display_name,
                        slip.class_name.empty() ? "" : " (" + slip.class_name + ")", slip.name, slip.password, site);
        ++count;
        text += count % slips_per_page == 0 && count < slips.size() ? cut + "\f" : "";
    }
    return text + cut;
}

// A guess: the machine may have other names, or a proxy before it.
std::string site_address(const config::Settings& settings) {
    const auto& [host, port] = settings.listen;
    const bool anywhere = host == "0.0.0.0" || host == "::";
    return fmt::format("http://{}:{}/", anywhere ? boost::asio::ip::host_name() : host, port);
}

void report_hashing(std::size_t done, std::size_t total) {
    constexpr std::size_t step = 50;
    if (done % step == 0) {
        print_note(fmt::format("Hashed {} of {} passwords.", done, total));
    }
}

service::RosterImport import_named_roster(Invocation& call) {
    try {
        return service::import_roster(call.app(), the_judge(), file_bytes(call.text("FILE"), sheets::max_roster_size),
                                      {.encoding = call.option("--encoding").value_or(""),
                                       .new_passwords = call.flag("--new-passwords"),
                                       .merge = call.flag("--merge"),
                                       .rename = call.flag("--rename"),
                                       .prefix = call.option("--prefix").value_or(""),
                                       .into = call.option("--class"),
                                       .on_progress = report_hashing});
    } catch (const Refused& error) {
        if (error.refusal.kind != Refusal::Kind::conflict) {
            throw;
        }
        throw bad_input("{} See --prefix, --rename and --merge.", error.refusal);
    }
}

void print_names_if_any(std::string_view heading, const std::vector<std::string>& names) {
    if (!names.empty()) {
        print_note(fmt::format("{}: {}.", heading, one_line(fmt::to_string(fmt::join(names, ", ")))));
    }
}

Exit user_import(Invocation& call) {
    const auto imported = import_named_roster(call);
    print_names_if_any("Columns that were not used", imported.unused_columns);
    print_names_if_any("Sheets that were not read", imported.unused_sheets);
    print_names_if_any("Students who are not in the file, and stay in the class", imported.unlisted);
    print_names_if_any("Staff whose accounts were left as they are", imported.left_alone);
    print_names_if_any("An address or id was not kept, as it is malformed or also someone else's",
                       imported.lost_records);
    print_note(fmt::format("Created {} and updated {}.", counted(static_cast<std::int64_t>(imported.created), "user"),
                           imported.updated));
    print_names_if_any("These cannot log in without an e-mail address or sign_in.account_claim", imported.locked_out);
    if (const config::SignIn& sign_in = call.settings().sign_in; !sign_in.student_passwords) {
        print_note(fmt::format("Students log in at {} with their school accounts, so they get no passwords.",
                               sign_in.site_url));
    }
    if (imported.teams > 0) {
        print_note(fmt::format("Saved {}.", counted(static_cast<std::int64_t>(imported.teams), "team")));
    }

    boost::json::array passwords;
    std::vector<std::vector<std::string>> rows{{"NAME", "PASSWORD", "DISPLAY NAME", "CLASS"}};
    for (const auto& slip : imported.slips) {
        passwords.push_back(boost::json::object{{"name", slip.name},
                                                {"display_name", slip.display_name},
                                                {"class", slip.class_name},
                                                {"password", slip.password}});
        rows.push_back({slip.name, slip.password, slip.display_name, slip.class_name});
    }
    if (call.json()) {
        print_json(boost::json::object{{"created", imported.created},
                                       {"updated", imported.updated},
                                       {"teams", imported.teams},
                                       {"passwords", passwords}});
    } else if (!imported.slips.empty()) {
        call.flag("--slips")
            ? print_bytes(slips_text(imported.slips, call.option("--address").value_or(site_address(call.settings()))))
            : print_table(rows);
        print_note("These passwords cannot be shown again; --new-passwords replaces them.");
    }
    return Exit::success;
}

Exit class_invite(Invocation& call) {
    const auto taught = class_argument(call, "CLASS");
    const auto& name = call.text("USER");
    const auto creates = either_flag(call, "--new", "--withdraw");
    if (call.option("--display-name") && creates != true) {
        throw bad_input("--display-name is for a new account, so it needs --new.");
    }
    if (!creates) {
        service::invite(call.app(), the_judge(), taught, name, Role::assistant);
        print_note(fmt::format("Invited {}, who can accept under Classes for {} days.", name,
                               service::invitation_lifetime.count()));
    } else if (*creates) {
        const auto slip = service::create_assistant(call.app(), the_judge(), taught, name,
                                                    call.option("--display-name").value_or(""));
        call.json() ? print_json(boost::json::object{{"name", slip.name}, {"password", slip.password}})
                    : print_bytes(fmt::format("Added {}.\nPassword: {}\n", slip.name, slip.password));
    } else {
        service::withdraw_invitation(call.app(), the_judge(), taught, name);
        print_note(fmt::format("Withdrew the invitation of {}.", name));
    }
    return Exit::success;
}

}  // namespace

std::vector<Command> roster_commands() {
    using enum Parameter::Kind;
    return {
        {"user import",
         "Create or update accounts from a spreadsheet, and print the passwords that were made",
         {{"FILE", required,
           "An export from Canvas or Moodle; or CSV or .xlsx with a column username and, if you like, name, class, "
           "email and password; or with team, member1, member2, ...; - for stdin"},
          {"--encoding", optional, "The file's encoding unless it is UTF-8: GBK, GB18030, Big5, any iconv name",
           "NAME"},
          {"--slips", flag, "Print the passwords as slips to cut out"},
          {"--address", optional, "The site's address on the slips (default: the one that it listens on)", "URL"},
          {"--class", optional, "Add everyone to this class, instead of moving each to the one in their row", "CLASS"},
          {"--merge", flag, "Take an account that a visitor registered to be the student of that name"},
          {"--rename", flag, "Take each row to be its account's owner, even with another name or only a number"},
          {"--prefix", optional, "Put this before each user name, for classes that use the same numbers", "TEXT"},
          {"--new-passwords", flag, "Also make passwords for students who already have accounts"}},
         "user import roster.csv --slips > slips.txt",
         user_import},
        {"class invite",
         "Invite a user to assist in a class, or make a new assistant's account",
         {{"CLASS", required, "The class's name"},
          {"USER", required, "The assistant's user name"},
          {"--new", flag, "Make the account, and print its password"},
          {"--display-name", optional, "The new assistant's real name", "TEXT"},
          {"--withdraw", flag, "Take an invitation back, be it a roster's or an assistant's"}},
         "class invite 3A jo --new --display-name \"Jo Lee\"",
         class_invite},
    };
}

}  // namespace gavel::cli
