// Importing a roster, and the slips that hand out its passwords.
#include <boost/asio/ip/host_name.hpp>
#include <boost/json/array.hpp>
#include <boost/json/object.hpp>
#include <fmt/format.h>

#include "judge/cli/arguments.hpp"
#include "judge/cli/commands.hpp"
#include "judge/cli/output.hpp"
#include "judge/service/accounts/roster.hpp"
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

Exit user_import(Invocation& call) {
    const auto imported =
        service::import_roster(call.app(), the_judge(), file_bytes(call.text("FILE"), sheets::max_roster_size),
                               {.encoding = call.option("--encoding").value_or(""),
                                .new_passwords = call.flag("--new-passwords"),
                                .merge = call.flag("--merge"),
                                .rename = call.flag("--rename"),
                                .prefix = call.option("--prefix").value_or(""),
                                .into = call.option("--class"),
                                .on_progress = report_hashing});
    if (!imported.unused_columns.empty()) {
        print_note(fmt::format("Columns that were not used: {}.",
                               one_line(fmt::format("{}", fmt::join(imported.unused_columns, ", ")))));
    }
    if (!imported.unused_sheets.empty()) {
        print_note(fmt::format("Sheets that were not read: {}.",
                               one_line(fmt::format("{}", fmt::join(imported.unused_sheets, ", ")))));
    }
    print_note(fmt::format("Created {} and updated {}.", counted(static_cast<std::int64_t>(imported.created), "user"),
                           imported.updated));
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

}  // namespace

std::vector<Command> roster_commands() {
    using enum Parameter::Kind;
    return {
        {"user import",
         "Create or update accounts from a spreadsheet, and print the passwords that were made",
         {{"FILE", required,
           "CSV with a column username and, if you like, name, class and password; or with team, member1, member2, "
           "...; - for stdin"},
          {"--encoding", optional, "The file's encoding unless it is UTF-8: GBK, GB18030, Big5, any iconv name",
           "NAME"},
          {"--slips", flag, "Print the passwords as slips to cut out"},
          {"--address", optional, "The site's address on the slips (default: the one that it listens on)", "URL"},
          {"--class", optional, "Add everyone to this class, instead of moving each to the one in their row", "CLASS"},
          {"--merge", flag, "Take an account that a visitor registered to be the student of that name"},
          {"--rename", flag, "Take a row whose name differs from the account's to be the same person"},
          {"--prefix", optional, "Put this before each user name, for classes that use the same numbers", "TEXT"},
          {"--new-passwords", flag, "Also make passwords for students who already have accounts"}},
         "user import roster.csv --slips > slips.txt",
         user_import},
    };
}

}  // namespace gavel::cli
