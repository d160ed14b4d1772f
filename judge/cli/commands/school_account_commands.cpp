// The ties between accounts and the school's provider.
#include <boost/json/array.hpp>

#include "judge/cli/commands.hpp"
#include "judge/cli/output.hpp"
#include "judge/service/accounts/school_accounts.hpp"

namespace gavel::cli {
namespace {

Exit user_connections(Invocation& call) {
    boost::json::array items;
    std::vector<std::vector<std::string>> rows{{"NAME", "SCHOOL ACCOUNT", "ISSUER"}};
    for (const auto& tie : service::list_school_accounts(call.app(), the_judge())) {
        items.push_back(boost::json::object{
            {"name", tie.user}, {"school_account", tie.label}, {"issuer", tie.issuer}, {"subject", tie.subject}});
        rows.push_back({tie.user, tie.label, tie.issuer});
    }
    call.json() ? print_json(items) : print_table(rows);
    return Exit::success;
}

Exit user_disconnect(Invocation& call) {
    const auto name = call.option("NAME");
    if (name.has_value() == call.flag("--all")) {
        throw bad_input("Give either a user's name or --all.");
    }
    std::size_t count = 1;
    if (name) {
        service::disconnect_school_account(call.app(), the_judge(), *name);
    } else {
        count = service::disconnect_all_school_accounts(call.app(), the_judge());
    }
    call.json() ? print_json(boost::json::object{{"disconnected", count}})
                : print_note(fmt::format("Accounts disconnected: {}.", count));
    return Exit::success;
}

Exit user_confirm(Invocation& call) {
    service::confirm_school_account(call.app(), the_judge(), call.text("NAME"));
    print_note(fmt::format("Confirmed {}.", call.text("NAME")));
    return Exit::success;
}

}  // namespace

std::vector<Command> school_account_commands() {
    using enum Parameter::Kind;
    return {
        {"user connections",
         "List the accounts that are connected to a school account",
         {},
         "user connections",
         user_connections},
        {"user disconnect",
         "Undo the connection to a school account, and end the user's sessions and tokens",
         {{"NAME", optional, "The name to log in with"}, {"--all", flag, "Everyone's, after a change of provider"}},
         "user disconnect s041",
         user_disconnect},
        {"user confirm",
         "Vouch for the school account that a teacher's roster gave a user, so that she can become staff",
         {{"NAME", required, "The name to log in with"}},
         "user confirm s041",
         user_confirm},
    };
}

}  // namespace gavel::cli
