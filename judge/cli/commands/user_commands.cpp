// Accounts, passwords and tokens.
#include <boost/algorithm/string/join.hpp>
#include <boost/describe/enum_to_string.hpp>
#include <boost/json/array.hpp>

#include <iostream>

#include "judge/cli/arguments.hpp"
#include "judge/cli/commands.hpp"
#include "judge/cli/output.hpp"
#include "judge/cli/school_json.hpp"
#include "judge/service/accounts/accounts.hpp"
#include "judge/service/accounts/secrets.hpp"
#include "judge/service/accounts/sessions.hpp"
#include "judge/service/classes/membership.hpp"

namespace gavel::cli {
namespace {

std::string password_argument(const Invocation& call) {
    if (!call.flag("--password-stdin")) {
        return service::random_password();
    }
    std::string line;
    std::getline(std::cin, line);
    if (line.ends_with('\r')) {
        line.pop_back();
    }
    return line;
}

// A password that the coach typed is not printed back.
void print_account(const Invocation& call, const std::string& done, const std::string& password) {
    boost::json::object account{{"name", call.text("NAME")}};
    std::string text = done + "\n";
    if (!call.flag("--password-stdin")) {
        account["password"] = password;
        text += fmt::format("Password: {}\n", password);
    }
    call.json() ? print_json(account) : print_bytes(text);
}

User user_argument(Invocation& call) {
    auto& app = call.app();
    try {
        return service::find_user(app, call.text("NAME"));
    } catch (const Refused& error) {
        throw bad_input("{} 'gavel user list' shows the names.", error.refusal);
    }
}

Exit user_add(Invocation& call) {
    const service::NewUser user{.name = call.text("NAME"),
                                .display_name = call.option("--display-name").value_or(""),
                                .class_name = call.option("--class").value_or(""),
                                .password = password_argument(call),
                                .admin = call.flag("--admin"),
                                .email = call.option("--email").value_or("")};
    if (!service::uses_password(call.app(), service::add_user(call.app(), the_judge(), user))) {
        print_note("Students have no passwords here, so this one works only once the user is staff.");
    }
    print_account(call, fmt::format("Added {}.", user.name), user.password);
    return Exit::success;
}

Exit user_passwd(Invocation& call) {
    const User user = user_argument(call);
    const std::string password = password_argument(call);
    service::reset_password(call.app(), the_judge(), service::managed_user(call.app(), the_judge(), user.name),
                            password);
    print_account(call, fmt::format("Changed the password of {}.", user.name), password);
    return Exit::success;
}

Exit user_list(Invocation& call) {
    boost::json::array items;
    std::vector<std::vector<std::string>> rows{{"NAME", "DISPLAY NAME", "CLASS", "ROLE", "E-MAIL", ""}};
    for (const User& user : service::list_users(call.app())) {
        const auto classes = service::classes_of(user);
        items.push_back(with_school_record({{"name", user.name},
                                            {"display_name", user.display_name},
                                            {"admin", user.admin},
                                            {"class", user.class_name()},
                                            {"classes", boost::json::array(classes.begin(), classes.end())},
                                            {"disabled", user.disabled}},
                                           user.school));
        rows.push_back({user.name, user.display_name, boost::join(classes, ", "),
                        boost::describe::enum_to_string(role_of(user), ""), user.school.email,
                        user.disabled ? "disabled" : ""});
    }
    call.json() ? print_json(items) : print_table(rows);
    return Exit::success;
}

Exit user_token(Invocation& call) {
    const User user = user_argument(call);
    const std::string token =
        service::create_token(call.app(), user.id, call.option("--label").value_or("command line"), current_time());
    call.json() ? print_json(boost::json::object{{"name", user.name}, {"token", token}}) : print_bytes(token + "\n");
    return Exit::success;
}

Exit user_set_disabled(Invocation& call, bool disabled) {
    const User user = user_argument(call);
    service::edit_user(call.app(), the_judge(), user.name, {.disabled = disabled});
    print_note(fmt::format("{} {}.", disabled ? "Disabled" : "Enabled", user.name));
    return Exit::success;
}

Exit user_edit(Invocation& call) {
    const service::UserChanges changes{.name = call.option("--name"),
                                       .display_name = call.option("--display-name"),
                                       .admin = either_flag(call, "--admin", "--no-admin"),
                                       .email = call.option("--email"),
                                       .student_number = call.option("--student-number"),
                                       .platform_id = call.option("--platform-id")};
    print_note(
        fmt::format("Saved {}.", service::edit_user(call.app(), the_judge(), user_argument(call).name, changes).name));
    return Exit::success;
}

Exit user_delete(Invocation& call) {
    const User user = user_argument(call);
    service::delete_user(call.app(), the_judge(), user.name, call.flag("--with-submissions"));
    print_note(fmt::format("Deleted {}.", user.name));
    return Exit::success;
}

Exit user_privacy(Invocation& call) {
    if (const auto state = call.option("STATE")) {
        if (state != "on" && state != "off") {
            throw bad_input("Say 'on' or 'off', not '{}'.", *state);
        }
        service::set_hides_from_visitors(call.app(), the_judge(), state == "on");
    }
    const bool on = service::hides_from_visitors(call.app());
    call.json() ? print_json(boost::json::object{{"on", on}})
                : print_bytes(on ? "Visitors see no contests or boards.\n"
                                 : "Visitors see open contests and published boards.\n");
    return Exit::success;
}

Exit user_registration(Invocation& call) {
    if (const auto state = call.option("STATE")) {
        if (state != "open" && state != "close") {
            throw bad_input("Say 'open' or 'close', not '{}'.", *state);
        }
        service::set_registration_open(call.app(), the_judge(), state == "open");
    }
    const bool open = service::registration_open(call.app());
    call.json() ? print_json(boost::json::object{{"open", open}})
                : print_bytes(open ? "Registration is open.\n" : "Registration is closed.\n");
    return Exit::success;
}

}  // namespace

std::vector<Command> user_commands() {
    using enum Parameter::Kind;
    const Parameter name{"NAME", required, "The name to log in with"};
    const Parameter password{"--password-stdin", flag, "Read the password from stdin instead of making one"};
    return {
        {"user add",
         "Create an account and print its password",
         {name,
          {"--admin", flag, "Make it an admin"},
          password,
          {"--display-name", optional, "The name on scoreboards", "TEXT"},
          {"--class", optional, "The user's class", "TEXT"},
          {"--email", optional, "Their address at the school", "ADDRESS"}},
         "user add coach --admin",
         user_add},
        {"user passwd",
         "Set a new password and end the user's sessions",
         {name, password},
         "user passwd admin",
         user_passwd},
        {"user list", "List the accounts", {}, "user list", user_list},
        {"user token",
         "Print a new API token for a user",
         {name, {"--label", optional, "What the token is for", "TEXT"}},
         "user token admin",
         user_token},
        {"user disable",
         "Stop an account from logging in; its submissions stay",
         {name},
         "user disable NAME",
         [](Invocation& call) { return user_set_disabled(call, true); }},
        {"user enable",
         "Let a disabled account log in again",
         {name},
         "user enable NAME",
         [](Invocation& call) { return user_set_disabled(call, false); }},
        {"user edit",
         "Change an account's names, its address and ids, or its admin rights",
         {name,
          {"--name", optional, "A new name to log in with", "NAME"},
          {"--display-name", optional, "The name on scoreboards", "TEXT"},
          {"--admin", flag, "Make it an admin"},
          {"--no-admin", flag, "Take its admin rights away"},
          {"--email", optional, "Their address at the school; empty for none", "ADDRESS"},
          {"--student-number", optional, "Canvas's SIS User ID, or Moodle's ID number", "ID"},
          {"--platform-id", optional, "Canvas's own ID", "ID"}},
         "user edit s041 --display-name \"Li Mei\"",
         user_edit},
        {"user delete",
         "Delete an account",
         {name, {"--with-submissions", flag, "Also its submissions, which boards and grades then lose"}},
         "user delete s041",
         user_delete},
        {"user privacy",
         "Show or set whether open contests and published boards are kept from visitors",
         {{"STATE", optional, "on or off"}},
         "user privacy on",
         user_privacy},
        {"user registration",
         "Show or set whether visitors may create accounts",
         {{"STATE", optional, "open or close"}},
         "user registration close",
         user_registration},
    };
}

}  // namespace gavel::cli
