// serve and doctor.
#include <boost/json/array.hpp>

#include <algorithm>
#include <cstdlib>

#include "judge/cli/arguments.hpp"
#include "judge/cli/commands.hpp"
#include "judge/cli/output.hpp"
#include "judge/service/accounts.hpp"
#include "judge/service/change_watcher.hpp"
#include "judge/service/local_judges.hpp"
#include "judge/support/file_lock.hpp"
#include "judge/support/log.hpp"

namespace gavel::cli {
namespace {

constexpr std::chrono::seconds shutdown_patience{2};

// A test or a compiler may run for many seconds more. Ending under it loses nothing: the next start requeues its
// submission, and the sandbox dies with this process.
void exit_soon(Exit status) {
    std::thread{[status] {
        std::this_thread::sleep_for(shutdown_patience);
        std::_Exit(static_cast<int>(status));
    }}.detach();
}

Exit serve(Invocation& call, const WebServer& serve_web) {
    if (const auto listen = call.option("--listen")) {
        call.settings().listen = config::parse_address(*listen);
    }
    service::App& app = call.app();
    const auto lock = FileLock::try_take(service::server_lock_file(app.settings));
    if (!lock) {
        throw UsageError{fmt::format("Another gavel server is using {}. Stop it, or give another --data.",
                                     app.settings.data.string())};
    }
    log::info("data directory {}", app.settings.data.string());
    if (const auto admin = service::create_first_admin(app, current_time())) {
        fmt::print("Admin user: {}\nAdmin password: {}\n", admin->name, admin->password);
        std::fflush(stdout);
    }

    const service::ChangeWatcher watcher{app};
    const service::LocalJudges judges{app};
    Exit status = Exit::success;
    try {
        serve_web(app);
    } catch (const std::exception& error) {
        print_note(fmt::format("gavel: {}", error.what()));
        status = Exit::refused;
    }
    exit_soon(status);
    return status;
}

Exit doctor(Invocation& call) {
    const auto checks = pipeline::Pipeline{service::environment_of(call.settings()), {}}.diagnose();
    const bool ok = std::ranges::all_of(checks, &sandbox::Check::ok);
    boost::json::array items;
    std::vector<std::vector<std::string>> rows{{"CHECK", "RESULT", "DETAIL"}};
    for (const auto& check : checks) {
        items.push_back(boost::json::object{{"name", check.name}, {"ok", check.ok}, {"detail", check.detail}});
        rows.push_back({check.name, check.ok ? "ok" : "FAILED", check.detail});
    }
    call.json() ? print_json(boost::json::object{{"ok", ok}, {"checks", items}}) : print_table(rows);
    return ok ? Exit::success : Exit::failed;
}

}  // namespace

std::vector<Command> server_commands(const WebServer& serve_web) {
    using enum Parameter::Kind;
    return {
        {"serve",
         "Serve the web site and judge submissions",
         {{"--listen", optional, "Where to listen (default: 127.0.0.1:8080)", "HOST:PORT"}, slots_parameter},
         "serve --listen 0.0.0.0:8080",
         [serve_web](Invocation& call) { return serve(call, serve_web); }},
        {"doctor", "Try the sandbox and each language, and say how to fix what fails", {}, "doctor", doctor},
    };
}

}  // namespace gavel::cli
